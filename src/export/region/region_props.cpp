#include "export/region/region_props.h"

#include <map>

#include <fmt/core.h>

#include "bake/models/prop_levels.h"
#include "core/text.h"
#include "core/work/long_loops.h"
#include "export/model/model_names.h"
#include "export/model/parts/prop_parts.h"
#include "planet/ground/fine_ground.h"
#include "population/scatter/habitats.h"

namespace nebula {
namespace {

/// Of one kind, were it at its densest all over.
constexpr double most_listed_props = 1e6;

std::size_t nearest_color(std::span<const Vec3f> colors, const Vec3f& wanted) {
    const auto apart = [&](const Vec3f& color) { return distance(color, wanted); };
    return static_cast<std::size_t>(std::ranges::min_element(colors, {}, apart) - colors.begin());
}

/// Standard materials have one color for all their instances, so a few must stand for all. This is
/// Lloyd's method, started from colors that are far apart.
std::vector<Vec3f> chief_colors(std::span<const Scattered> props) {
    const std::size_t step = props.size() / 2000 + 1;
    std::vector<Vec3f> colors{props.front().color.rgb};
    while (colors.size() < 4) {
        const auto apart = [&](const Scattered& prop) {
            return distance(colors[nearest_color(colors, prop.color.rgb)], prop.color.rgb);
        };
        const Scattered farthest = std::ranges::max(props, {}, apart);
        if (apart(farthest) < 0.02F) break;
        colors.push_back(farthest.color.rgb);
    }
    for (int round = 0; round < 8; ++round) {
        std::vector<glm::vec4> sums(colors.size(), glm::vec4(0));
        for (std::size_t i = 0; i < props.size(); i += step)
            sums[nearest_color(colors, props[i].color.rgb)] += glm::vec4(props[i].color.rgb, 1);
        for (std::size_t i = 0; i < colors.size(); ++i) {
            if (sums[i].w > 0) colors[i] = Vec3f(sums[i]) / sums[i].w;
        }
    }
    return colors;
}

class PropGatherer {
public:
    PropGatherer(const RegionSurvey& survey, const ExportedHeight& height_at, std::string name)
        : survey_(survey), frame_(survey.frame), height_at_(height_at), name_(std::move(name)) {}

    void add_placed(const Progress& progress) {
        Population population = populate(survey_.planet, progress.part(0, 0.8));
        for (PlacedElement& element : population.elements) {
            const bool orbits = population.groups[element.group].period > 0 &&
                                population.groups[element.group].on == Footing::air;
            std::erase_if(element.props, [&](const Prop& prop) {
                return orbits || !frame_.holds(frame_.local(prop.position()));
            });
        }
        if (population.size() == 0) return;
        Asset& looks = props.looks;
        looks.nodes.push_back({name_});
        auto [kinds, material] = prop_looks(survey_.planet.settings().population_or_usual(),
                                            batch_props(std::move(population), standing()),
                                            PartSink{looks}, progress.part(0.8, 1));
        looks.nodes.clear();
        material.name = name_ + "_props";
        const std::size_t shared = add_to(looks.materials, material);
        for (PropLikeness& kind : kinds) add_placed_model(kind, shared);
    }

    void add_scattered(std::vector<std::string>& notices, const Progress& progress) {
        const Planet& planet = survey_.planet;
        const std::vector<ScatterKind> kinds = scatter_kinds(planet);
        if (kinds.empty()) return;
        const double corner = 1.001 * frame_.radius *
                              std::asin(std::min(frame_.extent / (std::sqrt(2.0) * frame_.radius *
                                                                  (1 + planet.shape().lowest())),
                                                 1.0));
        // Kinds that reach as far are found together, on the same samples of the ground.
        std::map<double, std::vector<ScatterKind>> by_reach;
        for (const ScatterKind& kind : kinds) {
            double reach = corner;
            if (kind.density * frame_.extent * frame_.extent > most_listed_props) {
                reach = std::sqrt(most_listed_props / (4 * pi * kind.density));
                if (!kind.is_ground_cover()) crowded_.push_back(quote(kind.name));
            }
            if (kind.is_ground_cover())
                reach = std::min(survey_.options.ground_cover,
                                 std::sqrt(most_listed_props / (pi * kind.density)));
            by_reach[std::min(reach, corner)].push_back(kind);
        }
        std::size_t done = 0;
        for (const auto& [reach, group] : by_reach) {
            const Progress stage = progress.item(done++, by_reach.size());
            ScatteredByKind found = scatter_near(planet, group, frame_.axes[2],
                                                 reach * fine_units(), stage.part(0, 0.8));
            std::vector<std::optional<Color>> elsewhere(group.size());
            if (reach < corner) elsewhere = add_covers(group, reach, stage.part(0.8, 0.9));
            for (std::size_t i = 0; i < group.size(); ++i) {
                stage.part(0.9, 1).item(i, group.size()).report(0);
                std::erase_if(found[i], [&](const Scattered& prop) {
                    return !frame_.holds(frame_.local(prop.position()));
                });
                if (!found[i].empty() || elsewhere[i]) add_kind(group[i], found[i], elsewhere[i]);
            }
        }
        if (!crowded_.empty())
            notices.push_back(
                fmt::format("so wide a region could have millions of {}, so those are placed only "
                            "around its center, and have maps of their density",
                            list_of(crowded_, "and")));
    }

