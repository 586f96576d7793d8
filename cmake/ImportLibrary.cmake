# Run with -P after nebula.dll is linked. It rewrites DEFINITIONS, the linker's list of exports, and
# makes LIBRARY from that by DLLTOOL, in the form that Microsoft's linker and MinGW's both take.
file(STRINGS ${DEFINITIONS} names REGEX "@")
# Without their numbers, which change whenever a function is added.
list(TRANSFORM names REPLACE " @.*" "")
list(JOIN names "\n" names)
file(WRITE ${DEFINITIONS} "LIBRARY nebula.dll\nEXPORTS\n${names}\n")
execute_process(COMMAND ${DLLTOOL} -m i386:x86-64 -d ${DEFINITIONS} -l ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
