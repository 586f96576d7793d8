#include "render/passes/prop_pass.h"

namespace nebula {

void draw_props(const BodyFrame& body) {
    const PropSet* props = body.ready().props;
    if (props == nullptr || props->calls() == 0) return;
    const Frame& frame = body.frame();
    gl::Program& program = frame.programs.use(
        "prop.vert", "prop.frag", {{"MAPS", props->has_maps()}, {"CLOSE", body.is_close()}});
    body.place(program);
    props->apply(program);
    // Users' leaves and flags are often single sheets, so both sides are drawn where time allows.
    std::optional<gl::Enabled> culling;
    if (!frame.quality.fine) culling.emplace(GL_CULL_FACE);
    props->draw();
}

void cast_props(const BodyFrame& body, const CastShadows& shadows) {
    const PropSet* props = body.ready().props;
    if (props == nullptr || props->calls() == 0) return;
    shadows.apply(
        body.frame().programs.use("prop_shadow.vert", "shadow.frag", {{"FIXED", 0}, {"FLAT", 0}}));
    props->draw();
}

void cast_props(const BodyFrame& body, const Cascade& cascade) {
    const PropSet* props = body.ready().props;
    if (props == nullptr || props->calls() == 0) return;
    gl::Program& program = body.frame().programs.use("prop_shadow.vert", "shadow.frag",
                                                     {{"CLOSE", 1}, {"FIXED", 0}, {"FLAT", 0}});
    body.place(program);
    cascade.aim(program);
    props->draw();
}

}  // namespace nebula