    RegionProps props;

private:
    /// Of the fine ground's meters in one of the planet's.
    double fine_units() const { return survey_.planet.shape().fine()->radius() / frame_.radius; }

    /// What stands on dry land is moved to the exported ground, and boats stay on the water.
    StandingHeights standing() const {
        return [this](std::span<const Vec3f> directions) {
            const Shape& shape = survey_.planet.shape();
            const GroundSamples ground(shape, directions);
            std::vector<float> heights(directions.size());
            for (std::size_t i = 0; i < heights.size(); ++i) {
                heights[i] = shape.surface(ground.heights[i], ground.water_at(i));
                if (heights[i] > ground.heights[i]) continue;
                const Vec3 point = frame_.local(Vec3(directions[i]) * (1.0 + heights[i]));
                heights[i] +=
                    static_cast<float>((height_at_(frame_.share_of(point)) - point.z) *
                                       dot(Vec3(directions[i]), frame_.axes[2]) / frame_.radius);
            }
            return heights;
        };
    }

    std::string numbered(const std::string& kind) {
        const std::string stem = file_safe(kind);
        return fmt::format("{}_{}", stem, ++counts_[ascii_lowercase(stem)]);
    }

    void add_placed_model(PropLikeness& likeness, std::size_t material) {
        // Such as "pine 2", or the path of a file.
        std::string kind = std::filesystem::path(likeness.mesh.name).stem().string();
        kind.resize(std::min(kind.size(), kind.find_last_not_of(" 123") + 1));
        RegionModel model{numbered(kind.empty() ? "prop" : kind), kind, nullptr, material,
                          likeness.placements.front().scale * frame_.radius};
        const glm::dquat to_region = inverse(y_up(glm::quat_cast(frame_.axes)));
        for (const Placement& one : likeness.placements)
            model.placements.push_back(
                {to_region * one.position * frame_.radius - Vec3(0, frame_.origin, 0),
                 to_region * one.rotation, one.scale * frame_.radius / model.size});
        AssetMesh& mesh = likeness.mesh;
        for (Vec3f& position : mesh.positions) position *= model.size;
        model.shape = std::make_shared<PropShape>(shape_of_placed(mesh));
        props.models.push_back(std::move(model));
    }

