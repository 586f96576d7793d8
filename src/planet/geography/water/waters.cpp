#include "planet/geography/water/waters.h"

#include <algorithm>
#include <optional>
#include <queue>
#include <set>

#include "planet/geography/water/deltas.h"
#include "planet/geography/water/rainfall.h"

namespace nebula {
namespace {

/// The least that a river falls from node to node, in meters, where it has cut its own way.
constexpr float least_fall = 0.02F;

/// Land that water would cover before it could leave, each with its own outlet.
struct Hollows {
    Hollows(const WorldGrid& grid, const Drainage& drainage, std::span<const float> heights)
        : numbers(grid.size(), no_lake) {
        for (const Node node : drainage.order) {
            if (drainage.spills[node] <= heights[node]) continue;
            const Node receiver = drainage.receivers[node];
            numbers[node] = numbers[receiver];
            if (numbers[node] == no_lake) {
                numbers[node] = static_cast<std::uint32_t>(all.size());
                all.push_back({drainage.spills[node], receiver, node});
            }
            Lake& hollow = all[numbers[node]];
            if (heights[node] < heights[hollow.bottom]) hollow.bottom = node;
            hollow.area_km2 += grid.area_km2(node);
        }
    }

    std::vector<std::uint32_t> numbers;
    std::vector<Lake> all;
};

class WaterFinder {
public:
    WaterFinder(const WorldGrid& grid, const WaterRules& rules, std::vector<float>& heights)
        : grid_(grid),
          rules_(rules),
          heights_(heights),
          rainfall_(rules.climate != nullptr && !rules.climate->is_empty()
                        ? Rainfall(grid, heights, rules.sea_level, rules.rain, *rules.climate)
                        : Rainfall(grid, heights, rules.sea_level, rules.rain, rules.seed)) {
        route();
    }

    /// Finds the hollows that dry up before they spill, and returns whether there were any.
    bool close_basins() {
        const Hollows hollows(grid_, *drainage_, heights_);
        std::vector<float> losses(hollows.all.size());
        for (const Node node : drainage_->order) {
            const std::uint32_t number = hollows.numbers[node];
            if (number != no_lake && heights_[node] < drained_level(hollows.all[number]))
                losses[number] += rainfall_.lake_loss[node];
        }
        const std::size_t known = sumps_.size();
        for (std::size_t i = 0; i < losses.size(); ++i) {
            if (losses[i] > discharges_[hollows.all[i].outlet])
                sumps_.push_back(hollows.all[i].bottom);
        }
        if (sumps_.size() > known) route();
        return sumps_.size() > known;
    }

    /// Each outlet is cut down as far as its river can, which drains most hollows.
    void cut_gorges() {
        const Hollows hollows(grid_, *drainage_, heights_);
        std::vector<float> ceilings(grid_.size(), HUGE_VALF);
        const float floor = rules_.sea_level + least_fall;
        for (auto node = drainage_->order.rbegin(); node != drainage_->order.rend(); ++node) {
            float level = heights_[*node] = std::min(heights_[*node], ceilings[*node]);
            if (const std::uint32_t number = hollows.numbers[*node]; number != no_lake)
                level = std::max(level, drained_level(hollows.all[number]));
            const Node receiver = drainage_->receivers[*node];
            if (receiver != no_node)
                ceilings[receiver] =
                    std::min(ceilings[receiver], std::max(level - least_fall, floor));
        }
        route();
    }

    Waters finish() {
        std::vector<Delta> deltas;
        if (rules_.deltas) deltas = build_deltas(grid_, *drainage_, discharges_, rules_, heights_);
        if (!deltas.empty()) route();

        Hollows hollows(grid_, *drainage_, heights_);
        Waters waters{drainage_->receivers, discharges_, std::vector<float>(grid_.size()),
                      std::move(hollows.numbers), std::move(hollows.all)};
        for (const Node node : drainage_->order) waters.basins_km2[node] = grid_.area_km2(node);
        drainage_->accumulate(waters.basins_km2);
        for (const Node node : drainage_->order) {
            if (waters.receivers[node] == no_node && discharges_[node] > 0)
                fill_closed_lake(node, waters);
        }
        if (rules_.rain == 0) {
            waters.lakes.clear();
            std::ranges::fill(waters.lake_numbers, no_lake);
        }
        for (const Delta& delta : deltas)
            add_arms(grid_, delta, heights_, rules_.sea_level, waters);
        return waters;
    }

private:
    void route() {
        drainage_.emplace(grid_, heights_, rules_.sea_level, sumps_);
        discharges_ = rainfall_.runoff;
        drainage_->accumulate(discharges_);
    }

    float drained_level(const Lake& hollow) const {
        return hollow.level - rules_.cutting * (3 + 0.8F * std::sqrt(discharges_[hollow.outlet]));
    }

    /// It rises until it loses as much as flows in, or would spill into other water.
    void fill_closed_lake(Node bottom, Waters& waters) const {
        using Shore = std::pair<float, Node>;
        std::priority_queue<Shore, std::vector<Shore>, std::greater<>> shore;
        std::set<Node> seen{bottom};
        Lake lake{.bottom = bottom};
        const auto number = static_cast<std::uint32_t>(waters.lakes.size());
        float loss = 0;
        for (Node node = bottom;; shore.pop()) {
            waters.lake_numbers[node] = number;
            lake.area_km2 += grid_.area_km2(node);
            loss += rainfall_.lake_loss[node];
            const float covered = heights_[node];
            for (const Node next : grid_.neighbors(node)) {
                if (seen.insert(next).second) shore.emplace(heights_[next], next);
            }
            if (shore.empty()) {
                lake.level = covered;
                break;
            }
            std::tie(lake.level, node) = shore.top();
            const auto is_apart = [&](Node next) {
                return waters.lake_numbers[next] != number &&
                       (heights_[next] < heights_[node] || waters.lake_numbers[next] != no_lake);
            };
            if (loss < discharges_[bottom] && std::ranges::none_of(grid_.neighbors(node), is_apart))
                continue;
            // The last node may be only partly covered.
            if (seen.size() == grid_.neighbors(bottom).size() + 1)
                lake.level =
                    std::lerp(covered, lake.level,
                              std::clamp(discharges_[bottom] / std::max(loss, 1e-6F), 0.3F, 1.0F));
            break;
        }
        waters.lakes.push_back(lake);
    }

    const WorldGrid& grid_;
    const WaterRules& rules_;
    std::vector<float>& heights_;
    Rainfall rainfall_;
    std::vector<Node> sumps_;
    std::optional<Drainage> drainage_;
    std::vector<float> discharges_;
};

}  // namespace

Waters find_waters(const WorldGrid& grid, const WaterRules& rules, std::vector<float>& heights,
                   const Progress& progress) {
    WaterFinder finder(grid, rules, heights);
    // A closed basin may hold others, and leaves less water for those below it.
    for (int round = 0; round < 3 && finder.close_basins(); ++round)
        progress.report(0.2 * (round + 1));
    finder.cut_gorges();
    progress.report(0.8);
    return finder.finish();
}

}  // namespace nebula
