#include "editor/widgets/icons.h"

#include <map>

#include <QIconEngine>
#include <QPainter>

#include "editor/widgets/theme.h"

namespace nebula::editor {
namespace {

/// On a grid of 20 by 20. `l` is a line through points and `p` a filled shape; `o` is a ring and
/// `d` a disc, with center and radius; `e` is a tilted ellipse around the middle, with two radii.
const char* strokes_of(std::string_view name) {
    static const std::map<std::string_view, const char*> drawings{
        {"play", "p 6 4 16 10 6 16"},
        {"pause", "p 5 4 8 4 8 16 5 16; p 12 4 15 4 15 16 12 16"},
        {"step", "p 4 4 12 10 4 16; l 15.5 4 15.5 16"},
        {"stop", "p 5 5 15 5 15 15 5 15"},
        {"add", "l 10 4 10 16; l 4 10 16 10"},
        {"remove", "l 4 6 16 6; l 8 6 8 3.5 12 3.5 12 6; l 5.5 6 6.5 17 13.5 17 14.5 6"},
        {"up", "l 5 12.5 10 7.5 15 12.5"},
        {"down", "l 5 7.5 10 12.5 15 7.5"},
        {"right", "l 7.5 5 12.5 10 7.5 15"},
        {"close", "l 6 6 14 14; l 14 6 6 14"},
        {"undo", "l 7 4 3 8 7 12; l 3 8 13 8 16 9.5 17 12 16 14.5 13 16 9 16"},
        {"redo", "l 13 4 17 8 13 12; l 17 8 7 8 4 9.5 3 12 4 14.5 7 16 11 16"},
        {"open", "l 2.5 16 2.5 4 8 4 10 6 15.5 6 15.5 9; l 2.5 16 5.5 9 18 9 15 16 2.5 16"},
        {"save",
         "l 3.5 3.5 14 3.5 16.5 6 16.5 16.5 3.5 16.5 3.5 3.5; l 6.5 16.5 6.5 11 13.5 11 13.5 16.5; "
         "l 7 3.5 7 7 12 7"},
        {"copy", "l 7 7 17 7 17 17 7 17 7 7; l 13 4 13 3 3 3 3 13 4 13"},
        {"dice",
         "l 3 3 17 3 17 17 3 17 3 3; d 7.2 7.2 1.5; d 12.8 7.2 1.5; d 7.2 12.8 1.5; d 12.8 12.8 "
         "1.5"},
        {"refresh",
         "l 16 7 13.5 4.5 10 3.5 6 5 3.8 8.5 4 12.5 7 15.8 11 16.5 14.5 14.8 16 12.5; l 16.5 3 "
         "16.5 7.5 12 7.5"},
        {"orbit", "d 10 10 2.4; e 8.5 5; d 16.3 5.6 1.8"},
        {"circle", "o 10 10 7; d 10 10 2; d 15 5 2"},
        {"check", "l 4 10.5 8.5 15 16 5.5"},
        {"wire",
         "l 10 2.5 17 6.5 17 13.5 10 17.5 3 13.5 3 6.5 10 2.5 10 17.5; l 3 6.5 17 13.5; l 17 6.5 3 "
         "13.5"},
        {"focus",
         "d 10 10 3; l 3 7 3 3 7 3; l 13 3 17 3 17 7; l 17 13 17 17 13 17; l 7 17 3 17 3 13"},
        {"overview", "o 10 10 7.5; o 10 10 4; d 10 10 1.3"},
        {"walk", "l 10 2.5 10 12; l 6.5 8.5 10 12 13.5 8.5; l 2.5 17.5 7 15.5 13 15.5 17.5 17.5"},
        {"ship", "l 17 3 12.5 17 9 11 3 7.5 17 3 9 11"},
        {"camera", "l 2.5 6 6.5 6 8 3.5 12 3.5 13.5 6 17.5 6 17.5 16 2.5 16 2.5 6; o 10 10.8 2.8"},
        {"planet", "d 10 10 5.5"},
        {"ringed", "d 10 10 5; e 9 2.8"},
        {"star",
         "d 10 10 4; l 10 1.5 10 3.5; l 10 16.5 10 18.5; l 1.5 10 3.5 10; l 16.5 10 18.5 10; l 4 4 "
         "5.3 5.3; l 14.7 14.7 16 16; l 16 4 14.7 5.3; l 5.3 14.7 4 16"},
        {"black_hole", "o 10 10 4.5; e 9 2"},
        {"belt",
         "d 4 12 1.4; d 7.5 15 1.1; d 12 14 1.7; d 16 10.5 1.2; d 15 5.5 1.5; d 10 5 1; d 6 7.5 "
         "1.2"},
        {"impact", "l 4 4 16 16; l 16 4 4 16; l 10 5 10 15; l 5 10 15 10"},
    };
    const auto found = drawings.find(name);
    return found == drawings.end() ? nullptr : found->second;
}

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
    const char* strokes = strokes_of(name);
    return strokes == nullptr
               ? QIcon()
               : QIcon(new LineIcon(strokes, color.isValid() ? color : QColor(theme::text)));
}

}  // namespace nebula::editor
