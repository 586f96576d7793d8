#pragma once

#include <QTextBrowser>

#include "editing/project/place.h"

namespace nebula::editor {

/// Shows the manual that comes with the program, in a window of its own.
class ManualWindow : public QTextBrowser {
public:
    /// Opens a page, such as "docs/tutorial.md", in the one such window that `parent` has. Throws
    /// Failure if the manual is not installed.
    static void open(QWidget& parent, const char* page);

protected:
    QVariant loadResource(int type, const QUrl& name) override;

private:
    explicit ManualWindow(QWidget& parent);
    void follow(const QUrl& link);
    void show_heading(const QString& anchor);
};

}  // namespace nebula::editor
