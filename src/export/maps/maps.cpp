#include "export/maps/maps.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include <fmt/core.h>

#include "core/work/long_loops.h"
#include "export/maps/geojson.h"
#include "export/maps/map_description.h"
#include "export/maps/map_pixels.h"
#include "planet/features/features.h"
#include "planet/geography/geography.h"
#include "planet/paint/painter.h"
#include "planet/paint/rings.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

using Layout = SurfaceGrid::Layout;

/// Rows that one thread samples at a time; each such band also samples a row above and below.
constexpr std::size_t band_rows = 16;
constexpr std::size_t strip_rows = 8 * band_rows;

/// The nearest that a gradient comes to a planet whose colors depend on more than height.
Gradient mean_colors_by_height(const Planet& planet, const Vec2f& range) {
    const std::vector<Vec3f>& directions = survey_directions();
    std::vector<float> heights(directions.size());
    planet.shape().broad_ground(directions, {heights});
    const std::vector<Material> materials =
        planet.materials(directions, Sea::filled, survey_footprint);
    std::vector<std::size_t> order(directions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return heights[i]; });
    // Each stop stands for the same area, so they crowd where the ground does, as at the shore.
    constexpr std::size_t group = 128;
    Gradient stops;
    for (std::size_t first = 0; first < order.size(); first += group) {
        Vec3f sum(0);
        for (const std::size_t i : std::span(order).subspan(first, group))
            sum += materials[i].color.rgb;
        const float height = heights[order[first + group / 2]];
        stops.push_back({range.x < range.y ? (height - range.x) / (range.y - range.x) : 0,
                         {sum / float{group}}});
    }
    return stops;
}

class MapWriter {
public:
    MapWriter(const Planet& planet, const MapOptions& options, fs::path folder, OutputSet& files)
        : planet_(planet),
          options_(options),
          folder_(std::move(folder)),
          pixels_(planet, options),
          files_(files) {
        for (std::size_t face = 0; face < cube_face_names.size(); ++face) {
            faces_.push_back(cube_face_layout(
                face, options.cube ? options.width : std::max<std::size_t>(options.width / 4, 2)));
        }
        layouts_ = options.cube
                       ? faces_
                       : std::vector{options.region ? region_layout(*options.region, options.width)
                                                    : equirectangular_layout(options.width)};
    }

    void write(const Progress& whole) {
        const bool outlines = std::ranges::any_of(options_.maps, [](MapKind kind) {
            return kind >= MapKind::rivers && kind <= MapKind::plates;
        });
        const Progress progress = whole.part(0, outlines ? 0.7 : 1);
        const bool packing = wants(MapKind::packed) || wants(MapKind::gradient);
        // Floats are written as they are, so their range can be found on the way.
        const bool scaled =
            wants(MapKind::height) && options_.height_encoding == MapEncoding::png16;
        const bool ranged = scaled || packing;
        range_ = {planet_.shape().lowest(), planet_.shape().highest()};
        // A region has its own, since it may hold only a little of the planet's.
        if (options_.region && wants(MapKind::height)) range_ = {HUGE_VALF, -HUGE_VALF};
        if (scaled) widen_range(layouts_, progress.part(0, 0.1));
        if (packing) widen_range(faces_, progress.part(0.1, 0.15));
        pixels_.set_height_range(range_);
        for (std::size_t i = 0; i < layouts_.size(); ++i) {
            write_pictures(layouts_[i], options_.cube ? fmt::format("_{}", cube_face_names[i]) : "",
                           progress.part(ranged ? 0.15 : 0, 0.95).item(i, layouts_.size()));
        }
        pixels_.set_height_range(range_);
        for (std::size_t half = 0; half < 2 && wants(MapKind::packed); ++half)
            write_packed(half, progress.part(0.95, 1).item(half, 2));
        if (wants(MapKind::gradient)) write_gradient();
        if (wants(MapKind::rings)) write_rings();
        if (outlines) write_outlines(whole.part(0.7, 1));
        const fs::path path = folder_ / "maps.json";
        files_.write(
            path, describe_maps(
                      planet_, options_,
                      {{layouts_[0].width, layouts_[0].height}, range_, pixels_.legend(), written_},
                      path));
    }

private:
    bool wants(MapKind kind) const { return std::ranges::count(options_.maps, kind) > 0; }

