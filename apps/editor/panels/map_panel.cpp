#include "editor/panels/map_panel.h"

#include <fmt/core.h>

#include <QPainter>

#include <QMouseEvent>

#include "core/math/places.h"
#include "editor/viewport/handles.h"
#include "planet/climate/seasonal_climate.h"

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
    themes_->addItems({"Heights", "Plates", "Basins", "Climates", "Temperature", "Rain"});
    connect(themes_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
    readout_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* row = make_row({themes_, readout_}, 8);
    row->setStretch(1, 1);
    QVBoxLayout* column = make_column(this, 4);
    column->addLayout(row);
    column->addStretch(1);
}

PlanetPointer MapPanel::shown_planet() const {
    const auto body = context_.session().selection().body();
    const auto planet =
        body ? context_.session().looks().current().of_body(context_.now(), *body) : nullptr;
    return planet ? planet->planet() : nullptr;
}

QRect MapPanel::picture_area() const {
    const QRect room = rect().adjusted(4, themes_->geometry().bottom() + 5, -4, -4);
    QRect area({}, QSize(2, 1).scaled(room.size(), Qt::KeepAspectRatio));
    area.moveCenter(room.center());
    return area;
}

void MapPanel::refresh() {
    if (visibleRegion().isEmpty()) return;
    const PlanetPointer planet = shown_planet();
    // In steps, so that not every change of size draws it anew.
    const auto width =
        static_cast<std::size_t>(picture_area().width() * devicePixelRatio()) / 256 * 256 + 512;
    map_.show(planet, static_cast<MapTheme>(themes_->currentIndex()), width);
    if (!planet) {
        readout_->setText("Select a planet to see its map.");
    } else if (themes_->currentIndex() > 2 && !planet->settings().climate) {
        readout_->setText("Switch this on in the Climate tab.");
    } else if (themes_->currentIndex() > 0 && themes_->currentIndex() < 3 &&
               !planet->settings().geography) {
        readout_->setText("Plates and basins need a geography.");
    } else if (!underMouse()) {
        readout_->clear();
    }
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
    const PlanetPointer planet = shown_planet();
    const auto at = aim(*event);
    context_.attempt([&] { context_.session().sculptor().move(at); });
    if (context_.session().sculptor().is_active()) update();
    if (!planet || !at) return;
    const Vec2 place = place_of_direction(at->direction);
    const Vec3f direction = at->direction;
    const Shape& shape = planet->shape();
    const float ground = GroundSamples(shape, {&direction, 1}).heights[0];
    std::string text =
        fmt::format("longitude {:.1f}, latitude {:.1f}, height {:.4g} m", place.x, place.y,
                    (ground - shape.sea_level().value_or(0)) * planet->settings().radius);
    if (shape.climate()) {
        const ClimateYear year = shape.climate()->year_at(place, shape.altitude(ground));
        text += fmt::format(", {:.0f} °C, {:.0f} mm", year.temperature(), year.rain());
        if (!shape.is_sea(ground))
            text += fmt::format(", {}", koppen_class(year, place.y > 0).name);
    }
    readout_->setText(qt(text));
}

}  // namespace nebula::editor
