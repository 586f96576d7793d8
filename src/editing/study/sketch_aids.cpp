#include <fmt/core.h>

#include "core/text.h"
#include "editing/session.h"
#include "editing/study/sketch.h"
#include "editing/study/sketching.h"
#include "gravity/plain_gravity.h"
#include "simulation/model/family.h"

namespace nebula {
namespace {

/// More would hide the system.
constexpr std::size_t most_aided = 40;

class AidSketcher {
public:
    AidSketcher(const Session& session, double scale, Sketch& sketch)
        : session_(session),
          lens_{session.view().navigator().camera(), scale},
          system_(session.player().simulation().snapshot()),
          orbits_(osculating_orbits(system_)),
          sketch_(sketch) {}

    void add_all(const StudyOptions& options) {
        for (std::size_t body = 0; body < std::min(system_.bodies.size(), most_aided); ++body) {
            if (!orbits_[body]) continue;
            const bool is_subject = system_.bodies[body].name == session_.study().subject();
            if (options.shows(Aid::swept_areas) && is_subject) add_wedges(body);
            if (options.shows(Aid::arrows)) add_arrows(body, is_subject);
            if (system_.bodies[body].mass == 0) continue;
            if (options.shows(Aid::hill_spheres)) add_hill_sphere(body);
            if (options.shows(Aid::centers_of_mass)) add_center({orbits_[body]->primary, body});
        }
        if (options.shows(Aid::roche_limits)) add_roche_limits();
        const auto pair =
            options.shows(Aid::lagrange_points) ? session_.study().pair() : std::nullopt;
        for (int number = 1; pair && number <= 5; ++number)
            sketch_.notes.push_back({pair->lagrange_point(number).position,
                                     fmt::format("L{}", number), color_of(0x7fe0d4),
                                     Sketch::Mark::cross});
    }

private:
    Vec3 place(std::size_t body) const { return system_.bodies[body].state.position; }
    bool is_apart(std::size_t body) const {
        return lens_.pixels(place(body), length(orbits_[body]->state.position)) > 25;
    }

    void add_ring(const Vec3& center, double radius, std::uint32_t color, const std::string& text) {
        if (lens_.pixels(center, radius) < 12) return;
        sketch_.strokes.push_back(
            {lens_.outline(center, radius), color_of(color), Sketch::Style::dashed});
        if (!sketch_.strokes.back().points.empty())
            sketch_.notes.push_back(
                {sketch_.strokes.back().points[sketch_.strokes.back().points.size() / 8], text,
                 color_of(color)});
    }

    void add_hill_sphere(std::size_t body) {
        const double radius =
            hill_radius(length(orbits_[body]->state.position), system_.bodies[body].mass,
                        center_mass(system_, orbits_[body]->center));
        add_ring(place(body), radius, 0x8fb4ff,
                 "Hill sphere, " + format_quantity(radius, Dimension::length, system_.units));
    }

    /// For each body's innermost satellite, or with none for one as dense as itself.
    void add_roche_limits() {
        for (std::size_t host = 0; host < std::min(system_.bodies.size(), most_aided); ++host) {
            const Body* guest = &system_.bodies[host];
            double nearest = HUGE_VAL;
            for (std::size_t body = 0; body < orbits_.size(); ++body) {
                const bool counts = orbits_[body] && orbits_[body]->primary == host &&
                                    system_.bodies[body].mass > 0 &&
                                    system_.bodies[body].radius > 0;
                if (counts && distance(place(body), place(host)) < nearest)
                    std::tie(guest, nearest) =
                        std::pair(&system_.bodies[body], distance(place(body), place(host)));
            }
            if (guest->mass == 0) continue;
            const double radius =
                roche_limit(guest->radius, guest->mass, system_.bodies[host].mass);
            add_ring(
                place(host), radius, 0xff8a70,
                fmt::format("Roche limit{}, {}", nearest < HUGE_VAL ? " for " + guest->name : "",
                            format_quantity(radius, Dimension::length, system_.units)));
        }
    }

