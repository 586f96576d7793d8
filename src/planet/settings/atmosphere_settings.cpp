#include "planet/settings/atmosphere_settings.h"

#include "core/fields/field_builder.h"

namespace nebula {

const Table& atmosphere_table() {
    using A = AtmosphereSettings;
    const char* if_physical = "the style is physical";
    const char* if_stylized = "the style is stylized";
    const auto physical = [](const A& air) { return air.style == AirStyle::physical; };
    const auto stylized = [](const A& air) { return air.style == AirStyle::stylized; };
    static const Table table = spelled_out(make_table<A>(
        "The air around the planet, which gives it a sky and a glowing rim.",
        {
            field("style", &A::style,
                  "Physical gives a realistic sky from scattered light. Stylized is a faster, "
                  "glowing shell in your own colors.",
                  {"physical", "stylized"}),
            field("height", &A::height,
                  "How high the air reaches above the sea (or with no sea, the middle height), as "
                  "a fraction of the radius.")
                .in_radii()
                .range(0.001, 10)
                .slider(0.01, 0.5),
            field(
                "density", &A::density,
                "How thick the air looks. 1 is about as clear as the Earth's, whatever its height.")
                .range(0, 100)
                .slider(0, 4),
            field("color", &A::color,
                  "The color of the sky by day, which is the light that the gas scatters. Sunsets "
                  "get the opposite hue.")
                .when(if_physical, physical),
            field(
                "haze", &A::haze,
                "The amount of dust and droplets in the air. They lie low and glow around the sun.")
                .range(0, 100)
                .slider(0, 3)
                .when(if_physical, physical),
            field("haze_color", &A::haze_color,
                  "The color of the haze. It scatters this color and absorbs the rest.")
                .when(if_physical, physical),
            field("ozone", &A::ozone,
                  "The amount of ozone, a high layer that keeps twilight blue. 1 is the Earth's.")
                .range(0, 100)
                .slider(0, 4)
                .when(if_physical, physical),
            field("reddening", &A::reddening,
                  "Makes sunsets redder by lengthening the path of low sunlight, which is short on "
                  "a small world. 1 is realistic.")
                .range(0, 100)
                .slider(1, 5)
                .when(if_physical, physical),
            field("day", &A::day,
                  "The colors of the air in sunlight, from the thinnest air to the thickest.")
                .when(if_stylized, stylized),
            field("night", &A::night,
                  "The colors of the air in the planet's shadow, from the thinnest air to the "
                  "thickest.")
                .when(if_stylized, stylized),
            field("sharpness", &A::sharpness,
                  "A low value fills the air with glow out to a crisp edge. A high one keeps the "
                  "glow near the ground.")
                .range(0, 32)
                .slider(0.2, 8)
                .when(if_stylized, stylized),
        }));
    return table;
}

}  // namespace nebula
