#include <atomic>

#include "core/files.h"
#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "core/text.h"
#include "core/work/parallel.h"
#include "support/support.h"

namespace nebula::test {
namespace {

TEST(PortableMath, RoughDegreesAreCloseAllTheWayAround) {
    for (int step = -17999; step < 18000; ++step) {
        const double angle = step * 0.01;
        EXPECT_NEAR(portable::rough_degrees(static_cast<float>(3 * std::sin(angle * degree)),
                                            static_cast<float>(3 * std::cos(angle * degree))),
                    angle, 0.002);
    }
}

TEST(PortableMath, AgreesWithTheCLibraryInExtendedPrecision) {
    const auto near = [](double got, long double truth) {
        return std::abs(got - truth) <= 1.5e-15 * std::abs(truth);
    };
    for (std::uint64_t i = 0; i < 20000; ++i) {
        Random random(1, i);
        const double angle = random.uniform(-1000, 1000);
        const long double radians = angle * std::numbers::pi_v<long double> / 180;
        ASSERT_NEAR(portable::sin_cos_degrees(angle).sin, static_cast<double>(std::sin(radians)),
                    3e-16);
        ASSERT_NEAR(portable::sin_cos_degrees(angle).cos, static_cast<double>(std::cos(radians)),
                    3e-16);
        const double x = random.uniform(-50, 50);
        const double y = random.uniform(-50, 50);
        ASSERT_TRUE(near(portable::atan2(y, x), atan2l(y, x))) << y << ' ' << x;
        ASSERT_TRUE(near(portable::exp(x), expl(x))) << x;
        ASSERT_TRUE(near(portable::log(std::exp(x)), logl(std::exp(x)))) << x;
        ASSERT_TRUE(near(portable::root(std::exp(x), 3), cbrtl(std::exp(x)))) << x;
    }
}

TEST(PortableMath, RightAnglesAreExact) {
    EXPECT_EQ(portable::sin_cos_degrees(180).sin, 0);
    EXPECT_EQ(portable::sin_cos_degrees(-90).sin, -1);
    EXPECT_EQ(portable::sin_cos_degrees(450).cos, 0);
}

TEST(Hash, IsSplitMix64) {
    EXPECT_EQ(mix(0), 0xe220a8397b1dcdafU);  // The generator's first output from seed 0.
}

TEST(Units, AreReadWithOrWithoutASpace) {
    EXPECT_EQ(parse_quantity("10yr", Dimension::time, Units::si), 315576000);
    EXPECT_EQ(parse_quantity(" 1 AU ", Dimension::length, Units::si), 149597870700);
    EXPECT_EQ(parse_quantity("-1.5e3 km/s", Dimension::speed, Units::si), -1.5e6);
    EXPECT_NEAR(parse_quantity("1earth", Dimension::mass, Units::si), 5.9722e24, 1e20);
    EXPECT_EQ(parse_quantity("+.5", Dimension::time, Units::game), 0.5);
}

TEST(Units, MistakesSayWhatWouldBeRight) {
    const auto error = [](const char* text, Units units) {
        return error_of([&] { parse_quantity(text, Dimension::time, units); });
    };
    EXPECT_THAT(error("3 au", Units::si), HasSubstr("s, min, h, d or yr"));
    EXPECT_THAT(error("3 d", Units::game), HasSubstr("units = \"si\""));
    EXPECT_THAT(error("1,5", Units::si), HasSubstr("decimal point"));
    EXPECT_THAT(error("nan", Units::si), HasSubstr("finite"));
    EXPECT_THAT(error("1e308 yr", Units::si), HasSubstr("finite"));
}

TEST(Gradient, BlendsOrStepsAndHoldsItsEnds) {
    const Gradient gradient{
        {0.25, color_of(0x000000)}, {0.75, color_of(0xff8000)}, {0.75, color_of(0x0000ff)}};
    EXPECT_EQ(to_hex(color_at(gradient, Blend::smooth, 0.5F)), "#804000");
    EXPECT_EQ(to_hex(color_at(gradient, Blend::stepped, 0.74F)), "#000000");
    EXPECT_EQ(to_hex(color_at(gradient, Blend::smooth, -3)), "#000000");
    EXPECT_EQ(to_hex(color_at(gradient, Blend::smooth, 0.75F)), "#0000ff");
    EXPECT_EQ(parse_color("#F80"), color_of(0xff8800));
    EXPECT_FALSE(parse_color("#12345g"));
}

TEST(ParallelFor, CoversEachIndexOnce) {
    std::vector<std::atomic<int>> visits(1001);
    parallel_for(visits.size(), 7, [&](std::size_t begin, std::size_t end) {
        EXPECT_EQ(begin % 7, 0U);
        for (std::size_t i = begin; i < end; ++i) ++visits[i];
    });
    for (const auto& count : visits) EXPECT_EQ(count, 1);
}

TEST(OutputFile, LeavesTheOldFileWholeUntilCommitted) {
    const Workspace folder;
    folder.write("a.txt", "old");
    OutputFile(folder.path("a.txt")).write("new");
    EXPECT_EQ(folder.read("a.txt"), "old");
    EXPECT_THAT(folder.files(), testing::ElementsAre("a.txt"));
}

TEST(OutputFile, WritesThroughLinksAndKeepsPermissions) {
    const Workspace folder;
    folder.must_run("echo old > real; chmod 640 real; ln -s real link");
    write_file(folder.path("link"), "new");
    EXPECT_EQ(folder.must_run("cat real; stat -c ' %a' real; readlink link"), "new 640\nreal\n");
}

}  // namespace
}  // namespace nebula::test
