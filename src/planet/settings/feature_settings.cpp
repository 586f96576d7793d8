#include "planet/settings/feature_settings.h"

#include <set>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/fields/field_builder.h"
#include "core/math/places.h"
#include "core/text.h"
#include "planet/settings/planet_settings.h"
#include "planet/settings/strokes.h"

namespace nebula {
namespace {

void check_feature(const FeatureSettings& feature, const KeyPath& path,
                   std::vector<Conflict>& conflicts) {
    const auto complain = [&](const char* key, std::string message) {
        conflicts.push_back({extended(path, key), std::move(message)});
    };
    if (!feature.at && !feature.path)
        complain("kind",
                 "this feature has no place; give it at = [longitude, latitude], or a path");
    if ((feature.kind == FeatureKind::image) != feature.image.has_value())
        complain(feature.image ? "image" : "kind",
                 R"(an image feature needs both kind = "image" and image = "a file")");
    if (feature.kind == FeatureKind::image && feature.path)
        complain("path", "an image cannot follow a path; give it at = [longitude, latitude]");
    if (const auto fault = path_fault(feature.places())) complain("path", *fault);
}

}  // namespace

Names feature_kind_names() {
    return {"volcano",   "crater", "range",   "canyon", "island",
            "continent", "lake",   "flatten", "image",  "area"};
}

const Table& feature_table() {
    using F = FeatureSettings;
    using enum FeatureKind;
    const auto has_one_place = [](const F& feature) { return !feature.path; };
    static const Table table = make_table<F>(
        "A landform at a place of your choice. Later ones lie on earlier ones.",
        {
            field("name", &F::name,
                  "Its name on the atlas, and for the `mask` and `avoid` keys of layers, materials "
                  "and props."),
            field("kind", &F::kind,
                  "What it makes. An area changes no height, and is there to be tinted or used as "
                  "a mask.",
                  feature_kind_names())
                .required(),
            field("enabled", &F::enabled,
                  "Whether it shows. One that is off can still be used as a mask."),
            field("at", &F::at, "The longitude and latitude of its center.")
                .unit(Dimension::angle)
                .one_of("place"),
            field("path", &F::path,
                  "The places that it runs through, which are joined along great circles.")
                .holds(FieldType::places)
                .unit(Dimension::angle)
                .one_of("place"),
            field("size", &F::size,
                  "From its center or its path to its edge, as a fraction of the radius.")
                .in_radii()
                .range(least_feature_size, greatest_feature_size)
                .slider(0, 0.5)
                .required(),
            field("height", &F::height,
                  "How far it rises over the ground that was there, or an island over the sea. "
                  "Negative digs, as craters, canyons and lakes always do. By default it suits the "
                  "size.")
                .in_radii()
                .range(-0.9, 10)
                .slider(-0.1, 0.1)
                .when("it is not an area", [](const F& feature) { return feature.kind != area; }),
            field("image", &F::image,
                  "A height map seen from above, with north up. Black adds nothing, and white adds "
                  "`height`.")
                .path()
                .when("kind is image", [](const F& feature) { return feature.kind == image; }),
            field("aspect", &F::aspect,
                  "Its width over its length. Below 1 it is an oval that lies east and west, until "
                  "it is turned.")
                .range(0.05, 1)
                .when("it is at one place", has_one_place),
            field("turn", &F::turn, "How far it is turned, counterclockwise from above.")
                .range(-720, 720)
                .slider(-180, 180)
                .unit(Dimension::angle)
                .when("it is at one place", has_one_place),
            field("roughness", &F::roughness,
                  "How ragged its outline is, and how deeply its slopes are furrowed. 0 is smooth.")
                .range(0, 2)
                .when("it is a natural landform",
                      [](const F& feature) { return feature.kind <= lake; }),
            field("blend", &F::blend,
                  "The outer share of its size over which its tint and mask fade away, as does the "
                  "effect of flatten and image.")
                .range(0, 1),
            field("seed", &F::seed, "Another seed gives it another outline and other ridges.")
                .range(0),
            field("tint", &F::tint, "A color for the land within it."),
            field("tint_strength", &F::tint_strength,
                  "How fully the tint covers the land's own color.")
                .range(0, 1)
                .when("it has a tint", [](const F& feature) { return feature.tint.has_value(); }),
            field("material", &F::material, "What the land within it is covered with.",
                  texture_names()),
            field("clear", &F::clear,
                  "Keeps props and plants out, but for those whose `mask` names it. By default "
                  "only flatten does."),
        });
    return table;
}

const Table& brush_table() {
    static const Table table = make_table<BrushSettings>(
        "Strokes of the editor's brush. They lie on the features, in order.",
        {field("strokes", &BrushSettings::strokes,
               "Each is a tool, its size, its strength and the places that it goes through, as "
               "\"raise 40km 500m 10,20 11,20.5\".")
             .holds(FieldType::lines)});
    return table;
}

const Table& landmark_table() {
    using L = LandmarkSettings;
    const char* modeled = "it has a model or a file";
    const auto has_model = [](const L& landmark) { return landmark.has_model(); };
    static const Table table = make_table<L>(
        "A named place, with or without a prop that stands there.",
        {
            field("name", &L::name,
                  "Its name on the atlas and in exported models. It must be unique.")
                .required(),
            field("at", &L::at, "Its longitude and latitude.").unit(Dimension::angle).required(),
            field("model", &L::model, "A built-in model.", prop_model_names()).one_of("source"),
            field("file", &L::file, "Your own model, as an OBJ, glTF, GLB or FBX file.")
                .path()
                .one_of("source"),
            field("size", &L::size,
                  "The prop's height or width, whichever is greater, as a fraction of the planet's "
                  "radius. By default it is 30 m, but at most 0.08.")
                .in_radii()
                .range(least_feature_size, 2)
                .slider(0, 0.3)
                .when(modeled, has_model),
            field("turn", &L::turn,
                  "How far the prop is turned, counterclockwise from above. At 0 its front faces "
                  "south.")
                .range(-720, 720)
                .slider(-180, 180)
                .unit(Dimension::angle)
                .when(modeled, has_model),
            field(
                "height", &L::height,
                "How far it is lifted above the ground or the water, as a fraction of the radius.")
                .in_radii()
                .range(-0.9, 10)
                .slider(-0.05, 0.2),
            field("seed", &L::seed,
                  "Another seed picks other colors, and another of a built-in model's shapes.")
                .range(0)
                .when(modeled, has_model),
        });
    return table;
}

Names mask_names(const PlanetSettings& planet) {
    Names names;
    for (const Layer& layer : planet.layers) {
        if (layer.name) names.push_back(*layer.name);
    }
    for (const FeatureSettings& feature : planet.features) {
        if (feature.name) names.push_back(*feature.name);
    }
    return names;
}

std::vector<std::pair<KeyPath, std::string>> mask_keys(const PlanetSettings& planet) {
    std::vector<std::pair<KeyPath, std::string>> keys;
    const auto add = [&](const KeyPath& list, const auto& items) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            const KeyPath item = extended(list, std::to_string(i));
            if (items[i].mask) keys.emplace_back(extended(item, "mask"), *items[i].mask);
            if (items[i].avoid) keys.emplace_back(extended(item, "avoid"), *items[i].avoid);
        }
    };
    add({"layer"}, planet.layers);
    add({"color", "material"}, planet.color.materials);
    if (planet.population) add({"population", "group"}, planet.population->groups);
    add({"scatter"}, planet.scatters);
    return keys;
}

