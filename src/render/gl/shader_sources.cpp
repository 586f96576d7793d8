#include "render/gl/shader_sources.h"

#include <map>
#include <set>

namespace nebula {
namespace {

void append(std::string_view file, std::set<std::string_view>& included, std::string& source) {
    static const std::map<std::string_view, std::string_view> files{
#include "shaders.inc"
    };
    if (!included.insert(file).second) return;
    constexpr std::string_view directive = "#include \"";
    std::string_view rest = files.at(file);
    for (std::size_t at = rest.find(directive); at != rest.npos; at = rest.find(directive)) {
        source += rest.substr(0, at);
        rest.remove_prefix(at + directive.size());
        append(rest.substr(0, rest.find('"')), included, source);
        rest.remove_prefix(rest.find('"') + 1);
    }
    source += rest;
}

}  // namespace

std::string shader_source(std::string_view file) {
    std::set<std::string_view> included;
    std::string source;
    append(file, included, source);
    return source;
}

}  // namespace nebula
