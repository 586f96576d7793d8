#include "almanac/events/cycles.h"

#include "core/math/bisect.h"

namespace nebula {
namespace {

int quarter_of(double angle) {
    return angle >= 0 ? (angle < pi / 2 ? 0 : 1) : (angle < -pi / 2 ? 2 : 3);
}

}  // namespace

CycleFinder::CycleFinder(const EventSky& sky) : sky_(sky) {
    if (!sky.heavens.has_sun()) return;
    for (std::size_t i = 0; i < sky.heavens.bodies.size(); ++i) {
        if (sky.heavens.bodies[i].has_phases()) add_phases(i);
        if (sky.heavens.bodies[i].role == SkyRole::planet) add_line_ups(i);
    }
    if (sky.heavens.has_seasons()) add_seasons();
}

void CycleFinder::add_phases(std::size_t number) {
    cycles_.push_back(
        {number,
         [this, number](double time) {
             return angle_about(sky_.heavens.bodies[number].axis, sky_.ball(0, time).center,
                                sky_.ball(number, time).center);
         },
         [this, number](double time, int quarter) {
             return sky_.event(
                 time,
                 static_cast<SkyEventType>(static_cast<int>(SkyEventType::new_moon) + quarter),
                 number);
         }});
}

// These are when the bodies really line up, whenever the light of that arrives.
void CycleFinder::add_line_ups(std::size_t number) {
    const auto sun = [this](double time) {
        return sky_.track.state(sky_.heavens.bodies.size(), time).position;
    };
    const auto planet = [this, number](double time) {
        return sky_.track.state(number, time).position;
    };
    cycles_.push_back({number,
                       [=, this](double time) {
                           return angle_about(sky_.heavens.year.normal, sun(time), planet(time));
                       },
                       [=, this](double time, int quarter) -> std::optional<SkyEvent> {
                           if (quarter % 2 == 1) return std::nullopt;
                           if (quarter == 2)
                               return sky_.event(time, SkyEventType::opposition, number);
                           SkyEvent event = sky_.event(
                               time, SkyEventType::conjunction, number,
                               length(planet(time)) < length(sun(time)) ? "inferior" : "superior");
                           event.other = sky_.heavens.bodies.front().body;
                           event.separation = angle_between(planet(time), sun(time)) / degree;
                           return event;
                       }});
}

void CycleFinder::add_seasons() {
    cycles_.push_back(
        {0,
         [this](double time) {
             return angle_about(sky_.heavens.year.normal, sky_.heavens.spring(time),
                                sky_.track.seen(sky_.heavens.bodies.size(), time).position);
         },
         [this](double time, int quarter) {
             constexpr std::array kinds{"northern_spring", "northern_summer", "northern_autumn",
                                        "northern_winter"};
             return sky_.event(time,
                               quarter % 2 == 0 ? SkyEventType::equinox : SkyEventType::solstice, 0,
                               kinds.at(static_cast<std::size_t>(quarter)));
         }});
}

void CycleFinder::find_risings(std::size_t number, std::vector<SkyEvent>& events) const {
    using enum SkyEventType;
    const double day = std::abs(sky_.heavens.home().spin.period);
    const double duration = sky_.track.end() - sky_.track.start();
    const auto parts =
        static_cast<std::int64_t>(day > 0 ? std::min(std::ceil(48 * duration / day), 1e9) : 1);
    const bool is_sun = sky_.heavens.bodies[number].role == SkyRole::sun;
    double from = sky_.track.start();
    bool was_up = sky_.is_up(number, from);
    for (std::int64_t part = 1; part <= parts; ++part) {
        const double to = std::lerp(sky_.track.start(), sky_.track.end(),
                                    static_cast<double>(part) / static_cast<double>(parts));
        const auto has_changed = [&](double time) { return sky_.is_up(number, time) != was_up; };
        if (has_changed(to)) {
            SkyEvent& event = events.emplace_back(sky_.event(
                bisect(from, to, has_changed, 14),
                is_sun ? (was_up ? sunset : sunrise) : (was_up ? moonset : moonrise), number));
            event.place = *sky_.place;
            was_up = !was_up;
        }
        from = to;
    }
}

void CycleFinder::find(std::vector<SkyEvent>& events) {
    const SkyTrack& track = sky_.track;
    for (Cycle& cycle : cycles_) {
        if (!track.is_there(cycle.number) || !track.is_there(0)) continue;
        const int before = cycle.quarter ? *cycle.quarter : quarter_of(cycle.angle(track.start()));
        const int after = quarter_of(cycle.angle(track.end()));
        cycle.quarter = after;
        // A jump by half a turn is a pass over the axis.
        if ((after - before) % 2 == 0) continue;
        const double time = bisect(
            track.start(), track.end(),
            [&](double at) { return quarter_of(cycle.angle(at)) != before; }, EventSky::rounds);
        if (auto event = cycle.event(time, after == (before + 1) % 4 ? after : before))
            events.push_back(std::move(*event));
    }
    for (std::size_t i = 0; sky_.place && i < sky_.heavens.bodies.size(); ++i) {
        if (sky_.heavens.bodies[i].role != SkyRole::planet && track.is_there(i))
            find_risings(i, events);
    }
}

}  // namespace nebula
