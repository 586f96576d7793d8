#include <cstring>

#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>  // Or its forward declaration passes for a misplaced one of ours.
#include <nlohmann/json.hpp>

#include "scene/pictures/bitmap_file.h"
#include "support/support.h"

namespace nebula::test {
namespace {

class Maps : public testing::Test {
protected:
    Maps() {
        planet = open_planet(
            disk_sources(),
            folder.write(
                "p.toml",
                "planet.radius = 10\ncolor.gradient = ['#000', '#f00']\n[[layer]]\noctaves = 2"));
    }

    Bitmap picture(const std::string& name, std::size_t channels) const {
        return read_bitmap(disk_sources(), folder.path("m/" + name), channels);
    }

    double height_in(const Vec3& direction) const {
        const Vec3f unit(normalize(direction));
        float height = 0;
        planet->shape().ground({&unit, 1}, {&height, 1});
        return 10.0 * height;
    }

    double decoded(float value) const {
        const auto json = nlohmann::json::parse(folder.read("m/maps.json"));
        return std::lerp(json["lowest"].get<double>(), json["highest"].get<double>(), value);
    }

    static Vec3 direction_of(double column, double row) {
        const double longitude = ((column + 0.5) / 256 - 0.5) * 2 * pi;
        const double latitude = (0.5 - (row + 0.5) / 128) * pi;
        return {Vec2(std::cos(longitude), std::sin(longitude)) * std::cos(latitude),
                std::sin(latitude)};
    }

