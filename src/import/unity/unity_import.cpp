#include "import/unity/unity_import.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "core/text.h"
#include "import/unity/unity_colors.h"

namespace nebula {
namespace {

std::optional<UnityNode> read_radius(const UnityNode& asset) {
    return asset.find({"planet_radius", "radius", "planet_raduis"});
}

std::optional<UnityNode> ocean_of(const UnityNode& asset) {
    return asset.find({"ocean_colour", "ocean_color", "ocean_gradient"});
}

std::optional<UnityNode> settings_of(const UnityNode& node) {
    return node.find({"noise_settings", "settings"});
}

/// By its keys, since projects give it all sorts of names.
std::optional<UnityNode> unnamed_noise_in(const UnityNode& node) {
    return node.find_holding({"filter_type", "filter", "base_roughness", "base_frequency"});
}

/// A cut inside a filter's block loses numbers that are needed. After one, the file may also be
/// from a project that writes only the block in use.
std::vector<UnityNode> whole_items(const UnityNode& list, std::vector<std::string>& doubts) {
    if (const auto key = list.first_key_cut_off()) {
        const std::string cut =
            fmt::format("its last entry stops before {}, which the one above it has", *key);
        if (!ascii_lowercase(*key).ends_with("noisesettings"))
            list.complain("this file is cut short: " + cut + "; save it from Unity again");
        doubts.push_back(cut);
    }
    return list.items();
}

bool is_masked(const UnityNode& layer) {
    return layer.number_or({"use_first_layer_as_mask", "use_first_layer_mask",
                            "use_firt_layer_as_mask", "use_fisrt_layer_as_mask", "use_mask"},
                           0) != 0;
}

/// `node` holds the filter's number and then its parameters, or a block of them for each filter.
Layer read_noise(const UnityNode& node, ElevationRule rule, std::vector<std::string>& doubts) {
    const auto filter = node.find({"filter_type", "filter"});
    if (filter && filter->number() != 0 && filter->number() != 1) {
        filter->complain(fmt::format(
            "filter {} is this project's own; only 0 (simple) and 1 (ridged) can be imported",
            filter->text()));
    }
    const bool ridged = filter && filter->number() == 1;
    const auto simple_block = node.find({"simple_noise_settings", "basic_noise_settings"});
    const auto ridged_block = node.find({"ridgid_noise_settings", "rigid_noise_settings",
                                         "ridged_noise_settings", "ridge_noise_settings"});
    if (simple_block && ridged_block && !filter)
        node.complain(
            "this layer does not say which of its two filters it uses; name that key filterType");
    if (const auto& stale = ridged ? simple_block : ridged_block) stale->dismiss();
    if (simple_block && ridged_block && ridged_block->ends_the_file()) {
        if (const auto key = ridged_block->stops_short_of(*simple_block))
            doubts.push_back("it ends before a filter's " + *key);
    }
    const UnityNode block = (ridged ? ridged_block : simple_block).value_or(node);

    Layer layer{.kind = ridged ? LayerKind::ridged : LayerKind::fractal,
                .noise = NoiseKind::classic};
    if (const auto seed = block.find({"seed"}))
        layer.seed = static_cast<std::uint32_t>(seed->whole_number());
    layer.strength = block.get({"strength", "noise_strength", "strenght"}).number();
    // A loop up to a negative count runs no times.
    layer.octaves = std::max<std::int64_t>(
        block.get({"num_layers", "number_of_layers", "n_layers", "layers_count", "octave_count"})
            .whole_number(),
        0);
    layer.frequency = block.get({"base_roughness", "base_frequency"}).number();
    layer.lacunarity = block.get({"roughness", "lacunarity"}).number();
    layer.persistence = block.get({"persistence", "persistance"}).number();
    if (const auto center = block.find({"centre", "center"})) {
        layer.offset = {center->get({"x"}).number(), center->get({"z"}).number(),
                        center->get({"y"}).number()};
    }
    const auto threshold =
        block.find({"min_value", "ground_level", "min_val", "minimum", "min_noise"});
    if (!threshold && filter && block.ends_the_file())
        doubts.emplace_back("it ends with no minValue");
    layer.ground_level = threshold ? threshold->number() : 0;
    layer.clamp = threshold && rule == ElevationRule::clamped;
    const auto weight = block.find({"weight_multiplier"});
    if (ridged && weight) layer.ridge_weight = weight->number();
    if (ridged && !weight && threshold && block.ends_the_file())
        doubts.emplace_back("it ends with no weightMultiplier");
    return layer;
}

std::vector<Layer> read_layers(const UnityNode& asset, ElevationRule rule,
                               std::vector<std::string>& doubts) {
    auto list = asset.find({"noise_layers"});
    if (!list) list = asset.find_holding({"use_first_layer_as_mask"});
    if (asset.number_or({"object_type"}, 1) == 0) {
        if (list) list->dismiss();
        return {};
    }
    if (!list)
        return settings_of(asset) ? std::vector{read_noise(*settings_of(asset), rule, doubts)}
                                  : std::vector<Layer>{};
    std::vector<Layer> layers;
    for (const UnityNode& item : whole_items(*list, doubts)) {
        auto settings = settings_of(item);
        if (!settings && !item.find({"filter_type", "filter"})) settings = unnamed_noise_in(item);
        Layer layer = read_noise(settings.value_or(item), rule, doubts);
        layer.name = fmt::format("layer {}", layers.size() + 1);
        layer.enabled = item.number_or({"enabled", "enable", "is_enabled"}, 1) != 0;
        if (is_masked(item) && !layers.empty()) {
            layer.mask = layers.front().name;
            layer.mask_mode = MaskMode::with_sign;
        }
        layers.push_back(layer);
    }
    return layers;
}

void read_biomes(const UnityNode& block, ElevationRule rule, Palette& palette,
                 std::vector<std::string>& doubts) {
    const double strength = block.number_or({"noise_strength", "noise_strenght"}, 0);
    auto noise = block.find({"noise", "noise_settings"});
    if (!noise) noise = unnamed_noise_in(block);
    if (!noise && strength != 0)
        block.complain(
            "these biomes have a noiseStrength but no noise to bend their borders; name the key "
            "that holds its settings noise");
    // Unity takes the offset from the noise; moving every border the other way does the same.
    const double shift = block.number_or({"noise_offset"}, 0) * strength;
    for (const UnityNode& item : whole_items(block.get({"biomes"}), doubts)) {
        const UnityGradient gradient = unity_gradient(item.get({"gradient"}));
        const auto tint = item.find({"tint"});
        palette.biomes.push_back(
            {round_to_digits(item.number_or({"start_height", "start_latitude"}, 0) + shift, 9),
             gradient.first, gradient.second, tint ? unity_color(*tint) : Color{},
             item.number_or({"tint_percent", "tint_percentage"}, 0)});
    }
    const auto blend = block.find({"blend_amount", "blend_amout"});
    if (!blend && block.ends_the_file()) doubts.emplace_back("it ends with no blendAmount");
    palette.biome_blend = blend ? blend->number() : 0;
    if (noise) {
        // Unity ignores these two here, so they only have to count as read.
        noise->find({"enabled"});
        is_masked(*noise);
        palette.biome_noise = read_noise(*noise, rule, doubts);
        palette.biome_noise->strength =
            round_to_digits(palette.biome_noise->strength * strength, 9);
    }
    if (!palette.biomes.empty())
        palette.gradient = *palette.biomes[palette.biomes.size() / 2].gradient;
}

/// False if the asset has no colors of any kind.
bool read_colors(const UnityNode& asset, ElevationRule rule, Palette& palette,
                 std::vector<std::string>& doubts) {
    const auto ocean = ocean_of(asset);
    const auto biomes = asset.find({"biome_colour_settings", "biome_color_settings"});
    const auto gradient = asset.find({"gradient"});
    const auto flat =
        asset.find({"planet_colour", "planet_color", "color", "colour", "base_color"});
    if (flat) palette.gradient = {{0, unity_color(*flat)}};
    if (gradient) std::tie(palette.gradient, palette.blend) = unity_gradient(*gradient);
    if (biomes) read_biomes(*biomes, rule, palette, doubts);
    if (ocean) std::tie(palette.sea, palette.sea_blend) = unity_gradient(*ocean, true);
    return ocean || biomes || gradient || flat;
}

/// `doubts` are signs that the file is cut short.
void report_on(const AssetFile& file, const UnityNode& asset, std::vector<std::string> doubts,
               Import& result) {
    const std::string& source = file.source;
    if (!file.text.ends_with('\n') && !file.text.ends_with('\r'))
        doubts.emplace_back("its last line has no end");
    if (!doubts.empty())
        result.warnings.push_back(
            fmt::format("{} may be cut short, since {}; if so, save it from Unity again", source,
                        list_of(doubts, "and")));
    if (const auto& guesses = asset.guesses(); !guesses.empty())
        result.notices.push_back(
            fmt::format("{}: read {}", source, list_of({guesses.begin(), guesses.end()}, "and")));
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
    if (read_radius(shape)) return;
    if (shape.find({"height_map_compute", "shading_data_compute", "atmosphere_shader",
                    "depth_multiplier"})) {
        throw InputError(
            {source},
            "this asset is from the \"Solar System\" project, whose terrain is made by compute "
            "shaders and "
            "cannot be imported; only those of the \"Procedural Planets\" tutorials can");
    }
    Palette unused;
    std::vector<std::string> unheeded;
    throw InputError(
        {source}, read_colors(shape, ElevationRule::clamped, unused, unheeded)
                      ? "this is a color asset; name the shape asset first, and this one after it"
                      : "this asset has no planet radius, so it is cut short or is not a shape of "
                        "the \"Procedural Planets\" tutorials; name one that is");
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
    planet.radius = read_radius(shape_asset)->number();
    if (const auto resolution = shape_asset.find({"resolution"}))
        planet.resolution = resolution->whole_number();
    std::vector<std::string> shape_doubts;
    std::vector<std::string> color_doubts;
    planet.layers = read_layers(shape_asset, used, shape_doubts);
    if (used == ElevationRule::with_sign || has_ocean) planet.ocean = {.height = 0};
    const bool has_colors =
        read_colors(color_asset, used, planet.color, colors ? color_doubts : shape_doubts);
    if (colors && !has_colors) {
        throw InputError(
            {colors->source},
            "this asset has no color, gradient or biomes of the \"Procedural Planets\" tutorials; "
            "name the planet's color asset, or leave it out");
    }

    result.rule_is_guessed = !rule && !planet.layers.empty();
    if (result.rule_is_guessed) {
        const char* reason = has_ocean    ? "the colors have an ocean gradient"
                             : has_colors ? "the colors have no ocean gradient"
                                          : "no color asset was given";
        result.notices.push_back(fmt::format(
            "assumed the {} elevation rule, since {}; if the terrain differs from Unity's, add "
            "--rule {}",
            has_ocean ? "signed" : "clamped", reason, has_ocean ? "clamped" : "signed"));
    }
    if (planet.layers.empty() && shape_asset.number_or({"object_type"}, 1) != 0)
        result.notices.push_back(shape.source +
                                 " has no noise layers, so the planet is a smooth ball; if it had "
                                 "some in Unity, the file is cut short");
    report_on(shape, shape_asset, shape_doubts, result);
    if (colors) report_on(*colors, color_asset, color_doubts, result);
    return result;
}

}  // namespace nebula
