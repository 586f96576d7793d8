#include "planet/features/features.h"

#include <algorithm>

#include "core/math/hash.h"
#include "core/math/places.h"
#include "planet/features/mark_forms.h"

namespace nebula {
namespace {

constexpr std::size_t ring_probes = 6;

bool is_in_stage(const Mark& mark, MarkStage stage) {
    return mark.stage == stage || (stage == MarkStage::broad && mark.stage == MarkStage::firm);
}

/// A share of the way to the edge, for the `number`th of six ways around one of a mark's points.
Vec3 beside_point(const LaidMark& mark, const Vec3& at, std::size_t number, double out) {
    constexpr double sine = std::numbers::sqrt3 / 2;
    constexpr std::array<std::array<double, 2>, ring_probes> ways{
        {{1, 0}, {0.5, sine}, {-0.5, sine}, {-1, 0}, {-0.5, -sine}, {0.5, -sine}}};
    const Vec2 way = Vec2(ways.at(number)[0], ways.at(number)[1] * mark.aspect) * (out * mark.size);
    return normalize((mark.points.size() == 1 ? mark.axes : local_axes(at)) * Vec3(way, 1));
}

/// How many places are looked at for each of a mark's points. The point itself is the first.
std::size_t probes_at_each(const LaidMark& mark) {
    return mark.kind == MarkKind::lake || mark.kind == MarkKind::smooth ? 1 + ring_probes
           : mark.has_levels()                                          ? 1
                                                                        : 0;
}

/// A river keeps its depth on ground that is raised, and dries up where that is leveled.
void carry_river(InlandWater& water, double before, const Formed& formed) {
    if (water.half_width == 0) return;
    const auto carried = [&](float level) {
        return static_cast<float>(formed.height + formed.kept * (level - before));
    };
    water.river_level = carried(water.river_level);
    if (!water.is_lake && water.level > -HUGE_VALF) water.level = carried(water.level);
    if (formed.kept > 0.05 || formed.is_lake) return;
    water = {.level = water.is_lake ? water.level : -HUGE_VALF, .is_lake = water.is_lake};
}

std::uint64_t whole_print(const LaidMark& mark) {
    Fingerprint print;
    print.add_bits(mark.shape_print());
    print.add(mark.name);
    print.add_block(std::as_bytes(std::span(mark.points)));
    for (const float number :
         {mark.tint.rgb.r, mark.tint.rgb.g, mark.tint.rgb.b, mark.tint_strength})
        print.add(number);
    print.add_bits(2 * static_cast<std::uint64_t>(mark.material) + (mark.clears ? 1 : 0));
    return print.value();
}

}  // namespace

Features::Features(std::vector<Mark> marks) {
    marks_.reserve(marks.size());
    for (Mark& mark : marks) marks_.emplace_back(std::move(mark));
    const auto set_of = [&](const auto& belongs) {
        std::vector<const LaidMark*> members;
        for (const LaidMark& mark : marks_) {
            if (belongs(mark)) members.push_back(&mark);
        }
        return MarkSet(members);
    };
    for (std::size_t stage = 1; stage < stages_.size(); ++stage)
        stages_[stage] = set_of(
            [&](const Mark& mark) { return is_in_stage(mark, static_cast<MarkStage>(stage)); });
    sketching_ = set_of([](const Mark& mark) { return mark.sketches; });
    painting_ = set_of([](const Mark& mark) { return mark.paints(); });
    has_lakes_ = std::ranges::any_of(marks_, [](const Mark& mark) {
        return mark.kind == MarkKind::lake && mark.stage != MarkStage::none;
    });
}

const LaidMark* Features::named(std::string_view name) const {
    const auto found = std::ranges::find(marks_, name, &Mark::name);
    return found == marks_.end() ? nullptr : &*found;
}

void Features::shape(MarkStage stage, const PointBatch& points, std::span<const Vec3> exact,
                     const Ground& ground) const {
    for (const Touch& touch : of_stage(stage).touches(points, exact)) {
        if (!touch.mark->is_settled) continue;
        double& height = ground.heights[touch.place];
        const Formed formed = form_ground(touch, height, sea_);
        if (!ground.water.empty()) {
            InlandWater& water = ground.water[touch.place];
            carry_river(water, height, formed);
            if (formed.is_lake) {
                water.level = static_cast<float>(touch.mark->points.front().level);
                water.is_lake = true;
            }
        }
        if (!ground.kept.empty()) ground.kept[touch.place] *= static_cast<float>(formed.kept);
        height = formed.height;
    }
}

FloatBatch Features::cleared(const PointBatch& points, std::string_view except) const {
    FloatBatch shares{};
    for (const Touch& touch : painting_.touches(points)) {
        if (touch.mark->clears && (except.empty() || touch.mark->name != except))
            shares[touch.place] = std::max(shares[touch.place], presence_at(touch));
    }
    return shares;
}

void Features::settle(MarkStage stage, std::optional<double> sea, const Sampler& sample) {
    sea_ = sea;
    std::vector<Vec3> probes;
    for (const LaidMark& mark : marks_) {
        const std::size_t each = is_in_stage(mark, stage) ? probes_at_each(mark) : 0;
        for (std::size_t i = 0; i < each * mark.points.size(); ++i) {
            const Vec3& at = mark.points[i / each].at;
            probes.push_back(i % each == 0 ? at : beside_point(mark, at, i % each - 1, 0.7));
        }
    }
    std::vector<float> heights(probes.size());
    std::vector<InlandWater> water(probes.size());
    sample(probes, heights, water);
    std::size_t first = 0;
    for (LaidMark& mark : marks_) {
        if (!is_in_stage(mark, stage)) continue;
        const std::size_t count = probes_at_each(mark) * mark.points.size();
        if (count > 0)
            settle_mark(mark, stage, std::span(probes).subspan(first, count),
                        std::span(heights).subspan(first, count),
                        std::span(water).subspan(first, count));
        mark.is_settled = true;
        first += count;
    }
}

void Features::settle_mark(LaidMark& mark, MarkStage stage, std::span<const Vec3> probes,
                           std::span<const float> heights, std::span<InlandWater> water) {
    std::vector<double> levels(heights.begin(), heights.end());
    PointBatch points;
    for (std::size_t first = 0; first < probes.size(); first += batch_size) {
        points.count = std::min(batch_size, probes.size() - first);
        for (std::size_t i = 0; i < points.count; ++i) points.set(i, probes[first + i]);
        shape(stage, points, probes.subspan(first),
              {std::span(levels).subspan(first), water.subspan(first)});
    }
    if (mark.kind == MarkKind::lake) {
        // It joins a lake that is there already, and otherwise lies low in the land.
        std::ranges::sort(levels);
        const double level =
            water.front().is_lake ? water.front().level : levels[levels.size() / 5];
        for (MarkPoint& point : mark.points)
            point.level = std::max(level, sea_.value_or(-1) - 0.05 * mark.height);
        return;
    }
    const std::size_t each = probes_at_each(mark);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        MarkPoint& point = mark.points[i / each];
        point.level += levels[i] / static_cast<double>(each);
        // The plane that fits the ring best.
        const Vec3 offset = probes[i] - point.at;
        if (i % each > 0)
            point.slope += offset * (2 * (levels[i] - levels[i - i % each]) /
                                     (ring_probes * dot(offset, offset)));
    }
}

