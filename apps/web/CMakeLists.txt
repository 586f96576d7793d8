# The editor in a browser. nebula_link_for_browser(TARGET), of cmake/Web.cmake, links its program.
