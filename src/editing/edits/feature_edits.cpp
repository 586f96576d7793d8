#include "editing/edits/feature_edits.h"

#include <algorithm>

#include "core/text.h"
#include "document/settings_edits.h"
#include "document/settings_writer.h"
#include "editing/edits/setting_edits.h"
#include "editing/inspect/labels.h"

namespace nebula {
namespace {

/// 0 for a planet whose lengths are written without units.
double radius_for_lengths(const Revision& revision, const FilePath& planet) {
    return planet_file_table().radius_for_units(&revision.file(planet).planet());
}

double rounded_length(double radii, double radius) {
    const double rounded =
        radius > 0 ? round_to_digits(radii * radius, 3) / radius : round_to_digits(radii, 3);
    return std::clamp(rounded, least_feature_size, greatest_feature_size);
}

/// Rounds what is not as it was `before`.
void round_feature(FeatureSettings& feature, const FeatureSettings& before, double radius) {
    if (feature.size != before.size) feature.size = rounded_length(feature.size, radius);
    if (feature.turn != before.turn) feature.turn = std::round(feature.turn) + 0.0;
    if (feature.aspect != before.aspect) feature.aspect = round_to_digits(feature.aspect, 2);
    if (feature.at && feature.at != before.at)
        feature.at = rounded_place(*feature.at, feature.size);
    if (!feature.path) return;
    for (Vec2& place : *feature.path) {
        if (!before.path || std::ranges::count(*before.path, place) == 0)
            place = rounded_place(place, feature.size);
    }
}

void round_landmark(LandmarkSettings& landmark, const LandmarkSettings& before, double radius) {
    if (landmark.size && landmark.size != before.size)
        landmark.size = rounded_length(*landmark.size, radius);
    if (landmark.turn != before.turn) landmark.turn = std::round(landmark.turn) + 0.0;
    if (landmark.at != before.at)
        landmark.at = rounded_place(landmark.at, landmark.size_on(radius));
}

void revise_item(Revision& revision, const Address& item, const void* after, double size) {
    const Place before = *revision.find(item);
    std::vector<Edit> edits = edits_between(*before.table, before.settings, after);
    for (Edit& edit : edits) {
        if (edit.path.back() == "size")
            edit.literal = length_literal(size, radius_for_lengths(revision, item.file));
        edit.path.insert(edit.path.begin(), item.path.begin(), item.path.end());
    }
    revision.edit(item.file, [&](Document& document) { document.apply(edits); });
}

}  // namespace

Address feature_list(const Revision& revision, const FilePath& planet) {
    return Address{revision.shape_file(planet)} / "feature";
}

Address landmark_list(const FilePath& planet) {
    return Address{planet} / "landmark";
}

void add_feature(Revision& revision, const FilePath& planet, FeatureSettings feature) {
    const Address list = feature_list(revision, planet);
    const PlanetSettings& settings = revision.file(list.file).planet();
    const double radius = radius_for_lengths(revision, list.file);
    round_feature(feature, {}, radius);
    const Names taken = mask_names(settings);
    const std::string kind = feature_kind_names().at(static_cast<std::size_t>(feature.kind));
    if (!feature.name)
        feature.name = unused_name(label_of(kind), [&](const std::string& name) {
            return std::ranges::count(taken, name) > 0;
        });
    // Two of a kind should not look the same.
    while (std::ranges::any_of(settings.features, [&](const FeatureSettings& other) {
        return other.kind == feature.kind && other.seed == feature.seed;
    }))
        ++feature.seed;
    revision.edit(list.file, [&](Document& document) {
        document.add_table(list.path, true, key_lines(feature_table(), &feature, radius));
    });
}

void add_landmark(Revision& revision, const FilePath& planet, LandmarkSettings landmark) {
    const std::vector<LandmarkSettings>& others = revision.file(planet).planet().landmarks;
    const double radius = radius_for_lengths(revision, planet);
    round_landmark(landmark, {}, radius);
    if (!landmark.has_model()) landmark.size.reset();
    landmark.name =
        unused_name(landmark.model ? label_of(name_of(*landmark.model)) : "Place",
                    [&](const std::string& name) {
                        return std::ranges::count(others, name, &LandmarkSettings::name) > 0;
                    });
    revision.edit(planet, [&](Document& document) {
        document.add_table({"landmark"}, true, key_lines(landmark_table(), &landmark, radius));
    });
}

void add_stroke(Revision& revision, const FilePath& planet, const Stroke& stroke) {
    const FilePath file = revision.shape_file(planet);
    const std::string literal = quote(stroke_text(stroke, radius_for_lengths(revision, file)));
    revision.edit(file,
                  [&](Document& document) { document.add_line({"brush", "strokes"}, literal); });
}

void revise_feature(Revision& revision, const Address& item, FeatureSettings feature) {
    round_feature(feature, *static_cast<const FeatureSettings*>(revision.find(item)->settings),
                  radius_for_lengths(revision, item.file));
    revise_item(revision, item, &feature, feature.size);
}

void revise_landmark(Revision& revision, const Address& item, LandmarkSettings landmark) {
    round_landmark(landmark, *static_cast<const LandmarkSettings*>(revision.find(item)->settings),
                   radius_for_lengths(revision, item.file));
    revise_item(revision, item, &landmark, landmark.size.value_or(0));
}

}  // namespace nebula
