#pragma once

#include <functional>

#include "core/fields/fields.h"

namespace nebula {

/// Where a control sends what the user does. Values between begin() and end() are one drag.
struct ValueSink {
    std::function<void(const Value&)> set;
    std::function<void()> begin = [] {};
    std::function<void(bool keep)> end = [](bool /*keep*/) {};

    /// For text that is no value of the right kind.
    std::function<void(const std::string& reason)> refuse = [](const std::string& /*reason*/) {};
};

}  // namespace nebula
