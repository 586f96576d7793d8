#include "editor/dialogs/new_body_dialog.h"

#include "editing/edits/look_edits.h"
#include "editing/inspect/labels.h"
#include "editor/widgets/icons.h"

namespace nebula::editor {

NewBodyDialog::NewBodyDialog(EditorContext& context, QWidget* parent)
    : QDialog(parent),
      context_(context),
      draft_(context),
      form_(new QFormLayout),
      look_(new QComboBox),
      motion_(new QComboBox),
      verdict_(make_label({}, "warning", true)),
      create_(make_button("Create", "", [this] {
          setFocus();  // What is being typed counts.
          if (create_->isEnabled() && draft_.create()) accept();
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
    show_proposal();
}

ValueSink NewBodyDialog::sink(const std::function<void(const Value&)>& set) {
    return {
        .set =
            [this, set](const Value& value) {
                set(value);
                note_units();
                refresh();
            },
        .refuse = [this](const std::string& reason) { verdict_->setText(qt(sentence(reason))); }};
}

NumberEdit* NewBodyDialog::add_number(const char* label, const Field& field,
                                      const std::function<void(double)>& set) {
    auto* number = new NumberEdit(field, sink([this, set](const Value& value) {
                                      set(std::get<double>(value));
                                      draft_.keep_numbers();
                                  }));
    number->setObjectName(label);
    form_->addRow(label, number);
    return number;
}

void NewBodyDialog::show_proposal() {
    look_->setCurrentIndex(look_->findData(qt(body_.look)));
    motion_->setCurrentIndex(static_cast<int>(draft_.motion()));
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
    for (const std::string& choice : NewBodyDraft::field("kind").choices)
        kind->addItem(icon(choice), qt(label_of(choice)));
    kind->setCurrentIndex(static_cast<int>(body_.kind));
    connect(kind, &QComboBox::activated, this, [this](int index) {
        draft_.choose_kind(static_cast<BodyKind>(index));
        show_proposal();
    });
    form_->addRow("Kind", kind);

    look_->setObjectName("Preset");
    look_->setMaxVisibleItems(20);
    for (const std::string& look : look_names()) look_->addItem(qt(label_of(look)), qt(look));
    connect(look_, &QComboBox::activated, this, [this] {
        draft_.choose_look(look_->currentData().toString().toStdString());
        show_proposal();
    });
    form_->addRow("Preset", look_);

    const Field& resolution = NewBodyDraft::resolution_field();
    resolution_ = new NumberEdit(resolution, sink([this](const Value& value) {
                                     body_.resolution = std::get<std::int64_t>(value);
                                 }),
                                 true, [this] {
                                     body_.resolution.reset();
                                     refresh();
                                 });
    resolution_->setToolTip(tip(resolution.help + " Left empty, detail follows the camera."));
    form_->addRow("Resolution", resolution_);
    radius_ = add_number("Radius", NewBodyDraft::field("radius"),
                         [this](double radius) { body_.radius = radius; });
    gradient_ = new GradientEdit(
        sink([this](const Value& value) { body_.gradient = std::get<Gradient>(value); }));
    form_->addRow("Gradient", gradient_);
    mass_ =
        add_number("Mass", NewBodyDraft::field("mass"), [this](double mass) { body_.mass = mass; });
    gravity_ = add_number("Surface gravity", NewBodyDraft::field("surface_gravity"),
                          [this](double gravity) { draft_.set_surface_gravity(gravity); });
}

void NewBodyDialog::add_motion_rows() {
    motion_->setObjectName("Motion");
    motion_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    motion_->setMaxVisibleItems(20);
    for (const std::string& choice : draft_.motion_choices()) motion_->addItem(qt(choice));
    connect(motion_, &QComboBox::activated, this, [this](int row) {
        draft_.choose_motion(static_cast<std::size_t>(row));
        show_proposal();
    });
    form_->addRow("Motion", motion_);
    distance_ = add_number("Distance", NewBodyDraft::distance_field(),
                           [this](double distance) { body_.distance = distance; });
    distance_->text()->setPlaceholderText("no room");
    position_ = new VectorEdit(NewBodyDraft::field("position"), sink([this](const Value& value) {
                                   body_.state.position = std::get<Vec3>(value);
                               }));
    velocity_ = new VectorEdit(NewBodyDraft::field("velocity"), sink([this](const Value& value) {
                                   body_.state.velocity = std::get<Vec3>(value);
                               }));
    form_->addRow("Position", position_);
    form_->addRow("Velocity", velocity_);
}

void NewBodyDialog::refresh() {
    const System& system = context_.now().system();
    const bool weighs = draft_.weighs();
    resolution_->show_value(body_.resolution, system.units);
    radius_->show_value(body_.radius, system.units);
    gradient_->show_value(draft_.gradient());
    mass_->show_value(body_.mass, system.units);
    gravity_->show_value(draft_.surface_gravity().value_or(0), system.units);
    gravity_->setEnabled(draft_.surface_gravity().has_value());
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
    const NewBodyDraft::Verdict verdict = draft_.verdict();
    verdict_->setText(qt(verdict.text));
    create_->setEnabled(verdict.can_create);
}

}  // namespace nebula::editor
