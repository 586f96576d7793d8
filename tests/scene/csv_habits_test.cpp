#include "scene/tables/csv_files.h"
#include "support/support.h"

/// Tables as other people's programs and habits make them.
namespace nebula::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class CsvHabits : public testing::Test {
protected:
    Scene opened(const std::string& text, const std::vector<Assignment>& assignments = {}) const {
        return open_scene(disk_sources(), folder.write("t.csv", text), assignments);
    }
    std::string refusal(const std::string& text) const {
        return error_of([&] { opened(text); });
    }

    Workspace folder;
    const std::string header = "name,mass,x,y,z,vx,vy,vz";
    const std::string star = "Vega,4e30,0,0,0,0,0,0";
    const std::string planet = "Vega b,3e25,2e11,1e9,0,-200,36500,0";
};

TEST_F(CsvHabits, UnitsAreReadWhereverTheyStand) {
    for (const std::string top : {
             "Name,Mass (kg),Radius (km),x (km),y (km),vx (km/s),vy (km/s)\n",
             "body,m [kg],radius（km）,X [KM],Y [KM],VX [km s^-1],VY [km s-1]\n",
             "name,mass_kg,radius_km,x_km,y_km,vx_km_s,vy_km_per_s\n",
             "Object,M,radiusKm,Position X / km,pos_y in km,v_x km/s,y velocity (km·s⁻¹)\n",
             "name,mass,radius,x,y,vx,vy\n-,kg,km,km,km,km/s,km/s\n",
             "name,mass,radius,x,y,vx,vy\n,-,(km),[km],[km],[km/s],[km/s]\n--,--,--,--,--,--,--\n",
             "# my run\n#name,mass,radius,x (km),y,vx,vy\n#,kg,km,km,km,km/s,km/s\n# so far\n",
         }) {
        const Scene scene = opened(top + "P,3e25,7000,2.5e8,-4,0.5,36\n");
        ASSERT_EQ(scene.system.bodies.size(), 1U) << top;
        const Body& body = scene.system.bodies[0];
        EXPECT_EQ(body.name, "P") << top;
        EXPECT_EQ(body.mass, 3e25) << top;
        EXPECT_EQ(body.radius, 7e6) << top;
        EXPECT_EQ(body.state, (State{{2.5e11, -4000, 0}, {500, 36000, 0}})) << top;
        EXPECT_THAT(scene.notices, IsEmpty()) << top;
    }
}

TEST_F(CsvHabits, AstronomersUnitsGiveAYear) {
    // Gauss's constant is the speed of a circle at 1 au, in au a day.
    const Scene scene = opened(
        "m (Msun),x [AU],y [AU],vx (AU/day),vy (AU/day)\n1,0,0,0,0\n1 earth,1,0,0,0.01720209895\n");
    const std::vector<Body>& bodies = scene.system.bodies;
    EXPECT_EQ(bodies[1].name, "Body 2");
    EXPECT_NEAR(bodies[1].mass, 5.9722e24, 1e20);
    EXPECT_NEAR(
        length_squared(bodies[1].state.velocity) * bodies[1].state.position.x / bodies[0].gm, 1,
        1e-8);
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST_F(CsvHabits, DoubtfulUnitsAreRefused) {
    EXPECT_THAT(refusal("m,radius (cubits),x,y,vx,vy\n1,1,0,0,0,0"),
                HasSubstr(":1:3: \"cubits\" is no unit for the column radius"));
    EXPECT_THAT(refusal("m,x (kg),y,vx,vy\n1,0,0,0,0"), HasSubstr("\"kg\" is no unit"));
    EXPECT_THAT(refusal("m,x_cubits,y,vx,vy\n1,0,0,0,0"),
                HasSubstr("does not end in a known unit"));
    EXPECT_THAT(refusal("m,x (km),y,vx,vy\n1,0,0,0,0"), HasSubstr("\"y\" has no unit"));
    EXPECT_THAT(refusal("m,x (km),y,vx,vy\nkg,au,au,,\n1,0,0,0,0"),
                HasSubstr("header's is \"km\""));
    EXPECT_THAT(refusal("m,x,y,z,vx,vy\n1,0,0,0,0,0"), HasSubstr("no column \"vz\""));
}

TEST_F(CsvHabits, ABareNameWinsOverOtherSpellings) {
    const Scene scene = opened(
        "id,name,m,gm,x (au),x,y,z,vx,vy,vz,x_error,time (UTC)\n"
        "7,#1,4.5,1e20,1,1.5e11,0,0,0,0,0,3,2030-01-01\n");
    const Body& body = scene.system.bodies.at(0);
    EXPECT_EQ(body.name, "#1");
    EXPECT_EQ(body.gm, 1e20);
    EXPECT_EQ(body.state.position.x, 1.5e11);
    EXPECT_THAT(scene.notices,
                ElementsAre(HasSubstr(R"x("id", "m", "x (au)", "x_error" and "time (UTC)")x")));
}

TEST_F(CsvHabits, FortranExponentsAreNotDays) {
    const System system = opened("time,m,x,y,vx,vy\n2d,4.D+30,-2.5d11,1D-2,0,0\n").system;
    EXPECT_EQ(system.time, 172800);
    EXPECT_EQ(system.bodies[0].mass, 4e30);
    EXPECT_EQ(system.bodies[0].state.position, Vec3(-2.5e11, 0.01, 0));
}

TEST_F(CsvHabits, ARowAfterAHashIsACommentOnlyWhereTheHeaderIs) {
    const std::string rows = '\n' + star + "\n# and, perhaps, more\n#" + planet;
    EXPECT_EQ(opened("# " + header + rows).system.bodies.size(), 1U);
    const Scene scene = opened("# " + header + '\n' + header + rows);
    EXPECT_EQ(scene.system.bodies.size(), 2U);
    EXPECT_THAT(scene.notices, ElementsAre(HasSubstr(":5:1: this row starts with #")));
}

TEST_F(CsvHabits, AStrayQuoteNeverSwallowsARow) {
    const std::string top = header + ",note\n" + star;
    for (const char* last : {",\"a, b\"\n", ",the 12\"\n", ",plain\n"})
        EXPECT_THAT(refusal(top + ",\"bright\n" + planet + last), HasSubstr(":2:23: this quote"));
    EXPECT_THAT(refusal(header + "\n\"" + star + "\nb\",3e25,2e11,0,0,0,36500,0\n"),
                HasSubstr(":2:1: this quote"));
    EXPECT_THAT(refusal("\"My stars\n" + header + '\n' + star), HasSubstr(":1:1: this quote"));
    EXPECT_EQ(opened(top + ",\"seen in 1850,\n1872, and 1983\"\n" + planet + ",a 12\" disk\n")
                  .system.bodies.size(),
              2U);
}

TEST_F(CsvHabits, RowsOfUnequalLengthAreReported) {
    const std::string top = header + ",radius\n" + star;
    EXPECT_THAT(refusal(top + "\nb,3e25,2e11,0,0,0,36,500,0\n"),
                HasSubstr(":3:19: this row has 9 cells and line 2 has 8, so 36,500 may be one"));
    EXPECT_THAT(refusal(top + ",\nb,3e25,2e11,0,0,0,36,500.5,0,\n"), HasSubstr("36,500.5 may be"));
    const Scene scene = opened(top + '\n' + planet + ",7e6\n");
    EXPECT_EQ(scene.system.bodies[1].radius, 7e6);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("9 cells and line 2 has 8")));
    EXPECT_EQ(opened(header + ",note\n" + star + "\nb,10,100,0,0,0,5,0,near").system.bodies[1].mass,
              10);
    EXPECT_THAT(opened(top + '\n' + planet + ",,\n").warnings, IsEmpty());
}

