#include "platform/qt/pointer_lock.h"

#ifdef NEBULA_WAYLAND

#include <string_view>

#include <qpa/qplatformnativeinterface.h>
#include <QGuiApplication>

// The generated code is C, and links as such once its headers have declared it.
#include <pointer-constraints.h>
#include <relative-pointer.h>

#include <pointer-constraints.inc>
#include <relative-pointer.inc>

namespace nebula::editor {

struct PointerLock::Wayland {
    Wayland(wl_display* display, std::function<void(QPointF)> listener)
        : on_move(std::move(listener)), registry(wl_display_get_registry(display)) {
        static constexpr wl_registry_listener offers{
            .global = take_offer, .global_remove = [](void*, wl_registry*, std::uint32_t) {}};
        // Qt delivers the answers, along with its own events.
        wl_registry_add_listener(registry, &offers, this);
    }
    Wayland(const Wayland&) = delete;
    Wayland& operator=(const Wayland&) = delete;

    ~Wayland() {
        release();
        if (constraints != nullptr) zwp_pointer_constraints_v1_destroy(constraints);
        if (movements != nullptr) zwp_relative_pointer_manager_v1_destroy(movements);
        wl_registry_destroy(registry);
    }

    static void take_offer(void* data, wl_registry* from, std::uint32_t name, const char* offered,
                           std::uint32_t /*version*/) {
        const auto bind = [&]<class Proxy>(Proxy*& proxy, const wl_interface& wanted) {
            if (std::string_view(offered) == wanted.name)
                proxy = static_cast<Proxy*>(wl_registry_bind(from, name, &wanted, 1));
        };
        bind(static_cast<Wayland*>(data)->constraints, zwp_pointer_constraints_v1_interface);
        bind(static_cast<Wayland*>(data)->movements, zwp_relative_pointer_manager_v1_interface);
    }

    void hold(wl_surface* surface, wl_pointer* pointer) {
        if (constraints == nullptr || movements == nullptr || surface == nullptr ||
            pointer == nullptr || lock != nullptr)
            return;
        lock = zwp_pointer_constraints_v1_lock_pointer(
            constraints, surface, pointer, nullptr, ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
        mouse = zwp_relative_pointer_manager_v1_get_relative_pointer(movements, pointer);
        static constexpr zwp_relative_pointer_v1_listener moves{
            [](void* data, zwp_relative_pointer_v1*, std::uint32_t, std::uint32_t, wl_fixed_t x,
               wl_fixed_t y, wl_fixed_t, wl_fixed_t) {
                static_cast<Wayland*>(data)->on_move(
                    {wl_fixed_to_double(x), wl_fixed_to_double(y)});
            }};
        zwp_relative_pointer_v1_add_listener(mouse, &moves, this);
    }

    void release() {
        if (lock == nullptr) return;
        zwp_locked_pointer_v1_destroy(std::exchange(lock, nullptr));
        zwp_relative_pointer_v1_destroy(std::exchange(mouse, nullptr));
    }

    std::function<void(QPointF)> on_move;
    wl_registry* registry;
    zwp_pointer_constraints_v1* constraints = nullptr;
    zwp_relative_pointer_manager_v1* movements = nullptr;
    zwp_locked_pointer_v1* lock = nullptr;
    zwp_relative_pointer_v1* mouse = nullptr;
};

PointerLock::PointerLock(std::function<void(QPointF)> on_move) {
    if (!QGuiApplication::platformName().startsWith("wayland")) return;
    void* display =
        QGuiApplication::platformNativeInterface()->nativeResourceForIntegration("wl_display");
    if (display != nullptr)
        wayland_ = std::make_unique<Wayland>(static_cast<wl_display*>(display), std::move(on_move));
}

PointerLock::~PointerLock() = default;

void PointerLock::hold(const QWidget& widget) {
    if (!wayland_) return;
    QPlatformNativeInterface& native = *QGuiApplication::platformNativeInterface();
    wayland_->hold(static_cast<wl_surface*>(
                       native.nativeResourceForWindow("surface", widget.window()->windowHandle())),
                   static_cast<wl_pointer*>(native.nativeResourceForIntegration("wl_pointer")));
}

void PointerLock::release() {
    if (wayland_) wayland_->release();
}

bool PointerLock::is_holding() const {
    return wayland_ && wayland_->lock != nullptr;
}

}  // namespace nebula::editor

#else

namespace nebula::editor {

struct PointerLock::Wayland {};

PointerLock::PointerLock(std::function<void(QPointF)> /*on_move*/) {}
PointerLock::~PointerLock() = default;
void PointerLock::hold(const QWidget& /*widget*/) {}
void PointerLock::release() {}
bool PointerLock::is_holding() const {
    return false;
}

}  // namespace nebula::editor

#endif
