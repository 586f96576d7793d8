#include "export/model/parts/prop_parts.h"

#include <algorithm>
#include <bit>
#include <map>

#include <fmt/core.h>

#include "core/math/places.h"
#include "core/work/long_loops.h"
#include "export/model/color_palette.h"
#include "export/model/model_names.h"
#include "population/models/prop_models.h"
#include "population/swatches.h"

namespace nebula {
namespace {

/// Above this, one mesh of them all would be larger than a node for each.
constexpr std::size_t most_merged_triangles = 2'000'000;

/// The mean of a triangle's own colors, if it has any.
std::optional<Color> own_color(std::span<const PropVertex, 3> corners) {
    if (!corners[0].color) return std::nullopt;
    return Color{(corners[0].color->rgb + corners[1].color->rgb + corners[2].color->rgb) / 3.0F};
}

/// Across are the tints that props differ by, and within each the shades of a model's sides. Down
/// are the swatches, and under them come the models' own colors.
class PropPalette {
public:
    static constexpr std::size_t tints = 8;

    PropPalette(const PopulationSettings& settings, const std::vector<PropBatch>& batches)
        : tables_(bake_swatches(settings)) {
        for (const PropBatch& batch : batches) {
            const std::span vertices(batch.mesh->vertices);
            for (std::size_t first = 0; first < vertices.size(); first += 3) {
                if (const auto color = own_color(vertices.subspan(first).first<3>()))
                    own_.number_of(*color);
            }
        }
    }

    Vec2f coordinates(std::span<const PropVertex, 3> corners, SwatchSet set, std::size_t tint) {
        const float shade = (corners[0].shade + corners[1].shade + corners[2].shade) / 3;
        const auto level =
            static_cast<std::size_t>(std::round(std::min(shade / brightest, 1.0F) * (shades - 1)));
        const auto color = own_color(corners);
        const std::size_t number =
            color ? swatch_cells() + own_.number_of(*color)
                  : tables_.row(corners[0].swatch, set) * columns + tint * shades + level;
        const std::size_t row = number / columns;
        return (Vec2f(number % columns, row) + 0.5F) / Vec2f(columns, rows());
    }

    /// With no name.
    AssetMaterial material(const PartSink& sink, std::string_view part = "props") const {
        constexpr std::size_t cell = ColorPalette::cell;
        Image colors(cell * columns, cell * rows());
        Image surfaces = colors;
        Image glows = colors;
        for (std::size_t y = 0; y < colors.height; ++y) {
            for (std::size_t x = 0; x < colors.width; ++x) {
                const auto [color, values] = look_of(y / cell * columns + x / cell);
                colors.set(x, y, glm::mix(color, Vec3f(0.17, 0.25, 0.33), values.a));
                surfaces.set(x, y, {1, 1 - values.r, values.b});
                glows.set(x, y, from_linear(to_linear({color}) * values.g).rgb);
            }
        }
        return {
            .glow = Vec3f(1),
            .metallic = true,
            .two_sided = true,
            .color_texture = sink.add_palette(part, TextureRole::color, std::move(colors)),
            .surface_texture = sink.add_palette(part, TextureRole::surface, std::move(surfaces)),
            .glow_texture = sink.add_palette(part, TextureRole::emission, std::move(glows)),
            .usual_roughness = 1 - own_color_smoothness};
    }

private:
    static constexpr std::size_t shades = 32;
    static constexpr std::size_t columns = tints * shades;
    static constexpr float brightest = 1.55F;  ///< Steps of 0.05, with 1 among them.

    std::size_t swatch_cells() const { return 2 * tables_.names * columns; }

    /// Own colors fill it up to a power of two, which no engine will rescale.
    std::size_t rows() const {
        const std::size_t needed = (swatch_cells() + own_.colors().size() - 1) / columns + 1;
        return own_.colors().empty() ? needed : std::bit_ceil(needed);
    }

    /// A cell's color, and its values as SwatchTables has them.
    std::pair<Vec3f, glm::vec4> look_of(std::size_t number) const {
        if (number >= swatch_cells())
            return {own_.colors()[(number - swatch_cells()) % own_.colors().size()].rgb,
                    {own_color_smoothness, 0, 0, 0}};
        const std::size_t tint = number % columns / shades;
        const auto entry = [&](const std::vector<glm::u8vec4>& table, std::size_t width,
                               std::size_t step) {
            return glm::vec4(
                       table[number / columns * width + (2 * step + 1) * width / (2 * tints)]) /
                   255.0F;
        };
        const float shade = brightest * static_cast<float>(number % shades) / (shades - 1);
        return {glm::min(Vec3f(entry(tables_.colors, tables_.color_width, tint)) * shade, 1.0F),
                // In another order, so that gloss does not follow color.
                entry(tables_.values, tables_.value_width, 3 * tint % tints)};
    }

