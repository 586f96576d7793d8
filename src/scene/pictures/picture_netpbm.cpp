#include "scene/pictures/picture_netpbm.h"

#include <charconv>

namespace nebula {
namespace {

class NetpbmScanner {
public:
    explicit NetpbmScanner(const PictureFile& file) : file_(file), rest_(file.bytes.substr(2)) {}

    std::uint32_t number() {
        do {
            skip(rest_.starts_with('#') ? rest_.find_first_of("\r\n") : 0);
            skip(rest_.find_first_not_of(" \t\r\n\v\f"));
        } while (rest_.starts_with('#'));
        std::uint32_t value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc()) refuse();
        skip(static_cast<std::size_t>(end - rest_.data()));
        return value;
    }

    /// The most significant byte comes first.
    std::uint32_t binary(std::size_t bytes) {
        if (rest_.size() < bytes) refuse();
        std::uint32_t value = 0;
        for (const char byte : rest_.substr(0, bytes))
            value = value << 8U | static_cast<unsigned char>(byte);
        skip(bytes);
        return value;
    }

    [[noreturn]] void refuse() const {
        file_.refuse("this PGM or PPM picture is damaged or cut short; save it again");
    }

private:
    void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

    const PictureFile& file_;
    std::string_view rest_;
};

}  // namespace

Bitmap read_netpbm(const PictureFile& file) {
    const bool is_text = file.bytes[1] == '2' || file.bytes[1] == '3';
    const bool is_gray = file.bytes[1] == '2' || file.bytes[1] == '5';
    NetpbmScanner scanner(file);
    const std::size_t width = scanner.number();
    const std::size_t height = scanner.number();
    const std::uint32_t white = scanner.number();
    if (white == 0 || white > UINT16_MAX) scanner.refuse();
    if (!is_text) scanner.binary(1);  // The blank that ends the header.
    const auto next = [&]() -> double {
        return is_text ? scanner.number() : scanner.binary(white > UINT8_MAX ? 2 : 1);
    };
    BitmapBuilder builder(file, width, height, static_cast<std::uint16_t>(white));
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x)
            builder.set(x, y, is_gray ? Vec3(next()) : Vec3{next(), next(), next()});
    }
    return std::move(builder).finish();
}

}  // namespace nebula
