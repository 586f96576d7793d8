#pragma once

#include "core/image.h"
#include "web/core/link.h"

/// The page is told what to show as a tree of nodes. These are the ones that do nothing.
namespace nebula::web {

using Nodes = std::vector<Json>;

/// `look` is a class of the style sheet, as "row" or "card". Null children are left out.
Json box(const char* look, const Nodes& children);
/// Null if it is empty. It is only ever shown as text.
Json text(const std::string& words, const char* look = "");
/// A message, without the folders of the program's own that its user's files lie in.
Json message(const std::string& words, const char* look = "");
Json spacer();
/// A label beside its control.
Json labeled(const std::string& label, Json control, const std::string& help = "");
/// The node with one more property.
Json with(Json node, const char* name, Json value);

/// For the nodes that name it.
void send_image(const Link& link, const std::string& name, const Image& image);

}  // namespace nebula::web
