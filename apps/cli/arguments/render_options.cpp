#include "cli/arguments/render_options.h"

#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "core/fields/typed_units.h"
#include "core/text.h"
#include "import/importers.h"
#include "scene/pictures/bitmap_file.h"

namespace nebula::cli {
namespace {

std::optional<double> number_if(const char* flag, const OptionalText& text, double low,
                                double high) {
    return text ? std::optional(number_between(flag, *text, low, high)) : std::nullopt;
}

void read_size(const std::string& size, StagingOptions& options) {
    const std::size_t cross = size.find_first_of("xX");
    if (cross == std::string::npos)
        throw InputError(fmt::format("--size is {}; write it as 1920x1080", quote(size)));
    const auto pixels = [](const char* what, const std::string& text) {
        return static_cast<std::size_t>(whole_number(what, text, 1, max_picture_size));
    };
    options.width = pixels("the width in --size", size.substr(0, cross));
    options.height = pixels("the height in --size", size.substr(cross + 1));
}

/// A bare number is in radii. One with a unit needs the radius in meters.
std::optional<double> radii_if(const char* flag, const OptionalText& text, double low,
                               std::optional<double> meters) {
    if (!text) return std::nullopt;
    constexpr double high = 1e9;
    if (meters.value_or(0) == 0 || parse_number(*text))
        return number_between(fmt::format("{} in radii", flag).c_str(), *text, low, high);
    const double radii = quantity(flag, *text, Dimension::length, Units::si) / *meters;
    if (radii >= low * (1 - limit_slack) && radii <= high * (1 + limit_slack)) return radii;
    throw InputError(
        fmt::format("{} is {}; for a body of this size choose from {} to {}", flag, quote(*text),
                    limit_as_typed(low * *meters, Bound::lower, *text, Dimension::length),
                    limit_as_typed(high * *meters, Bound::upper, *text, Dimension::length)));
}

/// `overview` is the system, if all of it is to be shown.
Shot shot_of(const RenderArguments& flags, const System* overview, std::optional<double> meters,
             bool has_ground) {
    Shot shot{.from = direction_if("--camera", flags.camera)};
    shot.scenic =
        flags.scenic || (flags.descend && !flags.altitude && !flags.distance && !flags.visit);
    shot.visit = flags.visit;
    if (flags.visit && (flags.scenic || flags.camera || flags.altitude || flags.distance))
        throw InputError(
            "--visit places the camera itself; leave out --scenic, --camera, --altitude and "
            "--distance");
    if (overview != nullptr) {
        if (flags.scenic || flags.descend || flags.visit)
            throw InputError(
                "--scenic, --visit and --descend need a body to land on; add --focus BODY");
        if (flags.altitude || flags.pitch || flags.heading || flags.phase)
            throw InputError(
                "--altitude, --pitch, --heading and --phase need a body; name one with --focus");
        if (flags.distance)
            shot.distance =
                quantity("--distance", *flags.distance, Dimension::length, overview->units);
        if (shot.distance && !(*shot.distance > 0 && *shot.distance < 1e70))
            throw InputError(
                fmt::format("--distance is {}; choose a length above 0", quote(*flags.distance)));
        return shot;
    }
    if (flags.distance && flags.altitude)
        throw InputError("--distance and --altitude both say how far out the camera is; keep one");
    shot.phase = number_if("--phase", flags.phase, -180, 180);
    shot.distance = radii_if("--distance", flags.distance, 1e-3, meters);
    shot.altitude = radii_if("--altitude", flags.altitude, has_ground ? 1e-9 : 1e-5, meters);
    if (flags.scenic && shot.altitude > 1 && parse_number(*flags.altitude))
        throw InputError(
            fmt::format("--altitude is {0} radii, too far out for --scenic; for meters write {0}m",
                        *flags.altitude));
    shot.pitch = number_if("--pitch", flags.pitch, -90, 90);
    shot.faces_light = flags.heading && ascii_lowercase(trim(*flags.heading)) == "sun";
    if (!shot.faces_light)
        shot.heading = number_if("--heading (unless it is sun)", flags.heading, -360, 360);
    return shot;
}

void read_faced(const RenderArguments& flags, const System* system, StagingOptions& options) {
    if (!options.focus)
        throw InputError(
            "--face and --event need a body of a system to stand on; add --focus BODY");
    if (flags.scenic || flags.visit || flags.heading || flags.sun || flags.phase)
        throw InputError(
            "--face and --event turn the camera themselves, under the system's own light; leave "
            "out --scenic, --visit, --heading, --sun and --phase");
    if (system->bodies[*options.focus].radius == 0)
        throw InputError(fmt::format("{} is a point, with no place to stand; give it a radius",
                                     quote(*flags.focus)));
    options.shot.scenic = false;
    if (flags.face) options.shot.faced = body_named("--face", *flags.face, *system);
    if (options.shot.faced == options.focus)
        throw InputError("--face names the body that is stood on; choose one in its sky");
}

}  // namespace

StagingOptions staging_options(const Arguments& arguments, const Content& content) {
    const RenderArguments& flags = arguments.render;
    const auto* scene = std::get_if<Scene>(&content);
    const System* system = scene != nullptr ? &scene->system : nullptr;
    std::optional<std::size_t> focus;
    std::optional<double> meters;
    bool has_ground = false;
    if (system == nullptr) {
        meters = std::get<PlanetPointer>(content)->settings().radius;
        has_ground = std::get<PlanetPointer>(content)->settings().ground.has_value();
    } else if (flags.focus) {
        focus = body_named("--focus", *flags.focus, *system);
        has_ground = scene->planets[*focus] && scene->planets[*focus]->settings().ground;
        if (system->units == Units::si) meters = system->bodies[*focus].radius;
    }
    StagingOptions options{
        .focus = focus,
        .orbits = flags.orbits || flags.markers || flags.span || arguments.relative_to,
        .markers = flags.markers,
        .labels = flags.labels,
        .habitable_zone = flags.habitable_zone,
        .shot = shot_of(flags, flags.focus ? nullptr : system, meters, has_ground),
        .field_of_view = number_if("--fov", flags.fov, 1e-7, 150),
        .sun = direction_if("--sun", flags.sun),
        .transparent = flags.transparent};
    read_size(flags.size, options);
    if (flags.face || flags.event) read_faced(flags, system, options);
    if (flags.transparent && (flags.sky || flags.sky_seed))
        throw InputError(
            "a transparent picture has no sky; keep --transparent or the flags for the sky");
    if (flags.camera && flags.phase && (flags.sun || system != nullptr)) {
        throw InputError(fmt::format("--camera and {} leave no choice of --phase; keep one",
                                     flags.sun ? "--sun" : "the system's own light"));
    }
    if (system == nullptr) return options;

    if (arguments.relative_to)
        options.relative_to = center_named("--relative-to", *arguments.relative_to, *system);
    if (flags.span) options.span = time_value("--span", *flags.span, system->units);
    if (options.span && !(*options.span > 0 && std::isfinite(*options.span)))
        throw InputError(fmt::format("--span is {}; choose a time above 0", quote(*flags.span)));
    return options;
}

RenderSettings render_settings(const Arguments& arguments) {
    const RenderArguments& flags = arguments.render;
    RenderSettings settings{.threads = arguments.threads};
    if (flags.quality)
        settings.quality =
            static_cast<Quality>(choice("--quality", *flags.quality, {"low", "medium", "high"}));
    if (flags.samples) settings.samples = whole_number("--samples", *flags.samples, 1, 64);
    if (flags.memory)
        settings.memory_budget =
            static_cast<std::size_t>(whole_number("--memory (in MB)", *flags.memory, 4, 1000000))
            << 20U;
    return settings;
}

Finish::Finish(const RenderArguments& flags) : wireframe_(flags.wireframe), flat_(flags.flat) {
    exposure_ =
        static_cast<float>(std::exp2(number_if("--exposure", flags.exposure, -10, 10).value_or(0)));
    fill_light_ = number_if("--fill-light", flags.fill_light, 0, 2);
    black_sky_ = flags.sky && ascii_lowercase(trim(*flags.sky)) == "none";
    if (flags.sky && !black_sky_)
        sky_image_ = std::make_shared<Bitmap>(read_bitmap(disk_sources(), *flags.sky, 3));
    if (flags.sky_seed) sky_seed_ = whole_number("--sky-seed", *flags.sky_seed, 0, INT64_MAX);
}

void Finish::apply(View& view) const {
    view.wireframe = wireframe_;
    view.flat = flat_;
    view.exposure *= exposure_;
    if (fill_light_) view.fill_light = *fill_light_;
    if (sky_seed_) view.sky->settings.seed = *sky_seed_;
    if (sky_seed_ || sky_image_) view.sky->image = sky_image_;
    if (black_sky_) view.sky.reset();
}

}  // namespace nebula::cli
