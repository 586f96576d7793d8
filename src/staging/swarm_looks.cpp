#include "staging/swarm_looks.h"

#include <unordered_map>

#include "core/math/curve.h"
#include "core/math/hash.h"
#include "gravity/tree/octree.h"
#include "scene/appearance.h"

namespace nebula {
namespace {

/// More of one swarm would add nothing to a picture.
constexpr std::size_t most_drawn_grains = 150000;
/// So many of a swarm's stars stand for the haze of all.
constexpr std::size_t most_hazes = 12000;

bool is_seen(const Swarm& swarm, const Grain& grain) {
    return swarm.settings.kind != SwarmKind::galaxy ||
           galaxy_part(grain.number) != GalaxyPart::halo;
}

/// By its number, so that the same ones are kept from frame to frame.
bool is_among(const Swarm& swarm, const Grain& grain, std::size_t most) {
    return swarm.numbers <= most || hash(1, grain.number) % swarm.numbers < most;
}

/// Of a star, with a brightness of about 1.
Vec3f star_light(const Swarm& swarm, const Grain& grain, Random& random) {
    const double draw = random.uniform();
    const bool is_young =
        swarm.settings.kind == SwarmKind::galaxy && galaxy_part(grain.number) == GalaxyPart::disk;
    const Vec3f own = to_linear(swarm_color(swarm.settings));
    if (is_young)
        return draw < 0.03  ? Vec3f(1.5F, 0.45F, 0.75F)
               : draw < 0.3 ? Vec3f(1.0F, 0.85F, 0.7F)
                            : own * 1.3F;
    if (swarm.settings.kind == SwarmKind::galaxy) return {1.5F, 0.95F, 0.5F};
    return draw < 0.12 ? Vec3f(1.4F, 0.75F, 0.35F) : draw < 0.24 ? Vec3f(0.6F, 0.8F, 1.4F) : own;
}

/// For each point, about how far it is to its sixteenth neighbor.
std::vector<double> spacings_of(std::span<const Grain* const> stars) {
    Vec3Rows places(stars.size());
    for (std::size_t i = 0; i < stars.size(); ++i) places.set(i, stars[i]->state.position);
    const Octree tree(places, stars.size());
    std::vector<double> spacings(stars.size());
    std::vector<double> by_cell(tree.cells().size());
    for (std::size_t cell = 0; cell < by_cell.size(); ++cell) {
        const auto [points, children] = tree.cells()[cell];
        if (cell == 0 || points.count >= 12)
            by_cell[cell] = 0.55 * tree.bounds(cell).widest() * std::pow(16.0 / points.count, 0.4);
        for (std::size_t child = children.first; child < children.end(); ++child)
            by_cell[child] = by_cell[cell];
        for (std::size_t point = points.first; point < points.end() && children.count == 0; ++point)
            spacings[tree.row_of(point)] = by_cell[cell];
    }
    return spacings;
}

/// Each is a point, and some are also a haze that is as wide as their neighbors are far.
void add_stars(View& view, const Swarm& swarm) {
    const bool is_galaxy = swarm.settings.kind == SwarmKind::galaxy;
    const double size = swarm.settings.radius.value_or(reach_of(swarm) / (is_galaxy ? 1 : 3));
    std::vector<const Grain*> hazy;
    const double whole = (is_galaxy ? 0.62 : 3.0) * size * size;
    const auto each = [&](std::size_t most) {
        return whole / ((is_galaxy ? 0.7 : 1) * static_cast<double>(std::min(swarm.numbers, most)));
    };
    const double sharp = is_galaxy ? 0.22 : 0.6;
    for (const Grain& grain : *swarm.grains) {
        if (!is_seen(swarm, grain) || !is_among(swarm, grain, most_drawn_grains)) continue;
        if (is_among(swarm, grain, most_hazes)) hazy.push_back(&grain);
        Random random(2, grain.number);
        const Vec3f light = star_light(swarm, grain, random);
        // A few giants outshine the rest. The mean is 1.
        const double brightness = 0.36 * std::pow(random.uniform(0.002, 1), -0.72);
        view.glows.push_back(
            {grain.state.position, 0, light, sharp * brightness * each(most_drawn_grains)});
    }
    const std::vector<double> spacings = spacings_of(hazy);
    for (std::size_t i = 0; i < hazy.size(); ++i) {
        Random random(2, hazy[i]->number);
        view.glows.push_back({hazy[i]->state.position,
                              std::clamp(2 * spacings[i], size / 14, size / (is_galaxy ? 4 : 1)),
                              star_light(swarm, *hazy[i], random), (1 - sharp) * each(most_hazes)});
    }
}

/// Darkens the rocks that lie behind others, so that a pile has a night side.
void shade_each_other(std::span<DrawnRock> rocks, const Vec3& to_light) {
    double size = 0;
    for (const DrawnRock& rock : rocks)
        size += 1.6 * rock.radius / static_cast<double>(rocks.size());
    if (!(size > 0)) return;
    const glm::dmat3 axes = local_axes(to_light);
    const Vec3 origin = rocks.front().position;
    std::unordered_map<std::uint64_t, double> tops(2 * rocks.size());
    // Two grids, so that a rock which crosses a line does not blink.
    for (const double shift : {0.0, 0.5}) {
        const auto top_over = [&](const Vec3& place) -> double& {
            const Vec2 cell = glm::floor(Vec2(place) / size + shift);
            return tops
                .try_emplace(hash(std::bit_cast<std::uint64_t>(cell.x),
                                  std::bit_cast<std::uint64_t>(cell.y)),
                             -HUGE_VAL)
                .first->second;
        };
        tops.clear();
        for (const DrawnRock& rock : rocks) {
            const Vec3 place = (rock.position - origin) * axes;
            double& top = top_over(place);
            top = std::max(top, place.z);
        }
        for (DrawnRock& rock : rocks) {
            const Vec3 place = (rock.position - origin) * axes;
            const double below = (top_over(place) - place.z) / size;
            // From far away, one rock hides little of a star.
            rock.sunlight -=
                static_cast<float>(0.48 * ramp(1.0, 4.0, below) * (1 - ramp(25.0, 60.0, below)));
        }
    }
}

/// Dust, which shows a ring's or a disk's shape from afar. It clears as grains merge.
void add_dust(View& view, const Swarm& swarm) {
    std::vector<const Grain*> hazy;
    for (const Grain& grain : *swarm.grains) {
        if (is_among(swarm, grain, most_hazes)) hazy.push_back(&grain);
    }
    const bool is_disk = swarm.settings.kind == SwarmKind::disk;
    const double reach = reach_of(swarm);
    const double least = std::ranges::min(*swarm.grains, {}, &Grain::radius).radius;
    const auto count = static_cast<double>(swarm.numbers);
    const double whole = is_disk ? 0.09 * reach * reach : 1.3 * least * least * count;
    const std::vector<double> spacings = spacings_of(hazy);
    for (std::size_t i = 0; i < hazy.size(); ++i) {
        const double radius = std::min(std::max((is_disk ? 2.5 : 2.0) * spacings[i], 3 * least),
                                       reach / (is_disk ? 5 : 9));
        // There is no room for it in a pile.
        const double room = is_disk ? 1 : ramp(3.5, 7.0, spacings[i] / least);
        view.glows.push_back({hazy[i]->state.position, radius,
                              to_linear(swarm_color(swarm.settings)),
                              room * whole / std::min<double>(count, most_hazes), true});
    }
}

/// The rock that an impact has boiled off, which glows and thins out as the debris cools.
void add_vapor(View& view, const Swarm& swarm, double age) {
    std::vector<const Grain*> hazy;
    for (const Grain& grain : *swarm.grains) {
        if (is_among(swarm, grain, most_hazes / 6)) hazy.push_back(&grain);
    }
    double area = 0;
    for (const Grain& grain : *swarm.grains) area += grain.radius * grain.radius;
    const double reach = reach_of(swarm);
    const auto heat = static_cast<float>(std::exp(-age));
    const std::vector<double> spacings = spacings_of(hazy);
    for (std::size_t i = 0; i < hazy.size(); ++i) {
        view.glows.push_back({hazy[i]->state.position,
                              std::clamp(1.1 * spacings[i], reach / 24, reach / 3),
                              Vec3f(1, 0.12F + 0.25F * heat, 0.05F + 0.05F * heat),
                              1.3 * heat * area / static_cast<double>(hazy.size())});
    }
}

/// What has grown into a planet has a color of its own, unless the swarm has one.
Color grain_color(const SwarmSettings& swarm, float roundness, Random& random) {
    constexpr std::array<std::uint32_t, 6> planets{0xe8a878, 0x86b8e8, 0xf0dcb0,
                                                   0xe07850, 0xa8d8c8, 0xe8e4dc};
    const Color own = color_of(planets.at(random.below(planets.size())));
    return {glm::mix(swarm_color(swarm).rgb, own.rgb, swarm.color ? 0 : roundness)};
}

void add_rocks(View& view, const Swarm& swarm, std::size_t index, double time) {
    const std::size_t first = view.rocks.size();
    const SwarmSettings& given = swarm.settings;
    const double steps = time / swarm.step();
    const double age = given.formed ? (time - *given.formed) / (400 * swarm.step()) : HUGE_VAL;
    const double usual_mass = swarm.mass() / static_cast<double>(swarm.numbers);
    const float opacity = std::min(0.8F, 90 / std::sqrt(static_cast<float>(swarm.numbers + 1)));
    for (const Grain& grain : *swarm.grains) {
        const double growth = grain.mass / usual_mass;
        if (growth < 8 && !is_among(swarm, grain, most_drawn_grains)) continue;
        Random random(index, grain.number);
        const auto roundness =
            static_cast<float>(given.kind == SwarmKind::disk ? ramp(6.0, 20.0, growth) : 0);
        // Grains that bounce are all alike, which real stones never are.
        const double build =
            given.contact == Contact::bounce ? 0.6 + 1.3 * std::pow(random.uniform(), 3) : 1;
        // A rock's shape fills only part of its radius.
        view.rocks.push_back(
            {.position = grain.state.position,
             .radius = grain.radius * build * 1.45,
             .color = grain_color(given, roundness, random),
             .seed = static_cast<std::uint32_t>(random.bits()),
             .turns = given.contact == Contact::bounce
                          ? 0
                          : static_cast<float>(std::fmod(steps / 200, 16)),
             .opacity = opacity,
             .heat = age >= 0 ? static_cast<float>((0.2 + 0.75 * std::pow(random.uniform(), 3)) *
                                                   std::exp(-age * random.uniform(1, 3)))
                              : 0,
             .roundness = roundness});
    }
    if (given.kind != SwarmKind::debris &&
        (given.kind == SwarmKind::disk || swarm.grains->front().radius > 0))
        add_dust(view, swarm);
    if (age >= 0 && age < 6) add_vapor(view, swarm, age);
    const std::span own = std::span(view.rocks).subspan(first);
    if (given.contact == Contact::bounce && !view.lights.empty() && !own.empty())
        shade_each_other(own, normalize(lights_near(view, own.front().position).front().position -
                                        own.front().position));
}

}  // namespace

void add_swarms(View& view, std::span<const Swarm> swarms, double time) {
    for (std::size_t i = 0; i < swarms.size(); ++i) {
        if (swarms[i].grains->empty()) continue;
        is_of_stars(swarms[i].settings.kind) ? add_stars(view, swarms[i])
                                             : add_rocks(view, swarms[i], i, time);
    }
}

std::vector<Extent> extents_of(const Swarm& swarm) {
    std::vector<Extent> extents;
    for (const Grain& grain : *swarm.grains) {
        if (is_seen(swarm, grain) && is_among(swarm, grain, 1000))
            extents.push_back({grain.state.position, 2 * grain.radius});
    }
    const Vec3 middle = median_place(swarm);
    const auto out = [&](const Extent& extent) { return distance(extent.center, middle); };
    std::ranges::sort(extents, {}, out);
    if (extents.empty()) return extents;
    const double far =
        (swarm.settings.kind == SwarmKind::cluster ? 2.5 : 3.2) * out(extents[extents.size() / 2]);
    std::erase_if(extents, [&](const Extent& extent) { return out(extent) > far; });
    return extents;
}

}  // namespace nebula
