#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "api/running_system.h"
#include "core/text.h"
#include "game/making.h"
#include "prediction/prediction.h"
#include "scene/appearance.h"
#include "scene/opening.h"

namespace nebula::api {
namespace {

struct OwnedPrediction : nebula_prediction {
    std::vector<std::vector<nebula_path_point>> points;
    std::vector<nebula_path> lines;
    EventList list;
    std::vector<nebula_event> rows;
};

struct OwnedText : nebula_text {
    std::string own;
};

/// `start(notices)` returns a Game.
template <class Start>
nebula_status started(nebula_system** system, nebula_call* call, const Start& start) {
    return created(system, call, [&] {
        std::vector<std::string> notices;
        auto made = std::make_unique<nebula_system>(start(notices));
        set_notices(call, notices);
        return made;
    });
}

std::unique_ptr<OwnedPrediction> owned(const Prediction& prediction, std::size_t bodies) {
    auto made = std::make_unique<OwnedPrediction>();
    made->points.resize(bodies);
    for (const Path& path : prediction.paths) {
        for (const PathPoint& point : path.points()) {
            nebula_path_point& row =
                made->points[path.body()].emplace_back(nebula_path_point{point.time});
            store(point.state.position, row.position);
            store(point.state.velocity, row.velocity);
        }
    }
    for (const auto& points : made->points) made->lines.push_back({points.size(), points.data()});
    made->list.add(prediction.events, prediction.maneuvers);
    made->rows.assign(made->list.items.begin(), made->list.items.end());
    static_cast<nebula_prediction&>(*made) = {bodies, made->lines.data(), made->rows.size(),
                                              made->rows.data()};
    return made;
}

}  // namespace
}  // namespace nebula::api

using namespace nebula;
using namespace nebula::api;

nebula_status nebula_system_open(const char* path, const char* const* settings,
                                 nebula_system** system, nebula_call* call) {
    return started(system, call, [&](std::vector<std::string>& notices) {
        return Game(open_scene(library_sources(), given_text(path, "the path"),
                               assignments_of(settings), progress_of(call)),
                    notices);
    });
}

nebula_status nebula_system_read(const char* text, const char* path, const char* const* settings,
                                 nebula_system** system, nebula_call* call) {
    return started(system, call, [&](std::vector<std::string>& notices) {
        Document document(path != nullptr ? path : "system.toml", given_text(text, "the text"));
        if (!holds_system(document))
            throw InputError({document.path().string()},
                             "this is not a system, which has a [system] and [[body]] tables");
        return Game(read_scene(library_sources(), std::move(document), assignments_of(settings),
                               progress_of(call)),
                    notices);
    });
}

nebula_status nebula_system_make(int64_t seed, const char* const* settings, nebula_system** system,
                                 nebula_call* call) {
    return started(system, call, [&](std::vector<std::string>& notices) {
        return make_game(library_sources(), seed, assignments_of(settings), notices,
                         progress_of(call));
    });
}

nebula_status nebula_system_save(const nebula_system* system, nebula_text** saved,
                                 nebula_call* call) {
    return created(saved, call, [&] {
        auto made = std::make_unique<OwnedText>();
        made->own = given(system, "the system").game.save();
        static_cast<nebula_text&>(*made) = {made->own.size(), made->own.c_str()};
        return made;
    });
}

void nebula_text_free(nebula_text* text) {
    delete static_cast<OwnedText*>(text);
}

nebula_status nebula_system_load(const char* saved, const char* path, nebula_system** system,
                                 nebula_call* call) {
    return started(system, call, [&](std::vector<std::string>& notices) {
        return Game::load(library_sources(), given_text(saved, "the saved game"),
                          path != nullptr ? std::optional<std::string>(path) : std::nullopt,
                          notices, progress_of(call));
    });
}

nebula_status nebula_system_copy(const nebula_system* system, nebula_system** copy,
                                 nebula_call* call) {
    return created(copy, call,
                   [&] { return std::make_unique<nebula_system>(given(system, "the system")); });
}

void nebula_system_free(nebula_system* system) {
    delete system;
}

