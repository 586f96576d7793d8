#include "editing/view/live_map.h"

#include "core/errors.h"

namespace nebula {

void LiveMap::show(const PlanetPointer& planet, MapTheme theme, std::size_t width) {
    if (std::exchange(ordered_, {planet, theme, width}) == ordered_) return;
    worker_.start([planet, theme, width](const auto& channel) {
        if (!planet) return channel.publish({});
        // A small one is always finished, so that it keeps up with a slider.
        constexpr std::size_t small = 256;
        channel.publish(draw_map(*planet, theme, std::min(width, small)));
        try {
            if (width > small)
                channel.publish(draw_map(*planet, theme, width, Progress([&](double /*share*/) {
                    return !channel.is_stale();
                })));
        } catch (const Canceled&) {  // NOLINT(bugprone-empty-catch): a newer one takes over.
        }
    });
}

bool LiveMap::update() {
    auto drawn = worker_.take();
    if (drawn) picture_ = std::move(*drawn);
    return drawn.has_value();
}

}  // namespace nebula