void check_features(const PlanetSettings& planet, std::vector<Conflict>& conflicts) {
    const Names names = mask_names(planet);
    const std::multiset<std::string> taken(names.begin(), names.end());
    for (std::size_t i = 0; i < planet.features.size(); ++i) {
        const FeatureSettings& feature = planet.features[i];
        const KeyPath path{"feature", std::to_string(i)};
        check_feature(feature, path, conflicts);
        if (feature.name && taken.count(*feature.name) > 1)
            conflicts.push_back(
                {extended(path, "name"),
                 fmt::format("a layer or another feature is also named {}; give each its own name",
                             quote(*feature.name))});
    }
    for (std::size_t i = 0; planet.brush && i < planet.brush->strokes.size(); ++i) {
        try {
            parse_stroke(planet.brush->strokes[i], planet.radius);
        } catch (const InputError& error) {
            conflicts.push_back({{"brush", "strokes", std::to_string(i)}, error.what()});
        }
    }
    std::set<std::string> landmarks;
    for (std::size_t i = 0; i < planet.landmarks.size(); ++i) {
        const std::string& name = planet.landmarks[i].name;
        if (!landmarks.insert(name).second && !name.empty())
            conflicts.push_back(
                {{"landmark", std::to_string(i), "name"},
                 fmt::format("another landmark is named {}; give each its own name", quote(name))});
    }
    // Those of another file's shape are not known yet.
    if (planet.shape) return;
    for (const auto& [path, name] : mask_keys(planet)) {
        if (path.front() != "layer" && !taken.contains(name))
            conflicts.push_back({path, fmt::format("no layer or feature is named {}; {}",
                                                   quote(name), suggest(name, names))});
    }
}

}  // namespace nebula
