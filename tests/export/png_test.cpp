#include "export/png_file.h"

#include <png.h>
#include <zlib.h>

#include "core/math/hash.h"
#include "support/support.h"

namespace nebula::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Returns the stream's size. zlib checks the codes and the checksum.
std::size_t expect_inflates(const std::vector<Bytes>& parts) {
    QuickDeflate deflate;
    std::string stream;
    Bytes whole;
    for (const Bytes& part : parts) {
        stream += deflate.compress(part, &part == &parts.back());
        whole.insert(whole.end(), part.begin(), part.end());
    }
    Bytes inflated(whole.size() + 1);
    uLongf size = inflated.size();
    uLong read = stream.size();
    EXPECT_EQ(
        uncompress2(inflated.data(), &size, reinterpret_cast<const Bytef*>(stream.data()), &read),
        Z_OK);
    inflated.resize(size);
    EXPECT_TRUE(inflated == whole);
    EXPECT_EQ(read, stream.size());
    return stream.size();
}

TEST(QuickDeflate, KeepsRunsOfEveryLengthAtEveryPlace) {
    for (std::size_t length = 0; length < 540; ++length) {
        std::vector<Bytes> parts;
        for (std::uint8_t lead = 0; lead < 10; ++lead) {
            Bytes& part = parts.emplace_back();
            for (std::uint8_t i = 0; i < lead; ++i) part.push_back(i);
            part.insert(part.end(), length, 200);
            part.insert(part.end(), length % 11, 201);
        }
        expect_inflates(parts);
    }
    EXPECT_LT(expect_inflates({Bytes(1'000'000, 7)}), 1200U);
}

TEST(QuickDeflate, KeepsNoiseAndBytesTooRareForAPlainHuffmanCode) {
    Random random(1, 0);
    Bytes noise(100'000);
    for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random.bits());
    EXPECT_LT(expect_inflates({noise}), noise.size() + 200);
    // Fibonacci's numbers make the deepest tree.
    Bytes skewed;
    std::array<std::size_t, 2> counts{1, 1};
    for (std::uint8_t byte = 0; byte < 25; ++byte, counts = {counts[1], counts[0] + counts[1]})
        skewed.insert(skewed.end(), counts[0], byte);
    for (std::size_t i = 1; i < skewed.size(); ++i)
        std::swap(skewed[i], skewed[random.below(i + 1)]);
    EXPECT_LT(expect_inflates({skewed, noise, {}}), skewed.size() / 3 + noise.size() + 400);
}

TEST(Png, IsReadBackAsItWasWritten) {
    Random random(2, 0);
    for (const auto& [width, height] : {std::pair(1U, 1U), {1, 70}, {67, 2}, {300, 400}}) {
        Image image(width, height);
        for (std::size_t i = 0; i < image.bytes.size(); ++i)
            image.bytes[i] = static_cast<std::uint8_t>(i / 500 % 2 == 0 ? random.bits() : i / 90);
        for (const bool has_alpha : {false, true}) {
            for (std::size_t i = 0; has_alpha && i < image.bytes.size() / 3; ++i)
                image.alpha.push_back(static_cast<std::uint8_t>(random.bits()));
            for (const std::string& file : {encode_png(image), encode_small_png(image)}) {
                png_image png{.version = PNG_IMAGE_VERSION};
                ASSERT_TRUE(png_image_begin_read_from_memory(&png, file.data(), file.size()));
                ASSERT_EQ(png.format, has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB);
                Bytes read(image.bytes.size() + image.alpha.size());
                ASSERT_TRUE(png_image_finish_read(&png, nullptr, read.data(), 0, nullptr));
                Bytes wanted;
                for (std::size_t i = 0; i < image.bytes.size(); ++i) {
                    wanted.push_back(image.bytes[i]);
                    if (has_alpha && i % 3 == 2) wanted.push_back(image.alpha[i / 3]);
                }
                EXPECT_TRUE(read == wanted) << width << "x" << height;
            }
        }
    }
}

}  // namespace
}  // namespace nebula::test
