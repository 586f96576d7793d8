#include "editor/dialogs/new_body_dialog.h"

#include "core/text.h"
#include "editing/edits/body_proposal.h"
#include "editing/edits/look_edits.h"
#include "editing/inspect/inspection.h"
#include "editing/inspect/labels.h"
#include "editor/widgets/icons.h"

namespace nebula::editor {
namespace {

const Field& body_field(const char* key) {
    return *system_file_table().section("body")->table->field(key);
}

}  // namespace

NewBodyDialog::NewBodyDialog(EditorContext& context, QWidget* parent)
    : QDialog(parent),
      context_(context),
      body_(suggest_body(context.now(), EditorContext::fresh_seed())),
      form_(new QFormLayout),
      look_(new QComboBox),
      motion_(new QComboBox),
      centers_(center_choices(context.now(), Address{context.now().root()} / "belt")),
      verdict_(make_label({}, "warning", true)),
      create_(make_button("Create", "", [this] {
          setFocus();  // What is being typed counts.
          if (!create_->isEnabled() ||
              !context_.change("New body", [&](Revision& revision) { add_body(revision, body_); }))
              return;
          context_.session().select(Selection::of_body(context_.now().system().bodies.size() - 1));
          context_.session().view().reveal(context_.now().system().bodies.size() - 1);
          accept();
      })) {
    setWindowTitle("New body");
    form_->setHorizontalSpacing(14);
    form_->setVerticalSpacing(7);
    add_rows();
    add_motion_rows();
    verdict_->setObjectName("verdict");
    verdict_->setFixedSize(480, 46);
    verdict_->setAlignment(Qt::AlignTop);
    QVBoxLayout* column = make_column(this, 16, 10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addLayout(form_);
    column->addWidget(verdict_);
    column->addLayout(
        make_row({nullptr, create_, make_button("Cancel", "", [this] { reject(); })}, 8));
    create_->setDefault(true);
    choose_center(body_.around);
}

ValueSink NewBodyDialog::sink(const std::function<void(const Value&)>& set) {
    return {.set =
                [this, set](const Value& value) {
                    set(value);
                    note_units();
                    refresh();
                },
            .refuse = [this](const std::string& reason) { verdict_->setText(sentence(reason)); }};
}

NumberEdit* NewBodyDialog::add_number(const char* label, const Field& field,
                                      const std::function<void(double)>& set) {
    auto* number = new NumberEdit(field, sink([this, set](const Value& value) {
                                      set(std::get<double>(value));
                                      numbers_are_typed_ = true;
                                  }));
    number->setObjectName(label);
    form_->addRow(label, number);
    return number;
}

void NewBodyDialog::choose_look(const std::string& look) {
    body_.look = look;
    body_.gradient.reset();
    own_gradient_ = make_look(look, body_.seed).color.gradient;
    look_->setCurrentIndex(look_->findData(qt(look)));
}

void NewBodyDialog::choose_center(const Names& center) {
    body_.around = center;
    const auto row = std::ranges::find_if(
        centers_, [&](const Names& known) { return std::ranges::is_permutation(known, center); });
    motion_->setCurrentIndex(static_cast<int>(row - centers_.begin()));
    if (!look_is_chosen_) choose_look(suggest_look(context_.now(), body_));
    propose_anew();
}

void NewBodyDialog::propose_anew() {
    propose(body_, context_.now());
    numbers_are_typed_ = false;
    radius_->set_unit(body_.units["radius"][0]);
    mass_->set_unit(body_.units["mass"][0]);
    distance_->set_unit(body_.units["distance"][0]);
    refresh();
}

void NewBodyDialog::note_units() {
    body_.units = {{"radius", {radius_->unit()}},
                   {"mass", {mass_->unit()}},
                   {"distance", {distance_->unit()}},
                   {"position", position_->unit_names()},
                   {"velocity", velocity_->unit_names()}};
}

void NewBodyDialog::add_rows() {
    auto* name = new QLineEdit(qt(body_.name));
    name->setObjectName("Name");
    name->selectAll();
    connect(name, &QLineEdit::textChanged, this, [this](const QString& typed) {
        body_.name = typed.toStdString();
        refresh();
    });
    form_->addRow("Name", name);
    name->setFocus();

    auto* kind = new QComboBox;
    kind->setObjectName("Kind");
    for (const std::string& choice : body_field("kind").choices)
        kind->addItem(icon(choice), qt(label_of(choice)));
    kind->setCurrentIndex(static_cast<int>(body_.kind));
    connect(kind, &QComboBox::activated, this, [this](int index) {
        body_.kind = static_cast<BodyKind>(index);
        look_is_chosen_ = false;
        choose_center(suggest_center(context_.now(), body_));
    });
    form_->addRow("Kind", kind);

    look_->setObjectName("Preset");
    look_->setMaxVisibleItems(20);
    for (const std::string& look : look_names()) look_->addItem(qt(label_of(look)), qt(look));
    connect(look_, &QComboBox::activated, this, [this] {
        choose_look(look_->currentData().toString().toStdString());
        look_is_chosen_ = true;
        numbers_are_typed_ || body_.around.empty() ? refresh() : propose_anew();
    });
    form_->addRow("Preset", look_);

    const Field& resolution = *planet_file_table().section("planet")->table->field("resolution");
    resolution_ = new NumberEdit(resolution, sink([this](const Value& value) {
                                     body_.resolution = std::get<std::int64_t>(value);
                                 }),
                                 true, [this] {
                                     body_.resolution.reset();
                                     refresh();
                                 });
    resolution_->setToolTip(tip(resolution.help + " Left empty, detail follows the camera."));
    form_->addRow("Resolution", resolution_);
    radius_ = add_number("Radius", body_field("radius"),
                         [this](double radius) { body_.radius = radius; });
    gradient_ = new GradientEdit(
        sink([this](const Value& value) { body_.gradient = std::get<Gradient>(value); }));
    form_->addRow("Gradient", gradient_);
    mass_ = add_number("Mass", body_field("mass"), [this](double mass) { body_.mass = mass; });
    gravity_ = add_number("Surface gravity", body_field("surface_gravity"), [this](double gravity) {
        body_.mass = round_to_digits(
            gravity * body_.radius * body_.radius / context_.now().system().gravitational_constant,
            7);
    });
}

void NewBodyDialog::add_motion_rows() {
    motion_->setObjectName("Motion");
    motion_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    motion_->setMaxVisibleItems(20);
    for (const Names& center : centers_)
        motion_->addItem("Circular orbit around " + qt(center_title(center)));
    motion_->addItem("A position and a velocity");
    connect(motion_, &QComboBox::activated, this, [this](int row) {
        if (row < std::ssize(centers_))
            return choose_center(centers_[static_cast<std::size_t>(row)]);
        // It starts from the state that its orbit would give it.
        body_.around.clear();
        refresh();
    });
    form_->addRow("Motion", motion_);
    distance_ = add_number("Distance", {.range = {0, 1e60, true}, .dimension = Dimension::length},
                           [this](double distance) { body_.distance = distance; });
    distance_->text()->setPlaceholderText("no room");
    position_ = new VectorEdit(body_field("position"), sink([this](const Value& value) {
                                   body_.state.position = std::get<Vec3>(value);
                               }));
    velocity_ = new VectorEdit(body_field("velocity"), sink([this](const Value& value) {
                                   body_.state.velocity = std::get<Vec3>(value);
                               }));
    form_->addRow("Position", position_);
    form_->addRow("Velocity", velocity_);
}

void NewBodyDialog::refresh() {
    const System& system = context_.now().system();
    const bool weighs = body_.kind != BodyKind::ship;
    const bool has_surface = body_.radius > 0 && system.gravitational_constant > 0;
    resolution_->show_value(body_.resolution, system.units);
    radius_->show_value(body_.radius, system.units);
    gradient_->show_value(body_.gradient.value_or(own_gradient_));
    mass_->show_value(body_.mass, system.units);
    gravity_->show_value(
        has_surface ? body_.mass * system.gravitational_constant / (body_.radius * body_.radius)
                    : 0.0,
        system.units);
    gravity_->setEnabled(has_surface);
    distance_->show_value(body_.distance, system.units);
    position_->show_value(body_.state.position, system.units);
    velocity_->show_value(body_.state.velocity, system.units);
    for (const auto& [row, shown] :
         std::initializer_list<std::pair<QWidget*, bool>>{{look_, body_.has_file()},
                                                          {resolution_, body_.has_file()},
                                                          {gradient_, body_.has_file()},
                                                          {radius_, weighs},
                                                          {mass_, weighs},
                                                          {gravity_, weighs},
                                                          {distance_, !body_.around.empty()},
                                                          {position_, body_.around.empty()},
                                                          {velocity_, body_.around.empty()}})
        form_->setRowVisible(row, shown);
    // It is tried on a copy. Which preset it is cannot be a reason, and a plain one is quick.
    QString refusal;
    try {
        Revision trial = context_.now();
        NewBody plain = body_;
        plain.look = "plain sphere";
        add_body(trial, plain);
        trial.conclude();
    } catch (const InputError& error) {
        refusal = sentence(error.problems().front().message);
    }
    const std::string caution = refusal.isEmpty() ? orbit_caution(body_, context_.now()) : "";
    verdict_->setText(caution.empty() ? refusal : sentence(caution));
    create_->setEnabled(refusal.isEmpty());
}

}  // namespace nebula::editor
