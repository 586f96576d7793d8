#pragma once

namespace nebula {

/// Makes Ctrl-C set was_interrupted(), so that the work can stop by itself and leave no temporary
/// file. A second one, or a quarter of a second, removes those files and ends the program at once.
void catch_interrupts();
bool was_interrupted();

/// Ends the process by the signal that it caught, which lets a shell loop around it stop too.
void die_of_interrupt();

}  // namespace nebula
