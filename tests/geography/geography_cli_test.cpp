#include <nlohmann/json.hpp>

#include "geography/worlds.h"

namespace nebula::test {
namespace {

using GeoJson = nlohmann::json;

constexpr const char* new_world =
    "nebula new tectonic --seed 21 --set geography.resolution=48 -o w.toml\n";

TEST(GeographyCli, MapsComeWithGeoJsonThatAddsUp) {
    const Workspace folder;
    folder.must_run(std::string(new_world) +
                    "nebula maps w.toml --maps rivers,lakes,coasts,plates --width 256 -o m");
    const auto features = [&](const std::string& name) {
        return GeoJson::parse(folder.read("m/" + name + ".geojson")).at("features");
    };
    const auto share_of = [&](const std::string& name) {
        double area = 0;
        for (const GeoJson& feature : features(name))
            area += feature["properties"]["area_km2"].get<double>();
        return area / (4 * pi * earth_km * earth_km);
    };
    const GeoJson info = GeoJson::parse(folder.must_run("nebula info w.toml --json"));
    EXPECT_NEAR(share_of("plates"), 1, 0.002);
    EXPECT_NEAR(share_of("coasts"), 1 - info["sea_coverage"].get<double>(), 0.003);
    EXPECT_GT(share_of("lakes"), 0);

    const GeoJson rivers = features("rivers");
    EXPECT_EQ(rivers.size(), info["geography"]["rivers"]);
    std::size_t cut = 0;
    for (const GeoJson& river : rivers) {
        const GeoJson& into = river["properties"].at("flows_into");
        const bool is_cut = river["geometry"]["type"] == "MultiLineString";
        cut += is_cut ? 1 : 0;
        const GeoJson parts = is_cut ? river["geometry"]["coordinates"]
                                     : GeoJson::array({river["geometry"]["coordinates"]});
        for (const GeoJson& part : parts) {
            ASSERT_GE(part.size(), 2U);
            for (std::size_t i = 1; i < part.size(); ++i)
                ASSERT_LE(std::abs(part[i][0].get<double>() - part[i - 1][0].get<double>()), 180);
        }
        if (into.is_null()) continue;
        const GeoJson& larger = rivers.at(into.get<std::size_t>() - 1);
        ASSERT_EQ(larger["properties"]["id"], into);
        EXPECT_THAT(larger["geometry"].dump(), HasSubstr(parts.back().back().dump()));
    }
    EXPECT_GT(cut, 0U);
}

TEST(GeographyCli, ARegionAgreesWithSample) {
    const Workspace folder;
    folder.write("in.csv", "x,y,z\n0,1,0\n");
    const std::string out = folder.must_run(
        std::string(new_world) +
        "nebula maps w.toml --maps height --region 90,0 --extent 30km --width 9 --height-format "
        "r32 -o m\nnebula sample w.toml --directions in.csv --columns water,slope,plate,biome");
    EXPECT_THAT(out, HasSubstr("x,y,z,ground,surface,water,slope,plate,biome\n"));
    float middle = 0;
    folder.read("m/height.r32").copy(reinterpret_cast<char*>(&middle), 4, 160);
    EXPECT_NEAR(middle, std::stod(out.substr(out.rfind("0,1,0,") + 6)) - 6371000, 0.01);
    EXPECT_EQ(GeoJson::parse(folder.read("m/maps.json"))["region"]["extent"], 30000);
}

TEST(GeographyCli, SlopeIsThatOfTheLocalGround) {
    const Workspace folder;
    // A ramp of 100 m in each degree east, on a planet where a degree is 100 m long.
    std::string map = "P2 360 180 359\n";
    for (int i = 0; i < 360 * 180; ++i) map += std::to_string(i % 360) + ' ';
    folder.write("ramp.pgm", map);
    folder.write("in.csv", "x,y,z\n1,0,0\n");
    folder.write("p.toml",
                 "[planet]\nradius = 5729.58\n[[layer]]\nkind = 'image'\nimage = "
                 "'ramp.pgm'\nstrength = 0.6266\nground_level = 0.5\n");
    const std::string out =
        folder.must_run("nebula sample p.toml --directions in.csv --columns plate,water,slope");
    EXPECT_THAT(out, HasSubstr(",,,"));
    EXPECT_NEAR(std::stod(out.substr(out.rfind(',') + 1)), std::atan(0.1) / degree, 0.05);
}

TEST(GeographyCli, MistakesAreNamed) {
    const Workspace folder;
    folder.must_run(new_world);
    folder.write("tall.pgm", "P2 2 4 9 1 2 3 4 5 6 7 8");
    folder.write("huge.pgm", "P5 90000 45000 255\n");
    folder.write("text.png", "no picture");
    for (const auto& [command, message] : std::vector<std::pair<std::string, std::string>>{
             {"info w.toml --set geography.image=tall.pgm", "about twice as wide"},
             {"info w.toml --set geography.image=huge.pgm", "90000"},
             {"info w.toml --set geography.image=text.png", "text.png"},
             {"info w.toml --set geography.image=none.png", "none.png"},
             {"maps w.toml --region 1,2 -o m", "--extent 500km"},
             {"maps w.toml --region 1,2 --extent 20000km -o m", "8919"},
             {"maps w.toml --region 1,200 --extent 2km -o m", "latitude"},
             {"sample w.toml --directions - --columns slop", "slope"},
             {"new star --geography -o s.toml", "no ground"}}) {
        const Outcome outcome = folder.run("nebula " + command);
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

}  // namespace
}  // namespace nebula::test
