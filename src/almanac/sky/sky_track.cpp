#include "almanac/sky/sky_track.h"

#include <algorithm>

namespace nebula {

SkyTrack::SkyTrack(const Heavens& heavens, Simulation simulation, double longest,
                   std::size_t margin)
    : heavens_(heavens),
      simulation_(std::move(simulation)),
      longest_(longest),
      margin_(margin),
      ends_(heavens.bodies.size() + 1, -HUGE_VAL) {
    simulation_.forget_belts();
    simulation_.forget_ships(heavens.home().kind == BodyKind::ship ? std::optional(heavens.observer)
                                                                   : std::nullopt);
    take_sample();
}

void SkyTrack::take_sample() {
    const State home = simulation_.state(heavens_.observer);
    Sample sample{simulation_.time(), std::vector<State>(ends_.size())};
    double rate_squared = 0;
    const auto heed = [&](const State& relative, double gm) {
        const double squared = length_squared(relative.position);
        rate_squared = std::max({rate_squared, length_squared(relative.velocity) / squared,
                                 gm / (squared * std::sqrt(squared))});
    };
    const auto heed_orbit = [&](const State& state, std::optional<std::size_t> primary) {
        if (primary && simulation_.is_alive(*primary))
            heed(state - simulation_.state(*primary), simulation_.system().bodies[*primary].gm);
    };
    heed_orbit(home, heavens_.primary);
    for (std::size_t i = 0; i < heavens_.bodies.size(); ++i) {
        const SkyBody& body = heavens_.bodies[i];
        const State state = simulation_.state(simulation_.heir(body.body));
        sample.states[i] = state - home;
        if (!simulation_.is_alive(body.body)) continue;
        ends_[i] = sample.time;
        heed(sample.states[i], 0);
        heed_orbit(state, body.primary);
    }
    sample.states.back() = simulation_.center_now(heavens_.year.center) - home;
    ends_.back() = sample.time;
    stride_ =
        std::max(std::min(0.2 / std::sqrt(rate_squared), longest_), 1e-12 * std::abs(sample.time));
    samples_.push_back(std::move(sample));
}

bool SkyTrack::step(const Progress& progress) {
    while (samples_.size() < present_ + margin_ + 2 && simulation_.is_alive(heavens_.observer)) {
        simulation_.advance_to(simulation_.time() + stride_, progress);
        simulation_.take_impacts();
        if (simulation_.is_alive(heavens_.observer)) take_sample();
    }
    if (present_ + 1 == samples_.size()) return false;
    present_ > margin_ ? samples_.pop_front() : void(++present_);
    return true;
}

State SkyTrack::state(std::size_t number, double time) const {
    std::size_t next = present_;
    while (next > 1 && time < samples_[next - 1].time) --next;
    while (next + 1 < samples_.size() && time > samples_[next].time) ++next;
    const Sample& before = samples_[next - 1];
    const Sample& after = samples_[next];
    if (time == after.time) return after.states[number];
    const double duration = after.time - before.time;
    return hermite(before.states[number], after.states[number], duration,
                   (time - before.time) / duration);
}

double SkyTrack::magnitude(std::size_t number, double time) const {
    const auto placed = [&](std::size_t i) {
        return PlacedBody{heavens_.bodies[i].body, state(i, time).position,
                          heavens_.bodies[i].radius};
    };
    std::vector<PlacedBody> stars;
    if (heavens_.lights.shines(heavens_.observer)) stars.push_back({heavens_.observer});
    for (std::size_t i = 0; i < heavens_.bodies.size() && heavens_.bodies[i].role == SkyRole::sun;
         ++i)
        stars.push_back(placed(i));
    return magnitude_of(heavens_.lights, placed(number), stars);
}

}  // namespace nebula
