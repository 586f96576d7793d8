#include "editor/dialogs/manual_window.h"

#include <QAbstractTextDocumentLayout>
#include <QCoreApplication>
#include <QDesktopServices>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

#include "core/disk.h"
#include "core/errors.h"
#include "editing/project/revision.h"
#include "editor/files/file_actions.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {
namespace {

constexpr int widest_picture = 720;

/// The folder that has the README and docs/: above the examples in a checkout, or where it is
/// installed.
FilePath manual_folder() {
    const FilePath program = QCoreApplication::applicationDirPath().toStdString();
    for (const FilePath& folder : {examples_folder().parent_path(), program / NEBULA_MANUAL}) {
        if (folder.is_absolute() && std::filesystem::exists(folder / "docs/tutorial.md"))
            return disk()->normal(folder);
    }
    throw Failure("the manual is not installed with this program");
}

}  // namespace

ManualWindow::ManualWindow(QWidget& parent) : QTextBrowser(&parent) {
    setObjectName("manual");
    setWindowFlag(Qt::Window);
    setWindowTitle("Nebula Forge manual");
    setOpenLinks(false);
    setStyleSheet("QTextBrowser { font-size: 14px; }");
    connect(this, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
    QPushButton* back = make_button("Back", "undo", [this] { backward(); });
    back->setEnabled(false);
    connect(this, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QVBoxLayout* column = make_column(this, 8);
    column->addLayout(
        make_row({back,
                  make_button("Contents", "",
                              [this] {
                                  follow(QUrl::fromLocalFile(qt(manual_folder().string()) + '/')
                                             .resolved(QUrl("README.md#manual")));
                              }),
                  nullptr}));
    column->addStretch(1);
    setViewportMargins(20, back->sizeHint().height() + 16, 12, 0);
    resize(widest_picture + 90, 680);
}

void ManualWindow::open(QWidget& parent, const char* page) {
    const QUrl folder = QUrl::fromLocalFile(qt(manual_folder().string()) + '/');
    auto* window = static_cast<ManualWindow*>(parent.findChild<QTextBrowser*>("manual"));
    if (window == nullptr) window = new ManualWindow(parent);
    window->show();
    window->raise();
    window->follow(folder.resolved(QUrl(page)));
}

void ManualWindow::follow(const QUrl& link) {
    const QUrl target = source().resolved(link);
    if (!target.isLocalFile() || !target.path().endsWith(".md")) {
        QDesktopServices::openUrl(target);
        return;
    }
    setSource(target.adjusted(QUrl::RemoveFragment), QTextDocument::MarkdownResource);
    if (target.hasFragment()) show_heading(target.fragment());
}

/// Qt makes no anchors for Markdown's headings.
void ManualWindow::show_heading(const QString& anchor) {
    static const QRegularExpression dropped("[^\\w -]");
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0 ||
            block.text().toLower().remove(dropped).replace(' ', '-') != anchor)
            continue;
        const double top = document()->documentLayout()->blockBoundingRect(block).top();
        // Asking for its size lays out the rest, so that the scroll bar reaches that far.
        document()->size();
        return verticalScrollBar()->setValue(static_cast<int>(top));
    }
}

QVariant ManualWindow::loadResource(int type, const QUrl& name) {
    QVariant found = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) return found;
    QImage picture = QImage::fromData(found.toByteArray());
    picture.setDevicePixelRatio(std::max(1.0, 1.0 * picture.width() / widest_picture));
    return picture;
}

}  // namespace nebula::editor
