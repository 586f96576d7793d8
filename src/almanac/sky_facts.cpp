#include "almanac/sky_facts.h"

#include "almanac/sky/sky_track.h"
#include "core/math/places.h"

namespace nebula {
namespace {

/// Of an angle that speeds up and slows down. Weights that fade at both ends of the run make it
/// matter little where in a turn those are.
struct MeanRate {
    double turned = 0;
    double weighted = 0;
    double duration = 0;

    void add(double angle, double time, double weight) {
        turned += angle;
        weighted += weight * angle;
        duration += weight * time;
    }
    double rate() const { return duration > 0 ? weighted / duration : 0; }
    std::optional<double> period() const {
        return std::abs(turned) > 5 * 2 * pi ? std::optional(2 * pi / std::abs(rate()))
                                             : std::nullopt;
    }
};

/// The cost of a run goes by its quickest orbit.
double affordable_span(const System& system) {
    const Osculations orbits = osculating_orbits(system);
    double shortest = HUGE_VAL;
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        if (orbits[i] && system.bodies[i].kind != BodyKind::ship)
            shortest = std::min(shortest, orbits[i]->elements.period(orbits[i]->mu));
    }
    return shortest < HUGE_VAL ? 400 * shortest : system.units == Units::si ? si::year : 1000;
}

/// The time in which one turning gains a whole turn on another. Both are turns in a unit of time.
std::optional<double> beat_of(double rate, double other) {
    return std::abs(rate - other) > 1e-9 * std::abs(rate)
               ? std::optional(1 / std::abs(rate - other))
               : std::nullopt;
}

/// Turns in a unit of time, counterclockwise about the axis.
double spin_about(const Spin& spin, const Vec3& axis) {
    return spin.period == 0 ? 0 : std::copysign(1.0, dot(spin.pole(), axis)) / spin.period;
}

/// As a share of the year, from now: when the sun is so many degrees past spring.
double share_until(const Heavens& heavens, double degrees) {
    const Heavens::Year& year = heavens.year;
    Elements then = year.elements;
    then.true_anomaly += degrees - angle_about(year.normal, heavens.spring(heavens.system.time),
                                               -year.state.position) /
                                       degree;
    return glm::fract((mean_anomaly_of(then) - mean_anomaly_of(year.elements)) / 360);
}

/// Year 1 begins as near to the start as can be, and soon after midwinter, as ours does.
double first_midnight(const Heavens& heavens, const SkyFacts& facts, double longitude) {
    const Heavens::Year& year = heavens.year;
    const double now = heavens.system.time;
    const glm::dmat3 axes = heavens.home().spin.axes(now);
    const Vec3 spring = heavens.spring(now);
    // Clocks follow a sun that moves evenly.
    const double mean_sun = angle_about(year.normal, spring, -year.state.position) / degree +
                            mean_anomaly_of(year.elements) - year.elements.true_anomaly;
    const double meridian = angle_about(axes[2] * std::copysign(1.0, dot(axes[2], year.normal)),
                                        spring, axes * direction_at(longitude, 0)) /
                            degree;
    const bool is_backward =
        spin_about(heavens.home().spin, year.normal) * *facts.sidereal_year < 1;
    const double midnight =
        now -
        *facts.solar_day * glm::fract(0.5 + (is_backward ? -1 : 1) * (meridian - mean_sun) / 360);
    if (!facts.seasons) return midnight;
    const double new_year = now + *facts.year * std::remainder(share_until(heavens, 270) + 0.03, 1);
    return midnight + std::floor((new_year - midnight) / *facts.solar_day) * *facts.solar_day;
}

void add_days(const Heavens& heavens, double longitude, SkyFacts& facts) {
    const Spin& spin = heavens.home().spin;
    const Vec3& normal = heavens.year.normal;
    if (heavens.has_seasons()) {
        facts.seasons.emplace();
        for (std::size_t i = 0; i < 4; ++i) {
            const double from = 90 * static_cast<double>(i);
            (*facts.seasons)[i] = *facts.year * glm::fract(share_until(heavens, from + 90) -
                                                           share_until(heavens, from));
        }
    }
    const double orbiting = facts.sidereal_year ? 1 / *facts.sidereal_year : 0;
    if (facts.sidereal_year && !facts.locked_to && spin.is_locked(normal, *facts.sidereal_year)) {
        facts.locked_to = heavens.bodies.front().body;
        return;
    }
    facts.solar_day = beat_of(spin_about(spin, normal), orbiting);
    facts.sun_rises_in_west =
        (spin_about(spin, normal) < orbiting) == (dot(spin.pole(), normal) >= 0);
    if (!facts.solar_day || !facts.year || *facts.year < 4 * *facts.solar_day ||
        *facts.year > 1e8 * *facts.solar_day)
        return;
    const auto moon = std::ranges::find(heavens.bodies, SkyRole::moon, &SkyBody::role);
    facts.calendar.emplace(
        *facts.solar_day, *facts.year,
        moon == heavens.bodies.end()
            ? std::nullopt
            : facts.objects[static_cast<std::size_t>(moon - heavens.bodies.begin())].synodic_month,
        first_midnight(heavens, facts, longitude));
}

void add_months(const Heavens& heavens, std::size_t number, std::optional<double> period,
                SkyFacts& facts) {
    const SkyBody& body = heavens.bodies[number];
    SkyFacts::Object& object = facts.objects[number];
    if (!period) return;
    const Spin& spin = heavens.home().spin;
    object.sidereal_month = period;
    if (heavens.has_sun())
        object.synodic_month = beat_of(
            1 / *period, facts.sidereal_year ? std::copysign(1 / *facts.sidereal_year,
                                                             dot(body.axis, heavens.year.normal))
                                             : 0);
    if (spin.is_locked(body.axis, *period)) {
        facts.locked_to = body.body;
    } else if (const auto day = beat_of(spin_about(spin, body.axis), 1 / *period)) {
        object.tide_period = *day / 2;
    }
}

}  // namespace

