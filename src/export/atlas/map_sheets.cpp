#include "export/atlas/map_sheets.h"

#include <fmt/core.h>

#include "core/errors.h"
#include "core/text.h"
#include "export/atlas/map_flows.h"
#include "planet/geography/geography.h"

namespace nebula {
namespace {

std::uint32_t hex_of(const Vec3f& color) {
    return to_byte(color.r) * 0x10000U + to_byte(color.g) * 0x100U + to_byte(color.b);
}

/// 1, 2 or 5 times a power of ten.
double round_number_below(double most) {
    const double power = std::pow(10, std::floor(std::log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

std::optional<double> extent_in_radii(const Planet& planet, const AtlasOptions& options) {
    if (!options.extent) return std::nullopt;
    const double radius = planet.settings().radius;
    const double extent = *options.extent / radius;
    if (extent < 1e-4 || extent > 1.4001)
        throw InputError(
            fmt::format("an atlas of this planet can show a region from {:.4g} to {:.4g} m wide",
                        1e-4 * radius, 1.4 * radius));
    return extent;
}

class SheetMaker {
public:
    SheetMaker(const Planet& planet, const AtlasOptions& options)
        : planet_(planet),
          shape_(planet.shape()),
          options_(options),
          inks_(inks_of(options.style)),
          unit_(static_cast<double>(options.width) / 2000),
          corner_(glm::round(Vec2(70, 110) * unit_)),
          view_(options, static_cast<double>(options.width) - 2 * corner_.x,
                extent_in_radii(planet, options)) {}

    std::vector<MapSheet> make(const std::vector<RiverLine>& rivers,
                               std::span<const NamedPlace> places, const Progress& progress) {
        using enum NameKind;
        std::vector themes{MapTheme::relief};
        if (shape_.climate())
            themes.insert(themes.end(),
                          {MapTheme::koppen, MapTheme::temperature, MapTheme::precipitation});
        const bool has_plates = shape_.geography() != nullptr && shape_.geography()->has_plates();
        if (has_plates) themes.push_back(MapTheme::plates);
        const BaseMap base(planet_, view_, options_.style, themes, progress);
        const auto names = [&](std::initializer_list<NameKind> kinds) {
            return place_labels(shape_, view_, places, kinds, inks_,
                                unit_ * (view_.size().y > 0.9 * view_.size().x ? 1.45 : 1));
        };
        const auto has_own_places = std::ranges::any_of(
            places, [](const NamedPlace& one) { return one.kind == place && one.is_given; });

        std::vector<Strokes> waters = river_strokes(view_, rivers, {inks_.water}, unit_);
        waters.push_back({base.shores, {inks_.water}, 0.6 * unit_});
        add("physical", "Physical", base, 0, waters,
            has_own_places ? names({place, land, sea, range, river, lake})
                           : names({land, sea, range, river, lake}));
        add_heights();
        if (shape_.climate()) {
            add("climate", "Climates, after Köppen", base, 1, {}, names({place, sea}));
            add_classes(base.classes);
            add("temperature", "Mean temperature", base, 2, {}, names({place}));
            add_ramp(MapThemes::temperature_colors(), MapTheme::temperature, "°C");
            add("rain", "Rain and snow", base, 3, {}, names({place}));
            add_ramp(MapThemes::precipitation_colors(), MapTheme::precipitation, "mm a year");
            const std::array flow_inks{Ink{inks_.text, 0.8}, Ink{0xc2412d}, Ink{0x1f5fbf},
                                       Ink{0x6f9aa6}};
            add("winds", "Winds and currents", base, 0,
                flow_strokes(view_, shape_, flow_inks, unit_), {});
            for (std::uint8_t& byte : sheets_.back().drawing.backdrop->image.bytes)
                byte = static_cast<std::uint8_t>(
                    byte + (255 - byte) / (options_.style == AtlasStyle::ink ? 8 : 2));
            add_keys({{"The year's mean wind", flow_inks[0].color},
                      {"Warm current", flow_inks[1].color},
                      {"Cool current", flow_inks[2].color},
                      {"Other current", flow_inks[3].color}});
        }
        if (has_plates) {
            add("plates", "Plates", base, themes.size() - 1,
                {{base.plate_edges, {0x7a2418}, 1.8 * unit_}}, names({land, range}));
            add_keys({{"Edge of a plate", 0x7a2418}});
        }
        return std::move(sheets_);
    }

private:
    Words caption(const std::string& text, const Vec2& at, double size, double align = 0.5) const {
        return {text, at, size * unit_, {inks_.text}, align};
    }
    double legend_top() const { return corner_.y + view_.size().y + 52 * unit_; }

    void add(const std::string& name, const std::string& title, const BaseMap& base,
             std::size_t theme, const std::vector<Strokes>& own, std::vector<Words> labels) {
        Drawing drawing{
            {static_cast<double>(options_.width), std::round(legend_top() + 70 * unit_)},
            inks_.paper,
            Backdrop{base.backdrops[theme], corner_, view_.outline()}};
        drawing.clipped = {{base.ripples, {inks_.text, 0.22}, 0.7 * unit_},
                           {graticule(labels), {inks_.text, 0.22}, 0.7 * unit_},
                           {base.coasts,
                            {options_.style == AtlasStyle::ink ? inks_.text : 0x35597a, 0.85},
                            (options_.style == AtlasStyle::ink ? 1 : 0.7) * unit_}};
        drawing.clipped.insert(drawing.clipped.end(), own.begin(), own.end());
        for (Strokes& strokes : drawing.clipped) {
            for (Line& line : strokes.lines)
                std::ranges::for_each(line, [&](Vec2& point) { point += corner_; });
        }
        for (Vec2& point : drawing.backdrop->outline) point += corner_;
        for (Words& words : labels) words.at += corner_;
        drawing.strokes = {{{drawing.backdrop->outline}, {inks_.text}, 1.6 * unit_}};
        drawing.words = std::move(labels);
        Words heading = caption(planet_.settings().name, {corner_.x, 52 * unit_}, 40, 0);
        heading.spacing = 3 * unit_;
        heading.size *= std::min(1200 * unit_ / std::max(heading.width(), 1.0), 1.0);
        drawing.words.insert(
            drawing.words.end(),
            {heading, caption(title, {drawing.size.x - corner_.x, 56 * unit_}, 24, 1)});
        drawing.words.back().italic = true;
        add_scale(drawing);
        sheets_.push_back({name, title, std::move(drawing)});
    }

    /// Its numbers go beside the left edge and under the map.
    std::vector<Line> graticule(std::vector<Words>& labels) const {
        const double span = view_.size().x / view_.pixels() / degree;
        const double step = view_.is_whole() ? 30 : round_number_below(span / 4);
        const Vec2 middle =
            glm::round(Vec2(options_.longitude, view_.is_whole() ? 0 : options_.latitude) / step) *
            step;
        const double last_parallel = view_.is_whole() ? 90 : std::abs(options_.latitude) + span;
        const double widening = last_parallel >= 90
                                    ? 360 / span
                                    : std::min(1 / std::cos(last_parallel * degree), 360 / span);
        std::vector<Line> lines;
        const std::size_t known = labels.size();
        for (const bool parallel : {true, false}) {
            const double apart = parallel || view_.is_whole()
                                     ? step
                                     : std::min(round_number_below(step * widening), 30.0);
            const double start =
                parallel ? middle.y : std::round(options_.longitude / apart) * apart;
            const int count = parallel || view_.is_whole()
                                  ? 6
                                  : static_cast<int>(std::min(span * widening, 180.0) / apart);
            for (int i = 1 - count; i <= count; ++i) {
                const double value = std::remainder(start + i * apart, 360);
                if (parallel && std::abs(start + i * apart) >= 90) continue;
                std::vector<Vec3f> directions;
                for (int k = -360; k <= 360; ++k) {
                    const double along = k / 360.01;
                    directions.emplace_back(
                        parallel ? direction_at(options_.longitude +
                                                    along * std::min(span * widening, 180.0),
                                                value)
                                 : direction_at(value,
                                                std::clamp(middle.y + along * std::min(span, 90.0),
                                                           -89.9, 89.9)));
                }
                for (const Line& line : view_.lines_of(directions)) {
                    lines.push_back(thinned(line, 0.2));
                    // On a whole globe the meridians all meet at its rim.
                    if (parallel || !view_.is_whole() ||
                        options_.projection != MapProjection::globe)
                        number_line(line, parallel, value, labels, known);
                }
            }
        }
        return lines;
    }

    void number_line(const Line& line, bool parallel, double value, std::vector<Words>& labels,
                     std::size_t known) const {
        const auto first =
            std::ranges::find_if(line, [&](const Vec2& point) { return view_.shows(point, -0.5); });
        if (first == line.end() ||
            view_.shows(*first + (parallel ? Vec2(-14, 0) : Vec2(0, 14)) * unit_, -0.5))
            return;
        const std::string side = value == 0 || std::abs(value) == 180 ? ""
                                 : parallel                           ? (value > 0 ? " N" : " S")
                                                                      : (value > 0 ? " E" : " W");
        const Vec2 at = *first + (parallel ? Vec2(-14, 0) : Vec2(0, 16)) * unit_;
        if (std::ranges::any_of(std::span(labels).subspan(known), [&](const Words& other) {
                return std::abs(other.at.x - at.x) < 62 * unit_ &&
                       std::abs(other.at.y - at.y) < 16 * unit_;
            }))
            return;
        labels.push_back(
            caption(fmt::format("{:.6g}°{}", std::abs(value), side), at, 11.5, parallel ? 1 : 0.5));
    }

    void add_scale(Drawing& drawing) const {
        const Vec2 middle = view_.size() / 2.0;
        const double per_pixel =
            planet_.settings().radius *
            distance(view_.direction_of(middle), view_.direction_of(middle + Vec2(1, 0)));
        const double meters = round_number_below(330 * unit_ * per_pixel);
        const Vec2 bar(meters / per_pixel, 7 * unit_);
        const Vec2 start(drawing.size.x - corner_.x - bar.x, legend_top() + 6 * unit_);
        for (const double quarter : {0, 2})
            drawing.add_box(start + Vec2(quarter * bar.x / 4, 0), {bar.x / 4, bar.y}, {inks_.text});
        drawing.add_box(start, bar, {inks_.text}, unit_);
        const std::string text =
            meters >= 1000 ? fmt::format("{:g} km", meters / 1000) : fmt::format("{:g} m", meters);
        drawing.words.push_back(caption(text + (view_.is_whole() ? " at the map's middle" : ""),
                                        start + Vec2(bar.x, 26 * unit_), 14, 1));
    }

    void add_steps(const std::vector<std::pair<std::string, Vec3f>>& steps,
                   const std::string& unit) {
        Drawing& drawing = sheets_.back().drawing;
        const Vec2 box = Vec2(74, 16) * unit_;
        Vec2 at(corner_.x, legend_top());
        for (const auto& [text, color] : steps) {
            drawing.add_box(at, box, {hex_of(color)});
            drawing.add_box(at, box, {inks_.text, 0.6}, 0.6 * unit_);
            drawing.words.push_back(caption(text, at + Vec2(box.x / 2, 32 * unit_), 14));
            at.x += box.x;
        }
        drawing.words.push_back(caption(unit, at + Vec2(14, 32) * unit_, 14, 0));
    }

    void add_ramp(const Gradient& colors, MapTheme theme, const std::string& unit) {
        std::vector<std::pair<std::string, Vec3f>> steps;
        for (const auto& [value, color] : colors)
            steps.emplace_back(fmt::format("{:g}", value),
                               styled(color.rgb, options_.style, theme));
        add_steps(steps, unit);
    }

    void add_heights() {
        if (options_.style == AtlasStyle::ink) return add_keys({{"River", inks_.water}});
        const MapThemes painter(shape_);
        const double radius = planet_.settings().radius;
        const float base = shape_.surface(shape_.lowest());
        std::vector<std::pair<std::string, Vec3f>> steps;
        for (const double share : {-0.8, -0.4, -0.1, -0.012, 0.012, 0.07, 0.16, 0.32, 0.55, 0.85}) {
            const double meters = round_to_digits(
                share * radius * (share < 0 ? base - shape_.lowest() : shape_.highest() - base), 1);
            if (meters != 0)
                steps.emplace_back(
                    fmt::format("{:g}", meters),
                    painter.height_tint(base + static_cast<float>(meters / radius)) * 0.93F);
        }
        add_steps(steps, "meters");
    }

    void add_keys(const std::vector<std::pair<std::string, std::uint32_t>>& keys) {
        Drawing& drawing = sheets_.back().drawing;
        const std::size_t rows = (keys.size() + 4) / 5;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const Vec2 at = Vec2(corner_.x, legend_top()) +
                            Vec2(glm::uvec2(i / rows, i % rows)) * Vec2(296, 24) * unit_;
            drawing.add_box(at, Vec2(24, 15) * unit_, {keys[i].second});
            drawing.words.push_back(caption(keys[i].first, at + Vec2(32, 8) * unit_, 13.5, 0));
            drawing.size.y = std::max(drawing.size.y, std::round(at.y + 50 * unit_));
        }
    }

    void add_classes(const std::vector<const KoppenClass*>& classes) {
        std::vector<std::pair<std::string, std::uint32_t>> keys;
        keys.reserve(classes.size());
        for (const KoppenClass* kind : classes)
            keys.emplace_back(
                fmt::format("{} {}", kind->code, kind->name),
                hex_of(styled(color_of(kind->color).rgb, options_.style, MapTheme::koppen)));
        add_keys(keys);
    }

    const Planet& planet_;
    const Shape& shape_;
    const AtlasOptions& options_;
    AtlasInks inks_;
    double unit_;
    Vec2 corner_;  ///< Of the map on the sheet.
    MapView view_;
    std::vector<MapSheet> sheets_;
};

}  // namespace

AtlasInks inks_of(AtlasStyle style) {
    return style == AtlasStyle::ink ? AtlasInks{old_paper, 0x3b2a1a, 0x3f4a52, 0x3a4750, 0x3b2a1a}
                                    : AtlasInks{};
}

std::vector<MapSheet> draw_sheets(const Planet& planet, const AtlasOptions& options,
                                  const std::vector<RiverLine>& rivers,
                                  std::span<const NamedPlace> places, const Progress& progress) {
    return SheetMaker(planet, options).make(rivers, places, progress);
}

}  // namespace nebula