double nebula_system_time(const nebula_system* system) {
    return system != nullptr ? system->simulation().time() : NAN;
}

size_t nebula_system_body_count(const nebula_system* system) {
    return system != nullptr ? system->simulation().system().bodies.size() : 0;
}

nebula_status nebula_system_find(const nebula_system* system, const char* name, size_t* index,
                                 nebula_call* call) {
    return guarded(call, [&] {
        given(index, "index") = find_body(given(system, "the system").simulation().system(),
                                          given_text(name, "the name"));
    });
}

nebula_status nebula_system_body(const nebula_system* system, size_t index, nebula_body* body,
                                 nebula_call* call) {
    return guarded(call, [&] {
        const Body& own = given(system, "the system").body(index);
        given(body, "body") = {system->kept(own.name)};
        if (!system->simulation().is_alive(index)) return;
        *body = {body->name, 1, own.mass, own.gm, own.radius};
        const State state = system->simulation().state(index);
        const double now = system->simulation().time();
        static_assert(static_cast<int>(BodyKind::ship) == NEBULA_SHIP);
        body->kind = static_cast<nebula_body_kind>(own.kind);
        body->solid = own.can_be_landed_on() ? 1 : 0;
        store(own.spin.angular_velocity(now), body->angular_velocity);
        store(state.position, body->position);
        store(state.velocity, body->velocity);
        store_rotation(glm::quat_cast(own.spin.axes(now)), body->rotation);
    });
}

nebula_status nebula_system_planet(const nebula_system* system, size_t index,
                                   nebula_planet** planet, nebula_call* call) {
    return created(planet, call, [&] {
        const Body& body = given(system, "the system").body(index);
        if (body.radius == 0)
            throw InputError(quote(body.name) + " has no radius, so it has no surface");
        return std::make_unique<nebula_planet>(
            body_surface(system->game.scene(), index, progress_of(call)), body.radius);
    });
}

nebula_status nebula_system_advance(nebula_system* system, double time, nebula_call* call) {
    return guarded(call, [&] {
        if (!std::isfinite(time))
            throw InputError(fmt::format("the time is {}; choose a finite one", time));
        given(system, "the system").advance_to(time, progress_of(call));
    });
}

nebula_status nebula_system_watch_orbits(nebula_system* system, int on, nebula_call* call) {
    return guarded(call, [&] { given(system, "the system").watch_orbits(on != 0); });
}

nebula_status nebula_system_listen(nebula_system* system, nebula_listener listener, void* user,
                                   nebula_call* call) {
    return guarded(call, [&] {
        given(system, "the system").listener = listener;
        system->listener_data = user;
    });
}

int nebula_system_poll(nebula_system* system, nebula_event* event) {
    if (system == nullptr || event == nullptr || system->events.items.empty()) return 0;
    *event = system->events.items.front();
    system->events.items.pop_front();
    return 1;
}

nebula_status nebula_system_predict(const nebula_system* system, double span, size_t reference,
                                    nebula_prediction** prediction, nebula_call* call) {
    return created(prediction, call, [&] {
        const Simulation& simulation = given(system, "the system").simulation();
        if (!std::isfinite(span))
            throw InputError(fmt::format("the span is {}; choose a finite one", span));
        simulation.check_span(simulation.time() + span);
        PredictionOptions options{.span = span,
                                  .paths = {.max_points = 65536, .max_paths = SIZE_MAX},
                                  .max_events = EventList::most / 2};
        if (reference != NEBULA_NO_BODY) {
            system->body(reference);
            options.paths.reference = {reference};
        }
        const Progress progress = progress_of(call);
        const Prediction found = predict(simulation, options, [&](const Prediction& so_far) {
            progress.report(span != 0 ? (so_far.reached - simulation.time()) / span : 1);
            return true;
        });
        if (found.ending == Prediction::Ending::canceled) throw Canceled();
        if (found.is_cut_short()) throw Failure(found.failure);
        return owned(found, nebula_system_body_count(system));
    });
}

void nebula_prediction_free(nebula_prediction* prediction) {
    delete static_cast<OwnedPrediction*>(prediction);
}
