#include "population/groups.h"

#include <algorithm>

#include "core/math/hash.h"

namespace nebula {
namespace {

ElementSettings of(PropModel model, ElementSettings element) {
    if (element.name.empty()) element.name = name_of(model);
    element.meshes = {{model}};
    return element;
}

Group built_in(GroupKind kind) {
    using enum PropModel;
    constexpr SwatchSet second = SwatchSet::second;
    switch (kind) {
        case GroupKind::forest:
            return {
                .max_height = 0.5,
                .margin = 0.004,
                .max_slope = 32,
                .zone = 1,
                .elements = {
                    of(broadleaf, {.count = 350,
                                   .size = 0.05,
                                   .footprint = 0.013,
                                   .min_scale = 0.7,
                                   .max_tilt = 6}),
                    of(pine, {.count = 550,
                              .size = 0.058,
                              .footprint = 0.0095,
                              .min_scale = 0.6,
                              .max_tilt = 4,
                              .swatches = second}),
                    of(mushroom, {.count = 60, .size = 0.015, .min_scale = 0.6, .max_tilt = 14})}};
        case GroupKind::city:
            return {.max_height = 0.4,
                    .margin = 0.004,
                    .max_slope = 22,
                    .zone = 2,
                    .clumping = 0.4,
                    .near_water = 0.85,
                    .elements = {of(tower, {.count = 18,
                                            .size = 0.085,
                                            .footprint = 0.022,
                                            .max_scale = 1.1,
                                            .turn_step = 90,
                                            .swatches = second}),
                                 of(house, {.count = 180,
                                            .size = 0.043,
                                            .footprint = 0.02,
                                            .min_scale = 0.85,
                                            .max_scale = 1.15,
                                            .turn_step = 90})}};
        case GroupKind::mountains:
            return {.min_height = 0.3,
                    .max_slope = 55,
                    .elements = {of(peak, {.count = 30,
                                           .size = 0.11,
                                           .footprint = 0.028,
                                           .min_scale = 0.6,
                                           .max_tilt = 5}),
                                 of(rock, {.count = 120,
                                           .size = 0.024,
                                           .min_scale = 0.5,
                                           .max_scale = 1.4,
                                           .max_tilt = 20})}};
        case GroupKind::ocean_stations:
            return {
                .on = Footing::sea,
                .min_height = 0.02,
                .margin = 0.015,
                .elements = {
                    of(platform, {.count = 6, .size = 0.075, .min_scale = 0.9, .max_scale = 1.1}),
                    of(boat, {.count = 44, .size = 0.05, .footprint = 0.035, .max_tilt = 5})}};
        case GroupKind::satellites:
            return {
                .on = Footing::air,
                .period = 0.25,
                .elements = {
                    of(satellite, {.count = 9, .size = 0.11, .max_tilt = 50, .swatches = second})}};
        default:
            return {};
    }
}

/// By running totals, so that the parts add up exactly.
void share_out(std::int64_t count, std::vector<ElementSettings>& elements) {
    const bool even =
        std::ranges::all_of(elements, [](const ElementSettings& e) { return e.count == 0; });
    std::int64_t total = 0;
    for (const ElementSettings& element : elements) total += even ? 1 : element.count;
    std::int64_t passed = 0;
    std::int64_t given = 0;
    for (ElementSettings& element : elements) {
        passed += even ? 1 : element.count;
        element.count = (count * passed + total / 2) / std::max<std::int64_t>(total, 1) - given;
        given += element.count;
    }
}

}  // namespace

Group complete_group(const GroupSettings& settings, std::size_t place) {
    Group group = built_in(settings.kind);
    group.name = settings.name.value_or(name_of(settings.kind));
    group.seed = hash(static_cast<std::uint64_t>(settings.seed), place);
    group.on = settings.on.value_or(group.on);
    if (settings.mask) std::tie(group.min_height, group.max_height) = std::pair(0, 1);
    // One end that is given carries the other along, where the kind's would be on its wrong side.
    if (settings.min_height >= group.max_height) group.max_height = 1;
    if (settings.max_height && *settings.max_height <= group.min_height) group.min_height = 0;
    group.min_height = settings.min_height.value_or(group.min_height);
    group.max_height = settings.max_height.value_or(group.max_height);
    group.min_altitude = settings.min_altitude.value_or(
        std::min(group.min_altitude, settings.max_altitude.value_or(HUGE_VAL)));
    group.max_altitude =
        settings.max_altitude.value_or(std::max(group.max_altitude, group.min_altitude));
    group.margin = settings.margin.value_or(group.margin) * settings.scale;
    group.max_slope = settings.max_slope.value_or(group.max_slope);
    group.period = settings.period.value_or(group.period);
    group.mask = settings.mask;
    group.avoid = settings.avoid;
    // A biome or a mask takes the place of the kind's zone.
    group.zone = settings.zone.value_or(settings.biome || settings.mask ? 0 : group.zone);
    group.biome = settings.biome;
    group.clumping = settings.clumping.value_or(settings.mask ? 0 : group.clumping);
    group.near_water = settings.near_water.value_or(settings.mask ? 0 : group.near_water);
    if (settings.element_file || !settings.elements.empty()) {
        group.elements = settings.loaded_elements;
        group.elements.insert(group.elements.end(), settings.elements.begin(),
                              settings.elements.end());
    }
    if (settings.count) share_out(*settings.count, group.elements);
    for (ElementSettings& element : group.elements) {
        element.footprint = element.footprint.value_or(element.size / 2) * settings.scale;
        element.size *= settings.scale;
    }
    return group;
}

}  // namespace nebula
