#include "desktop/desktop_host.h"

#include "core/work/thread_queue.h"
#include "platform/graphics/headless_context.h"

namespace nebula {

Host desktop_host(std::function<void()> wake) {
    return {start_thread_queue, [] { return std::make_unique<HeadlessContext>(); },
            std::move(wake)};
}

}  // namespace nebula
