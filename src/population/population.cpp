#include "population/population.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/math/hash.h"
#include "core/math/places.h"
#include "core/math/portable_math.h"
#include "core/text.h"
#include "core/work/parallel.h"
#include "population/landmarks.h"

namespace nebula {
namespace {

constexpr std::uint64_t patience = 20000;
constexpr std::size_t least_yield = 10;

/// Judged by the first candidates. The share that passes the site's rules, less the share that was
/// placed, must have overlapped.
PlacementRule strictest_rule(const PlacedElement& element, const PlacementRules& rules,
                             const Candidates& candidates) {
    const Tally tally = rules.tally(candidates, patience);
    const double placed =
        static_cast<double>(element.props.size() * patience) / static_cast<double>(element.tried);
    double reached = patience;
    std::pair strictest(0.0, PlacementRule::passed);
    for (std::size_t test = 0; test + 1 < tally.size() && reached > 0; ++test) {
        const double refused = static_cast<PlacementRule>(test) == PlacementRule::overlap
                                   ? reached - placed
                                   : static_cast<double>(tally[test]);
        if (refused / reached > strictest.first)
            strictest = {refused / reached, static_cast<PlacementRule>(test)};
        reached -= refused;
    }
    return strictest.second;
}

/// Candidates are examined in parallel, and then take their room in order.
void place(PlacedElement& element, const PlacementRules& rules, const Candidates& candidates,
           Footprints& footprints, const Progress& progress) {
    const auto wanted = static_cast<std::size_t>(element.settings.count);
    std::vector<Prop>& props = element.props;
    std::size_t placed_before = 0;
    while (props.size() < wanted) {
        progress.report(static_cast<double>(props.size()) / static_cast<double>(wanted));
        // About as many as it should take at the rate so far. This changes no result.
        const std::size_t needed =
            (wanted - props.size()) * (element.tried + 1) / (props.size() + 1);
        const std::size_t count = std::min<std::size_t>(std::max<std::size_t>(needed, 256),
                                                        patience - element.tried % patience);
        const std::size_t grain = std::max<std::size_t>(count / 8 + 1, 256);
        std::vector<std::vector<Prop>> found(count / grain + 1);
        parallel_for(count, grain, [&](std::size_t begin, std::size_t end) {
            found[begin / grain] =
                rules.passing(candidates, element.tried + begin, end - begin, footprints);
        });
        element.tried += count;
        for (const std::vector<Prop>& part : found) {
            for (const Prop& prop : part) {
                if (props.size() < wanted &&
                    footprints.try_add(prop, candidates.group.on == Footing::air))
                    props.push_back(prop);
            }
        }
        if (element.tried % patience != 0) continue;
        if (props.size() < placed_before + least_yield) break;
        placed_before = props.size();
    }
    if (element.is_short()) element.strictest_rule = strictest_rule(element, rules, candidates);
}

/// About a unit axis, in degrees.
glm::dmat3 turned(const Vec3& axis, double angle) {
    const auto [sin, cos] = portable::sin_cos_degrees(angle);
    const glm::dmat3 across(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
    return glm::dmat3(1) + sin * across + (1 - cos) * across * across;
}

}  // namespace

std::string name_of(PlacementRule test) {
    return std::array{"height", "zone", "shore", "slope", "overlap", "none"}.at(
        static_cast<std::size_t>(test));
}

std::size_t Population::size() const {
    std::size_t count = 0;
    for (const PlacedElement& element : elements) count += element.props.size();
    return count;
}

Pose Population::pose(const PlacedElement& element, const Prop& prop, double days) const {
    const ElementSettings& e = element.settings;
    Random random(prop.id, 1);
    double turn = random.uniform(0, e.max_turn - e.min_turn);
    if (e.turn_step > 0) {
        const double steps = std::min(std::floor((e.max_turn - e.min_turn) / e.turn_step) + 1,
                                      std::ceil(360 / e.turn_step));
        turn = e.turn_step * std::floor(random.uniform(0, steps));
    }
    const double tilt = random.uniform(e.min_tilt, e.max_tilt);
    const auto [sin, cos] = portable::sin_cos_degrees(random.uniform(0, 360));
    const Vec3 up = normalize(Vec3(prop.direction));
    const glm::dmat3 level = local_axes(up);
    Pose pose{prop.position(),
              level * turned({cos, sin, 0}, tilt) * turned({0, 0, 1}, e.min_turn + turn)};

    const Group& group = groups[element.group];
    if (group.on != Footing::air || group.period == 0 || days == 0) return pose;
    // Higher orbits are slower, by Kepler's third law. Each goes eastward on its own great circle.
    const double size = (1.0 + prop.height) / (top + group.min_altitude);
    const double laps = days / (group.period * size * std::sqrt(size));
    const glm::dmat3 orbit =
        turned(turned(up, random.uniform(-60, 60)) * level[1], 360 * std::fmod(laps, 1));
    return {orbit * pose.position, orbit * pose.axes};
}

std::vector<std::string> Population::shortfalls() const {
    constexpr std::array advice{
        "widen the group's heights, and see that there is land or sea for it",
        "choose another zone, biome or mask, or less clumping",
        "make them smaller, or narrow the margin",
        "raise max_slope, or make them smaller",
        "ask for fewer, or make their footprints smaller",
        ""};
    std::vector<std::string> messages;
    for (const PlacedElement& element : elements) {
        if (!element.is_short()) continue;
        const PlacementRule test = element.strictest_rule;
        messages.push_back(fmt::format(
            "placed {} of {} {} in {}; the {} test refused most, so {}", element.props.size(),
            element.settings.count, quote(element.settings.name), quote(groups[element.group].name),
            name_of(test), advice.at(static_cast<std::size_t>(test))));
    }
    return messages;
}

Population populate(const Planet& planet, const Progress& progress) {
    const Shape& shape = planet.shape();
    Population population{.top = 1.0 + shape.surface(shape.highest())};
    if (!planet.settings().has_props()) return population;
    std::size_t expected = 0;
    const PopulationSettings wanted = planet.settings().population_or_usual();
    for (const GroupSettings& settings : wanted.groups) {
        population.groups.push_back(complete_group(settings, population.groups.size()));
        for (const ElementSettings& element : population.groups.back().elements)
            expected += static_cast<std::size_t>(element.count);
    }
    const Zones zones(planet.settings());
    // The survey may have missed a deeper pit.
    const float lowest = shape.surface(shape.lowest() - 0.5F * (shape.highest() - shape.lowest()));
    Footprints footprints(expected, std::max(1.0 + lowest, 0.001));
    const std::vector<PlacedElement> landmarks = place_landmarks(planet, population.groups.size());
    for (const PlacedElement& landmark : landmarks)
        footprints.try_add(landmark.props.front(), false);
    for (std::size_t g = 0; g < population.groups.size(); ++g) {
        const Group& group = population.groups[g];
        const PlacementRules rules(planet, zones, group);
        for (std::size_t e = 0; e < group.elements.size(); ++e) {
            population.elements.push_back({g, group.elements[e]});
            place(population.elements.back(), rules, rules.candidates(e), footprints,
                  progress.item(g, population.groups.size()).item(e, group.elements.size()));
        }
    }
    if (!landmarks.empty()) population.groups.push_back({.name = "landmarks"});
    population.elements.insert(population.elements.end(), landmarks.begin(), landmarks.end());
    return population;
}

}  // namespace nebula
