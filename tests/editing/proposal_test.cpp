#include "core/math/hash.h"
#include "editing/edits/body_proposal.h"
#include "editing/inspect/inspection.h"
#include "editing/inspect/stability_check.h"
#include "editing_support.h"
#include "simulation/analysis/run_advice.h"

namespace nebula::test {
namespace {

constexpr double earth_mass = 5.972e24;
constexpr double sun_mass = 1.988e30;

class Proposals : public Editing, public testing::WithParamInterface<Units> {
protected:
    Revision fresh() const {
        return Revision(disk_sources(), new_system_document(path(""), GetParam()));
    }

    /// As the dialog does. Returns whether it had one to propose.
    bool add(Revision& revision, BodyKind kind, const Names& around = {}, const char* look = "") {
        NewBody body = suggest_body(revision, ++seed_ * 67);
        body.kind = kind;
        body.around = around.empty() ? suggest_center(revision, body) : around;
        body.look = *look != '\0' ? look : suggest_look(revision, body);
        propose(body, revision);
        if (!body.distance) return false;
        EXPECT_THAT(orbit_caution(body, revision), testing::AnyOf("", HasSubstr("pinned")));
        if (revision.system().units == Units::si) expect_plausible(body);
        add_body(revision, body);
        revision.conclude();
        return true;
    }

    static void expect_plausible(const NewBody& body) {
        const double density = body.mass / (4 * pi / 3 * std::pow(body.radius, 3));
        if (body.kind == BodyKind::planet) {
            // From Saturn's to iron's; and below the mass at which deuterium burns.
            EXPECT_THAT(density, testing::AllOf(testing::Gt(100), testing::Lt(7900)));
            EXPECT_LT(body.mass, 4000 * earth_mass);
        } else if (body.kind == BodyKind::star) {
            EXPECT_GT(body.mass, 0.08 * sun_mass);
            // Red and yellow dwarfs have about as many of the Sun's radii as of its masses.
            EXPECT_NEAR(std::log(body.radius / 6.957e8 / (body.mass / sun_mass)), 0, 0.4);
        } else if (body.kind == BodyKind::black_hole) {
            EXPECT_GT(body.mass, 3 * sun_mass);
            EXPECT_NEAR(body.radius / (2953 * body.mass / sun_mass), 1, 0.01);
        }
    }

    /// The editor's own check, cut short where that would follow a quick orbit for too long.
    static void expect_stable(const Revision& revision, double most_orbits) {
        double span = usual_check_span(revision.system());
        for (const auto& orbit : osculating_orbits(revision.system())) {
            if (orbit) span = std::min(span, most_orbits * orbit->elements.period(orbit->mu));
        }
        if (revision.system().step > 0)
            span = std::min(span, 2000 * most_orbits * revision.system().step);
        const StabilityVerdict verdict = judge_stability(revision, span);
        EXPECT_TRUE(verdict.survived)
            << verdict.details << revision.file(revision.root()).document.text();
        EXPECT_THAT(advise(revision.system()), testing::IsEmpty());
    }

