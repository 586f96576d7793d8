#include "simulation/model/event.h"

#include <algorithm>
#include <tuple>

namespace nebula {

void sort_events(std::vector<Event>& events, double direction) {
    std::ranges::sort(events, {}, [&](const Event& event) {
        return std::tuple(event.time * direction, event.body, event.kind, event.other);
    });
}

}  // namespace nebula
