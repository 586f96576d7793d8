#pragma once

#include <exception>
#include <new>
#include <string>

namespace nebula {

/// For a user, who would make nothing of "std::bad_alloc".
inline std::string reason_for(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr
               ? "there is not enough memory for that. Your work is as it was; try a smaller size"
               : error.what();
}

}  // namespace nebula
