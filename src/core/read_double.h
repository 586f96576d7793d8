#pragma once

#include <charconv>
#include <cmath>
#include <string_view>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace nebula {

/// std::from_chars, which Emscripten's library has only for whole numbers.
inline std::from_chars_result read_double(std::string_view text, double& value) {
#ifdef __cpp_lib_to_chars
    return std::from_chars(text.data(), text.data() + text.size(), value);
#else
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    // It rounds to infinity or to zero what the standard refuses.
    const std::string_view number(text.data(), end);
    const bool has_digits = number.find_first_of("123456789") < number.find_first_of("eE");
    const bool is_lost = has_digits && (std::isinf(value) || value == 0);
    return {end, is_lost ? std::errc::result_out_of_range : error};
#endif
}

}  // namespace nebula
