#include "editor/panels/graphs_panel.h"

#include <QMouseEvent>
#include <QPainter>

#include "editor/widgets/theme.h"

namespace nebula::editor {

GraphsPanel::GraphsPanel(EditorContext& context,
                         const std::function<void(const Graph&, const ChartOptions&)>& save)
    : context_(context),
      choices_{
          {Measure::kinetic_energy, Measure::potential_energy, Measure::energy},
          {Measure::total_kinetic_energy, Measure::total_potential_energy, Measure::total_energy}},
      measures_(new QComboBox),
      against_(new QComboBox),
      all_(new QCheckBox("All bodies")),
      logarithmic_(new QCheckBox("Log")),
      span_(new NumberEdit(
          {.range = {0, 1e60, true}, .dimension = Dimension::time},
          context.sink([this](const Value& value) {
              revise([&](StudyOptions& options) { options.span = std::get<double>(value); });
          }),
          false, [this] { revise([](StudyOptions& options) { options.span.reset(); }); })),
      canvas_(new QWidget) {
    measures_->addItems({"All energies", "All total energies"});
    for (const std::string& name : measure_names()) {
        const Measure measure = measure_named(name);
        against_->addItem(qt(title_of(measure)));
        if (measure == Measure::time) continue;
        measures_->addItem(qt(title_of(measure)));
        choices_.push_back({measure});
    }
    for (const auto& [box, name] :
         {std::pair(measures_, "graph_measure"), {against_, "graph_against"}}) {
        box->setObjectName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(8);
    }
    span_->setObjectName("graph_span");
    span_->setFixedWidth(78);
    span_->setToolTip(
        tip("How far back and ahead it reaches, at the least. By default it is one orbit."));
    logarithmic_->setToolTip(tip("Axes in powers of ten."));
    connect(measures_, &QComboBox::activated, this, [this](int row) {
        revise([&](StudyOptions& options) {
            options.measures = choices_.at(static_cast<std::size_t>(row));
        });
    });
    connect(against_, &QComboBox::activated, this, [this](int row) {
        revise([&](StudyOptions& options) { options.against = static_cast<Measure>(row); });
    });
    connect(all_, &QCheckBox::clicked, this,
            [this](bool on) { revise([&](StudyOptions& options) { options.all_bodies = on; }); });
    connect(logarithmic_, &QCheckBox::clicked, this,
            [this](bool on) { revise([&](StudyOptions& options) { options.logarithmic = on; }); });
    QPushButton* saver = make_button("Save…", "", [this, save] {
        save(Graph(context_.session().study().trace().graph), chart_options());
    });
    QHBoxLayout* row = make_row(
        {measures_, make_label("against", "dim"), against_, all_, logarithmic_, span_, saver}, 6);
    row->setStretch(0, 1);
    row->setStretch(2, 1);
    canvas_->setObjectName("graph");
    canvas_->setAttribute(Qt::WA_TransparentForMouseEvents);
    QVBoxLayout* column = make_column(this, 4);
    column->addLayout(row);
    column->addWidget(canvas_, 1);
}

void GraphsPanel::revise(const std::function<void(StudyOptions&)>& change) {
    StudyOptions options = context_.session().study().options();
    change(options);
    context_.session().study().set_options(options);
}

void GraphsPanel::refresh() {
    const Study& study = context_.session().study();
    const StudyOptions& options = study.options();
    setEnabled(context_.now().is_system());
    const auto choice = std::ranges::find(choices_, options.measures);
    measures_->setCurrentIndex(
        choice == choices_.end() ? -1 : static_cast<int>(choice - choices_.begin()));
    against_->setCurrentIndex(static_cast<int>(options.against));
    all_->setChecked(options.all_bodies);
    logarithmic_->setChecked(options.logarithmic);
    span_->show_value(options.span.value_or(study.orbit_time()), context_.now().system().units,
                      !options.span);
}

void GraphsPanel::tick() {
    revise([&](StudyOptions& options) { options.graphs = !visibleRegion().isEmpty(); });
    update();
}

ChartOptions GraphsPanel::chart_options() const {
    const Session& session = context_.session();
    return {{canvas_->width(), canvas_->height()},
            context_.now().system().units,
            session.study().options().logarithmic,
            session.player().simulation().time()};
}

void GraphsPanel::paintEvent(QPaintEvent* /*event*/) {
    using enum Chart::Role;
    const Graph& graph = context_.session().study().trace().graph;
    chart_ = chart_of(graph.curves(), graph.against(), chart_options());
    QPainter painter(this);
    painter.fillRect(canvas_->geometry(), QColor(theme::well));
    painter.translate(canvas_->pos());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Chart::Line& line : chart_.lines) {
        QPolygonF points;
        points.reserve(std::ssize(line.points));
        for (const Vec2& point : line.points) points.append({point.x, point.y});
        const QColor color =
            line.role == rule ? QColor(theme::raised)
            : line.role == cursor
                ? QColor(theme::dim)
                : qt(curve_color(line.color)).darker(line.role == prediction ? 165 : 90);
        // Qt is slow with lines that are wider than a pixel, so a bold one is drawn twice.
        painter.setPen(QPen(color, 1));
        painter.setBrush(color);
        points.size() == 1 ? painter.drawEllipse(points.front(), 3.5, 3.5)
                           : painter.drawPolyline(points);
        if (line.role == curve) painter.drawPolyline(points.translated(0.5, 0.6));
    }
    for (const Chart::Word& word : chart_.words) {
        painter.setPen(word.color ? qt(curve_color(*word.color)).lighter(115) : QColor(theme::dim));
        painter.drawText(
            QPointF(word.at.x - word.anchor * fontMetrics().horizontalAdvance(qt(word.text)),
                    word.at.y),
            qt(word.text));
    }
}

void GraphsPanel::mousePressEvent(QMouseEvent* event) {
    const double share =
        (event->position().x() - canvas_->x() - chart_.edges.x) / (chart_.edges.y - chart_.edges.x);
    if (context_.session().study().trace().graph.against() == Measure::time && share >= 0 &&
        share <= 1 && event->position().y() > canvas_->y())
        context_.attempt([&] {
            context_.session().player().seek(std::lerp(chart_.range.x, chart_.range.y, share));
        });
}

}  // namespace nebula::editor
