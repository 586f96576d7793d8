#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/work/long_loops.h"
#include "noise/points.h"

namespace nebula {

/// 65,536 directions that each stand for the same area. They are part of the file format.
const std::vector<Vec3f>& survey_directions();

/// The least and the greatest, of one or more.
std::pair<float, float> range_of(std::span<const float> values);

/// The least value that this share of them does not exceed. It reorders them.
float quantile(std::vector<float>& values, double share);

namespace detail {

template <class Task>
auto batch_by_batch(std::span<const Vec3f> directions, const Task& task) {
    return [directions, &task](std::size_t begin, std::size_t end) {
        PointBatch points;
        for (std::size_t first = begin; first < end; first += batch_size) {
            points.assign(directions.subspan(first, std::min(batch_size, end - first)));
            task(first, points);
        }
    };
}

}  // namespace detail

/// Calls task(first, batch) for the directions, a batch at a time, on all threads.
template <class Task>
void for_batches(std::span<const Vec3f> directions, const Task& task) {
    parallel_for(directions.size(), 16 * batch_size, detail::batch_by_batch(directions, task));
}

/// The same, with reports.
template <class Task>
void for_batches(std::span<const Vec3f> directions, const Progress& progress, const Task& task) {
    parallel_for(directions.size(), 4 * batch_size, progress,
                 detail::batch_by_batch(directions, task));
}

}  // namespace nebula
