#pragma once

#include <cstdint>
#include <map>

#include "prediction/course.h"

namespace nebula {

struct ForecastSettings {
    bool on = true;

    /// How far ahead. With neither, each body goes once around.
    std::optional<double> span;
    std::optional<std::int64_t> steps;

    std::optional<double> step;  ///< In place of the simulation's own.
    /// A Center, which is the world if it is empty. With none, each path is around its own center.
    std::optional<Names> reference;
    std::optional<std::string> target;  ///< For ships to aim at.

    bool operator==(const ForecastSettings&) const = default;
};

/// Where bodies are going, for drawing. They are named, since it outlasts their numbers.
struct Forecast {
    using Mark = Course::Mark;

    struct Line : Course::Leg {
        std::string body;
    };

    struct Impact {
        double time = 0;
        std::string body;
        std::string other;
        Fate fate = Fate::none;
    };

    std::vector<Line> lines;
    std::map<std::string, Course> courses;  ///< Of the ships, which have no lines.
    std::vector<Impact> impacts;
    double reached = 0;
    bool finished = false;
    std::string shortfall;  ///< Why it stopped early, if it did.
};

/// Gets the forecast so far, about every millisecond, and returns false to cancel it.
using ForecastSink = std::function<bool(const Forecast&)>;

/// Runs a copy of the simulation. Unlike predict(), it looks at it only as often as the paths bend,
/// and so is quick enough to follow the mouse. Paths and impacts are the run's own; apsides are
/// interpolated between looks. It throws nothing: what goes wrong is its shortfall.
Forecast make_forecast(Simulation simulation, const ForecastSettings& settings,
                       const ForecastSink& sink = {});

}  // namespace nebula
