#include "export/plots/orbit_plot.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "core/text.h"
#include "export/plots/xml_text.h"
#include "scene/appearance.h"

namespace nebula {
namespace {

constexpr double page = 1000;
constexpr double margin = 90;
constexpr double font_size = 14;
constexpr std::size_t most_labels = 60;
constexpr std::size_t most_rocks = 3000;

struct Box {
    Vec2 low{HUGE_VAL};
    Vec2 high{-HUGE_VAL};

    void include(const Vec2& point, double radius = 0) {
        low = glm::min(low, point - radius);
        high = glm::max(high, point + radius);
    }
    bool overlaps(const Box& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
               other.low.y < high.y;
    }
};

class Plot {
public:
    Plot(const Scene& scene, const Simulation& simulation, const std::vector<Path>& paths,
         const Center& reference, std::optional<double> radius)
        : scene_(scene), simulation_(simulation), paths_(paths), reference_(reference) {
        fit(radius);
    }

    std::string draw() {
        add(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" width="{0}" height="{0}" )"
            R"(font-family="sans-serif" font-size="{1}">)",
            page, font_size);
        add(R"(<rect width="{0}" height="{0}" fill="#0b0e17"/>)", page);
        draw_belts();
        for (const Path& path : paths_) draw_path(path);
        for (const Path& path : paths_) draw_body(path);
        draw_captions();
        for (const Path& path : std::span(paths_).first(std::min(paths_.size(), most_labels)))
            draw_label(path);
        add("</svg>");
        return std::move(svg_);
    }

private:
    template <class... Values>
    void add(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to(std::back_inserter(svg_), format, std::forward<Values>(values)...);
        svg_ += '\n';
    }

    const Body& body_of(const Path& path) const { return simulation_.system().bodies[path.body()]; }
    std::string color_of(const Path& path) const { return to_hex(body_color(scene_, path.body())); }
    std::string time_text(double time) const {
        return format_quantity(time, Dimension::time, scene_.system.units);
    }
    Vec2 on_page(const Vec3& point) const {
        return (Vec2(point) - center_) * Vec2(scale_, -scale_) + page / 2;
    }
    Vec3 origin() const { return simulation_.center_now(reference_).position; }
    Vec2 end_of(const Path& path) const {
        const bool alive = simulation_.is_alive(path.body());
        return on_page(alive ? simulation_.state(path.body()).position - origin()
                             : path.points().back().state.position);
    }
    double size_of(const Path& path) const {
        return std::max(body_of(path).radius * scale_, body_of(path).mass > 0 ? 3.5 : 2);
    }

    /// Relative to a body that has satellites, the plot is about them; anything else is far away.
    void fit(std::optional<double> radius) {
        std::vector<bool> framed(scene_.system.bodies.size(), true);
        if (!reference_.empty()) {
            const auto orbits = osculating_orbits(scene_.system);
            const auto circles = [&](const auto& orbit) {
                return orbit && includes(reference_, orbit->primary);
            };
            const auto has_orbit = [&](std::size_t body) { return orbits[body].has_value(); };
            if (std::ranges::all_of(reference_, has_orbit) &&
                std::ranges::any_of(orbits, circles)) {
                for (std::size_t i = 0; i < framed.size(); ++i)
                    framed[i] = includes(reference_, i) || circles(orbits[i]);
            }
        }
        Box box;
        for (const Path& path : paths_) {
            if (!framed[path.body()]) continue;
            for (const Vec3& point : path.polyline()) box.include(point);
            box.include(path.points().back().state.position, body_of(path).radius);
        }
        for (std::size_t belt = 0; belt < scene_.system.belts.size(); ++belt) {
            const auto count =
                static_cast<std::size_t>(simulation_.system().belts[belt].settings.count);
            for (std::size_t i = 0; i < std::min(count, most_rocks); ++i) {
                if (const auto rock = simulation_.rock(belt, i))
                    rocks_.emplace_back(simulation_.system().belts[belt].settings.color,
                                        rock->state.position - origin());
            }
            const Belt& now = simulation_.system().belts[belt];
            if (count > 0 && framed[now.around.front()])
                box.include(simulation_.center_now(now.around).position - origin(),
                            now.settings.outer_radius);
        }
        for (const Swarm& swarm : simulation_.swarms()) {
            for (std::size_t i = 0; i < swarm.grains->size();
                 i += 1 + swarm.grains->size() / most_rocks)
                rocks_.emplace_back(swarm_color(swarm.settings),
                                    (*swarm.grains)[i].state.position - origin());
            if (!swarm.grains->empty())
                box.include(median_place(swarm) - origin(), reach_of(swarm));
        }
        if (radius) box = {Vec2(-*radius), Vec2(*radius)};
        if (box.low.x > box.high.x) box.include(Vec2(0));
        const double size = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
        center_ = (box.low + box.high) / 2.0;
        scale_ = (page - 2 * margin) / (size > 0 ? size : 1);
    }

    static bool is_on_page(const Vec2& point) {
        return point.x > 0 && point.x < page && point.y > 0 && point.y < page;
    }

    void draw_belts() {
        for (const auto& [color, position] : rocks_) {
            const Vec2 at = on_page(position);
            if (!is_on_page(at)) continue;
            add(R"(<circle cx="{:.1f}" cy="{:.1f}" r=".8" fill="{}"/>)", at.x, at.y, to_hex(color));
        }
    }

    void draw_path(const Path& path) {
        const std::vector<PathPoint>& points = path.points();
        std::string curve;
        bool pen_down = false;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const double third = (points[i].time - points[i - 1].time) / 3;
            const State& from = points[i - 1].state;
            const State& to = points[i].state;
            const std::array c{on_page(from.position),
                               on_page(from.position + from.velocity * third),
                               on_page(to.position - to.velocity * third), on_page(to.position)};
            Box box;
            for (const Vec2& point : c) box.include(point);
            if (!box.overlaps({Vec2(0), Vec2(page)})) {
                pen_down = false;
                continue;
            }
            if (!std::exchange(pen_down, true))
                curve += fmt::format("M{:.1f} {:.1f}", c[0].x, c[0].y);
            curve += fmt::format("C{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}", c[1].x, c[1].y,
                                 c[2].x, c[2].y, c[3].x, c[3].y);
        }
        if (curve.empty()) return;
        add(R"(<path fill="none" stroke="{}" stroke-width="1.2" stroke-opacity=".8" d="{}"><title>{}</title></path>)",
            color_of(path), curve, xml_text(body_of(path).name));
    }

