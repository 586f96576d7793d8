#include "editor/dialogs/chart_dialog.h"

#include <QDialog>
#include <QPainter>

#include "editor/widgets/parts.h"
#include "editor/widgets/theme.h"

namespace nebula::editor {
namespace {

class ChartView : public QWidget {
public:
    explicit ChartView(BoxChart chart) : chart_(std::move(chart)) {
        setFixedSize(QSizeF(BoxChart::size.x, BoxChart::size.y).toSize());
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
        if (!chart_.choice) return;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(0xff3b30), 2.5));
        painter.drawEllipse(QPointF(chart_.choice->x, chart_.choice->y), 7, 7);
    }

private:
    BoxChart chart_;
};

}  // namespace

bool offer_chart(QWidget* parent, const QString& title, const BoxChart& chart,
                 const QString& summary, const QString& accept, const std::function<void()>& save) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    QPushButton* add =
        make_button(accept.isEmpty() ? "Close" : accept, "", [&] { dialog.accept(); });
    QVBoxLayout* column = make_column(&dialog, 14, 10);
    column->addWidget(new ChartView(chart));
    column->addWidget(make_label(summary));
    QPushButton* cancel = make_button("Cancel", "", [&] { dialog.reject(); });
    column->addLayout(make_row({make_button("Save the plot…", "", save), nullptr, add, cancel}, 8));
    cancel->setHidden(accept.isEmpty());
    add->setDefault(true);
    return dialog.exec() == QDialog::Accepted && !accept.isEmpty();
}

}  // namespace nebula::editor
