#include "editor/inspector/field_row.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>

#include "core/text.h"
#include "editing/edits/setting_edits.h"
#include "editing/inspect/implied_values.h"
#include "editing/inspect/inspection.h"
#include "editing/inspect/labels.h"
#include "editor/widgets/color_widgets.h"
#include "editor/widgets/curve_edit.h"
#include "editor/widgets/icons.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {
namespace {

template <class Held>
std::optional<Held> held(const std::optional<Value>& value) {
    return value ? std::optional(std::get<Held>(*value)) : std::nullopt;
}

std::string help_for(const Field& field, const Address& key) {
    const bool numeric = field.type == FieldType::number || field.type == FieldType::integer;
    std::string help = field.help;
    if (numeric && field.range.high - field.range.low < 1e20)
        help += "\nIt takes " + describe_allowed(field) + '.';
    if (field.dimension != Dimension::none)
        help += (field.dimension == Dimension::angle ? "\nUnits: " : "\nUnits, in an SI system: ") +
                unit_names(field.dimension) + '.';
    if (field.in_radii) help += "\nIt may have a unit instead, as 8 km.";
    if (!field.alternatives.empty())
        help += "\nSetting it replaces the other ways to say the same.";
    return help + "\n\n" + key.pattern() + " in " + key.file.filename().string();
}

}  // namespace

FieldRow::FieldRow(EditorContext& context, Address key, const Field& field)
    : context_(context),
      key_(std::move(key)),
      field_(field),
      sink_(context.sink([&context, key = key_](const Value& value) {
          context.session().change(label_of(key.path.back()),
                                   [&](Revision& revision) { set_value(revision, key, value); });
      })),
      reset_(make_tool("close", "Back to the default", [this] { set(std::nullopt); })) {
    setObjectName(qt(key_.pattern()));
    setToolTip(tip(help_for(field, key_)));
    QLabel* label = make_label(qt(label_of(field.key)), "dim", true);
    label->setFixedWidth(label_width);
    reset_->setIcon(icon("close", theme::dim));
    reset_->setIconSize({14, 14});
    reset_->setFixedSize(16, 18);
    reset_->setStyleSheet("padding: 0");
    QSizePolicy keeps_room = reset_->sizePolicy();
    keeps_room.setRetainSizeWhenHidden(true);
    reset_->setSizePolicy(keeps_room);
    QWidget* control = make_control();
    control->setAccessibleName(label->text());
    QHBoxLayout* row = make_row({label, control, reset_}, 2);
    row->setStretch(1, 1);
    setLayout(row);
}

void FieldRow::set(const std::optional<Value>& value) {
    context_.change(label_of(field_.key),
                    [&](Revision& revision) { set_value(revision, key_, value); });
    refresh();
}

Units FieldRow::units() const {
    return context_.now().file(key_.file).is_system() ? context_.now().system().units : Units::si;
}

UnitNames FieldRow::written_units() const {
    return nebula::written_units(context_.now().file(key_.file).document, key_.path);
}

ValueSink FieldRow::quantity_sink() {
    return context_.sink([this](const Value& value) {
        context_.session().change(label_of(field_.key), [&](Revision& revision) {
            set_value(revision, key_, value);
            write_in_units(revision, key_, typed_units_());
        });
    });
}

