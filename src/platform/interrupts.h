#pragma once

namespace nebula {

/// Work gets this long to stop by itself. Some of it, such as the forces in a huge crowd, cannot.
inline constexpr int interrupt_grace_ms = 250;

/// Makes Ctrl-C set was_interrupted(), so that the work can stop by itself and leave no temporary
/// file. A second one, or the end of the grace, removes those files and ends the program at once.
void catch_interrupts();
bool was_interrupted();

/// Ends the process by the signal that it caught, which lets a shell loop around it stop too.
void die_of_interrupt();

}  // namespace nebula
