#include <algorithm>
#include <set>

#include <glm/mat3x3.hpp>

#include "export/png_file.h"
#include "planet/paint/clouds.h"
#include "planet/paint/detail_texture.h"
#include "planet/paint/rings.h"
#include "planet/paint/star_surface.h"
#include "support/support.h"

namespace nebula::test {
namespace {

Vec3f at_latitude(double latitude) {
    return {std::cos(latitude * degree), 0, std::sin(latitude * degree)};
}

Material material_at(const PlanetPointer& planet, const Vec3f& direction) {
    return planet->materials({&direction, 1})[0];
}

TEST(Climate, LaysItsBeltsByLatitude) {
    const auto planet = planet_of("[color.climate]\nbelts = 1\nraggedness = 0");
    const auto most_of = [&](double latitude, Biome biome) {
        std::vector<Vec3f> ring;
        ring.reserve(360);
        for (int i = 0; i < 360; ++i)
            ring.emplace_back(
                Vec2(std::cos(i * degree), std::sin(i * degree)) * std::cos(latitude * degree),
                std::sin(latitude * degree));
        return std::ranges::count(planet->materials(ring), biome, &Material::biome) > 250;
    };
    EXPECT_TRUE(most_of(0, Biome::rainforest));
    EXPECT_TRUE(most_of(-30, Biome::desert));
    EXPECT_TRUE(most_of(54, Biome::tundra));
    EXPECT_TRUE(most_of(75, Biome::ice));
}

TEST(Materials, KeepToTheirSlopesAndFollowTheShore) {
    const auto directions = random_directions(3000);
    for (const char* coverage : {"0.2", "0.6"}) {
        const auto planet = planet_of(std::string("ocean.coverage = ") + coverage + R"(
            color.gradient = '#000'
            color.sea = '#000'
            color.material = [{ color = '#0f0', max_height = 0.1, height_blend = 0 }, { color = '#f00', min_slope = 12, slope_blend = 0 }]
            [[layer]]
            octaves = 2
            strength = 0.1)");
        const Shape& shape = planet->shape();
        std::vector<float> heights(directions.size());
        std::vector<Vec3f> normals(directions.size());
        shape.ground(directions, heights);
        shape.normals(directions, heights, normals);
        const auto materials = planet->materials(directions);
        std::set<std::string> seen;
        for (std::size_t i = 0; i < directions.size(); ++i) {
            const double slope = std::acos(dot(normals[i], directions[i])) / degree;
            if (std::abs(slope - 12) < 0.01) continue;
            const char* expected = shape.is_sea(heights[i])               ? "#000000"
                                   : slope > 12                           ? "#ff0000"
                                   : shape.height_share(heights[i]) < 0.1 ? "#00ff00"
                                                                          : "#000000";
            ASSERT_EQ(to_hex(materials[i].color), expected);
            seen.insert(expected);
        }
        EXPECT_EQ(seen.size(), 3U);
    }
}

TEST(Materials, TheUsersMapsAreProjectedUprightAndUnmirroredOnEverySide) {
    const Workspace folder;
    Image quarters(2, 2);
    quarters.set(1, 0, {1, 0, 0});  // Top right.
    Image leaning_right(1, 1);
    leaning_right.set(0, 0, {0.75, 0.5, 1});
    folder.write("c.png", encode_png(quarters));
    folder.write("n.png", encode_png(leaning_right));
    const auto planet = open_planet(
        disk_sources(),
        folder.write("p.toml",
                     "[[color.material]]\ncolor_map = 'c.png'\nnormal_map = 'n.png'\nsize = 0.4"));
    for (const Vec3f& out : {Vec3f(1, 0, 0), Vec3f(-1, 0, 0), Vec3f(0, 1, 0), Vec3f(0, -1, 0)}) {
        const Vec3f up(0, 0, 1);
        const Vec3f right = cross(up, out);
        // A tile's lower left corner is at the middle of the side, so this is in the next one's top
        // right.
        const Material red = material_at(planet, out * std::sqrt(0.98F) - (right + up) * 0.1F);
        EXPECT_EQ(to_hex(red.color), "#ff0000");
        EXPECT_NEAR(dot(red.bump, right), 0.5, 0.01);
        EXPECT_EQ(to_hex(material_at(planet, out * std::sqrt(0.98F) + (right - up) * 0.1F).color),
                  "#000000");
    }
}

TEST(Materials, BuiltInTexturesTile) {
    for (const TextureKind kind : {TextureKind::rock, TextureKind::sand, TextureKind::grass,
                                   TextureKind::snow, TextureKind::regolith, TextureKind::ice}) {
        const auto texture = built_in_texture(kind);
        const auto step_at = [&](float line) {
            float sum = 0;
            for (int i = 0; i < 256; ++i) {
                const float along = (static_cast<float>(i) + 0.5F) / 256;
                sum += length(texture->sample({line - 0.002F, along}).color -
                              texture->sample({line + 0.002F, along}).color) +
                       length(texture->sample({along, line - 0.002F}).color -
                              texture->sample({along, line + 0.002F}).color);
            }
            return sum;
        };
        EXPECT_LT(step_at(0), 1.5F * std::max({step_at(0.25F), step_at(0.5F), step_at(0.75F)}))
            << static_cast<int>(kind);
        EXPECT_GT(step_at(0), 0);
    }
}

TEST(Biomes, OfLatitudeBlendAndTint) {
    const auto planet = planet_of(
        "[color]\nbiome_blend = 0.098\n[[color.biome]]\ngradient = '#000'\n"
        "[[color.biome]]\nstart = 0.75\ngradient = '#f00'\ntint = '#00f'\ntint_strength = 0.2");
    EXPECT_EQ(to_hex(material_at(planet, at_latitude(0)).color), "#000000");
    EXPECT_EQ(to_hex(material_at(planet, at_latitude(80)).color), "#cc0033");
    EXPECT_NEAR(material_at(planet, at_latitude(30)).color.rgb.r, 0.4, 1e-4);
}

TEST(Stars, HaveTheColorOfABlackBody) {
    // CIE illuminant A is a black body of 2856 K, at x = 0.4476 and y = 0.4074.
    const Vec3f xyz =
        glm::mat3(0.4124F, 0.2126F, 0.0193F, 0.3576F, 0.7152F, 0.1192F, 0.1805F, 0.0722F, 0.9505F) *
        blackbody(2856);
    EXPECT_NEAR(xyz.x / (xyz.x + xyz.y + xyz.z), 0.4476, 0.003);
    EXPECT_NEAR(xyz.y / (xyz.x + xyz.y + xyz.z), 0.4074, 0.003);
    const Vec3f hot =
        material_at(planet_of("color.star.temperature = 20000"), at_latitude(80)).glow.rgb;
    EXPECT_GT(hot.b, hot.r + 0.1);
}

TEST(Lava, GlowsInTheSeaAndNotOnTheHeights) {
    const auto planet =
        planet_of("[[layer]]\n[ocean]\ncoverage = 0.5\n[color.lava]\ncrust = 0\nveins = 0");
    for (const Material& material : planet->materials(random_directions(500))) {
        if (material.biome != Biome::lava) {
            ASSERT_EQ(material.glow, Color{});
        }
    }
    EXPECT_GT(std::ranges::count_if(planet->materials(random_directions(500)),
                                    [](const Material& m) { return m.glow.rgb.r > 0.5; }),
              200);
}

TEST(GasGiants, VaryMoreWithLatitudeThanWithLongitude) {
    const auto planet = planet_of("color.gradient = ['#000', '#fff']\n[color.gas]");
    double north = 0;
    double east = 0;
    for (const Vec3f& d : random_directions(500)) {
        const Vec3f eastward = normalize(cross(Vec3f(0, 0, 1), d));
        const auto change = [&](const Vec3f& way) {
            return std::abs(material_at(planet, normalize(d + way * 0.1F)).color.rgb.r -
                            material_at(planet, d).color.rgb.r);
        };
        east += change(eastward);
        north += change(cross(d, eastward));
    }
    EXPECT_GT(north, 1.5 * east);
}

TEST(Clouds, CoverTheShareAskedForWithSoftEdges) {
    const auto directions = random_directions(20000);
    std::vector<float> opacity(directions.size());
    Clouds({.coverage = 0.35, .opacity = 1}, 3).opacity(directions, opacity);
    EXPECT_NEAR(
        static_cast<double>(std::ranges::count_if(opacity, [](float o) { return o > 0.5; })) /
            20000,
        0.35, 0.02);
    EXPECT_GT(std::ranges::count_if(opacity, [](float o) { return o > 0.1 && o < 0.9; }), 4000);
}

TEST(Clouds, InRowsAreNearlyAsTheyAreOneByOne) {
    constexpr double step = 0.002;
    for (const std::size_t columns : {1U, 8U, 9U, 700U}) {
        std::vector<Vec3f> directions;
        for (int latitude = -80; latitude <= 80; latitude += 5) {
            for (std::size_t column = 0; column < columns; ++column) {
                const double east = latitude + step * static_cast<double>(column);
                directions.emplace_back(
                    Vec2(std::cos(east), std::sin(east)) * std::cos(latitude * degree),
                    std::sin(latitude * degree));
            }
        }
        for (const CloudSettings& settings :
             {CloudSettings{}, {.frequency = 0.5}, {.frequency = 6}, {.swirl = 1}, {.swirl = 2}}) {
            const Clouds clouds(settings, 3);
            std::vector<float> alone(directions.size());
            std::vector<float> in_rows(directions.size());
            clouds.opacity(directions, alone);
            clouds.opacity_in_rows(directions, columns, step, in_rows);
            double squares = 0;
            for (std::size_t i = 0; i < alone.size(); ++i)
                squares += std::pow(alone[i] - in_rows[i], 2);
            EXPECT_LT(std::sqrt(squares / static_cast<double>(alone.size())), 0.5 / 255)
                << columns << " " << settings.frequency << " " << settings.swirl;
        }
    }
}

TEST(Rings, HaveGapsAndEndAtTheirRadii) {
    const auto clear_lanes = [](std::int64_t gaps) {
        int lanes = 0;
        bool clear = false;
        for (int i = 100; i < 9990; ++i) {
            const bool now =
                ring_at({.inner_radius = 1, .outer_radius = 2, .gaps = gaps}, 1, 1 + i / 1e4)
                    .opacity == 0;
            lanes += now && !clear ? 1 : 0;
            clear = now;
        }
        return lanes;
    };
    EXPECT_EQ(clear_lanes(0), 0);
    EXPECT_EQ(clear_lanes(1), 1);
    EXPECT_EQ(ring_at({}, 1, 1.29).opacity + ring_at({}, 1, 2.21).opacity, 0);
}

}  // namespace
}  // namespace nebula::test
