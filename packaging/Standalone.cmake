# A folder to unpack anywhere, in place of a Debian package. scripts/package makes the archive.
install(DIRECTORY ../bindings ../docs ../examples DESTINATION .)
install(FILES ../README.md ../LICENSE DESTINATION .)
install(DIRECTORY ${NEBULA_LIBRARIES}/licenses DESTINATION .)
