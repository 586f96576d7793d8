#include "editing/edits/plan_edits.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/text.h"
#include "document/settings_writer.h"
#include "editing/edits/setting_edits.h"

namespace nebula {

void add_maneuver(Revision& revision, const ManeuverSettings& maneuver,
                  std::optional<std::size_t> before) {
    const std::size_t last = revision.file(revision.root()).system().maneuvers.size();
    revision.edit(revision.root(), [&](Document& document) {
        document.add_table({"maneuver"}, true, key_lines(maneuver_table(), &maneuver));
    });
    if (before) move_item(revision, Address{revision.root()} / "maneuver", last, *before);
}

std::vector<std::size_t> plan_of(const Revision& revision, const std::string& ship) {
    std::vector<std::size_t> numbers;
    for (const Maneuver& maneuver : revision.system().maneuvers) {
        if (maneuver.settings.ship == ship) numbers.push_back(maneuver.number);
    }
    return numbers;
}

void add_blank_maneuver(Revision& revision, const std::string& ship) {
    const bool first = plan_of(revision, ship).empty();
    ManeuverSettings maneuver{.ship = ship, .at = revision.system().time};
    if (!first) maneuver.at = "apoapsis";
    add_maneuver(revision, maneuver);
}

void set_maneuver_kind(Revision& revision, std::size_t number, ManeuverKind kind) {
    revise_system(revision, [&](SystemSettings& settings) {
        ManeuverSettings& maneuver = settings.maneuvers[number];
        const bool was_scalar = std::exchange(maneuver.kind, kind) == ManeuverKind::scalar;
        if (was_scalar == (kind == ManeuverKind::scalar)) return;
        if (was_scalar) {
            maneuver.delta_v = Vec3(std::get<double>(maneuver.delta_v), 0, 0);
            maneuver.frame = ManeuverFrame::velocity;
        } else {
            const Vec3 parts = std::get<Vec3>(maneuver.delta_v);
            maneuver.delta_v = maneuver.frame == ManeuverFrame::velocity ? parts.x
                               : maneuver.frame == ManeuverFrame::orbit  ? parts.y
                                                                         : length(parts);
        }
    });
}

std::string describe(const ManeuverSettings& maneuver, Units units) {
    const auto* time = std::get_if<double>(&maneuver.at);
    const std::string node = time != nullptr
                                 ? "time " + format_quantity(*time, Dimension::time, units)
                                 : std::get<std::string>(maneuver.at);
    const std::string later = maneuver.orbits > 0 ? fmt::format(" + {} orbit{}", maneuver.orbits,
                                                                maneuver.orbits > 1 ? "s" : "")
                                                  : "";
    const auto size = size_of(maneuver);
    return fmt::format(
        "At {}{}:  {}", node, later,
        size ? "Δv " + format_quantity(*size, Dimension::speed, units) : "set the velocity");
}

std::vector<Maneuver> carry_plans(const System& running, const System& before,
                                  const System& after) {
    // An edit changes one stretch of the list, so those before and after it are the same maneuvers.
    const std::vector<Maneuver>& old = before.maneuvers;
    const std::vector<Maneuver>& now = after.maneuvers;
    const auto head = static_cast<std::size_t>(
        std::ranges::mismatch(old, now, {}, &Maneuver::settings, &Maneuver::settings).in1 -
        old.begin());
    std::vector<Maneuver> carried;
    for (std::size_t i = 0; i < now.size(); ++i) {
        const std::size_t former = i < head ? i : i + old.size() - now.size();
        const bool known = former < old.size() && (i < head || former >= head) &&
                           (old.size() == now.size() || old[former].settings == now[i].settings);
        const auto left = known ? std::ranges::find(running.maneuvers, former, &Maneuver::number)
                                : running.maneuvers.end();
        const auto* time = std::get_if<double>(&now[i].settings.at);
        const bool changed = !known || old[former].settings != now[i].settings;
        const bool is_done = known && left == running.maneuvers.end();
        if (!changed && !is_done) carried.push_back({left->settings, i});
        if (changed &&
            (time != nullptr ? *time >= running.time || (!is_done && now[i].settings.orbits > 0)
                             : !is_done))
            carried.push_back(now[i]);
    }
    return carried;
}

}  // namespace nebula
