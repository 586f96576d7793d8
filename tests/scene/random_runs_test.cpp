#include <fmt/format.h>

#include "core/math/hash.h"
#include "core/text.h"
#include "prediction/recorder.h"
#include "scene/saving.h"
#include "support/support.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

/// A crowded system with ships, plans and belts, in any of the ways that TOML can be laid out.
class RandomSystem {
public:
    explicit RandomSystem(std::uint64_t seed) : random_(seed, 18) {}

    std::string text() {
        make_rules();
        const std::uint64_t massive = 2 + random_.below(5);
        for (std::uint64_t i = 0; i < massive; ++i) add_body(i);
        for (std::uint64_t i = random_.below(4); i > 0; --i)
            add_ship(fmt::format("Ship {}", i), massive);
        for (std::uint64_t i = random_.below(3); i > 0; --i) add_belt(massive);
        return laid_out();
    }

private:
    using Keys = std::vector<std::string>;

    bool one_in(std::uint64_t count) { return random_.below(count) == 0; }
    std::string any_of(const Keys& choices) { return choices[random_.below(choices.size())]; }
    double number(double low, double high) {
        return round_to_digits(random_.uniform(low, high), 4);
    }
    std::string vector(double size) {
        const std::array parts{number(-size, size), number(-size, size), number(-size, size) / 8};
        return fmt::format("[{}]", fmt::join(parts, ", "));
    }
    std::string center(std::uint64_t among) {
        return among > 1 && one_in(4) ? "['B0', 'B1']" : fmt::format("'B{}'", random_.below(among));
    }

    std::string orbit(std::uint64_t among) {
        const Keys keys{"around = " + center(among), fmt::format("periapsis = {}", number(25, 120)),
                        fmt::format("eccentricity = {}", number(0, 0.6)),
                        any_of({"mean_anomaly", "true_anomaly"}) + " = ",
                        fmt::format("{}", number(0, 360))};
        return fmt::format("orbit = {{ {}, {}, {}, {}{} }}", keys[0], keys[1], keys[2], keys[3],
                           keys[4]);
    }

    void make_rules() {
        if (one_in(3)) return;
        const Method method = all_methods[random_.below(all_methods.size())];
        may_pin_any_ = method != Method::wisdom_holman;
        rules_ = {"step = 0.02", "integrator = '" + name_of(method) + "'",
                  "collisions = '" + any_of({"merge", "merge", "destroy"}) + "'"};
    }

    void add_body(std::uint64_t index) {
        Keys keys{fmt::format("name = 'B{}'", index), fmt::format("radius = {}", number(5, 28))};
        const double mass = index == 0 ? 1e7 : std::pow(10, number(3, 6.9));
        keys.push_back(one_in(3) ? fmt::format("gm = {}", mass / 100)
                                 : fmt::format("mass = {}", mass));
        if (index > 0 && one_in(2)) {
            keys.push_back(orbit(index));
        } else if (index > 0) {
            keys.push_back("position = " + vector(220));
            if (!one_in(3)) keys.push_back("velocity = " + vector(25));
        }
        if (one_in(index == 0 ? 3 : 12) && (index == 0 || may_pin_any_))
            keys.emplace_back("pinned = true");
        if (one_in(9)) keys.push_back(any_of({"rogue = true", "kind = 'black_hole'"}));
        tables_["body"].push_back(keys);
    }

    void add_ship(const std::string& name, std::uint64_t massive) {
        Keys keys{"name = '" + name + "'", "kind = 'ship'", orbit(one_in(2) ? 1 : massive)};
        if (one_in(3)) keys.push_back(fmt::format("delta_v_budget = {}", number(0, 9)));
        tables_["body"].push_back(keys);
        double time = 0;
        for (std::uint64_t left = random_.below(4); left > 0; --left) {
            time += number(0.5, 9);
            keys = {"ship = '" + name + "'",
                    "at = " + any_of({"'apoapsis'", "'periapsis'", fmt::format("{}", time),
                                      fmt::format("{}", time)})};
            if (one_in(2)) {
                keys.push_back(fmt::format("delta_v = {}", number(-4, 4)));
            } else {
                keys.push_back("kind = " + any_of({"'vector'", "'vector'", "'set'"}));
                keys.push_back("frame = " + any_of({"'world'", "'ship'", "'orbit'", "'velocity'"}));
                keys.push_back("delta_v = " + vector(4));
            }
            if (one_in(3)) keys.emplace_back("orbits = 1");
            if (one_in(3)) keys.push_back(fmt::format("acceleration = {}", number(0.5, 20)));
            if (one_in(4))
                keys.push_back(fmt::format("relative_to = 'B{}'", random_.below(massive)));
            tables_["maneuver"].push_back(keys);
        }
    }

