#include "editor/panels/almanac_panel.h"

#include <QHeaderView>
#include <QTabWidget>

#include "almanac/almanac_text.h"
#include "core/fields/typed_places.h"
#include "core/text.h"
#include "editor/dialogs/job.h"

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

/// Runs `read` on what was typed, if anything was, and names that in its error.
template <class Read>
auto typed_in(const QLineEdit& entry, const Read& read) -> std::optional<decltype(read(""))> {
    const std::string text = entry.text().trimmed().toStdString();
    try {
        return text.empty() ? std::nullopt : std::optional(read(text));
    } catch (const InputError& error) {
        throw InputError(quote(text) + " will not do here; " + error.what());
    }
}

}  // namespace

AlmanacPanel::AlmanacPanel(EditorContext& context, std::function<void(const Almanac&)> save)
    : context_(context),
      span_(make_almanac_entry("almanac_span", "one year",
                               "How far ahead to look: a time, or with an epoch the last date")),
      place_(make_almanac_entry("almanac_place", "anywhere",
                                "A longitude and a latitude to watch from")),
      phases_(new QCheckBox("Phases, risings")),
      make_(make_button("Look ahead", "", [this] { work_out(); })),
      save_(make_button("Save…", "", [this, save = std::move(save)] { save(guide_->almanac()); })),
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
        go_to(guide_->almanac().events.at(item->data(0, Qt::UserRole).toULongLong()));
    };
    connect(events_, &QTreeWidget::itemClicked, this, chosen);
    connect(events_, &QTreeWidget::itemActivated, this, chosen);
}

void AlmanacPanel::refresh() {
    if (guide_ &&
        (generation_ != context_.generation() || !guide_->holds_for(context_.session()))) {
        guide_.reset();
        show_almanac();
    }
    const auto body = context_.session().selection().body();
    make_->setEnabled(body && context_.now().is_system());
    save_->setEnabled(guide_.has_value());
    status_->setText(guide_ ? qt(guide_->almanac().heavens.home().name + ": click an event")
                     : make_->isEnabled() ? qt("From " + context_.now().system().bodies[*body].name)
                                          : QString("Select a body."));
}

void AlmanacPanel::work_out() {
    context_.attempt([&] {
        const Session& session = context_.session();
        const System& system = context_.now().system();
        const auto span = typed_in(*span_, [&](const std::string& text) {
            return parse_moment(text, system.units, system.epoch) -
                   (looks_like_date(text) ? session.player().simulation().time() : 0);
        });
        SkyGuide guide(session, *session.selection().body(), span,
                       typed_in(*place_, parse_direction));
        run_job(this, "Watching the sky…",
                [&](const Progress& progress) { guide.work_out(progress); });
        guide_ = std::move(guide);
        generation_ = context_.generation();
    });
    show_almanac();
    refresh();
}

void AlmanacPanel::show_almanac() {
    facts_->clear();
    events_->clear();
    if (!guide_) return;
    const Almanac& almanac = guide_->almanac();
    for (const FactTable& table : fact_tables(almanac)) {
        for (const Names& row : table.rows) {
            Names cells{row[0], row[1]};
            for (std::size_t i = 2; i < row.size(); ++i) cells[1] += "  ·  " + row[i];
            const bool is_heading = table.has_heading && &row == table.rows.data();
            if (is_heading) cells[0] = table.title;
            add_almanac_row(*facts_, cells)->setDisabled(is_heading);
        }
    }
    const System& system = almanac.heavens.system;
    constexpr int most = 5000;
    for (std::size_t i = 0; i < almanac.events.size() && events_->topLevelItemCount() < most; ++i) {
        const SkyEvent& event = almanac.events[i];
        if ((event.is_phase() || event.is_daily()) && !phases_->isChecked()) continue;
        add_almanac_row(
            *events_, {system.epoch || !almanac.facts.calendar ? system.moment(event.time)
                                                               : own_date_text(almanac, event.time),
                       describe(event, system), details_text(almanac, event)})
            ->setData(0, Qt::UserRole, static_cast<qulonglong>(i));
    }
}

void AlmanacPanel::go_to(const SkyEvent& event) {
    context_.attempt([&] { guide_->show(context_.session(), event); });
}

}  // namespace nebula::editor
