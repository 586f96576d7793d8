#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <half.h>
#include <tiffio.h>

#include "core/text.h"
#include "import/pictures/picture_formats.h"

namespace nebula {
namespace {

/// libtiff's view of a file that is in memory. It keeps the first error, and prints nothing.
class TiffFile {
public:
    explicit TiffFile(const PictureFile& file) : file_(file) {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
            TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_error, this);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; },
            nullptr);
        tiff_.reset(TIFFClientOpenExt(
            "TIFF", "r", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; }, seek,
            [](thandle_t) { return 0; },
            [](thandle_t self) -> toff_t { return of(self).file_.bytes.size(); }, nullptr, nullptr,
            options.get()));
        if (!tiff_) refuse();
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile() = default;

    TIFF* get() const { return tiff_.get(); }

    template <class Number>
    Number tag(std::uint32_t number, Number otherwise = 0) const {
        TIFFGetFieldDefaulted(get(), number, &otherwise);
        return otherwise;
    }

    /// The number that marks a gap in a survey, or NaN.
    double gap_mark() const {
        const TIFFField* field = TIFFFindField(get(), TIFFTAG_GDAL_NODATA, TIFF_ASCII);
        if (field == nullptr) return NAN;
        const char* text = nullptr;
        std::uint32_t length = 0;
        // libtiff hands over the length too when the tag is unknown to it.
        TIFFFieldPassCount(field) != 0 ? TIFFGetField(get(), TIFFTAG_GDAL_NODATA, &length, &text)
                                       : TIFFGetField(get(), TIFFTAG_GDAL_NODATA, &text);
        return text == nullptr ? NAN : parse_number(text).value_or(NAN);
    }

    [[noreturn]] void refuse() const {
        file_.refuse(fmt::format("this TIFF is damaged or cut short{}; save it again",
                                 error_.empty() ? "" : " (" + printable(error_) + ')'));
    }

private:
    static TiffFile& of(void* self) { return *static_cast<TiffFile*>(self); }

    static tmsize_t read(thandle_t self, void* to, tmsize_t count) {
        TiffFile& tiff = of(self);
        if (tiff.position_ >= tiff.file_.bytes.size()) return 0;
        const std::size_t copied = tiff.file_.bytes.copy(
            static_cast<char*>(to), static_cast<std::size_t>(count), tiff.position_);
        tiff.position_ += copied;
        return static_cast<tmsize_t>(copied);
    }

    static toff_t seek(thandle_t self, toff_t offset, int from) {
        TiffFile& tiff = of(self);
        return tiff.position_ = offset + (from == SEEK_CUR   ? tiff.position_
                                          : from == SEEK_END ? tiff.file_.bytes.size()
                                                             : 0);
    }

    [[gnu::format(printf, 4, 0)]] static int keep_error(TIFF* /*tiff*/, void* self,
                                                        const char* /*module*/, const char* format,
                                                        va_list values) {
        std::array<char, 200> text{};
        std::vsnprintf(text.data(), text.size(), format, values);
        if (of(self).error_.empty()) of(self).error_ = text.data();
        return 1;
    }

    const PictureFile& file_;
    toff_t position_ = 0;
    std::string error_;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

template <class Stored>
double tiff_sample(const char* samples, std::size_t index) {
    Stored value{};
    std::memcpy(static_cast<void*>(&value), samples + index * sizeof value, sizeof value);
    return static_cast<double>(value);
}

struct TiffSampleKind {
    std::uint16_t format = 0;
    std::uint16_t bits = 0;
    double (*read)(const char*, std::size_t) = nullptr;
    std::optional<std::uint16_t> white;
};

constexpr std::array<TiffSampleKind, 9> tiff_sample_kinds{
    {{SAMPLEFORMAT_UINT, 8, tiff_sample<std::uint8_t>, UINT8_MAX},
     {SAMPLEFORMAT_UINT, 16, tiff_sample<std::uint16_t>, UINT16_MAX},
     {SAMPLEFORMAT_UINT, 32, tiff_sample<std::uint32_t>},
     {SAMPLEFORMAT_INT, 8, tiff_sample<std::int8_t>},
     {SAMPLEFORMAT_INT, 16, tiff_sample<std::int16_t>},
     {SAMPLEFORMAT_INT, 32, tiff_sample<std::int32_t>},
     {SAMPLEFORMAT_IEEEFP, 16, tiff_sample<Imath::half>},
     {SAMPLEFORMAT_IEEEFP, 32, tiff_sample<float>},
     {SAMPLEFORMAT_IEEEFP, 64, tiff_sample<double>}}};

/// Reads gray or RGB samples with all their bits, a strip or a tile at a time.
class TiffSamples {
public:
    TiffSamples(const PictureFile& file, const TiffFile& tiff, const TiffSampleKind& kind)
        : tiff_(tiff), kind_(kind), builder_(file, size_.x, size_.y, kind.white) {
        file.check_size(block_.x, block_.y);
        const std::uint64_t bytes =
            tiled_ ? TIFFTileSize64(tiff.get()) : TIFFStripSize64(tiff.get());
        if (bytes == 0 || bytes > INT32_MAX || stored_ < colors_) tiff.refuse();
        planes_.assign(planar_ ? colors_ : 1, std::vector<char>(bytes));
    }

