#pragma once

#include <functional>

#include <QWidget>

#include "export/plots/porkchop_plot.h"

namespace nebula::editor {

/// As Shell::offer_transfer().
bool offer_transfer(QWidget* parent, const QString& title, const PorkchopChart& chart,
                    const QString& summary, const std::function<void()>& save);

}  // namespace nebula::editor
