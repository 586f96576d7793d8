#include "planet/geography/detail/stream_tree.h"

#include <algorithm>
#include <array>
#include <queue>

#include "core/math/curve.h"
#include "core/math/hash.h"

namespace nebula {
namespace {

/// Nodes in jittered rows, each of which drains to one of the eight around it.
class FlatLand {
public:
    explicit FlatLand(const StreamTreeRecipe& recipe) : recipe_(recipe) {
        scatter();
        seep();
        for (int round = 0; round < 6; ++round) {
            steer();
            // While the stream slopes, its tributaries learn to join it at a slant.
            grade(0.7F * recipe.steepness);
        }
        grade(0);
    }

    std::vector<StreamPiece> pieces() const {
        std::vector<StreamPiece> found;
        for (const std::size_t i : order_) {
            const FlatNode& node = nodes_[i];
            const FlatNode& end = nodes_[node.receiver];
            if (i != node.receiver)
                found.push_back(
                    {node.place, end.place, node.height, end.height, node.area, node.on_stream});
        }
        return found;
    }

private:
    struct FlatNode {
        Vec2f place{0};
        float hardness = 1;
        float rain = 0;  ///< 0 beyond the tree's reach, where it is not part of the land.
        bool on_stream = false;
        std::size_t receiver = 0;
        float area = 0;
        float height = HUGE_VALF;
    };

    void scatter() {
        Random random(0x7a11e5, recipe_.seed);
        const auto across = static_cast<float>(recipe_.across);
        const int pieces = static_cast<int>(std::lround(recipe_.length * across));
        const int margin = static_cast<int>(tree_reach * across) + 2;
        const std::ptrdiff_t width = pieces + 2 * margin + 1;
        around_ = {-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1};
        const auto swing = static_cast<float>(random.uniform(-0.6, 0.6));
        for (int row = -margin; row <= margin; ++row) {
            for (int column = -margin; column <= pieces + margin; ++column) {
                FlatNode node{.on_stream = row == 0 && column >= 0 && column <= pieces};
                Vec2f shift{random.uniform(-0.4, 0.4), random.uniform(-0.4, 0.4)};
                if (node.on_stream)
                    shift *= column == 0 || column == pieces
                                 ? Vec2f(0)
                                 : Vec2f(0.5F, recipe_.bend > 0 ? 1 : 0);
                const Vec2f at = Vec2f(column, row) + shift;
                node.place = {at.x * recipe_.length / static_cast<float>(pieces), at.y / across};
                const float out = from_stream(node.place, recipe_.length);
                // What lies far out will belong to other streams.
                if (out < tree_reach)
                    node.rain = (1 - 0.97F * ramp(0.4F, 0.7F, out)) / (across * across);
                const float x = std::clamp(2 * node.place.x / recipe_.length - 1, -1.0F, 1.0F);
                node.place.y += recipe_.bend * (1 - x * x) * (2.6F * x + swing) *
                                (1 - ramp(0.0F, tree_reach, out));
                node.hardness = static_cast<float>(random.uniform(0.4, 1.6));
                node.receiver = nodes_.size() + (node.on_stream && column < pieces ? 1 : 0);
                nodes_.push_back(node);
            }
        }
    }

    std::size_t beside(std::size_t node, std::ptrdiff_t step) const {
        return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(node) + step);
    }

    /// The first heights follow the quickest way through soft ground.
    void seep() {
        using Entry = std::pair<float, std::size_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (nodes_[i].on_stream)
                frontier.emplace(nodes_[i].height = 0.28F * (recipe_.length - nodes_[i].place.x),
                                 i);
        }
        while (!frontier.empty()) {
            const auto [height, node] = frontier.top();
            frontier.pop();
            if (height > nodes_[node].height) continue;
            for (const std::ptrdiff_t step : around_) {
                FlatNode& next = nodes_[beside(node, step)];
                if (next.rain == 0 || next.on_stream || next.height < height) continue;
                const float reached = height + distance(next.place, nodes_[node].place) *
                                                   next.hardness * next.hardness;
                if (reached < next.height)
                    frontier.emplace(next.height = reached, beside(node, step));
            }
        }
    }

    /// Each node turns to its steepest way down.
    void steer() {
        order_.clear();
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            FlatNode& node = nodes_[i];
            node.area = node.rain;
            if (node.on_stream) order_.push_back(i);
            if (node.on_stream || node.height == HUGE_VALF) continue;
            float steepest = 0;
            for (const std::ptrdiff_t step : around_) {
                const FlatNode& next = nodes_[beside(i, step)];
                const float slope = (node.height - next.height) / distance(node.place, next.place);
                node.receiver = slope > steepest ? beside(i, step) : node.receiver;
                steepest = std::max(steepest, slope);
            }
        }
        for (std::size_t i = 0; i < order_.size(); ++i) {
            const std::size_t node = order_[i];
            for (const std::ptrdiff_t step : around_) {
                const FlatNode& next = nodes_[beside(node, step)];
                if (next.receiver == node && !next.on_stream) order_.push_back(beside(node, step));
            }
        }
        for (auto i = order_.rbegin(); !nodes_[*i].on_stream; ++i)
            nodes_[nodes_[*i].receiver].area += nodes_[*i].area;
    }

    /// A tributary's slope falls as its area to the power of 3/8.
    void grade(float stream_slope) {
        const float least_area = 1 / static_cast<float>(recipe_.across * recipe_.across);
        for (const std::size_t i : order_) {
            FlatNode& node = nodes_[i];
            const FlatNode& end = nodes_[node.receiver];
            const float area = std::max(node.area, least_area);
            const float wanted = recipe_.steepness / std::sqrt(std::sqrt(area * std::sqrt(area)));
            const float slope =
                (0.75F + 0.25F * node.hardness) * wanted /
                std::sqrt(1 + wanted * wanted / (recipe_.steepest * recipe_.steepest));
            node.height = node.on_stream ? stream_slope * (recipe_.length - node.place.x)
                                         : end.height + slope * distance(node.place, end.place);
        }
    }

    StreamTreeRecipe recipe_;
    std::vector<FlatNode> nodes_;
    std::array<std::ptrdiff_t, 8> around_{};
    std::vector<std::size_t> order_;  ///< The stream's nodes, and then each after its receiver.
};

}  // namespace

std::vector<StreamPiece> grow_stream_tree(const StreamTreeRecipe& recipe) {
    return FlatLand(recipe).pieces();
}

}  // namespace nebula