    Bitmap read() && {
        for (std::uint32_t top = 0; top < size_.y; top += block_.y) {
            for (std::uint32_t left = 0; left < size_.x; left += block_.x) {
                load_block(left, top);
                copy_block(left, top);
            }
        }
        return std::move(builder_).finish();
    }

private:
    void load_block(std::uint32_t left, std::uint32_t top) {
        TIFF* const tiff = tiff_.get();
        for (std::size_t i = 0; i < planes_.size(); ++i) {
            const auto plane = static_cast<std::uint16_t>(i);
            const std::uint32_t block = tiled_ ? TIFFComputeTile(tiff, left, top, 0, plane)
                                               : TIFFComputeStrip(tiff, top, plane);
            // A sparse survey leaves out the blocks that are all gaps.
            absent_ = TIFFGetStrileByteCount(tiff, block) == 0;
            const auto decode = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
            if (!absent_ && decode(tiff, block, planes_[i].data(), std::ssize(planes_[i])) < 0)
                tiff_.refuse();
        }
    }

    double value(std::size_t pixel, std::size_t color) const {
        if (absent_) return 0;
        const double found = planar_ ? kind_.read(planes_[color].data(), pixel)
                                     : kind_.read(planes_[0].data(), pixel * stored_ + color);
        if (kind_.white)
            return photometric_ == PHOTOMETRIC_MINISWHITE ? *kind_.white - found : found;
        // Surveys in 16 bits mark gaps with the lowest number, even where no tag says so.
        const bool unmarked_gap = kind_.format == SAMPLEFORMAT_INT && kind_.bits == 16 &&
                                  found == std::numeric_limits<std::int16_t>::min();
        return unmarked_gap || static_cast<float>(found) == gap_ ? NAN : found;
    }

    void copy_block(std::size_t left, std::size_t top) {
        const bool from_right =
            orientation_ == ORIENTATION_TOPRIGHT || orientation_ == ORIENTATION_BOTRIGHT;
        const bool from_bottom = orientation_ >= ORIENTATION_BOTRIGHT;
        for (std::size_t y = top; y < std::min<std::size_t>(top + block_.y, size_.y); ++y) {
            for (std::size_t x = left; x < std::min<std::size_t>(left + block_.x, size_.x); ++x) {
                const std::size_t at = (y - top) * block_.x + x - left;
                builder_.set(from_right ? size_.x - 1 - x : x, from_bottom ? size_.y - 1 - y : y,
                             colors_ == 1 ? Vec3(value(at, 0))
                                          : Vec3(value(at, 0), value(at, 1), value(at, 2)));
            }
        }
    }

    const TiffFile& tiff_;
    const TiffSampleKind& kind_;
    const glm::uvec2 size_{tiff_.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                           tiff_.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH)};
    const bool tiled_ = TIFFIsTiled(tiff_.get()) != 0;
    const glm::uvec2 block_ =
        tiled_ ? glm::uvec2(tiff_.tag<std::uint32_t>(TIFFTAG_TILEWIDTH),
                            tiff_.tag<std::uint32_t>(TIFFTAG_TILELENGTH))
               : glm::uvec2(size_.x,
                            std::min(tiff_.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), size_.y));
    const std::uint16_t photometric_ =
        tiff_.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    const std::uint16_t orientation_ = tiff_.tag<std::uint16_t>(TIFFTAG_ORIENTATION);
    const bool planar_ = tiff_.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t stored_ = tiff_.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const std::size_t colors_ = photometric_ == PHOTOMETRIC_RGB ? 3 : 1;
    const float gap_ = static_cast<float>(tiff_.gap_mark());
    BitmapBuilder builder_;
    std::vector<std::vector<char>> planes_;
    bool absent_ = false;
};

/// For palettes, JPEG's colors, inks, and fewer than 8 bits.
Bitmap tiff_as_rgb(const PictureFile& file, const TiffFile& tiff) {
    const auto width = tiff.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    BitmapBuilder builder(file, width, height, UINT8_MAX);
    std::vector<std::uint32_t> pixels(std::size_t{width} * height);
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, pixels.data(), ORIENTATION_TOPLEFT,
                                  1) == 0)
        tiff.refuse();
    for (std::size_t i = 0; i < pixels.size(); ++i)
        builder.set(i % width, i / width,
                    Vec3(TIFFGetR(pixels[i]), TIFFGetG(pixels[i]), TIFFGetB(pixels[i])));
    return std::move(builder).finish();
}

}  // namespace

Bitmap read_tiff(const PictureFile& file) {
    const TiffFile tiff(file);
    if (TIFFIsCODECConfigured(tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION)) == 0)
        file.refuse("this TIFF's compression cannot be read; save it with Deflate or LZW");
    if (tiff.tag<std::uint16_t>(TIFFTAG_ORIENTATION) > ORIENTATION_BOTLEFT)
        file.refuse("this TIFF is stored on its side; save it again with its rows running across");
    const auto bits = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto format = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const bool plain = tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) <= PHOTOMETRIC_RGB;
    for (const TiffSampleKind& kind : tiff_sample_kinds) {
        if (plain && kind.format == format && kind.bits == bits)
            return TiffSamples(file, tiff, kind).read();
    }
    if (bits > 8)
        file.refuse(fmt::format(
            "this TIFF has a kind of {}-bit pixel that cannot be read; save it as gray, with 16 "
            "bits or 32-bit floats",
            bits));
    return tiff_as_rgb(file, tiff);
}

}  // namespace nebula
