#include "almanac/almanac_text.h"
#include "scene/starlight.h"
#include "support/orbit_cases.h"

namespace nebula::test {
namespace {

constexpr const char* sun_and_world = R"(
system.units = "si"
[[body]]
name = "Sun"
kind = "star"
mass = "1 sun"
radius = "1 sun"
[[body]]
name = "World"
mass = "1 earth"
radius = "1 earth"
orbit = { around = "Sun", period = "100 d" }
)";

Almanac almanac_of(const std::string& text, const std::string& from,
                   std::optional<double> until = {}, std::optional<Vec3> place = {}) {
    const Scene scene = scene_of(text);
    return make_almanac(Simulation(scene.system), sky_lights_of(scene),
                        {find_body(scene.system, from), until, place});
}

std::ptrdiff_t count_of_type(const Almanac& almanac, SkyEventType type) {
    return std::ranges::count(almanac.events, type, &SkyEvent::type);
}

TEST(Almanac, ASolarDayIsLongerThanATurnOrShorterIfThatIsBackward) {
    for (const auto& [keys, hours, in_west] :
         {std::tuple{"spin_period = '10 d'", 24 * 100 / 9.0, false},
          {"spin_period = '-10 d'", 24 * 100 / 11.0, true},
          {"spin_period = '10 d'\naxial_tilt = 170", 24 * 100 / 11.0, false},
          {"spin_period = '200 d'", 24 * 200.0, true}}) {
        const Almanac almanac =
            almanac_of(sun_and_world + std::string(keys), "World", 1000 * si::day, Vec3(1, 0, 0));
        EXPECT_NEAR(*almanac.facts.solar_day / 3600, hours, 1e-4 * hours) << keys;
        EXPECT_EQ(almanac.facts.sun_rises_in_west, in_west) << keys;
        EXPECT_NEAR(static_cast<double>(count_of_type(almanac, SkyEventType::sunrise)),
                    24000 / hours, 1)
            << keys;
        for (const SkyEvent& event : almanac.events) {
            if (event.type != SkyEventType::sunrise || !almanac.facts.calendar) continue;
            EXPECT_NEAR(almanac.facts.calendar->date_at(event.time).share, 0.25, 0.01) << keys;
        }
    }
}

TEST(Almanac, ALockedWorldHasNoDayNoCalendarAndNoSunrise) {
    const Almanac almanac = almanac_of(sun_and_world + std::string("spin_period = '100 d'"),
                                       "World", {}, Vec3(1, 0, 0));
    EXPECT_EQ(almanac.facts.locked_to, 0U);
    EXPECT_FALSE(almanac.facts.solar_day || almanac.facts.calendar);
    EXPECT_TRUE(almanac.events.empty());
    EXPECT_THAT(fact_tables(almanac)[0].rows[0][1], HasSubstr("always has day"));
}

TEST(Almanac, AMoonOfAGiantIsEclipsedByItEachMonthForAsLongAsGeometrySays) {
    const Almanac almanac = almanac_of(R"(
system.units = "si"
body = [{ name = "Sun", kind = "star", mass = "1 sun", radius = "1 sun" },
        { name = "Giant", mass = "1 jupiter", radius = "70000 km", orbit = { around = "Sun", semi_major_axis = "5 au" } },
        { name = "Io", mass = 1e20, radius = "1000 km", spin_period = "2 d", orbit = { around = "Giant", period = "2 d", true_anomaly = 90 } }])",
                                       "Io", 20 * si::day);
    EXPECT_EQ(almanac.facts.locked_to, 1U);
    EXPECT_EQ(count_of_type(almanac, SkyEventType::solar_eclipse), 10);
    EXPECT_EQ(count_of_type(almanac, SkyEventType::lunar_eclipse), 0);
    const SkyEvent& eclipse =
        *std::ranges::find(almanac.events, SkyEventType::solar_eclipse, &SkyEvent::type);
    const double orbit = semi_major_axis_for_period(2 * si::day, 1.2668653e17);
    const double half_angle = std::asin(7.1e7 / orbit) + 6.957e8 / (5 * si::au);
    EXPECT_EQ(eclipse.kind, "total");
    EXPECT_TRUE(eclipse.track.empty());
    EXPECT_NEAR(eclipse.end - eclipse.start, half_angle / pi * 2 * si::day, 10);
}

