#include "render/renderer.h"

#include <chrono>
#include <numeric>
#include <ranges>

#include "render/cache/noise_volume.h"
#include "render/close/scatter_pass.h"
#include "render/passes/explosion_pass.h"
#include "render/passes/film.h"
#include "render/passes/glow_pass.h"
#include "render/passes/ground_pass.h"
#include "render/passes/label_pass.h"
#include "render/passes/lens_pass.h"
#include "render/passes/overlay_pass.h"
#include "render/passes/point_pass.h"
#include "render/passes/prop_pass.h"
#include "render/passes/rock_pass.h"
#include "render/passes/shadow_pass.h"
#include "render/passes/shell_pass.h"

namespace nebula {
namespace {

bool is_software_driver() {
    const std::string name = gl::driver_name();
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
        [&](const char* word) { return name.find(word) != name.npos; });
}

/// Well inside the nearest thing.
double near_distance(const View& view, const std::vector<ReadyBody>& bodies) {
    double nearest = HUGE_VAL;
    const auto reach_to = [&](const Vec3& position) {
        const double away = distance(position, view.camera.position);
        if (away > 0) nearest = std::min(nearest, away);
    };
    for (const DrawnBody& body : view.bodies) reach_to(body.position);
    for (const DrawnRock& rock : view.rocks) reach_to(rock.position);
    for (const DrawnGlow& glow : view.glows) reach_to(glow.position);
    for (const DrawnExplosion& explosion : view.explosions) reach_to(explosion.position);
    for (const ReadyBody& ready : bodies)
        nearest = std::min(nearest,
                           ready.body->radius * altitude_over(*ready.body, view.camera.position));
    return nearest == HUGE_VAL ? 1e-6 : 1e-3 * nearest;
}

/// No two samples share a row or a column of the pixel.
Vec2f jitter_of(int sample, int count) {
    int stride = static_cast<int>(std::lround(0.38 * count));
    while (std::gcd(stride, count) != 1) ++stride;
    const Vec2f cell = count == 4 ? std::array<Vec2f, 4>{{{0, 1}, {1, 3}, {2, 0}, {3, 2}}}.at(
                                        static_cast<std::size_t>(sample))
                                  : Vec2f(sample, sample * stride % count);
    return (cell + 0.5F) / static_cast<float>(count) - 0.5F;
}

class Stopwatch {
public:
    explicit Stopwatch(FrameReport* report = nullptr) : report_(report) {}

    void lap(std::string_view pass) {
        if (report_ == nullptr) return;
        glFinish();
        const auto now = std::chrono::steady_clock::now();
        report_->milliseconds.emplace_back(
            pass, std::chrono::duration<double, std::milli>(now - last_).count());
        last_ = now;
    }

private:
    FrameReport* report_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

Image read_picture(const gl::Canvas& canvas, bool transparent) {
    const glm::ivec2 size = canvas.texture.size();
    Image image(static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y));
    std::vector<glm::u8vec4> pixels(image.width * image.height);
    canvas.framebuffer.bind();
    gl::read_pixels(size, pixels.data());
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const glm::vec4 pixel = pixels[(image.height - 1 - y) * image.width + x];
            image.set(x, y, Vec3f(pixel) / std::max(pixel.a, 1.0F));
            if (transparent) image.alpha.push_back(static_cast<std::uint8_t>(pixel.a));
        }
    }
    return image;
}

}  // namespace

class Renderer::Pipeline {
public:
    explicit Pipeline(const RenderSettings& settings)
        : quality(settings.quality.value_or(is_software_driver() ? Quality::low : Quality::high)),
          level_(level_of(quality)),
          samples_(settings.samples.value_or(level_.samples)),
          // Software drivers take several times as long with it.
          cache_(level_, settings.memory_budget, !is_software_driver() && gl::has_anisotropy()),
          bake_queue_(settings.threads) {}

    FrameReport draw(const View& view, GLuint framebuffer, const FrameOptions& options) {
        FrameReport report;
        Stopwatch watch(options.timed ? &report : nullptr);
        report.settled = prepare(view, options.drafts_only) == 0;
        report.tile_bytes = cache_.tiles().bytes();
        report.meshes_built = cache_.tiles().meshes_built();
        report.up_to_date = !cache_.awaits_drafts();
        for (const ReadyBody& ready : ready_) report.tiles += ready.tiles.size();
        Frame frame = begin_frame(view, options.hurried ? hurried_scale() : 1);
        watch.lap("tiles");
        const std::vector<BodyFrame> bodies = frame_bodies(frame, report);
        watch.lap("shadows");
        draw_scene(frame, bodies, watch);
        film_->gather_bloom(frame);
        watch.lap("bloom");
        if (frame.camera.size() == view.camera.size() && view.rocks.empty() &&
            std::ranges::all_of(bodies, &BodyFrame::quick)) {
            film_->develop_into(frame, framebuffer);
            watch.lap("tone");
            for (const BodyFrame& body : bodies) film_->smooth_limb(body, framebuffer);
        } else {
            film_->develop(frame);
            watch.lap("tone");
            frame.camera = view.camera;
            film_->smooth_into(frame, framebuffer);
        }
        watch.lap("edges");
        draw_overlays(frame, bodies);
        watch.lap("overlays");
        return report;
    }

