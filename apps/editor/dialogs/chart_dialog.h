#pragma once

#include <functional>

#include <QWidget>

#include "export/plots/box_chart.h"

namespace nebula::editor {

/// As Shell::offer_chart().
bool offer_chart(QWidget* parent, const QString& title, const BoxChart& chart,
                 const QString& summary, const QString& accept, const std::function<void()>& save);

}  // namespace nebula::editor
