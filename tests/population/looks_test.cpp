#include <algorithm>
#include <set>

#include "population/models/prop_models.h"
#include "population/swatches.h"
#include "support/support.h"

namespace nebula::test {
namespace {

TEST(PropModels, EachIsLowPolyOfUnitSizeAndRightSideOut) {
    std::set<std::string> shapes;
    for (std::size_t i = 0; i < 11 * built_in_shapes; ++i) {
        const PropMesh mesh =
            built_in_mesh(static_cast<PropModel>(i / built_in_shapes), i % built_in_shapes);
        SCOPED_TRACE(mesh.name);
        EXPECT_THAT(mesh.vertices.size() / 3, testing::AllOf(testing::Gt(20U), testing::Lt(500U)));
        float size = 0;
        float volume = 0;
        for (std::size_t v = 0; v < mesh.vertices.size(); ++v) {
            const Vec3f& point = mesh.vertices[v].position;
            size = std::max({size, point.z, 2 * length(Vec2f(point))});
            if (v % 3 != 0) continue;
            const Vec3f area =
                cross(mesh.vertices[v + 1].position - point, mesh.vertices[v + 2].position - point);
            ASSERT_GT(dot(normalize(area), mesh.vertices[v].normal), 0.99);
            volume += dot(point, area) / 6;
        }
        EXPECT_NEAR(size, 1, 1e-6);
        EXPECT_GT(volume, 0.002);
        shapes.insert(bytes_of(mesh.vertices));
    }
    EXPECT_EQ(shapes.size(), 11 * built_in_shapes);
}

SwatchTables baked(const std::string& population) {
    return bake_swatches(*planet_of("[population]\n" + population)->settings().population);
}

TEST(Swatches, EachIsARowAcrossItsGradientAndRanges) {
    const SwatchTables tables = baked(
        "color_width = 3\nvalue_width = 2\nswatch = [{ name = 'Flag', gradient = [[0, '#000000'], "
        "[1, '#fe0000']], min_smoothness = 0.2, "
        "max_smoothness = 0.6, max_emission = 1, min_metalness = 1 }, { name = 'leaves', set = "
        "'second', gradient = '#0000ff' }]");
    ASSERT_EQ(tables.names, 9U);
    EXPECT_EQ(tables.colors.size(), 18U * 3);
    for (const SwatchSet set : {SwatchSet::first, SwatchSet::second}) {
        const std::size_t row = tables.row(8, set);
        EXPECT_EQ(tables.colors[3 * row + 1], glm::u8vec4(127, 0, 0, 255));
        EXPECT_EQ(tables.values[2 * row], glm::u8vec4(51, 0, 255, 0));
        EXPECT_EQ(tables.values[2 * row + 1], glm::u8vec4(153, 255, 255, 0));
    }
    EXPECT_EQ(tables.colors[3 * tables.row(3, SwatchSet::second)].b, 255);
    EXPECT_LT(tables.colors[3 * tables.row(3, SwatchSet::first)].b, 100);
}

TEST(Swatches, AWidthOfOneIsTheMiddleAndIdsSpreadOverTheColumns) {
    EXPECT_EQ(baked("color_width = 1\nswatch = [{ name = 'roof', gradient = [[0, '#000000'], [1, "
                    "'#fe0000']] }]")
                  .colors[0]
                  .r,
              127);
    std::array<int, 8> counts{};
    for (std::uint32_t id = 0; id < 8000; ++id)
        ++counts.at(static_cast<std::size_t>(swatch_columns(id).x * 8));
    EXPECT_THAT(counts, testing::Each(testing::AllOf(testing::Gt(880), testing::Lt(1120))));
}

}  // namespace
}  // namespace nebula::test
