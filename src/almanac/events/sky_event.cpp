#include "almanac/events/sky_event.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/math/angles.h"
#include "core/math/places.h"

namespace nebula {
namespace {

std::string sky_event_words(const SkyEvent& event, const System& system) {
    using enum SkyEventType;
    const std::string& body = system.bodies[event.body].name;
    const std::string other = event.other ? system.bodies[*event.other].name : "";
    std::string kind(event.kind);
    std::ranges::replace(kind, '_', ' ');
    switch (event.type) {
        case solar_eclipse:
            return fmt::format("{} eclipse of {} by {}", kind, other, body);
        case lunar_eclipse:
            return fmt::format("{} eclipse of {} in the shadow of {}", kind, body, other);
        case transit:
            return fmt::format("transit of {} across {}", body, other);
        case occultation:
            return fmt::format("occultation of {} by {}", other, body);
        case conjunction:
            return kind.empty() ? fmt::format("conjunction of {} and {}", body, other)
                                : fmt::format("{} conjunction of {}", kind, body);
        case opposition:
            return "opposition of " + body;
        case impact:
            return fmt::format("impact: {} is gone", body);
        case equinox:
        case solstice:
            return kind + ' ' + name_of(event.type);
        case new_moon:
        case full_moon:
            return (event.type == new_moon ? "new " : "full ") + body;
        case first_quarter:
        case last_quarter:
            return (event.type == first_quarter ? "first quarter of " : "last quarter of ") + body;
        default:
            return (event.type == sunrise || event.type == moonrise ? "rising of "
                                                                    : "setting of ") +
                   body;
    }
}

}  // namespace

Names sky_event_names() {
    return {"solar_eclipse", "lunar_eclipse", "transit",      "occultation", "conjunction",
            "opposition",    "impact",        "equinox",      "solstice",    "new_moon",
            "first_quarter", "full_moon",     "last_quarter", "sunrise",     "sunset",
            "moonrise",      "moonset"};
}

std::string name_of(SkyEventType type) {
    static const Names names = sky_event_names();
    return names.at(static_cast<std::size_t>(type));
}

std::string describe(const SkyEvent& event, const System& system) {
    std::string text = sky_event_words(event, system);
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::pair<double, double> stretch_to_show(const SkyEvent& event, const Spin& spin) {
    if (event.sighting && event.sighting->end > event.sighting->start)
        return {event.sighting->start, event.sighting->end};
    if (event.end == event.start)
        return {event.time - std::abs(spin.period) / 48, event.time + std::abs(spin.period) / 48};
    return {event.start, event.end};
}

Vec3 place_to_see(const Vec3& body, const std::optional<Vec3>& sun) {
    const Vec3 toward = normalize(body);
    const Vec3 aside = sun ? toward * dot(normalize(*sun), toward) - normalize(*sun) : Vec3(0);
    const bool is_apart = length(aside) > 0.05;
    const double altitude =
        is_apart ? std::clamp(angle_between(toward, *sun) - 10 * degree, 6 * degree, 20 * degree)
                 : 20 * degree;
    // From the ground, what is near stands lower than from the center.
    const double from_under =
        pi / 2 - altitude - std::asin(std::min(std::cos(altitude) / length(body), 1.0));
    return toward * std::cos(from_under) +
           (is_apart ? normalize(aside) : local_axes(toward)[0]) * std::sin(from_under);
}

}  // namespace nebula
