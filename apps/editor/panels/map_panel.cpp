#include "editor/panels/map_panel.h"

#include <QPainter>

#include <QMouseEvent>

#include "core/math/places.h"
#include "editor/viewport/handles.h"
#include "workbench/panels/planet_panels.h"

namespace nebula::editor {

MapPanel::MapPanel(EditorContext& context)
    : context_(context),
      themes_(new QComboBox),
      readout_(make_label({}, "dim")),
      map_(context.host()) {
    setObjectName("map");
    setMouseTracking(true);
    setMinimumSize(200, 110);
    themes_->setObjectName("map_theme");
    for (const char* name : map_theme_names) themes_->addItem(name);
    connect(themes_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
    readout_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* row = make_row({themes_, readout_}, 8);
    row->setStretch(1, 1);
    QVBoxLayout* column = make_column(this, 4);
    column->addLayout(row);
    column->addStretch(1);
}

QRect MapPanel::picture_area() const {
    const QRect room = rect().adjusted(4, themes_->geometry().bottom() + 5, -4, -4);
    QRect area({}, QSize(2, 1).scaled(room.size(), Qt::KeepAspectRatio));
    area.moveCenter(room.center());
    return area;
}

void MapPanel::refresh() {
    if (visibleRegion().isEmpty()) return;
    const PlanetPointer planet = mapped_planet(context_.session());
    const auto theme = static_cast<MapTheme>(themes_->currentIndex());
    map_.show(planet, theme, map_width_for(picture_area().width() * devicePixelRatio()));
    if (const std::string advice = map_advice(planet.get(), theme);
        !advice.empty() || !underMouse())
        readout_->setText(qt(advice));
}

void MapPanel::tick() {
    refresh();
    // The handles may have been moved on the globe.
    if (std::exchange(version_, context_.session().version()) != context_.session().version())
        update();
    if (!map_.update()) return;
    const Image& image = map_.picture();
    const auto width = static_cast<int>(image.width);
    picture_ = QImage(image.bytes.data(), width, static_cast<int>(image.height), 3L * width,
                      QImage::Format_RGB888)
                   .copy();
    update();
}

void MapPanel::paintEvent(QPaintEvent* /*event*/) {
    if (picture_.isNull()) return;
    const QRect area = picture_area();
    QPainter painter(this);
    painter.drawImage(area, picture_.scaled(area.size() * devicePixelRatio(), Qt::IgnoreAspectRatio,
                                            Qt::SmoothTransformation));
    painter.setClipRect(area);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto place = [&](std::span<const Vec3> directions) {
        std::vector<std::optional<QPointF>> points;
        points.reserve(directions.size());
        for (const Vec3& direction : directions) {
            const Vec2 at = place_of_direction(direction) * (area.width() / 360.0);
            points.emplace_back(QRectF(area).center() + QPointF(at.x, -at.y));
        }
        return points;
    };
    paint_overlay(painter, context_.session().sculptor().overlay(2 * pi / area.width()), place,
                  area.width() / 2.0);
}

std::optional<Aim> MapPanel::aim(const QMouseEvent& event) const {
    const QRectF area = picture_area();
    if (!area.contains(event.position())) return std::nullopt;
    const QPointF place = (event.position() - area.center()) * (360 / area.width());
    return Aim{direction_at(place.x(), -place.y()), 2 * pi / area.width()};
}

void MapPanel::mousePressEvent(QMouseEvent* event) {
    const auto at = aim(*event);
    if (at && event->button() == Qt::LeftButton)
        context_.attempt([&] { context_.session().sculptor().press(*at); });
}

void MapPanel::mouseReleaseEvent(QMouseEvent* /*event*/) {
    context_.session().sculptor().release();
}

void MapPanel::leaveEvent(QEvent* /*event*/) {
    context_.session().sculptor().move(std::nullopt);
    update();
}

void MapPanel::mouseMoveEvent(QMouseEvent* event) {
    const PlanetPointer planet = mapped_planet(context_.session());
    const auto at = aim(*event);
    context_.attempt([&] { context_.session().sculptor().move(at); });
    if (context_.session().sculptor().is_active()) update();
    if (planet && at) readout_->setText(qt(map_readout(*planet, at->direction)));
}

}  // namespace nebula::editor
