#include "scene/grounds.h"

#include <fmt/core.h>

#include "core/text.h"
#include "planet/ground/fine_ground.h"
#include "planet/shape/ray_cast.h"

namespace nebula {
namespace {

class PlanetsGround : public TrueGround {
public:
    explicit PlanetsGround(LazyPlanetPointer planet) : planet_(std::move(planet)) {}

    bool is_solid() const override {
        return !planet_->settings().color.gas && !planet_->settings().color.star;
    }

    double surface(const Vec3& direction) const override {
        float height = 0;
        shape().heights({&direction, 1}, Sea::filled, {&height, 1});
        return 1.0 + height;
    }

    double top() const override { return ground_bound(shape()); }

    /// On a fine ground, a quarter of a meter.
    double grain() const override {
        const FineGround* fine = shape().fine();
        return fine != nullptr ? std::min(0.25 / fine->radius(), 1e-3)
                               : double{Shape::shortest_baseline};
    }

private:
    const Shape& shape() const { return planet_->planet()->shape(); }

    LazyPlanetPointer planet_;
};

}  // namespace

std::shared_ptr<const TrueGround> true_ground_of(const LazyPlanetPointer& planet) {
    return planet ? std::make_shared<PlanetsGround>(planet) : nullptr;
}

std::vector<Conflict> lay_grounds(Scene& scene) {
    std::vector<Body>& bodies = scene.system.bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i)
        bodies[i].ground = true_ground_of(scene.planets[i]);
    std::vector<Conflict> conflicts;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (bodies[i].perch &&
            !bodies[find_body(scene.system, bodies[i].perch->on)].can_be_landed_on())
            conflicts.push_back(
                {{"body", std::to_string(i), "landed"},
                 fmt::format("{} is gas, so {} cannot stand on it; choose a solid planet or moon",
                             quote(bodies[i].perch->on), quote(bodies[i].name))});
    }
    return conflicts;
}

}  // namespace nebula
