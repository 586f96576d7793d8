#pragma once

#include "core/fields/fields.h"

namespace nebula {

struct CraterSettings {
    std::string body;
    Vec2 at{0};
    double size = 0.1;
    std::optional<double> time;

    bool operator==(const CraterSettings&) const = default;
};

inline constexpr double least_crater = 1e-4;
inline constexpr double greatest_crater = 0.6;

const Table& impact_crater_table();

}  // namespace nebula
