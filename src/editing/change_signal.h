#pragma once

#include <cstdint>
#include <utility>

namespace nebula {

/// How the parts of a session say that what is shown of them is out of date.
class ChangeSignal {
public:
    /// For the panels and the picture.
    void touch() {
        ++version_;
        redraw_ = true;
    }
    /// For the picture alone.
    void redraw() { redraw_ = true; }

    std::uint64_t version() const { return version_; }
    bool take_redraw() { return std::exchange(redraw_, false); }

private:
    std::uint64_t version_ = 1;
    bool redraw_ = true;
};

}  // namespace nebula
