#pragma once

#include <QElapsedTimer>
#include <QScrollArea>

#include "editing/view/thumbnails.h"
#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// The planet files in the project's folder, and the presets. A click attaches one to the selected
/// body.
class LibraryPanel : public Panel {
public:
    /// `is_calm` says whether there is time for thumbnails.
    LibraryPanel(EditorContext& context, std::function<bool()> is_calm);
    void refresh() override;
    void tick() override;

    QSize sizeHint() const override { return {600, 120}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void relist();
    void rebuild();
    QToolButton* make_card(std::size_t index);
    void use(const LibraryItem& item, FileRole role);
    void show_pictures();

    EditorContext& context_;
    std::function<bool()> is_calm_;
    QScrollArea* scroller_;
    std::vector<QToolButton*> tabs_;
    bool shows_presets_ = false;
    std::uint64_t generation_ = 0;
    std::vector<LibraryItem> items_;
    std::vector<QToolButton*> cards_;   ///< For each item.
    std::vector<FilePath> listed_for_;  ///< The files that were in use then.
    std::filesystem::file_time_type folder_time_;
    QElapsedTimer quiet_;  ///< Since the last change, while the pictures are out of date.
    Thumbnails thumbnails_;
};

}  // namespace nebula::editor
