#include "streaming/prop_catalog.h"

#include <algorithm>

#include <fmt/core.h>

#include "planet/ground/fine_ground.h"
#include "population/models/prop_models.h"
#include "population/scatter/habitats.h"
#include "population/scatter/lifelike_mesh.h"
#include "population/swatches.h"

namespace nebula {
namespace {

/// Each shape of a placed prop comes in so many colorings.
constexpr std::uint32_t colorings = 4;
constexpr std::uint32_t models_of_a_mesh = built_in_shapes * colorings;

ListedProp list_placed(const PropCatalog::Placed& placed, std::size_t number, const Prop& prop,
                       double days) {
    const PlacedElement& element = placed.population.elements[number];
    const MeshChoice choice = choose_mesh(element.settings, prop.id);
    const auto model =
        static_cast<std::uint32_t>(placed.first_models[number] + choice.mesh * models_of_a_mesh +
                                   choice.shape * colorings) +
        static_cast<std::uint32_t>(swatch_columns(prop.id).x * colorings);
    const Pose pose = placed.population.pose(element, prop, days);
    return {.group = placed.population.groups[element.group].name.c_str(),
            .element = element.settings.name.c_str(),
            .mesh = placed.mesh_names[model - placed.first_models.front()].c_str(),
            .position = pose.position,
            .rotation = glm::quat_cast(pose.axes),
            .size = element.settings.size * prop.scale,
            .id = prop.id,
            .model = model};
}

MeshChoice choice_of_model(std::uint32_t within_element) {
    return {within_element / models_of_a_mesh, within_element % models_of_a_mesh / colorings};
}

}  // namespace

PropCatalog::PropCatalog(PlanetPointer planet)
    : planet_(std::move(planet)), kinds_(scatter_kinds(*planet_)) {
    for (const ScatterKind& kind : kinds_) {
        // Never 0, since tints are divided by it.
        scatter_colors_.push_back(
            {glm::max(usual_scatter_color(kind, planet_->settings().color).rgb, 0.02F)});
        for (std::uint32_t shape = 0; shape < lifelike_shapes; ++shape)
            scatter_names_.push_back(scattered_mesh_name(kind, shape));
    }
}

const PropCatalog::Placed& PropCatalog::placed(const Progress& progress) const {
    const std::scoped_lock lock(mutex_);
    if (placed_) return *placed_;
    auto made = std::make_unique<Placed>(Placed{populate(*planet_, progress)});
    made->first_models = {static_cast<std::uint32_t>(scatter_names_.size())};
    for (const PlacedElement& element : made->population.elements) {
        const auto count =
            static_cast<std::uint32_t>(element.settings.meshes.size() * models_of_a_mesh);
        for (std::uint32_t i = 0; i < count; ++i)
            made->mesh_names.push_back(mesh_name(element.settings, choice_of_model(i)));
        made->first_models.push_back(made->first_models.back() + count);
    }
    for (std::size_t number = 0; number < made->population.elements.size(); ++number) {
        const PlacedElement& element = made->population.elements[number];
        const Group& group = made->population.groups[element.group];
        if (group.on == Footing::air && group.period > 0) continue;
        for (const Prop& prop : element.props)
            made->standing.push_back(list_placed(*made, number, prop, 0));
    }
    return *(placed_ = std::move(made));
}

std::vector<ListedProp> PropCatalog::all_placed(double days, const Progress& progress) const {
    const Placed& known = placed(progress);
    std::vector<ListedProp> props;
    for (std::size_t number = 0; number < known.population.elements.size(); ++number) {
        for (const Prop& prop : known.population.elements[number].props)
            props.push_back(list_placed(known, number, prop, days));
    }
    return props;
}

ListedProp PropCatalog::listed(std::size_t kind, const Scattered& prop) const {
    const auto model =
        static_cast<std::uint32_t>(kind * lifelike_shapes + prop.id % lifelike_shapes);
    return {.group = scattered_group,
            .element = kinds_[kind].name.c_str(),
            .mesh = scatter_names_[model].c_str(),
            .position = prop.position(),
            .rotation = glm::quat_cast(prop.axes()),
            .size = prop.size / planet_->shape().fine()->radius(),
            .id = prop.id,
            .model = model,
            .tint = prop.color.rgb / scatter_colors_[kind].rgb};
}

std::vector<ListedProp> PropCatalog::near(const Vec3& center, double angle, bool small,
                                          const Progress& progress) const {
    std::vector<ListedProp> props;
    std::ranges::copy_if(placed(progress.part(0, 0.5)).standing, std::back_inserter(props),
                         [&, chord = chord_of(angle)](const ListedProp& prop) {
                             return distance(normalize(prop.position), center) <= chord;
                         });
    if (kinds_.empty()) return props;
    std::vector<ScatterKind> wanted = kinds_;
    for (ScatterKind& kind : wanted)
        kind.density = kind.is_ground_cover() && !small ? 0 : kind.density;
    const ScatteredByKind found = scatter_near(
        *planet_, wanted, center, angle * planet_->shape().fine()->radius(), progress.part(0.5, 1));
    for (std::size_t kind = 0; kind < found.size(); ++kind) {
        for (const Scattered& prop : found[kind]) props.push_back(listed(kind, prop));
    }
    return props;
}

PlainModel PropCatalog::model(std::uint32_t number) const {
    if (const std::size_t kind = number / lifelike_shapes; kind < kinds_.size())
        return plain_models(kinds_[kind].model, scatter_colors_[kind])[number % lifelike_shapes];
    const Placed& known = placed();
    const auto next = std::ranges::upper_bound(known.first_models, number);
    if (next == known.first_models.end())
        throw InputError(fmt::format(
            "this planet has no model {}; take the number from one of its props", number));
    const ElementSettings& element =
        known.population.elements[static_cast<std::size_t>(next - known.first_models.begin()) - 1]
            .settings;
    const std::uint32_t within = number - *(next - 1);
    const MeshChoice choice = choice_of_model(within);
    const MeshSettings& mesh = element.meshes[choice.mesh];
    return plain_model(mesh.model ? built_in_mesh(*mesh.model, choice.shape) : *mesh.loaded,
                       planet_->settings().population.value_or(PopulationSettings{}),
                       element.swatches,
                       (static_cast<float>(within % colorings) + 0.5F) / colorings);
}

}  // namespace nebula
