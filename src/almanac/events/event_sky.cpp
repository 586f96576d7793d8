#include "almanac/events/event_sky.h"

namespace nebula {

double EventSky::altitude(std::size_t number, double time) const {
    const Vec3 up = axes(time) * *place;
    return 90 - angle_between(up, ball(number, time).center - up * home().radius) / degree;
}

bool EventSky::is_up(std::size_t number, double time) const {
    const double lift = heavens.lights.bodies[heavens.observer].has_air ? 34.0 / 60 : 0;
    const Ball body = ball(number, time);
    return altitude(number, time) + lift +
               angular_radius(body.radius, length(body.center)) / degree >
           0;
}

SkyEvent EventSky::event(double time, SkyEventType type, std::size_t number,
                         std::string_view kind) const {
    const glm::dmat3 own = axes(time);
    const Vec3 body = ball(number, time).center * own;
    SkyEvent made{
        .time = time,
        .type = type,
        .body = heavens.bodies[number].body,
        .kind = kind,
        .place = place_to_see(
            body / std::max(home().radius, 1e-9 * length(body)),
            heavens.has_sun() ? std::optional(ball(0, time).center * own) : std::nullopt)};
    if (place && (made.is_daily() || is_up(number, time)))
        made.sighting = {time, time, time, altitude(number, time)};
    return made;
}

}  // namespace nebula
