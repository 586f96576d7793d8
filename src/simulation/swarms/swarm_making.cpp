#include "simulation/swarms/swarm_making.h"

#include <fmt/core.h>

#include "core/text.h"
#include "simulation/model/belt.h"
#include "simulation/model/osculation.h"
#include "simulation/swarms/packing.h"
#include "simulation/swarms/random_draws.h"
#include "simulation/swarms/star_swarms.h"

namespace nebula {
namespace {

/// In which something goes a radian around a circle.
double radian_time(double radius, double gm) {
    return radius * std::sqrt(radius / gm);
}

class SwarmMaker {
public:
    SwarmMaker(SwarmSettings& settings, const Body& host, double gravitational_constant)
        : settings_(settings),
          host_(host),
          g_(gravitational_constant),
          count_(static_cast<std::size_t>(settings.count)),
          seed_(static_cast<std::uint64_t>(settings.seed)),
          mass_(settings.mass.value_or(0)),
          radius_(settings.radius.value_or(0)),
          inner_(settings.inner_radius.value_or(radius_ *
                                                (settings.kind == SwarmKind::ring ? 0.7 : 0.4))) {}

    std::optional<Conflict> find_conflict() const {
        const std::string kind = name_of(settings_.kind);
        if (settings_.kind == SwarmKind::debris)
            return Conflict{{"kind"},
                            "debris comes from an impact, and has its grains listed; choose "
                            "another kind"};
        if (!settings_.mass || !settings_.radius)
            return Conflict{{},
                            fmt::format("this {} has no {}; give it a mass and a radius", kind,
                                        settings_.mass ? "radius" : "mass")};
        if (g_ == 0)
            return Conflict{{}, "a swarm needs gravity; choose a gravitational_constant above 0"};
        if (is_flat() && host_.gm == 0)
            return Conflict{{"around"},
                            fmt::format("{} has no gravity for a {} to orbit by; give it a mass",
                                        quote(host_.name), kind)};
        if (is_flat() && inner_ >= radius_)
            return Conflict{{"inner_radius"},
                            fmt::format("inner_radius is {}; choose less than the radius, {}",
                                        inner_, radius_)};
        if (settings_.kind == SwarmKind::rubble && host_.mass > 0)
            return Conflict{{"around"},
                            fmt::format("this pile would lie inside {}; put it around a body with "
                                        "mass = 0, which only says where it is",
                                        quote(host_.name))};
        return std::nullopt;
    }

    GrainList make() {
        GrainList grains = is_flat()                             ? make_flat()
                           : settings_.kind == SwarmKind::rubble ? make_pile()
                                                                 : make_starry();
        for (Grain& grain : grains) {
            const auto turned = [&](const Vec3& v) {
                const Vec3 own = tilted(v, settings_.inclination, settings_.ascending_node);
                const Spin& spin = host_.spin;
                return spin.tilt == 0 ? own : tilted(own, spin.tilt, spin.tilt_direction + 90);
            };
            grain.state =
                host_.state + State{turned(grain.state.position), turned(grain.state.velocity)};
        }
        return grains;
    }

private:
    bool is_flat() const {
        return settings_.kind == SwarmKind::disk || settings_.kind == SwarmKind::ring;
    }

    void choose(double step, double softening) {
        if (!settings_.contact_time)
            settings_.contact_time = steps_per_contact * round_to_digits(step, 2);
        if (!settings_.softening) settings_.softening = round_to_digits(softening, 2);
    }

    GrainList make_pile() {
        const double period = settings_.spin_period;
        GrainList grains = pile_of_rubble(count_, mass_, radius_,
                                          {0, 0, period == 0 ? 0 : 2 * pi / period}, seed_);
        choose(contact_time_in_pile(count_, g_ * mass_, radius_) / steps_per_contact,
               grains.front().radius / 4);
        return grains;
    }

