#pragma once

#include <atomic>
#include <mutex>

#include "planet/planet.h"

namespace nebula {

/// Builds planets, and remembers them by their settings. Planets that differ only in their colors
/// share a shape, and those that differ in neither share their paint too. It keeps all that is in
/// use elsewhere, and the latest few that are not. Any thread may use it.
class PlanetCache {
public:
    using Settings = std::shared_ptr<const PlanetSettings>;

    /// Geographies are also kept in `lasting`, if there is one.
    explicit PlanetCache(std::shared_ptr<ByteCache> lasting = nullptr)
        : lasting_(std::move(lasting)) {}

    /// The settings must have no conflicts. These throw Canceled, or InputError as Shape does.
    PlanetPointer planet(const Settings& settings, const Progress& progress = {});
    std::shared_ptr<const Shape> shape(const Settings& settings, const Progress& progress = {});

    /// A shape that differs at most in small features and strokes, or null.
    std::shared_ptr<const Shape> base_for(const PlanetSettings& settings);
    std::size_t shapes_built() const { return shapes_built_; }

private:
    template <class Made>
    using Entries =
        std::vector<std::pair<Settings, std::shared_ptr<const Made>>>;  ///< The latest last.

    template <class Made, class Same, class Make>
    std::shared_ptr<const Made> find_or_make(Entries<Made>& entries, const Settings& settings,
                                             const Same& same, const Make& make);

    std::shared_ptr<ByteCache> lasting_;
    std::mutex mutex_;
    Entries<Shape> shapes_;
    Entries<Painter> painters_;
    Entries<Planet> planets_;
    std::atomic<std::size_t> shapes_built_ = 0;
};

/// A planet's settings, and the planet itself once someone has asked for it. Any thread may use it.
class LazyPlanet {
public:
    LazyPlanet(PlanetCache::Settings settings, std::shared_ptr<PlanetCache> cache)
        : settings_(std::move(settings)), cache_(std::move(cache)) {}

    const PlanetSettings& settings() const { return *settings_; }

    /// Builds it the first time. If that is canceled, the next call starts again.
    PlanetPointer planet(const Progress& progress = {}) const;
    bool is_built() const;

    /// The same planet made coarse, to show while this one is built. Null if this one
    /// is quick to build.
    std::shared_ptr<const LazyPlanet> draft() const;

    /// The same planet, which must have a climate, on a body with this orbit and spin.
    std::shared_ptr<const LazyPlanet> under(const Orbiting& orbiting) const;

    /// Another planet, which shares with this one what it can.
    std::shared_ptr<const LazyPlanet> changed_to(PlanetSettings settings) const {
        return std::make_shared<LazyPlanet>(std::make_shared<PlanetSettings>(std::move(settings)),
                                            cache_);
    }

private:
    PlanetCache::Settings settings_;
    std::shared_ptr<PlanetCache> cache_;
    mutable std::mutex mutex_;
    mutable PlanetPointer built_;
};

/// With its geography and climate made coarse. A coarse geography has no props.
PlanetSettings drafted(PlanetSettings settings);

using LazyPlanetPointer = std::shared_ptr<const LazyPlanet>;

}  // namespace nebula
