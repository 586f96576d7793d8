#include <cstdio>

#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "cli/commands.h"
#include "core/math/simd.h"
#include "core/text.h"
#include "core/work/parallel.h"
#include "platform/console.h"
#include "platform/interrupts.h"
#include "platform/processes.h"

namespace nebula::cli {
namespace {

enum ExitStatus { done = 0, failed = 1, bad_input = 2 };

void choose_simd_target() {
    const std::string wanted = environment_variable("NEBULA_SIMD");
    if (wanted.empty()) return;
    std::vector<SimdTarget> targets = simd_targets();
    targets.back().name = "scalar";
    std::vector<std::string> names;
    for (const SimdTarget& target : targets) {
        names.push_back(ascii_lowercase(target.name));
        if (names.back() == ascii_lowercase(wanted)) return use_simd_target(target);
    }
    throw InputError("NEBULA_SIMD is " + quote(wanted) + "; on this processor choose " +
                     list_of(names));
}

/// The end of the run as it was typed, by whichever flag this command has for it.
std::string typed_end(const Arguments& arguments) {
    const auto model = arguments.model.find("until");
    if (model != arguments.model.end() && model->second) return *model->second;
    return arguments.render.until.value_or(arguments.render.time.value_or(arguments.until));
}

void complain(const char* message) {
    if (!was_interrupted()) write_to_console(stderr, fmt::format("nebula: {}\n", message));
}

int run(int argc, char** argv) {
    try {
        Arguments arguments;
        const auto command = parse_command_line(start_console(argc, argv), arguments);
        if (!command) return done;
        choose_simd_target();
        catch_interrupts();
        Terminal terminal(arguments.quiet);
        with_threads(arguments.threads, [&] {
            with_limits_as_typed(typed_end(arguments), [&] { (*command)(arguments, terminal); });
        });
        return done;
    } catch (const InputError& error) {
        const bool placed = !error.problems().front().where.source.empty();
        write_to_console(stderr, fmt::format("{}{}\n", placed ? "" : "nebula: ", error.what()));
        return bad_input;
    } catch (const std::bad_alloc&) {
        complain("there is not enough memory for this; ask for something smaller");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return failed;
}

}  // namespace
}  // namespace nebula::cli

int main(int argc, char** argv) {
    const int status = nebula::cli::run(argc, argv);
    if (nebula::was_interrupted()) nebula::die_of_interrupt();
    return status;
}