    static Names body(const Revision& revision, std::size_t number) {
        return {revision.system().bodies.at(number).name};
    }

private:
    std::int64_t seed_ = 0;
};

TEST_P(Proposals, FivePlanetsInARowLast) {
    Revision revision = fresh();
    for (int count = 0; count < 5; ++count) {
        ASSERT_TRUE(add(revision, BodyKind::planet));
        expect_stable(revision, HUGE_VAL);
    }
}

TEST_P(Proposals, FiveMoonsInARowLastAndNoneIsTornApart) {
    Revision revision = fresh();
    add(revision, BodyKind::planet);
    for (int count = 0; count < 5; ++count) {
        ASSERT_TRUE(add(revision, BodyKind::planet, body(revision, 1))) << count;
        expect_stable(revision, HUGE_VAL);
        const Body& planet = revision.system().bodies[1];
        const Body& moon = revision.system().bodies.back();
        EXPECT_GT(distance(moon.state.position, planet.state.position),
                  2.44 * moon.radius * std::cbrt(planet.mass / moon.mass))
            << "Roche's limit";
    }
}

TEST_P(Proposals, APlanetOfTwinStarsCirclesBothAndTheSystemStaysPut) {
    Revision revision = fresh();
    add(revision, BodyKind::star);
    add(revision, BodyKind::planet);
    const std::vector<Body>& bodies = revision.system().bodies;
    EXPECT_THAT(revision.settings().bodies.at(2).orbit->around,
                testing::UnorderedElementsAre(bodies[0].name, bodies[1].name));
    // Holman and Wiegert (1999) found a limit of 2.3 separations.
    EXPECT_GT(revision.settings().bodies[2].orbit->semi_major_axis,
              2.3 * distance(bodies[0].state.position, bodies[1].state.position));
    // Velocities are written to six digits or seven.
    const Vec3 momentum = bodies[1].state.velocity * bodies[1].mass;
    EXPECT_LT(length(bodies[0].state.velocity * bodies[0].mass + momentum),
              1e-5 * length(momentum));
    expect_stable(revision, HUGE_VAL);
}

TEST_P(Proposals, ABlackHoleFarFromTwinStarsLeavesThemTogether) {
    Revision revision = fresh();
    for (const BodyKind kind : {BodyKind::star, BodyKind::planet, BodyKind::black_hole})
        ASSERT_TRUE(add(revision, kind));
    expect_stable(revision, 1000);
}

TEST_P(Proposals, NothingIsProposedWhereNothingWouldLast) {
    Revision revision = fresh();
    add(revision, BodyKind::planet);
    NewBody star = suggest_body(revision, 1);
    star.kind = BodyKind::star;
    star.around = body(revision, 1);
    propose(star, revision);
    EXPECT_THAT(error_of([&] { add_body(revision, star); }), HasSubstr("no such body would stay"));
    EXPECT_EQ(suggest_center(revision, star), body(revision, 0));
    NewBody crowding = suggest_body(revision, 2);
    crowding.distance = 1.05 * length(revision.system().bodies[1].state.position);
    EXPECT_THAT(orbit_caution(crowding, revision), HasSubstr("near to the orbit of"));
}

TEST_P(Proposals, AnyKindAroundAnyParentLasts) {
    int added = 0;
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        Random random(seed, 0);
        Revision revision = fresh();
        for (int count = 0; count < 5; ++count) {
            using enum BodyKind;
            constexpr std::array kinds{planet, planet, planet, planet, star, black_hole, ship};
            const BodyKind kind = kinds.at(random.below(kinds.size()));
            const std::vector<Names> centers = center_choices(revision, system({"belt"}));
            const Names& around = centers[random.below(centers.size())];
            const char* look = std::array{"", "", "gas-giant", "asteroid"}.at(random.below(4));
            added += add(revision, kind, around, kind == planet ? look : "") ? 1 : 0;
        }
        expect_stable(revision, 1000);
    }
    EXPECT_GT(added, 56);
}

INSTANTIATE_TEST_SUITE_P(Editing, Proposals, testing::Values(Units::game, Units::si),
                         [](const auto& run) { return run.index == 0 ? "Game" : "Real"; });

TEST_F(Editing, TheFirstRealPlanetAndMoonAreLikeOurs) {
    Revision revision(disk_sources(), new_system_document(path(""), Units::si));
    const NewBody planet = suggest_body(revision, 1);
    add_body(revision, planet);
    revision.conclude();
    EXPECT_THAT(revision.file(revision.root()).document.text(),
                testing::AllOf(HasSubstr("\"1 earth\""), HasSubstr("\"1 au\"")));
    EXPECT_NEAR(planet.radius / 6.371e6, 1, 0.01);
    const PlanetPointer made =
        ProjectPlanets(disk_sources()).planet(revision, *revision.planet_file(1))->planet();
    EXPECT_THAT(made->shape().highest() * planet.radius,
                testing::AllOf(testing::Gt(3e3), testing::Lt(22e3)))
        << "Olympus Mons is 22 km high";
    NewBody moon = suggest_body(revision, 2);
    moon.around = {planet.name};
    propose(moon, revision);
    EXPECT_NEAR(moon.radius / 1.737e6, 1, 0.03);
    EXPECT_NEAR(moon.mass / 7.346e22, 1, 0.03);
    EXPECT_NEAR(moon.distance.value() / 3.844e8, 1, 0.03);
}

}  // namespace
}  // namespace nebula::test
