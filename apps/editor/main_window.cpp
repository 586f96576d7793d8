#include "editor/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QTimer>
#include <QToolBar>

#include "editor/inspector/inspector.h"
#include "editor/panels/almanac_panel.h"
#include "editor/panels/events_panel.h"
#include "editor/panels/graphs_panel.h"
#include "editor/panels/lesson_panel.h"
#include "editor/panels/library_panel.h"
#include "editor/panels/map_panel.h"
#include "editor/panels/orbits_panel.h"
#include "editor/panels/outliner.h"
#include "editor/panels/time_bar.h"
#include "editor/panels/timeline.h"

namespace nebula::editor {
namespace {

/// An empty name is a separator.
void add_commands(QWidget& to, const Commands& commands, const Names& names) {
    for (const std::string& name : names) {
        QAction* action = name.empty() ? new QAction(&to) : commands[name];
        action->setSeparator(name.empty());
        to.addAction(action);
    }
}

}  // namespace

MainWindow::MainWindow(EditorContext& context)
    : context_(context),
      commands_(*this, context.preferences(), [this] { return context_.session().is_dragging(); }),
      files_(context, *this),
      shell_(context, files_, *this),
      autosave_(context) {
    context.attach(shell_);
    viewport_ = new Viewport(context, commands_);
    setCentralWidget(new QWidget);
    QVBoxLayout* middle = make_column(centralWidget(), 0, 0);
    middle->addWidget(viewport_, 1);
    middle->addWidget(panels_.emplace_back(new Timeline(context)));
    shell_.find_cursor = [this] { return viewport_->cursor_pixel(); };
    add_all_commands();
    add_docks();
    add_toolbar();
    add_menus();
    resize(1280, 720);
    usual_layout_ = saveState();
    // The first layout of the docks makes the window taller than it need be.
    if (!restoreGeometry(context.preferences().value("geometry").toByteArray()))
        QTimer::singleShot(0, this, [this] { resize(1280, 720); });
    restoreState(context.preferences().value("layout").toByteArray());
    viewport_->setFocus();
    files_.remember();

    context.notify = [this](const Notice& notice) { viewport_->hud().notify(notice); };
    context.on_wake = [this] { tick(); };
    clock_.start();
    slow_clock_.start();
    for (const auto& [milliseconds, call] :
         {std::pair{15, &MainWindow::tick}, {1000, &MainWindow::keep_house}}) {
        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, call);
        timer->start(milliseconds);
    }
    tick();
}

MainWindow::~MainWindow() {
    context_.notify = [](const Notice& /*notice*/) {};
    context_.on_wake = [] {};
    // The panels use the commands until they are gone.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::add_docks() {
    const auto add = [&](const char* title, Qt::DockWidgetArea area, Panel* panel) {
        auto* dock = new QDockWidget(title);
        dock->setObjectName(title);
        dock->setWidget(panel);
        addDockWidget(area, dock);
        panels_.push_back(panel);
        return dock;
    };
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* outliner =
        add("Outliner", Qt::LeftDockWidgetArea, outliner_ = new Outliner(context_, commands_));
    shell_.on_rename = [this] { outliner_->begin_renaming(); };
    QDockWidget* orbits =
        add("Orbits", Qt::LeftDockWidgetArea, new OrbitsPanel(context_, commands_));
    QDockWidget* events = add("Events", Qt::LeftDockWidgetArea, new EventsPanel(context_));
    QDockWidget* inspector =
        add("Inspector", Qt::RightDockWidgetArea, new Inspector(context_, commands_));
    QDockWidget* library = add("Library", Qt::BottomDockWidgetArea,
                               new LibraryPanel(context_, [this] { return viewport_->is_calm(); }));
    QDockWidget* map = add("Map", Qt::BottomDockWidgetArea, new MapPanel(context_));
    tabifyDockWidget(library, map);
    QDockWidget* almanac = add("Almanac", Qt::BottomDockWidgetArea, new AlmanacPanel(context_));
    QDockWidget* graphs = add("Graphs", Qt::BottomDockWidgetArea, new GraphsPanel(context_));
    tabifyDockWidget(map, almanac);
    tabifyDockWidget(almanac, graphs);
    QDockWidget* lesson = add("Lesson", Qt::LeftDockWidgetArea, new LessonPanel(context_));
    lesson->hide();
    // The library's height is too little to work in.
    for (const auto& [dock, height] : {std::pair(map, 330), {almanac, 250}, {graphs, 240}}) {
        connect(
            dock, &QDockWidget::visibilityChanged, this,
            [this, tall = dock, least = height](bool visible) {
                if (visible && !tall->visibleRegion().isEmpty() && tall->height() < least)
                    resizeDocks({tall}, {least}, Qt::Vertical);
            },
            Qt::QueuedConnection);
    }
    library->raise();
    resizeDocks({outliner, inspector}, {232, 345}, Qt::Horizontal);
    resizeDocks({outliner, orbits, events, library}, {315, 170, 115, 140}, Qt::Vertical);
}

