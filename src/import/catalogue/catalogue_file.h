#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/errors.h"

/// The XML of the Open Exoplanet Catalogue, as a tree of plain values.
namespace nebula {

inline constexpr const char* retracted_list = "Retracted planet candidate";

struct Measurement {
    std::optional<double> value;
    std::optional<double> lower_limit;
    std::optional<double> upper_limit;
};

struct CatalogueEntry {
    /// Moons and asteroids count as planets.
    enum class Kind { system, binary, star, planet };

    Kind kind = Kind::system;
    Location where;
    std::string name;  ///< Each star and planet has its own.
    std::string spectral_type;
    std::vector<std::string> lists;  ///< Such as "Controversial".
    bool mass_is_minimum = false;

    /// By tag, in the catalogue's units. A separation is in au, and times are Julian days.
    std::map<std::string, Measurement> numbers;

    /// Stars and binaries: two in a binary, and at most one in a system.
    std::vector<CatalogueEntry> members;
    std::vector<CatalogueEntry> planets;

    /// Its value, or else the middle of its two limits.
    std::optional<double> number(const std::string& tag) const;
    bool is_listed(const std::string& list) const;
};

/// The file's system. If it holds several, `wanted` must be one of a system's names. Throws
/// InputError.
CatalogueEntry read_catalogue(const std::string& source, const std::string& text,
                              const std::optional<std::string>& wanted);

}  // namespace nebula
