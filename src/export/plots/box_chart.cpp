#include "export/plots/box_chart.h"

#include <fmt/core.h>

#include "export/plots/xml_text.h"

namespace nebula {

std::string to_svg(const BoxChart& chart) {
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" font-family="sans-serif" font-size="12">)"
        "\n",
        BoxChart::size.x, BoxChart::size.y);
    for (const auto& [at, size, color] : chart.boxes)
        svg +=
            fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)"
                        "\n",
                        at.x, at.y, size.x, size.y, to_hex(color));
    for (const auto& [at, text, anchor] : chart.words)
        svg +=
            fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="#dde1ea">{}</text>)"
                        "\n",
                        at.x, at.y,
                        anchor == 0   ? "start"
                        : anchor == 1 ? "end"
                                      : "middle",
                        xml_text(text));
    if (chart.choice)
        svg += fmt::format(
            R"(<circle cx="{:.1f}" cy="{:.1f}" r="7" fill="none" stroke="#ff3b30" stroke-width="2.5"/>)"
            "\n",
            chart.choice->x, chart.choice->y);
    return svg + "</svg>\n";
}

}  // namespace nebula
