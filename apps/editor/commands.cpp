#include "editor/commands.h"

#include <stdexcept>

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QScrollArea>

#include "editor/widgets/icons.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {
namespace {

QString command_title(const QAction& action) {
    return action.property("title").toString();
}

void bind(QAction& action, const QKeySequence& key) {
    action.setShortcut(key);
    action.setToolTip(key.isEmpty() ? command_title(action)
                                    : command_title(action) + "  (" +
                                          key.toString(QKeySequence::NativeText) + ')');
}

QWidget* mouse_help() {
    auto* help = new QWidget;
    QVBoxLayout* column = make_column(help, 0, 2);
    column->addWidget(make_label("The mouse", "title"));
    for (const auto& [deed, effect] :
         {std::pair{"Click", "Select a body, or the one at the center dot"},
          {"Double click", "Circle a body, and follow it"},
          {"Drag a body", "Move it"},
          {"Drag its arrow's tip", "Change its velocity"},
          {"Drag the sky, or right-drag", "Turn the view"},
          {"Middle-drag, or Shift-drag", "Slide the view"},
          {"Wheel", "Zoom; in flight, set the speed"}}) {
        column->addSpacing(8);
        column->addWidget(make_label(deed));
        column->addWidget(make_label(effect, "dim"));
    }
    column->addStretch(1);
    return help;
}

}  // namespace

Commands::Commands(QWidget& window, QSettings& preferences, std::function<bool()> is_dragging)
    : window_(window), preferences_(preferences), is_dragging_(std::move(is_dragging)) {
    qApp->installEventFilter(this);
}

bool Commands::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Shortcut) return watched->property("muted").toBool();
    if ((event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) ||
        static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
        return false;
    // Qt closes a dropdown before it looks for shortcuts, and the same Esc then goes on to the
    // window.
    const QWidget* popup = QApplication::activePopupWidget();
    auto* box = popup != nullptr ? qobject_cast<QComboBox*>(popup->parentWidget()) : nullptr;
    if (box == nullptr) return false;
    if (event->type() == QEvent::KeyPress) box->hidePopup();
    event->accept();
    return true;
}

void Commands::mute_key(const char* name, bool muted) {
    (*this)[name]->setProperty("muted", muted);
}

QAction* Commands::make(const char* name, const QString& text, const char* key) {
    auto* action = new QAction(text, &window_);
    action->setObjectName(name);
    action->setProperty("title", QString(text).remove("…"));
    action->setProperty("usual_key", key);
    // A key that the user has given to another command stays with that.
    const bool is_taken = std::ranges::any_of(preferences_.allKeys(), [&](const QString& saved) {
        return saved.startsWith("keys/") && preferences_.value(saved) == key;
    });
    bind(*action, preferences_.value(QString("keys/") + name, is_taken ? "" : key).toString());
    return actions_.emplace_back(action);
}

QAction* Commands::add(const char* name, const QString& text, const char* icon_name,
                       const char* key, const std::function<void()>& run) {
    QAction* action = make(name, text, key);
    action->setIcon(icon(icon_name));
    QObject::connect(action, &QAction::triggered, &window_, [this, action, run] {
        if (!is_dragging_() || action->property("during_drags").toBool()) run();
    });
    window_.addAction(action);
    return action;
}

QAction* Commands::add_switch(const char* name, const QString& text, const char* icon_name,
                              const char* key, const std::function<void(bool)>& set) {
    QAction* action = add(name, text, icon_name, key, [] {});
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    QObject::connect(action, &QAction::triggered, &window_, set);
    return action;
}

void Commands::add_held(const char* name, const QString& text, const char* key) {
    make(name, text, key)->setProperty("held", true);
}

QAction* Commands::operator[](const char* name) const {
    const auto found = std::ranges::find(actions_, QString(name), &QAction::objectName);
    if (found == actions_.end()) throw std::logic_error(std::string("there is no command ") + name);
    return *found;
}

QString Commands::key_of(const char* name) const {
    return (*this)[name]->shortcut().toString(QKeySequence::NativeText);
}

QString Commands::rebind(QAction& action, const QKeySequence& key) {
    for (const QAction* other : actions_) {
        // The planner's keys work only while the camera does not fly.
        const auto is_apart = [](const QAction& a, const QAction& b) {
            return a.property("held").toBool() && b.property("only_planning").toBool();
        };
        if (other != &action && !is_apart(action, *other) && !is_apart(*other, action) &&
            !key.isEmpty() && other->shortcut() == key)
            return key.toString(QKeySequence::NativeText) + " is taken by “" +
                   command_title(*other) + "”. Change that one first.";
    }
    if (action.property("held").toBool() && !key.isEmpty() &&
        key[0].keyboardModifiers() != Qt::NoModifier)
        return "A key for flying is held down, so choose a single one.";
    bind(action, key);
    preferences_.setValue("keys/" + action.objectName(), key.toString());
    return {};
}

void Commands::show_help() {
    QDialog dialog(&window_);
    dialog.setWindowTitle("Keys and mouse");
    QLabel* status = make_label("Click a key and press another to rebind it.", "dim");
    auto* keys = new QWidget;
    QVBoxLayout* rows = make_column(keys, 0, 2);
    std::vector<QKeySequenceEdit*> edits;
    for (QAction* action : actions_) {
        auto* edit = edits.emplace_back(new QKeySequenceEdit(action->shortcut()));
        edit->setObjectName(action->objectName());
        edit->setFixedWidth(130);
        edit->setFocusPolicy(Qt::ClickFocus);
        const auto take = [=, this](const QKeySequence& key) {
            const QString refusal = rebind(*action, key);
            status->setText(refusal.isEmpty() ? "“" + command_title(*action) + "” is rebound."
                                              : refusal);
            const QSignalBlocker silent(edit);
            edit->setKeySequence(action->shortcut());
        };
        QObject::connect(edit, &QKeySequenceEdit::editingFinished, &dialog, [=] {
            take(edit->keySequence().isEmpty() ? action->shortcut()
                                               : QKeySequence(edit->keySequence()[0]));
        });
        rows->addLayout(make_row({make_label(command_title(*action)), nullptr, edit,
                                  make_tool("close", "No key", [=] { take({}); })}));
    }
    const auto restore = [&] {
        preferences_.remove("keys");
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            bind(*actions_[i], actions_[i]->property("usual_key").toString());
            edits[i]->setKeySequence(actions_[i]->shortcut());
        }
    };
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setWidget(keys);
    scroller->setMinimumWidth(400);
    QVBoxLayout* column = make_column(&dialog, 14, 10);
    column->addLayout(make_row({scroller, mouse_help()}, 22), 1);
    column->addLayout(make_row({status, nullptr, make_button("Restore the usual keys", "", restore),
                                make_button("Close", "", [&] { dialog.accept(); })},
                               8));
    dialog.resize(760, 600);
    dialog.exec();
}

}  // namespace nebula::editor
