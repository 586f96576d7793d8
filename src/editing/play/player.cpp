#include "editing/play/player.h"

#include <algorithm>

namespace nebula {
namespace {

/// Of each update, so that the window stays lively at any time scale.
constexpr double simulation_seconds = 0.008;

}  // namespace

Player::Player(const Project& project, ChangeSignal& changes, Hints& hints, const Host& host,
               Listeners listeners)
    : project_(project),
      changes_(changes),
      hints_(hints),
      listeners_(std::move(listeners)),
      start_(start_of(project.now())),
      time_scale_(usual_time_scale(project.now().system())),
      forecast_([this]() -> const Simulation& { return simulation(); }, changes, host) {
    forecast_.renew(true);
}

void Player::start_playback() {
    listeners_.moving_on();
    sought_.reset();
    if (!playback_) playback_.emplace(project_.shared_now());
}

void Player::play() {
    start_playback();
    running_ = true;
    stepping_ = false;
    pace_ = 1;
    hints_.learn(Lesson::play);
    changes_.touch();
}

void Player::pause() {
    sought_.reset();
    warp_.reset();
    if (std::exchange(running_, false)) forecast_.renew(false);
    changes_.touch();
}

void Player::step() {
    start_playback();
    warp_.reset();
    running_ = false;
    running_ = stepping_ = !playback_->step(4 * simulation_seconds);
    forecast_.renew(false);
    changes_.touch();
}

void Player::stop() {
    if (!playback_) return;
    listeners_.moving_on();
    warp_.reset();
    sought_.reset();
    ++run_number_;
    played_ = std::exchange(playback_, std::nullopt);
    running_ = false;
    forecast_.clear();
    listeners_.replaced();
    forecast_.renew(true);
}

void Player::warp_to_burn(const std::string& ship) {
    play();
    warp_ = {ship};
}

void Player::seek(double time) {
    simulation().check_span(time);
    start_playback();
    warp_.reset();
    running_ = false;
    sought_ = std::max(time, playback_->record().start());
    changes_.touch();
}

Vec2 Player::played_times() const {
    return playback_ ? Vec2(playback_->record().start(), playback_->farthest())
                     : Vec2(start_.time());
}

std::vector<Simulation> Player::runs_between(double from, double to) const {
    return playback_ ? playback_->record().runs_between(from, to) : std::vector{start_};
}

const Simulation& Player::last_change() const {
    return playback_ ? playback_->record().last_change(simulation().time()).simulation : start_;
}

void Player::set_time_scale(double scale) {
    if (!(scale > 0 && std::isfinite(scale))) throw InputError("choose a time scale above 0");
    time_scale_ = scale;
    time_scale_is_set_ = true;
    changes_.touch();
}

std::optional<std::size_t> Player::live_number(std::size_t body) const {
    const std::vector<Body>& bodies = simulation().system().bodies;
    const std::string& name = project_.now().system().bodies[body].name;
    const std::size_t number =
        body < bodies.size() && bodies[body].name == name
            ? body
            : static_cast<std::size_t>(std::ranges::find(bodies, name, &Body::name) -
                                       bodies.begin());
    return number < bodies.size() && simulation().is_alive(number) ? std::optional(number)
                                                                   : std::nullopt;
}

void Player::alter(const std::function<void(Playback&)>& work) {
    listeners_.moving_on();
    work(*playback_);
    ++run_number_;
    listeners_.replaced();
    forecast_.renew(true);
}

void Player::cancel(Gesture gesture) {
    if (!playback_ || !playback_->cancel(gesture)) return;
    ++run_number_;
    listeners_.replaced();
    forecast_.renew(true);
}

void Player::forget_redos() {
    if (playback_) playback_->forget_redos();
}

bool Player::follow(const Revision& before) {
    const Revision& now = project_.now();
    const bool moved = !same_settings(system_file_table(), &before.settings(), &now.settings());
    forecast_.follow(before, now);
    if (before.system().units != now.system().units) {
        // Nothing that was measured in the old units holds.
        playback_.reset();
        sought_.reset();
        warp_.reset();
        running_ = time_scale_is_set_ = false;
    }
    if (moved) {
        listeners_.moving_on();
        start_ = start_of(now);
        played_.reset();
        ++run_number_;
        if (!time_scale_is_set_ && !playback_) time_scale_ = usual_time_scale(now.system());
    }
    if (playback_ && moved) playback_->follow(project_.shared_now());
    listeners_.replaced();
    if (moved) forecast_.renew(true);
    return moved;
}

void Player::move_clock(double time, double seconds) {
    const double from = playback_->record().last_change(simulation().time()).time();
    playback_->seek(time, seconds, watcher);
    // On the other side of a change it may have other bodies.
    if (playback_->record().last_change(simulation().time()).time() != from) listeners_.replaced();
}

void Player::update(double seconds) {
    forecast_.update();
    if (!sought_ && (!running_ || held_ || seconds <= 0)) return;
    const auto count_events = [&] { return playback_->log().size() + playback_->burns().size(); };
    const std::size_t events = count_events();
    try {
        if (sought_) {
            move_clock(*sought_, 4 * simulation_seconds);
            if (simulation().time() != *sought_) return changes_.redraw();
            sought_.reset();
            forecast_.renew(false);
            return changes_.touch();
        }
        if (stepping_) return playback_->step(4 * simulation_seconds) ? pause() : void();
        const double span = warp_ ? warp_span(seconds) : seconds * time_scale_;
        const double from = simulation().time();
        move_clock(from + span, warp_ ? 4 * simulation_seconds : simulation_seconds);
        const double made = span > 0 ? (simulation().time() - from) / span : 1;
        pace_ = std::lerp(pace_, warp_ ? 1 : made, std::min(4 * seconds, 1.0));
    } catch (const std::runtime_error& error) {
        pause();
        throw Failure(error.what());
    }
    count_events() != events ? changes_.touch() : changes_.redraw();
    forecast_.age(seconds);
}

/// How far to go in this update.
double Player::warp_span(double seconds) {
    const auto body = project_.now().find_body(warp_->ship);
    std::optional<std::size_t> ship;
    if (body) ship = live_number(*body);
    const double time = simulation().time();
    if (!ship || !simulation().has_plan(*ship)) {
        pause();
        return 0;
    }
    // With no time to go, the simulation only looks for the node.
    const auto burn = simulation().next_burn(*ship);
    if (!burn) {
        playback_->find_nodes(simulation_seconds);
        return 0;
    }
    if (!warp_->until) {
        // Two seconds of play before it, and there in about as many.
        warp_->until = std::max(*burn - std::min(2 * time_scale_, (*burn - time) / 10), time);
        warp_->scale = (*warp_->until - time) / 1.5;
    }
    if (time >= *warp_->until || time + seconds * warp_->scale == time) pause();
    return warp_ ? std::min(seconds * warp_->scale, *warp_->until - time) : 0;
}

}  // namespace nebula
