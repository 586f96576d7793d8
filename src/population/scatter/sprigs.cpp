#include "population/scatter/sprigs.h"

#include <span>

#include "core/color.h"
#include "core/math/hash.h"

namespace nebula {
namespace {

/// One square picture, in which places run from 0 to 1.
class SprigCanvas {
public:
    SprigCanvas(std::span<glm::u8vec4> texels, std::uint64_t seed)
        : texels_(texels), random_(seed, 77) {}

    float between(float low, float high) { return static_cast<float>(random_.uniform(low, high)); }

    /// `angle` is in radians to the right of up.
    static Vec2f heading(float angle) { return {std::sin(angle), std::cos(angle)}; }

    void stem(const Vec2f& from, const Vec2f& to, float width) {
        stroke(from, to, width, [](float along) { return 1 - 0.6F * along; }, 0.9F, 0);
    }

    void leaf(const Vec2f& from, const Vec2f& to, float width, float shade) {
        stroke(from, to, width, [](float t) { return 2.6F * std::sqrt(t) * (1 - t); }, shade, 1);
    }

    /// A twig that needles stand out from all around.
    void shoot(const Vec2f& from, const Vec2f& to, float width, float shade) {
        const float needles = 260 * distance(from, to);
        stroke(
            from, to, width,
            [&](float t) {
                return (0.55F + 0.6F * glm::fract(t * needles / 2.7F)) * std::sqrt(1 - t * t * t);
            },
            shade, 1);
    }

private:
    template <class Outline>
    void stroke(const Vec2f& from, const Vec2f& to, float width, const Outline& outline,
                float shade, float tinted) {
        constexpr auto size = static_cast<float>(sprig_size);
        const float span = distance(from, to);
        const Vec2f along = (to - from) / span;
        const float tilt = between(0.15F, 0.85F);
        const glm::uvec2 low(glm::clamp((glm::min(from, to) - 2 * width) * size, 1.0F, size - 2));
        const glm::uvec2 high(glm::clamp((glm::max(from, to) + 2 * width) * size, 1.0F, size - 2));
        for (std::uint32_t y = low.y; y <= high.y; ++y) {
            for (std::uint32_t x = low.x; x <= high.x; ++x) {
                const Vec2f offset = (Vec2f(x, y) + 0.5F) / size - from;
                const float t = dot(offset, along) / span;
                if (t <= 0 || t >= 1) continue;
                const float aside = offset.x * along.y - offset.y * along.x;
                const float cover =
                    std::min((width * outline(t) - std::abs(aside)) * size + 0.5F, 1.0F);
                if (cover <= 0) continue;
                glm::u8vec4& texel = texels_[y * sprig_size + x];
                // A leaf is folded along its rib, and paler toward its tip.
                const float fold = aside > 0 ? 0.1F : -0.1F;
                if (cover > 0.5F || texel.a == 0)
                    texel = {to_byte(0.5F * shade * (0.85F + 0.3F * t + 0.4F * fold)),
                             to_byte(tinted), to_byte(tilt + fold), texel.a};
                texel.a = std::max(texel.a, to_byte(cover));
            }
        }
    }

