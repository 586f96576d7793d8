#include "simulation/making/star_types.h"

#include <array>
#include <vector>

namespace nebula {

double StarType::luminosity() const {
    const double heat = temperature / StarType().temperature;
    return radius * radius * heat * heat * heat * heat;
}

StarType dwarf_star(Random& random, double least_mass, double most_mass) {
    // After Pecaut and Mamajek (2013), rounded.
    constexpr std::array<StarType, 14> dwarfs{{{"M8 V", 0.085, 0.114, 2570},
                                               {"M5 V", 0.16, 0.2, 3060},
                                               {"M3 V", 0.37, 0.36, 3430},
                                               {"M0 V", 0.57, 0.59, 3850},
                                               {"K5 V", 0.7, 0.7, 4440},
                                               {"K0 V", 0.88, 0.81, 5270},
                                               {"G2 V", 1, 1, 5772},
                                               {"G0 V", 1.06, 1.1, 5930},
                                               {"F5 V", 1.33, 1.47, 6550},
                                               {"F0 V", 1.61, 1.73, 7220},
                                               {"A5 V", 1.88, 1.79, 8100},
                                               {"A0 V", 2.18, 2.19, 9700},
                                               {"B8 V", 3.38, 2.86, 12300},
                                               {"B5 V", 4.7, 3.36, 15700}}};
    std::vector<StarType> fitting;
    for (const StarType& type : dwarfs) {
        if (type.mass >= least_mass && type.mass <= most_mass) fitting.push_back(type);
    }
    return fitting.empty() ? dwarfs.front() : fitting[random.below(fitting.size())];
}

StarType red_giant(Random& random) {
    // Like Pollux, and like Arcturus.
    return random.below(2) == 0 ? StarType{"K0 III", 1.9, 9, 4600}
                                : StarType{"K2 III", 1.1, 25, 4290};
}

}  // namespace nebula