double usual_span(const Heavens& heavens) {
    double longest = heavens.year.period.value_or(0);
    for (const SkyBody& body : heavens.bodies) longest = std::max(longest, body.period.value_or(0));
    const double most = affordable_span(heavens.system);
    return longest > 0 ? std::min(longest, most) : most / 16;
}

SkyFacts survey_sky(const Heavens& heavens, const Simulation& simulation, double longitude,
                    const Progress& progress) {
    const std::size_t count = heavens.bodies.size();
    const Body& home = heavens.home();
    const double start = simulation.time();
    const double first_year = usual_span(heavens);
    const double span = std::min(32 * first_year, affordable_span(heavens.system));
    SkyFacts facts{.objects = std::vector<SkyFacts::Object>(count)};
    std::vector<MeanRate> rates(count + 1);
    std::vector<MeanRate> tides(count);
    std::vector<SkyFacts::Object> early = facts.objects;
    MeanRate equinox;
    SkyTrack track(heavens, simulation, span / 256, 0);
    for (double share = 0; share < 1 && track.step(progress.part(share, share));
         progress.report(std::min(share, 1.0))) {
        share = (track.end() - start) / span;
        const double duration = track.end() - track.start();
        const double weight =
            std::pow(std::sin(pi * std::min(share - duration / (2 * span), 1.0)), 4);
        const auto add_turn = [&](std::size_t number, const Vec3& axis) {
            rates[number].add(angle_about(axis, track.state(number, track.start()).position,
                                          track.state(number, track.end()).position),
                              duration, weight);
        };
        add_turn(count, heavens.year.normal);
        equinox.add(angle_about(heavens.year.normal, heavens.spring(track.start()),
                                heavens.spring(track.end())),
                    duration, weight);
        for (std::size_t i = 0; i < count; ++i) {
            if (!track.is_there(i)) continue;
            const SkyBody& body = heavens.bodies[i];
            SkyFacts::Object& object = facts.objects[i];
            const double away = length(track.state(i, track.end()).position);
            const double size = 2 * angular_radius(body.radius, away) / degree;
            object.least_size = std::min(object.least_size, size);
            object.greatest_size = std::max(object.greatest_size, size);
            object.magnitude = std::min(object.magnitude, track.magnitude(i, track.end()));
            tides[i].add(duration * std::pow(home.radius / away, 3), duration, weight);
            if (home.gm > 0)
                object.tide = 1.5 * home.radius * tides[i].rate() *
                              heavens.system.bodies[body.body].gm / home.gm;
            if (body.has_phases()) add_turn(i, body.axis);
        }
        if (track.start() < start + first_year) early = facts.objects;
    }
    if (home.spin.period != 0) facts.sidereal_day = std::abs(home.spin.period);
    if (heavens.year.period) {
        facts.sidereal_year = rates[count].period().value_or(*heavens.year.period);
        // A pole that swings faster than the year goes by makes no year of its own.
        const double drift = equinox.rate() / (2 * pi) * *facts.sidereal_year;
        facts.year = *facts.sidereal_year / (1 - (std::abs(drift) < 0.5 ? drift : 0));
    }
    for (std::size_t i = 0; i < count; ++i) {
        const SkyBody& body = heavens.bodies[i];
        // The years that lead to an impact say nothing of the first.
        if (!track.is_there(i))
            std::tie(facts.objects[i], rates[i]) = std::pair(early[i], MeanRate());
        facts.objects[i].least_size =
            std::min(facts.objects[i].least_size, facts.objects[i].greatest_size);

        if (body.has_phases())
            add_months(heavens, i, rates[i].period() ? rates[i].period() : body.period, facts);
    }
    if (!heavens.has_sun()) return facts;
    add_days(heavens, longitude, facts);
    for (std::size_t i = 0; facts.solar_day && i < count && heavens.bodies[i].role == SkyRole::sun;
         ++i)
        facts.objects[i].tide_period = *facts.solar_day / 2;
    return facts;
}

}  // namespace nebula
