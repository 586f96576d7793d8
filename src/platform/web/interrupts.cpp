#include "platform/interrupts.h"

// No signal reaches WebAssembly.
namespace nebula {

void catch_interrupts() {}

bool was_interrupted() {
    return false;
}

void die_of_interrupt() {}

}  // namespace nebula
