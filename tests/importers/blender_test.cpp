#include "simulation/run/simulation.h"
#include "support/models.h"

namespace nebula::test {
namespace {

class Blender : public testing::Test {
protected:
    Workspace folder;
    PlanetPointer hills = open_planet(
        disk_sources(),
        folder.write("p.toml",
                     "planet = { name = 'Hills', radius = 50 }\ncolor.gradient = ['#000', '#fff']\n"
                     "[[layer]]\noctaves = 3\nground_level = 0.875"));
};

TEST_F(Blender, GetsEveryFormatWholeAndUnmirrored) {
    for (const auto& [file, flags] : {std::pair{"m.glb", ""},
                                      {"m.gltf", ""},
                                      {"m.fbx", ""},
                                      {"u.fbx", "--target unreal --collider none"},
                                      {"m.obj", ""},
                                      {"m.stl", ""}}) {
        SCOPED_TRACE(file);
        exported(folder,
                 std::string("p.toml --resolution 65 --texture-size 256 -o ") + file + ' ' + flags);
        const Json meshes = in_blender(folder, file)["meshes"];
        ASSERT_EQ(meshes.size(), 1U);
        const Json& arrived = meshes.front();
        EXPECT_EQ(arrived["open_edges"], 0);
        EXPECT_NEAR(arrived["volume"].get<double>() / (4 * pi / 3 * 50 * 50 * 50), 1, 0.02);
        if (file != std::string("m.stl")) {
            EXPECT_TRUE(meshes.contains("Hills_terrain"));
            // Unreal looks for roughness in the slot that Blender takes for its specular.
            for (const char* input :
                 {"Base Color", "Normal", file == std::string("u.fbx") ? "Specular" : "Roughness"})
                EXPECT_EQ(arrived["textures"].value(input, Json()), Json({768, 512})) << input;
        }
        ASSERT_GT(arrived["vertices"].size(), 400U);
        for (const Json& vertex : arrived["vertices"])
            ASSERT_NEAR(length(vec(vertex)), ground_under(*hills, vec(vertex)), 1e-4);
    }
}

TEST_F(Blender, GetsEveryPartAndEveryProp) {
    folder.must_run("nebula new toy --seed 7 -o toy.toml");
    const std::string rows =
        folder.must_run("nebula props toy.toml -q -o props.csv >/dev/null; wc -l < props.csv");
    for (const std::string file : {"m.glb", "m.fbx"}) {
        SCOPED_TRACE(file);
        const Json report = exported(folder,
                                     "toy.toml --texture-size 32 --set planet.name=Toy --set "
                                     "rings.opacity=0.5 --set clouds.coverage=0.3 -o " +
                                         file);
        const Json meshes = in_blender(folder, file)["meshes"];
        EXPECT_EQ(meshes.size(), 6U);
        for (const Json& part : report["parts"])
            EXPECT_EQ(meshes.at(part["name"].get<std::string>())["triangles"], part["triangles"])
                << part;
        EXPECT_EQ(report["parts"].back()["props"], std::stoi(rows) - 1);
        EXPECT_EQ(meshes["Toy_props"]["materials"], 1);
        EXPECT_GT(meshes["Toy_props"]["colors"], 100);
        EXPECT_TRUE(meshes["Toy_clouds"]["textures"].contains("Alpha"));

        exported(folder, "toy.toml --parts props --prop-layout nodes -o " + file);
        const Json nodes = in_blender(folder, file)["meshes"];
        EXPECT_EQ(nodes.size(), std::stoul(rows) - 1);
        int triangles = 0;
        for (const Json& node : nodes) triangles += node["triangles"].get<int>();
        EXPECT_EQ(triangles, meshes["Toy_props"]["triangles"]);
    }
}

TEST_F(Blender, HitsEachColliderWithinItsStatedError) {
    folder.must_run("nebula new asteroid --seed 2 --set planet.name=Rock -o rock.toml");
    const PlanetPointer rock = open_planet(disk_sources(), folder.path("rock.toml"));
    const double radius = rock->settings().radius;
    const std::vector<Vec3f> directions = random_directions(10'001);
    Json rays;
    for (std::size_t i = 0; i < 10'000; ++i) {
        const Vec3 origin = Vec3(directions[i]) * 3.0 * radius;
        rays.push_back({listed(origin), listed(Vec3(directions[i + 1]) * 0.3 * radius - origin)});
    }
    for (const std::string kind : {"sphere", "hull", "mesh"}) {
        const Json stated =
            exported(folder, "rock.toml --texture-size 16 -o m.glb --collider " + kind)["parts"]
                .back();
        const Json answers =
            in_blender(folder, "m_collider.glb", {{"object", "Rock_collider"}, {"rays", rays}});
        ASSERT_EQ(answers["hits"].size(), 10'000U);
        double worst = 0;
        for (const Json& hit : answers["hits"]) {
            ASSERT_FALSE(hit.is_null()) << kind;
            worst = std::max(worst, std::abs(length(vec(hit)) - ground_under(*rock, vec(hit))));
        }
        EXPECT_LE(worst, stated["error"].get<double>()) << kind;
        EXPECT_GT(worst, 0.4 * stated["error"].get<double>()) << kind;
    }
}

TEST_F(Blender, PlaysASystemWithinItsStatedError) {
    folder.write("s.toml", R"(body = [
        { name = 'Sun', mass = 1e6, radius = 5, position = [10, 20, 30] },
        { name = 'Far', mass = 1e4, radius = 2, spin_period = 7, axial_tilt = 20, orbit = { around = 'Sun', semi_major_axis = 100, eccentricity = 0.5, inclination = 30 } },
        { name = 'Stone', mass = 1, radius = 1, position = [10, 20, 90] }])");
    const Json stated = exported(folder, "s.toml --until 150 --duration 30 -o m.glb")["animation"];
    std::vector<double> seconds(200);
    for (std::size_t i = 0; i < seconds.size(); ++i) seconds[i] = 0.1501 * static_cast<double>(i);
    const Json poses = in_blender(folder, "m.glb", {{"times", seconds}})["poses"];
    const System system = open_scene(disk_sources(), folder.path("s.toml")).system;
    Simulation simulation(system);
    for (std::size_t i = 0; i < seconds.size(); ++i) {
        simulation.advance_to(5 * seconds[i]);
        for (std::size_t body = 0; body < 3; ++body) {
            const Json& pose = poses[i].at(system.bodies[body].name);
            ASSERT_EQ(pose["scale"], simulation.is_alive(body) ? 1 : 0) << i;
            if (!simulation.is_alive(body)) continue;
            ASSERT_LT(distance(vec(pose["position"]), simulation.state(body).position),
                      stated["error"].get<double>())
                << i;
            ASSERT_LT(degrees_between(vec(pose["x_axis"]),
                                      system.bodies[body].spin.axes(simulation.time())[0]),
                      1)
                << i;
        }
    }
    EXPECT_FALSE(simulation.is_alive(2));
    EXPECT_LT(stated["error"], 0.02);
}

}  // namespace
}  // namespace nebula::test
