#pragma once

#include <string_view>

#include <QIcon>

namespace nebula::editor {

/// Drawn with lines at whatever size is asked for, so it is sharp on any screen. An unknown name
/// gives an empty icon. With no color, it has that of text.
QIcon icon(std::string_view name, const QColor& color = {});

}  // namespace nebula::editor
