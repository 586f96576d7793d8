#include "export/atlas/gazetteer.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/math/places.h"
#include "core/names.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

struct SurveyPoint {
    Vec3f at{0};
    float altitude = 0;
    bool is_sea = false;
    float to_coast = 2;  ///< In radians.
};

/// Evenly over the planet, about 180 km apart on the Earth.
std::vector<SurveyPoint> survey_points(const Shape& shape, const Progress& progress) {
    constexpr std::size_t count = 16000;
    std::vector<Vec3f> directions(count);
    for (std::size_t i = 0; i < count; ++i)
        directions[i] =
            direction_at(137.50776405 * static_cast<double>(i),
                         std::asin((2 * static_cast<double>(i) + 1) / count - 1) / degree);
    const GroundSamples ground(shape, directions, survey_footprint);
    std::vector<SurveyPoint> points(count);
    std::array<std::vector<Vec3f>, 2> sides;
    const float base = shape.surface(shape.lowest());
    for (std::size_t i = 0; i < count; ++i) {
        points[i] = {directions[i],
                     (ground.heights[i] - base) / std::max(shape.highest() - base, 1e-9F),
                     shape.is_sea(ground.heights[i])};
        sides[points[i].is_sea ? 1 : 0].push_back(directions[i]);
    }
    // A lone point of land is a speck, which does not part a sea.
    std::vector<Vec3f> shores;
    for (const Vec3f& land : sides[0]) {
        if (std::ranges::count_if(
                sides[0], [&](const Vec3f& other) { return dot(other, land) > 0.999F; }) > 3)
            shores.push_back(land);
    }
    parallel_for(count, 256, progress, [&](std::size_t begin, std::size_t end) {
        for (SurveyPoint& point : std::span(points).subspan(begin, end - begin)) {
            float nearest = -1;
            for (const Vec3f& other : point.is_sea ? shores : sides[1])
                nearest = std::max(nearest, dot(other, point.at));
            point.to_coast = std::sqrt(std::max(2 - 2 * nearest, 0.0F));
        }
    });
    return points;
}

/// The mean of value(point) within an angle of a place.
template <class Value>
auto mean_within(const std::vector<SurveyPoint>& points, const Vec3f& at, double angle,
                 const Value& value) {
    decltype(value(points[0])) sum(0);
    float count = 0;
    const auto least = static_cast<float>(std::cos(std::min(angle, pi)));
    for (const SurveyPoint& point : points) {
        if (dot(point.at, at) < least) continue;
        sum += value(point);
        ++count;
    }
    return sum / std::max(count, 1.0F);
}

class PlaceFinder {
public:
    PlaceFinder(const Planet& planet, const Progress& progress)
        : shape_(planet.shape()),
          points_(survey_points(shape_, progress)),
          seed_(hash(
              static_cast<std::uint64_t>(planet.settings().seed),
              static_cast<std::uint64_t>(planet.settings().atlas.value_or(AtlasSettings{}).seed))) {
    }

    std::vector<NamedPlace> find(const std::vector<RiverLine>& rivers) {
        std::ranges::stable_sort(points_, std::greater(), &SurveyPoint::to_coast);
        find_seas_and_lands();
        find_places();
        std::ranges::stable_sort(points_, std::greater(), &SurveyPoint::altitude);
        find_ranges();
        for (const RiverLine& river :
             std::span(rivers).first(std::min<std::size_t>(rivers.size(), 2500)))
            add({NameKind::river,
                 {},
                 river.points[river.points.size() / 2],
                 length_of(river.points) / 2,
                 {},
                 &river},
                {"{}"});
        for (const LakeOutline& lake : lake_outlines(shape_)) {
            Vec3 middle(0);
            for (const Vec2& place : lake.polygons[0][0]) middle += direction_at(place.x, place.y);
            add({NameKind::lake,
                 {},
                 normalize(middle),
                 std::sqrt(std::abs(area_of(lake.polygons[0])) / pi)},
                {"Lake {}"});
        }
        return found_;
    }

