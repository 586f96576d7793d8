#include "planet/atmosphere_settings.h"

#include "core/field_builder.h"

namespace nebula {

const Table& atmosphere_table() {
    using A = AtmosphereSettings;
    const char* if_physical = "the style is physical";
    const char* if_stylized = "the style is stylized";
    const auto physical = [](const A& air) { return air.style == AirStyle::physical; };
    const auto stylized = [](const A& air) { return air.style == AirStyle::stylized; };
    static const Table table = spelled_out(make_table<A>(
        "Air.",
        {
            field("style", &A::style, "Scattered light, or a cheap shell in colors of your choice.",
                  {"physical", "stylized"}),
            field("height", &A::height,
                  "Above the sea or, with none, the middle height; as a fraction of the radius.")
                .range(0.001, 10)
                .slider(0.01, 0.5),
            field("density", &A::density, "1 is about as clear as the Earth's, at any height.")
                .range(0, 100)
                .slider(0, 4),
            field("color", &A::color,
                  "What the gas scatters, and so the sky's color. Sunsets get what is left.")
                .when(if_physical, physical),
            field("haze", &A::haze, "Dust and droplets, which lie low and glow around the sun.")
                .range(0, 100)
                .slider(0, 3)
                .when(if_physical, physical),
            field("haze_color", &A::haze_color, "What the haze scatters; it absorbs the rest.")
                .when(if_physical, physical),
            field("ozone", &A::ozone, "A high layer that keeps twilight blue; 1 is the Earth's.")
                .range(0, 100)
                .slider(0, 4)
                .when(if_physical, physical),
            field("reddening", &A::reddening,
                  "Lengthens the path of low sunlight, which is short on a small world; 1 is true.")
                .range(0, 100)
                .slider(1, 5)
                .when(if_physical, physical),
            field("day", &A::day, "In sunlight, from the thinnest air to the thickest.")
                .when(if_stylized, stylized),
            field("night", &A::night, "The same, in the planet's shadow.")
                .when(if_stylized, stylized),
            field("sharpness", &A::sharpness,
                  "Low fills the shell to a crisp edge; high draws the glow in to the ground.")
                .range(0, 32)
                .slider(0.2, 8)
                .when(if_stylized, stylized),
        }));
    return table;
}

}  // namespace nebula
