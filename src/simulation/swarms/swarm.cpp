#include "simulation/swarms/swarm.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/text.h"
#include "simulation/model/system_settings.h"

namespace nebula {
namespace {

using GrainNumbers = std::array<double, 9>;

std::optional<GrainNumbers> numbers_in(std::string_view line) {
    GrainNumbers numbers{};
    for (double& number : numbers) {
        line = trim(line);
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        const auto read = parse_number(word);
        if (!read || !(std::abs(*read) <= largest_quantity)) return std::nullopt;
        number = *read;
        line.remove_prefix(word.size());
    }
    return trim(line).empty() ? std::optional(numbers) : std::nullopt;
}

template <class Measure>
double median_of(const GrainList& grains, const Measure& measure) {
    std::vector<double> values;
    // An odd stride meets each part of a galaxy.
    for (std::size_t i = 0; i < grains.size(); i += grains.size() / 3000 * 10 + 1)
        values.push_back(measure(grains[i].state.position));
    if (values.empty()) return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

}  // namespace

Vec3 median_place(const Swarm& swarm) {
    Vec3 place(0);
    for (int axis = 0; axis < 3; ++axis)
        place[axis] =
            median_of(*swarm.grains, [&](const Vec3& position) { return position[axis]; });
    return place;
}

double reach_of(const Swarm& swarm) {
    const Vec3 middle = median_place(swarm);
    return 2 * median_of(*swarm.grains,
                         [&](const Vec3& position) { return distance(position, middle); });
}

double Swarm::mass() const {
    double sum = 0;
    for (const Grain& grain : *grains) sum += grain.mass;
    return sum;
}

State center_of(const GrainList& grains) {
    State sum;
    double mass = 0;
    for (const Grain& grain : grains) {
        sum = sum + (grain.state - grains.front().state) * grain.mass;
        mass += grain.mass;
    }
    return grains.empty() ? sum : grains.front().state + sum * (1 / mass);
}

std::string grain_name(const Swarm& swarm, std::size_t number) {
    return fmt::format("{} #{}", swarm.settings.name, number + 1);
}

std::string describe(const Swarm& swarm, Units units) {
    const GrainList& grains = *swarm.grains;
    const auto shown = [&](double mass) { return format_quantity(mass, Dimension::mass, units); };
    std::string text =
        fmt::format("{}: {} around {}, {} {} with a mass of {}", printable(swarm.settings.name),
                    name_of(swarm.settings.kind), printable(swarm.settings.around), grains.size(),
                    grains.size() == 1 ? "grain" : "grains", shown(swarm.mass()));
    if (swarm.settings.contact != Contact::merge || grains.size() < 2) return text;
    const Grain& heaviest = *std::ranges::max_element(grains, {}, &Grain::mass);
    return text +
           fmt::format("; the heaviest, #{}, has {}", heaviest.number + 1, shown(heaviest.mass));
}

Names grain_lines(const GrainList& grains) {
    Names lines;
    lines.reserve(grains.size());
    for (const auto& [number, mass, radius, state] : grains) {
        const auto& [p, v] = state;
        lines.push_back(fmt::format("{} {} {} {} {} {} {} {} {}", number + 1, mass, radius, p.x,
                                    p.y, p.z, v.x, v.y, v.z));
    }
    return lines;
}

GrainList read_grains(const Names& lines, std::vector<Conflict>& conflicts) {
    GrainList grains;
    grains.reserve(lines.size());
    for (const std::string& line : lines) {
        const auto refuse = [&](const std::string& remedy) {
            conflicts.push_back({{std::to_string(grains.size())},
                                 fmt::format("a grain is {}; {}", quote(line), remedy)});
            return GrainList();
        };
        const auto read = numbers_in(line);
        if (!read)
            return refuse(
                "give nine numbers with spaces between: number mass radius x y z vx vy vz");
        const auto [number, mass, radius, x, y, z, vx, vy, vz] = *read;
        const double least = grains.empty() ? 1 : grains.back().number + 2.0;
        if (number < least || number > max_grains || number != std::floor(number))
            return refuse(fmt::format("give it a whole number from {} to {}, above the one before",
                                      least, max_grains));
        if (mass <= 0 || radius < 0)
            return refuse("give it a mass above 0, and a radius of 0 or more");
        grains.push_back(
            {static_cast<std::uint32_t>(number) - 1, mass, radius, {{x, y, z}, {vx, vy, vz}}});
    }
    return grains;
}

SwarmSettings saved_settings(const Swarm& swarm) {
    SwarmSettings saved = swarm.settings;
    saved.grains = grain_lines(*swarm.grains);
    return saved;
}

}  // namespace nebula
