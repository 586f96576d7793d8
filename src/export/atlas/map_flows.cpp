#include "export/atlas/map_flows.h"

#include "planet/climate/seasonal_climate.h"

namespace nebula {
namespace {

/// With its head, or empty where the flow is too weak. `flow` gives east and north.
template <class Flow>
Line flow_arrow(const MapView& view, Vec2 point, double length_wanted, double unit,
                const Flow& flow) {
    constexpr int steps = 10;
    Line line{point};
    for (int step = 0; step < steps; ++step) {
        const Vec3 up = view.direction_of(point);
        const Vec2 way = flow(up);
        const auto ahead = length(way) > 0
                               ? view.point_of(normalize(
                                     up + local_axes(up) * Vec3(normalize(way), 0) / view.pixels()))
                               : std::nullopt;
        if (!ahead || distance(*ahead, point) > 20 || *ahead == point) break;
        point += normalize(*ahead - point) * (length_wanted / steps);
        if (!view.shows(point, 4 * unit)) break;
        line.push_back(point);
    }
    if (line.size() < 6) return {};
    const Vec2 tip = line.back();
    const Vec2 back = normalize(line[line.size() - 2] - tip) * (6 * unit);
    line.insert(line.end(), {tip + back + 0.45 * Vec2(-back.y, back.x), tip,
                             tip + back - 0.45 * Vec2(-back.y, back.x)});
    return line;
}

}  // namespace

std::vector<Strokes> river_strokes(const MapView& view, const std::vector<RiverLine>& rivers,
                                   const Ink& ink, double unit) {
    constexpr std::size_t widths = 12;
    std::vector<Strokes> strokes;
    strokes.reserve(widths);
    for (std::size_t i = 0; i < widths; ++i)
        strokes.push_back({{}, ink, unit * 0.3 * std::pow(1.21, i)});
    // In m³/s: about a thousand on a map of the whole Earth.
    const double least = std::max(900 * std::pow(330 * unit / view.pixels(), 1.5), 1.0);
    for (const RiverLine& river : rivers) {
        if (river.discharges.back() < least) break;
        const auto width_at = [&](std::size_t i) {
            return river.crosses_lake[i]
                       ? -1
                       : std::clamp(std::floor(2 * std::log(6 * river.discharges[i] / least)), -1.0,
                                    widths - 1.0);
        };
        for (std::size_t first = 0, last = 1; last < river.points.size(); ++last) {
            if (width_at(last) == width_at(first) && last + 1 < river.points.size()) continue;
            for (const Line& line :
                 view.lines_of(std::span(river.points)
                                   .subspan(first, width_at(first) < 0 ? 0 : last + 1 - first)))
                strokes[static_cast<std::size_t>(width_at(first))].lines.push_back(
                    thinned(line, 0.3));
            first = last;
        }
    }
    return strokes;
}

std::vector<Strokes> flow_strokes(const MapView& view, const Shape& shape,
                                  const std::array<Ink, 4>& inks, double unit) {
    const SeasonalClimate& climate = *shape.climate();
    const auto wind = [&](const Vec3& up) {
        Vec2 sum(0);
        for (std::size_t month = 0; month < month_count; ++month)
            sum += climate.wind_at(place_of_direction(up), month);
        return sum / double{month_count};
    };
    const auto current = [&](const Vec3f& up) {
        return shape.is_sea(GroundSamples(shape, std::span(&up, 1), survey_footprint).heights[0])
                   ? Vec2(climate.current_at(place_of_direction(up)))
                   : Vec2(0);
    };
    const auto warmth = [&](const Vec2& point) {
        return climate.summary_at(place_of_direction(view.direction_of(point)), 0).mean;
    };
    std::vector<Strokes> strokes{{{}, inks[0], 0.9 * unit},
                                 {{}, inks[1], 2 * unit},
                                 {{}, inks[2], 2 * unit},
                                 {{}, inks[3], 2 * unit}};
    const Vec2 step = Vec2(62, 19) * unit;
    for (int row = 0; row * step.y < view.size().y; ++row) {
        for (int column = 0; column * step.x < view.size().x; ++column) {
            const Vec2 point = step * Vec2(column + (row / 2 % 2 == 0 ? 0.25 : 0.75), row + 0.5);
            if (!view.shows(point, 8 * unit)) continue;
            const Vec3 up = view.direction_of(point);
            if (row % 2 == 0) {
                if (Line line = flow_arrow(
                        view, point, unit * std::min(10 + 5 * length(wind(up)), 48.0), unit, wind);
                    !line.empty())
                    strokes[0].lines.push_back(std::move(line));
            } else if (length(current(up)) > 0.018) {
                if (Line line = flow_arrow(view, point,
                                           unit * std::min(26 + 300 * length(current(up)), 52.0),
                                           unit, current);
                    !line.empty()) {
                    // Degrees that it cools by in a radian.
                    const double cooling = (warmth(line.front()) - warmth(line.back())) *
                                           view.pixels() /
                                           (distance(line.front(), line.back()) + 1);
                    strokes[cooling > 11    ? 1
                            : cooling < -11 ? 2
                                            : 3]
                        .lines.push_back(std::move(line));
                }
            }
        }
    }
    return strokes;
}

}  // namespace nebula
