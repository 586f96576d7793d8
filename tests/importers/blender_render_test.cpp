#include <fmt/core.h>

#include "export/png_file.h"
#include "scene/pictures/bitmap_file.h"
#include "support/models.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

class BlenderRender : public Render {
protected:
    PlanetPointer planet_with(const std::string& text) const {
        return open_planet(disk_sources(),
                           folder.write("p.toml", "planet = { name = 'P', radius = 1 }\n" + text));
    }

    Json shots_of(const std::string& file, const std::string& flags, const Json& shots) const {
        exported(folder, fmt::format("p.toml {} -o {}", flags, file));
        return in_blender(folder, file, {{"object", "P_terrain"}, {"shots", shots}})["shots"];
    }

    /// From straight above, in the fill light alone.
    Vec3f unlit(const PlanetPointer& planet, const Vec3& up) {
        const Vec3 right = normalize(cross(Vec3(0, 0, 1), up));
        return render({.camera = {.position = up * 40.0,
                                  .axes = {right, cross(up, right), up},
                                  .field_of_view = 0.2,
                                  .width = 15,
                                  .height = 15},
                       .lights = {{up * 1e6, Vec3f(0)}},
                       .fill_light = 0.5F,
                       .bodies = {{.surface = planet}}})
            .at(7, 7);
    }

    Workspace folder;
};

TEST_F(BlenderRender, HasOurColorsAtTwentyPoints) {
    const PlanetPointer planet = planet_with(
        "color.gradient = ['#204080', '#40a040', '#d0b060', '#c03020', "
        "'#f0f0f0']\n[[layer]]\noctaves = 2\nstrength = 0.01");
    const std::vector<Vec3f> points = random_directions(20);
    Json shots;
    for (const Vec3f& up : points)
        shots.push_back({{"from", listed(up * 3.0F)}, {"width", 1e-3}, {"pixels", 4}});
    for (const std::string file : {"m.glb", "m.fbx"}) {
        const Json seen = shots_of(file, "--texture-size 512", shots);
        for (std::size_t i = 0; i < points.size(); ++i) {
            // A ball of the color that Blender shows goes through the same tone mapping.
            const Color theirs = from_linear(Vec3f(vec(seen[i]["light"][0])));
            const auto ball = planet_of(fmt::format("color.gradient = '#{:02x}{:02x}{:02x}'",
                                                    to_byte(theirs.rgb.r), to_byte(theirs.rgb.g),
                                                    to_byte(theirs.rgb.b)));
            const Vec3f ours = unlit(planet, points[i]);
            EXPECT_LT(distance(ours, unlit(ball, points[i])), 6.0 / 255) << file << i;
            EXPECT_GT(length(ours), 0.3);
        }
    }
}

TEST_F(BlenderRender, LightsTheReliefFromTheRightSideOnAllSixFaces) {
    // Far finer than the mesh, so it is all in the normal map.
    const PlanetPointer planet = planet_with(
        "color.gradient = '#fff'\n[[layer]]\noctaves = 1\nfrequency = 16\nstrength = 0.005");
    Json shots;
    for (int face = 0; face < 6; ++face) {
        const Vec3 out = glm::dmat3(face % 2 == 0 ? 1 : -1)[face / 2];
        for (const int side : {1, 2})
            shots.push_back(
                {{"from", listed(3.0 * out)},
                 {"width", 0.6},
                 {"pixels", 16},
                 {"sun", listed(normalize(out + glm::dmat3(1)[(face / 2 + side) % 3]))}});
    }
    for (const std::string file : {"m.glb", "m.fbx"}) {
        const Json seen = shots_of(file, "--resolution 17 --texture-size 512", shots);
        for (std::size_t shot = 0; shot < shots.size(); ++shot) {
            const Vec3 sun = vec(shots[shot]["sun"]);
            double relief = 0;
            double missed = 0;
            for (std::size_t i = 0; i < 256; ++i) {
                const Vec3 point = vec(seen[shot]["points"][i]);
                const double lambert = dot(true_normal(*planet, point), sun);
                relief += std::pow(lambert - dot(normalize(point), sun), 2);
                missed += std::pow(lambert - vec(seen[shot]["light"][i]).g, 2);
            }
            // With no map this is 1, and with a flipped one 2.
            EXPECT_LT(std::sqrt(missed / relief), 0.35) << file << shot;
        }
    }
}

TEST_F(BlenderRender, ReadsTheLetterFInMeshMapAndCubeFace) {
    const std::string letter =
        ".###."
        ".#..."
        ".##.."
        ".#..."
        ".#...";
    Image map(360, 180);
    for (std::size_t y = 0; y < 50; ++y) {
        for (std::size_t x = 0; x < 50; ++x)
            map.set(155 + x, 65 + y, Vec3f(letter[y / 10 * 5 + x / 10] == '#' ? 1 : 0));
    }
    folder.write("f.png", encode_png(map));
    planet_with("color.gradient = ['#000', '#fff']\n[[layer]]\nkind = 'image'\nimage = 'f.png'");
    const auto read = [](const std::function<bool(std::size_t, std::size_t)>& is_ink) {
        std::string text;
        for (std::size_t i = 0; i < 25; ++i) text += is_ink(i % 5, i / 5) ? '#' : '.';
        return text;
    };
    for (const std::string file : {"m.glb", "m.fbx", "m.obj"}) {
        const Json seen =
            shots_of(file, "--texture-size 128",
                     Json::array({{{"from", {3, 0, 0}}, {"width", 0.88}, {"pixels", 5}}}))[0];
        EXPECT_EQ(read([&](auto x, auto y) { return vec(seen["light"][(4 - y) * 5 + x]).r > 0.5; }),
                  letter)
            << file;
        EXPECT_EQ(read([&](auto x, auto y) {
                      return length(vec(seen["points"][(4 - y) * 5 + x])) > 1.025;
                  }),
                  letter)
            << file;
    }
    folder.must_run(
        "nebula maps p.toml --maps color --width 360 -o flat; nebula maps p.toml --maps color "
        "--width 112 --layout cube -o cube");
    for (const char* file : {"flat/color.png", "cube/color_px.png"}) {
        const Bitmap picture = read_bitmap(disk_sources(), folder.path(file), 1);
        EXPECT_EQ(read([&](auto x, auto y) {
                      return picture.at(picture.width / 2 - 20 + 10 * x,
                                        picture.height / 2 - 20 + 10 * y) > 0.5;
                  }),
                  letter)
            << file;
    }
}

}  // namespace
}  // namespace nebula::test
