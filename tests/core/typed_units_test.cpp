#include "core/fields/typed_units.h"
#include "support/support.h"

namespace nebula::test {
namespace {

void expect_size(Dimension dimension, double size, std::initializer_list<const char*> spellings) {
    for (const char* spelled : spellings)
        EXPECT_NEAR(unit_size(spelled, dimension).value_or(0) / size, 1, 1e-4) << spelled;
}

TEST(TypedUnits, StarsAndPlanetsAreLengthsAsWellAsMasses) {
    EXPECT_EQ(parse_quantity("0.5 sun", Dimension::length, Units::si), 347850e3);
    EXPECT_EQ(parse_quantity("2earth", Dimension::length, Units::si), 12756.2e3);
    EXPECT_EQ(parse_quantity("1 Jupiter", Dimension::length, Units::si), 71492e3);
    expect_size(Dimension::length, 6.957e8, {"Rsun", "R_sun", "R☉", "solar radii", "solRad"});
    expect_size(Dimension::mass, 1.9884e30, {"Msun", "M_Sun", "M⊙", "solar masses", "M_{sun}"});
    expect_size(Dimension::mass, 5.9722e24, {"Mearth", "M_E", "M⊕", "Earth masses"});
    expect_size(Dimension::mass, 1.8981e27, {"Mjup", "MJ", "jupiters"});
}

TEST(TypedUnits, QuotientsAndPowersHaveManySpellings) {
    expect_size(Dimension::speed, 1e3,
                {"km/s", "km s^-1", "km s-1", "km.s-1", "km·s⁻¹", "km*s**-1", "km_s", "kmps",
                 "KM/SEC", "kilometers per second"});
    expect_size(Dimension::speed, 1, {"m/s", "ms^-1", "mps"});
    expect_size(Dimension::speed, 1731457, {"AU/day", "au d^-1", "au_per_day"});
    expect_size(Dimension::speed, 4740.47, {"AU/yr", "au/year"});
    expect_size(Dimension::speed, 0.44704, {"mph", "miles/hour"});
    expect_size(Dimension::acceleration, 1, {"m/s2", "m/s²", "m s^-2", "m/s/s"});
    expect_size(Dimension::gm, 1e9, {"km3/s2", "km³/s²", "km^3 s^-2"});
    expect_size(Dimension::mass, 1e24, {"10^24 kg", "1e24 kg", "x10^24 (kg)", "×10²⁴ kg"});
    expect_size(Dimension::length, 1e9, {"10^6 km", "million km", "Gm"});
    expect_size(Dimension::length, 3.08568e16, {"pc", "parsecs"});
    expect_size(Dimension::time, 86400, {"day", "Days"});
    EXPECT_EQ(parse_quantity("2 x 10^3 km", Dimension::length, Units::si), 2e6);
    EXPECT_EQ(parse_quantity("45°", Dimension::angle, Units::game), 45);
}

TEST(TypedUnits, NothingIsTakenForWhatItIsNot) {
    EXPECT_EQ(unit_size("mm", Dimension::length), 1e-3);
    EXPECT_EQ(unit_size("Mm", Dimension::length), 1e6);
    for (const char* spelled : {"MM", "Msun", "km/s", "m2", ""})
        EXPECT_FALSE(unit_size(spelled, Dimension::length)) << spelled;
    for (const char* spelled : {"meters", "miles", "km", "km/s^2", "km/s^-1", "s/km"})
        EXPECT_FALSE(unit_size(spelled, Dimension::speed)) << spelled;
    EXPECT_FALSE(unit_size("m", Dimension::time));
    EXPECT_FALSE(unit_size("m/s", Dimension::acceleration));
    EXPECT_THAT(error_of([] { parse_quantity("5 1000 km", Dimension::length, Units::si); }),
                HasSubstr("thousands"));
}

TEST(TypedUnits, ALimitIsRoundedTowardWhatIsAllowed) {
    EXPECT_EQ(limit_as_typed(1234.1, Bound::lower, "1km", Dimension::length), "1.235 km");
    EXPECT_EQ(limit_as_typed(1234.9, Bound::upper, "9 km", Dimension::length), "1.234 km");
    EXPECT_EQ(limit_as_typed(7200, Bound::lower, "1 hours", Dimension::time), "2 hours");
    EXPECT_EQ(limit_as_typed(7200, Bound::lower, "1", Dimension::time), "7200");
}

}  // namespace
}  // namespace nebula::test
