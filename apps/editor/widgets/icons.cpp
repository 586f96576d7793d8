#include "editor/widgets/icons.h"

#include <QIconEngine>
#include <QPainter>

#include "editor/widgets/theme.h"
#include "workbench/icons.h"

namespace nebula::editor {
namespace {

void draw_stroke(QPainter& painter, const QStringList& words, const QColor& color) {
    QPolygonF points;
    for (qsizetype i = 1; i < words.size(); i += 2)
        points.append({words[i].toDouble(), words.value(i + 1, words[i]).toDouble()});
    const QChar kind = words.front().front();
    painter.setPen(kind == 'd' ? QPen(Qt::NoPen)
                               : QPen(color, kind == 'e' ? 1.1 : 1.5, Qt::SolidLine, Qt::RoundCap,
                                      Qt::RoundJoin));
    painter.setBrush(kind == 'd' || kind == 'p' ? QBrush(color) : QBrush());
    if (kind == 'l') painter.drawPolyline(points);
    if (kind == 'p') painter.drawPolygon(points);
    if (kind == 'o' || kind == 'd') painter.drawEllipse(points[0], points[1].x(), points[1].y());
    if (kind != 'e') return;
    painter.save();
    painter.translate(10, 10);
    painter.rotate(-25);
    painter.drawEllipse(QPointF(), points[0].x(), points[0].y());
    painter.restore();
}

class LineIcon : public QIconEngine {
public:
    LineIcon(const char* strokes, const QColor& color) : strokes_(strokes), color_(color) {}

    QIconEngine* clone() const override { return new LineIcon(strokes_, color_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        const double side = std::min(rect.width(), rect.height());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(QRectF(rect).center() - QPointF(side, side) / 2);
        painter->scale(side / 20, side / 20);
        for (const QString& stroke : QString(strokes_).split("; "))
            draw_stroke(*painter, stroke.split(' '),
                        mode == QIcon::Disabled ? QColor(theme::faint) : color_);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap drawn(size.expandedTo({1, 1}));
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        paint(&painter, drawn.rect(), mode, state);
        return drawn;
    }

private:
    const char* strokes_;
    QColor color_;
};

}  // namespace

QIcon icon(std::string_view name, const QColor& color) {
    const auto found = icon_drawings().find(name);
    return found == icon_drawings().end()
               ? QIcon()
               : QIcon(new LineIcon(found->second, color.isValid() ? color : QColor(theme::text)));
}

}  // namespace nebula::editor
