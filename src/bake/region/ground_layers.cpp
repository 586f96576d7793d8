#include "bake/region/ground_layers.h"

namespace nebula {
namespace {

template <class Pixel>
Image layer_picture(const LayerLook& look, const Pixel& pixel) {
    constexpr std::size_t size = 256;
    const auto texture = built_in_texture(look.texture);
    Image image(size, size);
    for (std::size_t y = 0; y < size; ++y) {
        for (std::size_t x = 0; x < size; ++x)
            image.set(x, size - 1 - y,
                      pixel(texture->sample((Vec2f(x, y) + 0.5F) / float{size}), texture->mean()));
    }
    return image;
}

}  // namespace

Image layer_color(const LayerLook& look, const Color& mean) {
    return layer_picture(look, [&](const Texel& texel, const Texel& usual) {
        return mean.rgb * texel.color / usual.color;
    });
}

Image layer_normals(const LayerLook& look) {
    return layer_picture(look, [&](const Texel& texel, const Texel& usual) {
        return 0.5F + 0.5F * normalize(Vec3f((texel.tilt - usual.tilt) * look.bumpiness, 1));
    });
}

}  // namespace nebula
