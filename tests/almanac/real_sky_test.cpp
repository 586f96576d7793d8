#include "almanac/almanac.h"
#include "core/files.h"
#include "core/math/places.h"
#include "core/text.h"
#include "document/csv/csv_cells.h"
#include "scene/starlight.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

Scene solar_example() {
    return open_scene(disk_sources(), source_path("examples/solar-system.toml"));
}

Almanac earths_almanac(const Scene& scene, double since, double until,
                       std::optional<Vec3> place = {}) {
    Simulation simulation(scene.system);
    simulation.advance_to(since);
    return make_almanac(simulation, sky_lights_of(scene),
                        {find_body(scene.system, "Earth"), until, place});
}

double at_date(const Scene& scene, const char* date) {
    return parse_moment(date, Units::si, scene.system.epoch);
}

const SkyEvent& nearest(const Almanac& almanac, const std::string& name, double time) {
    return *std::ranges::min_element(almanac.events, {}, [&](const SkyEvent& event) {
        return name_of(event.type) == name ? std::abs(event.time - time) : HUGE_VAL;
    });
}

TEST(RealSky, EveryListedEventIsFoundWithinFiveMinutesAndNoOther) {
    const Scene scene = open_scene(disk_sources(), source_path("tests/data/de405-2000.csv"));
    const Almanac almanac = earths_almanac(scene, 0, 10 * si::year);
    std::map<std::string, std::ptrdiff_t> listed;
    const std::vector<CsvRow> rows =
        split_cells(read_file(source_path("tests/data/sky-events-2000.csv")), ',').rows;
    for (const CsvRow& row : std::span(rows).subspan(1)) {
        const double time = parse_number(row[0].text).value();
        const SkyEvent& found = nearest(almanac, row[1].text, time);
        EXPECT_NEAR(found.time, time, 300) << row[6].text;
        EXPECT_EQ(scene.system.bodies[found.body].name, row[2].text) << row[6].text;
        EXPECT_EQ(found.kind, row[3].text) << row[6].text;
        ++listed[row[1].text];
    }
    for (const SkyEventType type :
         {SkyEventType::solar_eclipse, SkyEventType::lunar_eclipse, SkyEventType::transit})
        EXPECT_EQ(std::ranges::count(almanac.events, type, &SkyEvent::type),
                  listed.at(name_of(type)));
    EXPECT_EQ(std::ranges::count_if(almanac.events,
                                    [](const SkyEvent& event) {
                                        return event.type == SkyEventType::new_moon &&
                                               event.time < si::year;
                                    }),
              listed.at("new_moon"));
}

TEST(RealSky, GreatestEclipsesFallWhereAndWhenTheyDid) {
    const Scene scene = solar_example();
    const Almanac almanac =
        earths_almanac(scene, at_date(scene, "2006-01-01"), at_date(scene, "2010-01-01"));
    int checked = 0;
    for (const CsvRow& row :
         split_cells(read_file(source_path("tests/data/sky-events-2000.csv")), ',').rows) {
        if (!row[6].text.starts_with("2006-03-29") && !row[6].text.starts_with("2009-07-22"))
            continue;
        const SkyEvent& found =
            nearest(almanac, "solar_eclipse", parse_number(row[0].text).value());
        EXPECT_LT(angle_between(found.place, direction_at(parse_number(row[5].text).value(),
                                                          parse_number(row[4].text).value())),
                  0.5 * degree);
        EXPECT_EQ(iso_date(*scene.system.epoch + found.time)->substr(0, 16), row[6].text);
        ++checked;
    }
    EXPECT_EQ(checked, 2);
}

// The figures are those of any handbook of astronomy.
TEST(RealSky, TheEarthHasItsYearMonthsSeasonsAndTides) {
    const Almanac almanac = earths_almanac(solar_example(), 0, si::year);
    const SkyFacts& facts = almanac.facts;
    EXPECT_NEAR(*facts.solar_day, 86400, 0.01);
    EXPECT_NEAR(*facts.year / si::day, 365.2422, 0.0003);
    EXPECT_NEAR(*facts.sidereal_year / si::day, 365.25636, 0.0003);
    for (const auto& [season, days] : {std::pair{0U, 92.76}, {1U, 93.65}, {2U, 89.84}, {3U, 88.99}})
        EXPECT_NEAR((*facts.seasons)[season] / si::day, days, 0.05);
    const SkyFacts::Object& sun = facts.objects[0];
    const SkyFacts::Object& moon = facts.objects[1];
    EXPECT_NEAR(*moon.synodic_month / si::day, 29.53059, 0.0002);
    EXPECT_NEAR(*moon.sidereal_month / si::day, 27.32166, 0.0002);
    EXPECT_NEAR(*moon.tide_period / 3600, 12.4206, 0.0002);
    EXPECT_NEAR(sun.tide / moon.tide, 0.46, 0.01);
    EXPECT_NEAR(moon.tide, 0.54, 0.01);
    EXPECT_NEAR(moon.magnitude, -12.9, 0.1);
    EXPECT_NEAR(60 * sun.greatest_size, 32.53, 0.03);
    EXPECT_EQ(facts.calendar->leap_rule(), "A day is added every 4 years, but not every 128.");
    EXPECT_EQ(facts.calendar->months(), 12);
    // Eleven days after the solstice of 22 December 1999.
    EXPECT_NEAR(facts.calendar->midnight(0), at_date(solar_example(), "2000-01-02"), 30);
}

TEST(RealSky, TheSunRisesInGreenwichAsTheTablesSayAndNotInThePolarNight) {
    const Scene scene = solar_example();
    const Almanac almanac = earths_almanac(scene, 0, si::year, direction_at(0, 51.48));
    for (const auto& [name, date] : {std::pair{"sunrise", "2000-06-21 03:43"},
                                     {"sunset", "2000-06-21 20:21"},
                                     {"sunrise", "2000-12-21 08:03"}})
        EXPECT_NEAR(nearest(almanac, name, at_date(scene, date)).time, at_date(scene, date), 90)
            << date;
    // The pole's nodding, which is left out, moves a solstice by up to 7 minutes.
    EXPECT_NEAR(nearest(almanac, "solstice", 0).time, at_date(scene, "2000-06-21 01:48"), 420);
    const Almanac north = earths_almanac(scene, 0, 20 * si::day, direction_at(15, 78));
    EXPECT_EQ(std::ranges::count(north.events, SkyEventType::sunrise, &SkyEvent::type), 0);
}

TEST(RealSky, AnEclipseIsTotalOnItsTrackPartialBesideItAndUnseenAtNight) {
    const Scene scene = solar_example();
    const auto seen_from = [&](double longitude, double latitude) {
        const Almanac almanac =
            earths_almanac(scene, at_date(scene, "2006-03-28"), at_date(scene, "2006-03-30"),
                           direction_at(longitude, latitude));
        return nearest(almanac, "solar_eclipse", 0).sighting;
    };
    const Sighting side_in_turkey = seen_from(31.4, 36.8).value();
    EXPECT_EQ(side_in_turkey.covered, 1);
    EXPECT_NEAR(side_in_turkey.time, at_date(scene, "2006-03-29 10:57"), 90);
    EXPECT_NEAR(seen_from(-0.1, 51.5).value().covered.value(), 0.17, 0.02);
    EXPECT_FALSE(seen_from(-150, 20));
}

}  // namespace
}  // namespace nebula::test
