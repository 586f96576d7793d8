#include "staging/contact_sheet.h"

#include <algorithm>
#include <numeric>

#include "core/math/curve.h"
#include "render/renderer.h"
#include "render/typeface.h"
#include "staging/staging.h"

namespace nebula {

namespace {

void write_centered(Image& sheet, const Lettering& line, std::size_t middle, std::size_t top,
                    const Color& color) {
    for (std::size_t i = 0; i < line.coverage.size(); ++i) {
        const std::size_t x = middle - line.width / 2 + i % line.width;
        const std::size_t y = top + i / line.width;
        if (x < sheet.width && y < sheet.height)
            sheet.set(
                x, y,
                glm::mix(sheet.at(x, y), color.rgb, static_cast<float>(line.coverage[i]) / 255));
    }
}

/// A grid of cells, each a picture with two lines of text under it.
class Sheet {
public:
    Sheet(std::size_t count, std::size_t width, std::size_t height)
        : width_(width),
          height_(height),
          columns_(count <= 6 ? count
                              : std::max<std::size_t>(6 * 256 / width,
                                                      static_cast<std::size_t>(std::sqrt(
                                                          1.3 * static_cast<double>(count * 256) /
                                                          static_cast<double>(width))))),
          image(columns_ * width, (count + columns_ - 1) / columns_ * (height + text_height)) {}

    /// `at` is within the cell. A star's picture is faded out, or its corona would show its edges.
    void paste(std::size_t cell, const glm::uvec2& at, const Image& picture, bool is_star) {
        for (std::size_t y = 0; y < picture.height; ++y) {
            for (std::size_t x = 0; x < picture.width; ++x) {
                const float out =
                    length(2.0F * Vec2f(x, y) / Vec2f(picture.width, picture.height) - 1.0F);
                image.set(left_of(cell) + at.x + x, top_of(cell) + at.y + y,
                          picture.at(x, y) * (is_star ? 1 - ramp(0.7F, 1.05F, out) : 1));
            }
        }
    }

    void caption(std::size_t cell, const std::string& name, const std::string& note) {
        const std::size_t middle = left_of(cell) + width_ / 2;
        write_centered(image, typeface_.letter(name, 18), middle, top_of(cell) + height_,
                       color_of(0xe8ebf2));
        write_centered(image, typeface_.letter(note, 14), middle, top_of(cell) + height_ + 20,
                       color_of(0x8d96aa));
    }

private:
    static constexpr std::size_t text_height = 44;
    std::size_t left_of(std::size_t cell) const { return cell % columns_ * width_; }
    std::size_t top_of(std::size_t cell) const { return cell / columns_ * (height_ + text_height); }

    std::size_t width_;
    std::size_t height_;
    std::size_t columns_;
    Typeface typeface_;

public:
    Image image;
};

Image without_sky(Renderer& renderer, View view, const Progress& progress) {
    view.sky.reset();
    view.fill_light = std::max(view.fill_light, 0.02F);
    return renderer.picture(view, progress);
}

/// In pixels, for each body: they keep the order of their sizes, and together fit a row.
std::vector<std::size_t> portrait_sizes(const Scene& scene, std::size_t width, std::size_t height) {
    const std::vector<Body>& bodies = scene.system.bodies;
    const double largest = std::ranges::max(bodies, {}, &Body::radius).radius;
    std::vector<double> shares;
    shares.reserve(bodies.size());
    double sum = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const double share =
            std::pow(bodies[i].radius / largest, scene.system.units == Units::si ? 0.22 : 0.45);
        const bool has_rings = scene.planets[i] && scene.planets[i]->settings().rings;
        sum += shares.emplace_back(bodies[i].kind == BodyKind::black_hole
                                       ? 1
                                       : std::min(share * (has_rings ? 1.6 : 1), 1.0));
    }
    const double pixels = std::min(static_cast<double>(height), static_cast<double>(width) / sum);
    std::vector<std::size_t> sizes(shares.size());
    std::ranges::transform(shares, sizes.begin(),
                           [&](double share) { return static_cast<std::size_t>(share * pixels); });
    return sizes;
}

}  // namespace

Image contact_sheet(std::size_t count, const std::function<SheetEntry(std::size_t)>& entry,
                    int threads, const Progress& progress) {
    constexpr std::size_t size = 256;
    Sheet sheet(count, size, size);
    Renderer renderer({.memory_budget = std::size_t{64} << 20U, .threads = threads});
    for (std::size_t i = 0; i < count; ++i) {
        const auto [planet, caption] = entry(i);
        sheet.paste(i, {},
                    without_sky(renderer, stage_planet(planet, {.width = size, .height = size}),
                                progress.item(i, count)),
                    planet->settings().color.star.has_value());
        sheet.caption(i, planet->settings().name, caption);
    }
    return std::move(sheet.image);
}

Image system_sheet(std::size_t count, const std::function<SystemEntry(std::size_t)>& entry,
                   int threads, const Progress& progress) {
    constexpr std::size_t width = 384;
    constexpr std::size_t orbits_height = 200;
    constexpr std::size_t row_height = 84;
    Sheet sheet(count, width, orbits_height + row_height);
    Renderer renderer(
        {.quality = Quality::medium, .memory_budget = std::size_t{64} << 20U, .threads = threads});
    for (std::size_t i = 0; i < count; ++i) {
        auto [scene, caption] = entry(i);
        const Progress stage = progress.item(i, count).part(0, 0);
        // At this size a coarse geography looks the same.
        for (LazyPlanetPointer& planet : scene.planets) {
            if (LazyPlanetPointer draft = planet ? planet->draft() : nullptr)
                planet = std::move(draft);
        }
        const Simulation simulation(scene.system);
        const auto view_of = [&](const StagingOptions& options) {
            return SystemStage(scene, simulation, options).view(simulation);
        };
        sheet.paste(
            i, {},
            without_sky(renderer,
                        view_of({.width = width, .height = orbits_height, .orbits = true}), stage),
            false);
        const std::vector<std::size_t> sizes = portrait_sizes(scene, width - 24, row_height);
        std::size_t left = (width - std::reduce(sizes.begin(), sizes.end())) / 2;
        for (std::size_t body = 0; body < sizes.size(); left += sizes[body++]) {
            const StagingOptions options{
                .width = sizes[body], .height = sizes[body], .focus = body};
            const LazyPlanetPointer& planet = scene.planets[body];
            View view = planet ? stage_planet(planet->planet(stage), options) : view_of(options);
            sheet.paste(i, {left, orbits_height + (row_height - sizes[body]) / 2},
                        without_sky(renderer, std::move(view), stage),
                        scene.system.bodies[body].kind != BodyKind::planet);
        }
        sheet.caption(i, scene.settings.name, caption);
    }
    return std::move(sheet.image);
}

}  // namespace nebula
