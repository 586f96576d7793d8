#include "staging/staging.h"

#include <algorithm>
#include <array>

#include "core/math/curve.h"
#include "planet/ground/fine_ground.h"
#include "prediction/orbit_lines.h"
#include "prediction/orbit_sizes.h"
#include "scene/appearance.h"
#include "simulation/model/osculation.h"
#include "staging/aftermath.h"
#include "staging/descent.h"
#include "staging/scenery.h"
#include "staging/swarm_looks.h"
#include "staging/visit.h"

namespace nebula {
namespace {

Camera camera_for(const StagingOptions& options) {
    return {.field_of_view = options.field_of_view.value_or(options.shot.is_low() ? 50 : 30),
            .width = options.width,
            .height = options.height};
}

/// A light that no body gives, with a disc about twice as wide as the Sun's.
void add_sun(View& view, const Vec3& position, double distance) {
    const Color color = color_of(0xfff4e0);
    view.lights = {{position, Vec3f(sunlight), stand_in_sun_radius * distance}};
    if (view.transparent) return;
    view.bodies.push_back(
        {.surface = std::make_shared<Planet>(PlanetSettings{.color = {.gradient = {{0, color}}}}),
         .position = position,
         .radius = stand_in_sun_radius * distance,
         .glow = Glow::star,
         .color = color});
}

void frame_on_descent(View& view, const DrawnBody& body, const Vec3& to_light, const Shot& shot,
                      double turn, double descent) {
    frame_body(view.camera, body, to_light, shot, turn);
    if (descent < 1)
        view.camera =
            camera_on_descent(camera_above(view.camera, body), view.camera, body, descent);
    adapt_to_air(view, body, to_light);
}

/// A pair often drifts as a whole, so an overview that is relative to one goes along with it.
Vec3 overview_origin(const StagingOptions& options, const Simulation& simulation) {
    return options.relative_to.size() > 1 ? simulation.center_now(options.relative_to).position
                                          : Vec3(0);
}

}  // namespace

void adapt_to_air(View& view, const DrawnBody& body, const Vec3& to_light) {
    const double hidden = view.eclipses ? 1 - unhidden_light(view, body) : 0;
    view.totality = static_cast<float>(ramp(0.97, 1.0, hidden));
    const auto& air = body.surface->settings().atmosphere;
    if (!air) return;
    const double altitude = altitude_over(body, view.camera.position);
    const double within = 1 - ramp(0.3, 1.5, altitude / air->height);
    const double sun = dot(normalize(view.camera.position - body.position), normalize(to_light));
    // Eyes open up at dusk, and among woods and fields, which are darker than a planet's clouds.
    const bool is_green =
        body.surface->shape().fine() != nullptr && body.surface->settings().color.climate;
    const double land =
        is_green ? 1 + 0.25 * (1 - ramp(0.0, close_altitude, altitude)) + 0.25 * within : 1;
    const double eclipsed = ramp(0.7, 1.0, hidden) * ramp(-0.05, 0.0, sun);
    // Even then the sky is as bright as at dusk.
    if (view.sky) view.sky->settings.galaxy *= 1 - within * eclipsed;
    view.exposure =
        static_cast<float>(land + 0.8 * within * std::max(1 - ramp(-0.05, 0.4, sun), 2 * eclipsed));
}

StagingOptions scenic_options(StagingOptions options, const DrawnBody& body,
                              std::optional<Vec3> to_light) {
    Shot& shot = options.shot;
    if (options.sun) to_light = options.sun;
    if (const auto name = std::exchange(shot.visit, std::nullopt)) {
        const Sight sight = sight_named(*body.surface, *name);
        const Visit found = visit(*body.surface, sight, shot.heading.value_or(0));
        shot = {.from = found.from,
                .phase = shot.phase,
                .altitude = found.altitude,
                .pitch = shot.pitch.value_or(found.pitch),
                .heading = found.heading};
        const auto& clouds = body.surface->settings().clouds;
        if (clouds && found.altitude + length(sight.middle) - 1 > clouds->height)
            options.clouds = false;
        // Only a low sun brings out what is wide and shallow.
        if (!to_light && !shot.phase)
            options.sun = local_axes(normalize(sight.middle)) *
                          direction_at(215 - found.heading,
                                       body.surface->shape().fine() != nullptr && sight.size > 0.01
                                           ? 10 + 40 * sight.size
                                           : 28 + 40 * sight.size);
    }
    if (!std::exchange(shot.scenic, false)) return options;
    const Viewpoint found =
        find_scenery(*body.surface, shot.from, to_light, body.season, shot.altitude.value_or(0));
    shot.from = found.direction;
    if (!shot.heading) shot.heading = found.heading;
    if (!shot.altitude && !shot.distance)
        shot.altitude = eye_height / body.surface->shape().fine()->radius();
    if (!to_light && !shot.phase)
        options.sun = flattering_light(*body.surface, {found.direction, *shot.heading});
    return options;
}

View stage_planet(const PlanetPointer& planet, const StagingOptions& options, double time,
                  double turn, double descent) {
    View view{.camera = camera_for(options),
              .time = time,
              .sky = Sky{},
              .transparent = options.transparent};
    const bool star = planet->settings().color.star.has_value();
    DrawnBody body{.surface = planet,
                   .glow = star ? Glow::star : Glow::none,
                   .color = mean_color(*planet),
                   .days = time / usual_day,
                   .shows_clouds = options.clouds};
    Shot shot = options.shot;
    if (!shot.from && !options.sun) shot.from = direction_at(0, 18);
    const Vec3 sun = options.sun ? normalize(*options.sun)
                                 : light_for(*shot.from, shot.phase.value_or(usual_phase));
    // The camera is placed against the turned planet, so that it clears the ground that is there.
    body.axes = about_pole(turn);
    if (!shot.from) shot.from = viewpoint_for(sun, shot.phase.value_or(usual_phase));
    frame_on_descent(view, body, sun, shot, -turn, descent);
    view.bodies.push_back(body);
    const double far = 1e4 * length(view.camera.position);
    if (!star) add_sun(view, sun * far, far);
    return view;
}

std::vector<Extent> extents_of(const View& view, const System& now) {
    const double size = size_of(now);
    std::vector<Extent> extents;
    extents.reserve(view.bodies.size());
    for (const DrawnBody& body : view.bodies)
        extents.push_back({body.position,
                           1.2 * body.radius * std::max(body.disk_radius, reach_of(*body.surface)) +
                               0.03 * size});
    for (const Belt& belt : now.belts) {
        for (int angle = 0; angle < 360; angle += 10) {
            extents.push_back({center_state(now, belt.around).position +
                                   direction_at(angle, 0) * belt.settings.outer_radius,
                               belt.settings.thickness});
        }
    }
    for (const Swarm& swarm : now.swarms)
        std::ranges::copy(extents_of(swarm), std::back_inserter(extents));
    for (const DrawnPath& path : view.paths) {
        for (const Vec3& point : path.points) extents.push_back({point});
    }
    return extents;
}

SystemStage::SystemStage(const Scene& scene, const Simulation& simulation,
                         const StagingOptions& options)
    : options_(options),
      appearance_(scene),
      size_(size_of(simulation.snapshot())),
      overview_(camera_for(options)) {
    overview_target_ = frame_all(overview_, extents_of(unframed(simulation), simulation.snapshot()),
                                 options.focus ? Shot{} : options.shot);
    overview_target_ -= overview_origin(options, simulation);
    overview_.position -= overview_origin(options, simulation);
    for (const Swarm& swarm : options.focus ? simulation.swarms() : std::vector<Swarm>()) {
        const std::size_t focus = simulation.heir(*options.focus);
        // Debris is on its way out, and would leave its body a speck.
        if (swarm.settings.around != simulation.name(focus) ||
            swarm.settings.kind == SwarmKind::debris)
            continue;
        around_focus_.push_back({Vec3(0), 1.2 * simulation.system().bodies[focus].radius});
        for (const Extent& extent : extents_of(swarm))
            around_focus_.push_back(
                {extent.center - simulation.state(focus).position, extent.radius});
    }
    if (options.focus && (options.shot.faced || options.shot.event)) choose_outlook(simulation);
    if (!options.focus || (!options.shot.scenic && !options.shot.visit)) return;
    const View view = unframed(simulation);
    const DrawnBody& body =
        *std::ranges::find(view.bodies, simulation.heir(*options.focus), &DrawnBody::id);
    const Vec3 light = lights_near(view, body.position).front().position - body.position;
    options_ = scenic_options(
        options, body, view.lights.empty() ? std::nullopt : std::optional(light * body.axes));
    overview_.field_of_view = camera_for(options_).field_of_view;
}

void SystemStage::choose_outlook(const Simulation& simulation) {
    View view = unframed(simulation);
    const std::size_t ground = simulation.heir(*options_.focus);
    appearance_.show_from(view, simulation, ground);
    Shot& shot = options_.shot;
    outlook_ = shot.event ? outlook_on(view, ground, *shot.event, shot.from)
                          : outlook_on(view, ground, *shot.faced, shot.from);
    overview_.field_of_view = outlook_->field_of_view =
        options_.field_of_view.value_or(outlook_->field_of_view);
    const DrawnBody& body = *std::ranges::find(view.bodies, ground, &DrawnBody::id);
    if (shot.distance)
        shot.altitude =
            std::max(*shot.distance - surface_radius(body.surface->shape(), outlook_->from),
                     eye_altitude(body));
    shot.altitude = outlook_->altitude = shot.altitude.value_or(outlook_->altitude);
    options_.clouds = !shot.is_low();
    first_pitch_ = facing(view, body, *outlook_).pitch;
}

View SystemStage::unframed(const Simulation& simulation) const {
    View view{.camera = overview_, .transparent = options_.transparent};
    appearance_.add_to(view, simulation);
    if (options_.orbits) add_orbits(view, simulation);
    if (options_.habitable_zone) appearance_.add_habitable_zone(view, simulation);
    return view;
}

void SystemStage::add_orbits(View& view, const Simulation& simulation) const {
    // The snapshot numbers the living bodies as the view does.
    OrbitLineOptions wanted{.count = crowd_size,
                            .limit = 3 * size_,
                            .span = options_.span,
                            .markers = options_.markers};
    for (const std::size_t body : options_.relative_to) {
        const auto number = static_cast<std::size_t>(
            std::ranges::find(view.bodies, simulation.heir(body), &DrawnBody::id) -
            view.bodies.begin());
        if (!includes(wanted.reference, number)) wanted.reference.push_back(number);
    }
    for (OrbitLine& line : orbit_lines(simulation.snapshot(), wanted)) {
        const Color color = view.bodies[line.body].color;
        view.paths.push_back({std::move(line.points), color});
        for (const auto& [kind, position] : line.events)
            view.markers.push_back(
                {position, kind, kind == EventKind::impact ? color_of(impact_color) : color});
    }
}

/// A focus is shown with the swarms around it, as they were at first, unless the shot says how far.
bool SystemStage::frame_swarms(View& view, const DrawnBody& body, double turn) const {
    const Shot& shot = options_.shot;
    if (around_focus_.empty() || outlook_ ||
        (body.radius > 0 && (shot.distance || shot.altitude || shot.scenic || shot.visit)))
        return false;
    frame_all(view.camera, around_focus_, {.from = shot.from, .distance = shot.distance});
    view.camera.position = body.position + about_pole(turn) * view.camera.position;
    view.camera.axes = about_pole(turn) * view.camera.axes;
    return true;
}

bool SystemStage::frame_focus(View& view, const Simulation& simulation, double turn,
                              double descent) const {
    const auto found =
        std::ranges::find(view.bodies, simulation.heir(*options_.focus), &DrawnBody::id);
    const auto index = static_cast<std::size_t>(found - view.bodies.begin());
    found->shows_clouds = options_.clouds;
    if (outlook_ || options_.shot.is_low()) appearance_.show_from(view, simulation, *found->id);
    const DrawnBody body = view.bodies[index];  // A copy, since a sun may be added.
    if (options_.sun || view.lights.empty()) {
        const Shot& shot = options_.shot;
        const Vec3 direction =
            options_.sun
                ? normalize(*options_.sun)
                : light_for(
                      shot.from.value_or(direction_at(0, body.glow == Glow::black_hole ? 0 : 18)),
                      shot.phase.value_or(usual_phase));
        add_sun(view, body.position + body.axes * direction * (1e4 * size_), 1e4 * size_);
    }
    if (frame_swarms(view, body, turn)) return true;
    if (body.radius > 0) {
        const Vec3 light = lights_near(view, body.position).front().position - body.position;
        Shot shot = options_.shot;
        if (body.glow != Glow::none && !shot.from && !shot.phase) shot.from = direction_at(0, 9);
        if (outlook_) {
            Outlook outlook = *outlook_;
            outlook.from = about_pole(std::exchange(turn, 0)) * outlook.from;
            const Visit aim = facing(view, body, outlook);
            shot = {.from = aim.from,
                    .altitude = aim.altitude,
                    .pitch = shot.pitch.value_or(aim.pitch),
                    .heading = aim.heading};
        }
        frame_on_descent(view, body, light, shot, turn, descent);
        // A level camera would swing around as what it follows passes overhead.
        if (outlook_ && first_pitch_ > 65 && !options_.shot.pitch && descent == 1)
            view.camera.axes = body.axes * local_axes(-view.camera.axes[2] * body.axes) *
                               glm::dmat3(-1, 0, 0, 0, 1, 0, 0, 0, -1);
        return true;
    }
    // A point has no size to fill the picture with, so show it with what it goes around.
    const auto orbit = osculating_orbits(simulation.snapshot())[index];
    if (!orbit) return false;
    const DrawnBody& primary = view.bodies[orbit->primary];
    const double margin = 0.1 * length(orbit->state.position);
    frame_all(view.camera,
              std::array{Extent{body.position, margin},
                         Extent{primary.position, primary.radius + margin}},
              {.from = about_pole(turn) * options_.shot.from.value_or(direction_at(-90, 30))});
    return true;
}

void enlarge_bodies(View& view, const System& now, double factor) {
    if (now.bodies.size() > crowd_size) return;
    const auto orbits = osculating_orbits(now);
    const double largest = std::ranges::max(now.bodies, {}, &Body::radius).radius;
    const double height = static_cast<double>(std::min(view.camera.width, view.camera.height));
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        DrawnBody& body = view.bodies[i];
        if (body.radius == 0) continue;
        const double pixel =
            distance(body.position, view.camera.position) / view.camera.focal_length();
        double wanted =
            factor * height * pixel * (0.003 + 0.011 * std::cbrt(body.radius / largest));
        if (orbits[i]) wanted = std::min(wanted, 0.2 * length(orbits[i]->state.position));
        for (const Swarm& swarm : now.swarms) {
            if (swarm.settings.around == now.bodies[i].name)
                wanted = std::min(
                    wanted, (is_of_stars(swarm.settings.kind) ? 0.002 : 0.1) * reach_of(swarm));
        }
        body.radius = std::max(body.radius, body.glow == Glow::black_hole ? wanted / 3 : wanted);
    }
}

