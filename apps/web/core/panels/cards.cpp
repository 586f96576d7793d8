#include "editing/inspect/labels.h"
#include "web/core/panels/inspector.h"
#include "workbench/entries/key_entry.h"
#include "workbench/panels/flight_cards.h"

namespace nebula::web {
namespace {

Json body_choice(Sheet& sheet, const std::string& label, const std::string& none, Names bodies,
                 const std::optional<std::string>& now,
                 const std::function<void(const std::optional<std::string>&)>& choose) {
    const auto found = std::ranges::find(bodies, now);
    const std::size_t chosen =
        found == bodies.end() ? 0 : static_cast<std::size_t>(found - bodies.begin()) + 1;
    bodies.insert(bodies.begin(), none);
    return labeled(label, sheet.choice(label, label, bodies, chosen, [=](std::size_t row) {
        choose(row == 0 ? std::nullopt : std::optional(bodies[row]));
    }));
}

Json maneuver_form(Sheet& sheet, Workbench& bench, const CommandSet& commands) {
    const Planner& planner = bench.session().flight().planner();
    const ManeuverSettings& maneuver = planner.maneuver();
    const Table& table = maneuver_table();
    const auto number = [&](const std::string& id, const std::string& label, const Field& field,
                            const std::optional<Value>& value,
                            const std::function<void(Planner&, const Value&)>& set,
                            const std::function<void()>& on_clear = {}) {
        const auto take = [&bench, &sheet, set](const Value& typed) {
            bench.plan([&](Planner& open) { set(open, typed); });
            bench.session().flight().planned_units = {
                {"at", sheet.units_of("at")},
                {"delta_v",
                 {sheet.units_of("0")[0], sheet.units_of("1")[0], sheet.units_of("2")[0]}},
                {"acceleration", sheet.units_of("acceleration")}};
        };
        return labeled(label,
                       sheet.number(id, label,
                                    {.field = field,
                                     .value = value,
                                     .sink = bench.sink(take),
                                     .units = bench.now().system().units,
                                     .slides = false,
                                     .on_clear = on_clear,
                                     .placeholder = placeholder_for(field),
                                     .epoch = bench.now().system().epoch}),
                       field.help);
    };
    Names frames;
    for (const std::string& frame : table.field("frame")->choices)
        frames.push_back(label_of(frame));
    Nodes rows{
        with(sheet.choice("node", "Where the node is", names_from(node_names),
                          static_cast<std::size_t>(shown_node(planner)),
                          [&](std::size_t node) {
                              bench.plan([&](Planner& open) {
                                  open.place(static_cast<Planner::Node>(node));
                              });
                          }),
             "look", "tabs"),
        number(
            "at", "Time", moment_field(), planner.node_time(),
            [](Planner& open, const Value& time) { set_node_time(open, std::get<double>(time)); }),
        number("orbits", "Orbits later", *table.field("orbits"), maneuver.orbits,
               [](Planner& open, const Value& orbits) {
                   open.set_orbits(std::get<std::int64_t>(orbits));
               }),
        body_choice(sheet, "Relative to", "What it orbits", other_bodies(bench.session(), true),
                    maneuver.relative_to,
                    [&](const auto& body) {
                        bench.plan([&](Planner& open) { open.set_reference(body); });
                    }),
        labeled("Frame",
                sheet.choice("frame", "Frame", frames, static_cast<std::size_t>(maneuver.frame),
                             [&](std::size_t frame) {
                                 bench.plan([&](Planner& open) {
                                     set_planned_frame(open, static_cast<ManeuverFrame>(frame));
                                 });
                             }))};
    const PlannerSettings& settings = planner.settings();
    const std::array colors{settings.first_axis, settings.second_axis, settings.third_axis};
    for (std::size_t axis = 0; axis < 3; ++axis)
        rows.push_back(
            with(number(std::to_string(axis), axis_names(maneuver.frame)[axis],
                        {.dimension = Dimension::speed}, planner.delta_v()[static_cast<int>(axis)],
                        [axis](Planner& open, const Value& part) {
                            set_planned_part(open, axis, std::get<double>(part));
                        }),
                 "color", to_hex(colors[axis])));
    rows.push_back(number(
        "acceleration", "Acceleration", *table.field("acceleration"), maneuver.acceleration,
        [](Planner& open, const Value& value) { open.set_acceleration(std::get<double>(value)); },
        [&] { bench.plan([](Planner& open) { open.set_acceleration(std::nullopt); }); }));
    rows.push_back(
        box("row", {with(commands.button(sheet, "execute", "Execute"), "look", "primary"),
                    sheet.button("cancel", "Cancel", [&] { bench.plan(&Planner::cancel); })}));
    return box("column tight", rows);
}

}  // namespace

Json motion_card(Sheet& sheet, Workbench& bench) {
    if (!shows_motion(bench.session())) return nullptr;
    const MotionReadings readings = motion_readings(bench.session());
    Nodes rows{text("Now, in the running system", "heading"), text(readings.text, "readings")};
    for (std::size_t i = 0; i < readings.numbers.size(); ++i) {
        const MotionReadings::Number& number = readings.numbers[i];
        const LiveNumber& live = live_numbers()[i];
        if (!number.is_shown) continue;
        const NumberControl spec{.field = live.field(),
                                 .value = number.value,
                                 .sink = live.sink(bench),
                                 .units = bench.now().system().units,
                                 .scale = number.scale};
        rows.push_back(
            labeled(live.name, with(sheet.number(live.name, std::string(live.name) + " now", spec),
                                    "disabled", !number.is_enabled)));
    }
    return box("card", rows);
}

Json planner_card(Sheet& sheet, Workbench& bench, const CommandSet& commands) {
    FlightControl& flight = bench.session().flight();
    if (!flight.selected_ship()) return nullptr;
    const PlanSummary summary = plan_summary(bench.session());
    Nodes rows{text(summary.heading, "heading"),
               body_choice(sheet, "Aim at", "Nothing", other_bodies(bench.session(), false),
                           flight.target(), [&](const auto& body) { flight.set_target(body); }),
               text(summary.outcome, "readings"), text(summary.failures, "warning")};
    for (const auto& [number, label] : summary.burns)
        rows.push_back(sheet.button("burn/" + std::to_string(number), label,
                                    [&flight, burn = number] { flight.reopen(burn); }));
    rows.push_back(flight.is_planning()
                       ? maneuver_form(sheet, bench, commands)
                       : box("row", {commands.button(sheet, "plan", "Plan a maneuver"),
                                     commands.button(sheet, "warp", "Warp to node")}));
    return box("card", rows);
}

}  // namespace nebula::web
