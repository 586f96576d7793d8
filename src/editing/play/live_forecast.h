#pragma once

#include "editing/background.h"
#include "editing/change_signal.h"
#include "editing/project/revision.h"
#include "prediction/forecast.h"

namespace nebula {

/// The paths that the editor shows, which follow the simulation in the background.
class LiveForecast {
public:
    /// `simulation` gives the one to look ahead from. `changes` must outlive this.
    LiveForecast(std::function<const Simulation&()> simulation, ChangeSignal& changes,
                 const Host& host)
        : simulation_(std::move(simulation)), changes_(changes), worker_(host) {}

    const Forecast& current() const { return forecast_; }
    const ForecastSettings& settings() const { return settings_; }
    void set_settings(const ForecastSettings& settings);

    /// A progressive one shows how far it has come after a moment, and then at growing intervals.
    void renew(bool progressive);
    void clear() { forecast_ = {}; }

    /// Keeps the settings right across an edit.
    void follow(const Revision& before, const Revision& after);
    /// For so many seconds of play. It is renewed when it has grown old.
    void age(double seconds);

    /// Takes in a new forecast, if there is one.
    void update();
    void wait() { worker_.wait(); }

private:
    std::function<const Simulation&()> simulation_;
    ChangeSignal& changes_;
    ForecastSettings settings_;
    Forecast forecast_;
    double age_ = 0;  ///< In seconds of play.
    Background<Forecast> worker_;
};

}  // namespace nebula
