#include "export/prop_parts.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "population/prop_models.h"
#include "population/swatches.h"

namespace nebula {
namespace {

/// Above this, one mesh of them all would be larger than a node for each.
constexpr std::size_t most_merged_triangles = 2'000'000;

/// Across are the tints that props differ by, and within each the shades of a model's sides. Down
/// are the swatches. A triangle has one UV, in the middle of a cell, so no mipmap blurs it.
class PropPalette {
public:
    static constexpr std::size_t tints = 8;

    explicit PropPalette(const PopulationSettings& settings) : tables_(bake_swatches(settings)) {}

    Vec2f coordinates(std::uint32_t swatch, SwatchSet set, std::size_t tint, float shade) const {
        const float level = std::round(std::min(shade / brightest, 1.0F) * (shades - 1));
        return (Vec2f(static_cast<float>(tint * shades) + level, tables_.row(swatch, set)) + 0.5F) /
               Vec2f(tints * shades, 2 * tables_.names);
    }

    AssetMaterial material(const PartSink& sink) const {
        Image colors(cell * tints * shades, cell * 2 * tables_.names);
        Image surfaces = colors;
        Image glows = colors;
        for (std::size_t y = 0; y < colors.height; ++y) {
            for (std::size_t x = 0; x < colors.width; ++x) {
                const std::size_t tint = x / cell / shades;
                const auto entry = [&](const std::vector<glm::u8vec4>& table, std::size_t width,
                                       std::size_t step) {
                    return glm::vec4(
                               table[y / cell * width + (2 * step + 1) * width / (2 * tints)]) /
                           255.0F;
                };
                const float shade =
                    brightest * static_cast<float>(x / cell % shades) / (shades - 1);
                const Vec3f color =
                    glm::min(Vec3f(entry(tables_.colors, tables_.color_width, tint)) * shade, 1.0F);
                // In another order, so that gloss does not follow color.
                const glm::vec4 values =
                    entry(tables_.values, tables_.value_width, 3 * tint % tints);
                colors.set(x, y, glm::mix(color, Vec3f(0.17, 0.25, 0.33), values.a));
                surfaces.set(x, y, {1, 1 - values.r, values.b});
                glows.set(x, y, from_linear(to_linear({color}) * values.g).rgb);
            }
        }
        return {
            .name = sink.name("props"),
            .glow = Vec3f(1),
            .metallic = true,
            .two_sided = true,
            .color_texture = sink.add_texture("props", TextureRole::color, std::move(colors)),
            .surface_texture = sink.add_texture("props", TextureRole::surface, std::move(surfaces)),
            .glow_texture = sink.add_texture("props", TextureRole::emission, std::move(glows))};
    }

private:
    static constexpr std::size_t shades = 32;
    static constexpr float brightest = 1.55F;  ///< Steps of 0.05, with 1 among them.
    static constexpr std::size_t cell = 4;     ///< Pixels; a block of a compressed texture.

