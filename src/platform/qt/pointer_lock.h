#pragma once

#include <functional>
#include <memory>

#include <QWidget>

namespace nebula::editor {

/// Under Wayland no program may move the cursor, so mouse-look asks the compositor to hold it still
/// and to report how the mouse moves. Elsewhere this does nothing.
class PointerLock {
public:
    /// `on_move` gets each movement while the cursor is held, in the layout's pixels.
    explicit PointerLock(std::function<void(QPointF)> on_move);
    PointerLock(const PointerLock&) = delete;
    PointerLock& operator=(const PointerLock&) = delete;
    ~PointerLock();

    /// Holds it within this widget's window, where that can be done.
    void hold(const QWidget& widget);
    void release();
    bool is_holding() const;

private:
    struct Wayland;
    std::unique_ptr<Wayland> wayland_;  ///< Null on other platforms.
};

}  // namespace nebula::editor
