#include "export/almanac/eclipse_map.h"

#include "almanac/almanac_text.h"
#include "export/atlas/map_view.h"

namespace nebula {
namespace {

constexpr std::size_t globe_pixels = 420;
constexpr Ball unit_globe{Vec3(0), 1};

Image globe_image(const MapView& view, const Image& ground) {
    Image image(globe_pixels, globe_pixels);
    const Vec2 size(ground.width, ground.height);
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const Vec2 place = rough_place_of(view.direction_of(Vec2(x, y) + 0.5));
            const Vec2 at = glm::clamp(Vec2(0.5 + place.x / 360, 0.5 - place.y / 180) * size,
                                       Vec2(0), size - 1.0);
            // Pale, so that the shadow stands out in print.
            image.set(
                x, y,
                glm::mix(ground.at(static_cast<std::size_t>(at.x), static_cast<std::size_t>(at.y)),
                         Vec3f(1), 0.3F));
        }
    }
    return image;
}

/// The greatest share of the sun's width that each place sees hidden. It is negative where none is.
ValueGrid hidden_widths(const MapView& view, std::span<const ShadowMoment> track) {
    constexpr std::size_t side = 108;
    ValueGrid grid{Vec2(-2), Vec2(4), side, side, std::vector<float>(side * side, -1)};
    std::vector<Shadow> shadows;
    shadows.reserve(track.size());
    for (const ShadowMoment& moment : track) shadows.emplace_back(moment.sun, moment.moon);
    for (std::size_t i = 0; i < grid.values.size(); ++i) {
        const Vec3 up = view.direction_of(grid.point(i));
        Vec3 before = shadows.front().offset(up);
        for (std::size_t k = 1; k < shadows.size(); ++k) {
            const Vec3 way = shadows[k].offset(up) - before;
            const double along = std::clamp(-dot(before, way) / length_squared(way), 0.0, 1.0);
            const double outer = shadows[k].penumbra(up);
            const double hidden =
                (outer - length(before + way * along)) / (outer - shadows[k].umbra(up));
            before += way;
            if (hidden <= grid.values[i]) continue;
            const double daylight =
                12 *
                dot(up, normalize(glm::mix(track[k - 1].sun.center, track[k].sun.center, along)));
            grid.values[i] =
                std::max(grid.values[i], static_cast<float>(std::min(hidden, daylight)));
        }
    }
    return grid;
}

void add_graticule(const MapView& view, Drawing& map) {
    Strokes lines{{}, {0x30404f, 0.25}, 0.6};
    for (int fixed = -180; fixed < 180; fixed += 30) {
        std::vector<Vec3f> meridian;
        std::vector<Vec3f> parallel;
        for (int step = -90; step <= 90; step += 3) {
            meridian.emplace_back(direction_at(fixed, step));
            if (std::abs(fixed) < 90) parallel.emplace_back(direction_at(2 * step, fixed));
        }
        for (const auto& line : {meridian, parallel})
            std::ranges::move(view.lines_of(line), std::back_inserter(lines.lines));
    }
    map.clipped.push_back(std::move(lines));
}

void add_central_line(const Almanac& almanac, const SkyEvent& eclipse, const MapView& view,
                      Drawing& map) {
    constexpr std::size_t parts = 12;
    std::vector<Vec3f> line;
    std::vector<double> times;
    double widest = 0;
    for (std::size_t i = 0; i < parts * (eclipse.track.size() - 1); ++i) {
        const ShadowMoment& from = eclipse.track[i / parts];
        const ShadowMoment& to = eclipse.track[i / parts + 1];
        const double share = static_cast<double>(i % parts) / parts;
        const auto between = [&](Ball ShadowMoment::* ball) {
            return Ball{glm::mix((from.*ball).center, (to.*ball).center, share),
                        (from.*ball).radius};
        };
        const Shadow shadow(between(&ShadowMoment::sun), between(&ShadowMoment::moon));
        if (!shadow.core_touches(unit_globe)) continue;
        line.emplace_back(shadow.deepest(unit_globe));
        times.push_back(std::lerp(from.time, to.time, share));
        widest = std::max(widest, 2 * std::abs(shadow.umbra(line.back())));
    }
    const Ink ink{eclipse.kind == "total" ? 0x14122bU : 0xc2410cU};
    const double width = std::min(widest, 2.0) * view.pixels();
    if (width > 8) map.clipped.push_back({view.lines_of(line), {ink.color, 0.45}, width});
    map.clipped.push_back({view.lines_of(line), ink, width > 8 ? 2 : std::max(width, 2.5)});
    const System& system = almanac.heavens.system;
    const auto& calendar = almanac.facts.calendar;
    for (std::size_t fifth = 1; line.size() > 40 && fifth < 5; fifth += 3) {
        const std::size_t i = line.size() * fifth / 5;
        const std::string time = system.epoch || !calendar
                                     ? system.moment(times[i])
                                     : clock_text(calendar->date_at(times[i]).share);
        const auto at = view.point_of(line[i]);
        if (!at || !view.shows(*at, 45) || distance(*at, view.size() / 2.0) < 45) continue;
        map.strokes.push_back({{{*at, *at + Vec2(0, -12)}}, {0x14122b}, 1});
        map.words.push_back({.text = system.epoch ? time.substr(time.find(' ') + 1) : time,
                             .at = *at + Vec2(0, -24),
                             .size = 18,
                             .ink = {0x14122b},
                             .halo = Ink{0xffffff, 0.8}});
    }
}

void add_dot(const MapView& view, const Vec3& place, std::uint32_t color, Drawing& map) {
    const auto at = view.point_of(place);
    if (!at) return;
    map.strokes.push_back({{{*at, *at}}, {0x14122b}, 10});
    map.strokes.push_back({{{*at, *at}}, {color}, 7});
}

}  // namespace

Drawing eclipse_map(const Almanac& almanac, const SkyEvent& eclipse, const Image& ground) {
    const Vec2 middle = place_of_direction(eclipse.place);
    const MapView view(
        {.projection = MapProjection::globe, .longitude = middle.x, .latitude = middle.y},
        globe_pixels, std::nullopt);
    Drawing map{.size = view.size(),
                .backdrop = Backdrop{globe_image(view, ground), Vec2(0), view.outline()}};
    add_graticule(view, map);
    ValueGrid grid = hidden_widths(view, eclipse.track);
    for (int level = 0; level < 4; ++level) {
        Strokes shade{{}, {0x1b1845, 0.13}, 0};
        for (const Polygon& polygon : polygons_above_zero(grid)) {
            for (const Line& ring : polygon) shade.lines.push_back(thinned(ring, 0.3));
        }
        map.clipped.push_back(std::move(shade));
        for (float& value : grid.values) value -= 0.25F;
    }
    add_central_line(almanac, eclipse, view, map);
    map.clipped.push_back({{view.outline()}, {0x30404f}, 2});
    add_dot(view, eclipse.place, 0xffd54a, map);
    if (almanac.place) add_dot(view, *almanac.place, 0xffffff, map);
    return map;
}

}  // namespace nebula