    void settle(const View& view, const Progress& progress) {
        double shown = 0;
        while (const std::size_t missing = prepare(view)) {
            // Finer tiles are found only as coarser ones arrive, so the total is a guess.
            shown = std::max(shown, static_cast<double>(delivered_) /
                                        static_cast<double>(delivered_ + 2 * missing + 20));
            progress.report(shown);
            bake_queue_.wait(true);
        }
        delivered_ = 0;
    }

    bool catch_up(const View& view, const Progress& progress) {
        bool waited = false;
        for (; prepare(view, true) > 0 && cache_.awaits_drafts(); waited = true) {
            progress.report(0);
            bake_queue_.wait();
        }
        return waited;
    }

    Image picture(const View& view, const Progress& progress) {
        settle(view, progress.part(0, 0.6));
        const gl::Canvas canvas(GL_RGBA8, view.camera.size());
        if (samples_ == 1) {
            draw(view, canvas.framebuffer.name(), {});
            return read_picture(canvas, view.transparent);
        }
        Frame frame = begin_frame(view, 1);
        frame.sharpness = std::min(0.5 * std::log2(samples_), 1.25);
        FrameReport unread;
        const std::vector<BodyFrame> bodies = frame_bodies(frame, unread);
        Stopwatch untimed;
        for (int sample = 0; sample < samples_; ++sample) {
            progress.part(0.6, 1).report(static_cast<double>(sample) / samples_);
            frame.jitter = jitter_of(sample, samples_);
            draw_scene(frame, bodies, untimed);
            if (sample == 0) film_->gather_bloom(frame);
            film_->add_sample(frame, sample, samples_);
        }
        film_->average_into(frame, canvas.framebuffer.name());
        draw_overlays(frame, bodies);
        return read_picture(canvas, view.transparent);
    }

    std::vector<std::string> shortfalls() const {
        std::vector<std::string> all;
        for (const ReadyBody& ready : ready_) {
            if (ready.props != nullptr)
                std::ranges::copy(ready.props->shortfalls(), std::back_inserter(all));
        }
        return all;
    }

    const Quality quality;

private:
    /// Returns how many things are missing.
    std::size_t prepare(const View& view, bool only_drafts = false) {
        delivered_ += bake_queue_.deliver();
        std::vector<BakeQueue::Order> orders;
        ready_ = cache_.prepare(view, orders);
        sky_.prepare(view, orders);
        const std::size_t count = orders.size();
        if (only_drafts)
            std::erase_if(orders, [](const BakeQueue::Order& order) {
                return order.urgency < draft_urgency;
            });
        bake_queue_.set_orders(std::move(orders));
        return count;
    }

    /// Woods and fields take several times as long to draw as a globe.
    double hurried_scale() const {
        return level_.hurried_scale < 1 && std::ranges::any_of(ready_, &ReadyBody::is_close)
                   ? 0.7 * level_.hurried_scale
                   : level_.hurried_scale;
    }

    /// Resets the state that the passes change.
    Frame begin_frame(const View& view, double scale) {
        const glm::ivec2 size(glm::ceil(view.camera.size() * scale));
        Camera camera = view.camera;
        camera.width = static_cast<std::size_t>(size.x);
        camera.height = static_cast<std::size_t>(size.y);
        if (!film_ || targets_->light.size() != size) {
            film_.reset();
            targets_.emplace(size);
            film_.emplace(size, level_);
        }
        for (const GLenum capability :
             std::array<GLenum, 4>{GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST})
            glDisable(capability);

        glClearColor(0, 0, 0, 0);
        gl::set_clear_depth(0);
        glDepthFunc(GL_GEQUAL);
        glDepthMask(GL_TRUE);
        return {view, camera, level_, programs_, *targets_, noise_, near_distance(view, ready_)};
    }

