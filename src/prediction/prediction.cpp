#include "prediction/prediction.h"

#include <algorithm>

namespace nebula {
Prediction predict(Simulation simulation, const PredictionOptions& options,
                   const PredictionSink& sink) {
    if (!options.span && !options.steps)
        throw InputError("a prediction needs a span or a number of steps");
    if (!std::isfinite(options.span.value_or(0)))
        throw InputError("a prediction's span must be finite");
    simulation.take_impacts();
    simulation.take_maneuvers();
    simulation.forget_belts();
    if (options.coarse_step) simulation.change_step(*options.coarse_step);

    Prediction prediction{.reached = simulation.time(),
                          .approximate = options.coarse_step.has_value()};
    const auto keep = [&](const Event& event) {
        if (prediction.events.size() < options.max_events || event.kind == EventKind::impact ||
            event.kind == EventKind::breakup)
            prediction.events.push_back(event);
    };
    Recorder recorder(simulation, keep, options.paths);
    const auto update = [&] {
        prediction.reached = simulation.time();
        prediction.paths = recorder.paths();
        prediction.maneuvers = recorder.maneuvers();
    };
    const double until = options.span ? simulation.time() + *options.span : 1e100;
    const std::int64_t first_step = simulation.steps_taken();
    // Early at first, then about every few milliseconds.
    const std::size_t bodies = simulation.system().bodies.size();
    const std::size_t longest_wait = std::max<std::size_t>(200'000 / (bodies * (bodies + 20)), 1);
    try {
        for (std::size_t wait = 16, waited = 0; simulation.time() != until;) {
            if (options.steps && simulation.steps_taken() - first_step >= *options.steps) break;
            recorder.step_toward(until);
            if (!sink || ++waited < std::min(wait, longest_wait)) continue;
            waited = 0;
            wait = std::min(2 * wait, longest_wait);
            update();
            if (!sink(prediction)) throw Canceled();
        }
        const bool short_of_span = options.span && simulation.time() != until;
        prediction.ending =
            short_of_span ? Prediction::Ending::out_of_steps : Prediction::Ending::complete;
    } catch (const Canceled&) {
        prediction.ending = Prediction::Ending::canceled;
    } catch (const Failure& failure) {
        prediction.ending = Prediction::Ending::failed;
        prediction.failure = failure.what();
    }
    update();
    return prediction;
}

}  // namespace nebula
