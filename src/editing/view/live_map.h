#pragma once

#include "bake/maps/map_themes.h"
#include "editing/background.h"

namespace nebula {

/// A flat map of one planet, which is drawn anew in the background whenever it is asked for
/// another.
class LiveMap {
public:
    explicit LiveMap(const Host& host) : worker_(host) {}

    /// The planet may be null.
    void show(const PlanetPointer& planet, MapTheme theme, std::size_t width);

    /// Takes in a new picture, and returns whether there was one.
    bool update();
    bool is_busy() const { return worker_.is_busy(); }

    /// Empty with no planet.
    const Image& picture() const { return picture_; }

private:
    std::tuple<PlanetPointer, MapTheme, std::size_t> ordered_;
    Image picture_;
    Background<Image> worker_;
};

}  // namespace nebula
