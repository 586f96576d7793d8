#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/arguments/flag_values.h"
#include "cli/output/run_report.h"
#include "core/files.h"
#include "scene/saving.h"
#include "simulation/analysis/diagnosis.h"
#include "simulation/analysis/odds.h"
#include "simulation/analysis/orbit_fix.h"

#include "cli/command_files.h"
#include "cli/output/text_table.h"

namespace nebula::cli {
namespace {

using Json = nlohmann::ordered_json;

class Verdict {
public:
    Verdict(const System& system, const Family& family, const StabilityReport& report)
        : system_(system),
          family_(family),
          report_(report),
          diagnosis_(system, family),
          last_failures_(family.size()) {
        for (const StabilityFailure& failure : report.failures)
            last_failures_[failure.body] = &failure;
    }

    Json json() const {
        Json failures = Json::array();
        for (const StabilityFailure& failure : report_.failures) {
            failures.push_back({{"body", name(failure.body)},
                                {"time", failure.time},
                                {"what", name_of(failure.what)},
                                {"other", name(failure.other)},
                                {"cause", diagnosis_.likely_cause(failure)}});
        }
        const auto range = [](const Interval& values) {
            return values.is_empty() ? Json() : Json::array({values.low, values.high});
        };
        Json bodies = Json::array();
        for (std::size_t i = 0; i < report_.bodies.size(); ++i) {
            const BodyHistory& history = report_.bodies[i];
            bodies.push_back({{"name", name(i)},
                              {"survived", !has_failed(i)},
                              {"around", family_.host(i) ? Json(name(*family_.host(i))) : Json()},
                              {"center", names_of(system_, history.center)},
                              {"orbits", history.orbits},
                              {"semi_major_axis", range(history.semi_major_axis)},
                              {"eccentricity", range(history.eccentricity)},
                              {"inclination", range(history.inclination)}});
        }
        return {{"survived", report_.survived()},
                {"time", report_.reached},
                {"energy_error", report_.energy_error.value_or(NAN)},
                {"failures", failures},
                {"bodies", bodies}};
    }

    Json json(const Odds& odds) const {
        Json failures = Json::array();
        for (const std::size_t copy : odds.failed_copies(system_.time)) {
            const StabilityFailure& failure = *odds.failures[copy];
            failures.push_back({{"copy", copy},
                                {"body", name(failure.body)},
                                {"time", failure.time},
                                {"what", name_of(failure.what)},
                                {"other", name(failure.other)}});
        }
        return {{"copies", odds.failures.size()},
                {"survivors", odds.survivors()},
                {"spread", odds.spread},
                {"chaos_time", odds.chaos_time.value_or(NAN)},
                {"failures", failures}};
    }

    Json json(const Fix& fix) const {
        const auto shape = [](const Elements& conic) {
            return Json{{"semi_major_axis", conic.semi_major_axis()},
                        {"eccentricity", conic.eccentricity}};
        };
        Json changes = Json::array();
        for (const OrbitChange& change : fix.changes) {
            changes.push_back({{"body", name(change.body)},
                               {"around", name(change.center.front())},
                               {"center", names_of(system_, change.center)},
                               {"before", shape(change.before)},
                               {"after", shape(change.after)}});
        }
        return changes;
    }

    std::string text() const {
        std::vector<TextRow> rows{
            {"body", "verdict", "around", "semi-major axis", "eccentricity", "inclination"}};
        for (std::size_t i = 0; i < report_.bodies.size(); ++i) rows.push_back(row(i));
        std::string text = fmt::format("{} {} to time {}.\n\n{}", printable(system_.name),
                                       report_.survived() ? "survived" : "did not survive",
                                       when(report_.reached), aligned(rows));
        for (const StabilityFailure& failure : report_.failures) {
            text +=
                fmt::format("\nAt time {}, {} {} {}.\n  Likely cause: {}.\n", when(failure.time),
                            printable(name(failure.body)), verb_of(failure.what),
                            printable(name(failure.other)), diagnosis_.likely_cause(failure));
        }
        for (std::size_t i = 0; i < report_.bodies.size(); ++i) {
            const auto caution = has_failed(i) ? std::nullopt : diagnosis_.inside_roche_limit(i);
            if (caution)
                text += fmt::format("\nReal tides would tear {} apart: {}.\n", printable(name(i)),
                                    *caution);
        }
        return text;
    }

    std::string text(const Fix& fix) const {
        if (fix.changes.empty()) return "\nNo orbit had to change.\n";
        std::string text = fmt::format("\nWith these changes it survived to the same time:\n");
        for (const OrbitChange& change : fix.changes) {
            text += fmt::format("  {} around {}: {}\n", printable(name(change.body)),
                                printable(center_label(system_, change.center)),
                                describe(change, system_.units, "->"));
        }
        return text + describe_margin(fix) + '\n';
    }

private:
    const std::string& name(std::size_t body) const { return system_.bodies[body].name; }
    std::string when(double time) const {
        return format_quantity(time, Dimension::time, system_.units);
    }
    std::string size(double length) const {
        return format_quantity(length, Dimension::length, system_.units);
    }
    bool has_failed(std::size_t body) const { return last_failures_[body] != nullptr; }

