#include "editing/play/sky_guide.h"

#include "core/text.h"
#include "editing/session.h"

namespace nebula {

SkyGuide::SkyGuide(const Session& session, std::size_t body, std::optional<double> span,
                   std::optional<Vec3> place)
    : start_(session.player().last_change()),
      lights_(session.view().sky_lights()),
      run_number_(session.player().run_number()) {
    const auto number = session.player().live_number(body);
    if (!number) throw InputError("this body has had an impact; stop the run, or select another");
    const double now = session.player().simulation().time();
    request_ = {*number, span ? std::optional(now + *span) : std::nullopt, place, now};
}

bool SkyGuide::holds_for(const Session& session) const {
    return session.player().run_number() == run_number_;
}

void SkyGuide::show(Session& session, const SkyEvent& event) const {
    session.player().seek(event.best_time());
    // Play then shows the rest of it in about a minute.
    const auto [from, to] = stretch_to_show(event, almanac().heavens.home().spin);
    if (to > from) session.player().set_time_scale(round_to_digits((to - from) / 120, 1));
    session.view().watch(request_.observer, event, event.sighting ? request_.place : std::nullopt);
}

}  // namespace nebula
