#pragma once

namespace nebula {

/// An OpenGL 4.1 core context with no window, current on this thread while it lives. It takes a
/// GPU where there is one, and Mesa's software driver otherwise.
class HeadlessContext {
public:
    /// Throws Failure, saying what to install, when there is no usable OpenGL.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    bool try_display(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace nebula
