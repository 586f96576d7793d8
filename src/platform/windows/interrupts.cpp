#include "platform/interrupts.h"

#include <atomic>

#include "platform/drafts.h"
#include "platform/windows/win32.h"

namespace nebula {
namespace {

std::atomic<bool> interrupted = false;

/// Windows starts a thread for each Ctrl-C or Ctrl-Break, and for the closing of the console.
BOOL WINAPI on_console_event(DWORD /*event*/) {
    if (!interrupted.exchange(true)) Sleep(interrupt_grace_ms);
    abandon_drafts();
    die_of_interrupt();
    return TRUE;
}

}  // namespace

void catch_interrupts() {
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool was_interrupted() {
    return interrupted;
}

void die_of_interrupt() {
    // The status by which a batch file knows to stop too.
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

}  // namespace nebula
