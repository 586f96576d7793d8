#include "planet/geography/land/bedrock.h"

#include <algorithm>

#include "planet/geography/land/plate_edges.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

/// A volcano of a hotspot's chain, or a sunken basin.
struct RoundForm {
    Vec3f center{0};
    float radius_km = 0;
    float height = 0;

    float share_at(const Vec3f& place) const {
        const Vec3f apart = (place - center) * (earth_km / radius_km);
        return std::max(1 - dot(apart, apart), 0.0F);
    }
};

/// All that one place's height is made from, but for how far the coasts are moved.
struct Crust {
    std::uint8_t plate = 0;
    EdgeForms edges;
    float inland = 0;  ///< In km.
    float shelf = 0;   ///< Its width, in km.
    float upland = 0;  ///< These are in meters.
    float old_range = 0;
    float bumps = 0;    ///< Noise around 0.
    float hills = 0;    ///< From 0 on a flat plain to 1 in hill country.
    float islands = 0;  ///< The same, for the peaks of an arc.
    float volcano = 0;  ///< From 0 on the sea floor to 1 at the surface, and beyond.
    float basin = 0;    ///< From 0 to 1, in the middle of a sunken one.
    float scour = 0;    ///< By ice, in meters.
};

struct CrustShape {
    float height = 0;
    float relief = 0;
    float hollow = 0;
};

class Tectonics {
public:
    Tectonics(const GeographySettings& settings, std::uint64_t seed)
        : plates_(seed, static_cast<std::size_t>(settings.plates),
                  static_cast<std::size_t>(settings.continents)),
          mountains_(static_cast<float>(settings.mountains * (1.25 - 0.75 * settings.age))),
          youth_(static_cast<float>(1 - settings.age)),
          coasts_(hash(seed, 20), 1.7, 5, 0.56),
          inlets_(hash(seed, 21), 12, 5, 0.66),
          raggedness_(hash(seed, 22), 1.8, 2),
          shelves_(hash(seed, 23), 2.6, 3),
          swells_(hash(seed, 24), 2.3, 5, 0.55),
          belts_(hash(seed, 25), 1.25, 3, 0.33),
          belt_presence_(hash(seed, 26), 2.0, 2),
          bumps_(hash(seed, 27), 20, 4, 0.6),
          islands_(hash(seed, 28), 34, 2),
          widths_(hash(seed, 29), 2.4, 2),
          summits_(hash(seed, 30), 5, 3),
          folds_(hash(seed, 31), 7, 2),
          lakes_(hash(seed, 32), 26, 3, 0.6),
          hills_(hash(seed, 33), 6, 3, 0.6) {
        place_hotspots({seed, 40});
        sink_basins({seed, 41});
        fit_coasts(settings.land);
    }

    void find(const PointBatch& places, std::span<Crust> found) const {
        PlateBatch plates;
        plates_.find(places, plates);
        const FloatBatch coasts = coasts_(places);
        const FloatBatch inlets = inlets_(places);
        const FloatBatch raggedness = raggedness_(places);
        const FloatBatch shelves = shelves_(places);
        const FloatBatch swells = swells_(places);
        const FloatBatch belts = belts_(places);
        const FloatBatch belt_presence = belt_presence_(places);
        const FloatBatch bumps = bumps_(places);
        const FloatBatch islands = islands_(places);
        const FloatBatch widths = widths_(places);
        const FloatBatch summits = summits_(places);
        const FloatBatch folds = folds_(places);
        const FloatBatch lakes = lakes_(places);
        const FloatBatch hills = hills_(places);
        std::vector<PlateContact> contacts;
        for (std::size_t i = 0; i < places.count; ++i) {
            const Vec3f place = places[i];
            plates.list(i, contacts);
            Crust& crust = found[i] = {
                .plate = contacts.front().plate,
                .edges = forms_at(plates_, place, contacts, {widths[i], summits[i], folds[i]}),
                .bumps = bumps[i],
                .hills = ramp(-0.2F, 0.8F, 0.8F * hills[i] + 0.5F * bumps[i]),
                .islands = islands[i]};

            // Ice has gnawed at the coasts and the plains of high latitudes.
            const float iced = ramp(0.66F, 0.85F, std::abs(place.z) + 0.15F * raggedness[i]);
            const float ragged = 100 + 300 * ramp(-0.25F, 0.6F, raggedness[i]) + 170 * iced;
            const float calm = 1 - 0.7F * crust.edges.active;
            crust.inland = plates.inland[i] + crust.edges.inland +
                           calm * (950 * coasts[i] + ragged * inlets[i]);
            crust.shelf =
                (45 + 330 * ramp(-0.3F, 0.8F, shelves[i])) * (1 - 0.85F * crust.edges.active);
            crust.upland = 170 * (1 + swells[i]) + 720 * ramp(0.12F, 0.5F, swells[i]);
            const float belt = ramp(-0.1F, 0.45F, belt_presence[i]) * bell(belts[i] / 0.13F);
            crust.old_range = 1500 * belt * (0.85F + 0.5F * summits[i]);
            crust.scour = (0.3F + youth_) * 420 * std::max(lakes[i] - 0.62F + 0.45F * iced, 0.0F);

            for (const auto& [whole, volcanoes] : hotspots_) {
                if (whole.share_at(place) == 0) continue;
                for (const RoundForm& volcano : volcanoes)
                    crust.volcano =
                        std::max(crust.volcano, volcano.height * volcano.share_at(place) *
                                                    volcano.share_at(place));
            }
            for (const RoundForm& basin : basins_)
                crust.basin = std::max(crust.basin, basin.share_at(place) * basin.share_at(place));
        }
    }