    SwatchTables tables_;
    ColorPalette own_;
};

AssetMesh tinted(const PropMesh& model, PropPalette& palette, SwatchSet set, std::size_t tint,
                 const Progress& progress) {
    AssetMesh mesh;
    std::map<std::array<float, 8>, std::uint32_t> known;
    for (std::size_t first = 0; first < model.vertices.size(); first += 3) {
        report_seldom(progress, first, model.vertices.size());
        const std::span<const PropVertex, 3> corners(&model.vertices[first], 3);
        const Vec2f uv = palette.coordinates(corners, set, tint);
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

std::vector<PropLikeness> likenesses(PropBatches props, PropPalette& palette, const PartSink& sink,
                                     const Progress& progress) {
    std::vector<PropLikeness> found;
    for (std::size_t i = 0; i < props.batches.size(); ++i) {
        PropBatch& batch = props.batches[i];
        const Progress stage = progress.item(i, props.batches.size()).part(0, 0);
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
        for (auto& [look, placements] : looks) {
            found.push_back({tinted(*batch.mesh, palette, look.first, look.second, stage),
                             std::move(placements)});
            found.back().mesh.name = batch.mesh->name;
        }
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

PropLooks prop_looks(const PopulationSettings& settings, PropBatches props, const PartSink& sink,
                     const Progress& progress) {
    PropPalette palette(settings, props.batches);
    std::vector<PropLikeness> kinds = likenesses(std::move(props), palette, sink, progress);
    return {std::move(kinds), palette.material(sink)};
}

void add_props(const PopulationSettings& settings, PropBatches props, PropLayout layout,
               const PartSink& sink, const Progress& progress) {
    const PropCount count = count_props(props.population);
    if (count.props == 0) return;
    auto [kinds, look] = prop_looks(settings, std::move(props), sink, progress.part(0, 0.5));
    const Progress placing = progress.part(0.5, 1);
    if (layout == PropLayout::merged ||
        (layout == PropLayout::automatic && count.triangles <= most_merged_triangles)) {
        AssetMesh all;
        for (const auto& [mesh, placements] : kinds) {
            for (const Placement& placement : placements) {
                placing.item(all.triangles.size(), 3 * count.triangles).report(0);
                merge_into(all, mesh, placement);
            }
        }
        sink.add("props", std::move(all), look);
        return;
    }
    Asset& asset = sink.asset;
    const std::size_t material = add_to(asset.materials, look);
    asset.materials[material].name = sink.name("props");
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
        for (const Placement& placement : placements) {
            report_seldom(placing, numbered, count.props);
            asset.nodes.push_back(
                {sink.name(fmt::format("prop_{}", ++numbered)), group, index, placement});
        }
    }
}

Population take_landmarks(Population& population) {
    std::vector<PlacedElement>& elements = population.elements;
    const auto first = std::ranges::find_if(
        elements, [](const PlacedElement& one) { return one.landmark_lift.has_value(); });
    Population taken{population.top, population.groups, {first, elements.end()}};
    elements.erase(first, elements.end());
    return taken;
}

void add_landmarks(const Planet& planet, const Population& models, const StandingHeights& standing,
                   Engine target, const PartSink& sink) {
    const std::vector<LandmarkSettings>& landmarks = planet.settings().landmarks;
    if (landmarks.empty()) return;
    Asset& asset = sink.asset;
    const PropBatches batches = batch_props(models, {});
    PropPalette palette(planet.settings().population_or_usual(), batches.batches);
    std::optional<std::size_t> material;
    if (models.size() > 0) {
        material = add_to(asset.materials, palette.material(sink, "landmarks"));
        asset.materials[*material].name = sink.name("landmarks");
    }
    std::vector<Vec3f> directions(landmarks.size());
    std::ranges::transform(landmarks, directions.begin(), [](const LandmarkSettings& one) {
        return direction_at(one.at.x, one.at.y);
    });
    const std::vector<float> heights = standing(directions);
    const std::size_t group = add_to(asset.nodes, {sink.name("landmarks"), sink.root});
    ModelNames names(target);
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
        const LandmarkSettings& landmark = landmarks[i];
        const Vec3 up = direction_at(landmark.at.x, landmark.at.y);
        const glm::dquat turn =
            glm::quat_cast(local_axes(up)) * glm::angleAxis(landmark.turn * degree, Vec3(0, 0, 1));
        AssetNode node{names.claim(landmark.name),
                       group,
                       {},
                       {y_up(up * (sink.radius * (1 + heights[i] + landmark.height))), y_up(turn)}};
        const auto element =
            std::ranges::find(models.elements, landmark.name,
                              [](const PlacedElement& one) { return one.settings.name; });
        if (element != models.elements.end()) {
            const std::uint32_t id = element->props.front().id;
            AssetMesh mesh = tinted(
                landmark.model
                    ? built_in_mesh(*landmark.model, choose_mesh(element->settings, id).shape)
                    : *landmark.loaded,
                palette, SwatchSet::first,
                static_cast<std::size_t>(swatch_columns(id).x * PropPalette::tints), {});
            for (Vec3f& position : mesh.positions)
                position *= landmark.size_on(planet.settings().radius) * sink.radius;
            mesh.name = node.name;
            mesh.material = material;
            node.mesh = add_to(asset.meshes, std::move(mesh));
        }
        asset.nodes.push_back(std::move(node));
    }
}

}  // namespace nebula
