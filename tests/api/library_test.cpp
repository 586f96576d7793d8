#include <cstring>
#include <thread>

#include "api/public_api.h"
#include "support/models.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

class Library : public testing::Test {
protected:
    v1::Planet preset(const std::string& name) const {
        folder.must_run("nebula new " + name + " --seed 4 --set planet.name=P -o p.toml");
        return v1::Planet::open(folder.path("p.toml"));
    }

    Workspace folder;
};

TEST_F(Library, SamplesAndMeshesAreTheCommandLinesBits) {
    const v1::Planet planet = preset("earth");
    const std::vector<v1::Vector> directions{
        {1, 0, 0}, {3, -4, 12}, {-0.001, 0.002, -0.0005}, {5, 5, 1}};
    folder.write("d.csv", "x,y,z\n1,0,0\n3,-4,12\n-0.001,0.002,-0.0005\n5,5,1\n");
    const Rows rows = rows_of(folder.must_run("nebula sample p.toml --directions d.csv"));
    const v1::Samples samples = planet.sample(directions);
    ASSERT_EQ(rows.size(), 4U);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        EXPECT_EQ(samples.ground[i], std::stod(rows[i].at("ground")));
        EXPECT_EQ(samples.surface[i], std::stod(rows[i].at("surface")));
    }
    EXPECT_EQ(planet.heights(directions), samples.surface);

    exported(folder, "p.toml --resolution 20 --texture-size 16 -o m.glb");
    const ReadMesh file = meshes_in(folder, "m.glb").at("P_terrain");
    const v1::Mesh mesh = planet.mesh(20, NEBULA_GROUND);
    ASSERT_EQ(mesh->vertex_count, file.positions.size());
    for (std::size_t i = 0; i < mesh->vertex_count; ++i) {
        const Vec3 p = file.positions[i];
        ASSERT_EQ(three(mesh->positions + 3 * i), Vec3(p.x, -p.z, p.y));
    }
    EXPECT_EQ(std::vector(mesh->triangles, mesh->triangles + 3 * mesh->triangle_count),
              file.triangles);
}

TEST_F(Library, NormalsColorsAndRaysAreThoseOfTheGround) {
    const std::string text =
        "planet.radius = 10\ncolor.gradient = '#336699'\n[[layer]]\noctaves = 2\nstrength = 0.1";
    const v1::Planet planet = v1::Planet::read(text);
    const PlanetPointer truth = planet_of(text);
    const std::vector<Vec3f> directions = random_directions(101);
    for (std::size_t i = 0; i < 100; ++i) {
        const Vec3 up = directions[i];
        const v1::Samples sample = planet.sample({{up.x, up.y, up.z}});
        ASSERT_LT(degrees_between(three(sample.normals[0].data()), true_normal(*truth, up)), 0.5);
        ASSERT_LT(distance(three(sample.colors[0].data()), Vec3(0.2, 0.4, 0.6)), 1e-5);
        const Vec3 from = 30.0 * up;
        const Vec3 along = 8.0 * Vec3(directions[i + 1]) - from;
        const nebula_hit hit =
            planet.raycast({from.x, from.y, from.z}, {along.x, along.y, along.z}).value();
        ASSERT_NEAR(length(three(hit.position)), ground_under(*truth, three(hit.position)), 1e-4);
        ASSERT_LT(distance(three(hit.position), from + normalize(along) * hit.distance), 1e-9);
        ASSERT_LT(dot(three(hit.normal), along), 0);
        ASSERT_FALSE(planet.raycast({from.x, from.y, from.z}, {along.x, along.y, along.z},
                                    0.999 * hit.distance));
        ASSERT_FALSE(planet.raycast(std::to_array(hit.position), std::to_array(hit.normal)));
    }
}

TEST_F(Library, ALevelRayMeetsTheNearestHillOnAPlanetOfTrueSize) {
    const v1::Planet planet = v1::Planet::read(
        "planet.radius = 6e6\n[[layer]]\noctaves = 1\nfrequency = 10000\nstrength = 3e-5");
    const double eye = planet.heights({{1, 0, 0}})[0] + 2;
    int hills = 0;
    for (int angle = 0; angle < 360; angle += 10) {
        const Vec3 way(0, std::cos(angle * degree), std::sin(angle * degree));
        for (int far = 50; far < 500; far += 50) {
            const Vec3 p = Vec3(eye, 0, 0) + way * static_cast<double>(far);
            if (planet.heights({{p.x, p.y, p.z}})[0] < length(p) + 2) continue;
            EXPECT_LT(planet.raycast({eye, 0, 0}, {0, p.y, p.z}).value().distance, far);
            ++hills;
        }
    }
    EXPECT_GT(hills, 10);
}

