#include "render/passes/sky_pass.h"

#include <fmt/core.h>

#include "bake/textures/galaxy.h"
#include "core/errors.h"
#include "core/math/hash.h"

namespace nebula {
namespace {

bool shows_sky(const View& view) {
    return view.sky && !view.transparent && view.sky->settings.brightness > 0;
}

/// With seed 0 the band crosses the default views of a planet and of a system.
glm::dmat3 galaxy_axes(std::int64_t seed) {
    const double turn =
        seed == 0 ? 0 : Random(static_cast<std::uint64_t>(seed), 0).uniform(0, 2 * pi);
    const glm::dmat3 turned(std::cos(turn), std::sin(turn), 0, -std::sin(turn), std::cos(turn), 0,
                            0, 0, 1);
    const Vec3 pole = normalize(Vec3(-0.22, 0.58, 0.78));
    const Vec3 core = normalize(cross(pole, Vec3(-0.55, -0.84, 0)));
    return turned * glm::dmat3(core, cross(pole, core), pole);
}

gl::Texture wrapping(std::size_t width, std::size_t height, const gl::Texels& texels) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (std::cmp_greater(std::max(width, height), most)) {
        throw Failure(
            fmt::format("the sky is {}x{}, and the graphics driver takes {} at most; scale it down",
                        width, height, most));
    }
    gl::Texture texture(GL_RGBA8, width, height, texels);
    texture.set(GL_TEXTURE_WRAP_S, GL_REPEAT);
    texture.make_mipmaps(GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

}  // namespace

void SkyPass::prepare(const View& view, std::vector<BakeQueue::Order>& orders) {
    if (!shows_sky(view)) return;
    if (const auto& image = view.sky->image) {
        if (image == image_) return;
        image_texture_ = wrapping(image->width, image->height,
                                  {GL_RGB, GL_UNSIGNED_SHORT, image->values.data()});
        image_ = image;
        return;
    }
    const std::int64_t seed = view.sky->settings.seed;
    if (seed == galaxy_seed_) return;
    const auto work = [this, seed](const Progress&) -> BakeQueue::Delivery {
        return [this, seed, image = bake_galaxy(static_cast<std::uint64_t>(seed), 2048)] {
            galaxy_ =
                wrapping(image.width, image.height, {GL_RGB, GL_UNSIGNED_BYTE, image.bytes.data()});
            galaxy_seed_ = seed;
        };
    };
    orders.push_back({hash(0, static_cast<std::uint64_t>(seed)), 2, work});
}

gl::Program& SkyPass::use(const Frame& frame, std::string_view fragment_file,
                          gl::Switches switches) const {
    const View& view = frame.view;
    const bool pictured = shows_sky(view) && view.sky->image;
    const bool generated = shows_sky(view) && !pictured && galaxy_;
    switches.insert(
        switches.end(),
        {{"SKY_IMAGE", pictured}, {"SKY_STARS", generated}, {"FINE", frame.quality.fine}});
    gl::Program& program = frame.programs.use(fragment_file, switches);
    frame.aim(program, 1);
    if (!pictured && !generated) return program;
    const SkySettings& sky = view.sky->settings;
    const glm::dmat3 axes = pictured ? glm::dmat3(1) : galaxy_axes(sky.seed);
    program.set("sky_axes", glm::mat3(glm::transpose(axes) * frame.camera.axes));
    program.set("sky_map", pictured ? *image_texture_ : *galaxy_);
    program.set("sky_level", std::log2((pictured ? image_texture_ : galaxy_)->size().x /
                                       (2 * pi * frame.camera.focal_length())));
    program.set("sky_half_height", pictured ? pi / 2 : galaxy_half_height);
    program.set("sky_brightness", sky.brightness * (pictured ? 1 : sky.galaxy));
    program.set("star_brightness", sky.brightness * sky.stars);
    program.set("star_seed", static_cast<int>(mix(static_cast<std::uint64_t>(sky.seed)) >> 40U));
    program.set("star_size", 0.62 * frame.camera.pixel_scale() / frame.camera.focal_length());
    return program;
}

void SkyPass::draw(const Frame& frame) const {
    if (!shows_sky(frame.view)) return;
    use(frame, "sky.frag", {});
    frame.programs.fill();
}

}  // namespace nebula
