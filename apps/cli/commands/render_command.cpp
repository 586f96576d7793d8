#include <fmt/core.h>

#include "almanac/almanac_text.h"
#include "cli/arguments/flag_values.h"
#include "cli/arguments/render_options.h"
#include "cli/command_files.h"
#include "cli/new_files.h"
#include "cli/output/run_report.h"
#include "cli/output/video_file.h"
#include "core/files.h"
#include "core/text.h"
#include "export/png_file.h"
#include "platform/graphics/headless_context.h"
#include "scene/saving.h"

namespace nebula::cli {
namespace fs = std::filesystem;
namespace {

/// When each frame is, and how far the turntable has gone. A still has one frame.
struct Timeline {
    std::size_t frames = 1;
    bool animated = false;
    bool turns = false;
    bool descends = false;
    double start = 0;
    double end = 0;

    /// A time-lapse has both its ends. A turn leaves out its last frame, so that it loops.
    double share(std::size_t frame) const {
        return static_cast<double>(frame) / std::max(static_cast<double>(frames) - 1, 1.0);
    }
    double time(std::size_t frame) const { return std::lerp(start, end, share(frame)); }
    double descent(std::size_t frame) const { return descends ? share(frame) : 1; }
    double turn(std::size_t frame) const {
        return turns ? 360 * static_cast<double>(frame) / static_cast<double>(frames) : 0;
    }
};

bool names_a_video(const Arguments& arguments) {
    return ascii_lowercase(fs::path(arguments.output).extension().string()) == ".mp4";
}

bool shows_whole_event(const Arguments& arguments) {
    const RenderArguments& flags = arguments.render;
    return flags.event && (flags.frames || names_a_video(arguments)) && !flags.turntable &&
           !flags.descend;
}

Timeline timeline_of(const Arguments& arguments, const Scene* scene) {
    const RenderArguments& flags = arguments.render;
    const System alone;
    const System& system = scene != nullptr ? scene->system : alone;
    Timeline timeline{
        .animated = flags.turntable || flags.until || flags.descend || shows_whole_event(arguments),
        .turns = flags.turntable,
        .descends = flags.descend};
    if (flags.event && flags.until)
        throw InputError("--event chooses the time itself; leave out --until");
    timeline.start = flags.time ? moment_value("--time", *flags.time, system) : system.time;
    timeline.end = flags.until ? moment_value("--until", *flags.until, system) : timeline.start;
    if (timeline.animated) {
        timeline.frames = static_cast<std::size_t>(
            whole_number("--frames", flags.frames.value_or("120"), 1, 1000000));
    } else if (flags.frames || flags.fps || arguments.shard) {
        throw InputError(
            "--frames, --fps and --shard need something to move; add --turntable, or --until for a "
            "time-lapse, or --descend");
    }
    return timeline;
}

/// Gives the views of a planet or a system, at times that go one way.
class ViewSource {
public:
    /// With an event, it moves the timeline there.
    ViewSource(const Content& content, const StagingOptions& options, const Arguments& arguments,
               Timeline& timeline, Terminal& terminal)
        : content_(content), options_(options), finish_(arguments.render) {
        const auto* scene = std::get_if<Scene>(&content);
        if (scene == nullptr) {
            if (arguments.render.focus || options.orbits || options.labels)
                terminal.note(
                    {"--focus, --labels and the flags for orbits do nothing for a planet file"});
            options_ = scenic_options(options, {.surface = std::get<PlanetPointer>(content)});
            return;
        }
        std::vector<std::string> notices;
        const bool runs = arguments.render.time || arguments.render.until || arguments.render.event;
        simulation_ = runs ? RunReport(terminal).start(*scene) : start_simulation(*scene, notices);
        if (runs) run_to(timeline.start, terminal.progress("simulating"));
        if (arguments.render.event) go_to_event(*scene, arguments, timeline, terminal);
        if (arguments.render.until) simulation_->check_span(timeline.end);
        if (options.focus && !simulation_->is_alive(*options.focus)) {
            terminal.warn(fmt::format("by then {} has had an impact{}; showing {}",
                                      quote(*arguments.render.focus),
                                      scene->system.tidal_breakup ? " or broken up" : "",
                                      quote(simulation_->name(simulation_->heir(*options.focus)))));
        }
        build_planets(*scene, terminal.progress("building the planets"));
        Simulation staged = *simulation_;
        if (options_.shot.event) staged.advance_to(options_.shot.event->best_time());
        stage_.emplace(*scene, staged, options_);
        if (stage_->faces_the_ground() && !timeline.animated)
            terminal.warn(
                "what is faced is below the horizon there; choose another --time, or leave out "
                "--camera");
    }

