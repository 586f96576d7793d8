#pragma once

#include <map>

#include "render/cache/cloud_map.h"
#include "render/cache/lookup_textures.h"
#include "render/cache/prop_set.h"
#include "render/cache/scatter_field.h"
#include "render/cache/tile_choice.h"
#include "render/quality.h"

namespace nebula {

/// A body that is in the picture and large enough to have a shape, with the best there is for now
/// to draw it with.
struct ReadyBody {
    const DrawnBody* body = nullptr;
    TileSource source;
    std::vector<ChosenTile> tiles;  ///< Empty for a black hole.
    std::shared_ptr<LookupTextures> textures;
    const gl::Texture* clouds = nullptr;
    PropSet* props = nullptr;
    ScatterField* scatter = nullptr;
    bool is_close = false;  ///< It has a fine ground, and the camera is under close_altitude.
};

/// Below this radius in pixels a body is a point.
inline constexpr double least_shape = 1.5;

/// How far from a black hole the bending of light is drawn, in its radii.
inline double lens_reach(const DrawnBody& hole) {
    return std::max(40.0, 2 * hole.disk_radius);
}

/// Keeps what bodies are drawn with from frame to frame. When a body's planet changes, it shows
/// the former one until a quick draft of the new one is there, and that until the real tiles are.
/// New features and strokes only replace the tiles that they touch.
class BodyCache {
public:
    BodyCache(const QualityLevel& quality, std::size_t budget, bool anisotropic)
        : quality_(quality), tiles_(budget, {quality.fine, anisotropic}) {}

    /// Farthest first. They are valid until the next call. Orders what is missing.
    std::vector<ReadyBody> prepare(const View& view, std::vector<BakeQueue::Order>& orders);

    const TileStore& tiles() const { return tiles_; }

    /// Whether a planet that changed still shows as it was.
    bool awaits_drafts() const;

private:
    /// Filled in by a delivery, unless it has been dropped by then.
    struct PropOrder {
        std::shared_ptr<const Planet> planet;
        std::optional<std::size_t> resolution;
        std::uint64_t serial = 0;
        std::optional<PropSet> props;
    };

    struct Entry {
        std::shared_ptr<const Planet> planet;
        std::shared_ptr<LookupTextures> textures;
        TileSource source;
        std::optional<TileSource> draft;  ///< While it is on its way.
        std::optional<TileSource> shown_source;
        std::shared_ptr<CloudMap> clouds;
        std::shared_ptr<CloudMap> shown_clouds;
        std::shared_ptr<PropOrder> props;
        std::shared_ptr<PropOrder> shown_props;
        std::shared_ptr<ScatterField> scatter;
    };

    void follow_planet(Entry& entry, const DrawnBody& body, const View& view);
    void take_draft(Entry& entry) const;
    void follow_clouds(Entry& entry, const DrawnBody& body, const Camera& camera,
                       std::vector<BakeQueue::Order>& orders);
    void follow_scatter(Entry& entry, const DrawnBody& body, const View& view,
                        std::vector<BakeQueue::Order>& orders);
    void follow_props(Entry& entry, std::vector<BakeQueue::Order>& orders);

    const QualityLevel& quality_;
    TileStore tiles_;
    std::map<std::size_t, Entry> entries_;
    std::uint64_t serials_ = 0;
    bool shows_stale_ = false;
};

}  // namespace nebula
