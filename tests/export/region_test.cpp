#include <cstring>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <stb/stb_image.h>
#include <glm/gtc/quaternion.hpp>

#include "export/region/region_export.h"
#include "scene/pictures/bitmap_file.h"
#include "support/models.h"

namespace nebula::test {
namespace {

constexpr const char* wooded_world = R"(
planet = { name = "P", radius = "900 km" }
layer = [{ strength = "6 km", frequency = 30 }]
ground = {}
atmosphere = {}
scatter = [{ model = "birch", habitat = "anywhere", density = 20, max_slope = 90 },
           { model = "stone", habitat = "anywhere", density = 2000, max_slope = 90 }]
)";

constexpr const char* island_world = R"(
planet = { name = "P", radius = 50 }
layer = [{ strength = 0.12, frequency = 2.5, octaves = 2 }]
ocean = { coverage = 0.5 }
population.group = [{ kind = "forest", count = 300 }]
)";

/// A region's frame from its definition: +X is east, +Y up and +Z south.
struct Place {
    Place(const Planet& world, double longitude, double latitude) : planet(world) {
        const double around = longitude * degree;
        const double north = latitude * degree;
        const Vec3 up(std::cos(north) * std::cos(around), std::cos(north) * std::sin(around),
                      std::sin(north));
        const Vec3 east(-std::sin(around), std::cos(around), 0);
        axes = {east, up, cross(east, up)};
        origin = up * from_center(up, Sea::filled);
    }

    double from_center(const Vec3& direction, Sea sea) const {
        float height = 0;
        planet.shape().heights(std::span(&direction, 1), sea, {&height, 1});
        return planet.settings().radius * (1.0 + height);
    }

    double over_the_ground(const Vec3& point) const {
        const Vec3 position = origin + axes * point;
        return length(position) - from_center(normalize(position), Sea::drained);
    }

    const Planet& planet;
    glm::dmat3 axes{1};
    Vec3 origin{0};
};

using Point = std::array<float, 3>;
using Facet = std::array<Point, 3>;

/// Of all meshes with this in their names, each starting at its least corner.
std::multiset<Facet> facets_of(const std::map<std::string, ReadMesh>& meshes,
                               const std::string& part) {
    std::multiset<Facet> facets;
    for (const auto& [name, mesh] : meshes) {
        for (std::size_t i = 0; i < mesh.triangles.size() && name.find(part) != name.npos; i += 3) {
            Facet facet{};
            for (std::size_t k = 0; k < 3; ++k) {
                const Vec3f& p = mesh.positions[mesh.triangles[i + k]];
                facet[k] = {p.x, p.y, p.z};
            }
            std::ranges::rotate(facet, std::ranges::min_element(facet));
            facets.insert(facet);
        }
    }
    return facets;
}

/// They must face up, cover the square once, and have open edges only on its outline.
void expect_one_square_sheet(const std::multiset<Facet>& facets, float extent) {
    std::set<std::pair<Point, Point>> edges;
    double area = 0;
    for (const auto& [a, b, c] : facets) {
        const double twice =
            double{b[2] - a[2]} * (c[0] - a[0]) - double{b[0] - a[0]} * (c[2] - a[2]);
        ASSERT_GT(twice, 0);
        area += twice / 2;
        edges.insert({{a, b}, {b, c}, {c, a}});
    }
    EXPECT_NEAR(area / (extent * extent), 1, 1e-5);
    for (const auto& [from, to] : edges) {
        const bool outline = (from[0] == to[0] && std::abs(to[0]) == extent / 2) ||
                             (from[2] == to[2] && std::abs(to[2]) == extent / 2);
        ASSERT_TRUE(outline || edges.contains({to, from}));
    }
}

/// Each row's cells from the third on, by what is in its second.
std::map<std::string, std::vector<std::vector<double>>> rows_by_kind(const std::string& table,
                                                                     std::size_t numbers) {
    std::map<std::string, std::vector<std::vector<double>>> rows;
    std::istringstream lines(table.substr(table.find('\n') + 1));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells(line.substr(line.find(',') + 1));
        std::string cell;
        std::getline(cells, cell, ',');
        std::vector<double>& row = rows[cell].emplace_back();
        while (row.size() < numbers && std::getline(cells, cell, ','))
            row.push_back(std::stod(cell));
    }
    return rows;
}

class Regions : public testing::Test {
protected:
    Regions() {
        folder.write("woods.toml", wooded_world);
        folder.write("isle.toml", island_world);
    }

    Json small(const std::string& arguments) const {
        return exported(folder, "--texture-size 64 --resolution 65 --sky-width 256 " + arguments);
    }

    Json json(const std::string& name) const { return Json::parse(folder.read(name)); }

