#include "staging/facing.h"

#include "core/math/curve.h"
#include "core/math/places.h"
#include "planet/ground/fine_ground.h"
#include "population/scatter/scatter.h"
#include "staging/descent.h"

namespace nebula {
namespace {

/// In the frame and radii of the ground. One that is gone counts as the heaviest, which comes
/// first.
Ball ball_from(const View& view, const DrawnBody& ground, std::size_t id) {
    const auto found = std::ranges::find(view.bodies, id, &DrawnBody::id);
    const DrawnBody& body = found == view.bodies.end() ? view.bodies.front() : *found;
    const double reach = std::max(body.disk_radius,
                                  body.surface->settings().rings ? reach_of(*body.surface) / 2 : 1);
    return {(body.position - ground.position) * ground.axes / ground.radius,
            reach * body.radius / ground.radius};
}

double degrees_across(const Ball& ball) {
    return 2 * angular_radius(ball.radius, length(ball.center) - 1) / degree;
}

double fitting_lens(double degrees) {
    return degrees > 0 ? std::clamp(degrees, 0.01, 80.0) : 30;
}

/// Points of the ground and of tall things that lie toward a level direction, in radii.
std::vector<Vec3> obstacles_toward(const Planet& planet, const Vec3& up, const Vec3& ahead) {
    std::vector<Vec3> points(120);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = normalize(up + ahead * (0.4 * std::pow(0.88, i)));
    std::vector<float> heights(points.size());
    planet.shape().heights(points, Sea::filled, heights);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] *= 1.0 + heights[i];
    std::vector<ScatterKind> tall = scatter_kinds(planet);
    std::erase_if(tall, [](const ScatterKind& kind) { return kind.is_ground_cover(); });
    if (tall.empty()) return points;
    const double meters = planet.shape().fine()->radius();
    for (const auto& props :
         scatter_near(planet, tall, normalize(up + ahead * (70 / meters)), 90)) {
        for (const Scattered& prop : props) {
            const Vec3 offset = (prop.direction - up) * meters;
            // Its crown spreads toward the eye, too.
            if (dot(offset, ahead) > -0.5 * prop.size &&
                std::abs(dot(offset, cross(up, ahead))) < 0.6 * prop.size + 0.1 * length(offset))
                points.push_back(prop.position() + (up * 1.2 - ahead * 0.6) * (prop.size / meters));
        }
    }
    return points;
}

double clear_altitude(const DrawnBody& ground, const Vec3& up, const Ball& faced) {
    const Vec3 way = faced.center - up;
    const Vec3 level = way - up * dot(way, up);
    const double rise = 0.85 * std::atan2(dot(way, up), length(level)) -
                        std::min(degrees_across(faced), 1.0) * degree;
    double altitude = eye_altitude(ground);
    if (rise < 2 * degree || length(level) == 0) return altitude;
    const double floor = surface_radius(ground.surface->shape(), up);
    for (const Vec3& point : obstacles_toward(*ground.surface, up, normalize(level)))
        altitude =
            std::max(altitude, dot(point, up) -
                                   std::max(dot(point, normalize(level)), 0.0) * std::tan(rise) -
                                   floor + eye_altitude(ground));
    return altitude;
}

}  // namespace

Outlook outlook_on(const View& view, std::size_t ground, std::size_t faced,
                   const std::optional<Vec3>& place) {
    const DrawnBody& home = *std::ranges::find(view.bodies, ground, &DrawnBody::id);
    const Ball body = ball_from(view, home, faced);
    const Vec3 light = lights_near(view, home.position).front().position - home.position;
    const Vec3 from = place.value_or(place_to_see(body.center, light * home.axes));
    return {faced, from, fitting_lens(6 * degrees_across(body)), clear_altitude(home, from, body)};
}

Outlook outlook_on(const View& view, std::size_t ground, const SkyEvent& event,
                   const std::optional<Vec3>& place) {
    using enum SkyEventType;
    const DrawnBody& home = *std::ranges::find(view.bodies, ground, &DrawnBody::id);
    const bool is_behind = event.type == solar_eclipse || event.type == transit;
    const std::size_t id = is_behind ? *event.other : event.body;
    const Ball faced = ball_from(view, home, id);
    // A partial eclipse is deepest where the sun touches the horizon, behind any hill.
    const Vec3 toward = normalize(faced.center);
    Outlook outlook = outlook_on(
        view, ground, id,
        place.value_or(
            normalize(event.place + toward * (dot(event.place, toward) < 0.08 ? 0.08 : 0))));
    if (event.type == transit) {
        outlook.field_of_view = fitting_lens(1.3 * degrees_across(faced));
        // From above the air, whose glare would drown so small a dot.
        if (const auto& air = home.surface->settings().atmosphere)
            outlook.altitude = std::max(outlook.altitude, 1.5 * air->height);
    }
    if (event.type == solar_eclipse)
        outlook.field_of_view = fitting_lens(10 * degrees_across(faced));
    if (event.separation)
        outlook.field_of_view =
            fitting_lens(std::max({3 * *event.separation, 5.0, outlook.field_of_view}));
    if (event.is_daily() || event.type == equinox || event.type == solstice)
        outlook.field_of_view = std::max(outlook.field_of_view, 50.0);

    return outlook;
}

Visit facing(const View& view, const DrawnBody& ground, const Outlook& outlook) {
    const double altitude = outlook.altitude;
    const Vec3 up = normalize(outlook.from);
    const Vec3 eye = up * (surface_radius(ground.surface->shape(), up) + altitude);
    const Vec2 way =
        place_of_direction((ball_from(view, ground, outlook.faced).center - eye) * local_axes(up));
    const double lens = outlook.field_of_view;
    const double pitch = altitude > close_altitude ? way.y
                                                   : std::lerp(std::min(way.y, 0.28 * lens), way.y,
                                                               ramp(0.6, 1.0, way.y / lens));
    return {up, altitude, 90 - way.x, pitch};
}

double unhidden_light(const View& view, const DrawnBody& ground) {
    const Light light = lights_near(view, ground.position).front();
    const Vec3& eye = view.camera.position;
    double share = 1;
    for (const DrawnBody& body : view.bodies) {
        if (body.position != ground.position && body.glow != Glow::star &&
            distance(body.position, eye) < distance(light.position, eye))
            share *=
                1 - share_hidden({light.position, light.radius}, {body.position, body.radius}, eye);
    }
    return share;
}

}  // namespace nebula
