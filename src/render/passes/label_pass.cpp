#include "render/passes/label_pass.h"

namespace nebula {
namespace {

struct Box {
    Vec2 low;
    Vec2 high;

    bool overlaps(const Box& other) const {
        return all(lessThan(low, other.high)) && all(lessThan(other.low, high));
    }
};

bool is_hidden(const View& view, const Vec3& position) {
    return std::ranges::any_of(view.bodies, [&](const DrawnBody& body) {
        return distance(position, body.position) > body.radius &&
               distance_from_origin(view.camera.position - body.position,
                                    position - body.position) <
                   body.radius *
                       (1 + body.surface->shape().surface(body.surface->shape().lowest()));
    });
}

}  // namespace

const gl::Texture& LabelPass::lettering(const std::string& text, int size) {
    if (const auto known = lettered_.find({text, size}); known != lettered_.end())
        return known->second;
    if (!typeface_) typeface_.emplace();
    if (lettered_.size() > 1000) lettered_.clear();
    const Lettering ink = typeface_->letter(text, static_cast<float>(size));
    return lettered_
        .try_emplace({text, size}, GL_R8, ink.width, ink.height,
                     gl::Texels{GL_RED, GL_UNSIGNED_BYTE, ink.coverage.data()})
        .first->second;
}

void LabelPass::draw(const Frame& frame) {
    const Camera& camera = frame.camera;
    const Box picture{Vec2(0), camera.size()};
    std::vector<Box> taken;
    for (const DrawnLabel& label : frame.view.labels) {
        const Vec3 seen = camera.to_view(label.position);
        if (!camera.sees(seen, 0) || is_hidden(frame.view, label.position)) continue;
        const gl::Texture& ink = lettering(label.text, static_cast<int>(15 * camera.pixel_scale()));
        const Vec2 size(ink.size());
        const Vec2 center = Vec2(camera.to_screen(seen)) + camera.size() / 2.0;
        const double gap =
            camera.pixel_radius(label.position, label.clearance) + 3 * camera.pixel_scale();
        for (const Vec2& side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
            const Vec2 low = glm::round(center + side * (gap + size / 2.0) - size / 2.0);
            const Box box{low, low + size};
            const bool inside = all(lessThanEqual(picture.low, box.low)) &&
                                all(lessThanEqual(box.high, picture.high));
            if (!inside ||
                std::ranges::any_of(taken, [&](const Box& other) { return box.overlaps(other); }))
                continue;
            taken.push_back(box);
            gl::Program& program = frame.programs.use("label.frag");
            program.set("lettering", ink);
            program.set("corner", Vec2f(low));
            program.set("color", glm::mix(label.color.rgb, Vec3f(1), 0.45F));
            const gl::Enabled scissor(GL_SCISSOR_TEST);
            glScissor(static_cast<GLint>(low.x), static_cast<GLint>(low.y), ink.size().x,
                      ink.size().y);
            frame.programs.fill();
            break;
        }
    }
}

}  // namespace nebula