TEST(Almanac, TwinSunsEclipseEachOtherTwiceAnOrbit) {
    const Almanac almanac = almanac_of(R"(
system.units = "si"
body = [{ name = "A", kind = "star", mass = "1 sun", radius = "1 sun" },
        { name = "B", kind = "star", mass = "0.6 sun", radius = "0.6 sun", orbit = { around = "A", period = "10 d", true_anomaly = 70 } },
        { name = "World", mass = 1e24, radius = 5e6, spin_period = "1 d", orbit = { around = ["A", "B"], period = "400 d" } }])",
                                       "World", 400 * si::day, Vec3(1, 0, 0));
    EXPECT_NEAR(static_cast<double>(count_of_type(almanac, SkyEventType::solar_eclipse)),
                2 * (40 - 1), 1);
    EXPECT_NEAR(static_cast<double>(count_of_type(almanac, SkyEventType::sunrise)), 2 * 399, 2);
    for (const SkyEvent& event : almanac.events) {
        if (event.type != SkyEventType::solar_eclipse) continue;
        EXPECT_EQ(event.kind, event.body == 0 ? "total" : "annular");
    }
}

TEST(Almanac, ItEndsWithItsBody) {
    const Almanac almanac = almanac_of(
        sun_and_world +
            std::string(
                "[[body]]\nname = 'Doomed'\nmass = 1e20\nradius = 1e5\nposition = [0, 1e10, 0]"),
        "Doomed", si::year);
    EXPECT_TRUE(almanac.ends_in_impact);
    EXPECT_NEAR(almanac.until, pi / 2 * std::sqrt(1e30 / (2 * 1.327e20)), 2000);
}

TEST(Calendar, ItsLeapRuleKeepsStepWithAnyYearAndItsDatesFollowEachOther) {
    for (int thousandths = 0; thousandths < 1000; thousandths += 7) {
        const double year = 40 + thousandths / 1000.0;
        const Calendar calendar(1, year, 13.0, 0);
        EXPECT_NEAR(static_cast<double>(calendar.days_before(30001)) / 30000, year,
                    1 / calendar.years_to_drift() + 1e-4)
            << year;
        EXPECT_GT(calendar.years_to_drift(), 250) << year;
        for (std::int64_t day = -1000; day < 2000; ++day) {
            const Calendar::Date date = calendar.date_at(static_cast<double>(day) + 0.5);
            ASSERT_EQ(calendar.days_before(date.year, date.month) + date.day - 1, day);
            ASSERT_TRUE(date.day >= 1 && day < calendar.days_before(date.year, date.month + 1))
                << year << ' ' << day;
        }
    }
}

TEST(AlmanacCommand, EveryKindOfWorldGetsAPageThatNeedsNoNetwork) {
    const Workspace folder;
    folder.write("bare.toml", "body = [{ name = '<b>=A', mass = 1, radius = 1 }]");
    for (const char* world :
         {"$SOURCE/examples/trappist-1.toml --from e",
          "$SOURCE/examples/home/system.toml --from Terra --at 0,0",
          "$SOURCE/examples/solar-system.toml --from Moon --until 60d",
          "$SOURCE/examples/solar-system.toml --from Sun", "bare.toml --from '<b>=A'"}) {
        folder.must_run(std::string("nebula almanac -o page.html ") + world);
        const std::string page = folder.read("page.html");
        EXPECT_THAT(page, HasSubstr("<td>Solar day<td>"));
        for (const char* fault :
             {">nan", ">-nan", " nan", ">inf", " inf ", "src=", "href=\"h", "<b>=A"})
            EXPECT_EQ(page.find(fault), page.npos) << world << ' ' << fault;
    }
}

TEST(AlmanacCommand, ItsTablesAndPageAgreeAndTakeDates) {
    const Workspace folder;
    const std::string command =
        "nebula almanac $SOURCE/examples/solar-system.toml --from Earth --since 2001-06-01 --until "
        "2001-07-01 --at 28,-15 ";
    for (const char* format : {"csv", "json", "html"})
        folder.must_run(command + "-o june." + format);
    const Json events = Json::parse(folder.read("june.json"))["events"];
    const std::string table = folder.read("june.csv");
    EXPECT_TRUE(table.starts_with("time,event,body,kind,latitude,longitude,utc,"));
    EXPECT_EQ(std::ranges::count(table, '\n'), std::ssize(events) + 1);
    EXPECT_THAT(table, testing::ContainsRegex(
                           "solar_eclipse,Moon,total,-11[.0-9]*,2[.0-9]*,2001-06-21T12:03"));
    EXPECT_THAT(folder.read("june.html"),
                testing::AllOf(HasSubstr("<caption>June 2001"),
                               HasSubstr("<figcaption><b>2001-06-21 12:04")));
    EXPECT_THAT(folder.run(command + "-o june.pdf").err, HasSubstr(".csv, .json or .html"));
    EXPECT_THAT(
        folder.run("nebula almanac $SOURCE/examples/pluto.toml --from Pluto --until 2030-01-01")
            .err,
        HasSubstr("give the system an epoch"));
}

}  // namespace
}  // namespace nebula::test
