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
    for (const auto& [deed, effect] : mouse_deeds()) {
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

void Commands::fill(QMenu& menu, const Command& command) {
    menu.clear();
    for (const Command& entry : command.entries()) {
        QAction* action = menu.addAction(menu_text(entry.text), &window_, [this, run = entry.run] {
            if (!is_dragging_()) run();
        });
        action->setEnabled(entry.is_enabled());
        action->setCheckable(entry.is_on != nullptr);
        action->setChecked(entry.is_on && entry.is_on());
    }
}

QAction* Commands::add(const Command& command) {
    commands_.push_back(command);
    if (command.entries) {
        auto* menu = new QMenu(qt(command.text), &window_);
        menu->setObjectName(qt(command.name));
        connect(menu, &QMenu::aboutToShow, this, [this, menu, command] { fill(*menu, command); });
        fill(*menu, command);
        return actions_.emplace_back(menu->menuAction());
    }
    const QString key = qt(command.key);
    QAction* action = actions_.emplace_back(new QAction(qt(command.text), &window_));
    action->setObjectName(qt(command.name));
    action->setProperty("title", qt(command.title()));
    // A key that the user has given to another command stays with that.
    const bool is_taken = std::ranges::any_of(preferences_.allKeys(), [&](const QString& saved) {
        return saved.startsWith("keys/") && preferences_.value(saved) == key;
    });
    bind(*action, preferences_.value(qt("keys/" + command.name), is_taken ? "" : key).toString());
    if (!command.run) return action;
    action->setIcon(icon(command.icon));
    action->setCheckable(command.is_on != nullptr);
    if (command.is_on) action->setIconVisibleInMenu(false);
    connect(action, &QAction::triggered, &window_, [this, action, command] {
        if ((!is_dragging_() || action->property("during_drags").toBool()) && command.is_enabled())
            command.run();
        if (command.is_on) action->setChecked(command.is_on());
    });
    window_.addAction(action);
    return action;
}

QAction* Commands::operator[](const std::string& name) const {
    const auto found = std::ranges::find(commands_, name, &Command::name);
    if (found == commands_.end()) throw std::logic_error("there is no command " + name);
    return actions_[static_cast<std::size_t>(found - commands_.begin())];
}

std::string Commands::key_of(const std::string& name) const {
    return (*this)[name]->shortcut().toString(QKeySequence::NativeText).toStdString();
}

void Commands::refresh(const Session& session) {
    for (std::size_t i = 0; i < commands_.size(); ++i) {
        const Command& command = commands_[i];
        actions_[i]->setEnabled(command.is_enabled());
        actions_[i]->setProperty("muted", is_muted(command, session));
        if (command.is_on) actions_[i]->setChecked(command.is_on());
        if (command.current_text) actions_[i]->setText(menu_text(command.current_text()));
    }
}

QString Commands::rebind(QAction& action, const QKeySequence& key) {
    const std::string refusal = key_refusal(
        *std::ranges::find(commands_, action.objectName().toStdString(), &Command::name),
        key.toString(QKeySequence::NativeText).toStdString(), commands_, keys());
    if (!refusal.empty()) return qt(refusal);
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
    std::vector<std::pair<QKeySequenceEdit*, const Command*>> edits;
    for (const Command& command : commands_) {
        if (command.entries) continue;
        QAction* action = (*this)[command.name];
        auto* edit = new QKeySequenceEdit(action->shortcut());
        edits.emplace_back(edit, &command);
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
        for (const auto& [edit, command] : edits) {
            bind(*(*this)[command->name], qt(command->key));
            edit->setKeySequence(qt(command->key));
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
