#include "export/atlas/atlas.h"

#include <set>

#include <fmt/core.h>

#include "core/text.h"
#include "export/atlas/map_sheets.h"
#include "export/plots/xml_text.h"
#include "export/png_file.h"
#include "planet/climate/seasonal_climate.h"

namespace nebula {
namespace {

/// Bars of rain under a line of temperature, month by month.
Drawing climate_chart(const ClimateYear& year, const AtlasInks& inks) {
    Drawing chart{{340, 210}, inks.paper};
    const Vec2 corner(44, 14);
    const Vec2 size(252, 168);
    const auto [coldest, warmest] = std::ranges::minmax(year.temperatures);
    const double low = std::min(10 * std::floor(coldest / 10.0), 0.0);
    const double step = 10 * std::ceil((std::max(warmest, 30.0F) - low) / 40);
    const double rain_step = 25 * std::ceil(std::ranges::max(year.rains) / 100 + 0.01);
    for (int line = 0; line <= 4; ++line) {
        const Vec2 at = corner + Vec2(0, size.y * (1 - line / 4.0));
        chart.strokes.push_back({{{at, at + Vec2(size.x, 0)}}, {inks.text, 0.25}, 0.7});
        chart.words.push_back(
            {fmt::format("{:g}°", low + line * step), at - Vec2(6, 0), 11, {0xb5412d}, 1});
        chart.words.push_back(
            {fmt::format("{:g}", line * rain_step), at + Vec2(size.x + 6, 0), 11, {inks.water}, 0});
    }
    Line warmth;
    for (std::size_t month = 0; month < month_count; ++month) {
        const Vec2 foot =
            corner + Vec2(size.x * (static_cast<double>(month) + 0.5) / month_count, size.y);
        chart.add_box(foot - Vec2(8, 0), {16, -size.y * year.rains[month] / (4 * rain_step)},
                      {inks.water, 0.55});
        warmth.push_back(foot - Vec2(0, size.y * (year.temperatures[month] - low) / (4 * step)));
        chart.words.push_back({std::to_string(month + 1), foot + Vec2(0, 13), 11, {inks.text}});
    }
    chart.strokes.push_back({{warmth}, {0xb5412d}, 2.4});
    return chart;
}

std::string charts_html(const Shape& shape, std::span<const NamedPlace> places,
                        const AtlasInks& inks) {
    std::string html;
    for (const NamedPlace& place : places) {
        if (place.kind != NameKind::place || !shape.climate()) continue;
        const Vec3f at = place.at;
        const Vec2 where = place_of_direction(at);
        const ClimateYear year = shape.climate()->year_at(
            where, shape.altitude(GroundSamples(shape, {&at, 1}).heights[0]));
        const KoppenClass& kind = koppen_class(year, where.y > 0);
        html += fmt::format(
            "<figure><h3>{}</h3>{}<figcaption>{} ({}), {:.0f} °C, {:.0f} mm<br>{:.1f}° {}, {:.1f}° "
            "{}</figcaption></figure>\n",
            xml_text(place.name), svg_of(climate_chart(year, inks)), kind.name, kind.code,
            year.temperature(), year.rain(), std::abs(where.y), where.y < 0 ? 'S' : 'N',
            std::abs(where.x), where.x < 0 ? 'W' : 'E');
    }
    return html.empty() ? html
                        : "<h2>Climates through the year</h2>\n<p>The line is the temperature in "
                          "°C, and the bars are the rain in mm. Month 1 follows the northern "
                          "midwinter.</p>\n<div>\n" +
                              html + "</div>\n";
}

std::string facts_html(const Planet& planet) {
    const Shape& shape = planet.shape();
    const double radius = planet.settings().radius;
    std::string text = fmt::format(
        "Radius {} · {:.0f}% sea",
        radius >= 1000 ? fmt::format("{:.4g} km", radius / 1000) : fmt::format("{:.4g} m", radius),
        100 * shape.sea_coverage());
    if (!shape.climate()) return text;
    const Orbiting orbiting = planet.settings().climate->orbiting();
    text += fmt::format(" · sunlight {:.4g} W/m² · {} · {:.0f} °C · {:.0f} mm of rain a year",
                        orbiting.sunlight,
                        orbiting.locked ? "one side faces its star"
                                        : fmt::format("tilt {:.3g}°", orbiting.axial_tilt),
                        shape.climate()->mean_temperature(), shape.climate()->mean_rain());
    const auto doubt = climate_doubt(*planet.settings().climate, *shape.climate());
    return doubt ? text + "<br>Note: " + *doubt + '.' : text;
}

/// Those that are on the maps, as the planet's file would have them.
std::string names_toml(std::span<const NamedPlace> places, std::span<const MapSheet> sheets) {
    std::set<std::string> shown;
    for (const MapSheet& sheet : sheets) {
        for (const Words& words : sheet.drawing.words) shown.insert(words.text);
    }
    std::string text =
        "# The made-up names on these maps. To change one, copy it to the end of the planet's file "
        "and edit it there.\n";
    for (const NamedPlace& place : places) {
        const Vec2 where = place_of_direction(place.at);
        if (!place.is_given && shown.contains(place.name))
            text += fmt::format(
                "\n[[atlas.name]]\nname = {}\nkind = \"{}\"\nlongitude = {:.2f}\nlatitude = "
                "{:.2f}\n",
                quote(place.name), name_of(place.kind), where.x, where.y);
    }
    return text;
}

constexpr const char* atlas_page = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>An atlas of {0}</title>
<style>
body {{ margin: 0 auto; max-width: 1500px; padding: 2em 1em; text-align: center; font-family: 'DejaVu Serif', Georgia, serif; background: #{1:06x}; color: #{2:06x}; }}
h1, h2, h3 {{ font-weight: normal; overflow-wrap: anywhere; }}
h1 {{ font-size: 2.6em; letter-spacing: 0.08em; margin: 0.3em; }}
img, svg {{ width: 100%; height: auto; }}
a {{ color: inherit; }}
section {{ margin: 2.5em 0; }}
section, figure {{ break-inside: avoid; margin-inline: 0; }}
div {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); gap: 0 1.5em; }}
@page {{ size: landscape; }}
@media print {{ nav {{ display: none; }} img {{ max-height: 95vh; object-fit: contain; }} }}
</style>
<h1>An atlas of {0}</h1>
<p>{3}</p>
{4}{5}</html>
)";

}  // namespace

