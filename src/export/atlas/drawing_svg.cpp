#include <fmt/format.h>

#include "export/atlas/drawing.h"
#include "export/jpeg_file.h"
#include "export/plots/xml_text.h"

namespace nebula {
namespace {

std::string jpeg_address(const Image& image) {
    std::string bytes = encode_jpeg(image, 92);
    // A JPEG may go on after its end, which saves the padding.
    bytes.resize((bytes.size() + 2) / 3 * 3);
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text = "data:image/jpeg;base64,";
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        std::uint32_t bits = 0;
        for (const char byte : bytes.substr(i, 3))
            bits = bits << 8U | static_cast<unsigned char>(byte);
        for (const unsigned shift : {18U, 12U, 6U, 0U}) text += digits[bits >> shift & 63U];
    }
    return text;
}

std::string path_data(const std::vector<Line>& lines) {
    std::string data;
    for (const Line& line : lines) {
        for (const Vec2& point : line)
            fmt::format_to(std::back_inserter(data), "{}{:.1f} {:.1f}",
                           &point == line.data() ? 'M' : ' ', point.x, point.y);
    }
    return data;
}

std::string svg_paths(const std::vector<Strokes>& all) {
    std::string text;
    for (const auto& [lines, ink, width] : all) {
        if (!lines.empty())
            text += fmt::format(
                R"(<path {}="#{:06x}" opacity="{:.2f}" stroke-width="{:.2f}" d="{}"/>)"
                "\n",
                width > 0 ? "stroke" : "fill", ink.color, ink.opacity, width, path_data(lines));
    }
    return text;
}

std::string svg_words(const Words& words) {
    const double width = words.width();
    return fmt::format(
        R"svg(<text transform="translate({:.1f} {:.1f}) rotate({:.1f})" x="{:.1f}" y="{:.1f}" textLength="{:.1f}" font-size="{:.1f}" fill="#{:06x}" fill-opacity="{:.2f}"{}{}>{}</text>)svg"
        "\n",
        words.at.x, words.at.y, words.angle, -words.align * width, 0.35 * words.size, width,
        words.size, words.ink.color, words.ink.opacity,
        words.italic ? R"( font-style="italic")" : "",
        words.halo
            ? fmt::format(R"( stroke="#{:06x}" stroke-opacity="{:.2f}" stroke-width="{:.1f}")",
                          words.halo->color, words.halo->opacity, Words::halo_width * words.size)
            : "",
        xml_text(words.text));
}

}  // namespace

std::string svg_of(const Drawing& drawing) {
    std::string text = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {0} {1}" width="{0}" height="{1}" fill="none" stroke-linecap="round" stroke-linejoin="round" paint-order="stroke" font-family="'DejaVu Serif', Georgia, serif">)"
        "\n"
        R"(<rect width="{0}" height="{1}" fill="#{2:06x}"/>)"
        "\n",
        drawing.size.x, drawing.size.y, drawing.paper);
    if (const auto& backdrop = drawing.backdrop) {
        text += fmt::format(
            R"svg(<clipPath id="map"><path d="{}"/></clipPath><g clip-path="url(#map)"><image x="{}" y="{}" width="{}" height="{}" xlink:href="{}"/>)svg"
            "\n{}</g>\n",
            path_data({backdrop->outline}), backdrop->corner.x, backdrop->corner.y,
            backdrop->image.width, backdrop->image.height, jpeg_address(backdrop->image),
            svg_paths(drawing.clipped));
    }
    text += svg_paths(drawing.strokes);
    for (const Words& words : drawing.words) text += svg_words(words);
    return text + "</svg>\n";
}

}  // namespace nebula