TEST_F(CsvHabits, TotalsAreLeftOut) {
    const std::string top = header + '\n' + star + '\n' + planet + '\n';
    for (const char* total :
         {"Total,4.00003e30,2e11,1e9,0,-200,36500,0", "SUM:,4.00E+30,,,,,,", "Grand Total,4e30",
          ",4.00003e30,2e11,1e9,0,-200,36500,0", "Average,2e30,1e11,5e8,0,-100,18250,0"}) {
        const Scene scene = opened(top + total);
        EXPECT_EQ(scene.system.bodies.size(), 2U) << total;
        EXPECT_THAT(scene.notices, ElementsAre(HasSubstr(":4:1: this row is a total"))) << total;
        EXPECT_THAT(scene.warnings, IsEmpty()) << total;
    }
    for (const char* body :
         {"Total,1e22,0,3e11,0,-3e4,0,0", "Deneb,4e30,2.001e11,1e9,0,-200,36500,0"}) {
        const Scene scene = opened(top + body);
        EXPECT_EQ(scene.system.bodies.size(), 3U) << body;
        EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("read as a body"))) << body;
    }
}

TEST_F(CsvHabits, NumbersInOtherUnitsGetAWarning) {
    const auto table = [](const std::string& mass, const std::string& x, const std::string& vy) {
        return "m,x,y,vx,vy\n" + mass + ",0,0,0,0\n0," + x + ",0,0," + vy;
    };
    for (const std::string& text : {table("2e30", "1.5", "0.014"), table("2e30", "2.3e8", "24"),
                                    table("2e30", "2.3e8", "24e3"), table("2e30", "2.3e11", "24"),
                                    table("1", "1.5", "5.1"), table("2e30", "1.5", "0")}) {
        EXPECT_THAT(opened(text).warnings, ElementsAre(HasSubstr("do not look like SI"))) << text;
        EXPECT_THAT(opened(text, {{"system.units=game"}}).warnings, IsEmpty());
    }
    // A planet, a fall from rest, and a probe that races past an asteroid.
    for (const std::string& text : {table("2e30", "2.3e11", "24e3"), table("2e30", "2.3e11", "0"),
                                    table("1e12", "1e6", "9e3")})
        EXPECT_THAT(opened(text).warnings, IsEmpty()) << text;
    EXPECT_THAT(open_scene(disk_sources(), source_path("tests/data/de405-2000.csv")).warnings,
                IsEmpty());
}

TEST_F(CsvHabits, DirectionsMayHaveUnitsToo) {
    EXPECT_THAT(directions_from_csv("d.csv", "# x (km),y (m),z (m)\n3D-3,4,0\n"),
                ElementsAre(Vec3(0.6, 0.8, 0)));
}

}  // namespace
}  // namespace nebula::test
