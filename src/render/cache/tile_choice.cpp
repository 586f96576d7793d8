#include "render/cache/tile_choice.h"

#include <queue>

#include "bake/mesh/cube_sphere.h"

namespace nebula {
namespace {

/// A sphere around a tile's ground, in the planet's frame and radii.
struct Bounds {
    Vec3 center{0};
    double radius = 0;
    double angle = 0;      ///< From the middle to the farthest corner.
    double steepness = 0;  ///< Its relief over its width.
    double top = 0;        ///< From the planet's center.
};

Bounds bounds_of(const TileKey& key, const Vec2& heights) {
    const auto direction = [&](const Vec2& place) {
        return exact_face_direction(key.face, key.on_face(place));
    };
    // Between its texels the ground may go a little farther.
    const double margin = 0.1 * (heights.y - heights.x);
    const Vec3 middle = direction({0.5, 0.5});
    Bounds bounds{.center = middle * (1 + (heights.x + heights.y) / 2),
                  .top = 1 + heights.y + margin};
    for (const Vec2& place : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        const Vec3 corner = direction(place);
        bounds.angle = std::max(bounds.angle, 2 * std::asin(distance(corner, middle) / 2));
        bounds.radius = std::max({bounds.radius, distance(corner * bounds.top, bounds.center),
                                  distance(corner * (1 + heights.x - margin), bounds.center)});
    }
    bounds.steepness = (heights.y - heights.x) / (1.4 * bounds.angle);
    return bounds;
}

/// How one body is seen.
class TileSight {
public:
    TileSight(const TileChoice& choice, const Camera& camera, double detail)
        : camera_(camera),
          body_(*choice.body),
          recipe_(choice.source.recipe),
          deepest_(recipe_.flat ? recipe_.first_fixed_level()
                                : deepest_tile_level(choice.source.planet->shape())),
          is_fine_(choice.source.planet->shape().fine() != nullptr),
          eye_((camera.position - body_.position) * body_.axes / body_.radius),
          pixels_(camera.focal_length() * detail) {
        const Shape& shape = choice.source.planet->shape();
        // A fixed mesh's triangles cut under the ground between their corners.
        const double sag =
            recipe_.resolution ? std::min(0.7 / std::pow(*recipe_.resolution - 1, 2), 0.45) : 0;
        core_ = core_radius(shape) * (1 - sag);
        // Near a fine ground the lighting adds grain of its own between the texels.
        if (is_fine_) pixels_ *= 0.8 + 0.2 * ramp(0.0, 0.02, length(eye_) - 1 - shape.highest());
        // A smooth ball needs only a round outline.
        if (choice.source.planet->is_plain()) pixels_ *= 0.5;
    }

    bool sees(const Bounds& bounds) const {
        if (recipe_.flat) return true;  // Its triangles overhang their tiles.
        const auto to_horizon = [&](double radius) {
            return std::acos(std::min(core_ / radius, 1.0));
        };
        const double apart =
            std::atan2(length(cross(eye_, bounds.center)), dot(eye_, bounds.center));
        return apart - bounds.angle < to_horizon(length(eye_)) + to_horizon(bounds.top) &&
               camera_.sees(body_.axes * (bounds.center - eye_) * camera_.axes, bounds.radius);
    }

    /// Nearer than this, a tile's parent is too coarse. Ground seen at a slant can do with less.
    double range(const TileKey& key, const Bounds& bounds) const {
        const double facing = dot(normalize(bounds.center), normalize(eye_ - bounds.center));
        const double slant = is_fine_ ? std::clamp(facing + 0.06 + 0.5 * bounds.steepness, 0.1, 1.0)
                                      : std::clamp(facing + 0.15, 0.3, 1.0);
        return std::ldexp(pi / tile_texels, -static_cast<int>(key.level)) * pixels_ *
               std::sqrt(slant);
    }

