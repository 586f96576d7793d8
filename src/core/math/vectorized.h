#pragma once

#include <cstddef>

namespace nebula {

enum class VectorWidth { usual, avx2, avx512 };

/// That of the SIMD target in use.
VectorWidth vector_width();

namespace detail {

#ifdef __x86_64__
template <class Task>
[[gnu::flatten, gnu::target("avx2,bmi2")]] auto with_avx2(const Task& task) {
    return task();
}

template <class Task>
[[gnu::flatten, gnu::target("avx2,bmi2,avx512f,avx512vl,avx512dq,avx512bw")]] auto with_avx512(
    const Task& task) {
    return task();
}
#endif

}  // namespace detail

/// Returns task(), built for the widest vectors at hand along with all that it calls inline. It is
/// for plain loops over a batch, which the compiler turns into vector code without changing a bit.
template <class Task>
auto vectorized(const Task& task) {
#ifdef __x86_64__
    const VectorWidth width = vector_width();
    if (width == VectorWidth::avx512) return detail::with_avx512(task);
    if (width == VectorWidth::avx2) return detail::with_avx2(task);
#endif
    return task();
}

/// Calls task(i) in vectors, which the compiler would not use where it cannot tell the lists apart.
template <class Task>
void for_each_place(std::size_t count, const Task& task) {
    vectorized([&] {
        const Task own = task;
#pragma omp simd
        for (std::size_t i = 0; i < count; ++i) own(i);
    });
}

}  // namespace nebula
