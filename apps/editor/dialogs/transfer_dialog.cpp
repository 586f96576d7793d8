#include "editor/dialogs/transfer_dialog.h"

#include <QDialog>
#include <QPainter>

#include "editor/widgets/parts.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {
namespace {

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

bool offer_transfer(QWidget* parent, const QString& title, const PorkchopChart& chart,
                    const QString& summary, const std::function<void()>& save) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    QPushButton* add = make_button("Add to the plan", "", [&] { dialog.accept(); });
    QVBoxLayout* column = make_column(&dialog, 14, 10);
    column->addWidget(new ChartView(chart));
    column->addWidget(make_label(summary));
    column->addLayout(make_row({make_button("Save the plot…", "", save), nullptr, add,
                                make_button("Cancel", "", [&] { dialog.reject(); })},
                               8));
    add->setDefault(true);
    return dialog.exec() == QDialog::Accepted;
}

}  // namespace nebula::editor
