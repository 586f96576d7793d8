#include "editor/inspector/form.h"

#include <QCheckBox>
#include <QListWidget>
#include <QPainter>

#include "editing/inspect/labels.h"
#include "editor/inspector/field_row.h"
#include "editor/widgets/color_widgets.h"
#include "editor/widgets/icons.h"
#include "workbench/entries/key_entry.h"

namespace nebula::editor {
namespace {

/// A heading that folds, over the form of one table.
class SectionBox : public Panel {
protected:
    SectionBox(EditorContext& owner, Address where, const Section& described, const QString& title)
        : context(owner),
          address(std::move(where)),
          section(described),
          heading(make_row({})),
          body_(new QWidget),
          column(make_column(body_)) {
        setObjectName(qt(address.pattern()));
        fold_ = make_tool("down", "Fold or unfold", [this] { fold(!body_->isHidden()); });
        fold_->setIconSize({12, 12});
        auto* bar = new QFrame;
        bar->setProperty("role", "section");
        bar->setToolTip(tip(section.table->help));
        bar->setLayout(heading);
        heading->setContentsMargins(2, 2, 4, 2);
        heading->addWidget(fold_);
        heading->addWidget(make_label(title, "heading"), 1);
        QVBoxLayout* whole = make_column(this);
        whole->setContentsMargins(0, 4, 0, 0);
        whole->addWidget(bar);
        whole->addWidget(body_);
    }

    void fold(bool folded) {
        body_->setHidden(folded);
        fold_->setIcon(icon(folded ? "right" : "down"));
    }

    /// With no table, there is no form.
    void show_table(const std::optional<Address>& table) {
        if (table != shown_) {
            if (form_ != nullptr) {
                form_->hide();
                form_->setParent(nullptr);
                form_->deleteLater();
            }
            form_ = table ? new Form(context, *table) : nullptr;
            if (form_ != nullptr) column->addWidget(form_);
            shown_ = table;
        }
        if (form_ != nullptr) form_->refresh();
    }

    EditorContext& context;
    Address address;
    const Section& section;
    QHBoxLayout* heading;

private:
    QWidget* body_;
    QToolButton* fold_;
    Form* form_ = nullptr;
    std::optional<Address> shown_;

protected:
    QVBoxLayout* column;
};

/// A table that may be left out has a switch.
class TableBox : public SectionBox {
public:
    TableBox(EditorContext& owner, const Address& where, const Section& described, bool optional)
        : SectionBox(owner, where, described, qt(label_of(described.key))),
          help_(make_label(qt(described.table->help), "dim", true)),
          switch_(new QCheckBox) {
        column->addWidget(help_);
        heading->insertWidget(1, switch_);
        switch_->setVisible(optional);
        switch_->setAccessibleName(qt(label_of(section.key)));
        connect(switch_, &QCheckBox::clicked, this, [this](bool on) {
            switch_table(context, address, on);
            fold(false);
            refresh();
        });
    }

    void refresh() override {
        const bool there = context.now().find(address).has_value();
        switch_->setChecked(there);
        help_->setVisible(!there && address.path.size() == 1);
        show_table(there ? std::optional(address) : std::nullopt);
    }

private:
    QLabel* help_;
    QCheckBox* switch_;
};

/// A stack of layers, swatches or the like, with the form of the one that is chosen.
class ListBox : public SectionBox {
public:
    ListBox(EditorContext& owner, const Address& where, const Section& described, std::string ship)
        : SectionBox(owner, where, described, qt(KeyList{where}.title())),
          items_{where, std::move(ship)},
          list_(new QListWidget) {
        list_->setIconSize({44, 12});
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        column->addWidget(list_);
        tools_ = {make_tool("up", "Move it up", [this] { move_by(-1); }),
                  make_tool("down", "Move it down", [this] { move_by(1); }),
                  make_tool("remove", "Remove it",
                            [this] { items_.remove(context, shown_.at(chosen_).number); })};
        for (QToolButton* tool : tools_) heading->addWidget(tool);
        heading->addWidget(make_tool("add", "Add one", [this] {
            items_.add(context);
            chosen_ = SIZE_MAX;
            fold(false);
            refresh();
        }));
        connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
            chosen_ = static_cast<std::size_t>(std::max(row, 0));
            refresh();
        });
        connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            items_.enable(context, static_cast<std::size_t>(list_->row(item)),
                          item->checkState() == Qt::Checked);
        });
    }

    void refresh() override {
        shown_ = items_.items(context.session());
        const std::size_t count = shown_.size();
        const int rows = static_cast<int>(count);
        chosen_ = std::min(chosen_, std::max<std::size_t>(count, 1) - 1);
        const QSignalBlocker silent(list_);
        while (list_->count() > rows) delete list_->item(rows);
        while (list_->count() < rows) list_->addItem("");
        for (std::size_t i = 0; i < count; ++i) fill(*list_->item(static_cast<int>(i)), shown_[i]);
        list_->setCurrentRow(static_cast<int>(chosen_));
        list_->setFixedHeight(row_height * std::min(rows, 7) + 2);
        list_->setVisible(count > 0);
        tools_[0]->setEnabled(chosen_ > 0);
        tools_[1]->setEnabled(chosen_ + 1 < count);
        tools_[2]->setEnabled(count > 0);
        show_table(count > 0 ? std::optional(address / shown_[chosen_].number) : std::nullopt);
    }

private:
    static constexpr int row_height = 21;

    static void fill(QListWidgetItem& item, const KeyList::Item& shown) {
        item.setText(qt(shown.text));
        item.setSizeHint({0, row_height});
        if (shown.enabled) item.setCheckState(*shown.enabled ? Qt::Checked : Qt::Unchecked);
        QPixmap sample;
        if (shown.gradient) {
            sample = QPixmap(176, 48);
            QPainter painter(&sample);
            paint_gradient(painter, sample.rect(), *shown.gradient);
        }
        item.setIcon(sample);
    }

    void move_by(int step) {
        const std::size_t to = step < 0 ? chosen_ - 1 : chosen_ + 1;
        if (items_.move(context, shown_.at(chosen_).number, shown_.at(to).number)) chosen_ = to;
    }

    KeyList items_;
    std::vector<KeyList::Item> shown_;
    QListWidget* list_;
    std::array<QToolButton*, 3> tools_{};
    std::size_t chosen_ = 0;
};

}  // namespace

Form::Form(EditorContext& context, const Address& table, std::vector<std::string> keys,
           const std::string& ship) {
    const Table& described = *context.now().find(table)->table;
    if (keys.empty()) keys = described.keys();
    std::erase(keys, "ship");
    QVBoxLayout* column = make_column(this);
    for (const std::string& key : keys) {
        if (const Field* field = described.field(key)) {
            parts_.push_back(new FieldRow(context, table / key, *field));
        } else if (const Section& section = *described.section(key); section.repeated) {
            parts_.push_back(new ListBox(context, table / key, section, ship));
        } else {
            parts_.push_back(new TableBox(context, table / key, section,
                                          section.items(described.defaults).empty()));
        }
        column->addWidget(parts_.back());
    }
}

void Form::refresh() {
    for (Panel* part : parts_) part->refresh();
}

}  // namespace nebula::editor