    std::span<glm::u8vec4> texels_;
    Random random_;
};

void paint_needles(SprigCanvas& c) {
    c.stem({0.5F, 0}, {0.5F, 0.9F}, 0.007F);
    for (int i = 0; i < 34; ++i) {
        const float up = 0.1F + 0.024F * static_cast<float>(i);
        const float side = i % 2 == 0 ? 1 : -1;
        const float span = c.between(0.7F, 1) * std::min(0.2F + 1.2F * up, 0.95F * (1.03F - up));
        const float angle = side * c.between(0.75F, 1.05F);
        const Vec2f root(0.5F, up);
        for (int j = 1; j < static_cast<int>(span * 30); ++j) {
            const float out = static_cast<float>(j) / 32;
            const Vec2f fork = root + SprigCanvas::heading(angle) * out;
            c.shoot(fork,
                    fork + SprigCanvas::heading(angle + (j % 2 == 0 ? 0.75F : -0.75F)) *
                               (0.03F + c.between(0.1F, 0.25F) * (span - out)),
                    0.007F, c.between(0.6F, 1.1F) + 0.4F * out / span);
        }
        c.shoot(root, root + SprigCanvas::heading(angle) * span, 0.008F, c.between(0.8F, 1.15F));
    }
    c.shoot({0.5F, 0.75F}, {0.5F, 0.99F}, 0.009F, 1.2F);
}

void paint_leaves(SprigCanvas& c, int twigs, float leaf_size) {
    c.stem({0.5F, 0}, {0.5F, 0.75F}, 0.006F);
    for (int i = 0; i < twigs; ++i) {
        const float up = static_cast<float>(i) / static_cast<float>(twigs - 1);
        const float angle = (i % 2 == 0 ? 1.0F : -1.0F) * c.between(0.8F, 1.1F) * (1.15F - up * up);
        const Vec2f root(0.5F, 0.1F + 0.55F * up);
        const float span = c.between(0.7F, 1) * (0.47F - leaf_size - 0.12F * up * up);
        c.stem(root, root + SprigCanvas::heading(angle) * span, 0.0035F);
        const int count = static_cast<int>(2.9F * span / leaf_size);
        for (int j = count / 4; j <= count; ++j) {
            const float out = static_cast<float>(j) / static_cast<float>(count);
            const Vec2f stalk =
                root + SprigCanvas::heading(angle + c.between(-0.22F, 0.22F)) * (span * out);
            const float turn = angle + (j % 2 == 0 ? 1.0F : -1.0F) * c.between(0.2F, 1.9F);
            c.leaf(stalk, stalk + SprigCanvas::heading(turn) * (leaf_size * c.between(0.75F, 1.2F)),
                   leaf_size * c.between(0.2F, 0.33F), c.between(0.7F, 1.15F) + 0.15F * out);
        }
    }
}

void paint_frond(SprigCanvas& c) {
    for (int i = 0; i < 64; ++i) {
        const float up = 0.12F + 0.0128F * static_cast<float>(i);
        const float span =
            0.5F * std::min(0.55F + 2 * up, std::min(1.0F, 0.15F + 2.1F * (0.95F - up)));
        const Vec2f root(0.5F, up);
        c.leaf(root, root + Vec2f(i % 2 == 0 ? span : -span, 0.06F + c.between(0, 0.02F)), 0.011F,
               c.between(0.8F, 1.15F));
    }
    c.leaf({0.5F, 0}, {0.5F, 0.98F}, 0.014F, 1.1F);
}

void paint_blossom(SprigCanvas& c) {
    for (int i = 0; i < 9; ++i)
        c.leaf(Vec2f(0.5F) + 0.48F * SprigCanvas::heading(0.698F * static_cast<float>(i)),
               Vec2f(0.5F), 0.11F, 1);
    c.stem({0.5F, 0.42F}, {0.5F, 0.58F}, 0.11F);
}

void paint_bark(std::span<glm::u8vec4> texels) {
    const auto streaks = [](std::uint64_t x, std::uint64_t y, std::uint64_t width,
                            std::uint64_t length) {
        const std::uint64_t column = x % sprig_size / width;
        return static_cast<float>(
            Random(column + width, (y + hash(column, 1) % length) % sprig_size / length)
                .uniform(-1, 1));
    };
    for (std::uint64_t i = 0; i < texels.size(); ++i) {
        const std::uint64_t y = i / sprig_size;
        const std::uint64_t x =
            i % sprig_size +
            static_cast<std::uint64_t>(4 + 3 * std::sin(static_cast<double>(y) * pi / 32));
        const float ridges =
            0.6F * streaks(x, y, 8, 32) + 0.5F * streaks(x, y, 4, 16) + 0.3F * streaks(x, y, 2, 4);
        texels[i] = {to_byte(0.5F + 0.16F * ridges), 255,
                     to_byte(0.5F + 0.2F * streaks(x + 2, y, 4, 16)), 255};
    }
}

}  // namespace

std::vector<glm::u8vec4> paint_sprigs() {
    constexpr std::size_t area = sprig_size * sprig_size;
    // What is clear has a leaf's color, so that filtering leaves no fringe.
    std::vector<glm::u8vec4> texels(sprig_count * area, {122, 255, 128, 0});
    const auto part = [&](Sprig sprig) {
        return std::span(texels).subspan(static_cast<std::size_t>(sprig) * area, area);
    };
    const auto paint = [&](Sprig sprig, const auto& painter) {
        SprigCanvas canvas(part(sprig), static_cast<std::uint64_t>(sprig));
        painter(canvas);
    };
    std::ranges::fill(part(Sprig::solid), glm::u8vec4(128, 255, 128, 255));
    paint_bark(part(Sprig::bark));
    paint(Sprig::needles, paint_needles);
    paint(Sprig::leaves, [](SprigCanvas& canvas) { paint_leaves(canvas, 11, 0.095F); });
    paint(Sprig::leaflets, [](SprigCanvas& canvas) { paint_leaves(canvas, 14, 0.06F); });
    paint(Sprig::frond, paint_frond);
    paint(Sprig::blossom, paint_blossom);
    return texels;
}

}  // namespace nebula