    /// Also culls their props, and draws the shadows of the largest that is not level.
    std::vector<BodyFrame> frame_bodies(const Frame& frame, FrameReport& report) {
        std::vector<BodyFrame> bodies;
        bodies.reserve(ready_.size());
        BodyFrame* shaded = nullptr;
        scattered_ = nullptr;
        double largest = 30;
        // The lens tells bodies apart by their ranks.
        const bool lensed = std::ranges::any_of(
            ready_, [](const ReadyBody& ready) { return ready.body->glow == Glow::black_hole; });
        for (const ReadyBody& ready : ready_) {
            BodyFrame& body =
                bodies.emplace_back(frame, ready, static_cast<int>(bodies.size()) + 1);

            const Shape& shape = body.planet().shape();
            const double pixels =
                frame.camera.pixel_radius(ready.body->position, ready.body->radius);
            if (ready.props != nullptr) {
                report.props +=
                    ready.props->cull(*ready.body, frame.view.camera, level_.least_prop);
                report.prop_calls += ready.props->calls();
            }
            body.quick = !lensed && can_be_quick(body);
            const bool level =
                shape.surface(shape.lowest()) >= shape.highest() && ready.props == nullptr;
            if (ready.body->glow != Glow::none || (level && !ready.is_close) || pixels < largest)
                continue;
            largest = pixels;
            shaded = &body;
        }
        if (shaded == nullptr) return bodies;
        if (shaded->ready().scatter != nullptr) {
            scatter_.prepare(*shaded);
            report.props += shaded->ready().scatter->count();
            scattered_ = shaded;
        }
        if (level_.shadow_size > 0 && shaded->is_close()) {
            if (!close_shadow_map_) close_shadow_map_.emplace(level_.shadow_size * 5 / 4);
            shaded->cascades = close_shadow_map_->draw_close(*shaded, scatter_);
        } else if (level_.shadow_size > 0) {
            if (!shadow_map_) shadow_map_.emplace(level_.shadow_size);
            shaded->shadows = shadow_map_->draw(*shaded);
        }
        return bodies;
    }

    void draw_scene(const Frame& frame, const std::vector<BodyFrame>& bodies, Stopwatch& watch) {
        targets_->glowing.bind();
        glDepthMask(GL_TRUE);
        glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
        glClearBufferfv(GL_COLOR, 1, std::array<GLfloat, 4>{}.data());
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_TEST);
        std::vector<const BodyFrame*> solids;
        for (const BodyFrame& body : std::views::reverse(bodies)) {
            if (!body.ready().tiles.empty()) solids.push_back(&body);
        }
        std::ranges::stable_sort(solids, {}, [](const BodyFrame* body) {
            return body->quick ? 0 : body->glows() ? 2 : 1;
        });
        for (const BodyFrame* body : solids) draw_ground(*body, solids.front()->quick);
        if (scattered_ != nullptr) {
            watch.lap("terrain");
            scatter_.draw(*scattered_, std::ranges::any_of(solids, [](const BodyFrame* body) {
                return body->quick || body->glows();
            }));
        }
        targets_->glowing.bind();
        for (const BodyFrame& body : bodies) draw_props(body);
        draw_rocks(frame);
        watch.lap("ground");

        targets_->depth_tested.bind();
        glDepthMask(GL_FALSE);
        sky_.draw(frame);
        draw_glows(frame);
        draw_rock_points(frame);
        draw_body_points(frame, true);
        glDisable(GL_DEPTH_TEST);
        watch.lap("sky");

        targets_->shells.bind();
        for (const BodyFrame& body : bodies) {
            body.body().glow == Glow::black_hole
                ? projection_.draw(frame, sky_,
                                   std::span(ready_).first(static_cast<std::size_t>(body.rank())))
                : draw_shells(body);
            draw_embers(frame, body.body(), body.rank());
        }
        for (const DrawnExplosion& explosion : frame.view.explosions)
            draw_explosion(frame, explosion);
        targets_->depth_tested.bind();
        const gl::Enabled depth_test(GL_DEPTH_TEST);
        draw_body_points(frame, false);
        watch.lap("shells");
    }

    void draw_overlays(const Frame& frame, const std::vector<BodyFrame>& bodies) {
        const gl::Blending blending(GL_ONE_MINUS_SRC_ALPHA);
        draw_paths(frame);
        for (const BodyFrame& body : bodies) draw_outline(body);
        draw_markers(frame);
        labels_.draw(frame);
        glDepthMask(GL_TRUE);
    }

    const QualityLevel& level_;
    int samples_;
    gl::Programs programs_;
    gl::Texture noise_ = make_noise_volume();
    std::optional<SceneTargets> targets_;
    std::optional<Film> film_;
    std::optional<ShadowMap> shadow_map_;
    std::optional<ShadowMap> close_shadow_map_;
    ScatterPass scatter_;
    const BodyFrame* scattered_ = nullptr;  ///< The body of this frame that it has prepared.
    BodyCache cache_;
    std::vector<ReadyBody> ready_;
    SkyPass sky_;
    LensPass projection_;
    LabelPass labels_;
    std::size_t delivered_ = 0;
    BakeQueue bake_queue_;
};

Renderer::Renderer(const RenderSettings& settings)
    : pipeline_(std::make_unique<Pipeline>(settings)) {}

Renderer::~Renderer() = default;

Quality Renderer::quality() const {
    return pipeline_->quality;
}

FrameReport Renderer::draw(const View& view, unsigned framebuffer, const FrameOptions& options) {
    return pipeline_->draw(view, framebuffer, options);
}

void Renderer::settle(const View& view, const Progress& progress) {
    pipeline_->settle(view, progress);
}

bool Renderer::catch_up(const View& view, const Progress& progress) {
    return pipeline_->catch_up(view, progress);
}

std::vector<std::string> Renderer::shortfalls() const {
    return pipeline_->shortfalls();
}

Image Renderer::picture(const View& view, const Progress& progress) {
    return pipeline_->picture(view, progress);
}

}  // namespace nebula