    Workspace folder;
    PlanetPointer woods = planet_of(wooded_world);
    PlanetPointer isle = planet_of(island_world);
};

TEST_F(Regions, LieOnTheTrueGroundAtPolesCubeCornersAndTheDateLine) {
    for (const auto& [longitude, latitude] :
         {std::pair{0.0, 90.0}, {0, -90}, {45, 35.2644}, {180, 10}}) {
        for (const auto& [planet, file, extent] :
             {std::tuple{woods, "woods", 2000.0F}, {isle, "isle", 48.0F}}) {
            small(fmt::format("{}.toml --region {},{} --extent {} --parts terrain -o m.glb", file,
                              longitude, latitude, extent));
            const auto facets = facets_of(meshes_in(folder, "m.glb"), "terrain");
            ASSERT_EQ(facets.size(), 2U * 64 * 64);
            expect_one_square_sheet(facets, extent);
            const Place place(*planet, longitude, latitude);
            std::size_t count = 0;
            // A vertex is placed to 1 mm, and to 1/2,500 of a cell, but the cliffs are nearly
            // upright.
            for (const Facet& facet : facets) {
                if (count++ % 40 != 0) continue;
                ASSERT_NEAR(place.over_the_ground({facet[0][0], facet[0][1], facet[0][2]}), 0,
                            extent / 64 / 250)
                    << file << longitude << ',' << latitude;
            }
        }
    }
}

TEST_F(Regions, CollideWithTheVisibleGroundAndMixTheirLevelsWithoutGaps) {
    const std::string region =
        "woods.toml --region 10,20 --extent 800 --parts terrain --triangles 4000 ";
    const Json report = small(region + "--lods 2 -o m.glb");
    const auto fine = meshes_in(folder, "m.glb");
    const auto visible = facets_of(fine, "terrain");
    EXPECT_LE(visible.size(), 4000U);
    EXPECT_GT(visible.size(), 3500U);
    EXPECT_EQ(facets_of(meshes_in(folder, "m_collider.glb"), "terrain"), visible);

    const auto coarse = meshes_in(folder, "m_LOD1.glb");
    EXPECT_LT(facets_of(coarse, "terrain").size(), visible.size() * 3 / 4);
    std::multiset<Facet> checkered;
    for (int tile = 0; tile < 16; ++tile)
        checkered.merge(facets_of((tile % 4 + tile / 4) % 2 == 0 ? fine : coarse,
                                  fmt::format("terrain_{}_{}_", tile % 4, tile / 4)));
    expect_one_square_sheet(checkered, 800);

    small(region + "--target godot -o g.glb");
    EXPECT_EQ(facets_of(meshes_in(folder, "g.glb"), "_collider-colonly"), visible);
}

TEST_F(Regions, HoldEveryPropThatTheListOfPropsHas) {
    const Json report = small(
        "woods.toml --region 10,20 --extent 200 --ground-cover 10m --parts terrain,props "
        "--prop-layout nodes -o m.glb");
    const Place place(*woods, 10, 20);
    auto listed = rows_by_kind(folder.read("m_props.csv"), 8);
    std::size_t total = 0;
    for (const auto& [kind, flags] : {std::pair{"birch", "150m"}, {"stone", "10m --small"}}) {
        std::size_t expected = 0;
        auto near = rows_by_kind(
            folder.must_run(std::string("nebula props woods.toml --near 10,20 --within ") + flags),
            9);
        for (const std::vector<double>& row : near[kind]) {
            const Vec3 point = (Vec3(row[0], row[1], row[2]) - place.origin) * place.axes;
            if (std::max(std::abs(point.x), std::abs(point.z)) > 100) continue;
            ++expected;
            const auto same =
                std::ranges::find_if(listed[kind], [&](const std::vector<double>& own) {
                    return std::hypot(own[0] - point.x, own[2] - point.z) < 1e-3;
                });
            ASSERT_NE(same, listed[kind].end()) << kind;
            const std::vector<double>& own = *same;
            EXPECT_NEAR(own[1], point.y, 1.5 * report["parts"][0]["error"].get<double>());
            EXPECT_NEAR(own[7], row[8], 1e-3 * row[8]);
            EXPECT_LT(
                distance(place.axes * (glm::dquat(own[6], own[3], own[4], own[5]) * Vec3(1, 0, 0)),
                         glm::dquat(row[7], row[4], row[5], row[6]) * Vec3(1, 0, 0)),
                1e-4);
        }
        EXPECT_GT(expected, 40U);
        EXPECT_EQ(listed[kind].size(), expected);
        total += expected;
    }
    const Json gltf = gltf_of(folder, "m.glb");
    EXPECT_EQ(std::ranges::count_if(gltf["nodes"],
                                    [](const Json& node) { return node.contains("translation"); }),
              total);

    const auto models = meshes_in(folder, "m_models.glb");
    for (const std::string name : {"birch_1_LOD", "stone_1_LOD"}) {
        EXPECT_LT(3 * models.at(name + '1').triangles.size(),
                  models.at(name + '0').triangles.size());
        EXPECT_LT(3 * models.at(name + '2').triangles.size(),
                  models.at(name + '1').triangles.size());
    }
    // A trunk, not the crown.
    const ReadMesh& trunk = models.at("birch_1_collider");
    EXPECT_TRUE(trunk.is_watertight());
    for (const Vec3f& point : trunk.positions) EXPECT_LT(std::hypot(point.x, point.z), 1);
    EXPECT_EQ(facets_of(meshes_in(folder, "m_collider.glb"), "props").size(),
              12 * listed["birch"].size());
}

