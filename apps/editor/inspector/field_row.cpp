#include "editor/inspector/field_row.h"

#include <QCheckBox>
#include <QComboBox>

#include "editing/inspect/implied_values.h"
#include "editing/inspect/labels.h"
#include "editor/widgets/color_widgets.h"
#include "editor/widgets/curve_edit.h"
#include "editor/widgets/icons.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/theme.h"
#include "workbench/entries/key_entry.h"

namespace nebula::editor {
namespace {

template <class Held>
std::optional<Held> held(const std::optional<Value>& value) {
    return value ? std::optional(std::get<Held>(*value)) : std::nullopt;
}

}  // namespace

FieldRow::FieldRow(EditorContext& context, Address key, const Field& field)
    : context_(context),
      key_(std::move(key)),
      field_(field),
      sink_(context.sink(
          [&context, key = key_](const Value& value) { set_key(context.session(), key, value); })),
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
    context_.attempt([&] { set_key(context_.session(), key_, value); });
    refresh();
}

Units FieldRow::units() const {
    return units_of_key(context_.now(), key_);
}

UnitNames FieldRow::written_units() const {
    return nebula::written_units(context_.now().file(key_.file).document, key_.path);
}

ValueSink FieldRow::quantity_sink() {
    return context_.sink(
        [this](const Value& value) { set_key(context_.session(), key_, value, typed_units_()); });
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
            if (const auto labels = axis_labels_in(*context_.now().find(key_.parent())))
                vector->set_labels(*labels);
            number->text()->setVisible(three == nullptr);
            three != nullptr ? vector->show_value(*three, units())
                             : number->show_value(value, units());
        };
    }
    number->text()->setPlaceholderText(placeholder_for(field_));
    if (field_.key == "seed")
        number->layout()->addWidget(
            make_tool("dice", "Another seed", [this] { set(EditorContext::fresh_seed()); }));
    return number;
}

QWidget* FieldRow::make_choice() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFocusPolicy(Qt::StrongFocus);
    const auto choices = std::make_shared<KeyChoices>();
    connect(box, &QComboBox::activated, this, [this, choices](int row) {
        set(std::optional(choices->values.at(static_cast<std::size_t>(row))));
    });
    show_ = [this, box, choices](const auto& value, bool implied) {
        *choices = choices_for(context_.now(), key_, field_, value, implied);
        box->clear();
        for (const std::string& text : choices->texts) box->addItem(qt(text));
        box->setCurrentIndex(static_cast<int>(choices->chosen));
    };
    return box;
}

QWidget* FieldRow::make_text() {
    auto* line = new TextEdit([this](const std::string& typed) { set(typed_text(field_, typed)); });
    line->setPlaceholderText("none");
    show_ = [line](const auto& value, bool implied) {
        line->show_text(qt(held<std::string>(value).value_or("")), implied);
    };
    if (field_.type != FieldType::path) return line;
    auto* both = new QWidget;
    const auto choose = [this] {
        const FilePath file = context_.shell().choose_input(label_of(field_.key), key_.file);
        if (!file.empty()) set(context_.now().written_path(key_.file, file));
    };
    both->setLayout(make_row({line, make_tool("open", "Choose a file", choose)}, 2));
    return both;
}

QWidget* FieldRow::make_places() {
    auto* line = new TextEdit([this](const std::string& typed) {
        context_.attempt([&] { set_key(context_.session(), key_, typed_places(field_, typed)); });
        refresh();
    });
    line->setPlaceholderText("none");
    show_ = [line](const auto& value, bool /*implied*/) {
        line->show_text(qt(places_text(value)));
    };
    return line;
}

QWidget* FieldRow::make_control() {
    if (has_choices(context_.now(), key_, field_)) return make_choice();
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
                gradient->show_value(
                    held<Gradient>(value).value_or(Gradient{{0, color_of(0x808080)}}),
                    blend_of_key(*context_.now().find(key_.parent()), field_));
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
        case FieldType::place:
        case FieldType::places:
            return make_places();
        case FieldType::text:
        case FieldType::path:
            return make_text();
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
    reset_->setVisible(can_reset(field_, *place));
}

}  // namespace nebula::editor
