#include "core/fields/dates.h"

#include "support/support.h"

namespace nebula::test {
namespace {

TEST(Dates, AreReadAsPeopleWriteThem) {
    // A billion seconds after 1970 began.
    for (const char* text :
         {"2001-09-09T01:46:40", "2001-09-09 01:46:40Z", " 2001-9-9 1:46:40 UTC ",
          "2001-09-09T03:46:40+02:00", "2001-09-08 20:46:40.000 -05:00"})
        EXPECT_EQ(parse_date(text), 1e9) << text;
    EXPECT_EQ(parse_date("2001-09-09"), 1e9 - 6400);
    EXPECT_EQ(iso_date(1e9), "2001-09-09T01:46:40");
    EXPECT_EQ(iso_date(parse_date("1600-02-29 23:59")), "1600-02-29T23:59:00");
    for (const char* text : {"09-09-2001", "9/9/2001", "2001-13-01", "2001-09", "2001-09-09 25:00",
                             "2001-09-09 7", "2001-09-09 1:46 pm", "1900-02-29", "2001-04-31"})
        EXPECT_NE(error_of([&] { parse_moment(text, Units::si, 0); }), "no error") << text;
    EXPECT_EQ(parse_moment("1e-3", Units::si, 0), 0.001);
    EXPECT_EQ(parse_moment("-2 d", Units::si, 0), -172800);
    EXPECT_EQ(format_moment(1e18, Units::game, 0), "1e+18");
}

TEST(Dates, StandForTimesInAFileWithAnEpochQuotedOrNot) {
    const std::string bodies =
        "\nbody = [{ name = 'A', mass = 1 }, { name = 'S', kind = 'ship', position = [1, 0, 0] "
        "}]\n";
    const Scene scene =
        scene_of("system = { epoch = 2000-01-01T12:00:00Z, time = 2000-01-02 }" + bodies +
                 "maneuver = [{ ship = 'S', at = '2000-01-03 12:00', delta_v = 1 }]");
    EXPECT_EQ(scene.system.time, 43200);
    EXPECT_EQ(std::get<double>(scene.system.maneuvers[0].settings.at), 172800);
    EXPECT_THAT(error_of([&] { scene_of("system.time = 2000-01-02" + bodies); }),
                HasSubstr("an epoch"));
    EXPECT_THAT(error_of([&] { scene_of("system.epoch = 'J2000'" + bodies); }),
                HasSubstr("year-month-day"));
    EXPECT_THAT(
        error_of([&] { scene_of("system = { epoch = 2000-01-01, step = 2000-01-02 }" + bodies); }),
        HasSubstr("not a date"));
    EXPECT_EQ(scene_of(bodies, {"system.epoch=1970-01-02"}).system.epoch, 86400);
}

}  // namespace
}  // namespace nebula::test
