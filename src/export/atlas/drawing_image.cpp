#include <memory>

#include <cairo.h>

#include "core/errors.h"
#include "core/text.h"
#include "export/atlas/drawing.h"
#include "export/plots/xml_text.h"

namespace nebula {
namespace {

class CairoCanvas {
public:
    CairoCanvas(int width, int height)
        : surface_(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                   cairo_surface_destroy),
          pen_(cairo_create(surface_.get()), cairo_destroy) {
        if (cairo_status(pen()) != CAIRO_STATUS_SUCCESS)
            throw Failure("there is no memory for a map of this size; choose a smaller width");
        cairo_set_line_cap(pen(), CAIRO_LINE_CAP_ROUND);
        cairo_set_line_join(pen(), CAIRO_LINE_JOIN_ROUND);
        // Hinting would make widths depend on the size and the angle.
        const std::unique_ptr<cairo_font_options_t, void (*)(cairo_font_options_t*)> options(
            cairo_font_options_create(), cairo_font_options_destroy);
        cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
        cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
        cairo_set_font_options(pen(), options.get());
    }

    cairo_t* pen() const { return pen_.get(); }

    /// Rows of 0xRRGGBB.
    std::span<std::uint32_t> pixels() const {
        cairo_surface_flush(surface_.get());
        return {reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface_.get())),
                static_cast<std::size_t>(cairo_image_surface_get_width(surface_.get())) *
                    static_cast<std::size_t>(cairo_image_surface_get_height(surface_.get()))};
    }

    void dip(const Ink& ink) const {
        const Vec3f color = color_of(ink.color).rgb;
        cairo_set_source_rgba(pen(), color.r, color.g, color.b, ink.opacity);
    }

    void trace(const Line& line) const {
        cairo_new_sub_path(pen());
        for (const Vec2& point : line) cairo_line_to(pen(), point.x, point.y);
    }

    void draw(const std::vector<Strokes>& all) const {
        for (const auto& [lines, ink, width] : all) {
            for (const Line& line : lines) trace(line);
            dip(ink);
            cairo_set_line_width(pen(), width);
            width > 0 ? cairo_stroke(pen()) : cairo_fill(pen());
        }
    }

    void draw(const Backdrop& backdrop) const {
        const Image& image = backdrop.image;
        const CairoCanvas source(static_cast<int>(image.width), static_cast<int>(image.height));
        const std::span<std::uint32_t> pixels = source.pixels();
        for (std::size_t i = 0; i < pixels.size(); ++i)
            pixels[i] = image.bytes[3 * i] * 0x10000U + image.bytes[3 * i + 1] * 0x100U +
                        image.bytes[3 * i + 2];
        cairo_surface_mark_dirty(source.surface_.get());
        trace(backdrop.outline);
        cairo_clip(pen());
        cairo_set_source_surface(pen(), source.surface_.get(), backdrop.corner.x,
                                 backdrop.corner.y);
        cairo_paint(pen());
    }

    /// Makes its outline the path, from `start` along the baseline, and returns its width.
    double trace(const Words& words, const Vec2& start) const {
        cairo_select_font_face(pen(), "DejaVu Serif",
                               words.italic ? CAIRO_FONT_SLANT_ITALIC : CAIRO_FONT_SLANT_NORMAL,
                               CAIRO_FONT_WEIGHT_NORMAL);
        cairo_set_font_size(pen(), words.size);
        cairo_move_to(pen(), start.x, start.y);
        for (std::size_t first = 0, end = 1; first < words.text.size(); ++end) {
            if (end < words.text.size() && !starts_character(words.text[end])) continue;
            const std::string letter = words.text.substr(first, end - first);
            // Cairo gives up for good on a character that is none.
            const bool is_sound = xml_text(letter) == letter || letter.find_first_of("<>&") == 0;
            cairo_text_path(pen(), is_sound ? letter.c_str() : " ");
            if (end < words.text.size()) cairo_rel_move_to(pen(), words.spacing, 0);
            first = end;
        }
        Vec2 stop(0);
        cairo_get_current_point(pen(), &stop.x, &stop.y);
        return stop.x - start.x;
    }

    void draw(const Words& words) const {
        cairo_save(pen());
        cairo_translate(pen(), words.at.x, words.at.y);
        cairo_rotate(pen(), words.angle * degree);
        trace(words, {-words.align * words.width(), 0.35 * words.size});
        if (words.halo) {
            dip(*words.halo);
            cairo_set_line_width(pen(), Words::halo_width * words.size);
            cairo_stroke_preserve(pen());
        }
        dip(words.ink);
        cairo_fill(pen());
        cairo_restore(pen());
    }

private:
    std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
    std::unique_ptr<cairo_t, void (*)(cairo_t*)> pen_;
};

}  // namespace

double Words::width() const {
    return CairoCanvas(1, 1).trace(*this, {0, 0});
}

bool can_make_images() {
    return true;
}

Image image_of(const Drawing& drawing) {
    const CairoCanvas canvas(static_cast<int>(drawing.size.x), static_cast<int>(drawing.size.y));
    canvas.dip({drawing.paper});
    cairo_paint(canvas.pen());
    if (drawing.backdrop) canvas.draw(*drawing.backdrop);
    canvas.draw(drawing.clipped);
    cairo_reset_clip(canvas.pen());
    canvas.draw(drawing.strokes);
    for (const Words& words : drawing.words) canvas.draw(words);
    Image image(static_cast<std::size_t>(drawing.size.x), static_cast<std::size_t>(drawing.size.y));
    const std::span<const std::uint32_t> pixels = canvas.pixels();
    for (std::size_t i = 0; i < image.bytes.size(); ++i)
        image.bytes[i] = static_cast<std::uint8_t>(pixels[i / 3] >> (16 - 8 * (i % 3)));
    return image;
}

}  // namespace nebula