    OutputFile& open(const std::string& name, MapKind kind) {
        written_.emplace_back(name, kind);
        return files_.open(folder_ / name);
    }

    void write_outlines(const Progress& progress) {
        constexpr std::array makers{rivers_geojson, lakes_geojson, coasts_geojson, plates_geojson};
        for (std::size_t i = 0; i < makers.size(); ++i) {
            const std::size_t number = static_cast<std::size_t>(MapKind::rivers) + i;
            const auto kind = static_cast<MapKind>(number);
            if (wants(kind))
                open(map_names()[number] + ".geojson", kind)
                    .write(makers.at(i)(planet_, progress.item(i, makers.size())));
        }
    }

    Layout with_heights(Layout layout, bool always = false) const {
        layout.true_heights = always || wants(MapKind::height);
        return layout;
    }

    /// The survey can miss a peak, and a height map must not clip it.
    void widen_range(const SurfaceGrid& grid, std::size_t row, std::size_t width) {
        Vec2f found(HUGE_VALF, -HUGE_VALF);
        for (std::size_t column = 0; column < width; ++column) {
            const float ground = grid.true_ground(grid.index(column, row));
            found = {std::min(found.x, ground), std::max(found.y, ground)};
        }
        const std::scoped_lock lock(range_mutex_);
        range_ = {std::min(range_.x, found.x), std::max(range_.y, found.y)};
    }

    void widen_range(const std::vector<Layout>& layouts, const Progress& progress) {
        for (std::size_t i = 0; i < layouts.size(); ++i) {
            for_bands(
                layouts[i], false, progress.item(i, layouts.size()),
                [&](const SurfaceGrid& grid, std::size_t row, std::size_t /*strip_start*/) {
                    widen_range(grid, row, layouts[i].width);
                },
                [](std::size_t /*begin*/, std::size_t /*end*/) {});
        }
    }

    /// Calls on_row for the rows of a strip, on any thread; and then on_band for each of its bands
    /// in order, with their rows counted from the strip's top.
    template <class OnRow, class OnBand>
    void for_bands(const Layout& layout, bool painted, const Progress& progress,
                   const OnRow& on_row, const OnBand& on_band) const {
        const std::size_t strips = (layout.height + strip_rows - 1) / strip_rows;
        // A band is never stopped halfway, so the widest are halved.
        const std::size_t band = layout.width > max_map_width / 2 ? band_rows / 2 : band_rows;
        for (std::size_t start = 0; start < layout.height; start += strip_rows) {
            const std::size_t rows = std::min(strip_rows, layout.height - start);
            const Progress stage = progress.item(start / strip_rows, strips);
            parallel_for(rows, band, stage, [&](std::size_t begin, std::size_t end) {
                const SurfaceGrid grid(planet_, with_heights(layout), start + begin, start + end,
                                       painted);
                for (std::size_t row = start + begin; row < start + end; ++row)
                    on_row(grid, row, start);
            });
            for (std::size_t begin = 0; begin < rows; begin += band) {
                on_band(begin, std::min(begin + band, rows));
                stage.report(1);
            }
        }
    }

