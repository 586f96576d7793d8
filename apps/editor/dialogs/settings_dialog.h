#pragma once

#include <QWidget>

#include "core/fields/fields.h"

namespace nebula::editor {

/// Asks for a struct's numbers, switches, choices and colors, as its table describes them. Returns
/// whether they were accepted; the struct is changed either way.
bool ask_settings(QWidget* parent, const QString& title, const Table& table, void* settings,
                  Units units, const QString& accept = "OK");

}  // namespace nebula::editor
