// Plays the lander with no window, and says what happened: lander_unattended [SEED]
#include <iostream>
#include <map>

#include "autopilot.h"

namespace {

constexpr double frame = 1.0 / 60;

/// Keeps the pieces that a window would draw.
class Surroundings {
public:
    explicit Surroundings(const nebula::Planet& planet) : stream_(planet) {}

    void follow(const Vec& eye, bool wait) {
        const nebula::Stream::Changes changes = wait ? stream_.complete(eye) : stream_.update(eye);
        for (const nebula_piece* piece : changes.dropped) pieces_.erase(piece->id);
        for (const nebula_piece* piece : changes.added) pieces_[piece->id] = piece;
    }

    int trees_near(const Vec& place) const {
        int count = 0;
        for (const auto& [id, piece] : pieces_) {
            for (std::size_t i = 0; i < piece->props.count; ++i) {
                const nebula_prop& prop = piece->props.items[i].prop;
                count += prop.size > 6 && length(Vec::of(prop.position) - place) < 100 ? 1 : 0;
            }
        }
        return count;
    }

private:
    nebula::Stream stream_;
    std::map<std::uint64_t, const nebula_piece*> pieces_;
};

void play(std::int64_t seed) {
    Lander game(seed);
    Surroundings surroundings(game.planet());
    const auto hold = [&](const Controls& controls, int frames) {
        for (int i = 0; i < frames; ++i) {
            game.play(controls, frame);
            surroundings.follow(game.eye(), false);
            for (const std::string& news : game.take_news()) std::cout << news << '\n';
        }
    };
    Controls door;
    door.door = true;

    std::cout << "Starting " << std::lround(game.ship().altitude) << " m up\n";
    hold(autopilot(game), 1);
    Lander loaded(game.save());
    while (game.ship().landed == 0 && !game.is_wrecked()) {
        hold(autopilot(game), 1);
        loaded.play(autopilot(loaded), frame);
    }
    std::cout << "A game saved in flight ends "
              << (loaded.save() == game.save() ? "the same" : "differently") << '\n';

    hold(door, 1);
    hold({0, 1}, 600);
    surroundings.follow(game.eye(), true);
    std::cout << "Walked " << std::lround(length(game.eye() - Vec::of(game.ship().local_position)))
              << " m from the ship\n"
              << "Trees within 100 m: " << surroundings.trees_near(game.eye()) << '\n'
              << "Loaded " << length(Lander(game.save()).eye() - game.eye()) << " m from there\n";

    hold({0, -1}, 600);
    hold(door, 1);
    hold({1}, 300);
    std::cout << "Climbed to " << std::lround(game.ship().altitude) << " m\n";
    while (!game.is_wrecked()) hold({}, 1);
}

}  // namespace

int main(int count, char** words) {
    try {
        play(count > 1 ? std::stoll(words[1]) : 1);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
