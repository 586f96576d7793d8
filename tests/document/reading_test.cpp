#include "support/support.h"

namespace nebula::test {
namespace {

std::string system_error(const std::string& text) {
    return error_of([&] { scene_of(text); });
}

std::string planet_error(const std::string& text) {
    return error_of([&] { planet_of(text); });
}

TEST(Reading, ReportsEveryMistakeOnceWithItsPlace) {
    EXPECT_EQ(planet_error(R"([planet]
radius = 0
[[layer]]
strenght = 1
frequency = nan
kind = "ridge"
mask = "hills"
[ocean]
level = 0.5
coverage = inf
)"),
              R"(p.toml:2:10: planet.radius is 0; choose a number above 0, up to 1e+30
p.toml:4:1: unknown key "strenght" in layer.0; did you mean "strength"?
p.toml:5:13: layer.0.frequency is nan; choose a finite number
p.toml:6:8: layer.0.kind is "ridge"; did you mean "ridged"?
p.toml:7:8: mask "hills" is not an earlier layer; there is none to choose from
p.toml:9:9: ocean.coverage and level both give the sea level; keep one
p.toml:10:12: ocean.coverage is inf; choose a number from 0 to 1)");
}

TEST(Reading, ReportsMistakesBetweenBodies) {
    EXPECT_EQ(system_error(R"(body = [
{ name = "Sun", mass = -1 },
{ name = "Sun", mass = 1 },
{ name = "a", mass = 1, orbit = { around = "Son", period = 1 } },
{ name = "b", mass = 1, orbit = { around = "c", period = 1 } },
{ name = "c", mass = 1, orbit = { around = "b", period = 1 } },
{ name = "é", position = [1, nan, 0] },
])"),
              R"(s.toml:2:24: body.Sun.mass is -1; choose a number from 0 to 1e+60
s.toml:3:1: "Sun" is at the same position as "Sun"; give one of them another position or orbit
s.toml:3:10: another body is named "Sun"; give each its own name
s.toml:4:44: no body is named "Son"; did you mean "Sun"?
s.toml:6:44: these orbits form a circle, "b" around "c" around "b"; give one of the bodies a position instead
s.toml:7:1: "é" has no mass; give mass, surface_gravity or gm
s.toml:7:30: body.é.position has nan for y; choose a number from -1e+60 to 1e+60)");
}

TEST(Reading, NamesTheCauseOfOtherMistakes) {
    const std::string sun = "[[body]]\nname = 'Sun'\nmass = 1\n[[body]]\nname = 'b'\n";
    const std::string orbit = sun + "mass = 0\norbit = { around = 'Sun'";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"format = 2\nnovelty = 1", "s.toml:1:10: this file is format 2"},
        {"[system]", "no bodies"},
        {"system.relativity = 'true'", "true or false, with no quotes"},
        {"[body]\nname = 'a'", "start each with [[body]]"},
        {"step = 1", "it belongs in [system]"},
        {"[system]\nstep = 0,5", "with no comma"},
        {"[system]\nrelativity = True", "in lowercase"},
        {"[system]\nname = Home", "go in quotes"},
        {"[system]\nstep = '1 h'", "only a system with units"},
        {"[system]\nunits = 'si'\nintegrator = 'leapfrog'", "s.toml:3:14: leapfrog needs a step"},
        {sun + "mass = 5972000000000000000000000", "with an exponent"},
        {sun + "surface_gravity = 1", "is a point"},
        {sun + "mass = 1\ngm = 1", "both give the mass"},
        {sun + "mass = 1\naround = 'Sun'", "it belongs in orbit"},
        {sun + "mass = 1\nplanet = 'none.toml'", "s.toml:7:10: none.toml: cannot read"},
        {"system.gravitational_constant = 0\n" + sun + "gm = 1", "give mass"},
        {"system.gravitational_constant = 0\n" + orbit + ", period = 1 }",
         "no gravity to orbit by"},
        {orbit + " }", "has no size"},
        {orbit + ", period = 1 }\nvelocity = [0, 0, 0]", "both an orbit and a velocity"},
        {orbit + ", semi_major_axis = 1, eccentricity = 1 }", "give the size as periapsis"},
        {orbit + ", periapsis = 2, apoapsis = 1 }", "at least the periapsis"},
        {orbit + ", periapsis = 2, eccentricity = 2, true_anomaly = 130 }", "within 120 degrees"},
    };
    for (const auto& [text, expected] : cases)
        EXPECT_THAT(system_error(text), HasSubstr(expected)) << text;
}

TEST(Reading, MassAndSurfaceGravityGiveEachOther) {
    const Body sun =
        scene_of("[[body]]\nname = 'Sun'\nradius = 200\nsurface_gravity = 50").system.bodies[0];
    EXPECT_DOUBLE_EQ(sun.gm, 50 * 200 * 200);
    EXPECT_DOUBLE_EQ(sun.mass, 2e8);
}

TEST(Reading, OrbitsUseBothMassesAndMayComeInAnyOrder) {
    const System system = scene_of(R"(
        system = { units = "SI", gravitational_constant = 1 }
        body = [{ name = "moon", mass = 0, orbit = { around = "world", periapsis = 1, apoapsis = 3, inclination = 90 } },
                { name = "world", mass = 1000, orbit = { around = "sun", semi_major_axis = "1 km", true_anomaly = 90 } },
                { name = "sun", mass = 3000, velocity = [0, 0, 1] }])")
                              .system;
    EXPECT_EQ(system.bodies[1].state, (State{{0, 1000, 0}, {-2, 0, 1}}));
    EXPECT_EQ(system.bodies[0].state.position, Vec3(1, 1000, 0));
    EXPECT_DOUBLE_EQ(system.bodies[0].state.velocity.z,
                     1 + std::sqrt(1000 * (2 - 0.5)));  // Vis-viva.
}

TEST(Reading, PlanetFilesAreFoundFromTheSystemFileAndReportTheirOwnMistakes) {
    const Workspace folder;
    const auto system =
        folder.write("a/s.toml", "[[body]]\nname = 'b'\nmass = 1\nplanet = '..\\pläne\\p.toml'");
    folder.write("pläne/p.toml", "\xEF\xBB\xBF[planet]\r\nradius = 7\r\nseed = 3.0");
    EXPECT_EQ(open_scene(disk_sources(), system).system.bodies[0].radius, 7);
    folder.write("pläne/p.toml", "[planet]\nradius = -7");
    EXPECT_THAT(error_of([&] { open_scene(disk_sources(), system); }),
                HasSubstr("p.toml:2:10: planet.radius is -7"));
}

}  // namespace
}  // namespace nebula::test
