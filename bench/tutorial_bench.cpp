#include <numeric>
#include <random>

#include "bake/mesh/mesh.h"
#include "workloads.h"

/// The `mesh` benchmark's planet as the Unity tutorials would make it, but compiled and with no
/// allocation to speak of: one point at a time, through simplex noise with a permutation table.
namespace nebula::bench {
namespace {

class TableSimplex {
public:
    TableSimplex() {
        std::iota(table_.begin(), table_.begin() + 256, 0);
        std::shuffle(table_.begin(), table_.begin() + 256, std::mt19937(1));
        std::copy_n(table_.begin(), 256, table_.begin() + 256);
    }

    float operator()(const Vec3f& p) const {
        const float skew = (p.x + p.y + p.z) * (1.0F / 3);
        const glm::ivec3 cell(floor_of(p.x + skew), floor_of(p.y + skew), floor_of(p.z + skew));
        const Vec3f o = p - Vec3f(cell) + static_cast<float>(cell.x + cell.y + cell.z) * (1.0F / 6);
        const glm::ivec3 one(o.x >= o.y && o.x >= o.z, o.y > o.x && o.y >= o.z,
                             o.z > o.x && o.z > o.y);
        const glm::ivec3 two(o.x >= o.y || o.x >= o.z, o.y > o.x || o.y >= o.z,
                             o.z > o.x || o.z > o.y);
        const glm::ivec3 first = cell & 255;
        return 32 * (corner(first, o) + corner(first + one, o - Vec3f(one) + 1.0F / 6) +
                     corner(first + two, o - Vec3f(two) + 1.0F / 3) + corner(first + 1, o - 0.5F));
    }

private:
    static int floor_of(float x) { return static_cast<int>(x) - (x < 0 ? 1 : 0); }

    [[gnu::always_inline]] float corner(const glm::uvec3& at, const Vec3f& offset) const {
        const float falloff = 0.6F - dot(offset, offset);
        if (falloff <= 0) return 0;
        const Vec3f& gradient = gradients_[table_[at.x + table_[at.y + table_[at.z]]] % 12];
        return falloff * falloff * (falloff * falloff) * dot(gradient, offset);
    }

    std::array<unsigned, 512> table_{};
    std::array<Vec3f, 12> gradients_{{{1, 1, 0},
                                      {-1, 1, 0},
                                      {1, -1, 0},
                                      {-1, -1, 0},
                                      {1, 0, 1},
                                      {-1, 0, 1},
                                      {1, 0, -1},
                                      {-1, 0, -1},
                                      {0, 1, 1},
                                      {0, -1, 1},
                                      {0, 1, -1},
                                      {0, -1, -1}}};
};

float layer(const TableSimplex& noise, Vec3f point, bool ridged) {
    float sum = 0;
    float amplitude = 0.05F;
    float weight = 1;
    for (int octave = 0; octave < 5; ++octave, point *= 2, amplitude /= 2) {
        const float signal = noise(point);
        const float value =
            ridged ? (1 - std::abs(signal)) * (1 - std::abs(signal)) * weight : (signal + 1) / 2;
        weight = std::clamp(0.8F * value, 0.0F, 1.0F);
        sum += value * amplitude;
    }
    return sum;
}

void tutorial_mesh(benchmark::State& state) {
    const TableSimplex noise;
    const std::vector<std::uint32_t> triangles = mesh_triangles({256});
    measure(state, face_count * 256 * 256, [&] {
        std::vector<Vec3f> points = sphere_points();
        for (Vec3f& point : points) {
            const float base = layer(noise, point, false);
            point *= 1 + base * (1 + layer(noise, 3.0F * point, false) +
                                 layer(noise, point + 7.0F, true));
        }
        std::vector<Vec3f> normals(points.size(), Vec3f(0));
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            const Vec3f& first = points[triangles[i]];
            const Vec3f area =
                cross(points[triangles[i + 1]] - first, points[triangles[i + 2]] - first);
            for (std::size_t k = 0; k < 3; ++k) normals[triangles[i + k]] += area;
        }
        for (Vec3f& normal : normals) normal = normalize(normal);
        benchmark::DoNotOptimize(normals);
    });
}

BENCHMARK(tutorial_mesh)->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
