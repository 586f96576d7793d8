#pragma once

#include <span>

#include "core/math/hash.h"
#include "planet/settings/ground_settings.h"
#include "population/scatter/sprigs.h"

/// The models of scattered plants and stones. They stand on their origin with +Z up, and are about
/// 1 high or wide. Their shapes are no part of the format.
namespace nebula {

struct LifelikeVertex {
    Vec3f position{0};
    float openness = 1;  ///< The share of the sky's light that gets to it.
    Vec3f normal{0, 0, 1};
    float tinted = 1;  ///< 1 takes the prop's own color, and 0 its model's stem color.
    Vec2f uv{0.5F};
    float sprig = 0;
    float shade = 1;
};

struct LifelikeMesh {
    std::vector<LifelikeVertex> vertices;
    std::vector<std::uint32_t> triangles;
    Color stem_color;
    bool is_solid = false;  ///< No light comes through it.

    // An upright cylinder that holds it.
    float radius = 0;
    float bottom = 0;
    float top = 0;
};

inline constexpr std::size_t lifelike_shapes = 3;

LifelikeMesh lifelike_mesh(ScatterModel model, std::size_t shape);

class LifelikeBuilder {
public:
    explicit LifelikeBuilder(std::uint64_t seed) : random_(seed, 0) {}

    float between(float low, float high) { return static_cast<float>(random_.uniform(low, high)); }
    Vec3f within_ball();

    /// Level, at an angle in radians.
    static Vec3f outward(float angle) { return {std::cos(angle), std::sin(angle), 0}; }

    struct Ring {
        Vec3f center;
        float radius;
        float openness = 0.6F;
    };
    /// A trunk or a branch. `look` gives its vertices' tint and sprig.
    void tube(std::span<const Ring> rings, std::uint32_t sides, const LifelikeVertex& look = bark);

    struct Rung {
        Vec3f center;
        Vec3f side;  ///< From there to the right edge.
        Vec3f normal;
        float openness = 1;
        float shade = 1;
    };
    /// A sheet that carries one sprig from its first rung to its last. With a `fold`, its edges
    /// hang down by that share of its half width.
    void ribbon(std::span<const Rung> rungs, Sprig sprig, float tinted = 1, float fold = 0);

    static constexpr LifelikeVertex bark{.tinted = 0, .sprig = static_cast<float>(Sprig::bark)};

    LifelikeMesh mesh;

private:
    /// Joins the last rows of vertices, which have so many each.
    void join_rows(std::size_t rows, std::uint32_t columns);

    Random random_;
};

// trees.cpp
void grow_spruce(LifelikeBuilder& b);
void grow_oak(LifelikeBuilder& b);
void grow_birch(LifelikeBuilder& b);
void grow_palm(LifelikeBuilder& b);
void grow_acacia(LifelikeBuilder& b);
void grow_shrub(LifelikeBuilder& b);

// undergrowth.cpp
void grow_cactus(LifelikeBuilder& b);
void grow_fern(LifelikeBuilder& b);
void grow_grass(LifelikeBuilder& b);
void grow_flowers(LifelikeBuilder& b);
void carve_boulder(LifelikeBuilder& b);
void carve_stone(LifelikeBuilder& b);

}  // namespace nebula
