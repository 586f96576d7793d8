#include "editor/panels/almanac_panel.h"

#include <QHeaderView>
#include <QTabWidget>

#include "workbench/files/exports.h"

namespace nebula::editor {
namespace {

QTreeWidget* make_almanac_list(const char* name, int columns) {
    auto* list = new QTreeWidget;
    list->setObjectName(name);
    list->setColumnCount(columns);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    return list;
}

QLineEdit* make_almanac_entry(const char* name, const char* placeholder, const char* help) {
    auto* entry = new QLineEdit;
    entry->setObjectName(name);
    entry->setAccessibleName(help);
    entry->setPlaceholderText(placeholder);
    entry->setToolTip(tip(help));
    entry->setFixedWidth(100);
    return entry;
}

QTreeWidgetItem* add_almanac_row(QTreeWidget& list, const Names& cells) {
    auto* item = new QTreeWidgetItem(&list);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        item->setText(static_cast<int>(i), qt(cells[i]));
        item->setToolTip(static_cast<int>(i), tip(cells[i]));
    }
    return item;
}

}  // namespace

AlmanacPanel::AlmanacPanel(EditorContext& context)
    : sheet_(context),
      span_(make_almanac_entry("almanac_span", "one year", AlmanacSheet::span_help)),
      place_(make_almanac_entry("almanac_place", "anywhere", AlmanacSheet::place_help)),
      phases_(new QCheckBox("Phases, risings")),
      make_(make_button("Look ahead", "", [this] { work_out(); })),
      save_(
          make_button("Save…", "", [this, &context] { save_almanac(context, *sheet_.almanac()); })),
      status_(make_label({}, "dim")),
      facts_(make_almanac_list("almanac_facts", 2)),
      events_(make_almanac_list("almanac_events", 3)) {
    facts_->setUniformRowHeights(false);
    facts_->setWordWrap(true);
    facts_->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    facts_->setSelectionMode(QAbstractItemView::NoSelection);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* row = make_row({make_label("For", "dim"), span_, make_label("at", "dim"), place_,
                                 make_, phases_, status_, save_},
                                6);
    row->setStretch(6, 1);
    auto* lists = new QTabWidget;
    lists->setTabPosition(QTabWidget::West);
    lists->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    lists->addTab(events_, "Events");
    lists->addTab(facts_, "Facts");
    QVBoxLayout* column = make_column(this, 4);
    column->addLayout(row);
    column->addWidget(lists, 1);
    for (QLineEdit* entry : {span_, place_})
        connect(entry, &QLineEdit::returnPressed, make_, &QPushButton::click);
    connect(phases_, &QCheckBox::toggled, this, [this] { show_almanac(); });
    const auto chosen = [this](const QTreeWidgetItem* item) {
        sheet_.go_to(item->data(0, Qt::UserRole).toULongLong());
    };
    connect(events_, &QTreeWidget::itemClicked, this, chosen);
    connect(events_, &QTreeWidget::itemActivated, this, chosen);
}

void AlmanacPanel::refresh() {
    if (sheet_.drop_if_outdated()) show_almanac();
    make_->setEnabled(sheet_.can_work_out());
    save_->setEnabled(sheet_.almanac() != nullptr);
    status_->setText(qt(sheet_.status()));
}

void AlmanacPanel::work_out() {
    sheet_.work_out(span_->text().toStdString(), place_->text().toStdString());
    show_almanac();
    refresh();
}

void AlmanacPanel::show_almanac() {
    facts_->clear();
    events_->clear();
    for (const AlmanacSheet::Row& row : sheet_.facts())
        add_almanac_row(*facts_, row.cells)->setDisabled(row.is_heading);
    for (const AlmanacSheet::Row& row : sheet_.events(phases_->isChecked()))
        add_almanac_row(*events_, row.cells)
            ->setData(0, Qt::UserRole, static_cast<qulonglong>(row.event));
}

}  // namespace nebula::editor
