#include <fmt/core.h>

#include "core/text.h"
#include "import/horizons/horizons_body.h"
#include "import/system_import.h"
#include "support/support.h"

namespace nebula::test {
namespace {

using testing::Contains;

/// A table in the layout of Horizons.
struct Answer {
    std::string target = "Mars (499)";
    std::string center = "Sun (10)";
    std::string units = "KM-S";
    std::string frame = "Ecliptic of J2000.0";
    std::string more;  ///< Lines of the header.
    std::string legend = "JDTDB\n X Y Z\n VX VY VZ";
    std::string rows = row(1, {2e8, -1e7, 3e6}, {1, 24, -0.5});

    static std::string row(int day, const Vec3& p, const Vec3& v) {
        return fmt::format(
            "{:.9f} = A.D. 2030-Jan-{:02} 00:00:00.0000 TDB\n X ={: .15E} Y ={: .15E} Z ={: .15E}\n"
            " VX={: .15E} VY={: .15E} VZ={: .15E}\n",
            2462501.5 + day, day, p.x, p.y, p.z, v.x, v.y, v.z);
    }

    std::string text() const {
        return fmt::format(
            "{0}\n{1}\nTarget body name: {2}   {{source: test}}\nCenter body name: {3}\nOutput "
            "units "
            "   : {4}\nReference frame : {5}\n{0}\n{6}\n{0}\n$$SOE\n{7}$$EOE\n",
            std::string(60, '*'), more, target, center, units, frame, legend, rows);
    }
};

ImportedSystem imported_answers(const std::vector<Answer>& answers,
                                const ImportChoices& choices = {}) {
    std::vector<DataFile> files;
    files.reserve(answers.size());
    for (const Answer& answer : answers) files.push_back({"h.txt", answer.text()});
    return import_system(files, choices);
}

System system_of_answers(const std::vector<Answer>& answers, const ImportChoices& choices = {}) {
    return scene_of(imported_answers(answers, choices).text).system;
}

State state_named(const System& system, const char* name) {
    return system.bodies[find_body(system, name)].state;
}

void expect_same_state(const State& found, const State& expected) {
    EXPECT_LE(distance(found.position, expected.position), 1e-12 * length(expected.position));
    EXPECT_LE(distance(found.velocity, expected.velocity), 1e-12 * length(expected.velocity));
}

TEST(Horizons, EveryLayoutAndUnitGivesTheSameState) {
    const Vec3 km{2e8, -1e7, 3e6};
    const Vec3 km_s{1, 24, -0.5};
    const Answer plain;
    std::string windows;
    for (const char c : plain.text()) windows += c == '\n' ? "\r\n" : std::string(1, c);
    for (const std::string& text : {
             plain.text(),
             "\xEF\xBB\xBF" + windows,
             R"({"signature": {"version": "1.2"}, "result": )" + quote(plain.text()) + "}",
             Answer{.units = "KM-D", .rows = Answer::row(1, km, km_s * 86400.0)}.text(),
             Answer{.units = "AU-D",
                    .rows = Answer::row(1, km / 149597870.7, km_s * (86400 / 149597870.7))}
                 .text(),
             Answer{.legend = "JDTDB, Calendar Date (TDB), delta-T, X, Y, Z, VX, VY, VZ, LT,",
                    .rows =
                        "2462502.5, A.D. 2030-Jan-01 00:00, 69.2, 2E8, -1E7, 3E6, 1, 24, -.5, 7,\n"}
                 .text(),
             Answer{.rows = "2462502.5 = A.D. 2030-Jan-01 00:00 TDB\n 2E8 -1E7 3E6\n 1 24 -.5\n"}
                 .text(),
         }) {
        SCOPED_TRACE(text);
        const System system = scene_of(import_system({{"download", text}}).text).system;
        ASSERT_EQ(system.bodies.size(), 2U);
        EXPECT_EQ(system.bodies[0].kind, BodyKind::star);
        EXPECT_NEAR(system.bodies[0].gm, 1.3271244e20, 1e12);
        EXPECT_NEAR(system.bodies[1].mass, 6.417e23, 1e20);
        EXPECT_EQ(state_named(system, "Sun"), State{});
        expect_same_state(state_named(system, "Mars"), {km * 1e3, km_s * 1e3});
    }
}

TEST(Horizons, ElementsUseTheTablesOwnGm) {
    // A polar orbit a quarter turn past periapsis, where r = p and v = sqrt(GM / p) (-1, e).
    for (const double e : {0.25, 1.0, 3.0}) {
        const System system = system_of_answers(
            {{.units = "KM-S, deg, Julian Day Number (Tp)",
              .more = "Keplerian GM    : 1.6E+11 km^3/s^2",
              .rows = fmt::format("2462502.5 = A.D. 2030-Jan-01 00:00 TDB\n EC= {} QR= {} IN= 90\n "
                                  "OM= 90 W = 0 Tp= 0\n N = 1 MA= 1 TA= 90\n",
                                  e, 4e8 / (1 + e))}});
        expect_same_state(state_named(system, "Mars"), {{0, 0, 4e11}, {0, -2e4, 2e4 * e}});
    }
}

TEST(Horizons, TheEquatorIsTurnedToTheEcliptic) {
    // The celestial pole is at ecliptic longitude 90 and latitude 66.5607.
    for (const char* frame :
         {"ICRF", "ICRF/J2000.0\nCoordinate systm: Earth Mean Equator and Equinox"}) {
        const State state = state_named(
            system_of_answers({{.frame = frame, .rows = Answer::row(1, {0, 0, 1e8}, {30, 0, 0})}}),
            "Mars");
        EXPECT_NEAR(std::atan2(state.position.z, state.position.y) / degree, 66.5607089, 1e-7);
        EXPECT_EQ(state.velocity, Vec3(3e4, 0, 0));
    }
    const Answer tilted{.frame = "IAU_SUN body equator and node of date"};
    EXPECT_EQ(state_named(system_of_answers({tilted}), "Mars").position, Vec3(2e11, -1e10, 3e9));
    EXPECT_THAT(error_of([&] { imported_answers({{.target = "Venus (299)"}, tilted}); }),
                HasSubstr("cannot be joined"));
}

TEST(Horizons, TablesWithDifferentCentersLinkUpInAnyOrder) {
    const Answer moon{"Phobos (401)",
                      "Mars (499)",
                      "KM-S",
                      "Ecliptic of J2000.0",
                      "",
                      "",
                      Answer::row(1, {9000, 0, 0}, {0, 2, 0})};
    const Answer sun{.target = "Sun (10)",
                     .center = "Solar System Barycenter (0)",
                     .rows = Answer::row(1, {0, 1e6, 0}, {0.01, 0, 0})};
    for (const auto& answers : {std::vector{moon, Answer{}, sun}, {sun, moon, Answer{}}}) {
        const System system = system_of_answers(answers);
        EXPECT_EQ(system.bodies.size(), 3U);
        expect_same_state(state_named(system, "Phobos"),
                          {{2.00009e11, -9e9, 3e9}, {1010, 26e3, -500}});
    }
    EXPECT_THAT(error_of([&] { imported_answers({moon, sun}); }), HasSubstr("nothing says where"));
}

TEST(Horizons, ABarycenterIsOneBodyOrElseBalancesItsMembers) {
    const Answer pair{.target = "Earth-Moon Barycenter (3)"};
    EXPECT_NEAR(system_of_answers({pair}).bodies.at(1).gm, 4.035032e14, 1e8);
    // The Earth is 81.3006 times as heavy as the Moon.
    for (const auto& [center, share] :
         {std::pair{"Earth (399)", 1 / 82.3006}, {"Earth-Moon Barycenter (3)", 1 / 81.3006}}) {
        const System system = system_of_answers({pair,
                                                 {.target = "Moon (301)",
                                                  .center = center,
                                                  .rows = Answer::row(1, {4e5, 0, 0}, {0, 1, 0})}});
        EXPECT_EQ(system.bodies.size(), 3U);
        EXPECT_NEAR(state_named(system, "Earth").position.x, 2e11 - 4e8 * share, 10);
    }
    const Answer jupiter{.target = "Jupiter Barycenter (5)",
                         .center = "Solar System Barycenter (0)"};
    EXPECT_NEAR(state_named(system_of_answers({jupiter}), "Sun").position.x, -2e11 / 1047.3486,
                100);
    EXPECT_THAT(imported_answers({jupiter}).notices, Contains(HasSubstr("no table places Sun")));
}

TEST(Horizons, AllBodiesStartAtOneTime) {
    const auto days = [](const char* target, double y, std::initializer_list<int> list) {
        Answer answer{.target = target, .rows = ""};
        for (const int day : list) answer.rows += Answer::row(day, {1e8 * day, y, 0}, {0, 30, 0});
        return answer;
    };
    const std::vector answers{days("Mars (499)", 0, {1, 2, 25}), days("Venus (299)", 1e7, {2, 25})};
    EXPECT_EQ(state_named(system_of_answers(answers), "Mars").position.x, 2e11);
    EXPECT_THAT(imported_answers(answers).text, HasSubstr("# - time 0 is 2030-Jan-02 00:00:00"));
    for (const char* epoch : {"2030-01-25", "2030-Jan-25 00:00", "2462526.5"})
        EXPECT_EQ(state_named(system_of_answers(answers, {epoch}), "Venus").position.x, 25e11);
    EXPECT_THAT(error_of([&] { imported_answers(answers, {"2030-01-2"}); }),
                HasSubstr("3 times from"));
    EXPECT_THAT(error_of([&] { imported_answers({answers[1], {}}); }), HasSubstr("shares no time"));
}

TEST(Horizons, PhysicalDataIsFoundAmongItsLookalikes) {
    struct Case {
        std::vector<std::string_view> lines;
        double gm;
        double radius;
    };
    for (const auto& [lines, gm, radius] : std::vector<Case>{
             {{" Core radius (km) = ~900   m = w^2a^3/GM = 0.2", " GM 1-sigma (km^3/s^2) = 0.5",
               " Vol. Mean Radius (km) = 3000+-2  GM, km^3/s^2 = 250.5"},
              250.5e9,
              3e6},
             {{" Mass ratio (Sun/it) = 7  Mass of atmosphere, kg= 3", " Radius (km) = 2 x4 x 8",
               " Mass (10^20 kg ) = 2.0 (10^-4)"},
              2e16 * 6.6743e-11,
              4e3},
             {{" Mass x 10^22 (g) = 300 +- 9   Mean radius (km) = 500"}, 3e21 * 6.6743e-11, 5e5},
             {{"Comet physical (GM= km^3/s^2; RAD= km):", "  GM= 1.5      RAD= .25    ROTPER= 9"},
              1.5e9,
              250},
             {{"  GM= n.a.      RAD= n.a.", "Keplerian GM    : 1E+11 km^3/s^2"}, 0, 0}}) {
        HorizonsBody body;
        read_physical_data(lines, body);
        EXPECT_DOUBLE_EQ(body.gm.value_or(0), gm) << lines[0];
        EXPECT_DOUBLE_EQ(body.radius.value_or(0), radius) << lines[0];
    }
    EXPECT_EQ(system_of_answers({{.more = " GM (km^3/s^2) = 40000"}}).bodies[1].gm, 4e13);
}

TEST(Horizons, SmallBodiesAndSpacecraftAreNamedAndMassless) {
    std::vector<Answer> answers;
    for (const char* title : {"Europa (502)", "52 Europa (A858 CA)", "(2031 AB12)", "1P/Halley",
                              "Scout \"2\" (spacecraft) (-77)"}) {
        const double x = 1e8 * static_cast<double>(answers.size() + 1);
        answers.push_back({.target = title, .rows = Answer::row(1, {x, 0, 0}, {0, 20, 0})});
    }
    const System system = system_of_answers(answers);
    std::vector<std::string> names(system.bodies.size());
    std::ranges::transform(system.bodies, names.begin(), &Body::name);
    EXPECT_THAT(names, testing::ElementsAre("Sun", "Europa", "52 Europa (A858 CA)", "2031 AB12",
                                            "1P/Halley", "Scout \"2\""));
    EXPECT_EQ(system.bodies[2].mass, 0);
    EXPECT_EQ(system.bodies[5].kind, BodyKind::ship);
    EXPECT_THAT(imported_answers(answers).notices, Contains(HasSubstr("1P/Halley, so it is 0")));
}

TEST(Horizons, WhatCannotMakeASystemIsRefusedWithItsCause) {
    const std::string whole = Answer{}.text();
    for (const auto& [text, cause] : std::vector<std::pair<std::string, const char*>>{
             {whole.substr(0, whole.size() - 20), "h.txt:12:1: this table is cut short"},
             {whole.substr(whole.find("$$SOE")), "Target body name"},
             {Answer{.rows = "2462502.5 = A.D. 2030-Jan-01 00:00\n X = 1 Y = 2 Z = 3\n"}.text(),
              "no VX"},
             {Answer{.legend = " Date__(UT)__HR:MN  R.A._(ICRF)_DEC"}.text(), "observer table"},
             {Answer{.more = "Center-site name: Mauna Kea"}.text(), "place on a surface"},
             {Answer{.units = "MI-X"}.text(), "KM-S, AU-D or KM-D"},
             {"API SOURCE: NASA/JPL Horizons API\nMultiple major-bodies match", "fits one body"}})
        EXPECT_THAT(error_of([&] { import_system({{"h.txt", text}}); }), HasSubstr(cause));
    EXPECT_THAT(
        imported_answers({{.more = "Output type : LT CORRECTED cartesian states"}}).warnings,
        Contains(HasSubstr("light left it")));
}

}  // namespace
}  // namespace nebula::test
