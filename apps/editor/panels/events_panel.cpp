#include "editor/panels/events_panel.h"

#include "editing/inspect/labels.h"
#include "editor/widgets/icons.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {

EventsPanel::EventsPanel(EditorContext& context)
    : context_(context),
      list_(new QListWidget),
      empty_(make_label("No impact or burn is predicted. Those that are, or that happen in play, "
                        "are listed here.",
                        "dim", true)) {
    list_->setObjectName("events");
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    empty_->setMargin(8);
    empty_->setAlignment(Qt::AlignTop);
    QVBoxLayout* column = make_column(this);
    column->addWidget(empty_);
    column->addWidget(list_);
    connect(list_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        for (const std::string& name :
             rows_.at(static_cast<std::size_t>(list_->row(item))).bodies) {
            const auto body = context_.now().find_body(name);
            if (!body || !context_.session().player().live_number(*body)) continue;
            context_.session().select(Selection::of_body(*body));
            return context_.session().view().follow(*body, false, 4);
        }
    });
}

std::vector<EventsPanel::Row> EventsPanel::list_rows() const {
    const Session& session = context_.session();
    const Units units = context_.now().system().units;
    const double now = session.player().simulation().time();
    std::vector<Row> rows;
    const auto add_impact = [&](const Forecast::Impact& impact, bool past) {
        rows.push_back(
            {impact.time, describe(impact, past), {impact.body, impact.other}, "impact", past});
    };
    const auto add_burn = [&](const std::string& ship, const ManeuverReport& burn, bool past) {
        const std::string deed =
            !burn.failure.empty()
                ? (past ? " left a maneuver out: " : " will leave a maneuver out: ") + burn.failure
                : (past ? " burned Δv " : " will burn Δv ") +
                      format_quantity(burn.delta_v, Dimension::speed, units);
        rows.push_back({burn.time, ship + deed, {ship}, "ship", past});
    };
    if (const auto& playback = session.player().playback()) {
        for (const Forecast::Impact& impact : playback->log()) add_impact(impact, true);
        for (const Playback::Burn& burn : playback->burns()) add_burn(burn.ship, burn.report, true);
    }
    for (const Forecast::Impact& impact : session.player().forecast().current().impacts) {
        if (impact.time > now) add_impact(impact, false);
    }
    for (const auto& [ship, course] : session.player().forecast().current().courses) {
        for (const ManeuverReport& burn : course.maneuvers) {
            if (burn.time > now || !session.player().playback()) add_burn(ship, burn, false);
        }
    }
    std::ranges::stable_sort(rows, {}, &Row::time);
    constexpr std::ptrdiff_t most = 300;
    if (std::ssize(rows) > most) rows.erase(rows.begin(), rows.end() - most);
    for (Row& row : rows) row.text += "\nat time " + context_.now().system().moment(row.time);
    return rows;
}

void EventsPanel::tick() {
    const std::vector<Row> former = std::exchange(rows_, list_rows());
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
