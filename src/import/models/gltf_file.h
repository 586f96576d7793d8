#pragma once

#include <filesystem>
#include <map>

#include <tiny_gltf.h>
#include <glm/vec4.hpp>

#include "import/models/model_parts.h"

namespace nebula {

/// A glTF or GLB file with its data, however that is stored: in other files, quantized, sparse, or
/// compressed by meshoptimizer. Its functions throw InputError.
class GltfFile {
public:
    /// The sources and the bytes must outlive it.
    GltfFile(const Sources& sources, std::filesystem::path path, std::string_view bytes);

    /// If so, it has no model.
    bool is_for_assimp() const { return for_assimp_; }

    /// Without buffers and images.
    const tinygltf::Model& model() const { return model_; }

    /// An accessor's values, with 0 for the components that it lacks.
    std::vector<glm::dvec4> values(int accessor);

    std::shared_ptr<ModelTexture> texture(int image);

    template <class Item>
    const Item& item(const std::vector<Item>& items, int index) const {
        if (index < 0 || index >= std::ssize(items)) refuse("it names a part that it lacks");
        return items[static_cast<std::size_t>(index)];
    }

    [[noreturn]] void refuse(std::string_view why) const { refuse_broken_model(path_, why); }

private:
    struct Layout {
        std::size_t offset = 0;
        std::size_t count = 0;
        int component_type = 0;
        int components = 1;
        bool normalized = false;
    };

    std::string_view unwrap(std::string_view bytes);
    std::string bytes_at(const std::string& uri) const;
    std::string_view slice(int buffer, std::size_t offset, std::size_t length);
    std::string decompressed(const tinygltf::Value& compression);
    std::string_view view(int index);
    std::vector<glm::dvec4> unpack(int view_index, const Layout& layout);

    const Sources& sources_;
    std::filesystem::path path_;
    std::string_view binary_chunk_;
    std::vector<std::string> buffer_uris_;
    std::vector<std::pair<std::string, int>> images_;  ///< A URI, or else a view.
    bool for_assimp_ = false;
    tinygltf::Model model_;
    std::map<int, std::string> buffers_;
    std::map<int, std::string> decompressed_views_;
    std::map<int, std::shared_ptr<ModelTexture>> textures_;
};

/// An extension's number, or `otherwise` where it has none.
double gltf_number(const tinygltf::Value& object, const char* key, double otherwise = 0);

}  // namespace nebula