    /// Above 1, the tile is needed.
    double need(const TileKey& key, const Bounds& bounds) const {
        if (key.level > deepest_) return 0;
        // To the nearest of a patch of sphere, which from above is farther than its bounds.
        const double apart =
            std::atan2(length(cross(eye_, bounds.center)), dot(eye_, bounds.center));
        const double angle = std::max(apart - bounds.angle, 0.0);
        const double height = length(eye_);
        const double nearest = std::hypot(height * std::sin(angle),
                                          std::max(height * std::cos(angle) - bounds.top, 0.0));
        return range(key, bounds) /
               std::max({nearest, distance(eye_, bounds.center) - bounds.radius, 1e-9});
    }

private:
    const Camera& camera_;
    const DrawnBody& body_;
    TileRecipe recipe_;
    std::uint32_t deepest_;
    bool is_fine_;
    Vec3 eye_;
    double pixels_;

    double core_ = 0;  ///< The radius of a ball that is all under the surface.
};

struct Candidate {
    double urgency = 0;
    std::size_t choice = 0;
    TileKey key;
    std::size_t parent = 0;  ///< In that choice's tiles.
    double range = 1;

    auto operator<=>(const Candidate&) const = default;
};

constexpr double root_urgency = draft_urgency / 2;

}  // namespace

void choose_tiles(std::span<TileChoice> choices, const Camera& camera, double detail,
                  TileStore& store, std::vector<BakeQueue::Order>& orders) {
    std::vector<TileSight> sights;
    std::priority_queue<Candidate> candidates;
    for (const TileChoice& choice : choices) {
        for (std::uint32_t face = 0; face < face_count; ++face)
            candidates.push(
                {choice.source.draft ? draft_urgency : root_urgency, sights.size(), {face}});
        sights.emplace_back(choice, camera, detail);
    }
    for (std::size_t bytes = 0; !candidates.empty();) {
        const auto [urgency, index, key, parent, range] = candidates.top();
        candidates.pop();
        TileChoice& choice = choices[index];
        bytes += TileStore::tile_bytes(choice.source, key);
        if (bytes > store.budget() && key.level > 0) return;
        const Tile* tile = store.use(choice.source, key);
        if (tile == nullptr) {
            choice.complete = false;
            if (choice.may_order) orders.push_back(store.order(choice.source, key, urgency));
            continue;
        }
        if (tile->is_stale && choice.may_order) {
            choice.complete = false;
            orders.push_back(store.order(choice.source, key, urgency));
        }
        if (key.level == 0) {
            ++choice.roots;
        } else {
            choice.tiles[parent].uncovered &= ~(1U << (key.column % 2 + key.row % 2 * 2));
        }
        const TileSight& sight = sights[index];
        const Bounds whole = bounds_of(
            key, {std::ranges::min(tile->heights, {}, [](const Vec2f& r) { return r.x; }).x,
                  std::ranges::max(tile->heights, {}, [](const Vec2f& r) { return r.y; }).y});
        ChosenTile chosen{.tile = tile,
                          .range = range,
                          .center = whole.center,
                          .radius = whole.radius,
                          .relief = 1.4 * whole.steepness * whole.angle};
        for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
            const TileKey child = key.child(quarter);
            const Bounds bounds = bounds_of(child, tile->heights[quarter]);
            const bool seen = sight.sees(bounds);
            if (!seen && !choice.casts_shadows) continue;
            if (seen) chosen.in_sight |= 1U << quarter;
            const double share = seen ? 1 : 0.07;
            // Halving with each level spreads a short budget evenly, and keeps parents first.
            const double need = std::max(share * sight.need(child, bounds),
                                         key.level < choice.least_level ? 2.0 : 0);
            if (need > 1 && !choice.source.draft)
                candidates.push({std::min(need, urgency * 0.99), index, child, choice.tiles.size(),
                                 sight.range(child, bounds)});
        }
        choice.tiles.push_back(chosen);
    }
}

}  // namespace nebula
