#include "editing/play/run_record.h"

#include <algorithm>
#include <ranges>

namespace nebula {

void RunRecord::note_change(RunMoment moment) {
    std::erase_if(marks_, [&](const Mark& mark) { return mark.moment.time() >= moment.time(); });
    marks_.push_back({std::move(moment), true});
    thin_out();
}

void RunRecord::note_progress(const RunMoment& moment) {
    const RunMoment& last = marks_.back().moment;
    if (moment.time() <= last.time() ||
        moment.simulation.steps_taken() < last.simulation.steps_taken() + stride_)
        return;
    marks_.push_back({moment});
    thin_out();
}

void RunRecord::thin_out() {
    const System& system = marks_.back().moment.simulation.system();
    std::size_t rows = system.bodies.size() + grain_count(system);
    for (const Belt& belt : system.belts) rows += particle_count(belt);
    const std::size_t most = std::clamp<std::size_t>(200'000 / (rows + 1), 4, 64);
    if (marks_.size() <= most) return;
    if (static_cast<std::size_t>(std::ranges::count(marks_, true, &Mark::is_change)) > most / 2) {
        marks_.erase(marks_.begin(),
                     std::ranges::find(marks_.begin() + 1, marks_.end(), true, &Mark::is_change));
        return;
    }
    bool drops = false;
    std::erase_if(marks_, [&](const Mark& mark) { return !mark.is_change && (drops = !drops); });
    stride_ *= 2;
}

const RunMoment& RunRecord::before(double time) const {
    const auto next = std::ranges::upper_bound(marks_, time, {},
                                               [](const Mark& mark) { return mark.moment.time(); });
    return std::max(next, marks_.begin() + 1)[-1].moment;
}

const RunMoment& RunRecord::last_change(double time) const {
    for (const Mark& mark : std::views::reverse(marks_)) {
        if (mark.is_change && mark.moment.time() <= time) return mark.moment;
    }
    return marks_.front().moment;
}

const RunMoment* RunRecord::next_change(double time) const {
    const auto found = std::ranges::find_if(
        marks_, [&](const Mark& mark) { return mark.is_change && mark.moment.time() > time; });
    return found == marks_.end() ? nullptr : &found->moment;
}

std::vector<Simulation> RunRecord::runs_between(double from, double to) const {
    std::vector runs{before(from).simulation};
    for (const RunMoment* next = next_change(runs.front().time());
         next != nullptr && next->time() <= to; next = next_change(next->time()))
        runs.push_back(next->simulation);
    return runs;
}

}  // namespace nebula