TEST_F(Regions, OfASmallWorldHaveItsCurvedSeaAndItsPlacedProps) {
    small("isle.toml --region 30,0 --extent 48 -o m.glb");
    const Place place(*isle, 30, 0);
    const double sea = 50 * (1.0 + *isle->shape().sea_level());
    const auto water = facets_of(meshes_in(folder, "m.glb"), "water");
    std::size_t wet = 0;
    for (const Facet& facet : water) {
        const Vec3 point(facet[0][0], facet[0][1], facet[0][2]);
        if (place.over_the_ground(point) < 0.01) continue;
        ++wet;
        ASSERT_NEAR(length(place.origin + place.axes * point), sea, 1e-3);
    }
    EXPECT_GT(wet, 100U);

    std::size_t expected = 0;
    for (const auto& [kind, rows] : rows_by_kind(folder.must_run("nebula props isle.toml"), 3)) {
        for (const std::vector<double>& row : rows) {
            const Vec3 point = (Vec3(row[0], row[1], row[2]) - place.origin) * place.axes;
            expected +=
                std::max(std::abs(point.x), std::abs(point.z)) <= 24 && point.y > -50 ? 1 : 0;
        }
    }
    EXPECT_GT(expected, 5U);
    EXPECT_EQ(json("m_region.json")["props"]["count"], expected);
    for (const auto& [kind, rows] : rows_by_kind(folder.read("m_props.csv"), 3)) {
        for (const auto& row : rows)
            EXPECT_NEAR(place.over_the_ground({row[0], row[1], row[2]}), 0, 0.1);
    }
}

TEST_F(Regions, HaveTheSunWhereItIsAskedForInTheSkyAndInTheDescription) {
    // From the equator, a sun over 0,-50 is due south and 40 degrees up.
    small("woods.toml --region 0,0 --extent 500 --sun 0,-50 --parts terrain,atmosphere -o m.glb");
    const Json sun = json("m_region.json")["sun"];
    EXPECT_NEAR(sun["azimuth"], 180, 1e-3);
    EXPECT_NEAR(sun["elevation"], 40, 1e-3);
    EXPECT_NEAR(sun["toward"][2], std::cos(40 * degree), 1e-5);
    EXPECT_LT(sun["color"][2], sun["color"][0]) << "the air takes the blue out of it";

    glm::ivec3 size(0);
    const std::unique_ptr<float, void (*)(void*)> sky(
        stbi_loadf(folder.path("m_sky.hdr").string().c_str(), &size.x, &size.y, &size.z, 3),
        stbi_image_free);
    ASSERT_EQ(size, glm::ivec3(256, 128, 3));
    const std::span light(sky.get(), 256 * 128 * 3);
    const auto brightest = static_cast<int>(std::ranges::max_element(light) - light.begin()) / 3;
    const glm::ivec2 pixel(brightest % 256, brightest / 256);
    EXPECT_NEAR(pixel.x + 0.5, 256 * 0.75, 1);
    EXPECT_NEAR(pixel.y + 0.5, 128 * 50.0 / 180, 1);
    EXPECT_GT(std::ranges::max(light), 2);
    EXPECT_GT(light[2], 2 * light[0]) << "the zenith is blue";
}