QWidget* FieldRow::make_number() {
    auto* number =
        new NumberEdit(field_, quantity_sink(), field_.choices.empty() && !field_.or_vector,
                       [this] { set(std::nullopt); });
    typed_units_ = [number] { return UnitNames{number->unit()}; };
    show_ = [this, number](const auto& value, bool implied) {
        if (const OpenFile& file = context_.now().file(key_.file); !file.is_system())
            number->set_radius(file.planet().radius);
        number->set_epoch(context_.now().system().epoch);
        number->set_unit(written_units()[0]);
        number->show_value(value, units(), implied);
    };
    if (field_.or_vector) {
        auto* vector = new VectorEdit(field_, quantity_sink());
        number->layout()->addWidget(vector);
        typed_units_ = [number, vector] {
            return vector->isHidden() ? UnitNames{number->unit()} : vector->unit_names();
        };
        show_ = [this, number, vector](const auto& value, bool /*implied*/) {
            const auto* three = std::get_if<Vec3>(&*value);
            number->set_unit(written_units()[0]);
            vector->set_unit_names(written_units());
            vector->setVisible(three != nullptr);
            if (const auto owner = context_.now().find(key_.parent());
                owner && owner->table == &maneuver_table())
                vector->set_labels(
                    axis_names(static_cast<const ManeuverSettings*>(owner->settings)->frame));
            number->text()->setVisible(three == nullptr);
            three != nullptr ? vector->show_value(*three, units())
                             : number->show_value(value, units());
        };
    }
    if (field_.key == "delta_v_budget") number->text()->setPlaceholderText("no limit");
    if (field_.key == "acceleration") number->text()->setPlaceholderText("at once");
    if (field_.key == "seed")
        number->layout()->addWidget(
            make_tool("dice", "Another seed", [this] { set(EditorContext::fresh_seed()); }));
    return number;
}

QWidget* FieldRow::make_choice() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFocusPolicy(Qt::StrongFocus);
    connect(box, &QComboBox::activated, this, [this, box] {
        set(box->currentData().isValid()
                ? std::optional<Value>(box->currentData().toString().toStdString())
                : std::nullopt);
    });
    show_ = [this, box](const auto& value, bool implied) {
        const bool named = field_.type == FieldType::text;
        const QString now = qt(held<std::string>(value).value_or(""));
        box->clear();
        if (!field_.required && !field_.get(context_.now().find(key_.parent())->table->defaults))
            box->addItem(implied && value ? "auto: " + now : named ? "none" : "auto");
        for (const std::string& name : named ? *name_choices(context_.now(), key_) : field_.choices)
            box->addItem(qt(named ? name : label_of(name)), qt(name));
        if (!implied && box->findData(now) < 0) box->addItem(now, now);
        box->setCurrentIndex(implied ? 0 : box->findData(now));
    };
    return box;
}

QWidget* FieldRow::make_center() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFocusPolicy(Qt::StrongFocus);
    const auto choices = std::make_shared<std::vector<Names>>();
    connect(box, &QComboBox::activated, this,
            [this, choices](int row) { set(choices->at(static_cast<std::size_t>(row))); });
    show_ = [this, box, choices](const auto& value, bool /*implied*/) {
        const Names& now = std::get<Names>(*value);
        *choices = center_choices(context_.now(), key_);
        auto chosen = std::ranges::find_if(
            *choices, [&](const Names& names) { return std::ranges::is_permutation(names, now); });
        if (chosen == choices->end()) chosen = choices->insert(chosen, now);
        box->clear();
        for (const Names& names : *choices) box->addItem(qt(center_title(names)));
        box->setCurrentIndex(static_cast<int>(chosen - choices->begin()));
    };
    return box;
}

QWidget* FieldRow::make_text() {
    auto* line = new TextEdit([this](const std::string& typed) {
        set(trim(typed).empty() && !field_.required
                ? std::nullopt
                : std::optional<Value>(std::string(trim(typed))));
    });
    line->setPlaceholderText("none");
    show_ = [line](const auto& value, bool implied) {
        line->show_text(qt(held<std::string>(value).value_or("")), implied);
    };
    if (field_.type != FieldType::path) return line;
    auto* both = new QWidget;
    both->setLayout(make_row(
        {line, make_tool("open", "Choose a file",
                         [this] {
                             const QString file =
                                 QFileDialog::getOpenFileName(window(), qt(label_of(field_.key)),
                                                              qt(key_.file.parent_path().string()));
                             if (!file.isEmpty())
                                 set(context_.now().written_path(key_.file, file.toStdString()));
                         })},
        2));
    return both;
}

