#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "document/csv/csv_table.h"
#include "noise/cellular.h"
#include "noise/classic.h"
#include "support/support.h"

namespace nebula::test {
namespace {

TEST(Classic, MatchesTheUnityTutorialsNoise) {
    const std::string text = read_file(source_path("tests/data/classic-noise.csv"));
    const CsvTable table("classic-noise.csv", text, {CsvColumn{"seed"}});
    ASSERT_EQ(table.rows().size(), 200U);
    for (const CsvRow& row : table.rows()) {
        const auto number = [&](std::size_t column) {
            return parse_number(row[column].text).value();
        };
        const std::uint8_t seed =
            fold_seed(static_cast<std::uint32_t>(static_cast<std::int64_t>(number(0))));
        EXPECT_NEAR(classic_noise({number(1), number(2), number(3)}, seed), number(4), 2e-7)
            << row[1].text;
    }
}

std::vector<float> along_a_line(CellPattern pattern, float step) {
    std::vector<float> values;
    for (int batch = 0; batch < 400; ++batch) {
        PointBatch points{.count = batch_size};
        for (std::size_t i = 0; i < batch_size; ++i) {
            points.set(i, Vec3f(0.6F, -0.48F, 0.64F) *
                              (static_cast<float>(values.size() + i) * step - 40));
        }
        FloatBatch sums;
        cellular_noise(make_octaves({.seed = 4}), pattern, points, sums);
        values.insert(values.end(), sums.begin(), sums.end());
    }
    return values;
}

TEST(Cellular, IsADistanceWhoseCellsChangeExactlyAtItsEdges) {
    constexpr float step = 1e-3F;
    const auto distance = along_a_line(CellPattern::distance, step);
    const auto edges = along_a_line(CellPattern::edges, step);
    const auto cells = along_a_line(CellPattern::cells, step);
    int borders = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        // A distance changes no faster than one moves, and a difference of two at most twice as
        // fast.
        ASSERT_LE(std::abs(distance[i] - distance[i - 1]), step);
        ASSERT_LE(std::abs(edges[i] - edges[i - 1]), 2 * step);
        if (cells[i] == cells[i - 1]) continue;
        ASSERT_LE(edges[i], 2 * step);
        ++borders;
    }
    EXPECT_NEAR(borders, 1.45 * 102.4,
                25);  // A line meets 1.45 Voronoi faces for each unit of length.
    EXPECT_GT(std::ranges::max(cells) - std::ranges::min(cells), 0.9);
}

}  // namespace
}  // namespace nebula::test
