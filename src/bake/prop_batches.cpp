#include "bake/prop_batches.h"

#include <algorithm>
#include <map>

#include <glm/gtc/quaternion.hpp>

#include "bake/mesh/mesh_heights.h"
#include "core/work/long_loops.h"
#include "population/models/prop_models.h"
#include "population/swatches.h"

namespace nebula {
namespace {

void stand_on(const StandingHeights& standing, Population& population) {
    std::vector<Prop*> props;
    std::vector<Vec3f> directions;
    std::vector<float> lifts;
    for (PlacedElement& element : population.elements) {
        if (population.groups[element.group].on == Footing::air) continue;
        for (Prop& prop : element.props) {
            props.push_back(&prop);
            directions.push_back(prop.direction);
            lifts.push_back(element.landmark_lift.value_or(0));
        }
    }
    const std::vector<float> heights = standing(directions);
    for (std::size_t i = 0; i < props.size(); ++i) props[i]->height = heights[i] + lifts[i];
}

void find_runs(PropBatch& batch, const Progress& progress) {
    const auto cell_of = [](const PropInstance& instance) {
        const glm::ivec3 cell(glm::floor(instance.position * 8.0F));
        return std::tuple(cell.x, cell.y, cell.z);
    };
    const Progress sorting = progress.part(0, 0);
    std::size_t looks = 0;
    std::ranges::stable_sort(batch.instances, {}, [&](const PropInstance& instance) {
        report_seldom(sorting, looks++, SIZE_MAX);
        return cell_of(instance);
    });
    for (std::size_t i = 0; i < batch.instances.size(); ++i) {
        const PropInstance& instance = batch.instances[i];
        if (i == 0 || cell_of(instance) != cell_of(batch.instances[i - 1]))
            batch.runs.push_back({i, 0, instance.position});
        PropBatch::Run& run = batch.runs.back();
        ++run.count;
        run.radius = std::max(run.radius, distance(run.center, Vec3(instance.position)));
        run.largest = std::max<double>(run.largest, instance.size);
    }
}

}  // namespace

PropInstance PropBatches::instance(std::size_t element, std::size_t prop, double days) const {
    const PlacedElement& placed = population.elements[element];
    const Prop& one = placed.props[prop];
    const Pose pose = population.pose(placed, one, days);
    const glm::dquat turn = glm::quat_cast(pose.axes);
    return {pose.position, static_cast<float>(placed.settings.size) * one.scale,
            glm::vec4(turn.x, turn.y, turn.z, turn.w), swatch_columns(one.id),
            placed.settings.swatches == SwatchSet::second ? 1.0F : 0.0F};
}

PropBatches batch_props(const Planet& planet, std::optional<std::size_t> resolution,
                        const Progress& progress) {
    const StandingHeights on_mesh = [&](std::span<const Vec3f> directions) {
        std::vector<float> heights(directions.size());
        parallel_for(heights.size(), 4096, progress.part(0.7, 0.8),
                     [&](std::size_t begin, std::size_t end) {
                         std::ranges::copy(mesh_heights(planet.shape(), *resolution,
                                                        directions.subspan(begin, end - begin)),
                                           &heights[begin]);
                     });
        return heights;
    };
    return batch_props(populate(planet, progress.part(0, 0.7)),
                       resolution ? on_mesh : StandingHeights{}, progress.part(0.8, 1));
}

PropBatches batch_props(Population population, const StandingHeights& standing,
                        const Progress& progress) {
    if (standing) stand_on(standing, population);
    PropBatches made{std::move(population)};
    std::map<std::tuple<const PropMesh*, std::optional<PropModel>, std::size_t>, std::size_t> known;
    const auto batch_for = [&](const MeshSettings& mesh, std::size_t shape) -> PropBatch& {
        const auto [entry, is_new] =
            known.try_emplace({mesh.loaded.get(), mesh.model, shape}, made.batches.size());
        if (is_new)
            made.batches.push_back(
                {mesh.model ? std::make_shared<PropMesh>(built_in_mesh(*mesh.model, shape))
                            : mesh.loaded});
        return made.batches[entry->second];
    };
    for (std::size_t e = 0; e < made.population.elements.size(); ++e) {
        const PlacedElement& element = made.population.elements[e];
        const Group& group = made.population.groups[element.group];
        const Progress stage = progress.item(e, made.population.elements.size());
        for (std::size_t i = 0; i < element.props.size(); ++i) {
            report_seldom(stage, i, element.props.size());
            const Prop& prop = element.props[i];
            const MeshChoice choice = choose_mesh(element.settings, prop.id);
            PropBatch& batch = batch_for(element.settings.meshes[choice.mesh], choice.shape);
            made.reach =
                std::max(made.reach, 1 + prop.height + 1.2 * element.settings.size * prop.scale);
            if (group.on == Footing::air && group.period > 0) {
                batch.orbiting.emplace_back(e, i);
            } else {
                batch.instances.push_back(made.instance(e, i, 0));
            }
        }
    }
    for (PropBatch& batch : made.batches) find_runs(batch, progress.part(1, 1));
    return made;
}

}  // namespace nebula
