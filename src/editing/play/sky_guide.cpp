#include "editing/play/sky_guide.h"

#include "core/text.h"
#include "editing/session.h"

namespace nebula {

SkyGuide::SkyGuide(const Session& session, std::size_t body, std::optional<double> span,
                   std::optional<Vec3> place)
    : start_(session.player().simulation()),
      lights_(session.view().sky_lights()),
      run_number_(session.player().run_number()) {
    const auto number = session.player().live_number(body);
    if (!number) throw InputError("this body has had an impact; stop the run, or select another");
    request_ = {*number, span ? std::optional(start_.time() + *span) : std::nullopt, place};
}

bool SkyGuide::holds_for(const Session& session) const {
    return session.player().run_number() == run_number_;
}

Simulation SkyGuide::run_to(const SkyEvent& event, const Progress& progress) const {
    Simulation run = start_;
    run.advance_to(event.best_time(), progress);
    return run;
}

void SkyGuide::show(Session& session, const SkyEvent& event, Simulation run) const {
    session.player().jump_to(std::move(run));
    // Play then shows the rest of it in about a minute.
    const auto [from, to] = stretch_to_show(event, almanac().heavens.home().spin);
    if (to > from) session.player().set_time_scale(round_to_digits((to - from) / 120, 1));
    session.view().watch(request_.observer, event, event.sighting ? request_.place : std::nullopt);
}

}  // namespace nebula
