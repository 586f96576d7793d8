#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "prediction/recorder.h"

namespace nebula {

struct PredictionOptions {
    /// How far ahead, or back if negative. With no span, `steps` says how far.
    std::optional<double> span;

    /// With a span, this is a budget, and running out of it cuts the prediction short.
    std::optional<std::int64_t> steps;

    /// A longer step than the simulation's, for speed. An adaptive system then runs on leapfrog.
    std::optional<double> coarse_step;

    PathOptions paths;
    std::size_t max_events = 10000;  ///< Later ones are dropped, except impacts.
};

struct Prediction {
    enum class Ending { running, complete, out_of_steps, canceled, failed };

    Ending ending = Ending::running;
    std::string failure;       ///< Why, if it failed.
    double reached = 0;        ///< The time that it got to.
    bool approximate = false;  ///< Otherwise it is the live run's future, bit for bit.
    std::vector<Path> paths;
    std::vector<Event> events;

    std::vector<ManeuverReport> maneuvers;

    bool is_cut_short() const { return ending != Ending::complete; }
};

/// Gets the prediction so far, again and again as it grows, and returns false to cancel it.
using PredictionSink = std::function<bool(const Prediction&)>;

/// Runs a copy of the simulation, without its belts. Throws InputError if the options set no end.
Prediction predict(Simulation simulation, const PredictionOptions& options,
                   const PredictionSink& sink = {});

}  // namespace nebula
