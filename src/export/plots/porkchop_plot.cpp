#include "export/plots/porkchop_plot.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"

namespace nebula {
namespace {

constexpr Vec2 plot_corner{78, 58};
constexpr Vec2 plot_size{560, 328};
constexpr int bands = 12;

/// The dearest band starts at this many times the cheapest transfer.
constexpr double widest_ratio = 3;

/// Bands are narrow near the best, where the choice is made.
double ratio_at(double band) {
    return 1 + (widest_ratio - 1) * std::pow(band / (bands - 1), 2);
}

Color cost_color(int band) {
    static const Gradient colors{{0, color_of(0xfdf3a0)},
                                 {0.3, color_of(0x5fc98a)},
                                 {0.65, color_of(0x2f7096)},
                                 {1, color_of(0x252a52)}};
    return color_at(colors, Blend::smooth, static_cast<float>(band) / (bands - 1));
}

/// The ends of cells whose middles these are.
Vec2 range_of(const std::vector<double>& middles) {
    const double half = middles.size() > 1 ? (middles[1] - middles[0]) / 2 : middles[0] / 2;
    return {middles.front() - half, middles.back() + half};
}

/// A few round times within a range, all in one unit, each with its share of the way along.
std::vector<std::pair<double, std::string>> time_ticks(const Vec2& range, Units units) {
    const double span = range.y - range.x;
    const auto [unit, name] = units == Units::game  ? std::pair(1.0, "")
                              : span > 8 * si::year ? std::pair(si::year, " yr")
                              : span > 4 * si::day  ? std::pair(si::day, " d")
                              : span > 4 * 3600     ? std::pair(3600.0, " h")
                                                    : std::pair(60.0, " min");
    const double least = span / unit / 7;
    if (!(least > 0)) return {{0.5, format_quantity(range.x, Dimension::time, units)}};
    const double step = round_step(least);
    const double first = std::ceil(range.x / unit / step - 1e-6);
    std::vector<std::pair<double, std::string>> ticks;
    for (int tick = 0; tick < 8 && (first + tick) * step * unit <= range.y; ++tick) {
        const double value = (first + tick) * step + 0.0;  // Never minus zero.
        ticks.emplace_back((value * unit - range.x) / span, fmt::format("{:.10g}{}", value, name));
    }
    return ticks;
}

}  // namespace

BoxChart chart_porkchop(const Transfer& transfer, const std::string& title, Units units) {
    const Porkchop& grid = transfer.porkchop;
    const double least = std::ranges::min(grid.delta_v);
    BoxChart chart;
    const Vec2 cell = plot_size / Vec2(grid.departures.size(), grid.flight_times.size());
    for (std::size_t column = 0; column < grid.departures.size(); ++column) {
        for (std::size_t row = 0; row < grid.flight_times.size(); ++row) {
            if (grid.at(column, row) == HUGE_VAL) continue;
            int band = 0;
            while (band + 1 < bands && grid.at(column, row) >= least * ratio_at(band + 1)) ++band;
            chart.boxes.push_back(
                {plot_corner + cell * Vec2(column, grid.flight_times.size() - 1 - row), cell + 0.5,
                 cost_color(band)});
        }
    }
    const Vec2 across = range_of(grid.departures);
    const Vec2 up = range_of(grid.flight_times);
    for (const auto& [share, text] : time_ticks(across, units))
        chart.words.push_back(
            {plot_corner + Vec2(share * plot_size.x, plot_size.y + 19), text, 0.5});
    for (const auto& [share, text] : time_ticks(up, units))
        chart.words.push_back({plot_corner + Vec2(-8, (1 - share) * plot_size.y + 4), text, 1});
    for (int band = 0; band < bands; ++band) {
        const Vec2 at =
            plot_corner + Vec2(plot_size.x + 16, plot_size.y * (bands - 1 - band) / bands);
        chart.boxes.push_back({at, {14, plot_size.y / bands + 0.5}, cost_color(band)});
        chart.words.push_back(
            {at + Vec2(20, plot_size.y / bands + 4),
             format_quantity(round_to_digits(least * ratio_at(band), 3), Dimension::speed, units)});
    }
    chart.words.push_back({{plot_corner.x + plot_size.x / 2, 24}, title, 0.5});
    chart.words.push_back(
        {plot_corner + Vec2(plot_size.x / 2, plot_size.y + 42), "Time of departure", 0.5});
    chart.words.push_back({{10, plot_corner.y - 13}, "Time of flight"});
    chart.words.push_back({plot_corner + Vec2(plot_size.x + 16, -13),
                           transfer.maneuvers.size() > 1 ? "Δv with capture" : "Δv to leave"});
    const Vec2 share((transfer.departure - across.x) / (across.y - across.x),
                     (transfer.arrival - transfer.departure - up.x) / (up.y - up.x));
    chart.choice = plot_corner + plot_size * glm::clamp(Vec2(share.x, 1 - share.y), 0.0, 1.0);
    return chart;
}

}  // namespace nebula
