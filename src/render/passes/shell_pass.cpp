#include "render/passes/shell_pass.h"

#include "bake/textures/air_tables.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/ground/fine_ground.h"

namespace nebula {
namespace {

constexpr double corona_reach = 7;

/// How many materials have detail to add: none unless a texel of theirs is larger than a pixel.
int detailed_materials(const BodyFrame& body) {
    const std::vector<MaterialSettings>& materials = body.planet().settings().color.materials;
    const bool near = std::ranges::any_of(materials, [&](const MaterialSettings& material) {
        return material.size > 256 * 0.6 * body.footprint() && body.altitude() < 1.5;
    });
    return near && !body.is_close() && body.frame().quality.fine && !body.frame().view.flat
               ? static_cast<int>(materials.size())
               : 0;
}

void set_materials(gl::Program& program, const BodyFrame& body) {
    const Palette& palette = body.planet().settings().color;
    const Shape& shape = body.planet().shape();
    // A band that reaches an end of its scale does not fade there.
    const auto band = [](double low, double high, double blend, double top) {
        const Vec2 fade(-blend / 2 - 1e-4, blend / 2);
        return glm::vec4((low > 0 ? low : -1e3) + fade, (high < top ? high : 1e3) + fade);
    };
    std::vector<glm::vec4> heights;
    std::vector<glm::vec4> slopes;
    std::vector<Vec3f> looks;
    for (const MaterialSettings& m : palette.materials) {
        heights.push_back(band(m.min_height, m.max_height, m.height_blend, 1));
        slopes.push_back(band(m.min_slope, m.max_slope, m.slope_blend, 90));
        // The shader knows no masks, so those have only the detail that is baked into the tiles.
        looks.emplace_back(m.size, m.bumpiness, m.mask || m.avoid ? 0 : m.opacity);
    }
    const float base = shape.surface(shape.base_lowest());
    program.set("material_heights", heights);
    program.set("material_slopes", slopes);
    program.set("material_looks", looks);
    program.set("land_range", Vec2f(base, std::max(shape.base_highest() - base, 1e-9F)));
    program.set("triplanar_sharpness", palette.triplanar_sharpness);
    program.set("detail_maps", body.ready().textures->detail(body.planet()));
}

/// All that moves with it repeats, so it can stay small enough for a float.
double wave_clock(const BodyFrame& body) {
    return std::fmod(body.frame().view.time * body.planet().settings().color.water.wave_speed / 4,
                     140);
}

void set_water(gl::Program& program, const BodyFrame& body) {
    const Palette& palette = body.planet().settings().color;
    const Shape& shape = body.planet().shape();
    const WaterSettings& water = palette.water;
    program.set("water_map", *body.ready().textures->water);
    program.set("sea_radius", 1.0 + *shape.sea_level());
    program.set("per_depth", 1 / std::max(*shape.sea_level() - shape.base_lowest(), 1e-9F));
    program.set("sea_roughness", palette.sea_roughness);
    program.set("murkiness", 2 / std::max(water.clarity, 1e-6));
    program.set("per_foam_reach", 1 / std::max(0.02 * water.foam, 1e-9));
    program.set("foam_color", to_linear(water.foam_color));
    program.set("wave_slope", water.waves);
    program.set("wave_size", water.wave_size);
    program.set("wave_clock", wave_clock(body));
}

/// Where the camera is in each size of the shaders' noise, which floats could not work out.
void set_close_ground(gl::Program& program, const BodyFrame& body) {
    std::array<glm::vec4, 16> rungs{};  // As in shaders/close/grain.glsl.
    for (std::size_t i = 0; i < rungs.size(); ++i) {
        const double size = 0.008 * std::pow(3.1, i);
        rungs[i] = {glm::mod(body.eye() * (body.meters() / size), 7.0), size};
    }
    program.set("rungs", rungs);
    program.set("eye_height", (length(body.eye()) - 1) * body.meters());
    program.set("strata", body.planet().shape().fine()->settings().cliffs > 0
                              ? body.planet().shape().fine()->settings().strata
                              : 0.0);
    const WaterSettings& water = body.planet().settings().color.water;
    program.set("wave_slope", water.waves);
    program.set("wave_size", water.wave_size);
    program.set("wave_clock", wave_clock(body));
}

void set_seasons(gl::Program& program, const BodyFrame& body) {
    const Shape& shape = body.planet().shape();
    program.set("season_map", *body.ready().textures->seasons);
    program.set("season", body.body().season);
    const float base = shape.altitude(body.sea_level());
    program.set("cooling",
                Vec2f(base, shape.altitude(body.sea_level() + 1) - base) * SeasonalClimate::lapse);
    program.set("snow_color",
                body.planet().settings().color.climate.value_or(ClimateSettings{}).ice.rgb);
}

void set_air(gl::Program& program, const AtmosphereSettings& settings) {
    const AirMedium air(settings);
    program.set("gas_scattering", Vec3f(air.gas));
    program.set("haze_scattering", Vec3f(air.haze));
    program.set("haze_extinction", air.haze_extinction);
    program.set("ozone_absorption", Vec3f(air.ozone));
    const AirProfile profile(settings);
    program.set("air_sharpness", profile.sharpness);
    program.set("ground_veil", profile.ground_veil);
    program.set("air_thickness", profile.thickness);
}

void draw_rings(const BodyFrame& body, bool near_half) {
    const auto& rings = body.planet().settings().rings;
    if (!rings) return;
    body.use("screen.vert", "rings.frag", {}).set("side", near_half ? -1.0 : 1.0);
    const gl::Blending blending(GL_ONE_MINUS_SRC_ALPHA);
    body.frame().fill_sphere(body.body().position, body.body().radius * rings->outer_radius);
}

void draw_corona(const BodyFrame& body) {
    gl::Program& program = body.use("screen.vert", "corona.frag", {});
    program.set("color", to_linear(body.body().color) * body.body().tint);
    program.set("reach", corona_reach);
    program.set("totality", double{body.frame().view.totality});
    program.set("phase", static_cast<double>(body.planet().settings().seed % 97));
    const gl::Blending blending(GL_ONE);
    body.frame().fill_sphere(body.body().position, body.body().radius * corona_reach);
}

bool shows_waves(const BodyFrame& body) {
    const WaterSettings& water = body.planet().settings().color.water;
    return body.ready().textures->water && !body.frame().view.flat && water.waves > 0 &&
           water.wave_size > 2 * body.footprint();
}

/// Runs the program in use wherever the planet's shells may show.
void fill_shells(gl::Program& program, const BodyFrame& body) {
    const double reach = shell_reach(body.planet());
    if (body.quick) return body.fill_limb(program, reach);
    body.frame().fill_sphere(body.body().position,
                             body.body().radius * std::max(reach, body.ground_bound()));
}

void draw_planet(const BodyFrame& body) {
    const Planet& planet = body.planet();
    if (body.quick && !planet.settings().atmosphere && !planet.settings().clouds) return;
    const SceneTargets& targets = body.frame().targets;
    const char* vertex_file = body.quick ? "limb.vert" : "screen.vert";
    if (targets.behind) {
        targets.behind->framebuffer.bind();
        gl::Program& copy = body.frame().programs.use(vertex_file, "copy.frag");
        copy.set("source", targets.light);
        fill_shells(copy, body);
        targets.shells.bind();
    }
    gl::Program& program =
        use_with_shells(body, vertex_file, "shells.frag",
                        {{"QUICK", body.quick}, {"DUAL_BLENDING", !targets.behind.has_value()}});
    program.set("reach", shell_reach(planet));
    program.set("solid_reach", body.ground_bound());
    // The second output is what gets through, channel by channel.
    std::optional<gl::Blending> blending;
    if (targets.behind) {
        program.set("behind", targets.behind->texture);
    } else {
        blending.emplace(gl::second_output_color);
    }
    fill_shells(program, body);
}

}  // namespace

bool can_be_quick(const BodyFrame& body) {
    return !body.frame().quality.fine && body.body().glow == Glow::none && body.lights() == 1 &&
           !body.ready().source.recipe.resolution && !body.frame().view.wireframe &&
           (body.ready().props == nullptr || body.ready().props->calls() == 0) &&
           body.altitude() > 0.2 && length(body.eye()) > 1.01 * shell_reach(body.planet());
}

gl::Program& use_with_shells(const BodyFrame& body, std::string_view vertex_file,
                             std::string_view fragment_file, gl::Switches switches) {
    const PlanetSettings& settings = body.planet().settings();
    const QualityLevel& quality = body.frame().quality;
    const bool water = body.ready().textures->water.has_value();
    const bool clouds = body.ready().clouds != nullptr;
    const int materials = detailed_materials(body);
    const bool physical = settings.atmosphere && settings.atmosphere->style == AirStyle::physical;
    const bool cloud_detail =
        clouds && quality.fine && body.footprint() * body.ready().clouds->size().x < 1;
    switches.insert(switches.end(),
                    {{"MATERIALS", materials},
                     {"WATER", water},
                     {"SEASONS", body.ready().textures->seasons.has_value()},
                     {"WAVES", !body.quick && shows_waves(body)},
                     {"CLOUD_DETAIL", cloud_detail},
                     {"AIR_STEPS", physical ? quality.air_steps : 0},
                     {"INSIDE", length(body.eye()) < 1.2 * shell_reach(body.planet())}});
    // It is slow in software, and from afar the seams of the clouds' cube do not show.
    gl::filter_across_cube_edges(quality.fine || body.altitude() < 0.5);
    gl::Program& program = body.use(vertex_file, fragment_file, switches);
    program.set("bounce", body.frame().view.flat ? 0 : 0.5);  // It would vary across a facet.
    if (materials > 0) set_materials(program, body);
    if (body.is_close()) set_close_ground(program, body);
    if (water) set_water(program, body);
    if (body.ready().textures->seasons) set_seasons(program, body);
    if (settings.atmosphere) set_air(program, *settings.atmosphere);
    if (clouds) program.set("cloud_color", to_linear(settings.clouds->color));
    return program;
}

void draw_shells(const BodyFrame& body) {
    draw_rings(body, false);
    body.body().glow == Glow::star ? draw_corona(body) : draw_planet(body);
    draw_rings(body, true);
}

}  // namespace nebula
