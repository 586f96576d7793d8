#include <fmt/core.h>

#include "import/system_import.h"
#include "orbit/elements.h"
#include "orbit/kepler.h"
#include "support/support.h"

namespace nebula::test {
namespace {

using testing::Contains;

/// `<tag>` with a name and the children that "mass=1 period=3" lists.
std::string xml_entry(const std::string& tag, const std::string& name, std::string_view numbers,
                      const std::string& inside = "") {
    std::string text = fmt::format("<{}><name>{}</name>", tag, name);
    while (!numbers.empty()) {
        const std::string_view pair = numbers.substr(0, numbers.find(' '));
        const std::size_t equals = pair.find('=');
        text += fmt::format("<{0}>{1}</{0}>", pair.substr(0, equals), pair.substr(equals + 1));
        numbers.remove_prefix(std::min(pair.size() + 1, numbers.size()));
    }
    return fmt::format("{}{}</{}>\n", text, inside, tag);
}

struct Catalogued {
    explicit Catalogued(const std::string& inside)
        : imported(import_system({{"c.xml", xml_entry("system", "S", "distance=20", inside)}})),
          system(scene_of(imported.text).system) {}

    const Body& operator[](const char* name) const {
        return system.bodies[find_body(system, name)];
    }

    /// As one body, at their center of mass.
    Body joined(std::initializer_list<const char*> names) const {
        Body all;
        for (const char* name : names) all.gm += (*this)[name].gm;
        for (const char* name : names)
            all.state = all.state + (*this)[name].state * ((*this)[name].gm / all.gm);
        return all;
    }

