#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "cli/output/result_stream.h"
#include "core/work/long_loops.h"
#include "export/tables.h"

namespace nebula::cli {

namespace {

/// What --near and --within ask for.
struct Surroundings {
    Vec3 center;
    double meters;
};

std::optional<Surroundings> surroundings_of(const Arguments& arguments) {
    const auto center = direction_if("--near", arguments.near);
    if (!center && (arguments.within || arguments.small))
        throw InputError("--within and --small need a place; add --near LON,LAT");
    if (!center) return std::nullopt;
    const std::string within = arguments.within.value_or("100m");
    const double meters = quantity("--within", within, Dimension::length, Units::si);
    if (!(meters > 0))
        throw InputError("--within is " + quote(within) + "; choose a length above 0");
    return Surroundings{normalize(*center), meters};
}

}  // namespace

void run_props(const Arguments& arguments, Terminal& terminal) {
    const PlanetPointer planet = open_named_planet(arguments, terminal);

    refuse_other_formats(arguments.output);
    const double days = number_between("--days", arguments.days, -1e9, 1e9);
    const auto near = surroundings_of(arguments);
    const double radius = planet->settings().radius;
    const std::vector<ScatterKind> kinds = scatter_kinds(*planet);
    ResultStream results(arguments.output, terminal);
    if (!near && !kinds.empty())
        terminal.note(
            {"its scattered plants and stones have no end; list those of a place with --near "
             "LON,LAT"});
    if (!planet->settings().has_props() && planet->settings().scatters.empty())
        terminal.note(
            {"this planet has no [population]; `nebula new --populate` makes one that has"});
    const Population population = populate(*planet, terminal.progress("placing"));
    for (const std::string& shortfall : population.shortfalls()) terminal.warn(shortfall);
    results.text() = prop_header;
    const Progress writing = terminal.progress("writing");
    const std::size_t count = population.size();
    std::size_t rows = 0;
    for (const PlacedElement& element : population.elements) {
        for (const Prop& prop : element.props) {
            report_seldom(writing, rows++, count);
            if (near && distance(normalize(population.pose(element, prop, days).position),
                                 near->center) > chord_of(near->meters / radius))
                continue;
            append_prop_row(results.text(), population, element, prop, radius, days);
        }
    }
    std::size_t scattered = 0;
    std::vector<std::string> left_out;
    if (near) {
        std::vector<ScatterKind> listed;
        for (const ScatterKind& kind : kinds)
            kind.is_ground_cover() && !arguments.small ? left_out.push_back(quote(kind.name))
                                                       : listed.push_back(kind);
        const ScatteredByKind found = scatter_near(*planet, listed, near->center, near->meters,
                                                   terminal.progress("scattering"));
        for (std::size_t i = 0; i < listed.size(); ++i) {
            for (const Scattered& prop : found[i])
                append_scattered_row(results.text(), listed[i], prop, radius);
            scattered += found[i].size();
        }
    }
    if (!left_out.empty()) terminal.note({"--small would also list " + list_of(left_out, "and")});
    if (near && !kinds.empty() && scattered == 0 &&
        planet->shape().is_sea(
            GroundSamples(planet->shape(), std::span(&near->center, 1)).heights[0]))
        terminal.note({"that place is in the sea"});
    results.finish();
}

}  // namespace nebula::cli
