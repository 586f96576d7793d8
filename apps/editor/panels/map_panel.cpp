#include "editor/panels/map_panel.h"

#include <QPainter>

#include <QMouseEvent>

#include "core/math/places.h"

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
    themes_->addItems({"Heights", "Plates", "Basins"});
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
    const auto file = body ? context_.now().planet_file(*body) : std::nullopt;
    const auto& planets = context_.session().looks().current().planets;
    return file && planets.contains(*file) && planets.at(*file) ? planets.at(*file)->planet()
                                                                : nullptr;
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
    } else if (themes_->currentIndex() > 0 && !planet->settings().geography) {
        readout_->setText("Plates and basins need a geography.");
    } else if (!underMouse()) {
        readout_->clear();
    }
}

void MapPanel::tick() {
    refresh();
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
    QPainter(this).drawImage(picture_area(),
                             picture_.scaled(picture_area().size() * devicePixelRatio(),
                                             Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

void MapPanel::mouseMoveEvent(QMouseEvent* event) {
    const PlanetPointer planet = shown_planet();
    const QRect area = picture_area();
    if (!planet || !area.contains(event->pos())) return;
    const QPoint at = event->pos() - area.topLeft();
    const Vec2 place(360.0 * at.x() / area.width() - 180, 90 - 180.0 * at.y() / area.height());
    const Vec3f direction = direction_at(place.x, place.y);
    const double height = GroundSamples(planet->shape(), {&direction, 1}).heights[0] -
                          planet->shape().sea_level().value_or(0);
    readout_->setText(qt(fmt::format("longitude {:.1f}, latitude {:.1f}, height {:.4g} m", place.x,
                                     place.y, height * planet->settings().radius)));
}

}  // namespace nebula::editor