    float inland_of(const Crust& crust) const { return crust.inland + coast_shift_; }

    CrustShape shape_of(const Crust& crust) const { return shape_of(crust, inland_of(crust)); }

    CrustShape shape_of(const Crust& crust, float inland) const {
        const EdgeForms& edges = crust.edges;
        CrustShape shape;
        if (inland > 0) {
            const float risen = inland / (inland + 260);
            const float basin = crust.basin * ramp(100.0F, 500.0F, inland);
            const float plain = risen * (crust.upland + 90 * crust.bumps + 60 + 220 * crust.hills) *
                                (1 - 0.6F * basin);
            const float ashore = ramp(0.0F, 90.0F, inland);
            const float range = ashore * mountains_ * (edges.range + crust.old_range) *
                                std::max(1 + 0.7F * crust.bumps, 0.1F);
            const float table =
                ashore * (mountains_ * edges.plateau + edges.shoulder) * (1 + 0.1F * crust.bumps);
            // Where they meet, the greater stands and the lesser adds a little.
            const float mountains = std::min(std::max(range, table) + 0.3F * std::min(range, table),
                                             6000 * mountains_ + 0.1F * range + edges.shoulder);
            shape.height = 2 + std::max(plain + mountains - 260 * basin * risen, 0.1F * plain);
            shape.relief = (12 + 0.07F * plain) * (0.3F + 2.6F * crust.hills) * (1 - 0.8F * basin) +
                           std::min(0.2F * range, 800.0F) * (0.7F + 0.5F * youth_) + 0.035F * table;
            shape.hollow = std::min(
                risen * crust.scour + ashore * edges.rift * 1000 *
                                          std::clamp(0.7F + 1.2F * crust.islands, 0.1F, 1.3F),
                0.97F * shape.height);
        } else {
            const float beyond = -inland - crust.shelf;
            const float shelf = 135 * std::min(-inland / crust.shelf, 1.0F);
            const float deep =
                0.62F * ramp(0.0F, 120.0F, beyond) + 0.38F * ramp(0.0F, 700.0F, beyond);
            const float floor = edges.sea_floor +
                                std::min(edges.trench, 3600 + 0.15F * edges.trench) +
                                300 * edges.rift - 260 * crust.bumps - 0.55F * (crust.upland - 170);
            shape.height = -2 - shelf - deep * (floor - 135);
            // Fractures run down the flanks of a spreading ridge.
            shape.relief = 7 * (1 - ramp(0.0F, 0.2F, deep)) +
                           190 * deep * (1 - ramp(3200.0F, 3900.0F, edges.sea_floor));
        }

        // Volcanoes rise from whatever is there, toward the surface and through it.
        const float arc = edges.arc * (0.95F + 0.55F * crust.islands + 0.15F * crust.bumps);
        const float volcanic = std::max(arc, crust.volcano);
        if (volcanic > 0) {
            const float below = std::min(shape.height, 0.0F);
            const float above = std::max(volcanic - 0.97F, 0.0F) * 2600;
            shape.height += -below * std::min(volcanic, 1.0F) + above;
            shape.relief += 0.45F * above + 90 * ramp(0.2F, 1.0F, volcanic);
        }
        return shape;
    }

    const std::vector<RoundForm>& basins() const { return basins_; }

private:
    Crust crust_at(const Vec3f& place) const {
        PointBatch one;
        one.assign({&place, 1});
        Crust crust;
        find(one, {&crust, 1});
        return crust;
    }

