#include "planet/shape/survey.h"

#include <algorithm>

#include "core/math/portable_math.h"

namespace nebula {
namespace {

std::vector<Vec3f> fibonacci_sphere(int count) {
    const double golden_angle = 180 * (3 - std::sqrt(5.0));
    std::vector<Vec3f> directions;
    directions.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const double z = 1 - (2.0 * i + 1) / count;
        const double ring = std::sqrt(1 - z * z);
        const auto [sin, cos] = portable::sin_cos_degrees(golden_angle * i);
        directions.emplace_back(ring * cos, ring * sin, z);
    }
    return directions;
}

}  // namespace

const std::vector<Vec3f>& survey_directions() {
    static const std::vector<Vec3f> directions = fibonacci_sphere(65536);
    return directions;
}

std::pair<float, float> range_of(std::span<const float> values) {
    float low = values.front();
    float high = low;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (std::size_t i = 0; i < values.size(); ++i) {  // NOLINT(modernize-loop-convert)
        low = values[i] < low ? values[i] : low;
        high = values[i] > high ? values[i] : high;
    }
    return {low + 0.0F, high + 0.0F};  // Which zero is found is up to the compiler.
}

float quantile(std::vector<float>& values, double share) {
    const auto place =
        values.begin() + std::max(std::lround(share * static_cast<double>(values.size())) - 1, 0L);
    std::ranges::nth_element(values, place);
    return *place + 0.0F;  // Which zero the selection finds is up to the standard library.
}

}  // namespace nebula
