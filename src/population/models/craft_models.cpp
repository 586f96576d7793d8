#include "population/models/model_recipes.h"

namespace nebula {
namespace {

using enum BasicSwatch;

/// With its bow toward -Y, and the waterline at 0.
void add_hull(MeshBuilder& b, BasicSwatch planks, float beam) {
    const std::array<Vec3f, 7> rail{{{0, -0.5F, 0.13F},
                                     {0.75F * beam, -0.24F, 0.1F},
                                     {beam, 0.1F, 0.085F},
                                     {0.7F * beam, 0.45F, 0.095F},
                                     {-0.7F * beam, 0.45F, 0.095F},
                                     {-beam, 0.1F, 0.085F},
                                     {-0.75F * beam, -0.24F, 0.1F}}};
    const auto keel = [](const Vec3f& point) {
        return Vec3f(0.6F * point.x, 0.8F * point.y, -0.04F);
    };
    for (std::size_t i = 0; i < rail.size(); ++i) {
        const Vec3f& next = rail[(i + 1) % rail.size()];
        b.paint(planks).face({keel(rail[i]), keel(next), next, rail[i]});
        b.paint(bark, 1.25F).face({{0, 0, 0.08F}, rail[i], next});
    }
}

/// Thick enough to have two sides, and to cast a shadow.
void add_sail(MeshBuilder& b, const Vec3f& tack, const Vec3f& clew, const Vec3f& head) {
    const Vec3f belly = (tack + clew + head) / 3.0F + Vec3f(0.05F, 0, 0);
    b.paint(snow);
    for (const auto& [from, to] : {std::pair(tack, clew), {clew, head}, {head, tack}})
        b.face({from, to, belly});
    b.face({head, clew, tack});
}

void add_panel(MeshBuilder& b, float from, int cells, float width) {
    b.paint(metal).strut({0, 0, 0}, {from + 0.125F * static_cast<float>(cells), 0, 0}, 0.008F);
    for (int cell = 0; cell < cells; ++cell) {
        const float x = from + 0.125F * static_cast<float>(cell);
        b.paint(roof).box({x, -width, -0.01F}, {x + 0.113F, width, 0.01F});
    }
}

}  // namespace

void build_boat(MeshBuilder& b, int shape) {
    add_hull(b, shape == 0 ? bark : roof, shape == 2 ? 0.15F : 0.17F);
    if (shape == 0) {
        b.paint(bark).strut({0, -0.08F, 0.05F}, {0, -0.08F, 0.9F}, 0.014F);
        add_sail(b, {0, -0.06F, 0.19F}, {0.07F, 0.4F, 0.19F}, {0, -0.06F, 0.88F});
        add_sail(b, {0, -0.48F, 0.16F}, {0.05F, -0.11F, 0.17F}, {0, -0.1F, 0.76F});
        b.paint(window).box({-0.025F, 0.38F, 0.09F}, {0.025F, 0.43F, 0.15F});
        return;
    }
    const float bridge = shape == 1 ? -0.08F : 0.22F;
    b.paint(snow).box({-0.09F, bridge, 0.05F}, {0.09F, shape == 1 ? 0.24F : 0.38F, 0.2F});
    b.paint(window).box({-0.075F, bridge + 0.01F, 0.2F}, {0.075F, bridge + 0.13F, 0.25F});
    b.paint(snow).box({-0.095F, bridge - 0.01F, 0.25F}, {0.095F, bridge + 0.15F, 0.275F});
    if (shape == 1) {
        b.paint(roof, 0.8F).strut({0, 0.16F, 0.2F}, {0, 0.18F, 0.37F}, 0.04F, 6);
        return;
    }
    for (int stack = 0; stack < 3; ++stack) {
        const float y = -0.28F + 0.16F * static_cast<float>(stack);
        b.paint(std::array{leaves, wall, metal}.at(static_cast<std::size_t>(stack)))
            .box({-0.085F, y, 0.05F}, {0.085F, y + 0.145F, b.between(0.16F, 0.23F)});
    }
}

void build_platform(MeshBuilder& b, int shape) {
    for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
        b.at(Vec3f(0), turn)
            .paint(roof)
            .strut({0.26F, 0.26F, -0.1F}, {0.24F, 0.24F, 0.26F}, 0.045F, 6);
        b.paint(metal).strut({0.25F, 0.25F, 0.02F}, {0.24F, -0.24F, 0.24F}, 0.012F);
    }
    b.at(Vec3f(0)).paint(metal, 0.85F).box({-0.34F, -0.34F, 0.25F}, {0.34F, 0.34F, 0.3F});
    b.paint(wall).box({-0.3F, 0.04F, 0.3F}, {0.04F, 0.3F, 0.48F});
    b.paint(window).box({-0.305F, 0.035F, 0.39F}, {0.045F, 0.305F, 0.43F});
    b.at({0.15F, -0.14F, 0.3F});
    if (shape == 0) {
        for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
            b.at({0.15F, -0.14F, 0.3F}, turn)
                .paint(roof)
                .strut({0.1F, 0.1F, 0}, {0.02F, 0.02F, 0.62F}, 0.013F);
            b.strut({0.1F, 0.1F, 0}, {0.06F, -0.06F, 0.3F}, 0.008F);
        }
        b.paint(window).box({-0.03F, -0.03F, 0.62F}, {0.03F, 0.03F, 0.67F});
    } else if (shape == 1) {
        b.paint(snow).lathe(
            {{0.15F, 0}, {0.165F, 0.1F}, {0.125F, 0.21F}, {0.06F, 0.26F}, {0, 0.27F}}, {8});
    } else {
        b.paint(snow).strut(Vec3f(0), {0, 0, 0.45F}, 0.022F, 5);
        for (const double angle : {0.3, 2.4, 4.5})
            b.strut({0, -0.03F, 0.45F},
                    Vec3f(0.26 * std::cos(angle), -0.03, 0.45 + 0.26 * std::sin(angle)), 0.016F, 3);
    }
}

