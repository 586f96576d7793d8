#include "planet/geography/land/plate_edges.h"

#include <algorithm>

#include "core/math/curve.h"

namespace nebula {
namespace {

/// Stein and Stein (1992), with a fraction in place of their exponential. The age is in millions of
/// years.
float depth_at_age(float age) {
    if (age < 20) return 2600 + 365 * std::sqrt(age);
    const float x = 0.0278F * age;
    return 5651 - 2473 / (1 + x * (1 + x * (0.5F + x * 0.22F)));
}

/// From -1 to 1, twice in each unit.
float folds_at(float x) {
    const float part = x - std::floor(x);
    return 2 * ramp(0.0F, 0.5F, std::abs(part - 0.5F)) - 1;
}

/// In cm a year.
float closing_speed(const Plates& plates, const Vec3f& place, const PlateContact& a,
                    const PlateContact& b) {
    const Vec3f apart = b.middle - a.middle;
    const Vec3f level = apart - place * dot(apart, place);
    return dot(plates.velocity(a.plate, place) - plates.velocity(b.plate, place), level) /
           std::max(length(level), 0.05F);
}

/// Where one plate goes under another. `x` is in km from their edge, and positive on the upper one.
void add_convergence(float x, float strength, float upper_land, float lower_land,
                     const EdgeVariety& variety, EdgeForms& forms) {
    const float collision = strength * ramp(0.25F, 0.75F, std::min(upper_land, lower_land));
    const float diving = strength - collision;
    const float coastal = diving * ramp(0.25F, 0.75F, upper_land);
    const float width = std::clamp(1 + 0.75F * variety.width, 0.5F, 1.6F);
    const float height = std::clamp(1 + 0.6F * variety.height, 0.35F, 1.4F) *
                         (0.8F + 0.2F * folds_at(x / 170 + 1.3F * variety.folds));

    forms.trench += diving * 3600 * bell(x / 95);
    forms.active = std::max(forms.active, diving * bell(x / 600));
    forms.arc += (diving - coastal) * bell((x - 210) / 130);
    forms.inland += collision * 900 * bell(x / 1000) + coastal * 650 * bell((x - 520) / 480) -
                    diving * 750 * bell((x + 260) / 480);

    const float inner = x - 110;
    forms.range +=
        height * (coastal * (3900 * bell((inner / width - 180) / 210) +
                             1700 * bell((inner / width - 470) / 170)) +
                  collision * (4300 * bell((x - 40) / 210) + 2000 * bell((x / width - 640) / 190)));
    const float table = ramp(-40.0F, 160.0F, x) * (1 - ramp(520.0F, 760.0F, x / width));
    forms.plateau += collision * 3900 * table * ramp(0.65F, 1.2F, width) +
                     coastal * 1200 * bell((inner / width - 380) / 380) * ramp(0.0F, 150.0F, inner);
}

}  // namespace

EdgeForms forms_at(const Plates& plates, const Vec3f& place, std::span<const PlateContact> contacts,
                   const EdgeVariety& variety) {
    constexpr float reach_km = 1400;
    constexpr float oldest = 130;
    EdgeForms forms{.sea_floor = depth_at_age(oldest)};
    // Each edge also acts a little way past where a third plate ends it.
    for (std::size_t i = 0; i < contacts.size() && contacts[i].away < 300; ++i) {
        const PlateContact& own = contacts[i];
        const float presence = 1 - ramp(0.0F, 300.0F, own.away);
        for (const PlateContact& other : contacts.subspan(i + 1)) {
            const float x = other.away - own.away;
            const float closing = closing_speed(plates, place, own, other);
            const float opening = presence * ramp(-0.5F, 2.0F, -closing);
            if (opening > 0) {
                const float age = std::lerp(x / (5 * std::max(-closing, 4.0F)), oldest,
                                            ramp(2000.0F, 2900.0F, x));
                forms.sea_floor = std::min(
                    forms.sea_floor,
                    std::lerp(depth_at_age(oldest), depth_at_age(std::min(age, oldest)), opening));
                const float on_land =
                    ramp(0.25F, 0.75F, std::min(own.continental, other.continental));
                forms.inland -= opening * (900 - 780 * on_land) * bell(x / 700);
                forms.rift = std::max(forms.rift, opening * bell(x / 65));
                forms.shoulder += opening * on_land * 1100 * bell(x / 380);
            }
            const float strength = presence * ramp(0.0F, 3.5F, closing);
            if (strength == 0 || x > reach_km) continue;
            const float buoyancy =
                own.continental - other.continental +
                (plates.lightness(own.plate) > plates.lightness(other.plate) ? 0.3F : -0.3F);
            const float on_top = ramp(-0.12F, 0.12F, buoyancy);
            if (on_top > 0)
                add_convergence(x, strength * on_top, own.continental, other.continental, variety,
                                forms);
            if (on_top < 1)
                add_convergence(-x, strength * (1 - on_top), other.continental, own.continental,
                                variety, forms);
        }
    }
    return forms;
}

}  // namespace nebula