    SwatchTables tables_;
};

AssetMesh tinted(const PropMesh& model, const PropPalette& palette, SwatchSet set,
                 std::size_t tint) {
    AssetMesh mesh;
    std::map<std::array<float, 8>, std::uint32_t> known;
    for (std::size_t first = 0; first < model.vertices.size(); first += 3) {
        const std::span corners(&model.vertices[first], 3);
        const Vec2f uv =
            palette.coordinates(corners[0].swatch, set, tint,
                                (corners[0].shade + corners[1].shade + corners[2].shade) / 3);
        for (const PropVertex& corner : corners) {
            const Vec3f p = y_up(corner.position);
            const Vec3f n = normalize(y_up(corner.normal));
            const auto [entry, is_new] =
                known.emplace(std::array{p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y}, known.size());
            mesh.triangles.push_back(entry->second);
            if (!is_new) continue;
            mesh.positions.push_back(p);
            mesh.normals.push_back(n);
            mesh.coordinates.push_back(uv);
        }
    }
    return mesh;
}

void merge_into(AssetMesh& all, const AssetMesh& one, const Placement& placement) {
    const auto first = static_cast<std::uint32_t>(all.positions.size());
    for (const std::uint32_t corner : one.triangles) all.triangles.push_back(first + corner);
    for (const Vec3f& position : one.positions) all.positions.emplace_back(placement(position));
    for (const Vec3f& normal : one.normals)
        all.normals.emplace_back(placement.rotation * Vec3(normal));
    all.coordinates.insert(all.coordinates.end(), one.coordinates.begin(), one.coordinates.end());
}

/// Those of one model that look alike.
struct Likeness {
    AssetMesh mesh;
    std::vector<Placement> placements;
};

std::vector<Likeness> likenesses(PropBatches props, const PropPalette& palette,
                                 const PartSink& sink) {
    std::vector<Likeness> found;
    for (PropBatch& batch : props.batches) {
        for (const auto& [element, prop] : batch.orbiting)
            batch.instances.push_back(props.instance(element, prop, 0));
        std::map<std::pair<SwatchSet, std::size_t>, std::vector<Placement>> looks;
        for (const PropInstance& one : batch.instances) {
            const glm::vec4& q = one.rotation;
            looks[{one.swatch_set > 0 ? SwatchSet::second : SwatchSet::first,
                   static_cast<std::size_t>(one.columns.x * PropPalette::tints)}]
                .push_back({sink.position(one.position),
                            y_up(normalize(glm::dquat(q.w, q.x, q.y, q.z))),
                            one.size * sink.radius});
        }
        for (auto& [look, placements] : looks)
            found.push_back(
                {tinted(*batch.mesh, palette, look.first, look.second), std::move(placements)});
    }
    return found;
}

/// For each of an element's props.
std::vector<std::size_t> triangle_counts(const PlacedElement& element) {
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> known;
    std::vector<std::size_t> counts;
    counts.reserve(element.props.size());
    for (const Prop& prop : element.props) {
        const MeshChoice choice = choose_mesh(element.settings, prop.id);
        std::size_t& count = known[{choice.mesh, choice.shape}];
        const MeshSettings& mesh = element.settings.meshes[choice.mesh];
        if (count == 0)
            count = (mesh.model ? built_in_mesh(*mesh.model, choice.shape) : *mesh.loaded)
                        .vertices.size() /
                    3;
        counts.push_back(count);
    }
    return counts;
}

}  // namespace

PropCount count_props(const Population& population) {
    PropCount count{population.size()};
    for (const PlacedElement& element : population.elements) {
        for (const std::size_t triangles : triangle_counts(element)) count.triangles += triangles;
    }
    return count;
}

void thin_props(Population& population, std::size_t triangles) {
    const double share =
        static_cast<double>(triangles) / static_cast<double>(count_props(population).triangles);
    if (!(share < 1)) return;
    double allowed = 0;  // What one element cannot use goes to the next.
    for (PlacedElement& element : population.elements) {
        const std::vector<std::size_t> counts = triangle_counts(element);
        std::vector<Prop> kept;
        for (std::size_t i = 0; i < counts.size(); ++i) {
            const auto cost = static_cast<double>(counts[i]);
            allowed += share * cost;
            if (allowed < cost) continue;
            allowed -= cost;
            kept.push_back(element.props[i]);
        }
        element.props = std::move(kept);
    }
}

void add_props(const PopulationSettings& settings, PropBatches props, PropLayout layout,
               const PartSink& sink) {
    const PropCount count = count_props(props.population);
    if (count.props == 0) return;
    const PropPalette palette(settings);
    std::vector<Likeness> kinds = likenesses(std::move(props), palette, sink);
    if (layout == PropLayout::merged ||
        (layout == PropLayout::automatic && count.triangles <= most_merged_triangles)) {
        AssetMesh all;
        for (const auto& [mesh, placements] : kinds) {
            for (const Placement& placement : placements) merge_into(all, mesh, placement);
        }
        sink.add("props", std::move(all), palette.material(sink));
        return;
    }
    Asset& asset = sink.asset;
    const std::size_t material = add_to(asset.materials, palette.material(sink));
    const std::size_t group = add_to(asset.nodes, {sink.name("props"), sink.root});
    std::size_t numbered = 0;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        auto& [mesh, placements] = kinds[kind];
        const std::string name = mesh.name = sink.name(fmt::format("model_{}", kind + 1));
        mesh.material = material;
        const std::size_t index = add_to(asset.meshes, std::move(mesh));
        if (layout == PropLayout::instanced) {
            asset.nodes.push_back({name, group, index, {}, false, std::move(placements)});
            continue;
        }
        for (const Placement& placement : placements)
            asset.nodes.push_back(
                {sink.name(fmt::format("prop_{}", ++numbered)), group, index, placement});
    }
}

}  // namespace nebula
