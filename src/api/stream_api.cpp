#include <unordered_map>

#include <fmt/core.h>

#include "api/plain_views.h"
#include "streaming/terrain_stream.h"

namespace nebula::api {

struct OwnedPiece : nebula_piece {
    OwnedPiece(PiecePointer piece, std::uint64_t number, double radius)
        : nebula_piece{.id = number,
                       .reach = piece->reach,
                       .patch = {.level = -1},
                       .ground = view_of(piece->ground),
                       .first_skirt_triangle = piece->skirt_start,
                       .water = view_of(piece->water),
                       .colors = view_of(piece->colors),
                       .normals = view_of(piece->normals),
                       .glow = view_of(piece->glow)},
          own(std::move(piece)),
          rows(instances_of(own->props, radius)) {
        store(own->origin, origin);
        props = {rows.size(), rows.data()};
        if (const auto& key = own->patch)
            patch = {static_cast<int>(key->face), static_cast<int>(key->level),
                     static_cast<int>(key->column), static_cast<int>(key->row)};
    }

    PiecePointer own;
    std::vector<nebula_instance> rows;
};

namespace {

/// `usual` stands in for 0.
double number_between(const char* name, double value, double usual, double low, double high) {
    if (value != 0 && !(value >= low && value <= high))
        throw InputError(fmt::format("{} is {}; choose from {} to {}, or 0 for {}", name, value,
                                     low, high, usual));
    return value != 0 ? value : usual;
}

StreamOptions stream_options_of(const nebula_planet& planet, const nebula_stream_options& given) {
    const StreamOptions usual;
    const auto whole = [](const char* name, int value, std::size_t fallback, double low,
                          double high) {
        return static_cast<std::size_t>(
            number_between(name, value, static_cast<double>(fallback), low, high));
    };
    const double cell = number_between("cell_size", given.cell_size,
                                       std::min(0.8, planet.radius / 400), 1e-60, 1e60);
    return {
        .ground = {planet.radius, sea_of(given.layer),
                   whole("texture_size", given.texture_size, usual.ground.texels, 4, tile_texels),
                   level_for_cells(planet.planet->shape(), cell / planet.radius)},
        .detail = number_between("detail", given.detail, usual.detail, 0.25, 8),
        .prop_range = given.prop_range < 0 ? 0
                                           : number_between("prop_range", given.prop_range,
                                                            usual.prop_range, 1, 1000),
        .small_props = given.ground_cover != 0,
        .most_patches = whole("most_patches", given.most_patches, usual.most_patches, 4, INT32_MAX),
        .threads = static_cast<int>(whole("threads", given.threads, 0, 1, 4096))};
}

}  // namespace
}  // namespace nebula::api

using namespace nebula;
using namespace nebula::api;

struct nebula_stream {  // NOLINT(readability-identifier-naming)
    nebula_stream(const nebula_planet& planet, const StreamOptions& options)
        : terrain(planet.props, options), radius(planet.radius) {}

    nebula_stream_changes carry_out(const TerrainStream::Changes& changes) {
        leaving.clear();
        added.clear();
        dropped.clear();
        for (const PiecePointer& piece : changes.dropped)
            dropped.push_back(
                leaving.emplace_back(std::move(shown.extract(piece.get()).mapped())).get());
        for (const PiecePointer& piece : changes.added)
            added.push_back(
                (shown[piece.get()] = std::make_unique<OwnedPiece>(piece, ++last_id, radius))
                    .get());
        return {added.size(), added.data(), dropped.size(), dropped.data(), changes.missing};
    }

    TerrainStream terrain;
    double radius;
    std::uint64_t last_id = 0;
    std::unordered_map<const Piece*, std::unique_ptr<OwnedPiece>> shown;
    std::vector<std::unique_ptr<OwnedPiece>> leaving;
    std::vector<const nebula_piece*> added;
    std::vector<const nebula_piece*> dropped;
};

nebula_status nebula_stream_open(const nebula_planet* planet, const nebula_stream_options* options,
                                 nebula_stream** stream, nebula_call* call) {
    return created(stream, call, [&] {
        const nebula_planet& own = given(planet, "the planet");
        return std::make_unique<nebula_stream>(
            own, stream_options_of(own, options != nullptr ? *options : nebula_stream_options{}));
    });
}

nebula_status nebula_stream_update(nebula_stream* stream, const double camera[3], int wait,
                                   nebula_stream_changes* changes, nebula_call* call) {
    return guarded(call, [&] {
        given(changes, "changes") = {};
        nebula_stream& own = given(stream, "the stream");
        *changes = own.carry_out(
            own.terrain.update(given_vector(camera, "the camera"), wait != 0, progress_of(call)));
    });
}

void nebula_stream_free(nebula_stream* stream) {
    delete stream;
}
