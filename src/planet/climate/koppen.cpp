#include "planet/climate/koppen.h"

#include <algorithm>
#include <numeric>
#include <string>

namespace nebula {

const std::array<KoppenClass, 30> koppen_classes{{{"Af", "Rainforest", 0x0000ff},
                                                  {"Am", "Monsoon", 0x0078ff},
                                                  {"Aw", "Savanna", 0x46aafa},
                                                  {"BWh", "Hot desert", 0xff0000},
                                                  {"BWk", "Cold desert", 0xff9696},
                                                  {"BSh", "Hot steppe", 0xf5a500},
                                                  {"BSk", "Cold steppe", 0xffdc64},
                                                  {"Csa", "Mediterranean, hot", 0xffff00},
                                                  {"Csb", "Mediterranean, warm", 0xc8c800},
                                                  {"Csc", "Mediterranean, cool", 0x969600},
                                                  {"Cwa", "Subtropical, dry winter", 0x96ff96},
                                                  {"Cwb", "Highland, dry winter", 0x64c864},
                                                  {"Cwc", "Cool, dry winter", 0x329632},
                                                  {"Cfa", "Humid subtropical", 0xc8ff50},
                                                  {"Cfb", "Oceanic", 0x64ff50},
                                                  {"Cfc", "Subpolar oceanic", 0x32c800},
                                                  {"Dsa", "Continental, hot dry summer", 0xff00ff},
                                                  {"Dsb", "Continental, dry summer", 0xc800c8},
                                                  {"Dsc", "Subarctic, dry summer", 0x963296},
                                                  {"Dsd", "Severe, dry summer", 0x966496},
                                                  {"Dwa", "Continental, hot, dry winter", 0xaaafff},
                                                  {"Dwb", "Continental, dry winter", 0x5a78dc},
                                                  {"Dwc", "Subarctic, dry winter", 0x4b50b4},
                                                  {"Dwd", "Severe, dry winter", 0x320087},
                                                  {"Dfa", "Continental, hot", 0x00ffff},
                                                  {"Dfb", "Continental", 0x37c8ff},
                                                  {"Dfc", "Subarctic", 0x007d7d},
                                                  {"Dfd", "Severe subarctic", 0x00465f},
                                                  {"ET", "Tundra", 0xb2b2b2},
                                                  {"EF", "Ice cap", 0x666666}}};

namespace {

std::string koppen_code(const ClimateYear& year, bool northern) {
    const auto [coldest, warmest] = std::ranges::minmax(year.temperatures);
    if (warmest < 10) return warmest < 0 ? "EF" : "ET";

    // The months from April to September, and the others.
    std::array<float, 2> warmths{};
    std::array<float, 2> sums{};
    std::array<Vec2f, 2> ranges{Vec2f(HUGE_VALF, 0), Vec2f(HUGE_VALF, 0)};
    for (std::size_t month = 0; month < month_count; ++month) {
        const std::size_t half = month >= 3 && month < 9 ? 0 : 1;
        warmths[half] += year.temperatures[month] / 6;
        sums[half] += year.rains[month];
        ranges[half] = {std::min(ranges[half].x, year.rains[month]),
                        std::max(ranges[half].y, year.rains[month])};
    }
    const std::size_t hot = warmths[0] + (northern ? 2.0F : -2.0F) > warmths[1] ? 0 : 1;
    const Vec2f summer = ranges[hot];
    const Vec2f winter = ranges[1 - hot];
    const float rain = year.rain();
    const float mean = year.temperature();
    const float needed = 20 * mean + (3 * sums[hot] >= 2 * rain ? 280.0F
                                      : 3 * sums[hot] <= rain   ? 0.0F
                                                                : 140.0F);
    if (rain < needed) return {'B', rain <= needed / 2 ? 'W' : 'S', mean >= 18 ? 'h' : 'k'};

    const float driest = std::min(summer.x, winter.x);
    if (coldest >= 18) return driest >= 60 ? "Af" : rain >= 25 * (100 - driest) ? "Am" : "Aw";
    const bool dry_summer = summer.x < winter.x && summer.x < 40 && winter.y > 3 * summer.x;
    const bool dry_winter = winter.x < summer.x && summer.y > 10 * winter.x;
    const auto mild_months = std::ranges::count_if(
        year.temperatures, [](float temperature) { return temperature >= 10; });
    return {coldest > -3 ? 'C' : 'D',
            dry_summer   ? 's'
            : dry_winter ? 'w'
                         : 'f',
            warmest >= 22      ? 'a'
            : mild_months >= 4 ? 'b'
            : coldest <= -38   ? 'd'
                               : 'c'};
}

}  // namespace

float ClimateYear::temperature() const {
    return std::accumulate(temperatures.begin(), temperatures.end(), 0.0F) / month_count;
}

float ClimateYear::rain() const {
    return std::accumulate(rains.begin(), rains.end(), 0.0F);
}

const KoppenClass& koppen_class(const ClimateYear& year, bool northern) {
    return *std::ranges::find(koppen_classes, koppen_code(year, northern), &KoppenClass::code);
}

}  // namespace nebula