TEST_F(Library, PatchesMeetTheirNeighborsToTheBit) {
    const v1::Planet planet = preset("desert");
    const v1::Mesh left = planet.patch({0, 3, 7, 2}, 9);
    const v1::Mesh right = planet.patch({2, 3, 0, 2}, 9);  // Over the cube's edge.
    const v1::Mesh above = planet.patch({0, 3, 7, 3}, 9);
    for (std::size_t i = 0; i < 9; ++i) {
        EXPECT_EQ(three(left->positions + 3 * (9 * i + 8)), three(right->positions + 3 * (9 * i)));
        EXPECT_EQ(three(left->normals + 3 * (9 * i + 8)), three(right->normals + 3 * (9 * i)));
        EXPECT_EQ(three(left->positions + 3 * (72 + i)), three(above->positions + 3 * i));
    }
}

TEST_F(Library, PropsAreTheCommandLines) {
    const v1::Props props = preset("toy").props();
    folder.must_run("nebula props p.toml -o props.csv");
    const Rows rows = rows_of(folder.read("props.csv"));
    ASSERT_EQ(props->count, rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        ASSERT_EQ(props->items[i].element, rows[i].at("element"));
        ASSERT_EQ(three(props->items[i].position), place_in(rows[i]));
    }
}

TEST_F(Library, RunsPredictsAndPollsAsTheCommandLineSimulates) {
    const std::string text = busy_system(Method::adaptive);
    folder.write("s.toml", text + "[[maneuver]]\nship = 'Probe'\nat = 0.5\ndelta_v = 0.01\n");
    folder.must_run("nebula simulate s.toml --until 6 --every 6 -o states.csv --events events.csv");
    v1::System system = v1::System::read(text);
    system.add_maneuver({.ship = "Probe", .time = 0.5, .delta_v = {0.01}});
    system.watch_orbits();
    EXPECT_THROW(v1::System::read(busy_system(Method::leapfrog)).predict(1e300), v1::Error);
    const v1::Prediction future = system.predict(6);
    std::vector<double> times;
    for (int frame = 1; frame <= 60; ++frame) {
        system.advance_to(frame / 10.0);
        while (const auto event = system.poll()) times.push_back(event->time);
    }
    std::vector<double> written;
    for (const auto& row : rows_of(folder.read("events.csv")))
        written.push_back(std::stod(row.at("time")));
    EXPECT_GT(times.size(), 5U);
    EXPECT_EQ(times, written);
    std::size_t compared = 0;
    for (const auto& row : rows_of(folder.read("states.csv"))) {
        if (std::stod(row.at("time")) != 6) continue;
        const std::size_t number = system.find(row.at("name"));
        const nebula_body body = system.body(number);
        const nebula_path& path = future->paths[number];
        EXPECT_EQ(three(body.position), place_in(row));
        EXPECT_EQ(three(body.velocity), place_in(row, "v"));
        EXPECT_EQ(three(path.points[path.count - 1].position), place_in(row));
        ++compared;
    }
    EXPECT_EQ(compared, 3U);
    EXPECT_EQ(system.body(system.find("Lander")).alive, 0);
}

TEST_F(Library, GivesCodesAndMessagesForMistakes) {
    nebula_call call{};
    const auto expect_refusal = [&](nebula_status status, const char* reason) {
        EXPECT_EQ(status, NEBULA_BAD_INPUT) << reason;
        EXPECT_THAT(call.message, HasSubstr(reason));
    };
    nebula_planet* none = nullptr;
    expect_refusal(nebula_planet_read("planet.radios = 1", "mine.toml", nullptr, &none, &call),
                   "mine.toml:1");
    expect_refusal(nebula_planet_open("missing.toml", nullptr, &none, &call), "missing.toml");
    expect_refusal(nebula_planet_open(nullptr, nullptr, &none, &call), "NULL");
    EXPECT_EQ(nebula_planet_read("[", nullptr, nullptr, &none, nullptr), NEBULA_BAD_INPUT);
    EXPECT_EQ(none, nullptr);

    const v1::Planet planet = v1::Planet::read("planet.radius = 1");
    nebula_mesh* mesh = nullptr;
    const nebula_patch beyond{0, 1, 2, 0};
    expect_refusal(nebula_planet_mesh(planet.handle(), nullptr, -1, NEBULA_GROUND, &mesh, &call),
                   "2049");
    expect_refusal(nebula_planet_mesh(planet.handle(), &beyond, 9, NEBULA_GROUND, &mesh, &call),
                   "column");
    EXPECT_THROW(planet.heights({{0, 0, 0}}), v1::Error);
    EXPECT_THROW(planet.heights({{NAN, 0, 1}}), v1::Error);

    v1::System system = v1::System::read(busy_system(Method::leapfrog));
    nebula_body body;
    expect_refusal(nebula_system_body(system.handle(), 5, &body, &call), "5");
    expect_refusal(nebula_system_advance(system.handle(), NAN, &call), "time");
    const nebula_maneuver burn{.ship = "Sun"};
    expect_refusal(nebula_system_add_maneuver(system.handle(), &burn, &call), "ship");
    system.add_maneuver({.ship = "Probe", .time = 9});
    const nebula_maneuver sooner{.ship = "Probe", .time = 8};
    expect_refusal(nebula_system_add_maneuver(system.handle(), &sooner, &call), "runs to time 9");
    call.progress = [](double, void*) { return 1; };
    EXPECT_EQ(nebula_system_advance(system.handle(), 1e6, &call), NEBULA_CANCELED);
    EXPECT_LT(system.time(), 1e6);
}

