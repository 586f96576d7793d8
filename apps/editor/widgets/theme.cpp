#include "editor/widgets/theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

#include "editor/widgets/icons.h"

namespace nebula::editor::theme {
namespace {

class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override {
        if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;
        // The wheel scrolls the inspector, and must not change what passes under it.
        if (hint == SH_ComboBox_AllowWheelScrolling || hint == SH_ComboBox_Popup ||
            hint == SH_EtchDisabledText || hint == SH_DialogButtonBox_ButtonsHaveIcons)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, answer);
    }

    /// Flat, like the buttons.
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                            QPainter* painter, const QWidget* widget) const override {
        if (control != CC_ComboBox)
            return QProxyStyle::drawComplexControl(control, option, painter, widget);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(
            QColor(option->state.testAnyFlags(State_HasFocus | State_MouseOver) ? dim : raised));
        painter->setBrush(QColor(raised));
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        icon("down", dim)
            .paint(painter, option->rect.adjusted(option->rect.width() - 18, 0, -5, 0));
        painter->restore();
    }

    /// Fusion's own check boxes vanish on a dark ground.
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck)
            return QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool on = option->state.testFlag(State_On);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QColor(on ? accent : option->state.testFlag(State_Enabled) ? text : faint));
        painter->setBrush(QColor(on ? accent : well));
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        if (on) icon("check", Qt::white).paint(painter, option->rect);
        painter->restore();
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                       const QWidget* widget) const override {
        if (which == SP_TitleBarCloseButton || which == SP_DockWidgetCloseButton)
            return icon("close", dim);
        return which == SP_TitleBarNormalButton ? icon("copy", dim)
                                                : QProxyStyle::standardIcon(which, option, widget);
    }
};

const char* const sheet = R"(
QMainWindow::separator { background: $well; width: 4px; height: 4px; }
QMenuBar, QToolBar, QStatusBar { background: $well; border: none; }
QMenuBar::item { padding: 4px 9px; }
QMenuBar::item:selected { background: $raised; }
QToolBar { spacing: 2px; padding: 2px 6px 4px 6px; }
QToolBar::separator { background: $raised; width: 1px; margin: 4px 6px; }
QStatusBar::item { border: none; }
QToolTip { background: $raised; color: $text; border: 1px solid $faint; padding: 4px; }
QDockWidget { color: $dim; }
QDockWidget::title { background: #282b34; padding: 4px 8px; }
QLabel[role="title"] { font-size: 15px; font-weight: bold; }
QLabel[role="heading"] { font-weight: bold; }
QLabel[role="dim"] { color: $dim; }
QLabel[role="warning"] { color: $warning; }
QLineEdit { background: $well; border: 1px solid $raised; border-radius: 3px; padding: 2px 3px; }
QLineEdit:focus { border-color: $accent; }
QLineEdit:disabled { background: $panel; }
QLineEdit[implied="true"] { color: $dim; font-style: italic; }
QPushButton { background: $raised; border: 1px solid $raised; border-radius: 3px; padding: 4px 9px; }
QPushButton:hover, QPushButton:focus { border-color: $dim; }
QPushButton:pressed { background: $well; }
QPushButton:default { background: #2f6ea5; }
QPushButton:disabled { background: #262930; border-color: #262930; }
QToolButton { border: 1px solid transparent; border-radius: 3px; padding: 2px; }
QToolButton:hover, QToolButton:focus { background: $raised; }
QToolButton:checked { background: #27476a; }
QToolButton::menu-indicator { image: none; }
QToolButton[role="tab"] { background: $well; color: $dim; padding: 4px 0; }
QToolButton[role="tab"]:hover { color: $text; }
QToolButton[role="tab"]:checked { background: #2f6ea5; color: white; }
QToolButton[role="card"]:checked { border-color: $accent; }
QFrame[role="section"] { background: #282b34; border-radius: 3px; }
QFrame[role="card"] { background: rgba(32, 35, 42, 235); border: 1px solid $faint; border-radius: 5px; }
QTreeView, QListView { border: none; outline: none; selection-background-color: #27476a; }
QScrollArea { border: none; }
QScrollBar { background: transparent; width: 9px; height: 9px; }
QScrollBar::handle { background: #434856; border-radius: 3px; margin: 1px; min-width: 24px; min-height: 24px; }
QScrollBar::handle:horizontal { min-height: 0; }
QScrollBar::handle:vertical { min-width: 0; }
QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page { background: none; width: 0; height: 0; }
QSlider::groove:horizontal { background: #3a3f4b; height: 4px; border-radius: 2px; }
QSlider::sub-page:horizontal { background: $accent; border-radius: 2px; }
QSlider::sub-page:horizontal:disabled, QSlider::handle:horizontal:disabled { background: $faint; }
QSlider::handle:horizontal { background: $text; width: 12px; margin: -4px 0; border-radius: 6px; }
QSlider::handle:horizontal:focus { background: white; }
QTabBar::tab { background: $well; color: $dim; padding: 4px 12px; }
QTabBar::tab:selected { background: $panel; color: $text; }
QProgressBar { background: $well; border: none; border-radius: 3px; max-height: 8px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
)";

}  // namespace

void apply() {
    QApplication::setStyle(new Style);
    QPalette palette{QColor(raised), QColor(panel)};
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::Base, well);
    palette.setColor(QPalette::AlternateBase, panel);
    palette.setColor(QPalette::PlaceholderText, 0x747b8c);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::Highlight, 0x2f6ea5);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    QApplication::setPalette(palette);
    QFont font = QApplication::font();
    font.setPixelSize(12);
    QApplication::setFont(font);
    QString styles = sheet;
    for (const auto& [name, color] : {std::pair{"$well", well},
                                      {"$panel", panel},
                                      {"$raised", raised},
                                      {"$faint", faint},
                                      {"$dim", dim},
                                      {"$text", text},
                                      {"$accent", accent},
                                      {"$warning", warning}})
        styles.replace(name, QColor(color).name());
    qApp->setStyleSheet(styles);
    QApplication::setWindowIcon(icon("ringed", accent));
}

}  // namespace nebula::editor::theme
