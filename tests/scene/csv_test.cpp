#include "document/csv/csv_table.h"
#include "scene/tables/csv_files.h"
#include "support/support.h"

namespace nebula::test {
namespace {

System system_in(const std::string& text) {
    std::vector<Note> notices;
    return read_scene(disk_sources(), system_from_csv("s.csv", text, notices)).system;
}

std::string csv_error(const std::string& text) {
    return error_of([&] { system_in(text); });
}

TEST(Csv, ReadsFilesAsPeopleSaveThem) {
    for (const char* text : {
             "name,gm,radius,x,y,z,vx,vy,vz\nTéthys,1234.5,0.5,-1,2,3,4,5,6e3\n",
             "\xEF\xBB\xBFName, GM ,Radius,X,Y,Z,VX,VY,VZ\r\n\r\n\"Téthys\", "
             "1234.5,.5,-1,+2,3.0,4,5,6E+03\r\n,,,,,,,,",
             "My moons;;\n\nname;gm;radius;x;y;z;vx;vy;vz\nTéthys;1.234,5;0,5;-1;2;3;4;5;6000\n",
             "name;gm;radius;x;y;z;vx;vy;vz\nTéthys;1\u202F234,5;0,5;-1;2;3;4;5;6 000\n",
             "name;gm;radius;x;y;z;vx;vy;vz\nTéthys;1’234.5;0.5;-1;2;3;4;5;6'000\n",
             "vz\tvy\tvx\tz\ty\tx\tnote\tradius\tgm\tname\n6000\t5\t4\t3\t2\t−1\t\t0,5\t1234,"
             "5\tTéthys\t\t",
             "name,gm,radius,x,y,z,vx,vy,vz\rTéthys,\"1,234.5\",0.5,-1,2,3,4,5,\"6,000\"\r",
         }) {
        const System system = system_in(text);
        ASSERT_EQ(system.bodies.size(), 1U) << text;
        EXPECT_EQ(system.units, Units::si);
        EXPECT_EQ(system.bodies[0].name, "Téthys");
        EXPECT_EQ(system.bodies[0].gm, 1234.5) << text;
        EXPECT_EQ(system.bodies[0].radius, 0.5) << text;
        EXPECT_EQ(system.bodies[0].state, (State{{-1, 2, 3}, {4, 5, 6000}})) << text;
    }
}

TEST(Csv, ReportsMistakesAtTheirCells) {
    const std::string header = "name,mass,x,y,z,vx,vy,vz\n";
    EXPECT_EQ(csv_error(header + "a,-1,0,0,0,0,0,0\na,1,0,oops,0,0,0,0\n"),
              "s.csv:2:3: body.a.mass is -1; choose a number from 0 to 1e+60\n"
              "s.csv:3:1: another body is named \"a\"; give each its own name\n"
              "s.csv:3:7: body.a.position has \"oops\" for y; write a number");
    EXPECT_THAT(csv_error(header + "a,1,5,0,0,0,0,0,0"),
                HasSubstr("s.csv:2:17: this row has 9 cells"));
    EXPECT_THAT(csv_error(header + "a,1,0,0"), HasSubstr("s.csv:2:8:"));
    EXPECT_THAT(csv_error(header + "\"a,1,0,0,0,0,0,0"),
                HasSubstr("s.csv:2:1: this quote is never closed"));
    EXPECT_THAT(csv_error(header + "a,\"1,234\",0,0,0,0,0,0"),
                HasSubstr("could mean 1234 or 1.234"));
    EXPECT_THAT(csv_error(header + "a,1,1 2,0,0,0,0,0"), HasSubstr("has \"1 2\" for x"));
    EXPECT_THAT(csv_error(header), HasSubstr("no bodies"));
    EXPECT_THAT(csv_error("name,gm,x,y,z,speed,vy,vz\n"), HasSubstr("no column \"vx\""));
    EXPECT_THAT(csv_error("name,gm,mass,x,y,z,vx,vy,vz\n"), HasSubstr("both give the mass"));
    EXPECT_THAT(csv_error("1,2,3\n"), HasSubstr("no header row"));
}

TEST(Csv, NamesStayTextAndComeBack) {
    EXPECT_EQ(csv_text_cell("=1+1"), "'=1+1");
    for (const std::string name : {"=1+1", "'=x", "'tis", "a,\"b\"\nc", "-5"}) {
        EXPECT_EQ(system_in("name,gm,x,y,z,vx,vy,vz\n" + csv_text_cell(name) + ",1,0,0,0,0,0,0")
                      .bodies[0]
                      .name,
                  name);
    }
}

TEST(Csv, DirectionsAreNormalized) {
    EXPECT_THAT(directions_from_csv("d.csv", "z,y,x\n4e300,0,3e300\n0,-2,0"),
                testing::ElementsAre(testing::Truly([](const Vec3& d) {
                                         return length(d - Vec3(0.6, 0, 0.8)) < 1e-15;
                                     }),
                                     Vec3(0, -1, 0)));
    EXPECT_THAT(error_of([] { directions_from_csv("d.csv", "x,y,z\n0,0,0"); }),
                HasSubstr("d.csv:2:1: 0, 0, 0 is no direction"));
}

}  // namespace
}  // namespace nebula::test
