// What the worker calls, and how it is called back. The editor has a thread of its own, since the
// worker's must stay free to serve files and to start threads.

#include <thread>

#include <emscripten/em_asm.h>
#include <emscripten/emscripten.h>

#include "web/core/editor.h"

namespace {

nebula::web::Link& link_to_page() {
    // It waits, so the worker can read the bytes and the files that a message names.
    static nebula::web::Link link(
        [](const std::string& message, std::span<const std::uint8_t> bytes) {
            MAIN_THREAD_EM_ASM(
                { Module.receive(UTF8ToString($0), $1, $2); }, message.c_str(), bytes.data(),
                bytes.size());
        });
    return link;
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void nebula_post(const char* message) {
    link_to_page().post(message);
}

int main() {
    std::thread([] { nebula::web::run_editor(link_to_page(), "/"); }).detach();
}