void add_labels(View& view, const Simulation& simulation, std::size_t count) {
    std::vector<const DrawnBody*> named(std::min(count, crowd_size));
    for (std::size_t i = 0; i < named.size(); ++i) named[i] = &view.bodies[i];
    std::ranges::stable_sort(named, std::greater(), [&](const DrawnBody* body) {
        return simulation.system().bodies[*body->id].radius;
    });
    for (const DrawnBody* body : named) {
        view.labels.push_back({body->position,
                               body->radius * std::max(body->disk_radius, reach_of(*body->surface)),
                               simulation.name(*body->id), body->color});
    }
}

View SystemStage::view(const Simulation& simulation, std::span<const Event> impacts, double turn,
                       double descent) const {
    View view = unframed(simulation);
    const std::size_t living = view.bodies.size();
    if (!options_.focus || !frame_focus(view, simulation, turn, descent)) {
        view.camera.position = overview_origin(options_, simulation) + overview_target_ +
                               about_pole(turn) * (overview_.position - overview_target_);
        view.camera.axes = about_pole(turn) * overview_.axes;
        enlarge_bodies(view, simulation.snapshot());
        if (options_.sun || view.lights.empty())
            view.lights = {
                {overview_target_ + options_.sun.value_or(Vec3(-0.6, -0.5, 0.6)) * (1e6 * size_),
                 Vec3f(sunlight)}};
        view.eclipses = false;
        light_for_overview(view);
    }
    if (options_.labels) add_labels(view, simulation, living);
    add_aftermath(view, appearance_, simulation, impacts);
    return view;
}

void light_for_overview(View& view) {
    view.fill_light = 0.3F;
    if (!view.sky->image) view.sky->settings.brightness *= 0.5;
}

}  // namespace nebula