    void write_pictures(const Layout& layout, const std::string& suffix, const Progress& progress) {
        struct Output {
            MapKind kind;
            std::size_t row_size;
            std::unique_ptr<MapFile> file;
            std::vector<float> strip;
            std::span<float> row(std::size_t index) {
                return std::span(strip).subspan(index * row_size, row_size);
            }
        };
        std::vector<Output> outputs;
        bool painted = false;
        for (const MapKind kind : options_.maps) {
            if (kind >= MapKind::rings) continue;
            const MapEncoding encoding =
                kind == MapKind::height ? options_.height_encoding : MapEncoding::png8;
            const char* extension = encoding == MapEncoding::exr   ? "exr"
                                    : encoding == MapEncoding::r32 ? "r32"
                                                                   : "png";
            OutputFile& file =
                open(fmt::format("{}{}.{}", map_names()[static_cast<std::size_t>(kind)], suffix,
                                 extension),
                     kind);
            const std::size_t channels = MapPixels::channels(kind);
            outputs.push_back(
                {kind, layout.width * channels,
                 make_map_file(file, encoding, layout.width, layout.height, channels)});
            outputs.back().strip.resize(strip_rows * layout.width * channels);
            painted = painted ||
                      (kind != MapKind::height && kind != MapKind::clouds && kind < MapKind::zones);
        }
        if (outputs.empty()) return;
        const bool finds_range =
            wants(MapKind::height) && options_.height_encoding != MapEncoding::png16;
        for_bands(
            layout, painted, progress,
            [&](const SurfaceGrid& grid, std::size_t row, std::size_t start) {
                if (finds_range) widen_range(grid, row, layout.width);
                for (Output& output : outputs)
                    pixels_.fill_row(output.kind, grid, row, output.row(row - start));
            },
            [&](std::size_t begin, std::size_t end) {
                parallel_for(outputs.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
                    for (std::size_t row = begin; row < end; ++row)
                        outputs[i].file->write_row(outputs[i].row(row));
                });
            });
    }

    void write_packed(std::size_t half, const Progress& progress) {
        const std::size_t size = faces_[0].width;
        const bool exr = options_.height_encoding == MapEncoding::exr;
        const auto file = make_map_file(
            open(fmt::format("packed_{}.{}", half, exr ? "exr" : "png"), MapKind::packed),
            exr ? MapEncoding::exr : MapEncoding::png16, size, size, 3);
        std::vector<float> values(3 * size);
        for (std::size_t start = 0; start < size; start += band_rows) {
            const std::size_t end = std::min(start + band_rows, size);
            const auto grid = [&](std::size_t channel) {
                return SurfaceGrid(planet_, with_heights(faces_[3 * half + channel], true), start,
                                   end, false);
            };
            const std::array grids{grid(0), grid(1), grid(2)};
            for (std::size_t row = start; row < end; ++row) {
                for (std::size_t i = 0; i < values.size(); ++i)
                    values[i] = pixels_.normalized_height(
                        grids[i % 3].true_ground(grids[0].index(i / 3, row)));
                file->write_row(values);
            }
            progress.item(end - 1, size).report(1);
        }
    }

    /// `pixel` gets the share of the way along, from 0 to 1.
    template <class Pixel>
    void write_strip(MapKind kind, std::size_t channels, const Pixel& pixel) {
        const std::size_t length = options_.strip_width;
        const double step = 1 / static_cast<double>(length);
        std::vector<float> values;
        for (std::size_t i = 0; i < length; ++i) {
            const std::array<float, 4> found = pixel((static_cast<double>(i) + 0.5) * step, step);
            values.insert(values.end(), found.begin(),
                          found.begin() + static_cast<std::ptrdiff_t>(channels));
        }
        const auto file =
            make_map_file(open(map_names()[static_cast<std::size_t>(kind)] + ".png", kind),
                          MapEncoding::png8, length, 16, channels);
        for (int row = 0; row < 16; ++row) file->write_row(values);
    }

    void write_gradient() {
        const Shape& shape = planet_.shape();
        const Palette& palette = planet_.settings().color;
        const bool by_height = !planet_.painter().climate() && palette.biomes.empty() &&
                               !palette.gas && !planet_.glows();
        const Gradient means = by_height ? Gradient{} : mean_colors_by_height(planet_, range_);
        write_strip(MapKind::gradient, 3, [&](double share, double /*step*/) {
            if (!by_height) {
                const Vec3f mean = color_at(means, Blend::smooth, static_cast<float>(share)).rgb;
                return std::array{mean.r, mean.g, mean.b, 1.0F};
            }
            const float ground = std::lerp(range_.x, range_.y, static_cast<float>(share));
            const Color color =
                shape.is_sea(ground)
                    ? color_at(palette.sea, palette.sea_blend, shape.depth_share(ground))
                    : color_at(palette.gradient, palette.blend, shape.height_share(ground));
            return std::array{color.rgb.r, color.rgb.g, color.rgb.b, 1.0F};
        });
    }

    void write_rings() {
        const PlanetSettings& settings = planet_.settings();
        const RingSettings rings = settings.rings.value_or(RingSettings{.opacity = 0});
        const double width = rings.outer_radius - rings.inner_radius;
        write_strip(MapKind::rings, 4, [&](double share, double step) {
            const auto [color, opacity] = ring_at(rings, static_cast<std::uint64_t>(settings.seed),
                                                  rings.inner_radius + share * width, step * width);
            return std::array{color.rgb.r, color.rgb.g, color.rgb.b, opacity};
        });
    }

    const Planet& planet_;
    const MapOptions& options_;
    fs::path folder_;
    MapPixels pixels_;
    std::vector<Layout> layouts_;
    std::vector<Layout> faces_;
    OutputSet& files_;
    Vec2f range_{0};
    std::mutex range_mutex_;
    std::vector<std::pair<std::string, MapKind>> written_;
};

}  // namespace

