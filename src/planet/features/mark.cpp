#include "planet/features/mark.h"

#include "core/math/curve.h"
#include "core/math/hash.h"
#include "planet/ground/fine_ground.h"
#include "planet/settings/strokes.h"

namespace nebula {
namespace {

/// In radians, and about three and a half cells of a geography's usual grid. Less would be lost
/// between its nodes.
constexpr double least_large_size = 0.02;

void choose_stage(Mark& mark, bool has_own_height, bool is_scar, const PlanetSettings& planet) {
    using enum MarkKind;
    const MarkKind kind = mark.kind;
    if (kind == area) return;
    const bool is_large = planet.geography && !is_scar &&
                          mark.size * mark.aspect >= least_large_size && kind != flatten &&
                          kind != smooth;
    mark.sketches = is_large && !planet.geography->image && (kind == continent || kind >= land);
    if (mark.sketches && !has_own_height) return;
    if (is_large) {
        const bool wears = kind == range || kind == island || kind == continent || kind >= raise;
        mark.stage = wears ? MarkStage::worn : MarkStage::firm;
    } else {
        const bool is_fine =
            planet.ground &&
            (kind == flatten ||
             mark.size * mark.aspect < 30 * FineGround::node_spacing(planet.radius_of_shape()));
        mark.stage = is_fine ? MarkStage::fine : MarkStage::broad;
        // The curve between a fine ground's nodes would carry it past its edge.
        if (planet.ground && !is_fine)
            mark.size -= 3 * FineGround::node_spacing(planet.radius_of_shape()) / mark.aspect;
    }
}

Mark mark_of(Stroke stroke, const PlanetSettings& planet) {
    using enum MarkKind;
    constexpr std::array kinds{raise, raise, smooth, area, land, sea};
    Mark mark{.kind = kinds.at(static_cast<std::size_t>(stroke.tool)),
              .places = std::move(stroke.places),
              .size = stroke.size,
              .height = stroke.tool == BrushTool::lower ? -stroke.strength : stroke.strength,
              .seed = static_cast<std::uint64_t>(planet.seed_of_shape())};
    if (mark.kind >= land) mark.height = usual_height(FeatureKind::continent, mark.size, planet);
    if (stroke.tool == BrushTool::paint) {
        mark.tint = stroke.color;
        mark.tint_strength = static_cast<float>(stroke.strength);
        mark.blend = 0.7F;
    }
    choose_stage(mark, false, false, planet);
    return mark;
}

}  // namespace

std::uint64_t Mark::shape_print() const {
    Fingerprint print;
    print.add_bits(
        hash(seed, static_cast<std::uint64_t>(kind) * 8 + static_cast<std::uint64_t>(stage)));
    for (const double number :
         {size, height, aspect, turn, double{roughness}, double{blend}, sketches ? 1.0 : 0.0})
        print.add(number);
    print.add_block(std::as_bytes(std::span(places)));
    if (image) {
        print.add_bits(image->width);
        print.add_block(std::as_bytes(std::span(image->values)));
        print.add_block(std::as_bytes(std::span(image->numbers)));
    }
    return print.value();
}

double usual_height(FeatureKind kind, double size, const PlanetSettings& planet) {
    // A share of the size, which levels off toward what rock can bear on the Earth.
    struct Proportions {
        double share, most_meters;
    };
    constexpr std::array<Proportions, 10> usual{{{0.5, 9000},
                                                 {-0.2, 5000},
                                                 {0.5, 5000},
                                                 {-0.35, 3000},
                                                 {0.3, 2600},
                                                 {0.05, 900},
                                                 {-0.1, 150},
                                                 {0, 1},
                                                 {0.3, 5000},
                                                 {0, 1}}};
    const auto [share, most_meters] = usual.at(static_cast<std::size_t>(kind));
    const double radius = planet.radius_of_shape();
    // On a small world, that is about the relief that the presets have.
    double most = planet.geography ? most_meters * planet.terrain.value_or(Terrain{}).relief /
                                         WorldScale(radius).height_radius
                                   : most_meters / std::max(radius, 180000.0);
    // Under weaker gravity rock bears more. Small worlds are exaggerated already.
    most *=
        1 + ramp(1.8e5, 1.2e6, radius) * (std::clamp(std::sqrt(6.371e6 / radius), 1.0, 2.3) - 1);
    const double wanted = share * size;
    return wanted * most / std::sqrt(wanted * wanted + most * most + 1e-40);
}

Mark mark_of(const FeatureSettings& feature, const PlanetSettings& planet) {
    using enum FeatureKind;
    const double height = feature.height.value_or(usual_height(feature.kind, feature.size, planet));
    const bool digs = feature.kind == crater || feature.kind == canyon || feature.kind == lake;
    Mark mark{.name = feature.name.value_or(""),
              .kind = static_cast<MarkKind>(feature.kind),
              .places = feature.places(),
              .size = feature.size,
              .height = digs ? -std::abs(height) : height,
              .aspect = feature.at ? feature.aspect : 1,
              .turn = feature.at ? feature.turn : 0,
              .roughness = static_cast<float>(feature.roughness),
              .blend = static_cast<float>(feature.blend),
              // Not by its place, so that it keeps its looks while it is moved.
              .seed = hash(hash(static_cast<std::uint64_t>(planet.seed_of_shape()),
                                static_cast<std::uint64_t>(feature.seed)),
                           static_cast<std::uint64_t>(feature.kind)),
              .image = feature.loaded_image};
    if (!feature.enabled) return mark;
    mark.tint = feature.tint.value_or(Color{});
    mark.tint_strength = feature.tint ? static_cast<float>(feature.tint_strength) : 0;
    mark.material = feature.material;
    mark.clears = feature.clears();
    choose_stage(mark, feature.height.has_value(), feature.is_scar, planet);
    return mark;
}

std::vector<Mark> marks_of(const PlanetSettings& planet) {
    std::vector<Mark> marks;
    marks.reserve(planet.features.size() + (planet.brush ? planet.brush->strokes.size() : 0));
    for (const FeatureSettings& feature : planet.features)
        marks.push_back(mark_of(feature, planet));
    if (!planet.brush) return marks;
    for (const std::string& stroke : planet.brush->strokes)
        marks.push_back(mark_of(parse_stroke(stroke, planet.radius_of_shape()), planet));
    return marks;
}

std::uint64_t foundation_print(const PlanetSettings& planet, std::span<const Mark> marks) {
    std::uint64_t print = 0;
    for (const Mark& mark : marks) {
        if (mark.sketches || mark.stage == MarkStage::worn || mark.stage == MarkStage::firm)
            print = hash(print, mark.shape_print());
    }
    for (const Layer& layer : planet.layers) {
        for (const auto& name : {layer.mask, layer.avoid}) {
            const auto named = std::ranges::find(marks, name, &Mark::name);
            if (name && named != marks.end()) print = hash(print, named->shape_print());
        }
    }
    return print;
}

}  // namespace nebula
