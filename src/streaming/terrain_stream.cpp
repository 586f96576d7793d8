#include "streaming/terrain_stream.h"

#include <algorithm>

#include "core/work/parallel.h"

namespace nebula {

TerrainStream::TerrainStream(const std::shared_ptr<const PropCatalog>& catalog,
                             const StreamOptions& options)
    : planet_(catalog, &catalog->planet()),
      options_(options),
      patches_(planet_, options.ground, options.detail),
      // One core is left to the game.
      queue_(options.threads > 0 ? options.threads : std::max(core_count() - 1, 1)) {
    if (options.prop_range > 0)
        props_.emplace(catalog, options.ground.radius, options.prop_range, options.small_props);
}

std::size_t TerrainStream::follow(const Vec3& camera, std::size_t most_splits) {
    queue_.deliver();
    std::vector<BakeQueue::Order> orders;
    std::size_t missing = patches_.follow(camera, most_splits, orders);
    if (props_ && camera != Vec3(0)) {
        const Vec3 up = direction_of(camera);
        float below = 0;
        planet_->shape().heights({&up, 1}, Sea::filled, {&below, 1});
        missing +=
            props_->follow(camera, length(camera) - options_.ground.radius * (1.0 + below), orders);
    }
    queue_.set_orders(std::move(orders));
    return missing;
}

TerrainStream::Changes TerrainStream::update(const Vec3& camera, bool wait,
                                             const Progress& progress) {
    Changes changes{
        .missing =
            follow(camera, wait ? SIZE_MAX : std::max<std::size_t>(options_.most_patches / 4, 1))};
    // How many there will be shows only as the finer levels come, so this is a guess that never
    // falls.
    double done = 0;
    for (double rounds = 1; wait && changes.missing > 0; ++rounds) {
        done = std::max(done, rounds / (rounds + 100 + static_cast<double>(changes.missing)));
        progress.report(done);
        queue_.wait();
        changes.missing = follow(camera, SIZE_MAX);
    }
    ShownPieces listed;
    patches_.list_shown(listed);
    if (props_) props_->list_shown(listed);
    std::ranges::sort(listed, {}, [](const PiecePointer* piece) { return piece->get(); });
    std::vector<PiecePointer> shown;
    shown.reserve(listed.size());
    auto old = shown_.begin();
    for (const PiecePointer* piece : listed) {
        while (old != shown_.end() && *old < *piece) changes.dropped.push_back(std::move(*old++));
        if (old != shown_.end() && *old == *piece) {
            shown.push_back(std::move(*old++));
        } else {
            shown.push_back(changes.added.emplace_back(*piece));
        }
    }
    std::move(old, shown_.end(), std::back_inserter(changes.dropped));
    shown_ = std::move(shown);
    return changes;
}

}  // namespace nebula
