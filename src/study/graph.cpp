#include "study/graph.h"

#include <algorithm>

namespace nebula {

Graph::Graph(const Names& bodies, std::span<const Measure> measures, Measure against)
    : against_(against) {
    for (const Measure measure : measures) {
        const bool is_one = is_total(measure) && (against == Measure::time || is_total(against));
        for (const std::string& body : is_one ? Names{""} : bodies)
            curves_.push_back({body, measure});
    }
}

bool Graph::needs_totals() const {
    return is_total(against_) || std::ranges::any_of(curves_, is_total, &Curve::measure);
}

void Graph::add(const Meter& meter, const System& system) {
    constexpr std::size_t most_points = 8192;
    // The last point stays only until there is a later one.
    const bool keeps_last = given_ == 0 || (given_ - 1) % stride_ == 0;
    const bool thins = ++given_ == most_points * stride_ + 1;
    for (Curve& curve : curves_) {
        const auto body = curve.body.empty()
                              ? system.bodies.begin()
                              : std::ranges::find(system.bodies, curve.body, &Body::name);
        const Reading reading =
            body == system.bodies.end()
                ? Reading()
                : meter.reading(static_cast<std::size_t>(body - system.bodies.begin()));
        if (!keeps_last) curve.points.pop_back();
        curve.points.emplace_back(reading[against_], reading[curve.measure], system.time);
        if (!thins) continue;
        for (std::size_t i = 0; i < curve.points.size(); i += 2)
            curve.points[i / 2] = curve.points[i];
        curve.points.resize(most_points / 2 + 1);
    }
    if (thins) stride_ *= 2;
}

}  // namespace nebula
