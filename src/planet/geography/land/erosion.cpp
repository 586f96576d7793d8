#include "planet/geography/land/erosion.h"

#include <algorithm>

#include "core/math/hash.h"
#include "planet/geography/water/drainage.h"
#include "planet/geography/water/rainfall.h"

namespace nebula {
namespace {

/// In each, valleys that have grown deep take over their neighbors' water.
constexpr std::size_t erosion_rounds = 8;

}  // namespace

// A river wears its bed by its slope and the root of its flow (the stream power law), while the
// land rises back toward the bedrock. Each round solves for where the two balance, from the sea
// upward, as Braun and Willett (2013) do.
void erode(const WorldGrid& grid, float amount, float carving, std::uint64_t seed, Bedrock& rock,
           const Progress& progress) {
    // The rain of the past: even deserts have had some.
    std::vector<float> rain = Rainfall(grid, rock.heights, 0, 1, seed).runoff;
    grid.for_nodes(
        [&](Node node) { rain[node] = 0.5F * rain[node] + 0.004F * grid.area_km2(node); });

    grid.for_nodes([&](Node node) {
        rock.heights[node] += carving * 3000 * ramp(0.0F, 150.0F, rock.heights[node]);
    });
    std::vector<float> heights = rock.heights;
    for (std::size_t round = 0; round < erosion_rounds; ++round) {
        progress.item(round, erosion_rounds).report(0);
        const Drainage drainage(grid, heights, 0, rock.sumps);
        std::vector<float> flows = rain;
        drainage.accumulate(flows);
        for (const Node node : drainage.order) {
            const Node receiver = drainage.receivers[node];
            if (receiver == no_node) continue;
            const float might = 1 - carving * (1 - ramp(0.0F, 14 * rain[node], flows[node]));
            const float power = might * might * amount * 14 * std::sqrt(flows[node]) /
                                grid.distance_km(node, receiver);
            heights[node] =
                (rock.heights[node] + power * std::max(heights[receiver], 0.0F)) / (1 + power);
        }
    }

    // The ridges between the valleys stand about as high as the land did.
    std::vector<float> cut(grid.size());
    grid.for_nodes([&](Node node) {
        float sum = rock.heights[node] - heights[node];
        for (const Node next : grid.neighbors(node)) sum += rock.heights[next] - heights[next];
        cut[node] = std::max(sum, 0.0F) / static_cast<float>(grid.neighbors(node).size() + 1);
    });
    // Finer ridges add less on a finer grid.
    const float fineness = std::sqrt(256 / static_cast<float>(grid.resolution()));
    grid.for_nodes([&](Node node) {
        const float relief = fineness * std::min(amount, 1.0F) * rock.reliefs[node];
        const float height = heights[node];
        if (height > 0) {
            // The highest ground has the least room left for peaks.
            // Hard rock makes massifs, and soft rock basins between them.
            const auto hardness = static_cast<float>(Random(seed, node).uniform());
            const float most =
                std::min(fineness, 1.2F) * std::clamp(1450 - 0.18F * height, 400.0F, 1300.0F);
            rock.reliefs[node] = std::min(relief + (0.45F - 0.25F * carving) * cut[node], most) *
                                 (0.3F + 1.45F * hardness - 0.45F * hardness * hardness);
            return;
        }
        // Under the sea, canyons cut the slope that leads down from the shelf.
        float fall = 0;
        for (const Node next : grid.neighbors(node))
            fall = std::max(fall, std::abs(std::min(heights[next], 0.0F) - height));
        const float wanted = relief + std::min(amount, 1.0F) * 0.25F * std::max(fall - 450, 0.0F);
        rock.reliefs[node] = std::min(wanted, 7 - 0.2F * height);
    });
    rock.heights = std::move(heights);
}

}  // namespace nebula
