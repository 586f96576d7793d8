#pragma once

#include <compare>
#include <string>
#include <vector>

#include "core/work/progress.h"
#include "planet/features/mask.h"
#include "planet/ground/face_grid.h"
#include "planet/planet.h"

/// Plants and stones by density. Each cell of a grid places its own, so there is no limit to their
/// number, and a place always has the same ones. Where they stand is part of format 1.
namespace nebula {

/// A [[scatter]] with all that it left out filled in.
struct ScatterKind {
    ScatterModel model = ScatterModel::stone;
    std::string name;
    Habitat habitat = Habitat::anywhere;
    double density = 0;  ///< On a square meter.
    double size = 1;
    double variety = 0;
    double max_slope = 90;
    std::optional<Color> color;
    std::optional<std::string> mask;
    std::shared_ptr<const Mask> where;  ///< Null for everywhere. It needs the planet.
    std::uint64_t seed = 0;
    std::int64_t cells = 1;  ///< Along the edge of a face. Each has 8 by 8 candidates.

    /// Grass and pebbles, of which a hectare has thousands.
    bool is_ground_cover() const { return density >= 0.1 && size < 1.5; }
};

/// Empty for a planet with no fine ground.
std::vector<ScatterKind> scatter_kinds(const Planet& planet);

struct Scattered {
    Vec3 direction{0, 0, 1};
    float height = 0;  ///< Of its base, in radii.
    float size = 1;    ///< In meters.
    float turn = 0;    ///< About the vertical, in radians.
    Color color;
    std::uint32_t id = 0;  ///< Picks its shape.

    Vec3 position() const { return direction * (1.0 + height); }

    /// From its model's frame to the planet's.
    glm::dmat3 axes() const;
};

/// What lists of props call their group and their mesh.
inline constexpr const char* scattered_group = "scatter";
std::string scattered_mesh_name(const ScatterKind& kind, std::uint32_t id);

/// A square of a kind's cells.
struct ScatterBlock {
    int face = 0;
    std::int64_t column = 0;  ///< Of its first cell.
    std::int64_t row = 0;
    std::int64_t side = 1;

    auto operator<=>(const ScatterBlock&) const = default;

    Vec3 middle(const ScatterKind& kind) const;
    /// In radians. Nothing of it is farther from its middle.
    double reach(const ScatterKind& kind) const;
};

/// All blocks of this side that may have something within an angle of a direction.
std::vector<ScatterBlock> blocks_near(const ScatterKind& kind, const Vec3& center, double angle,
                                      std::int64_t side);

std::vector<Scattered> scatter(const Planet& planet, const ScatterKind& kind,
                               std::span<const ScatterBlock> blocks);

/// The share of its density that a kind has at each of some places, with what was found there.
std::vector<float> density_shares(const Planet& planet, const ScatterKind& kind,
                                  std::span<const Vec3> directions, const GroundSamples& ground,
                                  std::span<const Vec3f> normals,
                                  std::span<const Material> materials);

/// Between two unit directions that are so many radians apart.
inline double chord_of(double angle) {
    return 2 * std::sin(std::min(angle, pi) / 2);
}

/// A list for each of some kinds.
using ScatteredByKind = std::vector<std::vector<Scattered>>;

/// Those within so many meters of a direction, measured at the planet's radius. Throws InputError
/// if there could be more than some millions.
ScatteredByKind scatter_near(const Planet& planet, std::span<const ScatterKind> kinds,
                             const Vec3& center, double meters, const Progress& progress = {});

inline std::vector<Scattered> scatter_near(const Planet& planet, const ScatterKind& kind,
                                           const Vec3& center, double meters) {
    return std::move(scatter_near(planet, {&kind, 1}, center, meters).front());
}

}  // namespace nebula
