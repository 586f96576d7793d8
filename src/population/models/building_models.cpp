#include "population/models/model_recipes.h"

namespace nebula {
namespace {

using enum BasicSwatch;

/// Windows in rows on the wall at y = -depth, with a door in the middle of the lowest if asked.
void add_windows(MeshBuilder& b, float half_width, float depth, int columns, int floors,
                 float floor_height, bool door = false) {
    const float bay = 2 * half_width / static_cast<float>(columns);
    const float y = -depth - 0.004F;
    for (int i = 0; i < columns * floors; ++i) {
        const int floor = i / columns;
        const bool is_door = door && i == columns / 2;
        const float x = -half_width + bay * (static_cast<float>(i % columns) + 0.5F);
        const float side = std::min(0.27F * bay, 0.3F * floor_height);
        const float low = floor_height * (static_cast<float>(floor) + (is_door ? 0 : 0.36F));
        const float high = floor_height * (static_cast<float>(floor) + 0.8F);
        // Not every room is lit.
        b.paint(is_door ? bark : window, is_door || b.between(0, 1) > 0.2F ? 1 : 0.35F);
        b.face({{x - side, y, low}, {x + side, y, low}, {x + side, y, high}, {x - side, y, high}});
    }
}

/// Its ridge runs along Y.
void add_wing(MeshBuilder& b, const Vec3f& origin, float turn, const Vec2f& half, int floors,
              float pitch) {
    constexpr float storey = 0.25F;
    const float eaves = storey * static_cast<float>(floors) + 0.02F;
    const float ridge = eaves + pitch * half.x;
    b.at(origin, turn).paint(rock).box({-half - 0.008F, -0.25F}, {half + 0.008F, 0.025F});
    b.paint(wall).prism({{-half.x, 0}, {half.x, 0}, {half.x, eaves}, {0, ridge}, {-half.x, eaves}},
                        -half.y, half.y);
    const Vec2f edge(half.x + 0.05F, eaves - 0.05F * pitch);
    for (const float side : {0.0F, 180.0F}) {
        b.at(origin, turn + side).paint(roof);
        b.prism({{0, ridge}, edge, edge + Vec2f(0.012F, 0.035F), {0, ridge + 0.045F}},
                -half.y - 0.04F, half.y + 0.04F);
        add_windows(b, half.x, half.y, 2, floors, storey);
        b.at(origin, turn + side + 90);
        add_windows(b, half.y, half.x, 3, floors, storey, side > 0);
    }
}

void add_block(MeshBuilder& b, float base, float half, int floors) {
    constexpr float storey = 0.095F;
    const float top = storey * static_cast<float>(floors) + 0.02F;
    b.at({0, 0, base}).paint(wall).box({-half, -half, -0.15F}, {half, half, top});
    b.paint(roof).box({-half - 0.01F, -half - 0.01F, top},
                      {half + 0.01F, half + 0.01F, top + 0.02F});
    for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
        b.at({0, 0, base}, turn);
        add_windows(b, half, half, half > 0.13F ? 3 : 2, floors, storey);
    }
}

}  // namespace

void build_house(MeshBuilder& b, int shape) {
    const int floors = shape == 1 ? 2 : 1;
    add_wing(b, {0, shape == 2 ? 0.12F : 0, 0}, 90, {shape == 2 ? 0.19F : 0.24F, 0.33F}, floors,
             shape == 1 ? 0.8F : 1);
    if (shape == 2) add_wing(b, {0.16F, -0.1F, 0}, 0, {0.15F, 0.2F}, 1, 1);
    const float eaves = 0.25F * static_cast<float>(floors);
    b.at({-0.17F, 0.14F, 0})
        .paint(rock)
        .box({-0.035F, -0.035F, eaves}, {0.035F, 0.035F, eaves + 0.32F});
}

void build_tower(MeshBuilder& b, int shape) {
    if (shape == 0) {
        add_block(b, 0, 0.165F, 6);
        add_block(b, 0.6F, 0.115F, 3);
        b.at(Vec3f(0)).paint(metal).strut({0, 0, 0.9F}, {0, 0, 1.08F}, 0.008F);
        return;
    }
    if (shape == 1) {
        add_block(b, 0, 0.125F, 7);
        b.at(Vec3f(0)).paint(roof).lathe({{0.21F, 0.7F}, {0.08F, 0.82F}, {0, 1.05F}}, {4});
        return;
    }
    // A round one, with a lantern.
    b.paint(wall).lathe(
        {{0.2F, -0.15F}, {0.17F, 0.05F}, {0.125F, 0.62F}, {0.18F, 0.66F}, {0.18F, 0.69F}},
        {8, 0, 0.85F});
    b.paint(roof).lathe({{0.158F, 0.25F}, {0.148F, 0.38F}}, {8});
    b.paint(window).lathe({{0.1F, 0.69F}, {0.1F, 0.8F}}, {8});
    b.paint(roof).lathe({{0.165F, 0.8F}, {0, 1}}, {8});
    b.paint(bark).box({-0.035F, -0.17F, 0}, {0.035F, -0.1F, 0.14F});
}

}  // namespace nebula
