#include <cstring>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>  // Or the linter takes its declaration for a misplaced one of our own.
#include <ImfTiledOutputFile.h>
#include <fmt/core.h>
#include <half.h>
#include <tiffio.h>

#include "export/png_file.h"
#include "scene/pictures/bitmap_file.h"
#include "support/support.h"

namespace nebula::test {
namespace {

/// Neither is a multiple of a tile's or a strip's size.
constexpr std::size_t map_columns = 40;
constexpr std::size_t map_rows = 21;

/// Its two bytes differ, and no two pixels are alike.
std::uint16_t ramp_at(std::size_t x, std::size_t y) {
    return static_cast<std::uint16_t>(1000 + 1531 * x + 37 * y);
}

struct TiffStyle {
    const char* mode = "w";
    std::uint16_t compression = COMPRESSION_NONE;
    bool tiled = false;
    std::uint16_t samples = 1;
    bool planar = false;
    std::uint16_t photometric = PHOTOMETRIC_MINISBLACK;
    std::uint16_t orientation = ORIENTATION_TOPLEFT;
    const char* gap_mark = nullptr;
};

class HeightMapFile : public testing::Test {
protected:
    /// Every sample of a pixel gets the same value.
    template <class Value>
    void write_tiff(const TiffStyle& style, const Value& value_at) const {
        using Sample = decltype(value_at(0, 0));
        TIFF* tiff = TIFFOpen(folder.path("h.tif").c_str(), style.mode);
        const bool real = !std::is_integral_v<Sample>;
        const std::size_t across = style.tiled ? 16 : map_columns;
        const std::size_t down = style.tiled ? 16 : 8;
        for (const auto& [tag, number] : std::vector<std::pair<std::uint32_t, std::size_t>>{
                 {TIFFTAG_IMAGEWIDTH, map_columns},
                 {TIFFTAG_IMAGELENGTH, map_rows},
                 {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Sample)},
                 {TIFFTAG_SAMPLEFORMAT, real                       ? SAMPLEFORMAT_IEEEFP
                                        : std::is_signed_v<Sample> ? SAMPLEFORMAT_INT
                                                                   : SAMPLEFORMAT_UINT},
                 {TIFFTAG_SAMPLESPERPIXEL, style.samples},
                 {TIFFTAG_PLANARCONFIG, style.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
                 {TIFFTAG_PHOTOMETRIC, style.photometric},
                 {TIFFTAG_ORIENTATION, style.orientation},
                 {TIFFTAG_COMPRESSION, style.compression},
                 {style.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, down}})
            TIFFSetField(tiff, tag, static_cast<int>(number));
        if (style.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
        if (style.compression == COMPRESSION_ADOBE_DEFLATE)
            TIFFSetField(tiff, TIFFTAG_PREDICTOR, real ? 3 : 2);
        std::string name = "gaps";
        const TIFFFieldInfo field{TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII,
                                  FIELD_CUSTOM,        1,  0,  name.data()};
        TIFFMergeFieldInfo(tiff, &field, 1);
        if (style.gap_mark != nullptr) TIFFSetField(tiff, TIFFTAG_GDAL_NODATA, style.gap_mark);
        const std::size_t together = style.planar ? 1 : style.samples;
        std::uint32_t block = 0;
        for (std::size_t plane = 0; plane < style.samples / together; ++plane) {
            for (std::size_t top = 0; top < map_rows; top += down) {
                for (std::size_t left = 0; left < map_columns; left += across) {
                    std::vector<Sample> samples;
                    for (std::size_t i = 0;
                         i < across * (style.tiled ? down : std::min(down, map_rows - top)); ++i)
                        samples.insert(samples.end(), together,
                                       value_at(left + i % across, top + i / across));
                    (style.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
                        tiff, block++, samples.data(),
                        static_cast<tmsize_t>(samples.size() * sizeof(Sample)));
                }
            }
        }
        TIFFClose(tiff);
    }

    void expect_pixels(const std::string& name,
                       const std::function<float(std::size_t, std::size_t)>& value_at) const {
        const Bitmap map = read_bitmap(disk_sources(), folder.path(name), 1);
        ASSERT_EQ(std::pair(map.width, map.height), std::pair(map_columns, map_rows));
        for (std::size_t y = 0; y < map_rows; ++y) {
            for (std::size_t x = 0; x < map_columns; ++x)
                ASSERT_EQ(map.at(x, y), value_at(x, y)) << x << ',' << y;
        }
    }

    static float ramp_share(std::size_t x, std::size_t y) {
        return static_cast<float>(ramp_at(x, y)) / 65535;
    }

    std::string error_in(const std::string& name, std::size_t channels = 1) const {
        return error_of([&] { read_bitmap(disk_sources(), folder.path(name), channels); });
    }

    Workspace folder;
};

TEST_F(HeightMapFile, PgmAndPpmAreReadAsBytesOrTextWithAnyWhite) {
    const auto write = [&](const std::string& head,
                           const std::function<std::string(unsigned)>& pixel) {
        std::string text = head;
        for (std::size_t i = 0; i < map_columns * map_rows; ++i)
            text += pixel(ramp_at(i % map_columns, i / map_columns));
        folder.write("h.pgm", text);
    };
    const auto two_bytes = [](unsigned v) {
        return std::string{static_cast<char>(v >> 8U), static_cast<char>(v)};
    };
    write("P5\n# By hand\n40 21\n65535\n", two_bytes);
    expect_pixels("h.pgm", ramp_share);
    write("P6 40 21 65535 ",
          [&](unsigned v) { return two_bytes(v) + two_bytes(v) + two_bytes(v); });
    expect_pixels("h.pgm", ramp_share);
    write("P2\r\n40 21\r\n65535\r\n", [](unsigned v) { return std::to_string(v) + "\r\n"; });
    expect_pixels("h.pgm", ramp_share);
    write("P5 40 21 15\n", [](unsigned v) { return std::string(1, static_cast<char>(v % 16)); });
    expect_pixels("h.pgm",
                  [](auto x, auto y) { return static_cast<float>(ramp_at(x, y) % 16) / 15; });
    folder.write("h.pgm", folder.read("h.pgm").substr(0, 100));
    EXPECT_THAT(error_in("h.pgm"), HasSubstr("cut short"));
}

TEST_F(HeightMapFile, AColoredPpmGivesTheSameGraysAsItsPng) {
    Image image(map_columns, map_rows);
    for (std::size_t i = 0; i < image.bytes.size(); ++i)
        image.bytes[i] = static_cast<std::uint8_t>(i * i % 251);
    folder.write("h.png", encode_png(image));
    folder.write("h.ppm", "P6 40 21 255\n" + bytes_of(image.bytes));
    for (const std::size_t channels : {1U, 3U})
        EXPECT_EQ(read_bitmap(disk_sources(), folder.path("h.ppm"), channels).values,
                  read_bitmap(disk_sources(), folder.path("h.png"), channels).values);
}

TEST_F(HeightMapFile, ATiffOf16BitsIsTheSameHoweverItIsStored) {
    for (const TiffStyle& style :
         std::vector<TiffStyle>{{},
                                {"wb", COMPRESSION_LZW},
                                {"w8", COMPRESSION_ADOBE_DEFLATE, true},
                                {"wb", COMPRESSION_PACKBITS, true, 3, false, PHOTOMETRIC_RGB},
                                {"w", COMPRESSION_NONE, false, 3, true, PHOTOMETRIC_RGB}}) {
        write_tiff(style, ramp_at);
        expect_pixels("h.tif", ramp_share);
    }
    write_tiff({.photometric = PHOTOMETRIC_MINISWHITE, .orientation = ORIENTATION_BOTLEFT},
               [](std::size_t x, std::size_t y) {
                   return static_cast<std::uint16_t>(65535 - ramp_at(x, map_rows - 1 - y));
               });
    expect_pixels("h.tif", ramp_share);
}

TEST_F(HeightMapFile, FloatsAndSignedNumbersAreKeptAsTheyAreAndGapsAreZero) {
    // Steps that 16 bits could not tell apart.
    const auto fine = [](std::size_t x, std::size_t y) {
        return 0.5F + 1e-7F * static_cast<float>(x) - static_cast<float>(y % 3);
    };
    write_tiff({.compression = COMPRESSION_ADOBE_DEFLATE, .tiled = true}, fine);
    expect_pixels("h.tif", fine);
    write_tiff({"wb"}, [&](std::size_t x, std::size_t y) { return double{fine(x, y)}; });
    expect_pixels("h.tif", fine);
    const auto meters = [](std::size_t x, std::size_t y) {
        return 40 * static_cast<float>(x) - 50 * static_cast<float>(y);
    };
    write_tiff({}, [&](std::size_t x, std::size_t y) { return Imath::half(meters(x, y)); });
    expect_pixels("h.tif", meters);
    const auto with_gaps = [&](std::size_t x, std::size_t y) { return x < 2 ? 0 : meters(x, y); };
    write_tiff({.gap_mark = "-9999"}, [&](std::size_t x, std::size_t y) {
        return static_cast<std::int16_t>(x == 0 ? -9999 : x == 1 ? -32768 : meters(x, y));
    });
    expect_pixels("h.tif", with_gaps);
    write_tiff({}, [&](std::size_t x, std::size_t y) {
        return x == 0 ? NAN : x == 1 ? -3.4e38F : meters(x, y);
    });
    expect_pixels("h.tif", with_gaps);
    EXPECT_THAT(error_in("h.tif", 3), HasSubstr("only a height map may"));
}

TEST_F(HeightMapFile, AnExrMayBeTiledAndInColorWithItsCornerAnywhere) {
    std::vector<float> values(map_columns * map_rows);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = 3 * ramp_share(i % map_columns, i / map_columns) - 1;
    const auto write = [&](const std::vector<const char*>& channels) {
        const Imath::Box2i window({-7, 5}, {32, 25});
        Imf::Header header(window, window);
        header.setTileDescription({16, 16});
        Imf::FrameBuffer frame;
        for (const char* name : channels) {
            header.channels().insert(name, Imf::Channel(Imf::FLOAT));
            frame.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), window));
        }
        Imf::TiledOutputFile file(folder.path("h.exr").c_str(), header);
        file.setFrameBuffer(frame);
        file.writeTiles(0, 2, 0, 1);
    };
    for (const auto& channels : std::vector<std::vector<const char*>>{
             {"R", "G", "B", "A"}, {"Z"}, {"map.R", "map.G", "map.B"}}) {
        write(channels);
        expect_pixels("h.exr", [&](auto x, auto y) { return values[y * map_columns + x]; });
    }
    write({"U", "V"});
    EXPECT_THAT(error_in("h.exr"), HasSubstr("has the channels U and V"));
}

