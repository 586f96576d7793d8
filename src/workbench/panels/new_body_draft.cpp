#include "workbench/panels/new_body_draft.h"

#include "core/text.h"
#include "editing/edits/body_proposal.h"
#include "editing/edits/look_edits.h"
#include "editing/inspect/inspection.h"
#include "editing/inspect/labels.h"

namespace nebula {

NewBodyDraft::NewBodyDraft(Workbench& bench)
    : body(suggest_body(bench.now(), Workbench::fresh_seed())),
      bench_(bench),
      centers_(center_choices(bench.now(), Address{bench.now().root()} / "belt")) {
    take_center(body.around);
}

const Field& NewBodyDraft::field(const char* key) {
    return *system_file_table().section("body")->table->field(key);
}

const Field& NewBodyDraft::resolution_field() {
    return *planet_file_table().section("planet")->table->field("resolution");
}

Field NewBodyDraft::distance_field() {
    return {.range = {0, 1e60, true}, .dimension = Dimension::length};
}

void NewBodyDraft::take_look(const std::string& look) {
    body.look = look;
    body.gradient.reset();
    own_gradient_ = make_look(look, body.seed).color.gradient;
}

void NewBodyDraft::take_center(const Names& center) {
    body.around = center;
    if (!look_is_chosen_) take_look(suggest_look(bench_.now(), body));
    propose_anew();
}

void NewBodyDraft::propose_anew() {
    propose(body, bench_.now());
    numbers_are_typed_ = false;
}

void NewBodyDraft::choose_kind(BodyKind kind) {
    body.kind = kind;
    look_is_chosen_ = false;
    take_center(suggest_center(bench_.now(), body));
}

void NewBodyDraft::choose_look(const std::string& look) {
    take_look(look);
    look_is_chosen_ = true;
    if (!numbers_are_typed_ && !body.around.empty()) propose_anew();
}

Names NewBodyDraft::motion_choices() const {
    Names choices;
    for (const Names& center : centers_)
        choices.push_back("Circular orbit around " + center_title(center));
    choices.emplace_back("A position and a velocity");
    return choices;
}

std::size_t NewBodyDraft::motion() const {
    const auto found = std::ranges::find_if(centers_, [&](const Names& known) {
        return std::ranges::is_permutation(known, body.around);
    });
    return static_cast<std::size_t>(found - centers_.begin());
}

void NewBodyDraft::choose_motion(std::size_t choice) {
    // With no center, it starts from the state that its orbit would give it.
    choice < centers_.size() ? take_center(centers_[choice]) : body.around.clear();
}

std::optional<double> NewBodyDraft::surface_gravity() const {
    const double constant = bench_.now().system().gravitational_constant;
    if (body.radius <= 0 || constant <= 0) return std::nullopt;
    return body.mass * constant / (body.radius * body.radius);
}

void NewBodyDraft::set_surface_gravity(double gravity) {
    body.mass = round_to_digits(
        gravity * body.radius * body.radius / bench_.now().system().gravitational_constant, 7);
}

NewBodyDraft::Verdict NewBodyDraft::verdict() const {
    // It is tried on a copy. Which preset it is cannot be a reason, and a plain one is quick.
    try {
        Revision trial = bench_.now();
        NewBody plain = body;
        plain.look = "plain sphere";
        add_body(trial, plain);
        trial.conclude();
    } catch (const InputError& error) {
        return {false, sentence(error.problems().front().message)};
    }
    return {true, sentence(orbit_caution(body, bench_.now()))};
}

bool NewBodyDraft::create() {
    if (!bench_.change("New body", [&](Revision& revision) { add_body(revision, body); }))
        return false;
    const std::size_t added = bench_.now().system().bodies.size() - 1;
    bench_.session().select(Selection::of_body(added));
    bench_.session().view().reveal(added);
    return true;
}

}  // namespace nebula