    ImportedSystem imported;
    System system;
};

Elements orbit_between(const Body& body, const Body& center) {
    return to_elements(body.state - center.state, body.gm + center.gm);
}

double days_around(const Body& body, const Body& center) {
    return orbit_between(body, center).period(body.gm + center.gm) / 86400;
}

TEST(Catalogue, APlanetOfABinaryGoesAroundBothStars) {
    const Catalogued c(xml_entry(
        "binary", "", "period=20 eccentricity=0.2",
        xml_entry("star", "A", "mass=0.75 radius=0.5") + xml_entry("star", "B", "mass=0.25") +
            xml_entry("planet", "b", "mass=0.01 radius=0.5 semimajoraxis=1 eccentricity=0.05")));
    EXPECT_EQ(c["A"].kind, BodyKind::star);
    EXPECT_EQ(c["A"].radius, 347850e3);
    EXPECT_EQ(c["b"].radius, 35746e3);
    EXPECT_NEAR(c["b"].mass, 1.8981e25, 1e21);
    EXPECT_NEAR(days_around(c["B"], c["A"]), 20, 1e-9);
    EXPECT_NEAR(days_around(c["b"], c.joined({"A", "B"})), 365.256, 0.002);
    EXPECT_NEAR(orbit_between(c["b"], c.joined({"A", "B"})).eccentricity, 0.05, 1e-9);
    EXPECT_LT(length(c.joined({"A", "B", "b"}).state.velocity), 1e-9);
}

TEST(Catalogue, NestedBinariesOrbitByTheirCentersOfMass) {
    const auto pair = [](const char* first, const char* second, const char* numbers) {
        return xml_entry(
            "binary", "", numbers,
            xml_entry("star", first, "mass=1") + xml_entry("star", second, "mass=0.5"));
    };
    const Catalogued c(
        xml_entry("binary", "", "semimajoraxis=4000 periastron=0 meananomaly=0",
                  xml_entry("star", "E", "mass=0.2") +
                      xml_entry("binary", "", "semimajoraxis=100 eccentricity=0.3",
                                pair("A", "B", "period=5") + pair("C", "D", "period=9"))));
    EXPECT_NEAR(days_around(c["D"], c["C"]), 9, 1e-6);
    const Elements middle = orbit_between(c.joined({"C", "D"}), c.joined({"A", "B"}));
    EXPECT_NEAR(middle.semi_major_axis() / si::au, 100, 1e-6);
    EXPECT_NEAR(middle.eccentricity, 0.3, 1e-9);
    // The second member is the one that is at its periastron, on +X.
    const Vec3 apart = c.joined({"A", "B", "C", "D"}).state.position - c["E"].state.position;
    EXPECT_LT(distance(apart / si::au, Vec3(4000, 0, 0)), 1e-6);
}

TEST(Catalogue, TheSkysInclinationsBecomeThoseBetweenOrbits) {
    const Catalogued c(
        xml_entry("star", "A", "mass=1",
                  xml_entry("planet", "b", "period=10 inclination=88 ascendingnode=30") +
                      xml_entry("planet", "c", "period=20 inclination=86.5") +
                      xml_entry("planet", "d", "period=40") +
                      xml_entry("planet", "e", "period=80 inclination=60 ascendingnode=70")));
    const auto tilt = [&](const char* name) { return orbit_between(c[name], c["A"]).inclination; };
    EXPECT_NEAR(tilt("b"), 0, 1e-6);
    EXPECT_NEAR(tilt("c"), 1.5, 1e-6);
    EXPECT_NEAR(tilt("d"), 0, 1e-6);
    // The spherical law of cosines.
    EXPECT_NEAR(std::cos(tilt("e") * degree),
                std::cos(88 * degree) * std::cos(60 * degree) +
                    std::sin(88 * degree) * std::sin(60 * degree) * std::cos(40 * degree),
                1e-7);
    EXPECT_THAT(c.imported.notices, Contains(HasSubstr("no inclination is given for d")));
}

TEST(Catalogue, EachPlanetIsInFrontOfItsStarAtItsTransitTime) {
    const Catalogued c(
        xml_entry("star", "A", "mass=0.5",
                  xml_entry("planet", "b", "period=3.5 inclination=90 transittime=2457000.25") +
                      xml_entry("planet", "c",
                                "period=11.3 eccentricity=0.4 periastron=200 transittime=2457100") +
                      "<planet><name>d</name><period>31</period>"
                      "<transittime unit='MJD'>56950</transittime></planet>"));
    for (const auto& [name, days] : {std::pair{"b", 0.0}, {"c", 99.75}, {"d", -49.75}}) {
        const State then = propagate(c[name].state - c["A"].state, c["A"].gm, days * 86400);
        EXPECT_LT(distance(normalize(then.position), Vec3(0, 1, 0)), 1e-6) << name;
    }
}

TEST(Catalogue, LongitudesIncludeTheNodeAndThePeriastron) {
    const Catalogued c(xml_entry(
        "star", "A", "mass=1",
        xml_entry("planet", "b",
                  "period=9 eccentricity=0.5 inclination=50 ascendingnode=20 periastron=80 "
                  "longitude=260") +
            xml_entry("planet", "c", "period=90 eccentricity=0.5 periastrontime=2457000")));
    const Elements b = orbit_between(c["b"], c["A"]);
    EXPECT_NEAR(b.argument_of_periapsis, 60, 1e-6);
    EXPECT_NEAR(b.true_anomaly, 180, 1e-6);
    EXPECT_NEAR(distance(c["c"].state.position, c["A"].state.position) /
                    orbit_between(c["c"], c["A"]).periapsis(),
                1, 1e-12);
}

TEST(Catalogue, WhatIsMissingIsEstimatedAndSaid) {
    const Catalogued c(xml_entry(
        "star", "A", "",
        xml_entry("planet", "earth", "radius=0.0892 period=365.256 semimajoraxis=1") +
            xml_entry(
                "planet", "neptune", "mass=0.054",
                "<separation unit='arcsec'>1.5</separation><eccentricity upperlimit='0.4'/>") +
            xml_entry("planet", "lost", "mass=1") +
            xml_entry("planet", "gone", "period=4", "<list>Retracted planet candidate</list>")));
    ASSERT_EQ(c.system.bodies.size(), 3U);
    EXPECT_NEAR(c["A"].mass / 1.9884e30, 1, 1e-3);
    EXPECT_NEAR(c["A"].radius / 6.957e8, 1, 0.01);
    EXPECT_NEAR(c["earth"].mass / 5.972e24, 1, 0.01);
    EXPECT_NEAR(c["neptune"].radius / 24622e3, 1, 0.2);
    EXPECT_NEAR(orbit_between(c["neptune"], c["A"]).periapsis() / si::au, 30, 1e-9);
    EXPECT_THAT(c.imported.warnings, Contains(HasSubstr("for lost, so it is left out")));
    for (const char* said :
         {"no mass is given for A", "no mass is given for earth", "of gone was"}) {
        EXPECT_THAT(c.imported.notices, Contains(HasSubstr(said)));
        EXPECT_THAT(c.imported.text, HasSubstr(said));
    }
}

TEST(Catalogue, GuessesLeaveRoomForTheOrbits) {
    const Catalogued pulsar(
        xml_entry("star", "A", "mass=1.4", xml_entry("planet", "b", "mass=1 period=0.1")));
    EXPECT_EQ(pulsar["A"].radius, 0);
    const Catalogued pair(xml_entry("binary", "", "",
                                    xml_entry("star", "", "mass=1") +
                                        xml_entry("star", "", "mass=1") +
                                        xml_entry("planet", "b", "semimajoraxis=2")));
    EXPECT_LT(orbit_between(pair["S 2"], pair["S"]).apoapsis(), 0.5 * si::au);
    EXPECT_THAT(pair.imported.warnings, Contains(HasSubstr("made up")));
}

TEST(Catalogue, AFreePlanetGetsNoStar) {
    const Catalogued c(xml_entry("star", "Waif", "", xml_entry("planet", "Waif", "mass=1")));
    EXPECT_EQ(c.system.bodies.size(), 1U);
    EXPECT_NEAR(c["Waif"].mass, 1.8981e27, 1e23);
}

TEST(Catalogue, NamesStayText) {
    const Catalogued c(xml_entry("planet", "α &quot;x&quot; {} &amp;\n[[body]]\\", ""));
    EXPECT_EQ(c.system.bodies.at(0).name, "α \"x\" {} &\n[[body]]\\");
}

TEST(Catalogue, OneSystemOfManyIsChosenByAnyOfItsNames) {
    const std::string star = xml_entry("star", "", "mass=1");
    const DataFile file{"all.xml", "<?xml version='1.0'?><systems>" +
                                       xml_entry("system", "One", "", star) +
                                       xml_entry("system", "Two", "name=HD2", star) + "</systems>"};
    EXPECT_EQ(import_system({file}, {.system = "hd2"}).name, "Two");
    EXPECT_THAT(error_of([&] { import_system({file}); }), HasSubstr("holds 2 systems"));
}

TEST(Catalogue, MistakesAreReportedAtTheirLines) {
    for (const auto& [text, message] :
         {std::pair{"<system>\n <star><mass>0,5</mass></star></system>",
                    "c.xml:2:8: <mass> has \"0,5\""},
          {"<system>\n<binary><star/></binary></system>", "c.xml:2:1: this <binary> holds 1"},
          {"<system>\n<star>", "not valid XML"},
          {"<system></system>", "has no <star>"}})
        EXPECT_THAT(error_of([&] { import_system({{"c.xml", text}}); }), HasSubstr(message));
}

}  // namespace
}  // namespace nebula::test
