#pragma once

#include <mutex>

#include <glm/gtc/quaternion.hpp>

#include "population/population.h"
#include "population/scatter/scatter.h"
#include "streaming/plain_models.h"

namespace nebula {

/// A placed or a scattered prop, in its planet's frame and radii. The names are the catalog's.
struct ListedProp {
    const char* group = "";
    const char* element = "";
    const char* mesh = "";
    Vec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
    double size = 0;
    std::uint32_t id = 0;
    std::uint32_t model = 0;
    Vec3f tint{1};  ///< Its own color over its model's.
};

/// All props of one planet, and a number for each of their models. Any thread may use it.
class PropCatalog {
public:
    explicit PropCatalog(PlanetPointer planet);

    const Planet& planet() const { return *planet_; }
    const std::vector<ScatterKind>& kinds() const { return kinds_; }

    struct Placed {
        Population population;
        std::vector<ListedProp> standing;         ///< All but those that circle the planet.
        std::vector<std::uint32_t> first_models;  ///< For each element, and one past the last.
        std::vector<std::string> mesh_names;      ///< For each model from the first of those.
    };
    /// It places them the first time.
    const Placed& placed(const Progress& progress = {}) const;

    /// With satellites as they are after so many days.
    std::vector<ListedProp> all_placed(double days, const Progress& progress = {}) const;

    /// Within an angle of a direction. Grass and pebbles come only with `small`.
    std::vector<ListedProp> near(const Vec3& center, double angle, bool small,
                                 const Progress& progress = {}) const;

    ListedProp listed(std::size_t kind, const Scattered& prop) const;

    /// Throws InputError for a number that
    /// no prop can have.
    PlainModel model(std::uint32_t number) const;

private:
    PlanetPointer planet_;
    std::vector<ScatterKind> kinds_;
    std::vector<std::string> scatter_names_;  ///< For each of their models.
    std::vector<Color> scatter_colors_;       ///< For each kind.
    mutable std::mutex mutex_;
    mutable std::unique_ptr<const Placed> placed_;
};

}  // namespace nebula
