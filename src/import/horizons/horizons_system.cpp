#include "import/horizons/horizons_system.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/math/portable_math.h"
#include "core/text.h"
#include "document/settings_writer.h"
#include "import/horizons/horizons_epoch.h"
#include "import/horizons/known_bodies.h"

namespace nebula {
namespace {

/// Between the J2000 ecliptic and the ICRF's equator, as Horizons has it.
constexpr double obliquity = 84381.448 / 3600;

enum class Plane { ecliptic, equator, other };

Plane plane_of(const HorizonsTable& table) {
    const std::string frame = ascii_lowercase(table.frame);
    const auto has = [&](std::string_view part) { return frame.find(part) != frame.npos; };
    if (has("of date") || has("1950") || has("fk4")) return Plane::other;
    if (frame.empty() || has("eclip")) return Plane::ecliptic;
    return has("icrf") || has("equator") || has("j2000") ? Plane::equator : Plane::other;
}

State on_the_ecliptic(const State& equatorial) {
    const portable::SinCos tilt = portable::sin_cos_degrees(obliquity);
    const auto turned = [&](const Vec3& v) {
        return Vec3(v.x, v.y * tilt.cos + v.z * tilt.sin, v.z * tilt.cos - v.y * tilt.sin);
    };
    return {turned(equatorial.position), turned(equatorial.velocity)};
}

/// A body, or a center of mass.
struct Point {
    HorizonsBody body;
    Location where;
    bool is_target = false;
    bool is_body = true;
    double gm = 0;
    State state;
    std::size_t group = 0;  ///< Points of one group are placed relative to each other.

    bool is_barycenter() const { return body.id >= 0 && body.id < sun_id; }
};

/// Each table ties two points together, and a center of mass ties its members.
class Assembly {
public:
    explicit Assembly(Assumptions& assumptions) : assumptions_(assumptions) {}

    void add(const HorizonsTable& table, const State& relative) {
        const std::size_t center = point_for(table.center, table.where);
        const std::size_t target = point_for(table.target, table.where);
        if (!points_[target].is_target) points_[target].body = table.target;
        points_[target].is_target = true;
        if (points_[target].group == points_[center].group) {
            return assumptions_.add("{} had a place already, so a later table for it is not used",
                                    table.target.name);
        }
        move_group(target, center, points_[center].state + relative - points_[target].state);
    }

    std::vector<DraftBody> finish() {
        for (Point& point : points_) point.gm = gm_of(point.body);
        for (int planet = 1; planet < sun_id; ++planet) settle_barycenter(planet);
        settle_barycenter(0);
        for (const Point& point : points_) {
            if (point.group == points_[0].group) continue;
            throw InputError(
                point.where,
                fmt::format("nothing says where {0} is relative to {1}; add a table "
                            "that has {0} as its target and {1} as its center",
                            printable(point.body.name), printable(points_[0].body.name)));
        }
        const Point origin = points_[find(0).value_or(find(sun_id).value_or(0))];
        assumptions_.add("the origin is where {} is at that time", origin.body.name);
        std::ranges::stable_partition(points_, [](const Point& p) { return p.body.id == sun_id; });
        std::vector<DraftBody> bodies;
        for (const Point& point : points_) {
            if (point.is_body) bodies.push_back(draft_of(point, origin.state));
        }
        return bodies;
    }

private:
    std::size_t point_for(const HorizonsBody& body, const Location& where) {
        // A center is "Ceres (2000001)" where the target is "1 Ceres (A801 AA)".
        const bool is_major = body.id && *body.id < 1000000;
        const std::string key = is_major ? std::to_string(*body.id) : '/' + body.name;
        const auto [entry, is_new] = indices_.emplace(key, points_.size());
        if (is_new) points_.push_back({.body = body, .where = where, .group = points_.size()});
        return entry->second;
    }

    std::optional<std::size_t> find(int id) const {
        const auto entry = indices_.find(std::to_string(id));
        return entry == indices_.end() ? std::nullopt : std::optional(entry->second);
    }

    void move_group(std::size_t member, std::size_t joined, const State& shift) {
        const std::size_t group = points_[member].group;
        for (Point& point : points_) {
            if (point.group != group) continue;
            point.state = point.state + shift;
            point.group = points_[joined].group;
        }
    }

    static double gm_of(const HorizonsBody& body) {
        const auto known = known_body(body.id.value_or(0));
        if (body.id < 0 && body.id) return 0;
        // A barycenter's header may describe its planet alone.
        if (known && known->id < sun_id) return known->gm * 1e9;
        return body.gm.value_or(known ? known->gm * 1e9 : 0);
    }

