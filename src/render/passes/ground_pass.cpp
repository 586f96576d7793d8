#include "render/passes/ground_pass.h"

#include "bake/mesh/cube_sphere.h"
#include "core/math/curve.h"

#include "render/passes/shell_pass.h"

namespace nebula {
namespace {

constexpr unsigned all_quarters = 15;

/// As an eye would adapt: a star that fills the picture shows its surface, and a small one glares.
double brilliance_of(const BodyFrame& body) {
    const Camera& camera = body.frame().camera;
    const double share =
        camera.pixel_radius(body.body().position, body.body().radius) / camera.size().y;
    return std::lerp(14.0, body.planet().glows() ? 2.9 : 5.0, ramp(0.0, 0.3, share));
}

}  // namespace

void draw_tile(gl::Program& program, const BodyFrame& body, const ChosenTile& chosen,
               unsigned quarters, bool skirts) {
    const Tile& tile = *chosen.tile;
    const TileRecipe& recipe = body.ready().source.recipe;
    const Shape& shape = body.ready().source.planet->shape();
    const auto draw = [&](const IndexRange& range) {
        tile.geometry->draw_triangles(range.first, range.count);
    };
    // Deep enough for a neighbor that is some levels coarser.
    const double cell =
        std::ldexp(2.0 / static_cast<double>(recipe.cells), -static_cast<int>(tile.key.level));
    // From low down a skirt covers more pixels than its tile, so there it is kept short.
    const double relief =
        body.is_close() ? 0.25 * (cell + chosen.relief) : 0.3 * (shape.highest() - shape.lowest());
    program.set("skirt_depth", std::min(4 * cell, relief + cell * cell));
    program.set("morph_range", chosen.range);
    program.set("window", glm::vec4(0, 0, 1, 1));
    if (body.is_close()) {
        const Vec3 middle = tile.key.middle();
        const float height = tile.heights[0].x;
        program.set("tile_middle", glm::vec4(middle, height));
        program.set("tile_from_eye", Vec3f(middle * (1.0 + height) - body.eye()));
    }
    if (quarters == all_quarters && (skirts || recipe.is_fixed(tile.key)))
        return draw(tile.geometry->parts.whole);
    for (unsigned quarter = 0; quarter < 4; ++quarter) {
        if ((quarters >> quarter & 1U) == 0) continue;
        if (recipe.is_fixed(tile.key)) {
            const Vec2f corner = Vec2f(glm::uvec2(quarter % 2, quarter / 2)) / 2.0F;
            program.set("window", glm::vec4(corner, corner + 0.5F));
            draw(tile.geometry->parts.whole);
            continue;
        }
        draw(tile.geometry->parts.quarters[quarter]);
        if (skirts) draw(tile.geometry->parts.quarter_skirts[quarter]);
    }
}

void draw_ground(const BodyFrame& body, bool over_light) {
    const ReadyBody& ready = body.ready();
    const TileRecipe& recipe = ready.source.recipe;
    const Frame& frame = body.frame();
    const bool star = body.body().glow == Glow::star;
    const auto glow = static_cast<int>(tile_glow(*ready.source.planet));

    const bool glows = body.glows() || over_light;
    (body.quick ? frame.targets.depth_tested
     : glows    ? frame.targets.glowing
                : frame.targets.unlit)
        .bind();
    gl::Program& program = body.quick
                               ? use_with_shells(body, "quick_ground.vert", "quick_ground.frag",
                                                 {{"TILE_GLOW", glow}, {"FLAT", false}})
                               : frame.programs.use("ground.vert", "ground.frag",
                                                    {{"STAR", star},
                                                     {"TILE_GLOW", glow},
                                                     {"CLOSE", body.is_close()},
                                                     {"GLOWS", glows},
                                                     {"FINE", frame.quality.fine},
                                                     {"FIXED", recipe.resolution.has_value()},
                                                     {"FLAT", recipe.flat},
                                                     {"WIREFRAME", frame.view.wireframe}});
    body.place(program);
    program.set("brilliance", brilliance_of(body));
    program.set("face_share", 1 - 2.0 * tile_gutter / tile_texels);
    const gl::Enabled culling(GL_CULL_FACE);
    for (const ChosenTile& chosen : ready.tiles) {
        if ((chosen.uncovered & chosen.in_sight) == 0) continue;
        const Tile& tile = *chosen.tile;
        const CubeFace& face = cube_faces[tile.key.face];
        program.set("face_axes", glm::mat3(face.right, face.up, face.normal));
        program.set("datum", tile.datum);
        program.set("height_unit", tile.unit);
        if (tile.cover) program.set("cover_map", *tile.cover);
        program.set("color_map", tile.color);
        program.set("relief_map", tile.relief);
        if (tile.glow) program.set("glow_map", *tile.glow);
        draw_tile(program, body, chosen, chosen.uncovered & chosen.in_sight, true);
    }
}

}  // namespace nebula
