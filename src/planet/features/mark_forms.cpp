#include "planet/features/mark_forms.h"

#include "core/math/curve.h"
#include "planet/ground/node_lattice.h"

namespace nebula {
namespace {

/// A stroke's coast keeps closer to the brush.
double coast_line(const Touch& touch) {
    return touch.mark->kind >= MarkKind::land ? 0.95 : 0.88;
}

/// The share of its size that a cliff takes, which has this share of its height. On a true planet a
/// landform is far wider than it is high, and yet its cliffs are steep.
double cliff_width(const LaidMark& mark, double share) {
    return std::clamp(2.2 * share * std::abs(mark.height) / mark.size, 0.012, 0.13);
}

/// Like `out`, but for a ragged outline, which reaches 1 before the edge does.
double ragged_out(const Touch& touch) {
    constexpr std::array<float, 14> raggedness{0.17F, 0.07F, 0.4F, 0.7F, 0.5F, 0.46F, 0.42F,
                                               0,     0,     0,    0,    0,    0.24F, 0.24F};
    const LaidMark& mark = *touch.mark;
    if (mark.kind == MarkKind::range || mark.kind == MarkKind::canyon) {
        const double winding =
            touch.out + ramp(0.0F, 0.3F, 1 - touch.out) * (touch.furrowed - touch.out);
        return winding *
               ((mark.kind == MarkKind::canyon ? 1.15 : 1) +
                raggedness[static_cast<std::size_t>(mark.kind)] * mark.roughness * touch.outline);
    }
    return touch.out + raggedness[static_cast<std::size_t>(mark.kind)] * mark.roughness *
                           touch.outline * std::min(2.2F * touch.out, 1.0F);
}

double bell_at(double out) {
    const double within = std::max(1 - out * out, 0.0);
    return within * within;
}

/// The ground, with so much of it drawn to the mark's level, and then raised.
Formed buried(const Touch& touch, double ground, double share, double rise) {
    if (!touch.mark->is_settled) return {ground + rise};
    return {ground + (touch.level - ground) * share + rise, 1 - share};
}

// A steep one is a concave cone, and a low one a shield that ends in a scarp.
Formed form_volcano(const Touch& touch, double ground) {
    const LaidMark& mark = *touch.mark;
    const double out = ragged_out(touch);
    const double shield = 1 - ramp(0.06, 0.25, std::abs(mark.height) / mark.size);
    const double rim = (0.085 + 0.045 * shield) * (1 + 0.16 * mark.roughness * touch.bumps);
    const double up = std::clamp((1 - out) / (1 - rim), 0.0, 1.0);
    const double cone = up * up * (0.55 + 0.45 * up);
    const double scarp = ramp(0.06, 0.06 + cliff_width(mark, 0.25),
                              up + 0.09 * mark.roughness * (touch.ridges - 0.6));
    const double dome = (0.17 * scarp + 0.83 * up * up * (2.3 - 1.3 * up));
    const double furrows = mark.roughness * (0.2 - 0.14 * shield) *
                           (touch.ridges - 0.75 + 0.25 * touch.bumps) * ramp(0.0, 0.5, up) *
                           (1.12 - up);
    // The summit has fallen in twice.
    const double caldera = 0.07 * (1 - ramp(rim - 0.25 * cliff_width(mark, 0.4), rim, out)) +
                           0.03 * (1 - ramp(0.3 * rim, 0.45 * rim, out + 0.25 * rim * touch.bumps));
    return buried(touch, ground, 0.93 * ramp(0.0, 0.35, up),
                  mark.height * (cone + (dome - cone) * shield +
                                 furrows * ramp(0.7 * rim, 1.3 * rim, out) - caldera));
}

// A deep one is a bowl. A shallow one has a level floor, slumped walls and peaks in its middle.
Formed form_crater(const Touch& touch, double ground) {
    const LaidMark& mark = *touch.mark;
    constexpr double rim_out = 0.7;
    constexpr double rim = 0.3;
    const double out = ragged_out(touch) / rim_out;
    const double slumped = 1 - ramp(0.08, 0.22, -mark.height / mark.size);
    double rise = 0;
    if (out < 1) {
        const double floor = slumped * (0.86 - 2 * cliff_width(mark, 0.6));
        double wall = std::max(out - floor, 0.0) / (1 - floor);
        wall = std::clamp(
            wall + 0.9 * mark.roughness * touch.bumps * wall * (1 - wall) * (0.15 + 0.25 * slumped),
            0.0, 1.0);
        const double steps = 3 * wall;
        const double terraced =
            (std::floor(steps) + ramp(0.25, 1.0, steps - std::floor(steps))) / 3;
        wall += 0.6 * slumped * (terraced - wall);
        const double peaks =
            std::max(1 - std::abs(out - 0.1) / 0.15, 0.0) * std::max(0.35 + 0.7 * touch.bumps, 0.0);
        rise = (1 + rim) * wall * (wall + 0.35 * slumped * (1 - wall)) - 1 +
               slumped * (0.5 * peaks * peaks + 0.025 * mark.roughness * touch.bumps * (1 - wall));
    } else {
        const double apron = std::max(1 - (out - 1) / (1 / rim_out - 1), 0.0);
        rise =
            rim * apron * apron *
            (apron + mark.roughness * (1 - apron) * (1.3 * touch.ridges + 0.7 * touch.bumps - 0.2));
    }
    return buried(touch, ground, 0.88 * (1 - ramp(0.75, 1.3, out)), -mark.height * rise);
}

Formed form_range(const Touch& touch, double ground) {
    const LaidMark& mark = *touch.mark;
    const double up = std::max(1.0 - touch.furrowed, 0.0) * ramp(0.0F, 0.15F, 1 - touch.out);
    // Summits and passes take turns along it.
    const double summits = 1 + mark.roughness * (0.7 * (touch.outline - 0.62) + 0.06 * touch.bumps);
    return {ground + mark.height * summits * up * (0.25 + 0.75 * ramp(0.0, 0.85, up))};
}

// Side canyons reach back into the plateau, and hard beds make two cliffs with a bench between.
Formed form_canyon(const Touch& touch, double ground) {
    const LaidMark& mark = *touch.mark;
    const double out = ragged_out(touch);
    const double cliff = cliff_width(mark, 0.35);
    const double wall = 0.24 * ramp(0.2, 0.68, out) + 0.3 * ramp(0.66 - cliff, 0.66, out) +
                        0.14 * ramp(0.62, 0.98, out) + 0.32 * ramp(1 - cliff, 1.0, out);
    const double rubble = 0.05 * mark.roughness * touch.bumps;
    return buried(touch, ground, 0.8 * (1 - wall), mark.height * (1 - wall) * (1 - rubble));
}

/// Land out of the sea or, with a `side` of -1, sea out of the land. `inland` is how high it then
/// stands, from 0 to 1.
Formed form_coast(const Touch& touch, double ground, std::optional<double> sea, double side,
                  double inland) {
    const double height = touch.mark->height;
    if (!sea) return {ground + side * height * inland};
    const double beyond = std::max(ragged_out(touch) - coast_line(touch), 0.0);
    const double away = beyond / (beyond + 1.00001 - touch.out);
    const double drawn = 1 - 0.15 * away - 0.85 * ramp(0.1, 1.0, away);
    const double above = side * (ground - *sea);
    const double shore = above + std::max(-above, 0.0) * drawn;
    const double risen = touch.mark->kind == MarkKind::island
                             ? shore + height * inland
                             : std::max(shore, beyond > 0 ? shore : height * inland);
    return {*sea + side * risen, above < 0 ? 1 - drawn : 1};
}

Formed form_island(const Touch& touch, double ground, std::optional<double> sea) {
    const double up = std::max(1 - ragged_out(touch) / coast_line(touch), 0.0);
    const double inland =
        std::max(up + (touch.out - touch.furrowed) * ramp(0.0, 0.25, up), 0.1 * up);
    return form_coast(touch, ground, sea, 1, inland * (0.3 + 0.7 * ramp(0.0, 0.9, inland)));
}

Formed form_continent(const Touch& touch, double ground, std::optional<double> sea) {
    const double up = std::max(1 - ragged_out(touch) / coast_line(touch), 0.0);
    const double hills =
        touch.mark->roughness * (0.9 * touch.ridges * ramp(0.0, 0.6, up) + 0.2 * touch.bumps - 0.4);
    return form_coast(touch, ground, sea, touch.mark->kind == MarkKind::sea ? -1 : 1,
                      1.2 * up / (up + 0.25) * std::max(1 + hills, 0.1));
}

// Where the land around it is lower than its water, a low bank holds that in.
Formed form_lake(const Touch& touch, double ground) {
    constexpr double shore = 0.8;
    constexpr double crest = 0.85;
    const double out = ragged_out(touch);
    const double depth = -touch.mark->height;
    const double bed = -depth * std::max(1 - out * out / (shore * shore), 0.0) *
                       (1 + 0.5 * touch.bumps * std::min(out, 0.5));
    if (!touch.mark->is_settled) return {ground + bed};
    const double own =
        touch.level + bed + 0.12 * depth * std::clamp((out - shore) / (crest - shore), 0.0, 1.0);
    const double beyond = std::max(out - (ground > own ? shore : crest), 0.0);
    const double kept = ramp(0.0, 1.0, beyond / (beyond + 1.00001 - touch.out));
    return {own + (ground - own) * kept, kept, out < crest};
}

Formed form_image(const Touch& touch, double ground) {
    const Bitmap& image = *touch.mark->image;
    const Vec2 size(image.width, image.height);
    const Vec2 from_middle = Vec2(touch.across) * Vec2(0.5, -0.5) * std::max(size.x, size.y);
    const Vec2 pixel = from_middle + size / 2.0 - 0.5;
    const Vec2 first = glm::floor(pixel);
    const auto columns = through_weights(pixel.x - first.x);
    const auto rows = through_weights(pixel.y - first.y);
    double value = 0;
    for (std::size_t i = 0; i < 16; ++i) {
        const Vec2 at =
            glm::clamp(first + Vec2(glm::uvec2(i % 4, i / 4)) - 1.0, Vec2(0), size - 1.0);
        value += columns[i % 4] * rows[i / 4] *
                 image.at(static_cast<std::size_t>(at.x), static_cast<std::size_t>(at.y));
    }
    const Vec2 sideways = 2.0 * glm::abs(from_middle) / size;
    const double within = 1 - ramp(1.0 - touch.mark->blend, 1.0,
                                   std::max({sideways.x, sideways.y, double{touch.out}}));
    return {ground +
            touch.mark->height * within * std::clamp<double>(value, image.lowest, image.highest)};
}

}  // namespace

Formed form_ground(const Touch& touch, double ground, std::optional<double> sea_level) {
    using enum MarkKind;
    const double height = touch.mark->height;
    switch (touch.mark->kind) {
        case volcano:
            return form_volcano(touch, ground);
        case crater:
            return form_crater(touch, ground);
        case range:
            return form_range(touch, ground);
        case canyon:
            return form_canyon(touch, ground);
        case island:
            return form_island(touch, ground, sea_level);
        case continent:
        case land:
        case sea:
            return form_continent(touch, ground, sea_level);
        case lake:
            return form_lake(touch, ground);
        case flatten:
            return buried(touch, ground, presence_at(touch), height * presence_at(touch));
        case image:
            return form_image(touch, ground);
        case raise:
            return {ground + height * bell_at(touch.out)};
        case smooth:
            return buried(touch, ground, height * ramp(0.0, 0.7, 1.0 - touch.out), 0);
        case area:
            break;
    }
    return {ground};
}

float presence_at(const Touch& touch) {
    return 1 - ramp(1 - touch.mark->blend, 1.0F, static_cast<float>(ragged_out(touch)));
}

bool is_within_coast(const Touch& touch) {
    return ragged_out(touch) < coast_line(touch);
}

}  // namespace nebula