    void draw_body(const Path& path) {
        const Vec2 at = end_of(path);
        if (!is_on_page(at)) return;
        if (simulation_.is_alive(path.body()) || path.is_full()) {
            add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}"/>)", at.x, at.y,
                size_of(path), color_of(path));
        } else {
            add(R"(<path d="M{:.1f} {:.1f}l10 10m0 -10l-10 10" stroke="#ff6b5e" stroke-width="2"/>)",
                at.x - 5, at.y - 5);
        }
    }

    /// Beside the body if there is room, or else farther out on a leader line.
    void draw_label(const Path& path) {
        const Vec2 at = end_of(path);
        if (!is_on_page(at)) return;
        std::string text = body_of(path).name;
        const std::string ended = time_text(path.points().back().time);
        if (path.is_full()) {
            text += fmt::format(" (drawn to {})", ended);
        } else if (!simulation_.is_alive(path.body())) {
            text += fmt::format(" ({} at {})",
                                simulation_.system().tidal_breakup ? "gone" : "impact", ended);
        }
        const Vec2 half(
            0.31 * font_size * static_cast<double>(std::ranges::count_if(text, starts_character)),
            0.6 * font_size);
        for (int attempt = 0; attempt < 96; ++attempt) {
            const Vec2 way(std::cos((attempt - 1) * pi / 4), std::sin((attempt - 1) * pi / 4));
            const int ring = attempt / 8;
            const Vec2 tip = at + way * (size_of(path) + 3 + 16 * ring);
            const Vec2 middle = tip + half * glm::round(way);
            const Box box{middle - half, middle + half};
            const auto blocks = [&](const Box& other) { return box.overlaps(other); };
            const auto covers = [&](const Path& other) {
                return &other != &path && box.overlaps({end_of(other) - 4.0, end_of(other) + 4.0});
            };
            if (!is_on_page(box.low) || !is_on_page(box.high) ||
                std::ranges::any_of(taken_, blocks) || std::ranges::any_of(paths_, covers))
                continue;
            taken_.push_back(box);
            if (ring > 0) {
                add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width=".6"/>)",
                    at.x, at.y, tip.x, tip.y, color_of(path));
            }
            add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle" fill="{}" stroke="#0b0e17" stroke-width="3" paint-order="stroke">{}</text>)",
                middle.x, middle.y + 0.35 * font_size, color_of(path), xml_text(text));
            return;
        }
    }

    void draw_captions() {
        const System& system = scene_.system;
        add(R"(<text x="24" y="36" font-size="20" fill="#e8ebf2">{}</text>)",
            xml_text(system.name));
        add(R"(<text x="24" y="58" fill="#8d96aa">time {} to {}, seen from the north{}</text>)",
            time_text(system.time), time_text(simulation_.time()),
            reference_.empty() ? ""
                               : ", relative to " + xml_text(center_label(system, reference_)));
        // The longest of 1, 2 or 5 times a power of ten that is at most a fifth of the page.
        const double longest = page / 5 / scale_;
        const double unit = system.units == Units::game || longest < 2e4 ? 1
                            : longest < 0.1 * si::au                     ? 1e3
                                                                         : si::au;
        const double decade = std::pow(10, std::floor(std::log10(longest / unit))) * unit;
        const double bar = decade * (longest >= 5 * decade ? 5 : longest >= 2 * decade ? 2 : 1);
        add(R"(<path d="M24 {}v6h{:.1f}v-6" fill="none" stroke="#e8ebf2"/>)", page - 30,
            bar * scale_);
        add(R"(<text x="30" y="{}" fill="#e8ebf2">{}</text>)", page - 36,
            format_quantity(bar, Dimension::length, system.units));
        taken_ = {{{0, 0}, {page, 66}}, {{0, page - 54}, {240, page}}};
    }

    const Scene& scene_;
    const Simulation& simulation_;
    const std::vector<Path>& paths_;
    const Center& reference_;
    std::vector<std::pair<Color, Vec3>> rocks_;
    Vec2 center_{0};
    double scale_ = 1;
    std::vector<Box> taken_;
    std::string svg_;
};

}  // namespace

std::string plot_orbits(const Scene& scene, const Simulation& simulation,
                        const std::vector<Path>& paths, const Center& reference,
                        std::optional<double> radius) {
    return Plot(scene, simulation, paths, reference, radius).draw();
}

}  // namespace nebula
