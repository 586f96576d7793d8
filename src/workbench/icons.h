#pragma once

#include <map>
#include <string_view>

namespace nebula {

/// By name, as strokes on a grid of 20 by 20 with "; " between them. `l` is a line through points
/// and `p` a filled shape; `o` is a ring and `d` a disc, with center and radius; `e` is a tilted
/// ellipse around the middle, with two radii.
const std::map<std::string_view, const char*>& icon_drawings();

}  // namespace nebula