    /// Each volcano is carried off by its plate, and wears away.
    void place_hotspots(Random random) {
        for (int i = 0; i < 16; ++i) {
            Vec3f place = random_direction(random);
            const Crust crust = crust_at(place);
            if (crust.inland > -300) continue;
            std::vector<RoundForm> volcanoes;
            const auto count = static_cast<int>(7 + random.below(12));
            const Vec3f start = place;
            for (int age = 0; age < count; ++age) {
                const double wear = 1.0 * age / count;
                volcanoes.push_back(
                    {normalize(place + random_direction(random) * 0.005F),
                     static_cast<float>(random.uniform(120, 190) * (1 - 0.35 * wear)),
                     static_cast<float>(random.uniform(1.25, 1.9) * (1 - 0.6 * wear))});
                const Vec3f drift = plates_.velocity(crust.plate, place);
                place = normalize(place +
                                  drift * static_cast<float>(random.uniform(90, 230) / earth_km /
                                                             (length(drift) + 0.01)));
            }
            hotspots_.emplace_back(
                RoundForm{normalize(start + place), 0.7F * earth_km * distance(start, place) + 400},
                volcanoes);
        }
    }

    void sink_basins(Random random) {
        PointBatch places;
        for (places.count = 0; places.count < 110; ++places.count)
            places.set(places.count, random_direction(random));
        std::vector<Crust> crusts(places.count);
        find(places, crusts);
        for (std::size_t i = 0; i < places.count; ++i) {
            // Only in the dry belts; rain would fill one and cut it open.
            const float latitude = std::abs(places.z[i]);
            if (latitude > 0.3F && latitude < 0.74F && crusts[i].inland > 600)
                basins_.push_back({places[i], static_cast<float>(random.uniform(450, 950))});
        }
    }

    /// Moves all coasts in or out until the share of land is right.
    void fit_coasts(double land) {
        std::vector<Vec3f> places;
        for (std::size_t i = 0; i < survey_directions().size(); i += 13)
            places.push_back(survey_directions()[i]);
        std::vector<Crust> crusts(places.size());
        for_batches(places, [&](std::size_t first, const PointBatch& points) {
            find(points, std::span(crusts).subspan(first));
        });
        float low = -9000;
        float high = 9000;
        for (int round = 0; round < 16; ++round) {
            coast_shift_ = (low + high) / 2;
            const auto dry = std::ranges::count_if(
                crusts, [&](const Crust& crust) { return shape_of(crust).height > 0; });
            (static_cast<double>(dry) < land * static_cast<double>(crusts.size()) ? low : high) =
                coast_shift_;
        }
    }

    Plates plates_;
    float mountains_;
    float youth_;
    SignedNoise coasts_, inlets_, raggedness_, shelves_, swells_, belts_, belt_presence_, bumps_,
        islands_, widths_, summits_, folds_, lakes_, hills_;
    std::vector<std::pair<RoundForm, std::vector<RoundForm>>>
        hotspots_;  ///< Each chain, with a circle around it.
    std::vector<RoundForm> basins_;
    float coast_shift_ = 0;
};

}  // namespace

Bedrock raise_bedrock(const WorldGrid& grid, const GeographySettings& settings, std::uint64_t seed,
                      std::span<const Sketched> sketch, const Progress& progress) {
    const Tectonics tectonics(settings, seed);
    const std::size_t count = grid.size();
    Bedrock rock{std::vector<float>(count), std::vector<float>(count), std::vector<float>(count),
                 std::vector<std::uint8_t>(count)};
    std::vector<Crust> crusts(count);
    std::vector<float> inland(count);
    for_batches(grid.places(), progress, [&](std::size_t first, const PointBatch& points) {
        tectonics.find(points, std::span(crusts).subspan(first));
        for (std::size_t i = first; i < first + points.count; ++i)
            inland[i] = tectonics.inland_of(crusts[i]);
    });
    if (!sketch.empty()) follow_sketch(grid, sketch, inland);
    grid.for_nodes([&](Node node) {
        // No volcano may stand in a sea that was asked for.
        if (!sketch.empty() && sketch[node] == Sketched::sea)
            crusts[node].volcano = crusts[node].edges.arc = 0;
        const CrustShape shape = tectonics.shape_of(crusts[node], inland[node]);
        rock.heights[node] = shape.height;
        rock.reliefs[node] = shape.relief;
        rock.hollows[node] = shape.hollow;
        rock.plates[node] = crusts[node].plate;
    });
    for (const RoundForm& basin : tectonics.basins()) {
        // From its middle, down to where the ground is really lowest.
        Node node = grid.node_near(basin.center);
        for (Node last = no_node; last != node && basin.share_at(grid.place(node)) > 0;) {
            last = node;
            for (const Node next : grid.neighbors(last))
                node = rock.heights[next] < rock.heights[node] ? next : node;
        }
        if (rock.heights[node] > 0 && basin.share_at(grid.place(node)) > 0)
            rock.sumps.push_back(node);
    }
    return rock;
}

}  // namespace nebula
