#include <set>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "api/public_api.h"
#include "core/math/places.h"

namespace nebula::test {
namespace {

/// What a game would hold.
class Held {
public:
    void carry_out(const v1::Stream::Changes& changes) {
        for (const nebula_piece* piece : changes.dropped) EXPECT_EQ(pieces.erase(piece), 1U);
        for (const nebula_piece* piece : changes.added) {
            EXPECT_TRUE(pieces.insert(piece).second);
            EXPECT_TRUE(ids_.insert(piece->id).second);
        }
    }

    double faces_covered() const {
        double sum = 0;
        for (const nebula_piece* piece : pieces)
            sum += piece->patch.level < 0 ? 0 : std::ldexp(1.0, -2 * piece->patch.level);
        return sum;
    }

    static Vec3 vertex(const nebula_piece& piece, std::size_t number) {
        return three(piece.origin) + three(piece.ground.positions + 3 * number);
    }

    /// Whether a ray first meets the outer side of a triangle. Through a gap it would meet an inner
    /// one.
    bool stops(const Vec3& from, const Vec3& way, bool with_skirts) const {
        std::pair<double, bool> first{HUGE_VAL, false};
        for (const nebula_piece* piece : pieces) {
            const Vec3 start = from - three(piece->origin);
            if (length(cross(start, way)) > piece->reach) continue;
            const nebula_mesh& mesh = piece->ground;
            for (std::size_t i = 0;
                 i < (with_skirts ? mesh.triangle_count : piece->first_skirt_triangle); ++i) {
                const float* one = mesh.positions + 3 * std::size_t{mesh.triangles[3 * i]};
                const double x = one[0] - start.x;
                const double y = one[1] - start.y;
                const double z = one[2] - start.z;
                const double along = x * way.x + y * way.y + z * way.z;
                if (x * x + y * y + z * z - along * along > 0.05 * piece->reach * piece->reach)
                    continue;
                const auto corner = [&](std::size_t k) {
                    return three(mesh.positions + 3 * std::size_t{mesh.triangles[3 * i + k]}) -
                           start;
                };
                const Vec3 a = corner(0);
                const Vec3 b = corner(1);
                const Vec3 c = corner(2);
                const Vec3 sides(dot(cross(a, b - a), way), dot(cross(b, c - b), way),
                                 dot(cross(c, a - c), way));
                const bool is_outer = all(lessThanEqual(sides, Vec3(0)));
                if (!is_outer && !all(greaterThanEqual(sides, Vec3(0)))) continue;
                const Vec3 normal = cross(b - a, c - a);
                if (const double reach = dot(a, normal) / dot(way, normal); reach > 0)
                    first = std::min(first, {reach, is_outer});
            }
        }
        return first.second;
    }

