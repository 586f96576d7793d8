#pragma once

#include "editor/files/file_actions.h"

namespace nebula::editor {

/// Asks how the selected ship should reach the target, shows what was found, and offers to add it.
void ask_transfer(EditorContext& context, FileActions& files, QWidget& window,
                  const std::string& target);

}  // namespace nebula::editor
