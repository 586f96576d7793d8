#include "platform/interrupts.h"

#include <atomic>
#include <csignal>
#include <ctime>
#include <initializer_list>

#include "platform/drafts.h"

namespace nebula {
namespace {

std::atomic<int> interrupt = 0;

constexpr itimerspec grace{.it_value = {.tv_nsec = interrupt_grace_ms * 1'000'000L}};
timer_t grace_timer{};

void end_now(int /*signal*/) {
    abandon_drafts();
    die_of_interrupt();
}

void on_signal(int signal) {
    if (interrupt.exchange(signal) == 0) {
        timer_settime(grace_timer, 0, &grace, nullptr);
    } else if (signal != SIGPIPE) {  // A closed pipe signals at every write.
        end_now(signal);
    }
}

}  // namespace

void catch_interrupts() {
    struct sigaction action{};
    sigfillset(&action.sa_mask);
    action.sa_handler = end_now;
    sigaction(SIGRTMIN, &action, nullptr);
    sigevent when_due{};
    when_due.sigev_notify = SIGEV_SIGNAL;
    when_due.sigev_signo = SIGRTMIN;
    timer_create(CLOCK_MONOTONIC, &when_due, &grace_timer);

    action.sa_handler = on_signal;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        struct sigaction inherited{};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN)
            sigaction(signal, &action, nullptr);  // As under nohup.
    }
    std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and is reported.
}

bool was_interrupted() {
    return interrupt != 0;
}

void die_of_interrupt() {
    std::signal(interrupt, SIG_DFL);
    std::raise(interrupt);
}

}  // namespace nebula
