#include "study/chart.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/fields/typed_units.h"
#include "core/text.h"

namespace nebula {
namespace {

constexpr double letter_width = 7.2;
constexpr double line_height = 16;

/// One measure along one side.
class ChartAxis {
public:
    ChartAxis(Measure measure, const ChartOptions& options)
        : measure_(measure),
          units_(options.units),
          is_log_(options.logarithmic && measure != Measure::time) {}

    bool shows(double value) const { return std::isfinite(value) && (!is_log_ || value > 0); }
    Vec2 range() const { return range_; }

    void take_in(double value) {
        range_ = {std::min(range_.x, scaled(value)), std::max(range_.y, scaled(value))};
    }

    /// Once all is taken in. What is constant but for rounding lies flat in the middle.
    void lay_between(double first_pixel, double last_pixel) {
        pixels_ = {first_pixel, last_pixel};
        if (range_.x > range_.y) range_ = {0, 1};
        const double middle = (range_.x + range_.y) / 2;
        const bool is_time = measure_ == Measure::time;
        double half = (range_.y - range_.x) * (is_time ? 0.5 : 0.54);
        half = std::max(half, is_time   ? 0
                              : is_log_ ? 0.1
                              : kind_of(measure_).dimension == Dimension::angle ||
                                      measure_ == Measure::eccentricity
                                  ? 1e-3
                                  : 1e-3 * std::abs(middle));
        range_ = middle + Vec2(-1, 1) * (half > 0 ? half : 1);
        const double largest =
            is_log_ ? std::pow(10, range_.y) : std::max(std::abs(range_.x), std::abs(range_.y));
        unit_ = unit_in(format_quantity(largest, kind_of(measure_).dimension, units_));
        unit_size_ = unit_size(unit_, kind_of(measure_).dimension).value_or(1);
        if (unit_.empty() && units_ == Units::si) unit_ = kind_of(measure_).unit;
    }

    double pixel(double value) const {
        return std::lerp(pixels_.x, pixels_.y, (scaled(value) - range_.x) / (range_.y - range_.x));
    }

    std::string with_unit(const std::string& title) const {
        return unit_.empty() ? title : fmt::format("{} ({})", title, unit_);
    }

    /// Round values, at least so many pixels apart, with their texts.
    std::vector<std::pair<double, std::string>> ticks(double room) const {
        const double least = (range_.y - range_.x) * room / std::abs(pixels_.y - pixels_.x);
        std::vector<double> values;
        if (is_log_) {
            const double decades = std::ceil(least);
            for (auto power =
                     std::llround(std::floor((range_.x - std::log10(unit_size_)) / decades));
                 values.size() < 200; ++power) {
                const double base = std::pow(10, decades * static_cast<double>(power));
                if (scaled(base * unit_size_) > range_.y) break;
                for (const double times :
                     least < 0.3 ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0})
                    values.push_back(base * times);
            }
        } else {
            const double step = round_step(least / unit_size_);
            for (int i = 0; i < 40; ++i)
                values.push_back((std::ceil(range_.x / unit_size_ / step) + i) * step + 0.0);
        }
        std::vector<std::pair<double, std::string>> found;
        for (const double value : values) {
            if (const double at = scaled(value * unit_size_); at >= range_.x && at <= range_.y)
                found.emplace_back(pixel(value * unit_size_), fmt::format("{:.7g}", value));
        }
        return found;
    }

private:
    double scaled(double value) const { return is_log_ ? std::log10(value) : value; }

    Measure measure_;
    Units units_;
    bool is_log_;
    Vec2 range_{HUGE_VAL, -HUGE_VAL};
    Vec2 pixels_{0};
    std::string unit_;
    double unit_size_ = 1;
};

/// NaN outside its times. At a leap it is the value after.
Vec2 point_at_time(const Graph::Curve& curve, double time) {
    const auto next =
        std::ranges::upper_bound(curve.points, time, {}, [](const Vec3& point) { return point.z; });
    if (next == curve.points.begin()) return Vec2(NAN);
    if ((next - 1)->z == time) return *(next - 1);
    return next == curve.points.end()
               ? Vec3(NAN)
               : glm::mix(*(next - 1), *next, (time - (next - 1)->z) / (next->z - (next - 1)->z));
}

/// Returns the height that it takes.
double add_legend(std::span<const Graph::Curve> curves, const std::string& title,
                  const ChartOptions& options, Chart& chart) {
    const auto width_of = [](const std::string& text) {
        return letter_width * static_cast<double>(std::ranges::count_if(text, starts_character)) +
               18;
    };
    const bool has_several = std::ranges::any_of(
        curves, [&](const Graph::Curve& curve) { return curve.measure != curves[0].measure; });
    const bool is_of_one = std::ranges::all_of(
        curves, [&](const Graph::Curve& curve) { return curve.body == curves[0].body; });
    Vec2 at(8, line_height);
    chart.words.push_back({at, has_several && is_of_one && !curves[0].body.empty()
                                   ? curves[0].body + ": " + title
                                   : title});
    at.x += width_of(chart.words.back().text);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const Graph::Curve& curve = curves[i];
        std::string text = has_several          ? (is_of_one ? "" : curve.body)
                           : curve.body.empty() ? "The system"
                                                : curve.body;
        if (has_several) text += (text.empty() ? "" : ": ") + title_of(curve.measure);
        // With room for the longest value, so that the legend holds still.
        const double width = width_of(text) + (options.now ? 14 * letter_width : 0);
        if (options.now)
            text += "  " + measure_text(point_at_time(curve, *options.now).y, curve.measure,
                                        options.units);
        if (at.x + width > chart.size.x) at = {8, at.y + line_height};
        chart.words.push_back({at, text, 0, i});
        at.x += width;
    }
    return at.y + 10;
}

