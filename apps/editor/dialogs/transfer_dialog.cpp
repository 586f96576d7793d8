#include "editor/dialogs/transfer_dialog.h"

#include <QDialog>
#include <QPainter>

#include "core/fields/field_builder.h"
#include "core/files.h"
#include "core/text.h"
#include "editor/dialogs/job.h"
#include "editor/dialogs/settings_dialog.h"
#include "editor/widgets/parts.h"
#include "editor/widgets/theme.h"
#include "export/plots/porkchop_plot.h"

namespace nebula::editor {
namespace {

struct TransferNumbers {
    double altitude = 0;
    bool capture = true;
    std::optional<double> earliest;
    std::optional<double> window;
    std::int64_t revolutions = 0;
};

const Table& transfer_table() {
    using T = TransferNumbers;
    static const Table table = make_table<T>(
        "It finds the cheapest time to leave, and aims in the full simulation.",
        {
            field("periapsis_altitude", &T::altitude,
                  "Of the closest approach, above the target's radius.")
                .positive(1e60)
                .unit(Dimension::length),
            field("capture", &T::capture, "Adds a burn there, onto a circle."),
            field("earliest", &T::earliest, "It leaves no sooner than this time.")
                .unit(Dimension::time),
            field("window", &T::window,
                  "It leaves within this long; by default, until the bodies have lined up once.")
                .positive()
                .unit(Dimension::time),
            field("revolutions", &T::revolutions,
                  "The most times that it may go around on the way.")
                .range(0, 20)
                .slider(0, 3),
        });
    return table;
}

class ChartView : public QWidget {
public:
    explicit ChartView(PorkchopChart chart) : chart_(std::move(chart)) {
        setFixedSize(QSizeF(PorkchopChart::size.x, PorkchopChart::size.y).toSize());
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        for (const auto& [at, size, color] : chart_.boxes)
            painter.fillRect(QRectF(at.x, at.y, size.x, size.y), qt(color));
        painter.setPen(QColor(theme::text));
        for (const auto& [at, text, anchor] : chart_.words)
            painter.drawText(
                QPointF(at.x - anchor * fontMetrics().horizontalAdvance(qt(text)), at.y), qt(text));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(0xff3b30), 2.5));
        painter.drawEllipse(QPointF(chart_.choice.x, chart_.choice.y), 7, 7);
    }

private:
    PorkchopChart chart_;
};

}  // namespace

void ask_transfer(EditorContext& context, FileActions& files, QWidget& window,
                  const std::string& target) {
    Session& session = context.session();
    const System system = session.player().simulation().snapshot();
    const std::string ship = session.player().simulation().name(*session.flight().selected_ship());
    const std::string title = ship + " to " + target;
    TransferNumbers numbers{
        .altitude = round_to_digits(
            std::max(system.bodies[find_body(system, target)].radius / 4, 1e-3), 1)};
    if (!ask_settings(&window, qt(title), transfer_table(), &numbers, system.units, "Search"))
        return;
    files.attempt("There is no such transfer.", [&] {
        Transfer transfer;
        run_job(&window, "Searching for a window, and aiming…", [&](const Progress& progress) {
            transfer = plan_transfer(Simulation(system),
                                     {find_body(system, ship), find_body(system, target),
                                      numbers.altitude, numbers.capture, numbers.earliest,
                                      numbers.window, static_cast<int>(numbers.revolutions)},
                                     progress);
        });
        const PorkchopChart chart = chart_porkchop(transfer, title, system.units);
        QDialog dialog(&window);
        dialog.setWindowTitle(qt(title));
        QPushButton* add = make_button("Add to the plan", "", [&] { dialog.accept(); });
        QPushButton* save = make_button("Save the plot…", "", [&] {
            files.attempt("The plot could not be saved.", [&] {
                const FilePath path =
                    files.choose_output("Save the plot", "porkchop.svg", "SVG picture");
                if (!path.empty()) write_file(path, to_svg(chart));
            });
        });
        QVBoxLayout* column = make_column(&dialog, 14, 10);
        column->addWidget(new ChartView(chart));
        column->addWidget(make_label(qt(describe(transfer, target, system.units)).trimmed()));
        column->addLayout(
            make_row({save, nullptr, add, make_button("Cancel", "", [&] { dialog.reject(); })}, 8));
        add->setDefault(true);
        if (dialog.exec() == QDialog::Accepted)
            session.flight().add_maneuvers("Transfer to " + target, transfer.maneuvers);
    });
}

}  // namespace nebula::editor
