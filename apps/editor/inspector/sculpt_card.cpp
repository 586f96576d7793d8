#include "editor/inspector/sculpt_card.h"

#include <QSlider>

#include "editing/inspect/labels.h"

namespace nebula::editor {

SculptCard::SculptCard(EditorContext& context)
    : context_(context),
      models_(new QComboBox),
      hint_(make_label({}, "dim", true)),
      size_(make_slider(sculpt_options()[0])),
      strength_(make_slider(sculpt_options()[1])),
      color_(new ColorEdit({.set =
                                [this](const Value& value) {
                                    color_->show_value(
                                        sculptor().options.color = std::get<Color>(value), false);
                                }})),
      list_(new QListWidget),
      actions_(new QWidget),
      column_(make_column(this)) {
    setObjectName("sculpt");
    const auto add_tools = [&](const char* title, const Names& names, const auto& first) {
        column_->addWidget(make_label(title, "heading"));
        auto* grid = new QGridLayout;
        grid->setSpacing(2);
        const int columns = names.size() > 6 ? 5 : 6;
        for (int i = 0; i < std::ssize(names); ++i)
            grid->addWidget(make_tool_button(names[static_cast<std::size_t>(i)],
                                             static_cast<std::decay_t<decltype(first)>>(i)),
                            i / columns, i % columns);
        column_->addLayout(grid);
    };
    add_tools("Add a feature", feature_kind_names(), FeatureKind::volcano);
    add_tools("Brush", brush_tool_names(), BrushTool::raise);
    models_->setObjectName("landmark_model");
    for (const std::string& choice : landmark_choices()) models_->addItem(qt(choice));
    connect(models_, &QComboBox::activated, this, [this] { take_tool(LandmarkTool{}); });
    QHBoxLayout* landmarks = make_row({make_tool_button("landmark", LandmarkTool{}), models_});
    landmarks->setStretch(0, 1);
    landmarks->setStretch(1, 2);
    column_->addLayout(landmarks);
    hint_->setMinimumHeight(34);
    color_->show_value(sculptor().options.color, false);
    list_->setObjectName("features");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        sculptor().set_tool({});
        if (row >= 0) sculptor().choose(sculptor().items().at(static_cast<std::size_t>(row)));
    });
    actions_->setLayout(make_row(
        {make_button("Go there", "follow",
                     [this] { context_.attempt([&] { sculptor().go_to_chosen(); }); }),
         nullptr, make_tool("up", "Move it up", [this] { move_chosen_feature(context_, -1); }),
         make_tool("down", "Move it down", [this] { move_chosen_feature(context_, 1); }),
         make_tool("remove", "Remove it",
                   [this] { context_.attempt([&] { sculptor().remove_chosen(); }); })}));
    for (QWidget* part :
         std::initializer_list<QWidget*>{hint_, size_, strength_, color_, list_, actions_})
        column_->addWidget(part);
}

QToolButton* SculptCard::make_tool_button(const std::string& name, const SculptTool& tool) {
    QToolButton* button = make_tab(qt(label_of(name)));
    button->setObjectName(qt("tool_" + name));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setStyleSheet("padding: 4px 0");
    connect(button, &QToolButton::clicked, this,
            [this, tool](bool on) { take_tool(on ? tool : SculptTool{}); });
    tools_.emplace_back(button, tool);
    return button;
}

void SculptCard::take_tool(SculptTool tool) {
    if (std::holds_alternative<LandmarkTool>(tool))
        tool = landmark_tool(static_cast<std::size_t>(models_->currentIndex()));
    take_sculpt_tool(context_, tool);
    refresh();
}

QWidget* SculptCard::make_slider(const SculptOption& option) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("tool_" + QString(option.name).toLower());
    slider->setAccessibleName(option.name);
    slider->setRange(option.least, option.most);
    slider->setValue(
        static_cast<int>(std::lround(sculptor().options.*option.member / option.unit)));
    connect(slider, &QSlider::valueChanged, this,
            [this, option](int value) { sculptor().options.*option.member = value * option.unit; });
    QLabel* label = make_label(option.name, "dim");
    label->setFixedWidth(70);
    auto* row = new QWidget;
    row->setToolTip(option.help);
    row->setLayout(make_row({label, slider}));
    return row;
}

void SculptCard::refresh_list() {
    constexpr int row_height = 21;
    const std::vector<Address> items = sculptor().items();
    const int rows = static_cast<int>(items.size());
    const QSignalBlocker silent(list_);
    while (list_->count() > rows) delete list_->item(rows);
    while (list_->count() < rows) list_->addItem("");
    int current = -1;
    for (int row = 0; row < rows; ++row) {
        const Address& item = items[static_cast<std::size_t>(row)];
        list_->item(row)->setText(
            qt(item_title(*context_.now().find(item), std::stoul(item.path.back()))));
        list_->item(row)->setSizeHint({0, row_height});
        if (item == shown_) current = row;
    }
    list_->setCurrentRow(current);
    list_->setFixedHeight(row_height * std::min(rows, 5) + 2);
    list_->setVisible(rows > 0);
}

void SculptCard::refresh() {
    const SculptTool& tool = sculptor().tool();
    for (const auto& [button, own] : tools_)
        button->setChecked(own == tool || (own.index() == tool.index() &&
                                           std::holds_alternative<LandmarkTool>(tool)));
    hint_->setText(sculpt_hint(tool));
    const auto* brush = std::get_if<BrushTool>(&tool);
    size_->setVisible(sculpt_options()[0].applies(tool));
    strength_->setVisible(sculpt_options()[1].applies(tool));
    color_->setVisible(brush != nullptr && *brush == BrushTool::paint);
    if (const auto chosen = sculptor().chosen(); chosen != shown_) {
        if (form_ != nullptr) {
            form_->hide();
            form_->setParent(nullptr);
            form_->deleteLater();
        }
        form_ = chosen ? new Form(context_, *chosen) : nullptr;
        if (form_ != nullptr) column_->addWidget(form_);
        shown_ = chosen;
    }
    refresh_list();
    actions_->setVisible(shown_.has_value());
    if (form_ != nullptr) form_->refresh();
}

}  // namespace nebula::editor