    Workspace folder;
    PlanetPointer planet;
};

TEST_F(Maps, HeightsAreTheGroundsInEveryFormat) {
    folder.must_run(
        "for f in r32 exr png; do nebula maps p.toml --width 256 --maps height --height-format $f "
        "-o m; done");
    const Bitmap png = picture("height.png", 1);
    const std::string bytes = folder.read("m/height.r32");
    std::vector<float> raw(256 * 128);
    ASSERT_EQ(bytes.size(), raw.size() * 4);
    std::memcpy(raw.data(), bytes.data(), bytes.size());
    std::vector<float> exr(raw.size());
    Imf::InputFile file(folder.path("m/height.exr").c_str());
    Imf::FrameBuffer frame;
    frame.insert("Y", Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(exr.data()), 4, 4 * 256));
    file.setFrameBuffer(frame);
    file.readPixels(0, 127);
    EXPECT_EQ(exr, raw);
    for (std::size_t row = 0; row < 128; row += 9) {
        for (std::size_t column = 0; column < 256; column += 15) {
            const double expected =
                height_in(direction_of(static_cast<double>(column), static_cast<double>(row)));
            ASSERT_NEAR(raw[row * 256 + column], expected, 1e-6);
            ASSERT_NEAR(decoded(png.at(column, row)), expected, 1e-5);
        }
    }
}

TEST_F(Maps, NormalsLeanDownhillWithGreenUp) {
    folder.must_run("nebula maps p.toml --width 256 -o m");
    const Bitmap normals = picture("normal.png", 3);
    for (std::size_t row = 1; row < 128; row += 9) {
        const auto y = static_cast<double>(row);
        const auto slope = [&](const Vec3& from, const Vec3& to) {
            return (height_in(to) - height_in(from)) /
                   (length(to - from) * (10 + height_in(from + to)));
        };
        const Vec3 expected =
            normalize(Vec3(-slope(direction_of(39.5, y), direction_of(40.5, y)),
                           -slope(direction_of(40, y + 0.5), direction_of(40, y - 0.5)), 1));
        EXPECT_NEAR(2 * normals.at(40, row, 0) - 1, expected.x, 0.012) << row;
        EXPECT_NEAR(2 * normals.at(40, row, 1) - 1, expected.y, 0.012) << row;
    }
}

TEST_F(Maps, CubeFacesAreInTheStandardOrderAndPackIntoSixChannels) {
    folder.must_run(
        "nebula maps p.toml --layout cube --width 8 --maps height,packed,gradient -o m");
    // The top right texel of each face, by the OpenGL specification's table; +Y is north.
    const double t = 0.875;
    const std::array<Vec3, 6> corners{
        {{1, t, -t}, {-1, t, t}, {t, 1, -t}, {t, -1, t}, {t, t, 1}, {-t, t, -1}}};
    const std::array<std::string, 6> names{"px", "nx", "py", "ny", "pz", "nz"};
    for (std::size_t face = 0; face < 6; ++face) {
        const float value = picture("height_" + names[face] + ".png", 1).at(7, 0);
        EXPECT_NEAR(decoded(value), height_in({corners[face].x, -corners[face].z, corners[face].y}),
                    1e-5)
            << face;
        EXPECT_EQ(picture(face < 3 ? "packed_0.png" : "packed_1.png", 3).at(7, 0, face % 3), value);
    }
    EXPECT_NEAR(picture("gradient.png", 3).at(4, 0), 4.5 / 8, 0.01);
}

TEST_F(Maps, AClimatesStripHasItsColorsAndALaterRunKeepsTheHeightRange) {
    folder.must_run(
        "nebula maps p.toml --width 64 --maps height,normal -o m; cp m/maps.json before.json\n"
        "nebula maps p.toml --width 8 --maps packed,normal --target unreal --set "
        "layer.0.strength=0.5 -o m\n"
        "nebula maps p.toml --maps gradient --set color.climate.moisture=1 --set "
        "color.climate.peak_cooling=0 -o m");
    const auto before = nlohmann::json::parse(folder.read("before.json"));
    const auto after = nlohmann::json::parse(folder.read("m/maps.json"));
    for (const char* key : {"lowest", "highest", "width"}) EXPECT_EQ(after.at(key), before.at(key));
    EXPECT_EQ(after["files"]["height.png"]["highest"], before["highest"]);
    EXPECT_GT(after["files"]["packed_0.png"]["highest"], before["highest"]);
    EXPECT_EQ(before["files"]["normal.png"]["green"], "up");
    EXPECT_EQ(after["files"]["normal.png"]["green"], "down");
    const Bitmap strip = picture("gradient.png", 3);
    EXPECT_GT(strip.at(1024, 0, 1), strip.at(1024, 0, 0));
}

TEST_F(Maps, StripsAreAsWideAsAskedAndOtherwise2048) {
    for (const auto& [flags, width] : {std::pair{"--width 300", 300U}, {"--layout cube", 2048U}}) {
        folder.must_run(std::string("nebula maps p.toml --maps gradient,rings -o m ") + flags);
        EXPECT_EQ(picture("gradient.png", 3).width, width);
        EXPECT_EQ(picture("rings.png", 3).width, width);
    }
}

TEST_F(Maps, FloatHeightsHaveTheSameStatedRangeAndPackingAsAPng) {
    // So fine that the survey misses its highest peaks.
    const std::string maps =
        "nebula maps p.toml --set layer.0.frequency=90 --width 1024 --maps height,packed";
    folder.must_run(maps + " -o a; " + maps + " --height-format r32 -o b");
    const auto png = nlohmann::json::parse(folder.read("a/maps.json"));
    const auto raw = nlohmann::json::parse(folder.read("b/maps.json"));
    for (const char* key : {"lowest", "highest"}) EXPECT_EQ(raw.at(key), png.at(key));
    EXPECT_TRUE(folder.read("a/packed_0.png") == folder.read("b/packed_0.png"));
}

TEST_F(Maps, AHeightMapComesBackAsTheSamePlanetAndIsNeverOverwritten) {
    folder.must_run("nebula maps p.toml --width 512 --maps height -o m");
    const auto copy =
        open_planet(disk_sources(),
                    folder.write("m/copy.toml",
                                 "[[layer]]\nkind = 'image'\nimage = 'height.png'\nstrength = 1"));
    const auto directions = random_directions(300);
    std::vector<float> values(directions.size());
    copy->shape().ground(directions, values);
    for (std::size_t i = 0; i < values.size(); ++i)
        ASSERT_NEAR(decoded(values[i]), height_in(directions[i]), 2e-3);
    EXPECT_THAT(folder.run("nebula maps m/copy.toml -o m").err,
                HasSubstr("this file is one of the inputs"));
}

}  // namespace
}  // namespace nebula::test