    /// A planet's barycenter with none of its members stands for them all. Otherwise it is no body,
    /// and places the planet, or the Sun, if no table does.
    void settle_barycenter(int id) {
        const auto barycenter = find(id);
        if (!barycenter) return;
        const auto is_member = [id](const Point& point) {
            return point.is_body && (id == 0 || point.body.id.value_or(0) / 100 == id);
        };
        if (id > 0 && std::ranges::none_of(points_, is_member)) {
            return assumptions_.add("the mass of {} is that of the planet and its moons together",
                                    points_[*barycenter].body.name);
        }
        points_[*barycenter].is_body = false;
        const KnownBody heaviest = *known_body(id == 0 ? sun_id : id * 100 + 99);
        const std::string name(heaviest.name);
        const std::size_t main =
            point_for({.title = name, .name = name, .id = heaviest.id}, points_[*barycenter].where);
        points_[main].gm = gm_of(points_[main].body);
        if (points_[main].group == points_[*barycenter].group) return;
        State moment;
        double moved = 0;
        for (const Point& point : points_) {
            const bool moves = point.group == points_[main].group;
            if (!is_member(point) || (!moves && point.group != points_[*barycenter].group))
                continue;
            moment = moment + (point.state - points_[*barycenter].state) * point.gm;
            moved += moves ? point.gm : 0;
        }
        move_group(main, *barycenter, moment * (-1 / moved));
        assumptions_.add(
            fmt::format("no table places {} relative to the {}, so it is put where it "
                        "balances the other bodies here; add that table to be exact",
                        name, printable(points_[*barycenter].body.name)));
    }

    DraftBody draft_of(const Point& point, const State& origin) {
        const HorizonsBody& body = point.body;
        const bool is_craft = body.id && body.id < 0;
        const bool name_is_taken = std::ranges::count(names_, body.name) > 0;
        names_.push_back(unused_name(name_is_taken ? body.title : body.name, names_));
        DraftBody draft{.name = names_.back(), .state = point.state - origin};
        if (is_craft) {
            draft.kind = BodyKind::ship;
            assumptions_.add("what follows for {} is a coast, with no burns", draft.name);
            return draft;
        }
        if (body.id == sun_id) draft.kind = BodyKind::star;
        const auto known = known_body(body.id.value_or(0));
        // A center's own radii are those at its equator.
        const bool has_radius = body.radius && (point.is_target || !known);
        if (has_radius || known) {
            draft.lines.push_back(
                quantity_key("radius", has_radius ? *body.radius / 1e3 : known->radius, "km"));
        }
        draft.lines.push_back("gm = " + to_literal(round_to_digits(point.gm, 15)));
        if (!body.gm && !point.is_barycenter()) {
            assumptions_.add(known ? "no header gives a mass for {}, so JPL's usual value is used"
                                   : "no header gives a mass for {}, so it is 0",
                             draft.name);
        }
        if (!has_radius) {
            assumptions_.add(known ? "the radius of {} is the IAU's mean value"
                                   : "no header gives a radius for {}, so it is 0",
                             draft.name);
        }
        return draft;
    }

    Assumptions& assumptions_;
    std::vector<Point> points_;
    std::map<std::string, std::size_t> indices_;
    std::vector<std::string> names_;
};

/// Frames other than the usual two cannot be turned, so they do only if all tables share one.
void check_frames(const std::vector<HorizonsTable>& tables, Assumptions& assumptions) {
    const auto other = std::ranges::find(tables, Plane::other, plane_of);
    if (other == tables.end()) return assumptions.add("the XY plane is the J2000 ecliptic");
    for (const HorizonsTable& table : tables) {
        if (table.frame == other->frame && table.center.title == other->center.title) continue;
        throw InputError(other->where,
                         fmt::format("this table's frame, {}, cannot be joined to the others'; in "
                                     "Horizons choose the ICRF, with the ecliptic as its plane",
                                     quote(other->frame)));
    }
    assumptions.add("the axes are the table's own: " + printable(other->frame));
}

}  // namespace

DraftSystem draft_from_horizons(const std::vector<HorizonsTable>& tables,
                                const std::optional<std::string>& epoch) {
    const std::vector<HorizonsRow> rows = rows_at_one_time(tables, epoch);
    DraftSystem draft{.name = "Solar System", .origin = "JPL Horizons"};
    constexpr double julian_day_of_1970 = 2440587.5;
    draft.epoch = iso_date((rows[0].julian_day - julian_day_of_1970) * si::day);
    Assumptions& assumptions = draft.assumptions;
    const bool has_others = !epoch && tables[0].rows.size() > 1;
    assumptions.add(fmt::format(
        "time 0 is {} in {}{}", describe_time(rows[0]), tables[0].time_scale,
        has_others ? ", the first time that every table has; --epoch chooses another" : ""));
    check_frames(tables, assumptions);
    Assembly assembly(assumptions);
    for (std::size_t i = 0; i < tables.size(); ++i) {
        const HorizonsTable& table = tables[i];
        const bool is_equatorial = plane_of(table) == Plane::equator;
        if (is_equatorial)
            assumptions.add("the numbers for {} were turned from the Earth's equator to that plane",
                            table.target.name);
        if (table.frame.empty())
            assumptions.add("no frame is named for {}, so it is taken to be the ecliptic",
                            table.target.name);
        if (table.is_apparent)
            assumptions.warn(
                "the place of {} is where it was when its light left it; for the "
                "true one, ask Horizons for geometric states",
                table.target.name);
        assembly.add(table, is_equatorial ? on_the_ecliptic(rows[i].state) : rows[i].state);
    }
    draft.bodies = assembly.finish();
    return draft;
}

}  // namespace nebula
