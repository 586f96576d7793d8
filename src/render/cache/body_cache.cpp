#include "render/cache/body_cache.h"

#include <set>

#include "core/math/hash.h"
#include "planet/features/features.h"

namespace nebula {
namespace {

constexpr std::size_t low_poly_resolution = 25;

/// A bound, for before the props are placed.
double prop_reach(const Planet& planet) {
    double reach = 0;
    for (const LandmarkSettings& landmark : planet.settings().landmarks)
        reach = std::max(reach, landmark.has_model()
                                    ? landmark.size_on(planet.settings().radius) + landmark.height
                                    : 0);
    if (!planet.settings().population) return reach > 0 ? solid_reach(planet) + reach : 0;
    for (const GroupSettings& settings : planet.settings().population->groups) {
        const Group group = complete_group(settings);
        for (const ElementSettings& element : group.elements)
            reach = std::max(reach, element.size * element.max_scale +
                                        (group.on == Footing::air ? group.max_altitude : 0));
    }
    return solid_reach(planet) + reach;
}

bool has_shape(const DrawnBody& body, const Camera& camera) {
    const bool hole = body.glow == Glow::black_hole;
    const double reach = hole ? lens_reach(body)
                         : body.glow == Glow::star
                             ? 8
                             : 1.1 * std::max(reach_of(*body.surface), prop_reach(*body.surface));
    return camera.pixel_radius(body.position, body.radius) * (hole ? 3 : 1) >= least_shape &&
           camera.sees(camera.to_view(body.position), reach * body.radius);
}

bool is_close(const DrawnBody& body, const TileSource& source, const View& view) {
    return source.planet->shape().fine() != nullptr && body.surface->shape().fine() != nullptr &&
           !source.recipe.resolution && body.glow == Glow::none &&
           distance(body.position, view.camera.position) <
               2 * solid_reach(*body.surface) * body.radius &&
           altitude_over(body, view.camera.position) < close_altitude;
}

/// The sea is laid on as tiles are drawn, so under a new level the old ones still serve.
bool can_stand_in(const TileSource& old, const TileSource& wanted) {
    const Planet& a = *old.planet;
    const Planet& b = *wanted.planet;
    return old.recipe == wanted.recipe && a.settings().seed == b.settings().seed &&
           a.settings().ground.has_value() == b.settings().ground.has_value() &&
           a.shape().land_print() == b.shape().land_print() &&
           same_section(a.settings(), b.settings(), "color");
}

/// One of 32, 64, 96, 128, 192, 256 and so on, so that zooming seldom bakes the clouds again.
std::size_t cloud_size(double pixel_radius, const QualityLevel& quality) {
    std::size_t size = 32;
    while (static_cast<double>(size) < 1.7 * quality.detail * pixel_radius &&
           size < quality.cloud_size)
        size += std::max<std::size_t>(std::bit_floor(size) / 2, 32);
    return size;
}

}  // namespace

void BodyCache::follow_planet(Entry& entry, const DrawnBody& body, const View& view) {
    // The usual triangles are too small on screen for wires to be told apart.
    TileRecipe recipe{view.wireframe ? 8 : quality_.tile_cells, body.surface->settings().resolution,
                      view.flat && body.glow == Glow::none};
    if (recipe.flat && !recipe.resolution) recipe.resolution = low_poly_resolution;
    if (entry.planet == body.surface && entry.source.recipe == recipe) return;
    ++serials_;
    TileSource source{body.surface, recipe, serials_, serials_};
    std::shared_ptr<LookupTextures> textures;
    for (const auto& [id, other] : entries_) {
        if (!other.planet) continue;
        if (other.planet == body.surface) textures = other.textures;
        if (other.source.recipe != recipe || &other.planet->shape() != &body.surface->shape())
            continue;
        source.mesh_serial = other.source.mesh_serial;
        if (&other.planet->painter() == &body.surface->painter()) source = other.source;
    }
    if (!textures) {
        const bool same_air = entry.planet && same_section(entry.planet->settings(),
                                                           body.surface->settings(), "atmosphere");
        textures = std::make_shared<LookupTextures>(*body.surface,
                                                    same_air ? entry.textures->air : nullptr);
    }
    if (entry.planet && source.serial == serials_ && can_stand_in(entry.source, source) &&
        entry.planet->shape().shares_base(body.surface->shape()) &&
        entry.planet->is_plain() == body.surface->is_plain())
        tiles_.hand_on(
            entry.source, source,
            changed_caps(entry.planet->shape().features(), body.surface->shape().features()));
    entry.planet = body.surface;
    entry.source = source;
    entry.textures = textures;
    entry.draft.reset();
    if (entry.shown_source && !tiles_.has_roots(source) &&
        !can_stand_in(*entry.shown_source, source))
        entry.draft = {body.surface, recipe, ++serials_, source.mesh_serial, true};
}

void BodyCache::take_draft(Entry& entry) const {
    if (entry.draft && tiles_.has_roots(*entry.draft))
        entry.shown_source = std::exchange(entry.draft, std::nullopt);
}

bool BodyCache::awaits_drafts() const {
    return shows_stale_ || std::ranges::any_of(entries_, [](const auto& entry) {
               return entry.second.draft.has_value();
           });
}

void BodyCache::follow_clouds(Entry& entry, const DrawnBody& body, const Camera& camera,
                              std::vector<BakeQueue::Order>& orders) {
    const PlanetSettings& settings = entry.planet->settings();
    const double pixel_radius = camera.pixel_radius(body.position, body.radius);
    if (!settings.clouds || !body.shows_clouds) {
        entry.clouds = entry.shown_clouds = nullptr;
        return;
    }
    const CloudMap::Recipe recipe{*settings.clouds, settings.seed,
                                  cloud_size(pixel_radius, quality_),
                                  entry.planet->shape().climate()};
    if (!entry.clouds || entry.clouds->recipe() != recipe)
        entry.clouds = std::make_shared<CloudMap>(recipe, ++serials_);
    // After the tiles that are badly needed, and before the last of them.
    entry.clouds->order(1.5, orders);
    if (entry.clouds->texture()) entry.shown_clouds = entry.clouds;
}

void BodyCache::follow_props(Entry& entry, std::vector<BakeQueue::Order>& orders) {
    const std::optional<std::size_t> resolution = entry.source.recipe.resolution;
    if (!entry.planet->settings().has_props()) {
        entry.props = entry.shown_props = nullptr;
        return;
    }
    if (!entry.props || entry.props->planet != entry.planet ||
        entry.props->resolution != resolution)
        entry.props = std::make_shared<PropOrder>(entry.planet, resolution, ++serials_);
    if (entry.props->props) {
        entry.shown_props = entry.props;
        return;
    }
    // On other land the former props would hang in the air.
    if (entry.shown_props &&
        entry.shown_props->planet->shape().land_print() != entry.planet->shape().land_print())
        entry.shown_props = nullptr;
    const auto work = [planet = entry.planet, resolution, order = std::weak_ptr(entry.props)](
                          const Progress& progress) -> BakeQueue::Delivery {
        return [order, batches = batch_props(*planet, resolution, progress)]() mutable {
            if (const auto wanted = order.lock())
                wanted->props.emplace(std::move(batches),
                                      wanted->planet->settings().population_or_usual());
        };
    };
    orders.push_back({hash(entry.props->serial, 0), 3, work});
}

void BodyCache::follow_scatter(Entry& entry, const DrawnBody& body, const View& view,
                               std::vector<BakeQueue::Order>& orders) {
    if (entry.planet->settings().scatters.empty() || !is_close(body, entry.source, view)) {
        entry.scatter = nullptr;
        return;
    }
    if (!entry.scatter || !entry.scatter->serves(*entry.planet))
        entry.scatter = std::make_shared<ScatterField>(entry.planet, ++serials_);
    entry.scatter->follow(body, view.camera, quality_, orders);
}

std::vector<ReadyBody> BodyCache::prepare(const View& view, std::vector<BakeQueue::Order>& orders) {
    const Camera& camera = view.camera;
    std::vector<ReadyBody> ready;
    std::vector<TileChoice> choices;
    std::vector<std::pair<Entry*, std::size_t>> owners;  // With where their choices start.
    std::set<std::size_t> present;
    for (std::size_t i = 0; i < view.bodies.size(); ++i) {
        const DrawnBody& body = view.bodies[i];
        const std::size_t id = body.id.value_or(~i);
        if (const auto known = entries_.find(id); known != entries_.end()) {
            present.insert(id);
            if (!has_shape(body, camera)) known->second.draft.reset();
        }
        if (!has_shape(body, camera)) continue;
        if (body.glow == Glow::black_hole) {
            ready.push_back({&body});
            continue;
        }
        present.insert(id);
        Entry& entry = entries_[id];
        take_draft(entry);
        follow_planet(entry, body, view);
        follow_clouds(entry, body, camera, orders);
        follow_props(entry, orders);
        follow_scatter(entry, body, view, orders);
        owners.emplace_back(&entry, choices.size());
        // Six tiles of few cells would show their corners in a large outline.
        const bool angular =
            quality_.tile_cells < 16 && camera.pixel_radius(body.position, body.radius) > 60;
        choices.push_back({&body, entry.source, true,
                           view.wireframe ? entry.source.recipe.first_fixed_level()
                           : angular      ? 1
                                          : 0,
                           quality_.shadow_size > 0 && is_close(body, entry.source, view)});
        if (entry.shown_source && entry.shown_source->serial != entry.source.serial)
            choices.push_back({&body, *entry.shown_source, false});
        if (entry.draft) choices.push_back({&body, *entry.draft});
    }
    shows_stale_ = false;
    choose_tiles(choices, camera, quality_.detail, tiles_, orders);

    for (const auto& [entry, first] : owners) {
        TileChoice* choice = &choices[first];
        if (entry->shown_source && entry->shown_source->serial != entry->source.serial) {
            const bool fit =
                !entry->shown_source->draft && can_stand_in(*entry->shown_source, entry->source)
                    ? choice->complete
                    : choice->roots == 6;
            if (!fit && choices[first + 1].roots == 6) choice = &choices[first + 1];
        }
        if (choice->roots < 6) continue;
        for (const ChosenTile& chosen : choice->tiles) {
            if (!chosen.tile->is_stale || !choice->may_order ||
                (chosen.uncovered & chosen.in_sight) == 0)
                continue;
            orders.push_back(tiles_.order(choice->source, chosen.tile->key, draft_urgency));
            shows_stale_ = true;
        }
        entry->shown_source = choice->source;
        if (choice == &choices[first]) entry->draft.reset();
        ready.push_back({choice->body, choice->source, std::move(choice->tiles), entry->textures,
                         entry->shown_clouds ? &*entry->shown_clouds->texture() : nullptr,
                         entry->shown_props ? &*entry->shown_props->props : nullptr,
                         choice == &choices[first] ? entry->scatter.get() : nullptr,
                         is_close(*choice->body, choice->source, view)});
    }
    std::erase_if(entries_, [&](const auto& entry) { return !present.contains(entry.first); });
    tiles_.trim();
    std::ranges::stable_sort(ready, std::greater(), [&](const ReadyBody& one) {
        const DrawnBody& body = *one.body;
        return distance(body.position, camera.position) -
               body.radius * (body.glow == Glow::black_hole ? std::max(body.disk_radius, 3.0) : 1);
    });
    // A pixel has nine bits for its body, so the farthest of a throng are left out.
    if (ready.size() > 511) ready.erase(ready.begin(), ready.end() - 511);
    return ready;
}

}  // namespace nebula