    TextRow row(std::size_t body) const {
        const BodyHistory& history = report_.bodies[body];
        const bool orbited = !history.semi_major_axis.is_empty();
        std::string verdict = orbited ? fmt::format("survived {:.{}f} orbits", history.orbits,
                                                    history.orbits < 0.1   ? 3
                                                    : history.orbits < 100 ? 1
                                                                           : 0)
                                      : "survived";
        if (const StabilityFailure* failure = last_failures_[body])
            verdict = fmt::format("{} at {}", name_of(failure->what), when(failure->time));
        if (!orbited) return {printable(name(body)), verdict};
        return {
            printable(name(body)),
            verdict,
            printable(history.center.empty() ? name(*family_.host(body))
                                             : center_label(system_, history.center)),
            fmt::format("{} to {}", size(history.semi_major_axis.low),
                        size(history.semi_major_axis.high)),
            fmt::format("{:.3f} to {:.3f}", history.eccentricity.low, history.eccentricity.high),
            fmt::format("{:.1f} to {:.1f}", history.inclination.low, history.inclination.high)};
    }

    const System& system_;
    const Family& family_;
    const StabilityReport& report_;
    Diagnosis diagnosis_;
    std::vector<const StabilityFailure*> last_failures_;  ///< For each body, or null.
};

void open_system_file(const std::string& path, const Scene& scene,
                      std::optional<OutputFile>& file) {
    if (path.empty()) return;
    require_extension(path, ".toml");
    refuse_overwriting(scene.named_files(), {path});
    file.emplace(path);
}

void write_worst(const Scene& scene, const Family& family, const Odds& odds,
                 const Arguments& arguments, OutputFile& file, Terminal& terminal) {
    const std::vector<std::size_t> failed = odds.failed_copies(scene.system.time);
    if (failed.empty())
        return terminal.note(
            {fmt::format("no copy failed, so {} was not written", arguments.worst)});
    const System copy = nudged(scene.system, family, odds.spread, failed.front());
    SystemSettings settings = scene.settings;
    for (std::size_t i = 0; i < copy.bodies.size(); ++i)
        bring_up_to_date(settings.bodies[i], scene.system.bodies[i], copy.bodies[i]);
    file.write(revised_text(scene, settings, arguments.worst));
    file.commit();
    terminal.say(fmt::format("wrote copy {} to {}", failed.front(), arguments.worst));
}

}  // namespace

void run_stability(const Arguments& arguments, Terminal& terminal) {
    const Scene scene = open_named_scene(arguments, terminal);
    const double until = moment_value("--until", arguments.until, scene.system);
    std::optional<OutputFile> fixed_file;
    std::optional<OutputFile> worst_file;
    refuse_overwriting(scene.inputs, {arguments.worst});
    open_system_file(arguments.fix, scene, fixed_file);
    open_system_file(arguments.worst, scene, worst_file);
    const std::size_t copies =
        arguments.copies
            ? static_cast<std::size_t>(whole_number("--copies", *arguments.copies, 1, 100000))
            : usual_copies(scene.system);
    const double spread =
        arguments.spread ? number_between("--spread", *arguments.spread, 1e-12, 0.5) : usual_spread;
    const double margin =
        arguments.margin ? number_between("--margin", *arguments.margin, 0, 0.5) : usual_margin;
    if (!scene.system.swarms.empty())
        terminal.note(
            {"each swarm counts as part of the body that it is around; `nebula simulate` follows "
             "its grains"});
    RunReport run(terminal);
    const Family family(scene.settings, scene.system);
    const StabilityReport report = check_stability(run.start(scene), family, until,
                                                   Stop::at_the_end, terminal.progress("checking"));
    run.finish(report.energy_error);
    const Verdict verdict(scene.system, family, report);
    if (!arguments.json) terminal.print(verdict.text());

    const bool step_at_fault = is_step_at_fault(scene.system, report);
    std::optional<Odds> odds;
    if ((copies > 1 && !step_at_fault) || worst_file) {
        odds = find_odds(scene.system, family, report, until, copies, spread,
                         terminal.progress("running copies"));
        if (!arguments.json) terminal.print('\n' + describe(*odds, scene.system, until));
        if (worst_file) write_worst(scene, family, *odds, arguments, *worst_file, terminal);
    }

    std::optional<Fix> fix;
    if (fixed_file && !step_at_fault)
        fix = find_fix(scene.settings, until, terminal.progress("searching for a fix"), margin);
    if (fix) {
        fixed_file->write(revised_text(scene, fix->settings, arguments.fix));
        fixed_file->commit();
        if (!arguments.json) terminal.print(verdict.text(*fix));
        terminal.say("wrote " + arguments.fix);
    }
    if (arguments.json) {
        Json json = verdict.json();
        json["odds"] = odds ? verdict.json(*odds) : Json();
        if (fixed_file) json["changes"] = fix ? verdict.json(*fix) : Json();
        if (fix) json["margin"] = fix->margin;
        terminal.print(json.dump(2) + '\n');
    }
    if (fixed_file && step_at_fault)
        throw Failure(
            "the step is too coarse to judge these orbits, so no fix was written; shorten it "
            "first");
    if (fixed_file && !fix) {
        throw Failure(fmt::format(
            "no change to the orbits was found that survives, so {} was not written; try "
            "lighter or smaller bodies, or a shorter step",
            arguments.fix));
    }
}

}  // namespace nebula::cli
