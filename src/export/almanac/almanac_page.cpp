#include "export/almanac/almanac_page.h"

#include <fmt/core.h>

#include "almanac/almanac_text.h"
#include "bake/maps/map_themes.h"
#include "core/work/parallel.h"
#include "export/almanac/calendar_pages.h"
#include "export/almanac/eclipse_map.h"
#include "export/plots/xml_text.h"

namespace nebula {
namespace {

constexpr std::size_t most_maps = 200;
constexpr std::size_t most_rows = 3000;

constexpr const char* almanac_frame = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>An almanac of {0}</title>
<style>
body {{ margin: 0 auto; max-width: 1150px; padding: 2em 1em; font: 15px/1.4 'DejaVu Serif', Georgia, serif; color: #1f2233; background: #fff; print-color-adjust: exact; }}
h1, h2, caption {{ font-weight: normal; overflow-wrap: anywhere; }}
h1 {{ font-size: 2.6em; letter-spacing: 0.06em; margin: 0.3em 0 0; text-align: center; }}
h1 + p {{ text-align: center; }}
h2 {{ margin: 1.4em 0 0.4em; border-bottom: 2px solid #1f2233; break-after: avoid; }}
table {{ width: 100%; border-collapse: collapse; font-size: 0.9em; }}
th, td {{ padding: 0.2em 0.9em 0.2em 0; text-align: left; vertical-align: top; border-bottom: 1px solid #d9dae2; }}
th {{ font-weight: normal; font-style: italic; color: #565a70; }}
td:first-child {{ white-space: nowrap; }}
section {{ overflow-x: auto; }}
.facts {{ columns: 2 26em; column-gap: 2.5em; }}
.facts section {{ break-inside: avoid; }}
.months, .maps {{ display: grid; gap: 1.2em 1.8em; align-items: start; }}
.months {{ grid-template-columns: repeat(auto-fill, minmax(min(22em, 100%), 1fr)); }}
.maps {{ grid-template-columns: repeat(auto-fill, minmax(min(15em, 100%), 1fr)); }}
.months table {{ table-layout: fixed; break-inside: avoid; }}
caption {{ font-size: 1.2em; text-align: left; padding-bottom: 0.2em; }}
.months th {{ font-size: 0.75em; padding: 0 0.3em; }}
.months td {{ height: 3.3em; padding: 2px; border: 1px solid #c9cbd6; white-space: normal; line-height: 1.1; overflow: hidden; }}
.months td.none {{ border: 0; }}
.months td.past {{ color: #a9abb8; }}
.months b {{ font-weight: normal; font-size: 0.85em; margin-right: 2px; }}
.months td svg {{ width: 1em; height: 1em; vertical-align: -0.15em; }}
.months i, .months small {{ display: block; font: 0.66em/1.15 'DejaVu Sans', Arial, sans-serif; }}
.months small {{ color: #565a70; }}
.months .dark {{ color: #b3261e; font-weight: bold; font-size: 0.6em; }}
figure {{ margin: 0; break-inside: avoid; text-align: center; font-size: 0.85em; }}
figure svg {{ width: 100%; height: auto; }}
tr {{ break-inside: avoid; }}
@media print {{ body {{ font-size: 10.5px; padding: 0; }} .months {{ grid-template-columns: 1fr 1fr; }} }}
</style>
<h1>An almanac of {0}</h1>
<p>{1}</p>
<div class="facts">
{2}</div>
{3}{4}{5}</html>
)";

std::string fact_table_html(const FactTable& table) {
    std::string html = fmt::format("<section><h2>{}</h2><table>\n", table.title);
    for (const Names& row : table.rows) {
        const bool is_heading = table.has_heading && &row == table.rows.data();
        html += is_heading ? "<thead><tr>" : "<tr>";
        for (const std::string& cell : row) html += (is_heading ? "<th>" : "<td>") + xml_text(cell);
        html += is_heading ? "</thead>\n" : "\n";
    }
    return html + "</table></section>\n";
}

std::string eclipse_maps_html(const Almanac& almanac, const LazyPlanetPointer& planet,
                              const Progress& progress) {
    std::vector<const SkyEvent*> eclipses;
    for (const SkyEvent& event : almanac.events) {
        if (!event.track.empty()) eclipses.push_back(&event);
    }
    if (eclipses.empty()) return "";
    std::string html = fmt::format(
        "<h2>Where the shadows fall</h2>\n<p>Along the line the eclipse is total, or where that is "
        "orange, a ring. The yellow dot is its peak{}. In "
        "the shaded bands, up to a quarter, a half, three quarters or all of the sun's width is "
        "hidden.{}</p>\n<div class=\"maps\">\n",
        almanac.place ? ", and the white one your place" : "",
        eclipses.size() > most_maps
            ? fmt::format(" These are the first {} of {}.", most_maps, eclipses.size())
            : "");
    Image ground(1, 1);
    ground.set(0, 0, {0.8F, 0.85F, 0.9F});
    if (planet && planet->settings().has_ground())
        ground = draw_map(*planet->planet(progress.part(0, 0.4)), MapTheme::relief, 1440,
                          progress.part(0.4, 0.6));
    std::vector<std::string> figures(std::min(eclipses.size(), most_maps));
    parallel_for(figures.size(), 1, progress.part(0.6, 1), [&](std::size_t i, std::size_t /*end*/) {
        const SkyEvent& eclipse = *eclipses[i];
        const System& system = almanac.heavens.system;
        figures[i] = fmt::format(
            "<figure>{}<figcaption><b>{}</b><br>{}<br>{}</figcaption></figure>\n",
            svg_of(eclipse_map(almanac, eclipse, ground)),
            system.epoch || !almanac.facts.calendar ? system.moment(eclipse.time)
                                                    : own_date_text(almanac, eclipse.time),
            xml_text(describe(eclipse, system)), place_text(eclipse.place));
    });
    for (const std::string& figure : figures) html += figure;
    return html + "</div>\n";
}

}  // namespace

std::string almanac_page(const Almanac& almanac, const LazyPlanetPointer& planet,
                         const Progress& progress) {
    std::string facts;
    for (const FactTable& table : fact_tables(almanac)) facts += fact_table_html(table);
    const std::string calendar = calendar_html(almanac);
    return fmt::format(almanac_frame, xml_text(almanac.heavens.home().name),
                       xml_text(span_text(almanac)), facts, calendar,
                       eclipse_maps_html(almanac, planet, progress),
                       fact_table_html(event_table(almanac, calendar.empty(), most_rows)));
}

}  // namespace nebula