    /// Returns each kind's color where it does best, if it grows at all.
    std::vector<std::optional<Color>> add_covers(std::span<const ScatterKind> kinds, double listed,
                                                 const Progress& progress) {
        const Planet& planet = survey_.planet;
        const std::size_t size = std::min<std::size_t>(survey_.paint.color.width / 2, 512);
        const double footprint = frame_.extent / (frame_.origin * static_cast<double>(size));
        std::vector<CoverMap> maps;
        for (const ScatterKind& kind : kinds)
            maps.push_back(
                {kind.name, kind.density, listed, size, std::vector<float>(size * size)});
        const auto sample = [&](std::size_t begin, std::size_t end, const auto& visit) {
            std::vector<Vec3> directions;
            for (std::size_t i = begin; i < end; ++i) {
                const Vec2 share =
                    (Vec2(glm::uvec2(i % size, i / size)) + 0.5) / static_cast<double>(size);
                directions.push_back(
                    frame_.direction({frame_.place_at(share), survey_.ground.floor.at(share)}));
            }
            const GroundSamples ground(planet.shape(), directions, footprint);
            std::vector<Vec3f> normals(directions.size());
            planet.shape().local_normals(directions, normals, footprint);
            visit(directions, ground, normals,
                  planet.materials(directions, ground, Sea::filled, footprint, normals));
        };
        parallel_for(size * size, 8192, progress, [&](std::size_t begin, std::size_t end) {
            sample(begin, end,
                   [&](const auto& directions, const auto& ground, const auto& normals,
                       const auto& materials) {
                       for (std::size_t k = 0; k < kinds.size(); ++k)
                           std::ranges::copy(density_shares(planet, kinds[k], directions, ground,
                                                            normals, materials),
                                             &maps[k].shares[begin]);
                   });
        });
        std::vector<std::optional<Color>> colors(kinds.size());
        for (std::size_t k = 0; k < kinds.size(); ++k) {
            const auto best = std::ranges::max_element(maps[k].shares);
            if (*best < 0.004F) continue;
            const auto at = static_cast<std::size_t>(best - maps[k].shares.begin());
            sample(at, at + 1,
                   [&](const auto&, const auto& ground, const auto&, const auto& materials) {
                       Random random(kinds[k].seed, 0);
                       colors[k] = scatter_color(kinds[k], planet.settings().color, materials[0],
                                                 ground.lies[0], random);
                   });
            props.covers.push_back(std::move(maps[k]));
        }
        return colors;
    }

    void add_kind(const ScatterKind& kind, std::span<const Scattered> found,
                  const std::optional<Color>& elsewhere) {
        const std::vector<Vec3f> colors =
            found.empty() ? std::vector{elsewhere->rgb} : chief_colors(found);
        Vec3f brightest(0.01F);
        for (const Vec3f& color : colors) brightest = glm::max(brightest, color);
        const double size = kind.size / fine_units();
        LifelikeModels made(kind.model, size, {brightest});
        const bool is_plant = !made.texture.alpha.empty();
        const std::string stem = numbered(name_ + '_' + kind.name);
        const std::size_t texture =
            add_to(props.looks.textures,
                   {.name = stem, .image = std::move(made.texture), .repeats = true});
        std::vector<std::shared_ptr<const PropShape>> shapes;
        shapes.reserve(made.shapes.size());
        for (PropShape& shape : made.shapes)
            shapes.push_back(std::make_shared<PropShape>(std::move(shape)));
        const std::size_t first = props.models.size();
        for (std::size_t tint = 0; tint < colors.size(); ++tint) {
            const std::size_t material =
                add_to(props.looks.materials,
                       {.name = fmt::format("{}_{}", stem, static_cast<char>('a' + tint)),
                        .color = glm::min(to_linear({colors[tint]}) / to_linear({brightest}), 1.0F),
                        .roughness = 0.9F,
                        .two_sided = is_plant,
                        .color_texture = texture,
                        .cut_out = is_plant,
                        .matte = true});
            for (const auto& shape : shapes)
                props.models.push_back(
                    {numbered(kind.name), kind.name, shape, material, size, true});
        }
        for (const Scattered& prop : found) {
            Vec3 point = frame_.local(prop.position());
            point.z = height_at_(frame_.share_of(point));
            props
                .models[first + nearest_color(colors, prop.color.rgb) * lifelike_shapes +
                        prop.id % lifelike_shapes]
                .placements.push_back({y_up(point),
                                       y_up(glm::quat_cast(transpose(frame_.axes) * prop.axes())),
                                       prop.size / kind.size});
        }
    }

    const RegionSurvey& survey_;
    const RegionFrame& frame_;
    const ExportedHeight& height_at_;
    std::string name_;
    std::map<std::string, std::size_t> counts_;
    std::vector<std::string> crowded_;
};

}  // namespace

RegionProps gather_props(const RegionSurvey& survey, const ExportedHeight& height_at,
                         const std::string& name, std::vector<std::string>& notices,
                         const Progress& progress) {
    PropGatherer gatherer(survey, height_at, name);
    gatherer.add_placed(progress.part(0, 0.1));
    gatherer.add_scattered(notices, progress.part(0.1, 1));
    return std::move(gatherer.props);
}

}  // namespace nebula
