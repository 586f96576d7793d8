#include "export/plots/safety_map.h"

#include <ranges>

#include <fmt/format.h>

#include "core/text.h"

namespace nebula {
namespace {

constexpr Vec2 map_corner{58, 74};
constexpr Vec2 map_size{540, 312};

/// An orbit whose eccentricity rises by this much is shown as stirred.
constexpr double stirring = 0.15;

Color safety_color(double rise) {
    static const Gradient colors{
        {0, color_of(0x1f8a70)}, {0.5, color_of(0x8cc269)}, {1, color_of(0xf4e98c)}};
    return color_at(colors, Blend::smooth,
                    static_cast<float>(std::clamp(rise / stirring, 0.0, 1.0)));
}

constexpr std::uint32_t doubtful_color = 0xe0803c;

/// `share` is of the run that it lasted.
Color failure_color(double share) {
    static const Gradient colors{{0, color_of(0x2a1f3d)}, {1, color_of(0x9c3550)}};
    return color_at(colors, Blend::smooth,
                    static_cast<float>(std::cbrt(std::clamp(share, 0.0, 1.0))));
}

std::string length_in(const System& system, double length, int digits) {
    const std::string exact = format_quantity(length, Dimension::length, system.units);
    const std::size_t space = std::min(exact.find(' '), exact.size());
    return fmt::format("{:.10g}{}",
                       round_to_digits(parse_number(exact.substr(0, space)).value_or(0), digits),
                       exact.substr(space));
}

void add_legend(BoxChart& chart) {
    const std::array<std::pair<Color, const char*>, 5> entries{
        {{safety_color(0), "Safe and calm"},
         {safety_color(stirring), "Safe, but stretched"},
         {color_of(doubtful_color), "Some copies fail"},
         {failure_color(1), "All fail, late"},
         {failure_color(0), "All fail, at once"}}};
    Vec2 at = map_corner + Vec2(map_size.x + 16, 0);
    for (const auto& [color, text] : entries) {
        chart.boxes.push_back({at, {14, 14}, color});
        chart.words.push_back({at + Vec2(20, 11), text});
        at.y += 24;
    }
}

}  // namespace

std::string safety_table(const SafetyWish& wish, std::span<const SafetyCell> cells) {
    std::string text =
        "cell,semi_major_axis,eccentricity,copies,survivors,failure_time,failure,highest_"
        "eccentricity\n";
    for (const SafetyCell& cell : cells)
        fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{}\n", cell.number,
                       wish.axis_at(static_cast<double>(cell.number % wish.columns)),
                       wish.eccentricity_at(cell.number / wish.columns), wish.copies,
                       cell.survivors, cell.failure_time ? fmt::to_string(*cell.failure_time) : "",
                       cell.failure, cell.highest_eccentricity);
    return text;
}

std::optional<std::vector<SafetyCell>> read_safety_table(std::string_view text) {
    const auto pieces = [](std::string_view whole, char between) {
        std::vector<std::string_view> found;
        for (const auto piece : std::views::split(trim(whole), between))
            found.push_back(trim({piece.begin(), piece.end()}));
        return found;
    };
    std::vector<SafetyCell> cells;
    for (const std::string_view line : pieces(text, '\n') | std::views::drop(1)) {
        const std::vector<std::string_view> row = pieces(line, ',');
        if (row.size() != 8) return std::nullopt;
        const double number = parse_number(row[0]).value_or(-1);
        const double survivors = parse_number(row[4]).value_or(-1);
        const auto highest = parse_number(row[7]);
        if (!(std::min(number, survivors) >= 0 && std::max(number, survivors) < 1e9) || !highest)
            return std::nullopt;
        cells.push_back({static_cast<std::size_t>(number), static_cast<std::size_t>(survivors),
                         parse_number(row[5]), std::string(row[6]), *highest});
    }
    return cells;
}

