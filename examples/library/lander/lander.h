// The game's rules. It knows nothing of windows, so a program can play it as well as a person.
#pragma once

#include <string>
#include <vector>

#include "vec.h"

/// Each is from -1 to 1, but for the engine, which is from 0.
struct Controls {
    double engine = 0;
    double forward = 0;
    double right = 0;
    double turn = 0;
    double look_up = 0;
    bool door = false;  ///< Leaves the ship, or boards it.
};

/// Places are in the planet's own frame, in meters.
class Lander {
public:
    static constexpr double gravity = 5;
    static constexpr double engine_push = 12;
    static constexpr double side_push = 3;

    explicit Lander(std::int64_t seed);
    explicit Lander(const std::string& saved);
    Lander(const Lander&) = delete;
    Lander& operator=(const Lander&) = delete;

    std::string save() const;
    void play(const Controls& controls, double seconds);

    const nebula::Planet& planet() const { return planet_; }
    bool is_wrecked() const { return system_.body(ship_).alive == 0; }
    bool is_walking() const { return pilot_.walks; }
    /// As it last was, if it is wrecked.
    const nebula_ship& ship() const { return seen_; }
    double heading() const { return pilot_.heading; }

    Vec eye() const;
    Vec gaze() const;
    Vec to_sun() const;

    /// What has happened since the last call.
    std::vector<std::string> take_news() { return std::exchange(news_, {}); }

private:
    /// What the library does not know of, and so does not save.
    struct Pilot {
        bool walks = false;
        Vec feet;
        double heading = 1.5;
        double pitch = -0.25;
    };

    Lander(nebula::System system, const Pilot& pilot);
    static Pilot pilot_in(const std::string& saved);
    Vec on_ground(const Vec& place) const;
    void walk(const Controls& controls, double seconds);

    nebula::System system_;
    std::size_t world_;
    std::size_t ship_;
    nebula::Planet planet_;
    nebula_ship seen_{};
    Pilot pilot_;
    std::vector<std::string> news_;
};
