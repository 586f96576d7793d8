#include "editing/play/live_forecast.h"

#include <chrono>

namespace nebula {

void LiveForecast::set_settings(const ForecastSettings& settings) {
    if (std::exchange(settings_, settings) == settings) return;
    renew(true);
    changes_.touch();
}

void LiveForecast::renew(bool progressive) {
    using Clock = std::chrono::steady_clock;
    using namespace std::chrono_literals;
    age_ = 0;
    worker_.start([copy = simulation_(), settings = settings_, progressive](const auto& channel) {
        const auto begun = Clock::now();
        auto next = begun + 40ms;
        Forecast whole = make_forecast(copy, settings, [&](const Forecast& part) {
            const auto time = Clock::now();
            if (progressive && time >= next) {
                channel.publish(part);
                next = time + std::min<Clock::duration>(time - begun, 300ms);
            }
            // One that is about to finish or to show may, or a steady drag would never get a path.
            return !channel.is_closing() &&
                   !(channel.is_stale() && (!progressive || next > begun + 40ms));
        });
        if (whole.finished) channel.publish(std::move(whole));
    });
}

void LiveForecast::follow(const Revision& before, const Revision& after) {
    if (auto& reference = settings_.reference; reference && !reference->empty()) {
        for (const std::string& name : std::exchange(*reference, {})) {
            if (const auto next = successor(before, after, name))
                reference->push_back(after.system().bodies[*next].name);
        }
        if (reference->empty()) reference.reset();
    }
    if (auto& target = settings_.target) {
        const auto next = successor(before, after, *target);
        target = next ? std::optional(after.system().bodies[*next].name) : std::nullopt;
    }
    if (before.system().units == after.system().units) return;
    clear();
    settings_.span = settings_.step = std::nullopt;
}

void LiveForecast::age(double seconds) {
    // Time spent on one counts backward, so that long forecasts leave the processor to the picture.
    age_ = std::max(age_ + (worker_.is_busy() ? -6 : 1) * seconds, -2.0);
    if (age_ > 0.3 && !worker_.is_busy()) renew(false);
}

void LiveForecast::update() {
    auto forecast = worker_.take();
    if (!forecast) return;
    forecast_ = std::move(*forecast);
    changes_.redraw();
}

}  // namespace nebula
