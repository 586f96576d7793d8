#include "planet/shape/remap.h"

#include "core/math/vectorized.h"
#include "noise/points.h"

namespace nebula {

void Remap::apply(std::span<float> values) const {
    if (!is_needed() || low == high) return;
    vectorized([&] {
        const double least = low;
        const double width = high - least;
        const auto count = static_cast<double>(terraces);
        const double rise = 0.5 * (1 - 0.98 * steepness);
        std::array<double, batch_size> memory;
        for (std::size_t first = 0; first < values.size(); first += batch_size) {
            const std::span part =
                values.subspan(first, std::min(batch_size, values.size() - first));
            const std::span shares = std::span(memory).first(part.size());
            for (std::size_t i = 0; i < part.size(); ++i) shares[i] = (part[i] - least) / width;
            if (curve) curve->apply(shares);
            for (std::size_t i = 0; terraces > 0 && i < part.size(); ++i) {
                const double steps = shares[i] * count;
                shares[i] =
                    (std::floor(steps) + ramp(0.5 - rise, 0.5 + rise, steps - std::floor(steps))) /
                    count;
            }
            for (std::size_t i = 0; i < part.size(); ++i)
                part[i] = static_cast<float>(least + shares[i] * width);
        }
    });
}

}  // namespace nebula
