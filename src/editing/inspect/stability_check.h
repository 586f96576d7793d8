#pragma once

#include "core/work/progress.h"
#include "editing/project/revision.h"
#include "simulation/analysis/orbit_fix.h"

/// The stability check and its fix, in words for the editor.
namespace nebula {

/// Twenty times the longest period of what is bound.
double usual_check_span(const System& system);

struct StabilityVerdict {
    bool survived = false;
    bool can_be_fixed = false;  ///< It or a copy failed, and not for want of a shorter step.
    std::string headline;
    std::string details;
};

StabilityVerdict judge_stability(const Revision& revision, double span,
                                 const Progress& progress = {});

/// Throws Failure if none is found.
Fix search_fix(const Revision& revision, double span, const Progress& progress = {});

/// A line for each orbit that changes.
std::string describe(const Fix& fix, const System& system);

/// To the revision that it was found for.
void apply_fix(Revision& revision, const Fix& fix);

}  // namespace nebula
