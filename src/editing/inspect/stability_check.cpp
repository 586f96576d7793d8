#include "editing/inspect/stability_check.h"

#include <fmt/core.h>

#include "core/text.h"
#include "document/settings_edits.h"
#include "editing/play/playback.h"
#include "simulation/analysis/diagnosis.h"
#include "simulation/analysis/odds.h"

namespace nebula {

double usual_check_span(const System& system) {
    double longest = 0;
    for (const auto& orbit : osculating_orbits(system)) {
        if (orbit && orbit->elements.eccentricity < 0.9)
            longest = std::max(longest, orbit->elements.period(orbit->mu));
    }
    return round_to_digits(longest > 0 ? 20 * longest : 1000, 2);
}

StabilityVerdict judge_stability(const Revision& revision, double span, const Progress& progress) {
    const System& system = revision.system();
    const Family family(revision.settings(), system);
    const StabilityReport report = check_stability(start_of(revision), family, system.time + span,
                                                   Stop::at_the_end, progress.part(0, 0.5));
    const auto when = [&](double time) {
        return format_quantity(time, Dimension::time, system.units);
    };
    const bool coarse = is_step_at_fault(system, report);
    StabilityVerdict verdict{
        report.survived(), !report.survived() && !coarse,
        fmt::format("{} {} to time {}.", system.name,
                    report.survived() ? "survives" : "does not survive", when(report.reached))};
    if (coarse)
        verdict.details = "The step is too coarse to judge these orbits. Shorten it first.\n\n";
    if (report.survived())
        verdict.details +=
            "Nothing collides or is thrown out, no moon is lost, and no orbits cross or change "
            "much in size.";
    const Diagnosis diagnosis(system, family);
    for (std::size_t i = 0; i < std::min<std::size_t>(report.failures.size(), 6); ++i) {
        const StabilityFailure& failure = report.failures[i];
        verdict.details +=
            fmt::format("At time {}, {} {} {}. Likely cause: {}.\n\n", when(failure.time),
                        system.bodies[failure.body].name, verb_of(failure.what),
                        system.bodies[failure.other].name, diagnosis.likely_cause(failure));
    }
    if (report.failures.size() > 6)
        verdict.details += fmt::format("And {} more.", report.failures.size() - 6);
    verdict.details = trim(verdict.details);
    if (const std::size_t copies = usual_copies(system); copies > 1 && !coarse) {
        const Odds odds = find_odds(system, family, report, system.time + span, copies,
                                    usual_spread, progress.part(0.5, 1));
        verdict.details += "\n\n";
        verdict.details += trim(describe(odds, system, system.time + span));
        verdict.can_be_fixed = odds.survivors() < copies;
    }
    return verdict;
}

Fix search_fix(const Revision& revision, double span, const Progress& progress) {
    auto fix = find_fix(revision.settings(), revision.system().time + span, progress, usual_margin);
    if (!fix)
        throw Failure(
            "no change to the orbits was found that survives; try lighter or smaller bodies, or a "
            "shorter step");
    return std::move(*fix);
}

std::string describe(const Fix& fix, const System& system) {
    std::string text;
    for (const OrbitChange& change : fix.changes)
        text += fmt::format("{}: {}\n", system.bodies[change.body].name,
                            describe(change, system.units, "→"));
    return text;
}

void apply_fix(Revision& revision, const Fix& fix) {
    revision.apply(revision.root(),
                   edits_between(system_file_table(), &revision.settings(), &fix.settings));
}

}  // namespace nebula