    View view(const Timeline& timeline, std::size_t frame, const Progress& progress) {
        const double time = timeline.time(frame);
        const double turn = timeline.turn(frame);
        if (simulation_ && time != simulation_->time()) run_to(time, progress);
        View made = stage_ ? stage_->view(*simulation_, impacts_, turn, timeline.descent(frame))
                           : stage_planet(std::get<PlanetPointer>(content_), options_, time, turn,
                                          timeline.descent(frame));
        finish_.apply(made);
        return made;
    }

private:
    void go_to_event(const Scene& scene, const Arguments& arguments, Timeline& timeline,
                     Terminal& terminal) {
        const Names names = wanted_event_names();
        std::string typed = *arguments.render.event;
        std::ranges::replace_if(
            typed, [](char letter) { return letter == '-' || letter == ' '; }, '_');
        const AlmanacRequest request{.observer = *options_.focus, .place = options_.shot.from};
        const SkyEvent& event = options_.shot.event.emplace(next_sky_event(
            *simulation_, sky_lights_of(scene), request, names[choice("--event", typed, names)],
            options_.shot.faced, terminal.progress("watching the sky")));
        terminal.say(printable(fmt::format("{}, at {}, from {}", describe(event, scene.system),
                                           scene.system.moment(event.best_time()),
                                           place_text(request.place.value_or(event.place)))));
        timeline.start = timeline.end = event.best_time();
        if (shows_whole_event(arguments)) {
            // A shadow that crosses the world is at one place for far less time.
            const bool crosses = !request.place && !event.track.empty();
            std::tie(timeline.start, timeline.end) = stretch_to_show(
                crosses ? next_sky_event(*simulation_, sky_lights_of(scene),
                                         {.observer = request.observer, .place = event.place},
                                         names[choice("--event", typed, names)], event.body)
                        : event,
                scene.system.bodies[request.observer].spin);
        }
        run_to(timeline.start, terminal.progress("simulating"));
    }

    void run_to(double time, const Progress& progress) {
        simulation_->advance_to(time, progress);
        for (const Event& impact : simulation_->take_impacts()) impacts_.push_back(impact);
    }

    const Content& content_;
    StagingOptions options_;
    Finish finish_;
    std::optional<Simulation> simulation_;
    std::optional<SystemStage> stage_;
    std::vector<Event> impacts_;
};

/// turn.png gives turn-0001.png and so on.
std::string frame_name(const Arguments& arguments, const Timeline& timeline, std::size_t frame) {
    if (!timeline.animated) return arguments.output;
    fs::path path = arguments.output;
    const std::size_t digits = std::max<std::size_t>(std::to_string(timeline.frames).size(), 4);
    return path
        .replace_filename(fmt::format("{}-{:0{}}{}", path.stem().string(), frame + 1, digits,
                                      path.extension().string()))
        .string();
}

bool wants_video(const Arguments& arguments, const Timeline& timeline,
                 const StagingOptions& options) {
    if (!names_a_video(arguments)) {
        require_extension(arguments.output, ".png", timeline.animated ? " or .mp4" : "");
        return false;
    }
    if (!timeline.animated)
        throw InputError(
            "a video needs something to move; add --turntable, or --until for a time-lapse, or "
            "--descend");
    if (arguments.shard || options.transparent)
        throw InputError(
            "an MP4 can be neither in shards nor transparent; name a .png to get numbered frames");
    if (options.width % 2 != 0 || options.height % 2 != 0)
        throw InputError("an MP4 needs an even width and height; change --size");
    return true;
}

}  // namespace

void run_render(const Arguments& arguments, Terminal& terminal) {
    const RenderSettings settings = render_settings(arguments);
    const Content content = open_content(arguments, terminal);
    const auto* scene = std::get_if<Scene>(&content);
    const StagingOptions options = staging_options(arguments, content);
    Timeline timeline = timeline_of(arguments, scene);
    const Shard shard = shard_of(arguments.shard);
    std::vector<fs::path> inputs = inputs_of(content);
    if (arguments.render.sky) inputs.emplace_back(*arguments.render.sky);
    std::optional<VideoFile> video;
    if (wants_video(arguments, timeline, options)) {
        video.emplace(arguments.output, options.width, options.height,
                      number_between("--fps", arguments.render.fps.value_or("30"), 1, 240));
    }
    ViewSource views(content, options, arguments, timeline, terminal);

    HeadlessContext context(devices_for(arguments.render.device));
    std::optional<Renderer> renderer;
    const auto draw = [&](const View& view, const Progress& stage) {
        Image image;
        context.run_with_retries(
            [&] {
                image = (renderer ? *renderer : renderer.emplace(settings)).picture(view, stage);
            },
            [&](const std::string& warning) {
                renderer.reset();
                terminal.warn(warning);
            });
        return image;
    };
    const Progress progress = terminal.progress("rendering");
    // A shard takes a run of frames, which share most of their tiles.
    const std::size_t first = timeline.frames * (shard.number - 1) / shard.of;
    const std::size_t count = timeline.frames * shard.number / shard.of - first;
    for (std::size_t frame = first; frame < first + count; ++frame) {
        const Progress part = progress.item(frame - first, count);
        const View view = views.view(timeline, frame, part.part(0, 0.05));
        if (video) {
            video->add(draw(view, part.part(0.05, 1)));
            continue;
        }
        const std::string name = frame_name(arguments, timeline, frame);
        refuse_overwriting(inputs, {name});
        if (timeline.animated && fs::path(name).has_parent_path())
            make_folder(fs::path(name).parent_path().string());
        OutputFile file(name);
        file.write(encode_png(draw(view, part.part(0.05, 0.95)), part.part(0.95, 1)));
        file.commit();
    }
    if (video) video->commit();
    if (renderer) {
        for (const std::string& shortfall : renderer->shortfalls()) terminal.warn(shortfall);
        terminal.say("drawn with " + context.device_name());
    }
    terminal.say(video || !timeline.animated ? "wrote " + arguments.output
                 : count == 1                ? "wrote " + frame_name(arguments, timeline, first)
                 : count == 0
                     ? "this shard has no frames"
                     : fmt::format("wrote {} to {}", frame_name(arguments, timeline, first),
                                   frame_name(arguments, timeline, first + count - 1)));
}

}  // namespace nebula::cli
