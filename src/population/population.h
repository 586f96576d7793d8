#pragma once

#include <string>
#include <vector>

#include "core/work/progress.h"
#include "population/placement_rules.h"

namespace nebula {

/// One element's props, and how their search went.
struct PlacedElement {
    std::size_t group = 0;
    ElementSettings settings;
    std::vector<Prop> props;
    std::uint64_t tried = 0;

    /// If it is short, the test that refused the largest share of the places that got as far as it.
    PlacementRule strictest_rule = PlacementRule::passed;

    /// It is one prop, which was placed by hand this far above the surface.
    std::optional<float> landmark_lift;

    bool is_short() const { return std::ssize(props) < settings.count; }
};

struct Population {
    double top = 1;  ///< The distance from the center that altitudes count from.
    std::vector<Group> groups;
    std::vector<PlacedElement> elements;  ///< Group by group.

    std::size_t size() const;

    /// `days` is the planet's own clock, by which satellites circle.
    Pose pose(const PlacedElement& element, const Prop& prop, double days = 0) const;

    /// For each element that found too little room: how many were placed, and what refused most.
    std::vector<std::string> shortfalls() const;
};

std::string name_of(PlacementRule test);

/// The landmarks that have models are its last group. The same on any number of threads. An element
/// is given up once 20,000 candidates in a row have found room for fewer than 10, so a prop costs
/// 2,000 at most.
Population populate(const Planet& planet, const Progress& progress = {});

}  // namespace nebula
