#pragma once

#include "workbench/workbench.h"

namespace nebula {

/// What the New Body dialog holds: a body that starts out ready to run, and that is proposed anew
/// when its kind, its look or its center is changed.
class NewBodyDraft {
public:
    /// The workbench must outlive it.
    explicit NewBodyDraft(Workbench& bench);

    NewBody body;

    static const Field& field(const char* key);
    static const Field& resolution_field();
    static Field distance_field();

    void choose_kind(BodyKind kind);
    void choose_look(const std::string& look);
    Gradient gradient() const { return body.gradient.value_or(own_gradient_); }

    /// Circular orbits around each center, and then a position and a velocity.
    Names motion_choices() const;
    std::size_t motion() const;
    void choose_motion(std::size_t choice);

    /// From then on, another look leaves the numbers as they are.
    void keep_numbers() { numbers_are_typed_ = true; }
    bool weighs() const { return body.kind != BodyKind::ship; }
    /// Nothing for a body without a surface.
    std::optional<double> surface_gravity() const;
    void set_surface_gravity(double gravity);

    struct Verdict {
        bool can_create = false;
        std::string text;  ///< Why not, or why its orbit may not last.
    };
    Verdict verdict() const;
    /// Adds, selects and shows it. Returns whether it was added.
    bool create();

private:
    void take_look(const std::string& look);
    void take_center(const Names& center);
    void propose_anew();

    Workbench& bench_;
    std::vector<Names> centers_;
    Gradient own_gradient_;  ///< The look's.
    bool look_is_chosen_ = false;
    bool numbers_are_typed_ = false;
};

}  // namespace nebula