    std::set<const nebula_piece*> pieces;

private:
    std::set<std::uint64_t> ids_;
};

const v1::Planet& earth_sized() {
    static const v1::Planet planet =
        v1::Planet::make("tectonic", 3, {"radius=6371km", "geography.resolution=64"});
    return planet;
}

Vec3 wooded_place(const v1::Planet& planet) {
    for (const Vec3f& up : random_directions(500)) {
        if (planet.props_near(vector_of(up), 40)->count > 40) return normalize(Vec3(up));
    }
    throw std::logic_error("no woods");
}

Vec3 over(const v1::Planet& planet, const Vec3& up, double height) {
    return up * (planet.heights({vector_of(up)})[0] + height);
}

TEST(Streaming, OnAnEarthTheFinestTrianglesAreUnderAMeterAndOnTheTrueGroundAmongItsTrees) {
    const v1::Planet& planet = earth_sized();
    const Vec3 eye = over(planet, wooded_place(planet), 1.7);
    v1::Stream stream(planet, {.layer = NEBULA_GROUND, .texture_size = 16});
    Held held;
    held.carry_out(stream.complete(vector_of(eye)));
    EXPECT_EQ(held.faces_covered(), 6);
    const v1::Stream::Changes after = stream.update(vector_of(eye));
    EXPECT_EQ(after.added.size() + after.dropped.size() + after.missing, 0U);

    std::set<std::pair<std::uint32_t, std::uint32_t>> streamed;
    std::size_t vertices = 0;
    for (const nebula_piece* piece : held.pieces) {
        for (const nebula_instance& one : std::span(piece->props.items, piece->props.count)) {
            if (distance(normalize(three(one.prop.position)), normalize(eye)) * 6371e3 > 30)
                continue;
            EXPECT_TRUE(streamed.emplace(one.prop.id, one.model).second);
        }
        for (std::size_t i = 0; piece->patch.level >= 0 && i < std::size_t{32} * 33; i += 33 + 1) {
            const Vec3 point = Held::vertex(*piece, i);
            if (distance(point, eye) > 15) continue;
            ++vertices;
            EXPECT_NEAR(length(point), planet.heights({vector_of(point)}, NEBULA_GROUND)[0], 2e-3);
            for (const std::size_t other : {i + 1, i + 33})
                EXPECT_LT(
                    distance(normalize(point), normalize(Held::vertex(*piece, other))) * 6371e3,
                    0.8);
        }
    }
    EXPECT_GT(vertices, 10U);
    std::set<std::pair<std::uint32_t, std::uint32_t>> listed;
    const v1::Instances near = planet.props_near(vector_of(eye), 30);
    for (const nebula_instance& one : std::span(near->items, near->count))
        listed.emplace(one.prop.id, one.model);
    EXPECT_EQ(streamed, listed);
}

TEST(Streaming, NoRayGetsThroughBetweenLevelsEvenWhileDetailIsComingAcrossTheCubesCorner) {
    const v1::Planet planet = v1::Planet::make("moon", 8, {"radius=20km", "relief=4"});
    v1::Stream stream(planet, {.texture_size = 4, .prop_range = -1, .most_patches = 4});
    Held held;
    held.carry_out(stream.complete({3e4, 0, 0}));
    int leaks_without_skirts = 0;
    for (int frame = 0, changes = 0; changes < 120; ++frame) {
        const Vec3 eye = over(planet, normalize(Vec3(1, 0.98 + 0.0003 * changes, 1.01)), 30);
        const v1::Stream::Changes some = stream.update(vector_of(eye));
        held.carry_out(some);
        if (some.added.empty() && some.missing > 0) continue;
        ASSERT_EQ(held.faces_covered(), 6) << frame;
        if (++changes % 30 != 0) continue;
        for (const nebula_piece* piece : held.pieces) {
            if (piece->patch.level < 4 || piece->patch.row % 2 != 0 || piece->patch.column % 2 == 0)
                continue;
            // A hair to either side of an edge's odd vertex, which a coarser neighbor lacks.
            for (const std::size_t edge : {std::size_t{15}, std::size_t{15} * 33 + 32}) {
                const Vec3 up = normalize(Held::vertex(*piece, edge));
                const Vec3 outward = Held::vertex(*piece, edge) - three(piece->origin);
                for (const double side : {-1.0, 1.0}) {
                    const Vec3 from =
                        Held::vertex(*piece, edge) + up * piece->reach + outward * side;
                    const Vec3 way = normalize(Held::vertex(*piece, edge) -
                                               up * (1e-4 * side * piece->reach) - from);
                    if (length(from) < planet.heights({vector_of(from)})[0] + 0.3 * piece->reach)
                        continue;
                    EXPECT_TRUE(held.stops(from, way, true)) << frame;
                    leaks_without_skirts +=
                        leaks_without_skirts > 0 || held.stops(from, way, false) ? 0 : 1;
                }
            }
        }
    }
    EXPECT_GT(leaks_without_skirts, 0);
}

TEST(Streaming, TexturesAndWaterShowWhatSamplesFind) {
    const v1::Planet planet = v1::Planet::make("earth", 4);
    const double radius = planet.info().radius;
    for (const nebula_layer layer : {NEBULA_SURFACE, NEBULA_GROUND}) {
        v1::Stream stream(planet, {.layer = layer, .texture_size = 33});
        std::vector<double> color_misses;
        std::vector<double> normal_misses;
        std::size_t wet = 0;
        for (const nebula_piece* piece : stream.complete({1.2 * radius, 0, 0}).added) {
            wet += piece->water.vertex_count;
            for (std::size_t i = 0; i < piece->water.vertex_count; ++i)
                ASSERT_NEAR(length(three(piece->origin) + three(piece->water.positions + 3 * i)),
                            planet.info().sea_level, 1e-6 * radius);
            for (std::size_t i = 0;
                 i < std::size_t{33} * 33 && piece->patch.level >= 3 && layer == NEBULA_SURFACE;
                 i += 7) {
                const auto texel =
                    4 * (static_cast<std::size_t>(piece->ground.uvs[2 * i + 1] * 33) * 33 +
                         static_cast<std::size_t>(piece->ground.uvs[2 * i] * 33));
                const v1::Samples found = planet.sample({vector_of(Held::vertex(*piece, i))});
                color_misses.push_back(distance(three(piece->colors.texels + texel) / 255.0,
                                                three(found.colors[0].data())));
                normal_misses.push_back(distance(three(piece->normals.texels + texel) / 127.5 - 1.0,
                                                 three(piece->ground.normals + 3 * i)));
            }
        }
        EXPECT_EQ(wet > 1000, layer == NEBULA_GROUND);
        if (layer == NEBULA_GROUND) continue;
        // A texel averages over shores and fine grain, so only most of them agree.
        for (std::vector<double>* misses : {&color_misses, &normal_misses}) {
            std::ranges::sort(*misses);
            EXPECT_LT(misses->at(misses->size() * 3 / 4), 0.03);
        }
    }
    EXPECT_THAT(refusal_of([&] { v1::Stream(planet, {.texture_size = 4096}); }),
                HasSubstr("texture_size"));
    v1::Stream stream(planet);
    EXPECT_THROW(stream.complete({radius, 0, 0}, {.progress = [](double) { return false; }}),
                 v1::Error);
    Held held;
    held.carry_out(stream.complete({0, 0, 0}));
    EXPECT_EQ(held.faces_covered(), 6);
}

TEST(Streaming, PlacesAndPropsNearOneAreTheCommandLines) {
    const Workspace folder;
    std::string list = "x,y,z\n";
    std::vector<v1::Vector> directions;
    for (const Vec3f& up : random_directions(300)) {
        directions.push_back(vector_of(up));
        list += fmt::format("{},{},{}\n", double{up.x}, double{up.y}, double{up.z});
    }
    folder.write("d.csv", list);
    folder.must_run(
        "nebula new tectonic --seed 3 --radius 6371km --set geography.resolution=64 -o p.toml");
    const Rows rows =
        rows_of(folder.must_run("nebula sample p.toml --directions d.csv --columns "
                                "water,plate,koppen,biome,slope,temperature,monthly"));
    const std::vector<nebula_place> places = earth_sized().places(directions);
    std::set<nebula_water> kinds;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const nebula_place& place = places[i];
        kinds.insert(place.water_kind);
        EXPECT_EQ(place.ground, std::stod(rows[i].at("ground")));
        EXPECT_EQ(place.water_kind == NEBULA_DRY ? "" : fmt::format("{}", place.water),
                  rows[i].at("water"));
        EXPECT_EQ(place.water_kind == NEBULA_SEA, place.water == earth_sized().info().sea_level);
        EXPECT_EQ(fmt::format("{} {} {} {:.3f} {:.2f} {:.2f}", place.plate, place.koppen,
                              place.biome, place.slope, place.temperature, place.precipitations[6]),
                  fmt::format("{} {} {} {} {} {}", rows[i].at("plate"), rows[i].at("koppen"),
                              rows[i].at("biome"), rows[i].at("slope"), rows[i].at("temperature"),
                              rows[i].at("precipitation_7")));
    }
    EXPECT_GE(kinds.size(), 2U);
    EXPECT_TRUE(std::isnan(v1::Planet::make("moon", 1).place({1, 0, 0}).temperature));