std::vector<Vec3> Features::extremes() const {
    std::vector<Vec3> places;
    for (const LaidMark& mark : marks_) {
        if (mark.stage == MarkStage::none) continue;
        const bool is_stroke = mark.kind >= MarkKind::raise;
        const std::size_t count = mark.points.size();
        const std::size_t step = count / (is_stroke ? 1 : 12) + 1;
        for (std::size_t i = std::min(step, count) / 2; i < count; i += step) {
            places.push_back(mark.points[i].at);
            for (std::size_t k = 0; !is_stroke && k < 4 * ring_probes; ++k)
                places.push_back(
                    beside_point(mark, mark.points[i].at, k % ring_probes,
                                 std::array{0.09, 0.13, 0.35, 0.67}.at(k / ring_probes)));
        }
    }
    return places;
}

std::vector<Cap> changed_caps(const Features* before, const Features* after) {
    std::span<const LaidMark> old =
        before != nullptr ? before->marks() : std::span<const LaidMark>();
    std::span<const LaidMark> now = after != nullptr ? after->marks() : std::span<const LaidMark>();
    while (!old.empty() && !now.empty() && whole_print(old.front()) == whole_print(now.front())) {
        old = old.subspan(1);
        now = now.subspan(1);
    }
    while (!old.empty() && !now.empty() && whole_print(old.back()) == whole_print(now.back())) {
        old = old.first(old.size() - 1);
        now = now.first(now.size() - 1);
    }
    std::vector<Cap> caps;
    for (const auto& marks : {old, now}) {
        for (const LaidMark& mark : marks) std::ranges::copy(mark.caps(), std::back_inserter(caps));
    }
    return caps;
}

}  // namespace nebula
