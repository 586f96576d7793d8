#include "editor/events_panel.h"

#include "editing/inspection.h"
#include "editor/icons.h"
#include "editor/theme.h"

namespace nebula::editor {

EventsPanel::EventsPanel(Desk& desk)
    : desk_(desk),
      list_(new QListWidget),
      empty_(make_label(
          "No impact is predicted. Those that are, or that happen in play, are listed here.", "dim",
          true)) {
    list_->setObjectName("events");
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    empty_->setMargin(8);
    empty_->setAlignment(Qt::AlignTop);
    QVBoxLayout* column = make_column(this);
    column->addWidget(empty_);
    column->addWidget(list_);
    connect(list_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        const Forecast::Impact& impact = impacts_.at(static_cast<std::size_t>(list_->row(item)));
        for (const std::string& name : {impact.body, impact.other}) {
            const auto body = desk_.now().find_body(name);
            if (!body || !desk_.session().live_number(*body)) continue;
            desk_.session().select(Selection::of_body(*body));
            return desk_.session().follow(*body, false, 4);
        }
    });
}

void EventsPanel::tick() {
    constexpr std::size_t most = 200;
    const Session& session = desk_.session();
    impacts_.clear();
    if (session.playback()) {
        const std::span log(session.playback()->log());
        std::ranges::copy(log.last(std::min(log.size(), most)), std::back_inserter(impacts_));
    }
    const std::size_t past = impacts_.size();
    for (const Forecast::Impact& impact : session.forecast().impacts) {
        if (impact.time > session.simulation().time() && impacts_.size() < past + most)
            impacts_.push_back(impact);
    }
    QStringList lines;
    for (std::size_t i = 0; i < impacts_.size(); ++i)
        lines.append(
            qt(describe(impacts_[i], i < past) + "\nat time " +
               format_quantity(impacts_[i].time, Dimension::time, desk_.now().system().units)));
    list_->setVisible(!lines.isEmpty());
    empty_->setVisible(lines.isEmpty());
    if (std::exchange(shown_, lines) == lines) return;
    list_->clear();
    for (std::size_t i = 0; i < impacts_.size(); ++i)
        list_->addItem(
            new QListWidgetItem(icon("impact", i < past ? QColor(0xff5540) : QColor(theme::dim)),
                                lines[static_cast<qsizetype>(i)]));
}

}  // namespace nebula::editor