void build_satellite(MeshBuilder& b, int shape) {
    b.paint(metal);
    if (shape == 0) {
        b.box({-0.07F, -0.07F, -0.08F}, {0.07F, 0.07F, 0.09F});
    } else {
        b.at(Vec3f(0), 90, 90)
            .lathe(
                {{0.045F, -0.22F}, {0.07F, -0.15F}, {0.07F, 0.12F}, {0.05F, 0.14F}, {0.05F, 0.24F}},
                {8});
    }
    for (const float turn : {0.0F, 180.0F}) {
        for (const float y : shape == 2 ? std::vector{-0.1F, 0.1F} : std::vector{0.0F}) {
            b.at({0, y, 0}, turn);
            add_panel(b, 0.11F, 3, shape == 2 ? 0.06F : 0.09F);
        }
    }
    b.at(Vec3f(0)).paint(snow).lathe({{0.02F, 0.07F}, {0.075F, 0.12F}, {0.1F, 0.165F}}, {8});
    b.paint(metal).strut({0, 0, 0.1F}, {0, 0, 0.24F}, 0.006F);
    b.paint(window).box({-0.014F, -0.014F, 0.23F}, {0.014F, 0.014F, 0.258F});
}

void build_rocket(MeshBuilder& b, int shape) {
    // A slender launcher, one with boosters, and a stout lander.
    const float r = shape == 2 ? 0.13F : 0.058F;
    b.paint(metal, 0.5F).lathe({{0.75F * r, 0.02F}, {0.4F * r, 0.09F}}, {12});
    b.paint(snow).lathe({{0.8F * r, 0.08F}, {r, 0.16F}, {r, 0.52F}}, {16});
    b.paint(roof).lathe({{r, 0.52F}, {r, 0.57F}}, {16});
    b.paint(snow).lathe({{r, 0.57F}, {r, 0.72F}, {0.8F * r, 0.83F}}, {16});
    b.paint(roof).lathe({{0.8F * r, 0.83F}, {0.45F * r, 0.93F}, {0, 1}}, {16});
    b.paint(window).box({-0.25F * r, -1.03F * r, 0.65F}, {0.25F * r, 0, 0.65F + 0.5F * r});
    for (const float turn : {45.0F, 135.0F, 225.0F, 315.0F}) {
        b.at(Vec3f(0), turn)
            .paint(roof)
            .prism({{0.9F * r, 0.12F}, {r + 0.09F, 0.02F}, {r + 0.09F, 0.13F}, {0.9F * r, 0.3F}},
                   -0.006F, 0.006F);
        b.paint(metal).strut({r + 0.085F, 0, 0.06F}, {r + 0.095F, 0, -0.02F}, 0.009F, 6);
    }
    if (shape != 1) return;
    for (const float x : {-0.09F, 0.09F}) {
        b.at({x, 0, 0})
            .paint(snow, 0.92F)
            .lathe({{0.025F, 0.03F}, {0.034F, 0.08F}, {0.034F, 0.42F}}, {12});
        b.paint(roof).lathe({{0.034F, 0.42F}, {0, 0.5F}}, {12});
    }
}

}  // namespace nebula