TEST_F(Library, LetsThreadsShareAPlanet) {
    const v1::Planet planet = preset("earth");
    std::array<v1::Mesh, 4> meshes;
    {
        std::vector<std::jthread> threads;
        threads.reserve(meshes.size());
        for (std::size_t i = 0; i < meshes.size(); ++i)
            threads.emplace_back([&, i] {
                meshes[i] = planet.mesh(50, NEBULA_SURFACE, {.threads = static_cast<int>(i)});
            });
    }
    for (const v1::Mesh& mesh : meshes)
        EXPECT_EQ(std::vector(mesh->colors, mesh->colors + 45'000),
                  std::vector(meshes[1]->colors, meshes[1]->colors + 45'000));
}

// As Mono does at its end, and an engine does with a plugin.
TEST_F(Library, AHostMayUnloadItWhileItsThreadsStillLookForWork) {
    folder.write("host.c", R"(
        #include <dlfcn.h>
        int main(int count, char** arguments) {
            if (count != 2 || dlclose(dlopen(arguments[1], RTLD_NOW)) != 0) return 2;
            return dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD) == 0;
        })");
    folder.must_run("cc host.c -o host -ldl");
    EXPECT_EQ(folder.run("./host '" + (build_folder() / "libnebula.so").string() + "'").status, 0)
        << "its code is gone from under those threads";
}

TEST_F(Library, ExamplesBuildAndRunAgainstAnInstalledCopy) {
    const v1::Planet planet = preset("earth");
    folder.must_run("cmake --install '" + build_folder().string() + R"sh(' --prefix "$PWD/first"
        mv first usr
        cp -r usr/share/nebula/examples/library source
        cmake -S source -B made -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr" -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
        cmake --build made
        cc -std=c99 -Wall -Wextra -pedantic -Werror source/landing.c -o landing \
            $(PKG_CONFIG_PATH=$(dirname "$(find usr -name nebula.pc)") pkg-config --cflags --libs nebula))sh");
    const std::string libraries = "LD_LIBRARY_PATH=$(dirname \"$(find usr -name libnebula.so)\") ";

    // By vis-viva, from a circle of radius 100 at speed 10 (G is 0.01) to a speed of 11.
    const std::string flight = folder.must_run("made/flight");
    EXPECT_THAT(flight, HasSubstr("The apoapsis will be 153.165.\nBurn at time 10.\n"));
    const std::string landing = folder.must_run(libraries + "./landing p.toml");
    EXPECT_EQ(landing, folder.must_run("made/landing p.toml"));
    EXPECT_NEAR(std::stod(landing.substr(landing.find(" is ") + 4)), planet.heights({{0, 0, 1}})[0],
                1e-4 * planet.info().radius);
    const Rows equator =
        rows_of("longitude,ground\n" +
                folder.must_run(libraries + "/usr/bin/python3 source/equator.py p.toml"));
    EXPECT_EQ(std::stod(equator.at(0).at("ground")), planet.heights({{1, 0, 0}}, NEBULA_GROUND)[0]);

    // It is let go 700 m up. Five seconds at 12 less 5 m/s^2 take it 87.5 m, and then it falls back
    // from 210 m, at 45.8 m/s.
    EXPECT_THAT(folder.must_run("made/lander_unattended 2"),
                testing::MatchesRegex(
                    "Starting 700 m up\nLanded at 1 m/s\nA game saved in flight ends the same\n"
                    "Walked 4[4-9] m from the ship\nTrees within 100 m: [1-9][0-9]+\nLoaded 0 m "
                    "from there\n"
                    "Took off\nClimbed to 8[78] m\nCrashed at 46 m/s\n"));
    EXPECT_TRUE(exists(folder.path("made/lander")));

    const std::string library = " \"$(find usr -name libnebula.so)\"";
    EXPECT_THAT(folder.must_run("ldd" + library),
                testing::Not(testing::ContainsRegex("Qt|GL|epoxy")));
    EXPECT_EQ(
        folder.run("nm -D --defined-only" + library + " | grep -v -e ' nebula_' -e ' A '").out, "");
}

}  // namespace
}  // namespace nebula::test