BoxChart chart_safety(const System& system, const SafetyWish& wish,
                      std::span<const SafetyCell> cells) {
    BoxChart chart;
    const Vec2 size = map_size / Vec2(wish.columns, wish.rows);
    for (const SafetyCell& cell : cells) {
        const std::size_t row = cell.number / wish.columns;
        const Color color =
            cell.survivors == wish.copies
                ? safety_color(cell.highest_eccentricity - wish.eccentricity_at(row))
            : cell.survivors > 0
                ? color_of(doubtful_color)
                : failure_color((cell.failure_time.value_or(system.time) - system.time) /
                                (wish.until - system.time));
        chart.boxes.push_back(
            {map_corner + size * Vec2(cell.number % wish.columns, wish.rows - 1 - row), size + 0.5,
             color});
    }
    const auto across = [&](double axis) {
        const double low = wish.axis_at(-0.5);
        return map_size.x * std::log(axis / low) /
               std::log(wish.axis_at(static_cast<double>(wish.columns) - 0.5) / low);
    };
    const int digits = wish.farthest > 3 * wish.nearest     ? 2
                       : wish.farthest > 1.1 * wish.nearest ? 3
                                                            : 4;
    for (int tick = 0; tick <= 6; ++tick) {
        const double exact =
            wish.nearest * std::pow(wish.farthest / wish.nearest, (tick + 0.3) / 6.6);
        const std::string text = length_in(system, exact, digits);
        const double x = across(parse_quantity(text, Dimension::length, system.units));
        chart.boxes.push_back({map_corner + Vec2(x - 0.5, map_size.y), {1, 5}, color_of(0xdde1ea)});
        chart.words.push_back({map_corner + Vec2(x, map_size.y + 19), text, 0.5});
    }
    for (std::size_t row = 0; row < wish.rows; row += 1 + wish.rows / 10)
        chart.words.push_back(
            {map_corner + Vec2(-8, map_size.y - size.y * (static_cast<double>(row) + 0.5) + 4),
             fmt::format("{:.3g}", wish.eccentricity_at(row)), 1});

    const auto orbits = osculating_orbits(system);
    std::vector<std::pair<double, std::size_t>> guests;
    for (std::size_t body = 0; body < orbits.size(); ++body) {
        if (orbits[body] && includes(wish.around, orbits[body]->primary) &&
            !includes(wish.around, body) && system.bodies[body].mass > 0 &&
            orbits[body]->elements.is_bound())
            guests.emplace_back(across(orbits[body]->elements.semi_major_axis()), body);
    }
    std::erase_if(guests,
                  [](const auto& guest) { return guest.first < 0 || guest.first > map_size.x; });
    std::ranges::sort(guests);
    for (std::size_t i = 0; i < std::min<std::size_t>(guests.size(), 24); ++i) {
        const double lift = i % 2 == 0 ? 6 : 20;
        chart.boxes.push_back({map_corner + Vec2(guests[i].first - 0.5, -lift),
                               {1, map_size.y + lift},
                               color_of(0xdde1ea)});
        chart.words.push_back({map_corner + Vec2(guests[i].first, -lift - 3),
                               system.bodies[guests[i].second].name, 0.5});
    }
    add_legend(chart);
    chart.words.push_back(
        {{map_corner.x + map_size.x / 2, 22},
         fmt::format("One more orbit around {}, up to time {}", center_label(system, wish.around),
                     format_quantity(wish.until, Dimension::time, system.units)),
         0.5});
    chart.words.push_back(
        {map_corner + Vec2(map_size.x / 2, map_size.y + 42), "Semi-major axis", 0.5});
    chart.words.push_back({{8, 40}, "Eccentricity"});
    return chart;
}

std::string describe_safety(const System& system, const SafetyWish& wish,
                            std::span<const SafetyCell> cells) {
    Names stretches;
    for (const auto& [low, high] : safe_stretches(wish, cells))
        stretches.push_back(low == high ? "at " + length_in(system, low, 3)
                                        : fmt::format("from {} to {}", length_in(system, low, 3),
                                                      length_in(system, high, 3)));
    const double eccentricity = wish.eccentricity_at(0);
    std::string cautions;
    const double period =
        2 * pi * wish.farthest * std::sqrt(wish.farthest / center_gm(system, wish.around));
    if (std::abs(wish.until - system.time) < period)
        cautions += fmt::format(
            " But the farthest takes {} to go around once, so a longer run may say otherwise.",
            format_quantity(period, Dimension::time, system.units));
    if (const Body& host = system.bodies[wish.around.front()];
        wish.around.size() == 1 && wish.nearest < host.radius)
        cautions += fmt::format(" The nearest is inside {}, whose radius is {}.",
                                printable(host.name), length_in(system, host.radius, 3));
    if (!system.swarms.empty())
        cautions += " The grains of swarms are not in the way in these runs.";
    return fmt::format(
        "{} around {} is safe {}.{}",
        eccentricity == 0 ? "A round orbit"
                          : fmt::format("An orbit of eccentricity {:g}", eccentricity),
        printable(center_label(system, wish.around)),
        stretches.empty() ? "nowhere in this range" : list_of(stretches, "and"), cautions);
}

}  // namespace nebula
