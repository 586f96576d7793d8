#include "export/atlas/map_labels.h"

#include <algorithm>

namespace nebula {
namespace {

/// Clockwise on the page, and never upside down.
double upright_angle(const Vec2& way) {
    return std::remainder(std::atan2(way.y, way.x) / degree, 180);
}

class Labeler {
public:
    Labeler(const Shape& shape, const MapView& view, const AtlasInks& inks, double unit)
        : shape_(shape), view_(view), inks_(inks), unit_(unit) {}

    void add(const NamedPlace& place) {
        if (place.river != nullptr) return add_river(place);
        const auto point = view_.point_of(place.at);
        if (!point || !view_.shows(*point)) return;
        const double reach = place.size * view_.pixels() / unit_;
        Words words{place.name, *point, 12 * unit_, {inks_.text}};
        words.halo = {inks_.paper, 0.75};
        if (place.kind == NameKind::place) {
            if (!is_free({*point, 5 * unit_})) return;
            words.size = 14 * unit_;
            for (const double side : {1, -1}) {
                words.align = side > 0 ? 0 : 1;
                words.at = *point + Vec2(14 * side * unit_, 0);
                if (!try_words(words)) continue;
                taken_.push_back({*point, 5 * unit_});
                placed.push_back({"●", *point, 11 * unit_, {inks_.text}});
                placed.back().halo = words.halo;
                return;
            }
            return;
        }
        if (place.kind == NameKind::sea) {
            words = {place.name,
                     *point,
                     std::clamp(9 + 0.13 * reach, 11.5, 24.0) * unit_,
                     {inks_.sea_text, 0.9},
                     0.5,
                     true};
            words.spacing = reach > 60 ? 0.2 * words.size : 0;
        } else if (place.kind == NameKind::land) {
            words.size = std::clamp(7 + 0.36 * reach, 12.0, 25.0) * unit_;
            words.spacing = reach > 25 ? 0.28 * words.size : 0;
        } else if (place.kind == NameKind::range) {
            words.ink = {inks_.range_text};
            words.halo->opacity = 0.9;
            words.spacing = 0.8 * unit_;
            if (const auto ahead = view_.point_of(normalize(place.at + 0.01 * place.along));
                ahead && distance(*ahead, *point) < 0.05 * view_.pixels())
                words.angle = upright_angle(*ahead - *point);
        } else {
            if (reach < 4 && !place.is_given) return;
            words.ink = {inks_.sea_text};
            words.italic = true;
            words.size = 11 * unit_;
        }
        for (const Vec2& shift : {Vec2(0), Vec2(0, 1.4), Vec2(0, -1.4), Vec2(3, 0), Vec2(-3, 0),
                                  Vec2(0, 2.6), Vec2(0, -2.6), Vec2(6, 0), Vec2(-6, 0)}) {
            words.at = *point + shift * words.size;
            const double at_sea = share_at_sea(words);
            if ((place.is_given ||
                 (place.kind == NameKind::sea ? at_sea > 0.85
                                              : place.kind != NameKind::range || at_sea < 0.35)) &&
                try_words(words))
                return;
        }
    }

    std::vector<Words> placed;

private:
    struct Disc {
        Vec2 center;
        double radius;
    };

    bool is_free(const Disc& disc) const {
        return view_.shows(disc.center, disc.radius) &&
               std::ranges::none_of(taken_, [&](const Disc& other) {
                   return distance(other.center, disc.center) < other.radius + disc.radius;
               });
    }

    double share_at_sea(const Words& words) const {
        const Vec2 whole =
            Vec2(std::cos(words.angle * degree), std::sin(words.angle * degree)) * words.width();
        std::array<Vec3f, 16> under{};
        for (std::size_t i = 0; i < under.size(); ++i)
            under[i] = view_.direction_of(words.at + whole * (static_cast<double>(i) / 15 - 0.5));
        return static_cast<double>(
                   std::ranges::count_if(GroundSamples(shape_, under, survey_footprint).heights,
                                         [&](float height) { return shape_.is_sea(height); })) /
               16;
    }

    bool try_words(const Words& words) {
        const double width = words.width();
        const Vec2 way(std::cos(words.angle * degree), std::sin(words.angle * degree));
        const int steps = static_cast<int>(2 * width / words.size) + 1;
        std::vector<Disc> discs;
        for (int step = 0; step <= steps; ++step)
            discs.push_back(
                {words.at + way * (width * (1.0 * step / steps - words.align)), 0.62 * words.size});
        if (!std::ranges::all_of(discs, [&](const Disc& disc) { return is_free(disc); }))
            return false;
        taken_.insert(taken_.end(), discs.begin(), discs.end());
        placed.push_back(words);
        return true;
    }

    /// Beside its straightest stretch that has room.
    void add_river(const NamedPlace& place) {
        if (!place.is_given && (rivers_ >= 28 || place.size * view_.pixels() < 55 * unit_)) return;
        Words words{place.name, {}, 11.5 * unit_, {inks_.sea_text}, 0.5, true, 0.5 * unit_};
        words.halo = {inks_.paper, 0.85};
        const double width = words.width();
        std::vector<std::pair<double, Words>> tries;
        for (const Line& line : view_.lines_of(place.river->points)) {
            for (std::size_t first = 0, last = 0; first < line.size();
                 first += line.size() / 60 + 1) {
                for (last = first; last < line.size() && distance(line[last], line[first]) < width;)
                    ++last;
                if (last == line.size()) break;
                words.angle = upright_angle(line[last] - line[first]);
                const Vec2 up(std::sin(words.angle * degree), -std::cos(words.angle * degree));
                Vec2 stray(0);
                for (std::size_t i = first; i < last; ++i)
                    stray = glm::max(stray, Vec2(1, -1) * dot(line[i] - line[first], up));
                words.at = (line[first] + line[last]) / 2.0 + up * (stray.x + 0.7 * words.size);
                tries.emplace_back(
                    stray.x + stray.y +
                        unit_ * (std::abs(words.angle) / 25 +
                                 8 * std::abs(0.6 - static_cast<double>(first) /
                                                        static_cast<double>(line.size()))),
                    words);
            }
        }
        std::ranges::stable_sort(tries, {}, &std::pair<double, Words>::first);
        rivers_ +=
            std::ranges::any_of(tries, [&](const auto& one) { return try_words(one.second); }) ? 1
                                                                                               : 0;
    }

    const Shape& shape_;
    const MapView& view_;
    const AtlasInks& inks_;
    double unit_;
    std::vector<Disc> taken_;
    int rivers_ = 0;
};

}  // namespace

std::vector<Words> place_labels(const Shape& shape, const MapView& view,
                                std::span<const NamedPlace> places, std::span<const NameKind> kinds,
                                const AtlasInks& inks, double unit) {
    Labeler labeler(shape, view, inks, unit);
    for (const bool given : {true, false}) {
        for (const NameKind kind : kinds) {
            for (const NamedPlace& place : places) {
                if (place.kind == kind && place.is_given == given) labeler.add(place);
            }
        }
    }
    return std::move(labeler.placed);
}

}  // namespace nebula
