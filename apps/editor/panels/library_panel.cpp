#include "editor/panels/library_panel.h"

#include <QMenu>
#include <QScrollBar>
#include <QWheelEvent>

#include "editing/inspect/labels.h"
#include "editor/widgets/icons.h"
#include "editor/widgets/theme.h"
#include "workbench/files/projects.h"
#include "workbench/panels/planet_panels.h"

namespace nebula::editor {
namespace {

constexpr int picture_size = 54;

QPixmap pixmap_of(const Image& image) {
    QImage made(static_cast<int>(image.width), static_cast<int>(image.height),
                QImage::Format_RGBA8888);
    for (std::size_t i = 0; i < image.alpha.size(); ++i) {
        std::copy_n(&image.bytes[3 * i], 3, made.bits() + 4 * i);
        made.bits()[4 * i + 3] = image.alpha[i];
    }
    return QPixmap::fromImage(made);
}

std::filesystem::file_time_type time_of(const FilePath& folder) {
    std::error_code unknown;
    return std::filesystem::last_write_time(folder, unknown);
}

}  // namespace

LibraryPanel::LibraryPanel(EditorContext& context, std::function<bool()> is_calm)
    : context_(context),
      is_calm_(std::move(is_calm)),
      scroller_(new QScrollArea),
      thumbnails_(static_cast<std::size_t>(picture_size * std::max(devicePixelRatio(), 2.0)),
                  desktop_host()) {
    setMinimumHeight(sizeHint().height());
    scroller_->setWidgetResizable(true);
    scroller_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->viewport()->installEventFilter(this);
    QVBoxLayout* shelves = make_column(nullptr, 6, 3);
    for (const bool presets : {false, true}) {
        QToolButton* tab = make_tab(presets ? "Presets" : "Folder");
        tab->setToolTip(presets ? "Kinds of planet to start from"
                                : "The planet, shape and palette files beside what is open");
        tab->setAutoExclusive(true);
        tab->setFixedWidth(62);
        connect(tab, &QToolButton::clicked, this, [this, presets] {
            shows_presets_ = presets;
            rebuild();
            refresh();
        });
        shelves->addWidget(tab);
        tabs_.push_back(tab);
    }
    shelves->addStretch(1);
    QHBoxLayout* row = make_row({scroller_}, 0);
    row->insertLayout(0, shelves);
    setLayout(row);
}

bool LibraryPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Wheel) return false;
    const QPoint turn = static_cast<QWheelEvent*>(event)->angleDelta();
    scroller_->horizontalScrollBar()->setValue(scroller_->horizontalScrollBar()->value() -
                                               turn.x() - turn.y());
    return true;
}

void LibraryPanel::use(const LibraryItem& item, FileRole role) {
    use_library_item(context_, item, role);
    refresh();
}

QToolButton* LibraryPanel::make_card(std::size_t index) {
    const LibraryItem& item = items_[index];
    QToolButton* card = make_tool("planet", {}, [this, item] { use(item, item.role); });
    const QString name = qt(item.file ? item.name : label_of(item.name));
    card->setObjectName((item.file ? "file " : "preset ") + qt(item.name));
    card->setText(QString(name).replace('&', "&&"));
    card->setToolTip(tip(!item.file ? "Makes the selected body a new planet of this kind."
                                    : item.file->document.path().filename().string() +
                                          "\nClick to attach it" +
                                          (item.role == FileRole::planet  ? ""
                                           : item.role == FileRole::shape ? " as a shape"
                                                                          : " as a palette") +
                                          ". Right-click for more."));
    card->setProperty("role", "card");
    card->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    card->setIconSize({picture_size, picture_size});
    card->setFixedSize(std::max(picture_size, fontMetrics().horizontalAdvance(name)) + 18,
                       picture_size + 26);
    card->setCheckable(true);
    if (!item.file) return card;
    card->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const auto& [text, role] : library_uses)
        card->addAction(text, this, [this, item, role = role] { use(item, role); });
    card->addAction("Open by itself", this,
                    [this, item] { open_project(context_, item.file->document.path()); });
    return card;
}

void LibraryPanel::rebuild() {
    if (QWidget* old = scroller_->takeWidget()) old->deleteLater();
    auto* strip = new QWidget;
    QHBoxLayout* groups = make_row({}, 16);
    groups->setContentsMargins(8, 3, 8, 0);
    strip->setLayout(groups);
    cards_.assign(items_.size(), nullptr);
    for (const std::string_view group : library_groups) {
        if (std::ranges::count(items_, group, group_of) == 0) continue;
        QHBoxLayout* row = make_row({}, 0);
        for (std::size_t i = 0; i < items_.size(); ++i) {
            if (group_of(items_[i]) == group) row->addWidget(cards_[i] = make_card(i));
        }
        row->addStretch();
        QVBoxLayout* column = make_column(nullptr, 0, 2);
        column->addWidget(make_label(
            group == "Presets" ? "A click makes the selected body a new planet of that kind"
                               : qt(group),
            "dim"));
        column->addLayout(row);
        column->addStretch(1);
        auto* shelf = new QWidget(strip);
        shelf->setLayout(column);
        shelf->setVisible((group == "Presets") == shows_presets_);
        groups->addWidget(shelf);
    }
    groups->addStretch(1);
    tabs_[shows_presets_ ? 1 : 0]->setChecked(true);
    scroller_->setWidget(strip);
    show_pictures();
}

void LibraryPanel::relist() {
    listed_for_ = context_.now().files_in_use();
    folder_time_ = time_of(context_.now().root().parent_path());
    const auto looks = [](const LibraryItem& item) {
        return std::tuple(item.file ? item.file->document.path() : FilePath(item.name), item.role,
                          item.has_terrain);
    };
    const std::vector<LibraryItem> former = std::exchange(items_, list_library(context_.now()));
    if (std::ranges::equal(former, items_, {}, looks, looks)) return;
    if (std::exchange(generation_, context_.generation()) != context_.generation())
        shows_presets_ = presets_come_first(context_.now(), items_);
    rebuild();
}

void LibraryPanel::show_pictures() {
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const Image* image = thumbnails_.find(items_[i]);
        cards_[i]->setIcon(image != nullptr ? QIcon(pixmap_of(*image))
                                            : icon("planet", theme::raised));
    }
}

void LibraryPanel::refresh() {
    if (listed_for_ != context_.now().files_in_use()) relist();
    const auto body = context_.session().selection().body();
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const bool attached = body && is_attached(context_.now(), *body, items_[i]);
        if (attached && !cards_[i]->isChecked() && !shows_presets_)
            scroller_->ensureWidgetVisible(cards_[i]);
        cards_[i]->setChecked(attached);
    }
    quiet_.start();
}

void LibraryPanel::tick() {
    if (thumbnails_.update()) show_pictures();
    if (!quiet_.isValid() && time_of(context_.now().root().parent_path()) != folder_time_)
        quiet_.start();
    if (!quiet_.isValid() || !quiet_.hasExpired(is_calm_() ? 400 : 4000) || !isVisible() ||
        context_.session().gesture() != 0 || thumbnails_.is_busy())
        return;
    relist();
    refresh();
    quiet_.invalidate();
    std::vector<LibraryItem> files_first = items_;
    std::ranges::stable_partition(files_first,
                                  [](const LibraryItem& item) { return item.file != nullptr; });
    thumbnails_.order(context_.session().project().shared_now(), files_first);
}

}  // namespace nebula::editor
