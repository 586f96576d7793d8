#pragma once

#include <QWidget>

#include "core/work/progress.h"

namespace nebula::editor {

/// Runs the work on another thread and, unless it is quick, shows its progress with a Cancel
/// button. Returns when it is done. Throws what the work threw, which is Canceled if it was.
void run_job(QWidget* parent, const QString& title,
             const std::function<void(const Progress&)>& work);

}  // namespace nebula::editor
