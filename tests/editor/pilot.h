#pragma once

#include <QDockWidget>
#include <QTreeWidget>
#include <QWheelEvent>

#include "editor_driver.h"

namespace nebula::test {

/// Works the planner as a person does, with the mouse and the keys alone, and counts the gestures.
class Pilot : public Editor {
protected:
    void open_example(const std::string& file) {
        folder.must_run(R"(cp -r "$SOURCE"/examples/{solar,flight,lessons} .)");
        start(file);
        settle();
    }

    QWidget* viewport() { return &window->viewport(); }
    const Course& shown() {
        session().finish();
        return *session().flight().shown_course();
    }
    Elements conic() { return shown().orbit.value().elements; }
    /// From the target's center. A hit counts as less than any pass.
    double miss() {
        const auto& approach = shown().aim.value().approach;
        return !approach ? HUGE_VAL : approach->hits ? 0 : approach->distance;
    }

    void settle() {
        for (int i = 0; i < 20; ++i) session().update(session().player().is_running() ? 0 : 0.1);
        session().finish();
        QTest::qWait(40);
    }

    void key(const QKeySequence& keys) {
        ++gestures;
        press(keys);
        settle();
    }

    void click_row(const QString& body) {
        ++gestures;
        auto* tree = find<QTreeWidget>("", window->findChild<QDockWidget*>("Outliner"));
        const QTreeWidgetItem* row = tree->findItems(body, Qt::MatchRecursive).at(0);
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualItemRect(row).center());
        settle();
    }

    void hold_key(Qt::Key held, const std::function<bool()>& is_enough,
                  Qt::KeyboardModifiers modifiers = {}) {
        ++gestures;
        for (int i = 0; !is_enough(); ++i) {
            ASSERT_LT(i, 2000) << "holding a key did not help";
            QTest::keyClick(viewport(), held, modifiers);
        }
    }

    void turn_wheel(QPoint at, int notches) {
        ++gestures;
        QWheelEvent event(at, viewport()->mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(viewport(), &event);
        settle();
    }

    static QPoint point(const Vec2& pixel) { return QPointF(pixel.x, pixel.y).toPoint(); }
    QPoint pixel_of(const Vec3& place) {
        return point(session().view().projection().pixel_at(place).value());
    }
    Gizmo gizmo() {
        return session().flight().planner().gizmo(session().view().projection()).value();
    }

    /// One drag. `steer` gets a function that puts the mouse somewhere.
    void drag_from(const Vec2& start,
                   const std::function<void(const std::function<void(const Vec2&)>&)>& steer,
                   Qt::KeyboardModifiers modifiers = {}) {
        ++gestures;
        Vec2 last = start;
        const auto send = [&](QEvent::Type type) {
            QMouseEvent event(type, point(last), viewport()->mapToGlobal(point(last)),
                              type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                              Qt::LeftButton, modifiers);
            QApplication::sendEvent(viewport(), &event);
        };
        send(QEvent::MouseMove);
        send(QEvent::MouseButtonPress);
        steer([&](const Vec2& to) {
            last = to;
            send(QEvent::MouseMove);
        });
        send(QEvent::MouseButtonRelease);
    }

    /// Pulls a handle to where `badness` is least.
    void tune(std::size_t axis, double sign, const std::function<double()>& badness,
              Qt::KeyboardModifiers modifiers = {}) {
        const Gizmo::Handle handle = gizmo().handles.at(2 * axis + (sign > 0 ? 0 : 1));
        const Vec2 way = normalize(handle.at - gizmo().node);
        drag_from(
            handle.at,
            [&](const auto& move) {
                double pulled = 0;
                double last = badness();
                for (const double stride : {4.0, -4.0, 1.0, -1.0}) {
                    for (double now = last; now <= last && std::abs(pulled) < 600;
                         now = badness()) {
                        last = now;
                        move(handle.at + way * (pulled += stride));
                    }
                    move(handle.at + way * (pulled -= stride));
                    last = badness();
                }
            },
            modifiers);
    }

    void play_until(const std::function<bool()>& is_enough) {
        key(QKeySequence("Ctrl+P"));
        for (int i = 0; !is_enough(); ++i) {
            ASSERT_LT(i, 3000) << "playing did not help";
            session().update(0.1);
        }
        settle();
    }

    int gestures = 0;
};

}  // namespace nebula::test
