#include "planet/settings/ground_settings.h"

#include "core/fields/field_builder.h"

namespace nebula {
namespace {

const std::vector<std::string>& scatter_model_names() {
    static const std::vector<std::string> names{"spruce", "oak",     "birch",   "palm",
                                                "acacia", "cactus",  "shrub",   "fern",
                                                "grass",  "flowers", "boulder", "stone"};
    return names;
}

}  // namespace

std::string name_of(ScatterModel model) {
    return scatter_model_names().at(static_cast<std::size_t>(model));
}

const Table& ground_table() {
    using G = GroundSettings;
    static const Table table = spelled_out(make_table<G>(
        "Detail to stand on, from hills down to centimeters. Its lengths are in meters, whatever "
        "the planet's radius.",
        {
            field("seed", &G::seed, "Picks the detail, together with the planet's seed.")
                .range(0)
                .rare(),
            field("size", &G::size, "The width of the largest hills and gullies, in meters.")
                .range(0.1, 1e6)
                .slider(10, 5000)
                .unit(Dimension::length),
            field("roughness", &G::roughness, "How high the hills, knolls and bumps are.")
                .range(0, 4)
                .slider(0, 2),
            field("gullies", &G::gullies, "How deeply rain has cut into the slopes.").range(0, 2),
            field("cliffs", &G::cliffs, "How much of the steep ground breaks into cliffs.")
                .range(0, 1),
            field("strata", &G::strata, "The height from one ledge to the next, in meters.")
                .range(0.1, 1e4)
                .slider(2, 200)
                .unit(Dimension::length),
            field("dunes", &G::dunes, "The share of the dry, level land that dunes cover.")
                .range(0, 1),
            field("dune_size", &G::dune_size, "From one dune's crest to the next, in meters.")
                .range(1, 1e4)
                .slider(20, 1000)
                .unit(Dimension::length)
                .when("there are dunes", [](const G& ground) { return ground.dunes > 0; }),
            field("craters", &G::craters, "How thickly small craters cover the ground.")
                .range(0, 1),
            field("crater_size", &G::crater_size,
                  "The width of the largest of them, in meters. The smallest are a step wide.")
                .range(1, 1e6)
                .slider(10, 20000)
                .unit(Dimension::length)
                .when("there are craters", [](const G& ground) { return ground.craters > 0; }),
            field("towns", &G::towns,
                  "How thickly the lights of towns cover the mild lowlands at night.")
                .range(0, 1),
        }));
    return table;
}

const Table& scatter_table() {
    using S = ScatterSettings;
    static const Table table = make_table<S>(
        "One kind of plant or stone, all over a planet that has a [ground]. What is left out suits "
        "its model.",
        {
            field("model", &S::model, "What it looks like.", scatter_model_names()).required(),
            field("name", &S::name,
                  "What lists of props call it. It also picks its places. By default it is the "
                  "model's."),
            field("habitat", &S::habitat, "Where it is found.",
                  {"anywhere", "cold_forest", "mild_forest", "hot_forest", "woods", "savanna",
                   "scrub", "meadow", "desert", "shore", "stony"}),
            field("density", &S::density,
                  "How many there are on a hectare (100 by 100 m), where it does best.")
                .range(0, 1e6)
                .slider(0, 1000),
            field("size", &S::size, "Its usual height or width, whichever is more, in meters.")
                .range(0.01, 1000)
                .slider(0.1, 50)
                .unit(Dimension::length),
            field("variety", &S::variety,
                  "How much sizes differ. At 1 they run from a third to three times the usual.")
                .range(0, 1),
            field("max_slope", &S::max_slope, "The steepest ground that it stands on.")
                .range(0, 90)
                .unit(Dimension::angle),
            field("color", &S::color,
                  "The color of its leaves, petals or stone. Without it, it suits the ground."),
            field("mask", &S::mask,
                  "The name of a feature or a layer. It is found only within that feature, or "
                  "where that layer is above 0."),
            field("avoid", &S::avoid, "The name of a feature or a layer to keep away from."),
            field("seed", &S::seed, "Picks its places, together with the planet's seed.")
                .range(0)
                .rare(),
        });
    return table;
}

}  // namespace nebula