TEST_F(HeightMapFile, OurOwnExrComesBackAsTheSamePlanetAndAnUnscaledOneIsExplained) {
    const PlanetPointer first = open_planet(
        disk_sources(),
        folder.write("p.toml", "planet.radius = 2000\n[[layer]]\noctaves = 1\nground_level = 0.5"));
    folder.must_run("nebula maps p.toml --maps height --height-format exr --width 512 -o .");
    const std::string copy =
        "planet.radius = 2000\n[[layer]]\nkind = 'image'\nimage = 'height.exr'\n";
    const PlanetPointer second = open_planet(
        disk_sources(), folder.write("q.toml", copy + "strength = 0.0005\nground_level = 0"));
    const auto directions = random_directions(300);
    std::vector<float> expected(directions.size());
    std::vector<float> found(directions.size());
    first->shape().ground(directions, expected);
    second->shape().ground(directions, found);
    EXPECT_LT(std::ranges::min(expected), -0.005);
    // The same bound as for a PNG of this width.
    EXPECT_THAT(found, testing::Pointwise(testing::FloatNear(2e-4F), expected));
    EXPECT_EQ(folder.run("nebula info q.toml").err, "");
    for (const std::string level : {"0", "-100"}) {
        folder.write("q.toml", fmt::format("{}strength = 1\nground_level = {}", copy, level));
        const Outcome outcome = folder.run("nebula info q.toml");
        EXPECT_EQ(outcome.status, level == "0" ? 2 : 0);
        EXPECT_THAT(outcome.err, HasSubstr("strength = 0.0005"));
    }
}

TEST_F(HeightMapFile, ADamagedOrForeignOneIsRefusedByName) {
    write_tiff({}, ramp_at);
    folder.write("p.toml", "[[layer]]");
    folder.must_run("nebula maps p.toml --maps height --height-format exr --width 64 -o .");
    for (const std::string name : {"h.tif", "height.exr"}) {
        const std::string whole = folder.read(name);
        for (std::size_t size = 4; size < whole.size() - 50; size += 37) {
            folder.write(name, whole.substr(0, size));
            ASSERT_THAT(error_in(name), HasSubstr("cut short")) << name << size;
        }
    }
    folder.write("h.webp", "RIFF....WEBPVP8 ");
    EXPECT_THAT(error_in("h.webp"), HasSubstr("WebP pictures cannot be read"));
}

}  // namespace
}  // namespace nebula::test