/// As text, since the handles are the usual way to change them: "10, 20; 11, 20.5".
QWidget* FieldRow::make_places() {
    auto* line = new TextEdit([this](const std::string& typed) {
        PlaceList places;
        for (const QString& pair : qt(typed).split(';', Qt::SkipEmptyParts)) {
            const QStringList numbers = pair.split(',');
            const auto number = [&](int i) {
                return parse_number(trim(numbers.value(i).toStdString())).value_or(NAN);
            };
            places.emplace_back(number(0), numbers.size() == 2 ? number(1) : NAN);
        }
        const Value value = field_.type == FieldType::place && places.size() == 1 ? Value(places[0])
                                                                                  : Value(places);
        if (!places.empty() && (field_.type == FieldType::places || places.size() == 1) &&
            accepts(field_, value))
            return set(value);
        sink_.refuse(
            "write a longitude, a comma and a latitude from -90 to 90; a path has several, with "
            "semicolons between them");
        refresh();
    });
    line->setPlaceholderText("none");
    show_ = [this, line](const auto& value, bool /*implied*/) {
        QStringList pairs;
        for (const Vec2& place : !value ? PlaceList()
                                 : field_.type == FieldType::place
                                     ? PlaceList{std::get<Vec2>(*value)}
                                     : std::get<Curve>(*value))
            pairs.append(qt(exact_digits(place.x) + ", " + exact_digits(place.y)));
        line->show_text(pairs.join("; "), false);
    };
    return line;
}

QWidget* FieldRow::make_control() {
    switch (field_.type) {
        case FieldType::boolean: {
            auto* box = new QCheckBox;
            connect(box, &QCheckBox::clicked, this, [this](bool on) { set(on); });
            show_ = [box](const auto& value, bool /*implied*/) {
                box->setChecked(held<bool>(value).value_or(false));
            };
            return box;
        }
        case FieldType::vector: {
            auto* vector = new VectorEdit(field_, quantity_sink());
            typed_units_ = [vector] { return vector->unit_names(); };
            show_ = [this, vector](const auto& value, bool implied) {
                vector->set_unit_names(written_units());
                vector->show_value(held<Vec3>(value).value_or(Vec3(0)), units(), implied);
            };
            return vector;
        }
        case FieldType::color: {
            auto* color = new ColorEdit(sink_);
            show_ = [color](const auto& value, bool implied) {
                color->show_value(held<Color>(value), implied);
            };
            return color;
        }
        case FieldType::gradient: {
            auto* gradient = new GradientEdit(sink_);
            show_ = [this, gradient](const auto& value, bool /*implied*/) {
                const Place place = *context_.now().find(key_.parent());
                const std::string blend =
                    field_.key == "gradient" ? "blend" : field_.key + "_blend";
                const bool stepped =
                    place.table->field(blend) != nullptr && place.get(blend) == Value("stepped");
                gradient->show_value(
                    held<Gradient>(value).value_or(Gradient{{0, color_of(0x808080)}}),
                    stepped ? Blend::stepped : Blend::smooth);
            };
            return gradient;
        }
        case FieldType::curve: {
            auto* curve = new CurveEdit(sink_);
            show_ = [curve](const auto& value, bool /*implied*/) {
                curve->show_value(held<Curve>(value));
            };
            return curve;
        }
        case FieldType::choice:
            return make_choice();
        case FieldType::place:
        case FieldType::places:
            return make_places();
        case FieldType::names:
            return make_center();
        case FieldType::text:
        case FieldType::path:
            return name_choices(context_.now(), key_) ? make_choice() : make_text();
        default:
            return make_number();
    }
}

void FieldRow::refresh() {
    const auto place = context_.now().find(key_.parent());
    setVisible(place && (!field_.applies || field_.applies(place->settings)));
    if (isHidden()) return;
    const std::optional<Value> value = field_.get(place->settings);
    show_(value ? value : implied_value(context_.session(), key_), !value);
    // Of a body's mass and an orbit's size, one way or another has to stay.
    const bool needed = field_.required || field_.alternatives == "mass" ||
                        field_.alternatives == "size" || field_.alternatives == "place";
    reset_->setVisible(!needed && value != field_.get(place->table->defaults));
}

}  // namespace nebula::editor
