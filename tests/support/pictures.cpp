#include "support/pictures.h"

#include "render/gl/gl_objects.h"

namespace nebula::test {

View ball_in_light(const std::string& planet, const Vec3& to_light, double light_size) {
    return {.camera = {.position = {40, 0, 0},
                       .axes = {0, 1, 0, 0, 0, 1, 1, 0, 0},
                       .field_of_view = 4,
                       .width = 200,
                       .height = 200},
            .lights = {{to_light * 1e6, Vec3f(0.5F), light_size * 1e6}},
            .bodies = {{.surface = planet_of("color.gradient = '#fff'\n" + planet)}}};
}

Scene red_world(double distance) {
    return scene_of(
        "body = [{ name = 'Sun', kind = 'star', mass = 1e6, radius = 1 },\n"
        "{ name = 'Red', mass = 1, radius = 1, color = '#ff0000', orbit = { around = 'Sun', "
        "semi_major_axis = " +
        std::to_string(distance) + " } }]");
}

View staged(const PlanetPointer& planet, StagingOptions options) {
    if (options.width == StagingOptions().width) options.width = options.height = 200;
    View view = stage_planet(planet, options);
    view.sky.reset();
    return view;
}

View staged(const Scene& scene, const StagingOptions& options) {
    const Simulation simulation(scene.system);
    View view = SystemStage(scene, simulation, options).view(simulation);
    view.sky.reset();
    return view;
}

Image drawn(Renderer& renderer, const View& view, FrameReport* report,
            const FrameOptions& options) {
    const glm::ivec2 size(view.camera.size());
    const gl::Canvas canvas(GL_RGBA8, size);
    const FrameReport made = renderer.draw(view, canvas.framebuffer.name(), options);
    if (report != nullptr) *report = made;
    Image image(view.camera.width, view.camera.height);
    std::vector<glm::u8vec4> pixels(image.width * image.height);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const glm::u8vec4 pixel =
            pixels[(image.height - 1 - i / image.width) * image.width + i % image.width];
        image.set(i % image.width, i / image.width, Vec3f(pixel) / 255.0F);
        image.alpha.push_back(pixel.a);
    }
    return image;
}

Vec2 pixel_of(const Camera& camera, const Vec3& point) {
    return Vec2(camera.to_screen(camera.to_view(point))) * Vec2(1, -1) + camera.size() / 2.0;
}

Vec3 ray_through(const Camera& camera, std::size_t pixel) {
    const Vec2 place =
        Vec2(glm::uvec2(pixel % camera.width, pixel / camera.width)) + 0.5 - camera.size() / 2.0;
    return normalize(camera.axes * Vec3(place.x, -place.y, -camera.focal_length()));
}

Vec3f color_near(const Image& image, const Camera& camera, const Vec3& point) {
    const Vec2 pixel = pixel_of(camera, point);
    if (!(all(greaterThanEqual(pixel, Vec2(0))) && all(lessThan(pixel, camera.size()))))
        throw std::out_of_range("the point is not in the picture");
    return image.at(static_cast<std::size_t>(pixel.x), static_cast<std::size_t>(pixel.y));
}

double difference(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.bytes.size(); ++i) sum += std::abs(a.bytes[i] - b.bytes.at(i));
    return sum / static_cast<double>(a.bytes.size());
}

std::size_t count_pixels(const Image& image, const std::function<bool(const Vec3f&)>& counts) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < image.width * image.height; ++i)
        count += counts(image.at(i % image.width, i / image.width)) ? 1 : 0;
    return count;
}

}  // namespace nebula::test
