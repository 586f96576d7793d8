#include "lander.h"

#include <algorithm>
#include <map>
#include <sstream>

namespace {

constexpr double degrees = 57.29577951308232;

template <class... Parts>
std::string text_of(const Parts&... parts) {
    std::ostringstream text;
    text.precision(17);
    (text << ... << parts);
    return text.str();
}

double longitude_of(const Vec& direction) {
    return std::atan2(direction.y, direction.x) * degrees;
}

std::ptrdiff_t trees_around(const nebula::Planet& planet, const Vec& direction, double within) {
    const nebula::Instances props = planet.props_near(direction, within);
    return std::count_if(props->items, props->items + props->count,
                         [](const nebula_instance& one) { return one.prop.size > 6; });
}

/// Level, dry ground among trees, with the highest hills to the east. It is sought along a spiral.
Vec find_glade(const nebula::Planet& planet) {
    std::vector<nebula::Vector> directions(20000);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const auto step = static_cast<double>(i);
        directions[i] = unit({std::cos(2.4 * step), std::sin(2.4 * step), 1.2 - 0.00012 * step});
    }
    const std::vector<nebula_place> places = planet.places(directions);
    std::multimap<double, Vec, std::greater<>> by_view;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i].water_kind != NEBULA_DRY || places[i].slope > 6 || places[i].temperature < 2)
            continue;
        const Vec up = Vec::of(directions[i].data());
        by_view.emplace(planet.heights({up * places[i].ground + Compass(up).east * 2500}).front() -
                            places[i].ground,
                        up);
    }
    for (const auto& [rise, up] : by_view) {
        if (trees_around(planet, up, 25) == 0 && trees_around(planet, up, 80) > 40) return up;
    }
    return {1, 0, 0};
}

/// A system from the seed, with one more planet, and a ship on its way down to that.
nebula::System new_game(std::int64_t seed) {
    nebula::System system = nebula::System::make(seed, {"kind=classic", "units=si"});
    const nebula_body sun = system.body(0);
    const double year_radius =
        1.2 * length(Vec::of(system.body(1).position) - Vec::of(sun.position));
    const std::size_t world = system.add_body(
        "Haven",
        {text_of("surface_gravity=", Lander::gravity), "spin_period=24 h",
         text_of("orbit.around=", sun.name), text_of("orbit.semi_major_axis=", year_radius)},
        nebula::Planet::make("tectonic", seed,
                             {"radius=600km", "climate.sunlight=1361", "climate.axial_tilt=20"}));

    // It is turned so that the glade has afternoon.
    const Vec glade = find_glade(system.planet(world));
    const double noon = longitude_of(Vec::of(sun.position) - Vec::of(system.body(world).position));
    system.set_body(world, {text_of("spin_angle=", noon - longitude_of(glade) + 35)});

    const std::size_t ship = system.add_body(
        "Eagle", {"kind=ship", "landing_speed=5", "delta_v_budget=1500", "landed.on=Haven",
                  text_of("landed.at=", longitude_of(glade), ',', std::asin(glade.z) * degrees)});
    const nebula_body standing = system.body(ship);
    const Vec up = turned(glade, system.body(world).rotation);
    system.move_body(ship, Vec::of(standing.position) + up * 700,
                     Vec::of(standing.velocity) - up * 10);
    return system;
}

}  // namespace

Lander::Lander(std::int64_t seed) : Lander(new_game(seed), {}) {}

Lander::Lander(const std::string& saved) : Lander(nebula::System::load(saved), pilot_in(saved)) {}

Lander::Lander(nebula::System system, const Pilot& pilot)
    : system_(std::move(system)),
      world_(system_.find("Haven")),
      ship_(system_.find("Eagle")),
      planet_(system_.planet(world_)),
      seen_(system_.ship(ship_)),
      pilot_(pilot) {
    system_.listen([this](const nebula_event& event) {
        if (event.body != ship_) return;
        const std::string speed = text_of(std::lround(event.speed), " m/s");
        if (event.kind == NEBULA_LANDING) {
            news_.push_back("Landed at " + speed);
            system_.set_throttle(ship_, {});
        }
        if (event.kind == NEBULA_IMPACT) news_.push_back("Crashed at " + speed);
        if (event.kind == NEBULA_TAKEOFF) news_.emplace_back("Took off");
    });
}

/// The pilot goes into a comment, which the library passes over.
std::string Lander::save() const {
    const Vec& feet = pilot_.feet;
    return text_of("# ", pilot_.walks, ' ', feet.x, ' ', feet.y, ' ', feet.z, ' ', pilot_.heading,
                   ' ', pilot_.pitch, '\n', system_.save());
}

Lander::Pilot Lander::pilot_in(const std::string& saved) {
    Pilot pilot;
    char mark = 0;
    if (!(std::istringstream(saved) >> mark >> pilot.walks >> pilot.feet.x >> pilot.feet.y >>
          pilot.feet.z >> pilot.heading >> pilot.pitch))
        throw std::runtime_error("this is no saved game of the lander's");
    return pilot;
}

Vec Lander::on_ground(const Vec& place) const {
    return unit(place) * planet_.heights({place}).front();
}

void Lander::walk(const Controls& controls, double seconds) {
    const Compass compass(pilot_.feet);
    const Vec ahead = compass.toward(pilot_.heading);
    pilot_.feet = on_ground(pilot_.feet +
                            (ahead * controls.forward + cross(ahead, compass.up) * controls.right) *
                                (4 * seconds));
}

void Lander::play(const Controls& controls, double seconds) {
    pilot_.heading += 1.5 * controls.turn * seconds;
    pilot_.pitch = std::clamp(pilot_.pitch + controls.look_up * seconds, -1.4, 1.4);
    const Vec ship = Vec::of(seen_.local_position);
    if (controls.door && seen_.landed != 0 && (!pilot_.walks || length(pilot_.feet - ship) < 10)) {
        pilot_ = {!pilot_.walks, on_ground(ship + Compass(ship).toward(pilot_.heading) * 5),
                  pilot_.heading, pilot_.walks ? -0.25 : 0};
    }
    if (pilot_.walks) walk(controls, seconds);
    if (!is_wrecked()) {
        const double sin = std::sin(pilot_.heading);
        const double cos = std::cos(pilot_.heading);
        const Vec push{side_push * (controls.forward * sin + controls.right * cos),
                       side_push * (controls.forward * cos - controls.right * sin),
                       engine_push * controls.engine};
        system_.set_throttle(ship_, pilot_.walks ? Vec{} : push, NEBULA_FRAME_SURFACE);
    }
    system_.advance_to(system_.time() + seconds);
    if (!is_wrecked()) seen_ = system_.ship(ship_);
}

Vec Lander::gaze() const {
    const Compass compass(pilot_.walks ? pilot_.feet : Vec::of(seen_.local_position));
    return compass.toward(pilot_.heading) * std::cos(pilot_.pitch) +
           compass.up * std::sin(pilot_.pitch);
}

Vec Lander::eye() const {
    const Vec ship = Vec::of(seen_.local_position);
    const Vec wanted = pilot_.walks ? pilot_.feet : ship + unit(ship) * 3 - gaze() * 16;
    return unit(wanted) * std::max(length(wanted), length(on_ground(wanted)) + 1.7);
}

Vec Lander::to_sun() const {
    const nebula_body world = system_.body(world_);
    return turned(unit(Vec::of(system_.body(0).position) - Vec::of(world.position)), world.rotation,
                  -1);
}
