#include "scene/unity_import.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "core/text.h"
#include "scene/unity_colors.h"

namespace nebula {
namespace {

std::optional<UnityNode> radius_of(const UnityNode& asset) {
    return asset.find({"planetradius", "radius", "planetraduis"});
}

std::optional<UnityNode> ocean_of(const UnityNode& asset) {
    return asset.find({"oceancolour", "oceancolor", "oceangradient"});
}

std::optional<UnityNode> settings_of(const UnityNode& node) {
    return node.find({"noisesettings", "settings"});
}

bool is_masked(const UnityNode& layer) {
    return layer.number_or({"usefirstlayerasmask", "usefirstlayermask", "usefirtlayerasmask",
                            "usefisrtlayerasmask", "usemask"},
                           0) != 0;
}

/// `node` holds the filter's number and then its parameters, or a block of them for each filter.
Layer read_noise(const UnityNode& node, ElevationRule rule) {
    const auto filter = node.find({"filtertype", "filter"});
    if (filter && filter->number() != 0 && filter->number() != 1) {
        filter->complain(fmt::format(
            "filter {} is this project's own; only 0 (simple) and 1 (ridged) can be imported",
            filter->text()));
    }
    const bool ridged = filter && filter->number() == 1;
    const auto simple_block = node.find({"simplenoisesettings", "basicnoisesettings"});
    const auto ridged_block = node.find(
        {"ridgidnoisesettings", "rigidnoisesettings", "ridgednoisesettings", "ridgenoisesettings"});
    if (simple_block && ridged_block && !filter)
        node.complain(
            "this layer does not say which of its two filters it uses; name that key filterType");
    if (const auto& stale = ridged ? simple_block : ridged_block) stale->dismiss();
    const UnityNode block = (ridged ? ridged_block : simple_block).value_or(node);

    Layer layer{.kind = ridged ? LayerKind::ridged : LayerKind::fractal,
                .noise = NoiseKind::classic};
    if (const auto seed = block.find({"seed"}))
        layer.seed = static_cast<std::uint32_t>(seed->whole_number());
    layer.strength = block.get({"strength", "noisestrength", "strenght"}).number();
    // A loop up to a negative count runs no times.
    layer.octaves = std::max<std::int64_t>(
        block.get({"numlayers", "numberoflayers", "nlayers", "layerscount", "octavecount"})
            .whole_number(),
        0);
    layer.frequency = block.get({"baseroughness", "basefrequency"}).number();
    layer.lacunarity = block.get({"roughness", "lacunarity"}).number();
    layer.persistence = block.get({"persistence", "persistance"}).number();
    if (const auto center = block.find({"centre", "center"})) {
        layer.offset = {center->get({"x"}).number(), center->get({"z"}).number(),
                        center->get({"y"}).number()};
    }
    const auto threshold = block.find({"minvalue", "groundlevel", "minval", "minimum", "minnoise"});
    layer.ground_level = threshold ? threshold->number() : 0;
    layer.clamp = threshold && rule == ElevationRule::clamped;
    const double weight = block.number_or({"weightmultiplier"}, layer.ridge_weight);
    if (ridged) layer.ridge_weight = weight;
    return layer;
}

std::vector<Layer> read_layers(const UnityNode& asset, ElevationRule rule) {
    const auto list = asset.find({"noiselayers"});
    if (asset.number_or({"objecttype"}, 1) == 0) {
        if (list) list->dismiss();
        return {};
    }
    if (!list)
        return settings_of(asset) ? std::vector{read_noise(*settings_of(asset), rule)}
                                  : std::vector<Layer>{};
    std::vector<Layer> layers;
    for (const UnityNode& item : list->items()) {
        Layer layer = read_noise(settings_of(item).value_or(item), rule);
        layer.name = fmt::format("layer {}", layers.size() + 1);
        layer.enabled = item.number_or({"enabled", "enable", "isenabled"}, 1) != 0;
        if (is_masked(item) && !layers.empty()) {
            layer.mask = layers.front().name;
            layer.mask_mode = MaskMode::with_sign;
        }
        layers.push_back(layer);
    }
    return layers;
}

void read_biomes(const UnityNode& block, ElevationRule rule, Palette& palette) {
    const double strength = block.number_or({"noisestrength", "noisestrenght"}, 0);
    // Unity takes the offset from the noise; moving every border the other way does the same.
    const double shift = block.number_or({"noiseoffset"}, 0) * strength;
    for (const UnityNode& item : block.get({"biomes"}).items()) {
        const UnityGradient gradient = unity_gradient(item.get({"gradient"}));
        const auto tint = item.find({"tint"});
        palette.biomes.push_back(
            {round_to_digits(item.number_or({"startheight", "startlatitude"}, 0) + shift, 9),
             gradient.first, gradient.second, tint ? unity_color(*tint) : Color{},
             item.number_or({"tintpercent", "tintpercentage"}, 0)});
    }
    palette.biome_blend = block.number_or({"blendamount", "blendamout"}, 0);
    if (const auto noise = block.find({"noise"})) {
        // Unity ignores these two here, so they only have to count as read.
        noise->find({"enabled"});
        is_masked(*noise);
        palette.biome_noise = read_noise(*noise, rule);
        palette.biome_noise->strength =
            round_to_digits(palette.biome_noise->strength * strength, 9);
    }
    if (!palette.biomes.empty())
        palette.gradient = *palette.biomes[palette.biomes.size() / 2].gradient;
}

/// False if the asset has no colors of any kind.
bool read_colors(const UnityNode& asset, ElevationRule rule, Palette& palette) {
    const auto ocean = ocean_of(asset);
    const auto biomes = asset.find({"biomecoloursettings", "biomecolorsettings"});
    const auto gradient = asset.find({"gradient"});
    const auto flat = asset.find({"planetcolour", "planetcolor", "color", "colour", "basecolor"});
    if (flat) palette.gradient = {{0, unity_color(*flat)}};
    if (gradient) std::tie(palette.gradient, palette.blend) = unity_gradient(*gradient);
    if (biomes) read_biomes(*biomes, rule, palette);
    if (ocean) std::tie(palette.sea, palette.sea_blend) = unity_gradient(*ocean, true);
    return ocean || biomes || gradient || flat;
}

void list_ignored(const UnityNode& asset, const std::string& source, Import& result) {
    const auto keys = asset.unread_keys();
    if (!keys.empty())
        result.notices.push_back(
            fmt::format("{}: ignored {}", source, list_of({keys.begin(), keys.end()}, "and")));
    const auto is_material = [](const std::string& key) {
        return ascii_lowercase(key).find("mat") != key.npos;
    };
    if (!std::ranges::all_of(keys, is_material)) {
        result.warnings.push_back(source +
                                  ": if an ignored key shapes or colors the planet, the result "
                                  "differs from Unity's; give it the tutorial's spelling");
    }
}

void check_kind(const UnityNode& shape, const std::string& source) {
    if (radius_of(shape)) return;
    if (shape.find(
            {"heightmapcompute", "shadingdatacompute", "atmosphereshader", "depthmultiplier"})) {
        throw InputError(
            {source},
            "this asset is from the \"Solar System\" project, whose terrain is made by compute "
            "shaders and "
            "cannot be imported; only those of the \"Procedural Planets\" tutorials can");
    }
    Palette unused;
    throw InputError(
        {source}, read_colors(shape, ElevationRule::clamped, unused)
                      ? "this is a color asset; name the shape asset first, and this one after it"
                      : "this asset has no planet radius, so it is not a shape of the \"Procedural "
                        "Planets\" tutorials; name one that is");
}

}  // namespace

Import import_unity(const AssetFile& shape, const std::optional<AssetFile>& colors,
                    std::optional<ElevationRule> rule) {
    const UnityNode shape_asset = UnityNode::parse(shape.source, shape.text);
    check_kind(shape_asset, shape.source);
    const UnityNode color_asset =
        colors ? UnityNode::parse(colors->source, colors->text) : shape_asset;
    const bool has_ocean = ocean_of(color_asset).has_value();
    const ElevationRule used =
        rule.value_or(has_ocean ? ElevationRule::with_sign : ElevationRule::clamped);

    Import result;
    PlanetSettings& planet = result.settings;
    if (const auto name = shape_asset.find({"m_name"}); name && !trim(name->text()).empty())
        planet.name = name->text();
    planet.radius = radius_of(shape_asset)->number();
    if (const auto resolution = shape_asset.find({"resolution"}))
        planet.resolution = resolution->whole_number();
    planet.layers = read_layers(shape_asset, used);
    if (used == ElevationRule::with_sign || has_ocean) planet.ocean = {.height = 0};
    const bool has_colors = read_colors(color_asset, used, planet.color);
    if (colors && !has_colors) {
        throw InputError(
            {colors->source},
            "this asset has no color, gradient or biomes of the \"Procedural Planets\" tutorials; "
            "name the planet's color asset, or leave it out");
    }

    if (!rule && !planet.layers.empty()) {
        const char* reason = has_ocean    ? "the colors have an ocean gradient"
                             : has_colors ? "the colors have no ocean gradient"
                                          : "no color asset was given";
        result.notices.push_back(fmt::format(
            "assumed the {} elevation rule, since {}; if the terrain differs from Unity's, add "
            "--rule {}",
            has_ocean ? "signed" : "clamped", reason, has_ocean ? "clamped" : "signed"));
    }
    list_ignored(shape_asset, shape.source, result);
    if (colors) list_ignored(color_asset, colors->source, result);
    return result;
}

}  // namespace nebula
