#include "bake/region/region_ground.h"

#include "core/work/long_loops.h"

namespace nebula {
namespace {

/// The search for the ground over one place. The planet is a function of direction, and the
/// direction of a point of the ground depends on the very height that is wanted.
struct PlumbLine {
    std::size_t vertex;
    Vec2 place;
    double guess = 0;
    double under = -HUGE_VAL;
    double over = HUGE_VAL;

    /// `found` is the height that the ground in the guess's direction would have here.
    void go_on(double found, int round) {
        (found > guess ? under : over) = guess;
        // Steep ground far from the center makes plain repetition swing, and halving does not.
        const bool halves =
            std::isfinite(over - under) && (round > 2 || found <= under || found >= over);
        guess = halves ? (under + over) / 2 : found;
    }
};

void plumb(const Shape& shape, const RegionFrame& frame, std::vector<PlumbLine> lines,
           RegionGround& ground) {
    // How far beside its place a sample may be.
    const double aside =
        std::min(4e-4 * frame.extent / static_cast<double>(ground.floor.size), 1e-3);
    constexpr int most_rounds = 30;
    for (int round = 0; !lines.empty(); ++round) {
        std::vector<Vec3> directions;
        directions.reserve(lines.size());
        for (const PlumbLine& line : lines)
            directions.push_back(frame.direction({line.place, line.guess}));
        const GroundSamples samples(shape, directions);
        std::vector<PlumbLine> open;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            PlumbLine& line = lines[i];
            const float height = samples.heights[i];
            const double found = frame.rise(line.place, height);
            const double miss = std::abs(found - line.guess) * length(line.place) / frame.origin;
            if (miss > aside && round < most_rounds) {
                line.go_on(found, round);
                open.push_back(line);
                continue;
            }
            ground.floor.heights[line.vertex] = static_cast<float>(found);
            if (const float level = shape.surface(height, samples.water_at(i)); level > height)
                ground.water.heights[line.vertex] =
                    static_cast<float>(frame.rise(line.place, level));
        }
        lines = std::move(open);
    }
}

}  // namespace

RegionGround::RegionGround(const Planet& planet, const RegionFrame& frame, std::size_t size,
                           const Progress& progress)
    : floor{size, std::vector<float>(size * size)},
      water{size, std::vector<float>(size * size, HeightGrid::nothing)} {
    // With a coarse grid for a first guess, most places need only one sample.
    std::optional<RegionGround> coarse;
    if (size > 130) coarse.emplace(planet, frame, size / 8, progress.part(0, 0.1));
    parallel_for(size, 16, progress.part(0.1, 1), [&](std::size_t begin, std::size_t end) {
        std::vector<PlumbLine> lines;
        for (std::size_t vertex = begin * size; vertex < end * size; ++vertex) {
            const Vec2 share = floor.share_of(vertex);
            lines.push_back({vertex, frame.place_at(share), coarse ? coarse->floor.at(share) : 0});
        }
        plumb(planet.shape(), frame, std::move(lines), *this);
    });
}

HeightGrid RegionGround::surface() const {
    HeightGrid top = floor;
    for (std::size_t i = 0; i < top.heights.size(); ++i)
        top.heights[i] = std::max(top.heights[i], water.heights[i]);
    return top;
}

HeightGrid RegionGround::water_to_the_shore() const {
    HeightGrid wider = water;
    const std::size_t size = water.size;
    for (std::size_t vertex = 0; vertex < size * size; ++vertex) {
        if (!is_wet(vertex)) continue;
        for (std::size_t i = 0; i < 9; ++i) {
            // Before the first, these wrap around to beyond the last.
            const std::size_t column = vertex % size + i % 3 - 1;
            const std::size_t row = vertex / size + i / 3 - 1;
            const std::size_t beside = row * size + column;
            if (column >= size || row >= size || is_wet(beside)) continue;
            wider.heights[beside] = std::max(
                wider.heights[beside], std::min(water.heights[vertex], floor.heights[beside]));
        }
    }
    return wider;
}

}  // namespace nebula
