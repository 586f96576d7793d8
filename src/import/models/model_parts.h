#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "core/math/vec.h"
#include "planet/settings/bitmap.h"
#include "scene/sources.h"

/// A user's model as every format's reader gives it, with +Y up and +Z in front.
namespace nebula {

/// A color texture, which is read only once its colors are wanted.
class ModelTexture {
public:
    enum class Wrap { repeat, mirror, clamp };

    /// In a file of its own.
    ModelTexture(const Sources& sources, const std::filesystem::path& file);
    /// Within the model's file.
    ModelTexture(const Importers& importers, const std::string& name, std::string bytes);

    /// Null if it cannot be read, and then `problem` says why.
    const Bitmap* bitmap();
    std::string problem;

private:
    std::function<Bitmap()> read_;
    std::optional<Bitmap> bitmap_;
};

struct ModelMaterial {
    std::string name;
    std::optional<Vec3f> color;  ///< Linear.
    std::shared_ptr<ModelTexture> texture;
    std::size_t uv_set = 0;
    glm::mat3 uv_transform{1};  ///< Of that set, with v running up.
    std::array<ModelTexture::Wrap, 2> wrap{};

    /// In glTF the color, the texture and the vertices' colors multiply each other. Elsewhere a
    /// texture replaces the others, and vertices' colors replace the material's.
    bool multiplies = false;
};

/// Triangles of one material. Each list after the positions is as long as they are, or empty.
struct ModelMesh {
    ModelMaterial material;
    std::vector<std::uint32_t> triangles;
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;
    std::vector<Vec3f> colors;              ///< Linear.
    std::array<std::vector<Vec2f>, 3> uvs;  ///< With v running up.
};

struct ModelPart {
    std::shared_ptr<const ModelMesh> mesh;
    glm::dmat4 transform{1};
    std::vector<std::string> names;  ///< Of its node's ancestors, and last its own.
    bool hidden = false;
};

/// Nodes that name each other many times over could otherwise keep a reader busy for good.
inline constexpr std::size_t max_model_nodes = 500'000;
inline constexpr std::size_t max_model_depth = 1000;

/// These throw InputError.
[[noreturn]] void refuse_broken_model(const std::filesystem::path& path, std::string_view why);

/// glTF 2 and GLB. Nothing for the kinds that only Assimp can read: Draco's, and glTF 1.
std::optional<std::vector<ModelPart>> read_gltf_parts(const Sources& sources,
                                                      const std::filesystem::path& path,
                                                      std::string_view bytes);

/// By Assimp. A browser has no Assimp, and reads only OBJ here.
std::vector<ModelPart> read_other_parts(const Sources& sources, const std::filesystem::path& path);

/// A file that a model names. The name may be escaped as in a URI, have backslashes, or be a path
/// on the machine that made the model. If nothing fits, it is the plainest reading.
std::filesystem::path file_named_by(const FileStore& files, const std::filesystem::path& model,
                                    std::string written);

}  // namespace nebula
