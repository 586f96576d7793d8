#pragma once

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "support/support.h"

namespace nebula::test {

using Json = nlohmann::json;

/// Those whose `key` has this value.
inline std::vector<Json> orbit_cases(const std::string& key, const std::string& value) {
    std::vector<Json> found;
    for (const Json& each : Json::parse(read_file(source_path("tests/data/orbit-cases.json")))) {
        if (each[key] == value) found.push_back(each);
    }
    return found;
}

inline Vec3 vec(const Json& list) {
    return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}

inline State state_in(const Json& object) {
    return {vec(object["r"]), vec(object["v"])};
}

inline double relative_error(const State& got, const State& expected) {
    return std::max(length(got.position - expected.position) / length(expected.position),
                    length(got.velocity - expected.velocity) / length(expected.velocity));
}

}  // namespace nebula::test