    GrainList make_starry() {
        const bool is_galaxy = settings_.kind == SwarmKind::galaxy;
        const double spacing = radius_ / portable::root(static_cast<double>(count_), 3);
        choose(radian_time(radius_, g_ * mass_ + 16 * host_.gm) / (is_galaxy ? 64 : 48),
               0.4 * spacing);
        const StarWish wish{count_, seed_, mass_, radius_, g_, host_.gm, *settings_.softening};
        GrainList stars = is_galaxy ? make_galaxy(wish) : make_cluster(wish);
        for (Grain& star : stars) star.radius = settings_.grain_radius.value_or(0);
        return stars;
    }

    /// A ring is even over its area, and a disk thins out as 1 / r.
    GrainList make_flat() {
        const bool is_ring = settings_.kind == SwarmKind::ring;
        const double area = radius_ * radius_ - inner_ * inner_;
        const double size = settings_.grain_radius.value_or(
            std::sqrt((is_ring ? 0.25 : 0.01) * area / static_cast<double>(count_)));
        const double tilt =
            settings_.thickness.value_or(is_ring ? 4 * size : radius_ / 30) / (4 * radius_);
        choose(radian_time(inner_, host_.gm) / (is_ring ? 48 : 32), size / 4);
        GrainList grains(count_);
        for (std::size_t i = 0; i < count_; ++i) {
            Random random(seed_, i);
            // Two by two they are about opposite, or their body would have a drift to balance them.
            Random pair(~seed_, i / 2);
            const double part = pair.uniform();
            const double angle =
                pair.uniform(0, 360) + random.uniform(-3, 3) + (i % 2 == 0 ? 0 : 180);
            const double out = is_ring ? std::sqrt(inner_ * inner_ + part * area)
                                       : inner_ + part * (radius_ - inner_);
            const auto [sin, cos] = portable::sin_cos_degrees(angle);
            // For now the velocity is what it has beyond a circle's, as a share of that.
            grains[i] = {static_cast<std::uint32_t>(i),
                         mass_ / static_cast<double>(count_),
                         size,
                         {Vec3(cos, sin, tilt * draw_normal(random)) * out,
                          draw_normals(random) * Vec3(2 * tilt, tilt, tilt)}};
        }
        spread_apart(grains, [](Grain& /*grain*/) {});
        for (Grain& grain : grains) {
            auto& [position, velocity] = grain.state;
            const double out = length(Vec2(position));
            const Vec3 outward(Vec2(position) / out, 0);
            const double inside = std::clamp((out - inner_) / (radius_ - inner_), 0.0, 1.0);
            velocity = (outward * velocity.x + Vec3(-outward.y, outward.x, 0) * (1 + velocity.y) +
                        Vec3(0, 0, velocity.z)) *
                       std::sqrt((host_.gm + g_ * mass_ * inside) / length(position));
        }
        return grains;
    }