    const Vec3 woods = wooded_place(earth_sized());
    const Vec2 at = place_of_direction(woods);
    std::map<std::uint32_t, Rows::value_type> listed;
    for (const auto& row : rows_of(folder.must_run(
             fmt::format("nebula props p.toml --near={},{} --within 40m", at.x, at.y))))
        listed[static_cast<std::uint32_t>(std::stoul(row.at("id")))] = row;
    const v1::Instances near = earth_sized().props_near(vector_of(woods), 40);
    ASSERT_EQ(near->count, listed.size());
    for (const nebula_instance& one : std::span(near->items, near->count)) {
        EXPECT_EQ(three(one.prop.position), place_in(listed.at(one.prop.id)));
        EXPECT_EQ(one.prop.mesh, listed.at(one.prop.id).at("mesh"));
    }
}

TEST(Streaming, EveryPropHasAModelOfSizeOneThatStandsUpright) {
    const v1::Planet toy = v1::Planet::make("toy", 2);
    for (const auto& [planet, props] :
         {std::pair(toy, toy.props_near({1, 0, 0}, 1e9)),
          {earth_sized(),
           earth_sized().props_near(vector_of(wooded_place(earth_sized())), 40, true)}}) {
        std::map<std::uint32_t, nebula_prop> models;
        for (const nebula_instance& one : std::span(props->items, props->count))
            models.emplace(one.model, one.prop);
        EXPECT_GT(models.size(), 5U);
        for (const auto& [number, prop] : models) {
            const v1::Model model = planet.model(number);
            double size = 0;
            EXPECT_LE(model->levels[2].triangle_count, model->levels[1].triangle_count)
                << prop.mesh;
            EXPECT_LE(model->levels[2].triangle_count,
                      std::max<std::size_t>(model->levels[0].triangle_count / 3, 60))
                << prop.mesh;
            for (const nebula_mesh& mesh : model->levels) {
                for (const std::size_t corner :
                     std::span(mesh.triangles, 3 * mesh.triangle_count)) {
                    ASSERT_LT(corner, mesh.vertex_count);
                    const Vec3 point = three(mesh.positions + 3 * corner);
                    size = std::max({size, point.z, 2 * length(Vec2(point))});
                }
            }
            EXPECT_NEAR(std::log2(size), 0, 1.2) << prop.mesh;
            const glm::dquat turn(prop.rotation[3], prop.rotation[0], prop.rotation[1],
                                  prop.rotation[2]);
            EXPECT_GT(dot(turn * Vec3(0, 0, 1), normalize(three(prop.position))), 0.7) << prop.mesh;
        }
    }
    EXPECT_THAT(refusal_of([&] { toy.model(99999); }), HasSubstr("no model 99999"));
}

}  // namespace
}  // namespace nebula::test