    /// In radians.
    double to_coast(const Vec3f& at) const {
        return std::ranges::max(points_, {},
                                [&](const SurveyPoint& point) { return dot(point.at, at); })
            .to_coast;
    }

private:
    void add(NamedPlace place, std::initializer_list<const char*> forms) {
        Random random(hash(seed_, 0xa71a5), found_.size());
        std::string word = make_name(random);
        while (!taken_.insert(word).second)
            word = make_name(random) + (random.below(4) == 0 ? '-' + make_name(random) : "");
        place.name = *(forms.begin() + random.below(forms.size()));
        place.name.replace(place.name.find("{}"), 2, word);
        found_.push_back(std::move(place));
    }

    bool is_taken(NameKind kind, const Vec3f& at,
                  const std::function<double(const NamedPlace&)>& reach) const {
        return std::ranges::any_of(found_, [&](const NamedPlace& other) {
            return other.kind == kind && distance(Vec3f(other.at), at) < reach(other);
        });
    }

    void find_seas_and_lands() {
        if (shape_.sea_coverage() == 0 || shape_.sea_coverage() == 1) return;
        for (const SurveyPoint& point : points_) {
            const NameKind kind = point.is_sea ? NameKind::sea : NameKind::land;
            const double size = point.to_coast;
            if (size < 0.035) break;
            const bool is_great = size > (point.is_sea ? 0.26 : 0.1);
            if (is_taken(kind, point.at, [&](const NamedPlace& other) {
                    return (is_great ? 1.3 * other.size + (point.is_sea ? 0.55 : 0.75)
                                     : 1.3 * other.size + size + 0.06);
                }))
                continue;
            const float alike =
                mean_within(points_, point.at, 2.2 * size, [&](const SurveyPoint& other) {
                    return other.is_sea == point.is_sea ? 1.0F : 0.0F;
                });
            if (!point.is_sea) {
                if (is_great)
                    add({kind, {}, point.at, size}, {"{}"});
                else if (mean_within(points_, point.at, 3.5 * size, [](const SurveyPoint& other) {
                             return other.is_sea ? 0.0F : 1.0F;
                         }) < 0.24F)
                    add({kind, {}, point.at, size}, {"{}", "{} Island"});
            } else if (is_great) {
                add({kind, {}, point.at, size}, {"{} Ocean"});
            } else if (alike < 0.7F) {
                add({kind, {}, point.at, size},
                    {"{} Sea", "Sea of {}", alike < 0.55F ? "Gulf of {}" : "{} Sea"});
            }
        }
    }

    void find_ranges() {
        for (const SurveyPoint& point : std::span(points_).first(points_.size() / 25)) {
            if (point.is_sea || point.altitude < 0.2F ||
                is_taken(NameKind::range, point.at, [](const NamedPlace&) { return 0.32; }))
                continue;
            const auto weight = [&](const SurveyPoint& other) {
                return std::max(other.altitude - 0.5F * point.altitude, 0.0F);
            };
            if (mean_within(points_, point.at, 0.08, weight) < 0.05F * point.altitude) continue;
            const Vec3f middle =
                normalize(mean_within(points_, point.at, 0.1, [&](const SurveyPoint& other) {
                    return other.at * weight(other);
                }));
            const glm::dmat3 axes = local_axes(middle);
            // Doubled, the angles of the high ground on both sides agree.
            const Vec2f doubled = mean_within(points_, middle, 0.17, [&](const SurveyPoint& other) {
                const Vec2f out(Vec3(other.at) * axes);
                return Vec2f(out.x * out.x - out.y * out.y, 2 * out.x * out.y) * weight(other);
            });
            const double angle = std::atan2(doubled.y, doubled.x) / 2;
            add({NameKind::range,
                 {},
                 middle,
                 0.13,
                 axes * Vec3(std::cos(angle), std::sin(angle), 0)},
                {"{} Mountains", "{} Range", "{} Mountains", "{} Heights"});
        }
    }

