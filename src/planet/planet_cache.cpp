#include "planet/planet_cache.h"

#include <algorithm>

#include "planet/features/mark.h"
#include "planet/paint/painter.h"
#include "planet/settings/planet_parts.h"

namespace nebula {
namespace {

/// Enough for a few steps of undo.
constexpr std::ptrdiff_t spare_entries = 4;

bool same_base(const PlanetSettings& a, const PlanetSettings& b) {
    return a.seed_of_shape() == b.seed_of_shape() && same_part(base_part, a, b) &&
           same_climate(a.climate, b.climate) &&
           (!a.ground || a.radius_of_shape() == b.radius_of_shape()) &&
           (!a.geography || WorldScale(a.radius_of_shape()) == WorldScale(b.radius_of_shape()));
}

bool same_shape(const PlanetSettings& a, const PlanetSettings& b) {
    return same_base(a, b) && same_part(shape_part, a, b) &&
           ((a.features.empty() && !a.brush) || a.radius_of_shape() == b.radius_of_shape());
}

bool same_paint(const PlanetSettings& a, const PlanetSettings& b) {
    return a.seed == b.seed && same_shape(a, b) && same_part(palette_part, a, b);
}

bool same_planet(const PlanetSettings& a, const PlanetSettings& b) {
    return a.sources == b.sources && a.shape_seed == b.shape_seed &&
           a.shape_radius == b.shape_radius && same_climate(a.climate, b.climate) &&
           a.loaded == b.loaded && same_settings(planet_file_table(), &a, &b);
}

}  // namespace

template <class Made, class Same, class Make>
std::shared_ptr<const Made> PlanetCache::find_or_make(Entries<Made>& entries,
                                                      const Settings& settings, const Same& same,
                                                      const Make& make) {
    const auto find = [&]() -> std::shared_ptr<const Made> {
        const auto found = std::ranges::find_if(
            entries, [&](const auto& entry) { return same(*entry.first, *settings); });
        if (found == entries.end()) return nullptr;
        std::rotate(found, found + 1, entries.end());
        return entries.back().second;
    };
    std::unique_lock lock(mutex_);
    if (auto known = find()) return known;

    // Unlocked, so that no thread waits for work that it cannot cancel. Of two that race, the first
    // counts.
    lock.unlock();
    std::shared_ptr<const Made> made = make();
    lock.lock();
    if (auto known = find()) return known;

    const auto spares = entries.end() - std::min(std::ssize(entries), spare_entries);
    entries.erase(std::remove_if(entries.begin(), spares,
                                 [](const auto& entry) { return entry.second.use_count() == 1; }),
                  spares);
    entries.emplace_back(settings, made);
    return made;
}

std::shared_ptr<const Shape> PlanetCache::shape(const Settings& settings,
                                                const Progress& progress) {
    return find_or_make(shapes_, settings, same_shape, [&] {
        const std::shared_ptr<const Shape> base = base_for(*settings);
        auto made = base ? std::make_shared<const Shape>(*base, *settings)
                         : std::make_shared<const Shape>(*settings, progress, lasting_.get());
        ++shapes_built_;
        return made;
    });
}

std::shared_ptr<const Shape> PlanetCache::base_for(const PlanetSettings& settings) {
    const std::uint64_t foundation = settings.geography || !settings.features.empty()
                                         ? foundation_print(settings, marks_of(settings))
                                         : 0;
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(shapes_, [&](const auto& entry) {
        return entry.second->foundation() == foundation && same_base(*entry.first, settings);
    });
    return found == shapes_.end() ? nullptr : found->second;
}

PlanetPointer PlanetCache::planet(const Settings& settings, const Progress& progress) {
    return find_or_make(planets_, settings, same_planet, [&] {
        const std::shared_ptr<const Shape> ground = shape(settings, progress);
        const auto painter = find_or_make(painters_, settings, same_paint, [&] {
            return std::make_shared<const Painter>(settings->color, settings->seed, ground);
        });
        return std::make_shared<const Planet>(*settings, ground, painter);
    });
}

PlanetPointer LazyPlanet::planet(const Progress& progress) const {
    std::unique_lock lock(mutex_);
    if (built_) return built_;
    lock.unlock();
    const PlanetPointer made = cache_->planet(settings_, progress);
    lock.lock();
    return built_ = made;
}

PlanetSettings drafted(PlanetSettings settings) {
    if (settings.climate) settings.climate->is_draft = true;
    if (!settings.geography) return settings;
    settings.geography->resolution = std::min(settings.geography->resolution, draft_resolution);
    settings.population.reset();
    settings.scatters.clear();
    return settings;
}

LazyPlanetPointer LazyPlanet::draft() const {
    const bool is_slow =
        settings_->climate ||
        (settings_->geography && settings_->geography->resolution > draft_resolution);
    if (!is_slow || cache_->base_for(*settings_)) return nullptr;
    return changed_to(drafted(*settings_));
}

LazyPlanetPointer LazyPlanet::under(const Orbiting& orbiting) const {
    PlanetSettings settings = *settings_;
    settings.climate->given = orbiting;
    return changed_to(std::move(settings));
}

bool LazyPlanet::is_built() const {
    const std::scoped_lock lock(mutex_);
    return built_ != nullptr;
}

}  // namespace nebula