    void add_belt(std::uint64_t massive) {
        tables_["belt"].push_back({"around = " + center(massive), "count = 5", "inner_radius = 40",
                                   "outer_radius = 90", "eccentricity = 0.5",
                                   "motion = " + any_of({"'rails'", "'particles'"})});
    }

    std::string laid_out() {
        std::string values;
        std::string headed;
        const std::uint64_t style = rules_.empty() ? 4 : random_.below(4);
        if (style == 0) values = fmt::format("system = {{ {} }}\n", fmt::join(rules_, ", "));
        if (style == 1) values = fmt::format("system.{}\n", fmt::join(rules_, "\nsystem."));
        const std::string rules = fmt::format("[system]\n{}\n", fmt::join(rules_, "\n"));
        Keys order{"body", "maneuver", "belt"};
        std::ranges::rotate(order, order.begin() + static_cast<std::ptrdiff_t>(random_.below(3)));
        for (const std::string& key : order) {
            const bool in_braces = one_in(4);
            Keys items;
            for (const Keys& keys : tables_[key]) {
                if (in_braces)
                    items.push_back(fmt::format("{{ {} }}", fmt::join(keys, ", ")));
                else
                    headed += fmt::format("{}[[{}]]\n{}", any_of({"", "\n", "# A note.\n"}), key,
                                          fmt::join(keys, "\n")) +
                              any_of({"\n", "\n", "  # Last.\n"});
            }
            const std::string comma =
                any_of({", ", ",\n  ", ",  # One.\n", "\n, ", " # Two, three.\n, "});
            if (!items.empty()) values += fmt::format("{} = [{}]\n", key, fmt::join(items, comma));
        }
        std::string text = values + (style == 2 ? rules : "") + headed + (style == 3 ? rules : "");
        if (one_in(2)) text.pop_back();
        if (!one_in(4)) return text;
        std::string windows(byte_order_mark);
        for (const char c : text) windows += c == '\n' ? "\r\n" : std::string(1, c);
        return windows;
    }

    Random random_;
    Keys rules_;
    bool may_pin_any_ = true;
    std::map<std::string, std::vector<Keys>> tables_;
};

struct Tally {
    std::size_t impacts = 0;
    std::size_t burns = 0;
    std::size_t left_out = 0;
};

void expect_same_end(std::string text, Random random, Tally& tally) {
    constexpr double end = 40;
    Simulation whole(scene_of(text).system);
    std::vector<double> stops{random.uniform(0, 3), random.uniform(0, end), end};
    Recorder recorder(
        whole,
        [&](const Event& event) {
            tally.impacts += event.kind == EventKind::impact ? 1 : 0;
            // At the very moment of some events, and in the middle of burns.
            if ((event.kind == EventKind::impact || event.kind == EventKind::maneuver) &&
                random.below(3) == 0)
                stops.push_back(
                    std::min(event.time + 0.05 * static_cast<double>(random.below(2)), end));
        },
        PathOptions{});
    recorder.advance_to(end);
    for (const ManeuverReport& report : recorder.maneuvers())
        ++(report.failure.empty() ? tally.burns : tally.left_out);

    std::ranges::sort(stops);
    for (const double stop : stops) {
        const Scene scene = scene_of(text);
        std::vector<std::string> notices;
        Simulation part = start_simulation(scene, notices);
        ASSERT_THAT(notices, testing::IsEmpty()) << stop;
        part.advance_to(stop);
        text = saved_text(scene, part, "s.toml");
        if (stop == end) {
            EXPECT_TRUE(state_bytes(part) == state_bytes(whole));
        }
    }
}

TEST(Property, AnyCollidingSystemRunsSavesLoadsAndGoesOnToTheSameEnd) {
    const char* wanted = std::getenv("NEBULA_SEEDS");
    const std::uint64_t count = wanted != nullptr ? std::stoull(wanted) : 300;
    Tally tally;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        const std::string text = RandomSystem(seed).text();
        SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, text));
        EXPECT_NO_THROW(expect_same_end(text, Random(seed, 19), tally));
    }
    // The systems are as eventful as they are meant to be.
    EXPECT_GT(tally.impacts, 2 * count);
    EXPECT_GT(tally.burns, count / 4);
    EXPECT_GT(tally.left_out, count / 4);
}

}  // namespace
}  // namespace nebula::test