    /// One for each of the commonest climates, where that is most at home.
    void find_places() {
        if (!shape_.climate()) return;
        std::map<std::string_view, std::vector<SurveyPoint>> by_class;
        for (const SurveyPoint& point : points_) {
            if (point.is_sea) continue;
            const float ground = GroundSamples(shape_, {&point.at, 1}).heights[0];
            by_class[koppen_class(shape_.climate()->year_at(place_of_direction(point.at),
                                                            shape_.altitude(ground)),
                                  point.at.z > 0)
                         .code]
                .push_back(point);
        }
        std::vector<std::vector<SurveyPoint>> classes;
        classes.reserve(by_class.size());
        for (auto& [code, members] : by_class) classes.push_back(std::move(members));
        std::ranges::stable_sort(classes, std::greater(),
                                 [](const auto& members) { return members.size(); });
        classes.resize(std::min<std::size_t>(classes.size(), 8));
        for (const std::vector<SurveyPoint>& members : classes) {
            const auto company = [&](const SurveyPoint& point) {
                return static_cast<float>(std::ranges::count_if(members,
                                                                [&](const SurveyPoint& other) {
                                                                    return dot(other.at, point.at) >
                                                                           0.994F;
                                                                })) *
                       (1.1F - std::abs(point.at.z));
            };
            add({NameKind::place, {}, std::ranges::max(members, {}, company).at}, {"{}"});
        }
    }

    const Shape& shape_;
    std::vector<SurveyPoint> points_;
    std::uint64_t seed_;
    std::set<std::string> taken_;
    std::vector<NamedPlace> found_;
};

/// From a direction to a named thing's edge. A great river counts as nearer than its brooks.
double gap_to(const NamedPlace& place, const Vec3& at) {
    if (place.river == nullptr) return distance(place.at, at) - place.size;
    double nearest = 2;
    for (const Vec3f& point : place.river->points)
        nearest = std::min(nearest, distance(Vec3(point), at));
    return nearest - 0.08 * place.size;
}

/// Those of [atlas], and then of the landmarks and of the features that are landforms.
std::vector<GivenName> given_names(const PlanetSettings& planet) {
    std::vector<GivenName> names = planet.atlas.value_or(AtlasSettings{}).names;
    for (const LandmarkSettings& landmark : planet.landmarks)
        names.push_back({landmark.name, NameKind::place, landmark.at.x, landmark.at.y});
    for (const FeatureSettings& feature : planet.features) {
        using enum FeatureKind;
        if (!feature.name || !feature.enabled || feature.kind > lake) continue;
        const PlaceList places = feature.places();
        const Vec2& before = places[(places.size() - 1) / 2];
        const Vec2& after = places[places.size() / 2];
        const Vec2 middle =
            place_of_direction(direction_at(before.x, before.y) + direction_at(after.x, after.y));
        const Vec3 along =
            direction_at(places.back().x, places.back().y) - direction_at(places[0].x, places[0].y);
        names.push_back({*feature.name,
                         feature.kind == lake     ? NameKind::lake
                         : feature.kind >= island ? NameKind::land
                                                  : NameKind::range,
                         middle.x, middle.y, feature.size, along});
    }
    return names;
}

}  // namespace

std::vector<NamedPlace> name_places(const Planet& planet, const std::vector<RiverLine>& rivers,
                                    const Progress& progress) {
    const AtlasSettings settings = planet.settings().atlas.value_or(AtlasSettings{});
    PlaceFinder finder(planet, progress);
    std::vector<NamedPlace> found = finder.find(rivers);
    std::vector<NamedPlace> named;
    for (const GivenName& given : given_names(planet.settings())) {
        const Vec3 at = direction_at(given.longitude, given.latitude);
        NamedPlace place{given.kind, given.name, at,
                         given.kind == NameKind::lake ? 0.01 : finder.to_coast(at)};
        const auto nearest = std::ranges::min_element(found, {}, [&](const NamedPlace& other) {
            return other.kind == given.kind ? gap_to(other, at) : 9;
        });
        if (given.kind == NameKind::place) {
            std::erase_if(found,
                          [](const NamedPlace& other) { return other.kind == NameKind::place; });
        } else if (nearest != found.end() && nearest->kind == given.kind &&
                   gap_to(*nearest, at) < 0.1) {
            place = {given.kind, given.name, at, nearest->size, nearest->along, nearest->river};
            found.erase(nearest);
        }
        if (given.size > 0) {
            place.size = std::max(given.size, length(given.along) / 2);
            place.along = length(given.along) > 0 ? normalize(given.along) : local_axes(at)[0];
        }
        place.is_given = true;
        if (!given.name.empty()) named.push_back(std::move(place));
    }
    if (settings.made_up_names) named.insert(named.end(), found.begin(), found.end());
    return named;
}

}  // namespace nebula
