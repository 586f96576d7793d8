#include "editor/panels/outliner.h"

#include <QMenu>

#include "editing/edits/body_edits.h"
#include "editor/widgets/icons.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {

Outliner::Outliner(EditorContext& context, const Commands& commands)
    : context_(context), tree_(new QTreeWidget) {
    tree_->setHeaderHidden(true);
    tree_->setRootIsDecorated(false);
    tree_->setIndentation(13);
    tree_->setUniformRowHeights(true);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const char* name : {"follow", "circular", "rename", "duplicate", "delete"})
        tree_->addAction(commands[name]);
    addAction(commands["deselect"]);
    QHBoxLayout* tools = make_row({}, 2);
    tools->setContentsMargins(4, 3, 4, 3);
    for (const char* name : {"new_body", "new_belt", "duplicate", "delete"}) {
        auto* tool = new QToolButton;
        tool->setDefaultAction(commands[name]);
        tool->setObjectName(name);
        tool->setFocusPolicy(Qt::TabFocus);
        if (tools->count() == 0) tool->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        tools->addWidget(tool);
    }
    tools->insertStretch(1, 1);
    QVBoxLayout* column = make_column(this, 0, 0);
    column->addLayout(tools);
    column->addWidget(tree_);
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this] {
        context_.session().select(tree_->selectedItems().isEmpty()
                                      ? Selection{}
                                      : row_of(tree_->selectedItems().front()).what);
    });
    connect(tree_, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item) {
        go_to_row(context_.session(), row_of(item).what);
    });
    connect(tree_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        const Row& row = row_of(item);
        const std::string name = item->text(0).toStdString();
        const QSignalBlocker silent(tree_);
        if (!context_.change(
                "Rename", [&](Revision& revision) { rename_body(revision, row.what.index, name); }))
            item->setText(0, qt(row.name));
    });
}

const Outliner::Row& Outliner::row_of(const QTreeWidgetItem* item) const {
    return rows_.at(item->data(0, Qt::UserRole).toULongLong());
}

void Outliner::rebuild() {
    tree_->clear();
    items_.clear();
    for (const Row& row : rows_) {
        auto* item = new QTreeWidgetItem({qt(row.name)});
        item->setData(0, Qt::UserRole, static_cast<qulonglong>(items_.size()));
        item->setIcon(0, icon(row.icon, qt(row.color.value_or(color_of(theme::dim)))));
        item->setSizeHint(0, {0, 21});
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        QFont font = tree_->font();
        font.setStrikeOut(row.gone);
        item->setFont(0, font);
        if (row.gone) item->setForeground(0, QColor(theme::dim));
        items_.push_back(item);
    }
    for (std::size_t i = 1; i < items_.size(); ++i)
        items_[rows_[i].parent ? *rows_[i].parent + 1 : 0]->addChild(items_[i]);
    tree_->addTopLevelItem(items_.front());
    tree_->expandAll();
}

void Outliner::refresh() {
    const QSignalBlocker silent(tree_);
    if (std::exchange(rows_, outline_rows(context_.session())) != rows_) rebuild();
    const auto chosen = std::ranges::find(rows_, context_.session().selection(), &Row::what);
    QTreeWidgetItem* item =
        chosen == rows_.end() ? nullptr : items_[static_cast<std::size_t>(chosen - rows_.begin())];
    if (item == nullptr || !item->isSelected()) tree_->setCurrentItem(item);
}

void Outliner::begin_renaming() {
    if (context_.session().selection().body() && context_.now().is_system())
        tree_->editItem(tree_->currentItem());
}

}  // namespace nebula::editor
