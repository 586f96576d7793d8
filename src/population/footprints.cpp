#include "population/footprints.h"

#include <algorithm>

namespace nebula {

Footprints::Footprints(std::size_t expected, double lowest) : lowest_(lowest) {
    // Props keep to a part of the surface, so there are more cells than props.
    const auto rows = static_cast<std::size_t>(std::sqrt(2.0 * static_cast<double>(expected))) + 1;
    row_starts_.assign(1, 0);
    for (std::size_t row = 0; row < rows; ++row) {
        const double girth =
            std::sin(pi * (static_cast<double>(row) + 0.5) / static_cast<double>(rows));
        row_starts_.push_back(row_starts_.back() +
                              static_cast<std::size_t>(2 * static_cast<double>(rows) * girth) + 1);
    }
    heads_.assign(row_starts_.back(), -1);
}

template <class Test>
bool Footprints::all_cells(const Prop& prop, const Test& test) const {
    const Vec3 d(prop.direction);
    const double across = length(Vec2(d));
    // A neighbor may stand as low as the lowest, where the same radius spans the widest angle.
    const double sine = prop.radius / lowest_ + 1e-6;
    const double reach = sine < 1 ? std::asin(sine) : pi;
    const double from_pole = std::atan2(across, d.z);
    const double turn = std::atan2(d.y, d.x) / (2 * pi) + 1;
    const double spread = sine < across ? std::asin(sine / across) / (2 * pi) : 0.5;
    const auto rows = static_cast<double>(row_starts_.size() - 1);
    const auto row_at = [&](double angle) {
        return static_cast<std::size_t>(std::clamp(angle / pi * rows, 0.0, rows - 1));
    };

    for (std::size_t row = row_at(from_pole - reach); row <= row_at(from_pole + reach); ++row) {
        const std::size_t columns = row_starts_[row + 1] - row_starts_[row];
        const auto first = static_cast<std::size_t>((turn - spread) * static_cast<double>(columns));
        const auto last = static_cast<std::size_t>((turn + spread) * static_cast<double>(columns));
        for (std::size_t column = first; column <= std::min(last, first + columns - 1); ++column) {
            if (!test(row_starts_[row] + column % columns)) return false;
        }
    }
    return true;
}

bool Footprints::has_room(const Prop& prop, bool flies) const {
    if (prop.radius == 0) return true;
    const auto overlaps = [&](const Entry& other) {
        const Vec3 apart = flies || other.flies
                               ? prop.position() - Vec3(other.direction) * (1.0 + other.height)
                               : (Vec3(prop.direction) - Vec3(other.direction)) *
                                     (1.0 + std::min(prop.height, other.height));
        // Directions are floats, and not quite of unit length.
        const double room = double{prop.radius} + other.radius + 3e-7;
        return length_squared(apart) < room * room;
    };
    // A large one among few would look into more cells than there are props.
    const double rows_across = 2 * prop.radius / pi * static_cast<double>(row_starts_.size());
    if (static_cast<double>(firsts_.size()) < rows_across * rows_across)
        return std::ranges::none_of(firsts_,
                                    [&](std::uint32_t at) { return overlaps(entries_[at]); });
    return all_cells(prop, [&](std::size_t cell) {
        for (std::int32_t at = heads_[cell]; at >= 0;) {
            const Entry& other = entries_[static_cast<std::size_t>(at)];
            if (overlaps(other)) return false;
            at = other.next;
        }
        return true;
    });
}

bool Footprints::try_add(const Prop& prop, bool flies) {
    if (!has_room(prop, flies)) return false;
    if (prop.radius == 0) return true;
    firsts_.push_back(static_cast<std::uint32_t>(entries_.size()));
    return all_cells(prop, [&](std::size_t cell) {
        entries_.push_back({prop.direction, prop.height, prop.radius, flies, heads_[cell]});
        heads_[cell] = static_cast<std::int32_t>(entries_.size() - 1);
        return true;
    });
}

}  // namespace nebula
