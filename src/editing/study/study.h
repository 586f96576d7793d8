#pragma once

#include <set>

#include "editing/play/player.h"
#include "editing/selection.h"
#include "study/pair.h"
#include "study/trace.h"

namespace nebula {

struct StudyOptions {
    std::set<Aid> aids;
    std::optional<std::string>
        pair;  ///< Its lighter body, for the Lagrange points and the turning frame.

    bool graphs = false;  ///< Whether anyone looks at the graph.
    std::vector<Measure> measures{Measure::speed};
    Measure against = Measure::time;
    bool all_bodies = false;
    bool logarithmic = false;
    std::optional<double> span;  ///< Before and after the present. By default, one orbit.

    bool shows(Aid aid) const { return aids.contains(aid); }
    bool operator==(const StudyOptions&) const = default;
};

/// What a session measures: the past and the future of its run, for graphs and trails. They are
/// worked out in the background from the player's record, so nothing piles up while it plays.
class Study {
public:
    /// What it is given by reference must outlive it.
    Study(const Project& project, const Player& player, const Selection& selection,
          ChangeSignal& changes, const Host& host)
        : project_(project),
          player_(player),
          selection_(selection),
          changes_(changes),
          worker_(host) {}

    const StudyOptions& options() const { return options_; }
    void set_options(StudyOptions options);
    /// Those that need a pair take the selected body's. Throws InputError if it has none.
    void show(Aid aid, bool shown);

    /// The selected body, or the one that last was, or else the first that goes around another.
    const std::string& subject() const { return subject_; }
    /// As it is now. Nothing if there is none.
    std::optional<BodyPairing> pair() const;
    /// The subject's period when the run was last changed, or a time that stands in for one.
    double orbit_time() const { return orbit_time_; }

    const Trace& trace() const { return trace_; }

    /// Returns whether a new trace has come in.
    bool update();
    void wait() { worker_.wait(); }

private:
    void choose_subject(const System& system, const Osculations& orbits);
    void renew();

    const Project& project_;
    const Player& player_;
    const Selection& selection_;
    ChangeSignal& changes_;

    StudyOptions options_;
    std::string subject_;
    double orbit_time_ = 1;
    Trace trace_;

    /// What the subject was chosen for, and the first time of the trace that was last asked for.
    std::optional<std::tuple<std::uint64_t, Selection, double>> chosen_for_;
    std::optional<double> asked_from_;
    Background<Trace> worker_;
};

}  // namespace nebula