    void add_center(const Center& pair) {
        if (is_apart(pair.back()))
            sketch_.notes.push_back({center_state(system_, pair).position,
                                     center_label(system_, pair), color_of(0xe8e0a0),
                                     Sketch::Mark::cross});
    }

    /// Both are relative to what it goes around, and as long as they would be on a circle of the
    /// orbit's size.
    void add_arrows(std::size_t body, bool with_numbers) {
        if (!is_apart(body)) return;
        const Osculation& orbit = *orbits_[body];
        const std::vector<State> states = states_of(system_);
        std::vector<double> gms(states.size());
        std::ranges::transform(system_.bodies, gms.begin(), &Body::gm);
        const auto pull_on = [&](std::size_t pulled) {
            return State{system_.bodies[pulled].pinned
                             ? Vec3(0)
                             : plain::pull_at(place(pulled), gms, states.data())};
        };
        const Vec3 pull = (center_state(system_, orbit.travelers, pull_on) -
                           center_state(system_, orbit.center, pull_on))
                              .position;
        const double size =
            std::min(std::abs(orbit.elements.semi_major_axis()), 20 * length(orbit.state.position));
        const auto add = [&](const Vec3& vector, double usual, std::uint32_t color,
                             Dimension dimension) {
            const double pixels = std::min(45 * length(vector) / usual, 200.0);
            if (!(pixels > 0)) return;
            const Vec3 tip =
                place(body) + normalize(vector) * (pixels / lens_.pixels(place(body), 1));
            sketch_.strokes.push_back({{place(body), tip}, color_of(color), Sketch::Style::arrow});
            if (with_numbers)
                sketch_.notes.push_back({tip,
                                         format_quantity(length(vector), dimension, system_.units),
                                         color_of(color)});
        };
        add(orbit.state.velocity, std::sqrt(orbit.mu / size), 0x62b8ff, Dimension::speed);
        add(pull, orbit.mu / (size * size), 0xff6f61, Dimension::acceleration);
    }

    /// Every second one of the last twelve twelfths of an orbit.
    void add_wedges(std::size_t body) {
        const Trace& trace = session_.study().trace();
        const std::size_t primary = orbits_[body]->primary;
        const Trace::Track* own = trace.track_of(system_.bodies[body].name);
        const Trace::Track* host = trace.track_of(system_.bodies[primary].name);
        if (own == nullptr || host == nullptr) return;
        const double each = session_.study().orbit_time() / 12;
        const double start = session_.player().last_change().time();
        const auto last = std::llround(std::floor((system_.time - start) / each));
        for (auto number = std::max(last - 11, 0LL); number <= last; ++number) {
            if (number % 2 == 1) continue;
            const double from = start + static_cast<double>(number) * each;
            const double to = std::min(from + each, system_.time);
            Sketch::Stroke wedge{{place(primary)}, color_of(0xffc857), Sketch::Style::filled};
            for (int part = 0; part <= 48; ++part) {
                const double time = std::lerp(from, to, part / 48.0);
                const auto there = trace.state_at(*own, time);
                const auto center = trace.state_at(*host, time);
                if (there && center)
                    wedge.points.push_back(place(primary) + there->position - center->position);
            }
            if (wedge.points.size() < 50) continue;
            const double area = trace.area_at(*own, to) - trace.area_at(*own, from);
            if (number < last)
                sketch_.notes.push_back(
                    {glm::mix(place(primary), wedge.points[25], 0.8),
                     measure_text(round_to_digits(area, 3), Measure::swept_area, system_.units),
                     wedge.color});
            sketch_.strokes.push_back(std::move(wedge));
        }
    }

    const Session& session_;
    SketchLens lens_;
    System system_;
    Osculations orbits_;
    Sketch& sketch_;
};

}  // namespace

void sketch_aids(const Session& session, double scale, Sketch& sketch) {
    const StudyOptions& options = session.study().options();
    if (!options.aids.empty() && session.now().is_system() && !session.view().navigator().walker())
        AidSketcher(session, scale, sketch).add_all(options);
}

}  // namespace nebula
