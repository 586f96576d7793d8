#include "population/models/model_recipes.h"

namespace nebula {

using enum BasicSwatch;

void build_pine(MeshBuilder& b, int shape) {
    b.paint(bark).lathe({{0.05F, -0.12F}, {0.03F, 0.3F}}, {5});
    const auto tiers = static_cast<float>(3 + shape);
    const float width = 0.27F - 0.03F * static_cast<float>(shape);
    for (int tier = 0; tier < 3 + shape; ++tier) {
        const float up = static_cast<float>(tier) / tiers;
        const float base = 0.14F + 0.74F * up;
        b.paint(leaves, 0.85F + 0.2F * up).at(Vec3f(0), b.between(0, 60));
        b.lathe({{width * (1 - 0.72F * up), base}, {0, base + 0.12F + 0.8F / tiers}},
                {6, 0.09F, 0.72F});
    }
}

void build_broadleaf(MeshBuilder& b, int shape) {
    b.paint(bark).lathe({{0.075F, -0.14F}, {0.045F, 0.12F}, {0.035F, 0.55F}}, {5});
    if (shape == 2) {
        b.paint(leaves).at({0, 0, 0.6F}).lump({0.22F, 0.22F, 0.42F}, 0.12F);
        return;
    }
    b.paint(leaves).at({0, 0, 0.68F}).lump({0.3F, 0.3F, 0.28F}, 0.12F);
    for (int i = 0; i < 2 + shape; ++i) {
        const float angle =
            6.28F * static_cast<float>(i) / static_cast<float>(2 + shape) + b.between(0, 0.7F);
        const Vec3f center(0.23F * std::cos(angle), 0.23F * std::sin(angle),
                           b.between(0.42F, 0.56F));
        b.paint(bark).at(Vec3f(0)).strut({0, 0, 0.22F}, center, 0.022F, 3);
        b.paint(leaves, 0.9F)
            .at(center)
            .lump(Vec3f(0.19F, 0.19F, 0.16F) * b.between(0.85F, 1.1F), 0.12F);
    }
}

void build_mushroom(MeshBuilder& b, int shape) {
    const auto grow = [&](const Vec3f& foot, float size, float dome, float lean) {
        b.paint(wall)
            .at(foot, 0, lean)
            .lathe({{0.14F * size, -0.15F}, {0.09F * size, 0.6F * size}}, {5, 0, 0.8F});
        const auto ring = [&](float radius, float up) {
            return Vec2f(radius, 0.52F + dome * up) * size;
        };
        b.paint(roof).lathe({ring(0.44F, 0), ring(0.37F, 0.5F), ring(0.2F, 0.88F), ring(0, 1)},
                            {8});
        for (int spot = 0; spot < 5; ++spot) {
            const Vec2f place = spot % 2 == 0 ? ring(0.34F, 0.5F) : ring(0.19F, 0.84F);
            const Vec3f out(std::cos(1.3 * spot), std::sin(1.3 * spot), 0);
            const Vec3f middle = out * place.x + Vec3f(0, 0, place.y);
            b.paint(snow).strut(middle, middle + (out + Vec3f(0, 0, 1.2F)) * (0.025F * size),
                                0.055F * size, 5);
        }
    };
    grow(Vec3f(0), 1, shape == 1 ? 0.48F : 0.3F, 0);
    if (shape == 2) grow({0.3F, 0.15F, 0}, 0.55F, 0.4F, 22);
}

void build_cactus(MeshBuilder& b, int shape) {
    const auto column = [&](float radius, float from, float to) {
        b.lathe({{radius, from},
                 {1.1F * radius, to - 1.2F * radius},
                 {0.65F * radius, to - 0.25F * radius},
                 {0, to}},
                {7, 0, 0.8F});
    };
    b.paint(leaves);
    column(0.095F, -0.15F, 1);
    for (int arm = 0; arm <= shape; ++arm) {
        const float elbow = 0.32F + 0.13F * static_cast<float>(arm);
        const float turn = 360 * static_cast<float>(arm) / static_cast<float>(shape + 1);
        const Vec3f end(0.24F * std::cos(turn * degree), 0.24F * std::sin(turn * degree), elbow);
        b.at(Vec3f(0)).strut({0, 0, elbow - 0.04F}, end, 0.055F, 5);
        b.at(end);
        column(0.06F, -0.05F, b.between(0.24F, 0.36F));
    }
}

void build_rock(MeshBuilder& b, int shape) {
    b.paint(rock).at({0, 0, 0.08F}).lump({0.42F, 0.33F, shape == 0 ? 0.42F : 0.3F}, 0.22F, 0.8F);
    for (int i = 0; i < shape; ++i)
        b.at({i == 0 ? 0.38F : -0.2F, i == 0 ? 0.15F : -0.36F, 0}, 40)
            .lump({0.2F, 0.16F, 0.18F}, 0.22F, 0.8F);
}

void build_peak(MeshBuilder& b, int shape) {
    const auto rise = [&](const Vec3f& foot, float size) {
        b.paint(rock).at(foot, b.between(0, 60));
        b.lathe({{0.46F * size, -0.45F},
                 {0.37F * size, 0.05F * size},
                 {0.25F * size, 0.36F * size},
                 {0.14F * size, 0.62F * size},
                 {0, 0.9F * size}},
                {6, 0.2F, 0.75F});
    };
    rise(Vec3f(0), 1);
    if (shape > 0) rise({0.24F, 0.08F, 0}, 0.68F);
    if (shape > 1) rise({-0.16F, -0.2F, 0}, 0.55F);
    b.repaint_above(0.47F, snow);
}

}  // namespace nebula