void add_curve(const Graph::Curve& curve, std::size_t number, const ChartAxis& across,
               const ChartAxis& up, const ChartOptions& options, Chart& chart) {
    const bool wraps = kind_of(curve.measure).dimension == Dimension::angle;
    const Vec3* last = nullptr;
    for (const Vec3& point : curve.points) {
        if (!across.shows(point.x) || !up.shows(point.y)) {
            last = nullptr;
            continue;
        }
        const Vec2 at(across.pixel(point.x), up.pixel(point.y));
        const Chart::Role role =
            point.z > options.now.value_or(HUGE_VAL) ? Chart::Role::prediction : Chart::Role::curve;
        if (last == nullptr || (wraps && std::abs(point.y - last->y) > 180))
            chart.lines.push_back({{at}, role, number});
        if (chart.lines.back().role != role)
            chart.lines.push_back({{chart.lines.back().points.back()}, role, number});
        if (distance(chart.lines.back().points.back(), at) > 1)
            chart.lines.back().points.push_back(at);
        last = &point;
    }
}

}  // namespace

Color curve_color(std::size_t number) {
    constexpr std::array<std::uint32_t, 10> colors{0x3f97e0, 0xe8822e, 0x35ad6b, 0xdc5563,
                                                   0xa078e0, 0xb8960f, 0x1fa8b3, 0xd567b3,
                                                   0x7f9a2c, 0x8a8f9c};
    return color_of(colors[number % colors.size()]);
}

std::string title_of(Measure measure) {
    std::string title =
        measure == Measure::semi_major_axis ? "semi-major axis" : kind_of(measure).name;
    std::ranges::replace(title, '_', ' ');
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

Chart chart_of(std::span<const Graph::Curve> curves, Measure against, const ChartOptions& options) {
    Chart chart{options.size};
    if (curves.empty()) return chart;
    ChartAxis across(against, options);
    ChartAxis up(curves.back().measure, options);
    for (const Graph::Curve& curve : curves) {
        for (const Vec3& point : curve.points) {
            if (across.shows(point.x) && (against == Measure::time || up.shows(point.y)))
                across.take_in(point.x);
            if (across.shows(point.x) && up.shows(point.y)) up.take_in(point.y);
        }
    }
    const bool is_blank = up.range().x > up.range().y;
    // The title needs the unit, and the room that is left needs the title.
    ChartAxis trial = up;
    trial.lay_between(1, 0);
    const Vec2 corner(
        86, add_legend(curves, trial.with_unit(title_of(curves.back().measure)), options, chart));
    const Vec2 far = glm::max(options.size - Vec2(22, 38), corner + 20.0);
    across.lay_between(corner.x, far.x);
    up.lay_between(far.y, corner.y);
    chart.edges = {corner.x, far.x};
    chart.range = across.range();
    for (const auto& [x, text] : across.ticks(75)) {
        chart.lines.push_back({{{x, corner.y}, {x, far.y}}, Chart::Role::rule});
        chart.words.push_back({{x, far.y + 15}, text, 0.5});
    }
    for (const auto& [y, text] : up.ticks(22)) {
        chart.lines.push_back({{{corner.x, y}, {far.x, y}}, Chart::Role::rule});
        chart.words.push_back({{corner.x - 6, y + 4}, text, 1});
    }
    chart.words.push_back(
        {{(corner.x + far.x) / 2, far.y + 32}, across.with_unit(title_of(against)), 0.5});
    if (is_blank)
        chart.words.push_back({(corner + far) / 2.0,
                               options.logarithmic
                                   ? "Nothing above 0 to show on axes in powers of ten"
                                   : "Nothing to show",
                               0.5});
    if (const double x = across.pixel(options.now.value_or(0));
        options.now && against == Measure::time && x >= corner.x && x <= far.x)
        chart.lines.push_back({{{x, corner.y}, {x, far.y}}, Chart::Role::cursor});
    for (std::size_t i = 0; i < curves.size(); ++i) {
        add_curve(curves[i], i, across, up, options, chart);
        if (const Vec2 at = point_at_time(curves[i], options.now.value_or(HUGE_VAL));
            across.shows(at.x) && up.shows(at.y))
            chart.lines.push_back({{{across.pixel(at.x), up.pixel(at.y)}}, Chart::Role::curve, i});
    }
    return chart;
}

}  // namespace nebula
