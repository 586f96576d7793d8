#include "import/catalogue/catalogue_angles.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/math/portable_math.h"
#include "core/text.h"
#include "orbit/elements.h"

namespace nebula {
namespace {

using Entries = std::vector<const CatalogueEntry*>;

/// Spreads any number of bodies around, with no two in line.
constexpr double golden_angle = 137.5;

/// A moment that the catalogue dates, and how far past the ascending node the body then is.
struct Moment {
    const char* tag;
    std::optional<double> past_node;  ///< Nothing for periapsis.
};

constexpr std::array moments{Moment{"transittime", 90}, Moment{"periastrontime", std::nullopt},
                             Moment{"maximumrvtime", 0}};

void gather_orbits(const CatalogueEntry& entry, Entries& planets, Entries& binaries) {
    if (entry.kind == CatalogueEntry::Kind::binary) binaries.push_back(&entry);
    for (const CatalogueEntry& member : entry.members) gather_orbits(member, planets, binaries);
    for (const CatalogueEntry& planet : entry.planets) {
        if (!planet.is_listed(retracted_list)) planets.push_back(&planet);
    }
}

const CatalogueEntry* first_with(const Entries& orbits, const std::string& tag) {
    const auto found = std::ranges::find_if(
        orbits, [&](const CatalogueEntry* orbit) { return orbit->number(tag).has_value(); });
    return found == orbits.end() ? nullptr : *found;
}

/// A few of the catalogue's have lost or gained a digit.
std::optional<double> julian_day_in(const CatalogueEntry& entry, const std::string& tag) {
    const auto day = entry.number(tag);
    return day > 2e6 && day < 3e6 ? day : std::nullopt;
}

double tidy_angle(double angle) {
    return std::fmod(std::round((std::fmod(angle, 360) + 360) * 1e6), 360e6) / 1e6;
}

/// Turns the plane with this node and inclination onto XY.
Vec3 laid_flat(const Vec3& v, double node, double inclination) {
    const portable::SinCos about_z = portable::sin_cos_degrees(node);
    const portable::SinCos about_x = portable::sin_cos_degrees(inclination);
    const double y = v.y * about_z.cos - v.x * about_z.sin;
    return {v.x * about_z.cos + v.y * about_z.sin, y * about_x.cos + v.z * about_x.sin,
            v.z * about_x.cos - y * about_x.sin};
}

/// On an orbit with a semi-major axis and a GM of 1.
double mean_anomaly_at(double true_anomaly, double eccentricity) {
    const Elements place{.semi_latus_rectum = (1 - eccentricity) * (1 + eccentricity),
                         .eccentricity = eccentricity,
                         .true_anomaly = true_anomaly};
    return time_since_periapsis(place, 1) / degree;
}

}  // namespace

CatalogueAngles::CatalogueAngles(const CatalogueEntry& system, Assumptions& assumptions)
    : assumptions_(assumptions), epoch_(julian_day_in(system, "epoch")) {
    Entries orbits;
    Entries binaries;
    gather_orbits(system, orbits, binaries);
    orbits.insert(orbits.end(), binaries.begin(), binaries.end());
    for (const CatalogueEntry* orbit : orbits) {
        for (const Moment& moment : moments) {
            if (!epoch_) epoch_ = julian_day_in(*orbit, moment.tag);
        }
    }
    if (epoch_) assumptions.add(fmt::format("time 0 is the Julian day {}", exact_digits(*epoch_)));
    // Our own system is measured from the ecliptic.
    if (!orbits.empty() && orbits[0]->is_listed("Solar System")) return;
    const CatalogueEntry* flat = first_with(orbits, "inclination");
    const CatalogueEntry* with_node = flat != nullptr && flat->number("ascendingnode")
                                          ? flat
                                          : first_with(orbits, "ascendingnode");
    if (with_node != nullptr) flat_node_ = *with_node->number("ascendingnode");
    // Edge-on, so that a transit is one.
    flat_inclination_ = flat != nullptr ? *flat->number("inclination") : 90;
    if (flat == nullptr) return;
    assumptions.add(
        fmt::format("inclinations are given from the plane of the sky, so the system is "
                    "turned by {} degrees to lay the orbit of {{}} in the XY plane",
                    exact_digits(flat_inclination_)),
        flat->name);
}

OrbitAngles CatalogueAngles::of(const CatalogueEntry& orbit, const CatalogueEntry& host,
                                const std::string& name, double period, double eccentricity) {
    Entries nearest{&orbit};
    for (const CatalogueEntry& planet : host.planets) nearest.push_back(&planet);
    if (host.kind == CatalogueEntry::Kind::binary) nearest.push_back(&host);
    const auto shared = [&](const char* tag, double otherwise) {
        const CatalogueEntry* source = first_with(nearest, tag);
        return source != nullptr ? *source->number(tag) : otherwise;
    };
    const double inclination = shared("inclination", flat_inclination_);
    const double node = shared("ascendingnode", flat_node_);
    if (!orbit.number("inclination")) {
        assumptions_.add("no inclination is given for {}, so it is that of the other orbits", name);
    } else if (!orbit.number("ascendingnode")) {
        assumptions_.add("no ascending node is given for {}, so it is that of the other orbits",
                         name);
    }
    // The catalogue's longitudes include the node, where it knows one.
    const double own_node = orbit.number("ascendingnode").value_or(0);
    const double argument = orbit.number("periastron").value_or(own_node) - own_node;
    if (!orbit.number("periastron") && eccentricity > 0)
        assumptions_.add("no periastron is given for {}, so it is at the ascending node", name);

    // A body on a unit circle, at the place of periapsis, carries the three angles through the
    // turn.
    const State sky = to_state({.semi_latus_rectum = 1,
                                .inclination = inclination,
                                .ascending_node = node,
                                .true_anomaly = argument},
                               1);
    const Elements turned = to_elements({laid_flat(sky.position, flat_node_, flat_inclination_),
                                         laid_flat(sky.velocity, flat_node_, flat_inclination_)},
                                        1);
    return {tidy_angle(turned.inclination), tidy_angle(turned.ascending_node),
            tidy_angle(turned.argument_of_periapsis + turned.true_anomaly),
            tidy_angle(mean_anomaly_of(orbit, name, own_node, argument, period, eccentricity))};
}

double CatalogueAngles::mean_anomaly_of(const CatalogueEntry& orbit, const std::string& name,
                                        double node, double argument, double period,
                                        double eccentricity) {
    if (orbit.number("meananomaly") || orbit.number("longitude")) {
        assumptions_.add("the mean anomaly or longitude of {} is taken to hold at time 0", name);
        return orbit.number("meananomaly")
            .value_or(orbit.number("longitude").value_or(0) - node - argument);
    }
    for (const Moment& moment : moments) {
        const auto day = julian_day_in(orbit, moment.tag);
        if (!day) continue;
        const double then =
            moment.past_node ? mean_anomaly_at(*moment.past_node - argument, eccentricity) : 0;
        return then + 360 * std::fmod(*epoch_ - *day, period) / period;
    }
    assumptions_.add("nothing says where on the orbit {} would be, so the place is made up", name);
    return golden_angle * guessed_phases_++;
}

}  // namespace nebula
