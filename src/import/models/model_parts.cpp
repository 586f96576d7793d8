#include "import/models/model_parts.h"

#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/text.h"
#include "scene/pictures/bitmap_file.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

std::string without_uri_escapes(const std::string& uri) {
    std::string plain;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const char* const digits = &uri[i] + 1;
        unsigned char byte = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return plain;
}

}  // namespace

ModelTexture::ModelTexture(const Sources& sources, const fs::path& file)
    : read_([sources, file] { return read_bitmap(sources, file, 4); }) {}

ModelTexture::ModelTexture(const Importers& importers, const std::string& name, std::string bytes)
    : read_([importers, name, bytes = std::move(bytes)] {
          return decode_bitmap(importers, {name, bytes, 4});
      }) {}

const Bitmap* ModelTexture::bitmap() {
    try {
        if (const auto read = std::exchange(read_, nullptr)) bitmap_ = read();
    } catch (const InputError& error) {
        problem = error.what();
    }
    return bitmap_ ? &*bitmap_ : nullptr;
}

void refuse_broken_model(const fs::path& path, std::string_view why) {
    throw InputError({path.string()}, fmt::format("this model is broken ({}); export it again",
                                                  printable(std::string(trim(why)))));
}

fs::path file_named_by(const FileStore& files, const fs::path& model, std::string written) {
    std::ranges::replace(written, '\\', '/');
    const fs::path folder = model.parent_path();
    const fs::path plain = without_uri_escapes(written);
    for (const fs::path& guess :
         {folder / plain, folder / written, folder / plain.filename(),
          folder / plain.parent_path().filename() / plain.filename(),
          folder / "textures" / plain.filename(), folder / "Textures" / plain.filename()}) {
        if (files.kind(guess) == FileStore::Kind::file) return guess;
    }
    return folder / plain;
}

}  // namespace nebula
