#include "export/atlas/base_map.h"

#include <mutex>
#include <set>

#include "planet/geography/geography.h"

namespace nebula {
namespace {

/// In pixels of the page, without the map's own border.
std::vector<Line> borders_in(const ValueGrid& grid, double least_length) {
    std::vector<Line> lines;
    const Vec2 far = grid.point(grid.values.size() - 1);
    for (const Polygon& polygon : polygons_above_zero(grid)) {
        for (const Line& ring : polygon) {
            if (static_cast<double>(ring.size()) < least_length) continue;
            Line line;
            for (const Vec2& point : ring) {
                line.push_back(point);
                if (point.x > grid.origin.x && point.y > grid.origin.y && point.x < far.x &&
                    point.y < far.y && &point != &ring.back())
                    continue;
                if (line.size() > 2) lines.push_back(thinned(line, 0.25));
                line = {point};
            }
        }
    }
    return lines;
}

/// In pixels, by two sweeps. Specks of land do not count.
std::vector<float> distances_from_land(const ValueGrid& land) {
    const std::size_t width = land.columns;
    std::vector<float> distances(land.values.size(), 1e4F);
    for (std::size_t i = width + 1; i + width + 1 < distances.size(); ++i) {
        if (std::min({land.values[i], land.values[i - 1], land.values[i + 1],
                      land.values[i - width], land.values[i + width]}) > 0)
            distances[i] = 0;
    }
    for (int sweep = 0; sweep < 2; ++sweep, std::ranges::reverse(distances)) {
        for (std::size_t i = width + 1; i < distances.size(); ++i)
            distances[i] =
                std::min({distances[i], distances[i - 1] + 1, distances[i - width] + 1,
                          distances[i - width - 1] + 1.4F, distances[i - width + 1] + 1.4F});
    }
    return distances;
}

}  // namespace

Vec3f styled(const Vec3f& color, AtlasStyle style, MapTheme theme) {
    if (style == AtlasStyle::ink)
        return color_of(old_paper).rgb *
               glm::mix(color, Vec3f(1), theme == MapTheme::koppen ? 0.58F : 0.4F);
    return theme == MapTheme::koppen ? glm::mix(color, Vec3f(1), 0.3F) : color;
}

BaseMap::BaseMap(const Planet& planet, const MapView& view, AtlasStyle style,
                 std::span<const MapTheme> themes, const Progress& progress) {
    const Shape& shape = planet.shape();
    const auto width = static_cast<std::size_t>(view.size().x);
    const auto height = static_cast<std::size_t>(view.size().y);
    const SurfaceGrid::Layout layout{
        [&](double column, double row) { return view.direction_of({column + 0.5, row + 0.5}); },
        width, height, static_cast<float>(1 / view.pixels())};
    const MapThemes painter(shape);
    const bool has_plates = std::ranges::count(themes, MapTheme::plates) > 0;
    backdrops.assign(themes.size(), Image(width, height));
    ValueGrid land{Vec2(0.5), Vec2(1), width, height, std::vector<float>(width * height)};
    ValueGrid lakes = land;
    std::vector<std::uint8_t> plates(has_plates ? width * height : 0);
    std::set<std::uint32_t> seen;
    std::mutex seen_mutex;
    const Vec3f paper = color_of(old_paper).rgb;
    parallel_for(height, 24, progress.part(0, 0.85), [&](std::size_t begin, std::size_t end) {
        const SurfaceGrid grid(planet, layout, begin, end, false);
        std::vector<Vec3f> colors(width);
        std::vector<float> shades(width);
        std::set<std::uint32_t> own;
        for (std::size_t row = begin; row < end; ++row) {
            const std::size_t first = grid.index(0, row);
            for (std::size_t x = 0; x < width; ++x) {
                land.values[row * width + x] =
                    shape.sea_level()
                        ? std::max(grid.ground(first + x), grid.water(first + x).level) -
                              *shape.sea_level()
                        : 1;
                lakes.values[row * width + x] = grid.lake_share(first + x) - 0.5F;
                shades[x] = painter.shading(grid, first + x);
            }
            if (has_plates)
                std::ranges::transform(
                    shape.geography()->spots_at(std::span(grid.directions()).subspan(first, width)),
                    &plates[row * width],
                    [&](const auto& spot) { return shape.geography()->plate_at(spot); });
            for (std::size_t t = 0; t < themes.size(); ++t) {
                const MapTheme theme = themes[t];
                painter.color_row(theme, grid, row, colors);
                for (std::size_t x = 0; x < width; ++x) {
                    const bool is_sea = land.values[row * width + x] <= 0;
                    Vec3f color = styled(colors[x], style, theme);
                    if (theme == MapTheme::koppen && x % 3 == 0 &&
                        view.shows(Vec2(glm::uvec2(x, row))))
                        own.insert(to_byte(colors[x].r) * 0x10000U + to_byte(colors[x].g) * 0x100U +
                                   to_byte(colors[x].b));
                    if (theme == MapTheme::relief && style == AtlasStyle::ink) {
                        const float dark =
                            std::clamp(1.45F * (0.94F - shades[x]) +
                                           0.3F * shape.height_share(grid.ground(first + x)),
                                       0.0F, 1.0F);
                        color = glm::mix(paper * 1.015F, color_of(0x5a4026).rgb, dark);
                        if (is_sea || lakes.values[row * width + x] > 0)
                            color = paper * Vec3f(0.9F, 0.925F, 0.93F);
                    } else if (theme >= MapTheme::koppen) {
                        const Vec3f sea = styled(color_of(0xdcebf3).rgb, style, MapTheme::relief);
                        color = !is_sea                     ? color * (0.5F + 0.54F * shades[x])
                                : theme == MapTheme::koppen ? sea
                                                            : glm::mix(color, sea, 0.45F);
                    }
                    backdrops[t].set(x, row, color);
                }
            }
        }
        const std::scoped_lock lock(seen_mutex);
        seen.merge(own);
    });
    for (const KoppenClass& kind : koppen_classes) {
        if (seen.contains(kind.color)) classes.push_back(&kind);
    }
    coasts = borders_in(land, 6);
    shores = borders_in(lakes, 9);
    ValueGrid other = land;
    for (std::size_t plate = 0;
         has_plates && plate <= std::ranges::max(shape.geography()->world().plates); ++plate) {
        std::ranges::transform(plates, other.values.begin(),
                               [&](std::uint8_t own) { return own == plate ? 1.0F : -1.0F; });
        for (const Line& line : borders_in(other, 12)) plate_edges.push_back(thinned(line, 0.9));
    }
    const std::vector<float> distances =
        style == AtlasStyle::ink ? distances_from_land(land) : std::vector<float>();
    for (int ripple = 1; ripple <= 3 && !distances.empty(); ++ripple) {
        const float out =
            static_cast<float>(ripple * (5 + ripple)) * static_cast<float>(width) / 2600;
        std::ranges::transform(distances, other.values.begin(),
                               [&](float distance) { return out - distance; });
        std::ranges::move(borders_in(other, 20), std::back_inserter(ripples));
    }
    progress.report(1);
}

}  // namespace nebula
