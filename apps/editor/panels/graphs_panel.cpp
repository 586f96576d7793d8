#include "editor/panels/graphs_panel.h"

#include <QMouseEvent>
#include <QPainter>

#include "editor/widgets/theme.h"
#include "workbench/files/exports.h"
#include "workbench/panels/study_panels.h"

namespace nebula::editor {

GraphsPanel::GraphsPanel(EditorContext& context)
    : context_(context),
      measures_(new QComboBox),
      against_(new QComboBox),
      all_(new QCheckBox("All bodies")),
      logarithmic_(new QCheckBox("Log")),
      span_(new NumberEdit(
          span_field(), context.sink([this](const Value& value) {
              revise([&](StudyOptions& options) { options.span = std::get<double>(value); });
          }),
          false, [this] { revise([](StudyOptions& options) { options.span.reset(); }); })),
      canvas_(new QWidget) {
    for (const GraphChoice& choice : graph_choices()) measures_->addItem(qt(choice.text));
    for (const std::string& title : measure_titles()) against_->addItem(qt(title));
    for (const auto& [box, name] :
         {std::pair(measures_, "graph_measure"), {against_, "graph_against"}}) {
        box->setObjectName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(8);
    }
    span_->setObjectName("graph_span");
    span_->setFixedWidth(78);
    span_->setToolTip(tip(graph_span_help));
    logarithmic_->setToolTip(tip("Axes in powers of ten."));
    connect(measures_, &QComboBox::activated, this, [this](int row) {
        revise([&](StudyOptions& options) {
            options.measures = graph_choices().at(static_cast<std::size_t>(row)).measures;
        });
    });
    connect(against_, &QComboBox::activated, this, [this](int row) {
        revise([&](StudyOptions& options) { options.against = static_cast<Measure>(row); });
    });
    connect(all_, &QCheckBox::clicked, this,
            [this](bool on) { revise([&](StudyOptions& options) { options.all_bodies = on; }); });
    connect(logarithmic_, &QCheckBox::clicked, this,
            [this](bool on) { revise([&](StudyOptions& options) { options.logarithmic = on; }); });
    QPushButton* saver = make_button("Save…", "", [this] { save_graph(context_); });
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
    revise_study(context_.session(), change);
}

void GraphsPanel::refresh() {
    const Study& study = context_.session().study();
    const StudyOptions& options = study.options();
    setEnabled(context_.now().is_system());
    const auto choice = chosen_graph(options);
    measures_->setCurrentIndex(choice ? static_cast<int>(*choice) : -1);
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

void GraphsPanel::paintEvent(QPaintEvent* /*event*/) {
    using enum Chart::Role;
    chart_ = study_chart(context_.session(), {canvas_->width(), canvas_->height()});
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
    if (event->position().y() > canvas_->y())
        context_.attempt([&] {
            seek_in_chart(context_.session(), chart_, event->position().x() - canvas_->x());
        });
}

}  // namespace nebula::editor