std::vector<std::string> map_names() {
    return {"height", "color",  "normal",  "roughness", "occlusion",   "emission",
            "clouds", "biome",  "zones",   "relief",    "rivers",      "lakes",
            "coasts", "plates", "basins",  "koppen",    "temperature", "precipitation",
            "rings",  "packed", "gradient"};
}

bool has_map(const Planet& planet, MapKind kind) {
    const PlanetSettings& settings = planet.settings();
    const Geography* geography = planet.shape().geography();
    switch (kind) {
        case MapKind::emission:
            return planet.glows();
        case MapKind::clouds:
            return settings.clouds.has_value();
        case MapKind::rings:
            return settings.rings.has_value();
        case MapKind::rivers:
            return geography != nullptr && !geography->courses().reaches().empty();
        case MapKind::lakes:
            return (geography != nullptr && !geography->world().waters.lakes.empty()) ||
                   (planet.shape().features() != nullptr && planet.shape().features()->has_lakes());
        case MapKind::coasts:
            return planet.shape().sea_coverage() > 0;
        case MapKind::plates:
            return geography != nullptr && geography->has_plates();
        case MapKind::basins:
            return geography != nullptr;
        case MapKind::koppen:
        case MapKind::temperature:
        case MapKind::precipitation:
            return settings.climate.has_value();
        default:
            return true;
    }
}

std::vector<MapKind> usual_maps(const Planet& planet) {
    using enum MapKind;
    std::vector<MapKind> kinds{height, color, normal, roughness, biome, relief};
    if (!planet.settings().color.materials.empty()) kinds.push_back(occlusion);
    kinds.insert(kinds.end(), {emission, clouds, rings});
    if (planet.settings().population) kinds.push_back(zones);
    if (planet.settings().geography)
        kinds.insert(kinds.end(), {rivers, lakes, coasts, plates, basins});
    kinds.insert(kinds.end(), {koppen, temperature, precipitation});
    std::erase_if(kinds, [&](MapKind kind) { return !has_map(planet, kind); });
    return kinds;
}

void write_maps(const Planet& planet, const MapOptions& options, const fs::path& folder,
                OutputSet& files, const Progress& progress) {
    MapWriter(planet, options, folder, files).write(progress);
}

}  // namespace nebula
