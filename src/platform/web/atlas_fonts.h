#pragma once

namespace nebula {

/// The TrueType file of DejaVu Serif, since a browser has no fonts to find by name.
const unsigned char* carried_atlas_font(bool italic);

}  // namespace nebula