    SwarmSettings& settings_;
    const Body& host_;
    double g_;
    std::size_t count_;
    std::uint64_t seed_;
    double mass_;
    double radius_;
    double inner_;
};

Contact usual_contact(SwarmKind kind) {
    if (is_of_stars(kind)) return Contact::none;
    return kind == SwarmKind::ring || kind == SwarmKind::rubble ? Contact::bounce : Contact::merge;
}

/// For grains that someone has listed: by how they are spread, and by how quickly they circle.
void choose_for_listed(SwarmSettings& settings, const GrainList& grains, const Body& host,
                       double g) {
    const Vec3 center = center_of(grains).position;
    double mass = 0;
    double spread = 0;
    double least_radius = HUGE_VAL;
    double quickest = HUGE_VAL;
    for (const Grain& grain : grains) {
        mass += grain.mass;
        spread += grain.mass * distance(grain.state.position, center);
        least_radius = std::min(least_radius, grain.radius);
        const double out = distance(grain.state.position, host.state.position);
        quickest = std::min(quickest, radian_time(std::max(out, host.radius), host.gm) / 32);
    }
    spread = grains.empty() ? 0 : spread / mass;
    const double own = contact_time_in_pile(grains.size(), g * mass, spread) / steps_per_contact;
    for (const double step : {quickest, own}) {
        if (step > 0 && step < settings.contact_time.value_or(HUGE_VAL) / steps_per_contact)
            settings.contact_time = steps_per_contact * round_to_digits(step, 2);
    }
    settings.contact_time = settings.contact_time.value_or(1);
    const double spacing = spread / portable::root(static_cast<double>(grains.size() + 1), 3);
    settings.softening =
        round_to_digits(least_radius > 0 && !grains.empty() ? least_radius / 4 : 0.4 * spacing, 2);
}

/// The longest in which each body with mass is followed well, as they move now.
double step_for_bodies(const System& system) {
    double step = HUGE_VAL;
    for (const auto& orbit : osculating_orbits(system)) {
        if (!orbit) continue;
        const double out = length(orbit->state.position);
        const double speed_squared =
            std::max(length_squared(orbit->state.velocity), orbit->mu / out);
        if (system.bodies[orbit->travelers.front()].kind != BodyKind::ship)
            step = std::min(step, out / std::sqrt(speed_squared) / 32);
    }
    return step;
}

}  // namespace

Swarm make_swarm(SwarmSettings settings, const Body& host, double gravitational_constant,
                 std::vector<Conflict>& conflicts) {
    GrainList grains;
    if (!settings.contact) settings.contact = usual_contact(settings.kind);
    if (const auto lines = std::exchange(settings.grains, std::nullopt)) {
        grains = read_grains(*lines, conflicts);
        for (Conflict& conflict : conflicts) conflict.path.insert(conflict.path.begin(), "grains");
        if (!settings.contact_time || !settings.softening) {
            SwarmSettings usual;
            choose_for_listed(usual, grains, host, gravitational_constant);
            if (!settings.contact_time) settings.contact_time = usual.contact_time;
            if (!settings.softening) settings.softening = usual.softening;
        }
    } else if (SwarmMaker maker(settings, host, gravitational_constant);
               const auto conflict = maker.find_conflict()) {
        conflicts.push_back(*conflict);
    } else {
        grains = maker.make();
        if (!is_finite(center_of(grains)) || !std::isnormal(*settings.contact_time))
            conflicts.push_back({{}, "this swarm's numbers overflow; choose less extreme ones"});
    }
    const std::size_t numbers = grains.empty() ? 0 : grains.back().number + 1;
    return {std::move(settings), std::make_shared<GrainList>(std::move(grains)), numbers};
}

double step_for_swarms(const System& system) {
    double step = step_for_bodies(system);
    for (const Swarm& swarm : system.swarms) step = std::min(step, swarm.step());
    return round_to_digits(step, 2);
}

void add_debris(System& system, Swarm debris) {
    const double wanted = debris.step();
    system.swarms.push_back(std::move(debris));
    if (std::exchange(system.integrator, Method::leapfrog) == Method::adaptive) {
        system.step = step_for_swarms(system);
    } else if (system.step > wanted) {
        system.step = round_to_digits(wanted, 2);
    }
}

void gather_swarms(System& system) {
    for (const Swarm& swarm : std::exchange(system.swarms, {})) {
        Body& host = system.bodies[find_body(system, swarm.settings.around)];
        if (host.kind == BodyKind::ship) continue;
        // Debris flies off, and tells nothing of where its body will go.
        if (!host.pinned && swarm.settings.kind != SwarmKind::debris && !swarm.grains->empty())
            host.state.velocity += (center_of(*swarm.grains).velocity - host.state.velocity) *
                                   (swarm.mass() / (host.mass + swarm.mass()));
        host.mass += swarm.mass();
        host.gm += swarm.mass() * system.gravitational_constant;
    }
    system.fragments = 0;
    system.craters = false;
}

}  // namespace nebula
