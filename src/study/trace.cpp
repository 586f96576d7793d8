#include "study/trace.h"

#include <algorithm>

namespace nebula {
namespace {

/// The sample before a time, and the share of the way to the next.
std::optional<std::pair<std::size_t, double>> place_among(const std::vector<double>& times,
                                                          double time) {
    if (times.size() < 2 || !(time >= times.front() && time <= times.back())) return std::nullopt;
    const auto next = std::min(std::ranges::upper_bound(times, time), times.end() - 1);
    return std::pair(static_cast<std::size_t>(next - times.begin()) - 1,
                     *next > *(next - 1) ? (time - *(next - 1)) / (*next - *(next - 1)) : 0);
}

bool has_burns_ahead(const Simulation& run) {
    for (std::size_t body = 0; body < run.system().bodies.size(); ++body) {
        if (run.has_plan(body)) return true;
    }
    return false;
}

/// Returns the pace of the quickest of them.
double add_to_trace(const Simulation& run, const Meter& meter, Trace& trace) {
    const std::vector<Body>& bodies = run.system().bodies;
    double pace = HUGE_VAL;
    trace.times.push_back(run.time());
    trace.graph.add(meter, run.system());
    for (Trace::Track& track : trace.tracks) {
        const auto body = static_cast<std::size_t>(
            std::ranges::find(bodies, track.body, &Body::name) - bodies.begin());
        const bool is_there = body < bodies.size() && run.is_alive(body);
        track.states.push_back(is_there ? run.state(body) : State{Vec3(NAN)});
        track.areas.push_back(is_there ? meter.reading(body)[Measure::swept_area] : NAN);
        if (is_there) pace = std::min(pace, meter.pace(body));
    }
    return pace;
}

}  // namespace

const Trace::Track* Trace::track_of(const std::string& body) const {
    const auto found = std::ranges::find(tracks, body, &Track::body);
    return found == tracks.end() ? nullptr : &*found;
}

std::optional<State> Trace::state_at(const Track& track, double time) const {
    const auto place = place_among(times, time);
    if (!place) return std::nullopt;
    const auto [i, share] = *place;
    const State state =
        share == 0 ? track.states[i]
                   : hermite(track.states[i], track.states[i + 1], times[i + 1] - times[i], share);
    return is_finite(state) ? std::optional(state) : std::nullopt;
}

double Trace::area_at(const Track& track, double time) const {
    const auto place = place_among(times, time);
    return place
               ? std::lerp(track.areas[place->first], track.areas[place->first + 1], place->second)
               : NAN;
}

Trace trace_run(std::vector<Simulation> runs, TraceRequest request, const Progress& progress) {
    Trace trace{.graph = std::move(request.graph)};
    trace.tracks.reserve(request.bodies.size());
    for (std::string& body : request.bodies) trace.tracks.push_back({std::move(body)});
    const double span = request.to - request.from;
    for (Simulation& run : runs) run.forget_belts();
    try {
        auto run = runs.begin();
        run->advance_to(request.from, progress);
        Meter meter(*run, trace.graph.needs_totals());
        for (double pace = add_to_trace(*run, meter, trace); run->time() < request.to;
             pace = add_to_trace(*run, meter, trace)) {
            progress.report(0);
            const double handover = run + 1 == runs.end() ? HUGE_VAL : (run + 1)->time();
            if (run->time() >= handover) {
                meter.carry_over(run->system(), *(run + 1));
                ++run;
                continue;
            }
            // Short steps are rationed, so that a quick moon does not make it endless.
            const double stride = std::clamp(
                0.06 * pace, span / (trace.times.size() < 1500 ? 1e5 : 2500), span / 400);
            const double next = std::min({run->time() + stride, handover, request.to});
            if (next == run->time()) break;
            run->take_maneuvers();
            const auto before = has_burns_ahead(*run) ? std::optional(*run) : std::nullopt;
            run->advance_to(next, progress);
            // A burn is a leap, with a reading on either side of it.
            if (const auto burns = run->take_maneuvers();
                before && !burns.empty() && burns.front().time >= before->time()) {
                const double instant = 1e-6 * stride;
                *run = *before;
                run->advance_to(std::clamp(burns.front().time - instant, run->time(), next),
                                progress);
                meter.read(*run);
                add_to_trace(*run, meter, trace);
                run->advance_to(std::min(std::max(burns.front().time, run->time()) + instant, next),
                                progress);
            }
            meter.read(*run);
        }
    } catch (const Canceled&) {
        throw;
    } catch (const std::runtime_error&) {
        return trace;  // Playing that far tells why.
    }
    return trace;
}

}  // namespace nebula
