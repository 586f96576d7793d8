#include "import/horizons/known_bodies.h"

#include <algorithm>
#include <array>
#include <span>

namespace nebula {
namespace {

/// GM is as Horizons has it with the DE441 ephemeris. Radii are rounded IAU means.
constexpr std::array<KnownBody, 41> known_bodies{{
    {1, "Mercury", 22031.8685514, 2439.4},
    {2, "Venus", 324858.592, 6051.8},
    {3, "Earth", 403503.235625, 6371},
    {4, "Mars", 42828.3758158, 3389.5},
    {5, "Jupiter", 126712764.1, 69911},
    {6, "Saturn", 37940584.8418, 58232},
    {7, "Uranus", 5794556.4, 25362},
    {8, "Neptune", 6836527.10058, 24622},
    {9, "Pluto", 975.5, 1188.3},
    {sun_id, "Sun", 132712440041.279, 695700},
    {199, "Mercury", 22031.8685514, 2439.4},
    {299, "Venus", 324858.592, 6051.8},
    {399, "Earth", 398600.435507, 6371},
    {301, "Moon", 4902.80011846, 1737.4},
    {499, "Mars", 42828.3736207, 3389.5},
    {401, "Phobos", 7.0875e-4, 11.1},
    {402, "Deimos", 9.6156e-5, 6.2},
    {599, "Jupiter", 126686531.9, 69911},
    {501, "Io", 5959.91547, 1821.5},
    {502, "Europa", 3202.7121, 1560.8},
    {503, "Ganymede", 9887.83275, 2631.2},
    {504, "Callisto", 7179.2834, 2410.3},
    {699, "Saturn", 37931206.159, 58232},
    {601, "Mimas", 2.50362, 198.2},
    {602, "Enceladus", 7.2105, 252.1},
    {603, "Tethys", 41.2141, 531},
    {604, "Dione", 73.1162, 561.4},
    {605, "Rhea", 153.9409, 763.5},
    {606, "Titan", 8978.13737, 2574.7},
    {607, "Hyperion", 0.37042, 135},
    {608, "Iapetus", 120.5082, 734.3},
    {799, "Uranus", 5793951.25653, 25362},
    {701, "Ariel", 83.4634, 578.9},
    {702, "Umbriel", 85.0934, 584.7},
    {703, "Titania", 226.9437, 788.9},
    {704, "Oberon", 205.3234, 761.4},
    {705, "Miranda", 4.31952, 235.8},
    {899, "Neptune", 6835099.96845, 24622},
    {801, "Triton", 1428.49546, 1352.6},
    {999, "Pluto", 869.963376, 1188.3},
    {901, "Charon", 106.174423, 606},
}};

}  // namespace

std::optional<KnownBody> known_body(int id) {
    const std::span all(known_bodies);
    const auto found = std::ranges::find(all, id, &KnownBody::id);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

}  // namespace nebula
