#include "export/maps/geojson.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "bake/maps/outlines.h"
#include "core/text.h"
#include "planet/geography/geography.h"

namespace nebula {
namespace {

class FeatureCollection {
public:
    using Properties = nlohmann::ordered_json;

    explicit FeatureCollection(const Planet& planet) {
        const Geography* geography = planet.shape().geography();
        km_ = geography != nullptr ? earth_km * std::sqrt(geography->scale().area_ratio)
                                   : planet.settings().radius / 1000;
    }

    double kilometers(double radians) const { return round_to_digits(radians * km_, 6); }

    void add_lines(const Properties& properties, const std::vector<Line>& lines) {
        add(properties, "LineString", lines);
    }

    void add_polygons(Properties properties, const std::vector<Polygon>& polygons) {
        double area = 0;
        for (const Polygon& polygon : polygons) area += area_of(polygon);
        properties["area_km2"] = round_to_digits(area * km_ * km_, 6);
        add(properties, "Polygon", polygons);
    }

    std::string text() const {
        return R"({"type":"FeatureCollection","features":[)" + features_ + "\n]}\n";
    }

private:
    template <class Part>
    void add(const Properties& properties, const char* type, const std::vector<Part>& parts) {
        features_ += fmt::format(
            R"({}{{"type":"Feature","id":{},"properties":{},"geometry":{{"type":"{}{}","coordinates":)",
            features_.empty() ? "\n" : ",\n", properties["id"].dump(), properties.dump(),
            parts.size() == 1 ? "" : "Multi", type);
        parts.size() == 1 ? write(parts.front()) : write(parts);
        features_ += "}}";
    }

    /// A millionth of a degree is 11 cm on the Earth.
    void write(const Vec2& place) {
        const Vec2 rounded = glm::round(place * 1e6) / 1e6 + 0.0;
        fmt::format_to(std::back_inserter(features_), "[{},{}]", rounded.x, rounded.y);
    }

    template <class Item>
    void write(const std::vector<Item>& items) {
        features_ += '[';
        for (const Item& item : items) {
            if (&item != items.data()) features_ += ',';
            write(item);
        }
        features_ += ']';
    }

    double km_ = 0;  ///< To a radian.
    std::string features_;
};

}  // namespace

std::string rivers_geojson(const Planet& planet, const Progress& progress) {
    using Properties = FeatureCollection::Properties;
    FeatureCollection features(planet);
    std::size_t id = 0;
    for (const RiverLine& river : river_lines(planet.shape(), progress)) {
        features.add_lines(
            {{"id", ++id},
             {"flows_into", river.flows_into ? Properties(*river.flows_into + 1) : Properties()},
             {"basin_km2", round_to_digits(river.basin_km2, 6)},
             {"discharge", round_to_digits(river.discharge, 6)},
             {"length_km", features.kilometers(length_of(river.points))}},
            cut_at_date_line(river.points));
    }
    return features.text();
}

std::string lakes_geojson(const Planet& planet, const Progress& progress) {
    FeatureCollection features(planet);
    std::size_t id = 0;
    for (const LakeOutline& lake : lake_outlines(planet.shape(), progress))
        features.add_polygons({{"id", ++id},
                               {"level", round_to_digits(lake.level * planet.settings().radius, 7)},
                               {"has_outlet", lake.has_outlet}},
                              lake.polygons);
    return features.text();
}

std::string coasts_geojson(const Planet& planet, const Progress& progress) {
    FeatureCollection features(planet);
    std::size_t id = 0;
    for (const Polygon& land : land_outlines(planet.shape(), progress))
        features.add_polygons({{"id", ++id}}, {land});
    return features.text();
}

std::string plates_geojson(const Planet& planet, const Progress& progress) {
    FeatureCollection features(planet);
    std::size_t id = 0;
    for (const std::vector<Polygon>& plate : plate_outlines(planet.shape(), progress)) {
        ++id;
        if (!plate.empty()) features.add_polygons({{"id", id}}, plate);
    }
    return features.text();
}

}  // namespace nebula