void MainWindow::add_toolbar() {
    QToolBar* bar = addToolBar("Toolbar");
    bar->setObjectName("Toolbar");
    bar->setMovable(false);
    bar->setIconSize({19, 19});
    add_commands(*bar, commands_,
                 {"open", "save", "", "undo", "redo", "", "overview", "top", "follow", "fly",
                  "walk", "", "orbits", "wireframe", "screenshot", "", "play", "step", "stop"});
    for (QAction* action : bar->actions())
        bar->widgetForAction(action)->setObjectName(action->objectName());
    auto* play = static_cast<QToolButton*>(bar->widgetForAction(commands_["play"]));
    play->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    play->setFixedWidth(76);
    bar->addWidget(panels_.emplace_back(new TimeBar(context_)));
}

// A lesson takes the place of the panels that a student seldom needs.
void MainWindow::follow_lesson() {
    const LessonGuide& guide = context_.session().guide();
    const auto [generation, requests] =
        std::exchange(lesson_shown_, {context_.generation(), guide.graph_requests()});
    auto* lesson = findChild<QDockWidget*>("Lesson");
    if (generation != context_.generation() && lesson->isHidden() == (guide.lesson() != nullptr)) {
        for (const char* other : {"Orbits", "Events", "Library", "Map", "Almanac", "Graphs"})
            findChild<QDockWidget*>(other)->setVisible(guide.lesson() == nullptr);
        lesson->setVisible(guide.lesson() != nullptr);
        findChild<QDockWidget*>("Library")->raise();
        // Sizes hold only once the panels have been laid out.
        QTimer::singleShot(0, this, [this, lesson] {
            resizeDocks({findChild<QDockWidget*>("Outliner"), lesson},
                        {lesson->isHidden() ? 315 : 190, height() - 260}, Qt::Vertical);
        });
    }
    if (guide.graph_requests() == (generation == context_.generation() ? requests : 0)) return;
    findChild<QDockWidget*>("Graphs")->show();
    findChild<QDockWidget*>("Graphs")->raise();
}

void MainWindow::add_menus() {
    QMenu* menu = menuBar()->addMenu("&File");
    add_commands(*menu, commands_, file_menu_names());
    for (const Menu& shared : shared_menus())
        add_commands(*(menu = menuBar()->addMenu(qt('&' + shared.title))), commands_,
                     shared.commands);
    QMenu* docks = menu->addMenu("Panels");
    for (const QDockWidget* dock : findChildren<QDockWidget*>())
        docks->addAction(dock->toggleViewAction());
    docks->addSeparator();
    docks->addAction("Put all back", this, [this] { restoreState(usual_layout_); });
    QMenu* help = menuBar()->addMenu("&Help");
    add_commands(*help, commands_, {"tutorial", "manual", "keys"});
    help->addAction("Show the hints again", this, [this] { context_.session().hints() = {}; });
    help->addAction("About", this, [this] {
        ask(this, "Nebula Forge " NEBULA_VERSION,
            "Procedural planets in true N-body orbits. What you make with it is yours.", {"Close"});
    });
}

void MainWindow::tick() {
    // A long stall does not become a leap, and the system waits while a question is open.
    const double seconds = std::min(static_cast<double>(clock_.nsecsElapsed()) / 1e9, 0.25);
    clock_.start();
    viewport_->advance(QApplication::activeModalWidget() == nullptr ? seconds : 0);
    const std::pair now(context_.generation(), context_.session().version());
    if (std::exchange(shown_, now) != now) {
        const Project& project = context_.session().project();
        setWindowTitle(
            qt(context_.now().settings().name).replace("[*]", "[*][*]") + "[*] — " +
            (project.has_home() ? qt(context_.now().root().filename().string()) : "no file yet") +
            " — Nebula Forge");
        setWindowModified(project.has_edits());
        refresh_commands();
        follow_lesson();
        for (Panel* panel : panels_) panel->refresh();
        viewport_->update();
    }
    if (!slow_clock_.hasExpired(100)) return;
    slow_clock_.start();
    viewport_->hud().tick();
    for (Panel* panel : panels_) panel->tick();
}

void MainWindow::keep_house() {
    if (QApplication::activeModalWidget() != nullptr || context_.session().gesture() != 0) return;
    autosave_.update();
    // From the event loop, since a timer is held up while its own call waits for an answer.
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (QApplication::activeModalWidget() == nullptr) files_.watch_disk();
        },
        Qt::QueuedConnection);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    viewport_->setFocus();  // What is being typed counts.
    if (!files_.may_leave()) return event->ignore();
    autosave_.discard();
    viewport_->hud().tick();
    context_.preferences().setValue("geometry", saveGeometry());
    context_.preferences().setValue("layout", saveState());
    for (QTimer* timer : findChildren<QTimer*>(Qt::FindDirectChildrenOnly)) timer->stop();
}

}  // namespace nebula::editor
