#pragma once

#include "platform/graphics/headless_context.h"
#include "render/renderer.h"
#include "staging/staging.h"
#include "support/support.h"

namespace nebula::test {

class Render : public testing::Test {
protected:
    Image render(const View& view) { return renderer_.picture(view); }

private:
    HeadlessContext context_;
    Renderer renderer_;
};

/// A white ball at the origin, seen from +X and lit from far off in `to_light`. `planet` is more of
/// its file.
View ball_in_light(const std::string& planet, const Vec3& to_light, double light_size = 0);

/// A star at the origin, and a red ball of radius 1 on +X that circles it.
Scene red_world(double distance);

/// With no sky, 200 pixels square unless it is told otherwise.
View staged(const PlanetPointer& planet, StagingOptions options);
View staged(const Scene& scene, const StagingOptions& options);

/// What one call of draw() gives, with its alpha.
Image drawn(Renderer& renderer, const View& view, FrameReport* report = nullptr,
            const FrameOptions& options = {});

/// From the top left corner.
Vec2 pixel_of(const Camera& camera, const Vec3& point);
Vec3 ray_through(const Camera& camera, std::size_t pixel);
Vec3f color_near(const Image& image, const Camera& camera, const Vec3& point);

/// The mean of the channels' differences, from 0 to 255.
double difference(const Image& a, const Image& b);

std::size_t count_pixels(const Image& image, const std::function<bool(const Vec3f&)>& counts);

}  // namespace nebula::test
