#pragma once

#include <functional>
#include <utility>

#include "core/errors.h"

namespace nebula {

/// How long work reports and gets canceled. It is called on the thread that began the work.
class Progress {
public:
    /// Gets the share done, from 0 to 1, and returns false to cancel.
    using Callback = std::function<bool(double)>;

    Progress() = default;
    explicit Progress(Callback callback) : callback_(std::move(callback)) {}

    /// Throws Canceled when the callback asks to stop.
    void report(double done) const {
        if (callback_ && !callback_(from_ + done * (to_ - from_))) throw Canceled();
    }

    /// For a stage that takes the work from one share to another.
    Progress part(double from, double to) const {
        Progress stage = *this;
        stage.from_ = from_ + from * (to_ - from_);
        stage.to_ = from_ + to * (to_ - from_);
        return stage;
    }

    /// For one of `count` equal stages.
    Progress item(std::size_t index, std::size_t count) const {
        const auto total = static_cast<double>(count);
        return part(static_cast<double>(index) / total, static_cast<double>(index + 1) / total);
    }

private:
    Callback callback_;
    double from_ = 0;
    double to_ = 1;
};

}  // namespace nebula
