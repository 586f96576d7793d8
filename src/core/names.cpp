#include "core/names.h"

#include <array>

namespace nebula {

std::string make_name(Random& random) {
    constexpr std::array starts{"Al",  "Ar",  "Bel", "Cal",  "Cor", "Dar", "El",
                                "Fen", "Gal", "Hal", "Il",   "Jor", "Kes", "Lum",
                                "Mar", "Mir", "Nor", "Ol",   "Or",  "Per", "Quil",
                                "Ros", "Sel", "Tal", "Ther", "Ul",  "Vel", "Zan"};
    constexpr std::array middles{"", "", "", "an", "ar", "en", "er", "id", "im", "ol", "or", "un"};
    constexpr std::array ends{"a",   "ia", "is",  "on",  "os",  "us", "ea",
                              "eth", "ix", "une", "ara", "ion", "o",  "yr"};
    std::string name = starts[random.below(starts.size())];
    name += middles[random.below(middles.size())];
    return name + ends[random.below(ends.size())];
}

}  // namespace nebula
