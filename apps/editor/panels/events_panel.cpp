#include "editor/panels/events_panel.h"

#include "editor/widgets/icons.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {

EventsPanel::EventsPanel(EditorContext& context)
    : context_(context), list_(new QListWidget), empty_(make_label(no_events_text, "dim", true)) {
    list_->setObjectName("events");
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    empty_->setMargin(8);
    empty_->setAlignment(Qt::AlignTop);
    QVBoxLayout* column = make_column(this);
    column->addWidget(empty_);
    column->addWidget(list_);
    connect(list_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        go_to_event(context_.session(), rows_.at(static_cast<std::size_t>(list_->row(item))));
    });
}

void EventsPanel::tick() {
    const std::vector<Row> former = std::exchange(rows_, event_rows(context_.session()));
    list_->setVisible(!rows_.empty());
    empty_->setVisible(rows_.empty());
    if (std::ranges::equal(former, rows_, {}, &Row::text, &Row::text)) return;
    list_->clear();
    for (const Row& row : rows_) {
        auto* item = new QListWidgetItem(
            icon(row.icon, row.past ? QColor(theme::warning) : QColor(theme::dim)), qt(row.text),
            list_);
        item->setToolTip(tip(row.text));
    }
}

}  // namespace nebula::editor
