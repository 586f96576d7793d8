#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prediction/path.h"
#include "simulation/run/simulation.h"

namespace nebula {

/// Where a ship is going, with its plan. It is the simulation's own future, bit for bit. Bodies are
/// named, since it outlasts their numbers.
struct Course {
    struct Mark {
        EventKind kind = EventKind::impact;
        double time = 0;
        Vec3 position{0};        ///< On its leg.
        std::string other;       ///< What it is an apsis of, passes or hits.
        double altitude = 0;     ///< Above that one's radius.
        Fate fate = Fate::none;  ///< Of an impact, which may be a landing.

        std::string meeting() const {
            return (fate == Fate::landed ? "Lands on " : "Hits ") + other;
        }
    };

    /// A new one starts where it escapes from the center, or burns near another body.
    struct Leg {
        Names center;  ///< Its points are relative to this Center.
        Path path;
        std::vector<Mark> marks;
    };

    /// The conic that it is on after its last burn, or now if it has no plan.
    struct Orbit {
        std::string primary;  ///< Or the label of a pair, whose radius is 0.
        double primary_radius = 0;
        double period = 0;
        Elements elements;
    };

    /// How it passes its target.
    struct Aim {
        /// At its closest. The places are on one of the course's legs.
        struct Approach {
            double time = 0;
            std::size_t leg = 0;
            Vec3 ship{0};
            Vec3 target{0};
            double distance = 0;  ///< Between centers.
            double speed = 0;
            bool hits = false;
        };
        /// Where it goes through the plane of the target's orbit.
        struct Crossing {
            double time = 0;
            std::size_t leg = 0;
            Vec3 position{0};
            double angle = 0;  ///< Between the planes, in degrees. It is negative on the way south.
        };

        std::string target;
        double radius = 0;
        std::optional<Approach> approach;
        std::vector<Crossing> crossings;
        std::optional<Leg> visit;  ///< The stretch around that approach, as the target sees it.
    };

    std::vector<Leg> legs;
    std::optional<Aim> aim;
    std::vector<ManeuverReport> maneuvers;
    std::optional<Orbit> orbit;
    bool cut_short = false;

    /// The first close pass or impact after this time.
    const Mark* next_encounter(double time) const;
};

struct CourseOptions {
    /// With none, it goes on to once around after the last burn.
    std::optional<double> span;
    std::optional<Center> reference;  ///< The center of all of it, in one leg.
    std::int64_t most_steps = 2'000'000;
    std::optional<std::string> target;  ///< One that is not there is ignored.
    double aims_from = -HUGE_VAL;       ///< Earlier approaches and crossings do not count.
};

/// Throws Canceled, or Failure if the run cannot go on.
Course plot_course(Simulation simulation, std::size_t ship, const CourseOptions& options = {},
                   const Progress& progress = {});

/// Runs until the ship has no plan left, or is gone. Returns what became of its maneuvers.
std::vector<ManeuverReport> fly_plan(Simulation& simulation, std::size_t ship,
                                     const Progress& progress = {});

/// For people: periapsis, apoapsis and period on one line, and on another the next encounter after
/// `time`.
std::string describe(const Course& course, double time, Units units);

/// "Closest to Moon: 200 km above it, at 2.4 km/s".
std::string describe(const Course::Aim& aim, Units units);

}  // namespace nebula
