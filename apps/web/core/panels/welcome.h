#pragma once

#include "web/core/command_set.h"

namespace nebula::web {

/// The choice that a visit starts with: make a planet, build a system, or take a lesson.
class Welcome {
public:
    Welcome(Workbench& bench, const CommandSet& commands) : bench_(bench), commands_(commands) {}

    /// The kind of planet that it offers.
    static constexpr const char* look = "tectonic";

    /// It stays until a choice is made, or another project is opened. With `offers_what_is_open`,
    /// that is a planet to start from.
    void open(bool offers_what_is_open);
    void close() { page_ = Page::closed; }
    bool is_open() const { return page_ != Page::closed && generation_ == bench_.generation(); }

    Json describe(Sheet& sheet);

private:
    enum class Page { closed, choices, systems, lessons };
    Json command_list(Sheet& sheet, const std::string& title, const std::vector<Command>& entries);

    Workbench& bench_;
    const CommandSet& commands_;
    Page page_ = Page::closed;
    std::uint64_t generation_ = 0;
    bool offers_what_is_open_ = false;
};

}  // namespace nebula::web