void write_atlas(const Planet& planet, const AtlasOptions& options,
                 const std::filesystem::path& folder, OutputSet& files, const Progress& progress) {
    const std::vector<RiverLine> rivers = river_lines(planet.shape(), progress.part(0, 0.05));
    const std::vector<NamedPlace> places = name_places(planet, rivers, progress.part(0.05, 0.15));
    const std::vector<MapSheet> sheets =
        draw_sheets(planet, options, rivers, places, progress.part(0.15, 0.7));
    std::vector<std::array<std::string, 2>> written(sheets.size());
    parallel_for(sheets.size(), 1, progress.part(0.7, 1), [&](std::size_t i, std::size_t /*end*/) {
        written[i][0] = svg_of(sheets[i].drawing);
        if (can_make_images()) written[i][1] = encode_png(image_of(sheets[i].drawing));
    });
    std::string maps;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        files.write(folder / (sheets[i].name + ".svg"), written[i][0]);
        std::string png = "For PNG, use the desktop editor or the command line";
        if (can_make_images()) {
            files.write(folder / (sheets[i].name + ".png"), written[i][1]);
            png = fmt::format(R"(<a href="{}.png">PNG</a>)", sheets[i].name);
        }
        maps += fmt::format(
            R"(<section><img src="{0}.svg" alt="{1}"><nav><a href="{0}.svg">SVG</a> · {2}</nav></section>)"
            "\n",
            sheets[i].name, sheets[i].title, png);
    }
    const AtlasInks inks = inks_of(options.style);
    files.write(folder / "names.toml", names_toml(places, sheets));
    files.write(folder / "index.html",
                fmt::format(atlas_page, xml_text(planet.settings().name), inks.paper, inks.text,
                            facts_html(planet), maps, charts_html(planet.shape(), places, inks)));
}

}  // namespace nebula