TEST_F(Regions, GiveEachEnginesTerrainTheTrueHeightsByItsOwnRule) {
    const Place place(*woods, 10, 20);
    const auto terrain = [&](const std::string& engine) {
        folder.must_run(
            fmt::format("nebula maps woods.toml --region 10,20 --extent 300 --maps terrain --width "
                        "128 --sky-width 64 --ground-cover 0 --target {0} -o {0}",
                        engine));
        return json(engine + "/terrain/terrain.json");
    };
    const auto expect_on_the_ground = [&](std::size_t size, const auto& point_of) {
        // A step of 16 bits is under 5 mm here, and a vertex is placed to 1 mm.
        for (std::size_t i = 0; i < size * size; i += 97)
            ASSERT_NEAR(place.over_the_ground(point_of(i % size, i / size)), 0, 0.015) << i;
    };
    const auto word = [](const std::string& raw, std::size_t i) {
        std::uint16_t value = 0;
        std::memcpy(&value, &raw.at(2 * i), 2);
        return value / 65535.0;
    };

    const Json unity = terrain("unity")["unity"];
    const std::string raw = folder.read("unity/terrain/height.raw");
    ASSERT_EQ(raw.size(), 2U * 129 * 129);
    expect_on_the_ground(129, [&](std::size_t x, std::size_t z) {
        const Vec3 share(static_cast<double>(x) / 128, word(raw, z * 129 + x),
                         static_cast<double>(z) / 128);
        const auto triple = [&](const char* key) {
            return Vec3(unity[key][0].get<double>(), unity[key][1].get<double>(),
                        unity[key][2].get<double>());
        };
        return (triple("position") + triple("size") * share) * Vec3(1, 1, -1);
    });

    const Json unreal = terrain("unreal")["unreal"];
    const Bitmap png = read_bitmap(disk_sources(), folder.path("unreal/terrain/height.png"), 1);
    ASSERT_EQ(png.width, 127U);
    expect_on_the_ground(127, [&](std::size_t x, std::size_t y) {
        const Vec2 level = (Vec2(x, y) - 63.0) * unreal["scale"][0].get<double>();
        const double z = unreal["location"][2].get<double>() + (png.at(x, y, 0) * 65535.0 - 32768) /
                                                                   128 *
                                                                   unreal["scale"][2].get<double>();
        return Vec3(level.x, z, level.y) / 100.0;
    });
    std::vector<float> sums(127 * 127);
    EXPECT_GT(unreal["weights"].size(), 1U);
    for (const std::string name : unreal["weights"]) {
        const Bitmap weight = read_bitmap(disk_sources(), folder.path("unreal/terrain/" + name), 1);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight.at(i % 127, i / 127, 0);
    }
    EXPECT_THAT(sums, testing::Each(testing::FloatNear(1, 1e-5F)));

    const Json godot = terrain("godot");
    const std::string r16 = folder.read("godot/terrain/height.r16");
    expect_on_the_ground(129, [&](std::size_t x, std::size_t z) {
        const Vec2 level = (Vec2(x, z) - 64.0) * godot["spacing"].get<double>();
        return Vec3(level.x,
                    std::lerp(godot["lowest"].get<double>(), godot["highest"].get<double>(),
                              word(r16, z * 129 + x)),
                    level.y);
    });
    // Stones of the habitat "anywhere" are at their full density on all dry land.
    const Bitmap cover =
        read_bitmap(disk_sources(), folder.path("godot/terrain/cover/stone.png"), 1);
    EXPECT_EQ(cover.at(32, 32, 0), 1);
    EXPECT_EQ(godot["cover"][0]["per_square_meter_at_white"], 0.2);
}

TEST_F(Regions, NameTheirMistakesAndLeaveNothing) {
    folder.must_run("nebula new gas-giant --radius 50 -o gas.toml");
    const std::vector<std::string> before = folder.files();
    const std::string region = "export isle.toml --region 1,2 --extent 20 ";
    for (const auto& [command, message] : std::vector<std::pair<std::string, std::string>>{
             {"export isle.toml --region 1,2 -o m.glb", "--extent"},
             {"export isle.toml --region 1,2 --extent 60 -o m.glb", "50 m"},
             {"export woods.toml --region 1,2 --extent 100km -o m.glb", "32 km"},
             {"export isle.toml --sun 1,2 -o m.glb", "--region"},
             {"export gas.toml --region 1,2 --extent 20 -o m.glb", "no ground"},
             {"export \"$SOURCE/examples/home/system.toml\" --region 1,2 --extent 20 -o m.glb",
              "--body"},
             {region + "-o m.stl", "printed"},
             {region + "--collider hull -o m.glb", "visible ground"},
             {region + "--style flat -o m.glb", "whole planets"},
             {region + "--season 2 -o m.glb", "--season"},
             {region + "--compression all -o m.fbx", "glTF"},
             {"maps isle.toml --maps terrain -o m", "--region"}}) {
        const Outcome outcome = folder.run("nebula " + command);
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << command;
    }
    for (const double last : {0.1, 0.4, 0.6, 0.9}) {
        EXPECT_THROW(export_region(*woods, {.extent = 100, .sky_width = 64},
                                   {.resolution = 33, .texture_size = 32}, folder.path("m.glb"),
                                   Progress([&](double done) { return done < last; })),
                     Canceled);
    }
    EXPECT_EQ(folder.files(), before);
}

}  // namespace
}  // namespace nebula::test
