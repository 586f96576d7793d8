#pragma once

#include <functional>
#include <string>

#include "core/errors.h"

namespace nebula {

/// The driver could not do the work, so another one might.
class GraphicsFailure : public Failure {
public:
    using Failure::Failure;
};

/// An OpenGL context, current on the thread that made it for as long as it lives.
class GraphicsContext {
public:
    GraphicsContext() = default;
    GraphicsContext(const GraphicsContext&) = delete;
    GraphicsContext& operator=(const GraphicsContext&) = delete;
    virtual ~GraphicsContext() = default;

    /// Runs `work`. On a GraphicsFailure it moves on to its next device, if it has one, and runs
    /// the work again. First it calls `leave` with a warning for the user, which must destroy all
    /// that lives in the old context.
    virtual void run_with_retries(const std::function<void()>& work,
                                  const std::function<void(const std::string&)>& leave) = 0;
};

}  // namespace nebula
