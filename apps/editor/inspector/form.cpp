#include "editor/inspector/form.h"

#include <QCheckBox>
#include <QListWidget>
#include <QPainter>
#include <numeric>

#include "editing/edits/plan_edits.h"
#include "editing/edits/setting_edits.h"
#include "editing/inspect/implied_values.h"
#include "editing/inspect/labels.h"
#include "editor/inspector/field_row.h"
#include "editor/widgets/color_widgets.h"
#include "editor/widgets/icons.h"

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

    void change(const std::string& verb, const std::function<void(Revision&)>& edit) {
        context.change(verb + ' ' + section.key, edit);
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
            change(on ? "Add" : "Remove", [&](Revision& revision) {
                on ? add_section(revision, address) : remove_section(revision, address);
            });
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
        : SectionBox(owner, where, described,
                     qt(label_of(described.key)) + (described.key.ends_with('h') ? "es" : "s")),
          ship_(std::move(ship)),
          list_(new QListWidget) {
        list_->setIconSize({44, 12});
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        column->addWidget(list_);
        tools_ = {make_tool("up", "Move it up", [this] { move_by(-1); }),
                  make_tool("down", "Move it down", [this] { move_by(1); }),
                  make_tool("remove", "Remove it", [this] {
                      change("Remove", [&](Revision& revision) {
                          remove_section(revision, address / numbers_.at(chosen_));
                      });
                  })};
        for (QToolButton* tool : tools_) heading->addWidget(tool);
        heading->addWidget(make_tool("add", "Add one", [this] {
            change("Add", [&](Revision& revision) {
                ship_.empty() ? add_section(revision, address)
                              : add_blank_maneuver(revision, ship_);
            });
            chosen_ = SIZE_MAX;
            fold(false);
            refresh();
        }));
        connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
            chosen_ = static_cast<std::size_t>(std::max(row, 0));
            refresh();
        });
        connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            const Address key = address / static_cast<std::size_t>(list_->row(item)) / "enabled";
            change("Switch", [&](Revision& revision) {
                set_value(revision, key, item->checkState() == Qt::Checked);
            });
        });
    }

    void refresh() override {
        const auto owner = context.now().find(address.parent());
        numbers_.resize(owner ? owner->count(section.key) : 0);
        std::iota(numbers_.begin(), numbers_.end(), 0);
        if (!ship_.empty()) numbers_ = plan_of(context.now(), ship_);
        const std::size_t count = numbers_.size();
        const int rows = static_cast<int>(count);
        chosen_ = std::min(chosen_, std::max<std::size_t>(count, 1) - 1);
        const QSignalBlocker silent(list_);
        while (list_->count() > rows) delete list_->item(rows);
        while (list_->count() < rows) list_->addItem("");
        for (std::size_t i = 0; i < count; ++i)
            fill(*list_->item(static_cast<int>(i)), numbers_[i]);
        list_->setCurrentRow(static_cast<int>(chosen_));
        list_->setFixedHeight(row_height * std::min(rows, 7) + 2);
        list_->setVisible(count > 0);
        tools_[0]->setEnabled(chosen_ > 0);
        tools_[1]->setEnabled(chosen_ + 1 < count);
        tools_[2]->setEnabled(count > 0);
        show_table(count > 0 ? std::optional(address / numbers_[chosen_]) : std::nullopt);
    }

private:
    static constexpr int row_height = 21;

    void fill(QListWidgetItem& item, std::size_t index) {
        const Place place = *context.now().find(address / index);
        const auto value_of = [&](const char* key) {
            const auto value = place.table->field(key) != nullptr ? place.get(key) : std::nullopt;
            return value || place.table->field(key) == nullptr
                       ? value
                       : implied_value(context.session(), address / index / key);
        };
        const auto mask = value_of("mask");
        item.setText(
            qt(item_title(place, index) + (mask ? "  in " + std::get<std::string>(*mask) : "")));
        if (!ship_.empty())
            item.setText(qt(
                describe(context.now().settings().maneuvers[index], context.now().system().units)));
        item.setSizeHint({0, row_height});
        if (const auto enabled = value_of("enabled"))
            item.setCheckState(std::get<bool>(*enabled) ? Qt::Checked : Qt::Unchecked);
        QPixmap sample;
        if (const auto gradient = value_of("gradient")) {
            sample = QPixmap(176, 48);
            QPainter painter(&sample);
            paint_gradient(painter, sample.rect(), std::get<Gradient>(*gradient));
        }
        item.setIcon(sample);
    }

    void move_by(int step) {
        const std::size_t to = step < 0 ? chosen_ - 1 : chosen_ + 1;
        if (context.change("Move " + section.key, [&](Revision& revision) {
                move_item(revision, address, numbers_.at(chosen_), numbers_.at(to));
            }))
            chosen_ = to;
    }

    std::string ship_;
    std::vector<std::size_t> numbers_;  ///< For each row, its item's in the file.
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
