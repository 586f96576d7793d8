#pragma once

namespace nebula {

/// The first time at which `happened` holds, given that it does at the end and not at the start.
template <class Test>
double bisect(double start, double end, const Test& happened, int rounds = 64) {
    for (int round = 0; round < rounds; ++round) {
        const double middle = start + (end - start) / 2;
        if (middle == start || middle == end) break;
        (happened(middle) ? end : start) = middle;
    }
    return end;
}

}  // namespace nebula
