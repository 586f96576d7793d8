#include <bit>

#include <fmt/format.h>

#include "api/public_api.h"

namespace nebula::test {
namespace {

std::string bits(double number) {
    return fmt::format("{:x}", std::bit_cast<std::uint64_t>(number));
}

std::string said_of_planet(const v1::Planet& planet) {
    const v1::Vector up{1, 2, 3};
    const nebula_place place = planet.place(up);
    const v1::Instances near = planet.props_near(up, 1e9);
    const nebula_instance& last = near->items[near->count - 1];
    v1::Stream stream(planet, {.texture_size = 8});
    const auto pieces =
        stream.complete(vector_of(Vec3(1, 2, 3) * (1 / std::sqrt(14.0)) * planet.info().highest))
            .added;
    std::size_t props = 0;
    std::size_t brightness = 0;
    for (const nebula_piece* piece : pieces) {
        props += piece->props.count;
        for (const std::size_t byte :
             std::span(piece->colors.texels, 4 * piece->colors.width * piece->colors.height))
            brightness += byte;
    }
    return fmt::format(
        "planet=Zoë {} {} {}\nplace={} {} {} {}\nray={} True\npatch={}\nprops={} {} {} {} {} "
        "{}\nstream={} {} {}\n"
        "away=True 6\nswapped=True True\nmistake=BadInput Canceled\n",
        bits(planet.info().highest), bits(planet.heights({up})[0]), bits(place.ground), place.biome,
        bits(place.slope), bits(place.precipitations[11]), static_cast<int>(place.water_kind),
        bits(planet.raycast({999, 1998, 2997}, {-1, -2, -3}).value().position[2]),
        bits(planet.patch({2, 1, 0, 1}, 5)->positions[70]), planet.props()->count, last.prop.mesh,
        bits(last.prop.position[1]), last.prop.id, last.model,
        3 * planet.model(last.model)->levels[2].triangle_count, pieces.size(), props, brightness);
}

std::string said_of_system() {
    v1::System system =
        v1::System::read("[system]\n[[body]]\nname = 'Ball'\nradius = 100\nsurface_gravity = 4");
    system.add_body("Ship", {"kind=ship", "landing_speed=9", "position=110.5,0,0"});
    system.add_maneuver(
        {.ship = "Ship", .time = 1, .kind = NEBULA_BURN_VECTOR, .delta_v = {0, 0.5, 0}});
    system.advance_to(9);
    const nebula_event burn = system.poll().value();
    const nebula_event landing = system.poll().value();
    const double north = system.body(1).position[1];
    system.set_throttle(1, {0, 0, 6}, NEBULA_FRAME_SURFACE);
    system.advance_to(12);
    return fmt::format(
        "plan={} Orbit\nforeseen={} {}\nheard=Maneuver {} {} 1 Landing {} {} 0\nloaded=Takeoff {} "
        "{}\n"
        "nested=:a handler cannot advance its system\nremoved=False 2 {}\n",
        bits(50), bits(landing.time), bits(north), bits(1), bits(burn.speed), bits(landing.time),
        bits(landing.speed), bits(system.ship(1).altitude), bits(system.body(1).velocity[0]),
        bits(v1::System::make(1, {"planets=1"}).planet(1).info().radius));
}

TEST(CSharp, TheWrapperHasEveryFunctionAndUnderMonoGivesTheBitsOfTheCppApi) {
    const Workspace folder;
    const std::string names = " | grep -oE 'nebula_[a-z_]+\\(' | sort -u";
    EXPECT_EQ(folder.must_run(R"(cat "$SOURCE/bindings/csharp/Native.cs")" + names),
              folder.must_run(R"(cat "$SOURCE/include/nebula/nebula.h")" + names));

    folder.must_run(
        "nebula new earth --seed 3 --populate --set climate.greenhouse=33 -o '星 é.toml'\n"
        R"(mcs -warnaserror -warn:4 -langversion:7 -out:check.exe "$SOURCE"/bindings/csharp/*.cs "$SOURCE/tests/api/WrapperCheck.cs")");
    const std::string sizes = fmt::format(
        "sizes={}\n",
        fmt::join(
            std::array{sizeof(nebula_planet_info), sizeof(nebula_place), sizeof(nebula_hit),
                       sizeof(nebula_instance), sizeof(nebula_model), sizeof(nebula_stream_options),
                       sizeof(nebula_piece), sizeof(nebula_stream_changes), sizeof(nebula_body),
                       sizeof(nebula_planned), sizeof(nebula_ship), sizeof(nebula_event)},
            " "));
    EXPECT_EQ(
        folder.must_run("LC_ALL=C.UTF-8 LD_LIBRARY_PATH='" + build_folder().string() +
                        "' mono check.exe"),
        sizes + said_of_planet(v1::Planet::open(folder.path("星 é.toml"))) + said_of_system());
}

}  // namespace
}  // namespace nebula::test
