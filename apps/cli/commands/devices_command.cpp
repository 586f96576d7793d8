#include <fmt/core.h>

#include "cli/commands.h"
#include "platform/graphics/headless_context.h"

namespace nebula::cli {

void run_devices(const Arguments& /*arguments*/, Terminal& terminal) {
    const std::vector<GraphicsDevice> devices = graphics_devices();
    const auto names = device_names();
    for (std::size_t i = 0; i < names.size(); ++i)
        terminal.print(fmt::format("{}  {:8}  {}\n", i + 1,
                                   devices[i].software ? "software" : "GPU",
                                   names[i].value_or("(has no OpenGL 4.1)")));
    terminal.say("pictures are drawn with " + HeadlessContext().device_name());
}

}  // namespace nebula::cli
