#include "export/plots/graph_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"
#include "document/csv/csv_cells.h"
#include "export/plots/xml_text.h"

namespace nebula {
namespace {

std::string chart_svg(const Chart& chart) {
    using enum Chart::Role;
    std::string text;
    for (const Chart::Line& line : chart.lines) {
        text += fmt::format(R"(<path stroke="{}" stroke-width="{}"{} d=")",
                            line.role == rule     ? "#dcdee4"
                            : line.role == cursor ? "#555"
                                                  : to_hex(curve_color(line.color)),
                            line.points.size() == 1 ? 7
                            : line.role == curve    ? 1.8
                                                    : 1,
                            line.role == prediction ? R"( stroke-dasharray="4 4")" : "");
        for (const Vec2& point : line.points)
            fmt::format_to(std::back_inserter(text), "{}{:.1f} {:.1f}",
                           &point == line.points.data() ? 'M' : ' ', point.x, point.y);
        text += line.points.size() == 1 ? "h0\"/>\n" : "\"/>\n";
    }
    for (const Chart::Word& word : chart.words)
        text += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="{}" text-anchor="{}">{}</text>)"
                            "\n",
                            word.at.x, word.at.y,
                            word.color ? to_hex(curve_color(*word.color)) : "#333",
                            word.anchor == 0   ? "start"
                            : word.anchor == 1 ? "end"
                                               : "middle",
                            xml_text(word.text));
    return text;
}

}  // namespace

std::string graph_svg(const Graph& graph, const ChartOptions& options) {
    std::string charts;
    double height = 0;
    for (std::span rest(graph.curves()); !rest.empty(); height += options.size.y) {
        const Measure first = rest.front().measure;
        const auto is_alike = [&](Measure other) {
            return other == first || (std::string_view(kind_of(first).unit).starts_with('J') &&
                                      std::string_view(kind_of(first).unit) == kind_of(other).unit);
        };
        const auto count = static_cast<std::size_t>(
            std::ranges::find_if_not(rest, is_alike, &Graph::Curve::measure) - rest.begin());
        charts += fmt::format("<g transform=\"translate(0 {})\">\n{}</g>\n", height,
                              chart_svg(chart_of(rest.first(count), graph.against(), options)));
        rest = rest.subspan(count);
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="'DejaVu Sans', Verdana, sans-serif" font-size="12">)"
        "\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{2}</svg>\n",
        options.size.x, height, charts);
}

std::string measure_cell(double value) {
    return std::isfinite(value) ? exact_digits(value) : "";
}

std::string graph_csv(const Graph& graph) {
    const std::vector<Graph::Curve>& curves = graph.curves();
    const bool has_across = graph.against() != Measure::time;
    std::string text =
        has_across ? fmt::format("time,name,{}", kind_of(graph.against()).name) : "time,name";
    std::vector<const Graph::Curve*> bodies;
    for (const Graph::Curve& curve : curves) {
        if (curve.body == curves.front().body)
            text += fmt::format(",{}", kind_of(curve.measure).name);
        if (curve.measure == curves.front().measure) bodies.push_back(&curve);
    }
    text += '\n';
    for (std::size_t i = 0; !curves.empty() && i < curves.front().points.size(); ++i) {
        for (const Graph::Curve* first : bodies) {
            text +=
                fmt::format("{},{}", exact_digits(first->points[i].z), csv_text_cell(first->body));
            if (has_across) text += ',' + measure_cell(first->points[i].x);
            for (const Graph::Curve& curve : curves) {
                if (curve.body == first->body) text += ',' + measure_cell(curve.points[i].y);
            }
            text += '\n';
        }
    }
    return text;
}

}  // namespace nebula
