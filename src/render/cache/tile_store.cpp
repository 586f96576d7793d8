#include "render/cache/tile_store.h"

#include <algorithm>

#include "bake/mesh/cube_sphere.h"
#include "core/math/hash.h"

namespace nebula {
namespace {

std::size_t texels_across(const TileSource& source) {
    return source.draft ? tile_texels / 4 : tile_texels;
}

}  // namespace

std::size_t TileStore::tile_bytes(const TileSource& source, const TileKey& key) {
    const TileRecipe& recipe = source.recipe;
    const bool fixed = recipe.is_fixed(key);
    const std::size_t cells = fixed ? ((*recipe.resolution - 1) >> key.level) + 5 : recipe.cells;
    const std::size_t indices = 6 * cells * (fixed ? cells : cells + 12);
    const std::size_t vertices = fixed && recipe.flat ? indices : (cells + 1) * (cells + 14);
    const std::size_t texels =
        source.planet->is_plain() ? 4 : texels_across(source) * texels_across(source);
    const std::size_t texel_bytes = 12 + (tile_glow(*source.planet) != TileGlow::none ? 4U : 0U) +
                                    (source.planet->shape().fine() != nullptr ? 4U : 0U);
    return vertices * sizeof(TileVertex) + 4 * indices + texels * texel_bytes * 4 / 3;
}

const Tile* TileStore::use(const TileSource& source, const TileKey& key) {
    const auto found = tiles_.find({source.serial, key});
    if (found == tiles_.end()) return nullptr;
    found->second.last_use = frame_;
    return &found->second;
}

BakeQueue::Order TileStore::order(const TileSource& source, const TileKey& key, double urgency) {
    const std::uint64_t id =
        hash(hash(hash(source.serial, key.face + 8 * key.level), key.column), key.row);
    const bool has_mesh = known_mesh(source, key) != nullptr;
    return {id, urgency, [this, source, key, has_mesh](const Progress&) -> BakeQueue::Delivery {
                std::optional<TileMesh> mesh;
                if (!has_mesh) mesh = bake_tile_mesh(source.planet->shape(), key, source.recipe);
                return [this, source, key, mesh = std::move(mesh),
                        maps = bake_tile_maps(*source.planet, key, texels_across(source))] {
                    add(source, key, mesh, maps);
                };
            }};
}

void TileStore::hand_on(const TileSource& from, const TileSource& to,
                        std::span<const Cap> changed) {
    const double cell =
        from.recipe.resolution ? 3.0 / static_cast<double>(*from.recipe.resolution - 1) : 0;
    for (auto next = tiles_.lower_bound({from.serial, {}});
         next != tiles_.end() && next->first.first == from.serial;) {
        auto node = tiles_.extract(next++);
        Tile& tile = node.mapped();
        const auto direction = [&](const Vec2& place) {
            return exact_face_direction(tile.key.face, tile.key.on_face(place));
        };
        const Vec3 middle = direction({0.5, 0.5});
        double reach = 0;
        for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)})
            reach = std::max(reach, 1.15 * distance(direction(corner), middle) + cell);
        tile.is_stale = tile.is_stale || std::ranges::any_of(changed, [&](const Cap& cap) {
                            return distance(Vec3(cap.center), middle) < reach + cap.reach;
                        });
        if (!tile.is_stale) meshes_[{to.mesh_serial, tile.key}] = tile.geometry;
        node.key().first = to.serial;
        tiles_.insert(std::move(node));
    }
}

bool TileStore::has_roots(const TileSource& source) const {
    for (std::uint32_t face = 0; face < face_count; ++face) {
        if (!tiles_.contains({source.serial, {face}})) return false;
    }
    return true;
}

std::shared_ptr<const TileGeometry> TileStore::known_mesh(const TileSource& source,
                                                          const TileKey& key) const {
    const auto found = meshes_.find({source.mesh_serial, key});
    return found == meshes_.end() ? nullptr : found->second.lock();
}

void TileStore::add(const TileSource& source, const TileKey& key,
                    const std::optional<TileMesh>& mesh, const TileMaps& maps) {
    std::shared_ptr<const TileGeometry> geometry = known_mesh(source, key);
    if (!geometry) {
        if (!mesh) return;  // It was dropped meanwhile, and the tile will be ordered again.
        const auto made = std::make_shared<TileGeometry>();
        made->add_vertices(mesh->vertices);
        made->set_triangles(mesh->triangles);
        made->parts = mesh->parts;
        made->heights = mesh->heights;
        meshes_[{source.mesh_serial, key}] = geometry = made;
        ++meshes_built_;
    }
    const auto texture = [&](GLenum format, const auto& texels) {
        gl::Texture made(format, maps.size, maps.size, gl::texels_of(texels));
        made.set(GL_TEXTURE_MAX_LEVEL, key.level == 0 ? 5 : 2);
        made.make_mipmaps(filtering_.trilinear ? GL_LINEAR_MIPMAP_LINEAR
                                               : GL_LINEAR_MIPMAP_NEAREST);
        if (filtering_.anisotropic) made.set(gl::max_anisotropy, 4);
        return made;
    };
    // Colors are decoded in the shader, since software drivers filter sRGB textures slowly.
    Tile tile{.key = key,
              .geometry = geometry,
              .color = texture(GL_RGBA8, maps.color),
              .relief = texture(GL_RGBA16F, maps.relief),
              .datum = maps.datum,
              .unit = maps.unit,
              .heights = geometry->heights.value_or(maps.heights),
              .bytes = tile_bytes(source, key)};
    if (!maps.glow.empty()) tile.glow = texture(GL_RGBA8, maps.glow);
    if (!maps.cover.empty()) tile.cover = texture(GL_RGBA8, maps.cover);

    if (const auto old = tiles_.find({source.serial, key});
        old != tiles_.end() && old->second.is_stale) {
        bytes_ -= old->second.bytes;
        tiles_.erase(old);
    }
    const auto [stored, is_new] = tiles_.try_emplace({source.serial, key}, std::move(tile));
    if (is_new) bytes_ += stored->second.bytes;
}

void TileStore::trim() {
    if (bytes_ > budget_) {
        std::vector<decltype(tiles_)::iterator> idle;
        for (auto tile = tiles_.begin(); tile != tiles_.end(); ++tile) {
            if (tile->second.last_use != frame_) idle.push_back(tile);
        }
        std::ranges::sort(idle, {}, [](const auto& tile) { return tile->second.last_use; });
        for (std::size_t i = 0; i < idle.size() && bytes_ > budget_; ++i) {
            bytes_ -= idle[i]->second.bytes;
            tiles_.erase(idle[i]);
        }
        std::erase_if(meshes_, [](const auto& mesh) { return mesh.second.expired(); });
    }
    ++frame_;
}

}  // namespace nebula
