#include "import/catalogue/catalogue_file.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "core/text.h"
#include "document/source_map.h"
#include "import/draft.h"

namespace nebula {
namespace {

using Kind = CatalogueEntry::Kind;

constexpr int deepest_nesting = 16;
constexpr std::size_t most_entries = 1000;

/// A modified Julian day is this much less.
constexpr double modified_day_zero = 2400000.5;

constexpr std::array<std::string_view, 15> number_tags{
    "mass",         "radius",      "period",         "semimajoraxis", "separation",
    "eccentricity", "inclination", "periastron",     "ascendingnode", "longitude",
    "meananomaly",  "transittime", "periastrontime", "maximumrvtime", "epoch"};

std::string text_in(const pugi::xml_node& node) {
    return std::string(trim(node.child_value()));
}

std::optional<Kind> kind_of(const pugi::xml_node& node) {
    const std::string_view tag = node.name();
    if (tag == "binary") return Kind::binary;
    if (tag == "star") return Kind::star;
    if (tag == "planet" || tag == "satellite" || tag == "asteroid") return Kind::planet;
    return std::nullopt;
}

/// Some free planets are wrapped in a star of the same name, of which nothing else is said.
pugi::xml_node unwrapped(const pugi::xml_node& node) {
    const pugi::xml_node planet = node.child("planet");
    const std::string name = text_in(node.child("name"));
    const bool is_wrapper = kind_of(node) == Kind::star && !node.child("mass") && !name.empty() &&
                            text_in(planet.child("name")) == name &&
                            !planet.next_sibling("planet") && !planet.child("period") &&
                            !planet.child("semimajoraxis");
    return is_wrapper ? planet : node;
}

class CatalogueReader {
public:
    CatalogueReader(const std::string& source, const std::string& text)
        : source_(source), lines_(text) {
        const pugi::xml_parse_result result = document_.load_buffer(text.data(), text.size());
        if (result) return;
        throw InputError(locate(result.offset),
                         fmt::format("this is not valid XML ({}); mend it, or download it again",
                                     ascii_lowercase(result.description())));
    }

    CatalogueEntry read(const std::optional<std::string>& wanted) {
        const pugi::xml_node system = choose_system(wanted);
        system_name_ = text_in(system.child("name"));
        if (system_name_.empty()) system_name_ = "System";
        distance_ = parse_number(system.child_value("distance"));
        return read_entry(system, Kind::system, 0);
    }

private:
    Location locate(std::ptrdiff_t offset) const {
        return lines_.locate(source_,
                             static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
    }
    Location locate(const pugi::xml_node& node) const { return locate(node.offset_debug() - 1); }

    pugi::xml_node choose_system(const std::optional<std::string>& wanted) const {
        const pugi::xml_node list =
            document_.child("system") ? document_.root() : document_.document_element();
        std::vector<std::string> names;
        for (const pugi::xml_node& system : list.children("system")) {
            names.push_back(text_in(system.child("name")));
            for (const pugi::xml_node& name : system.children("name")) {
                if (wanted && ascii_lowercase(text_in(name)) == ascii_lowercase(trim(*wanted)))
                    return system;
            }
        }
        if (names.empty())
            throw InputError({source_}, "there is no <system> at the top of this XML file");
        if (wanted) {
            throw InputError({source_}, fmt::format("no system here is named {}; {}",
                                                    quote(*wanted), suggest(*wanted, names)));
        }
        if (names.size() == 1) return list.child("system");
        throw InputError({source_}, fmt::format("this file holds {} systems; import one system's "
                                                "own file, or name one with --system",
                                                names.size()));
    }

    std::optional<double> number_in(const pugi::xml_node& node, std::string_view text) const {
        if (trim(text).empty()) return std::nullopt;
        if (const auto number = parse_number(text); number && std::abs(*number) < 1e20)
            return number;
        throw InputError(locate(node),
                         fmt::format("<{}> has {}; write a plain number, with a decimal point",
                                     node.name(), quote(trim(text))));
    }

    void read_number(const pugi::xml_node& node, CatalogueEntry& entry) const {
        const std::string tag = node.name();
        const std::string unit = ascii_lowercase(node.attribute("unit").value());
        Measurement found{number_in(node, node.child_value()),
                          number_in(node, node.attribute("lowerlimit").value()),
                          number_in(node, node.attribute("upperlimit").value())};
        if (!found.value && !found.lower_limit && !found.upper_limit) return;
        // An arcsecond at a parsec is an au. One that is given in au is the better.
        const bool is_angle = tag == "separation" && unit == "arcsec";
        if (is_angle && !distance_) return;
        for (auto* number : {&found.value, &found.lower_limit, &found.upper_limit}) {
            if (*number && is_angle) **number *= *distance_;
            // Some that are marked so are whole Julian days all the same.
            if (*number && unit == "mjd" && **number < 1e6) **number += modified_day_zero;
        }
        if (tag == "separation" && !is_angle) entry.numbers.erase(tag);
        entry.numbers.emplace(tag, found);
        if (tag == "mass")
            entry.mass_is_minimum = std::string_view(node.attribute("type").value()) == "msini";
    }

    CatalogueEntry read_entry(const pugi::xml_node& node, Kind kind, int depth) {
        CatalogueEntry entry{.kind = kind,
                             .where = locate(node),
                             .name = text_in(node.child("name")),
                             .spectral_type = text_in(node.child("spectraltype"))};
        if (depth > deepest_nesting || ++entries_ > most_entries) {
            throw InputError(
                entry.where,
                fmt::format("this system has over {} parts, or nests them over {} deep",
                            most_entries, deepest_nesting));
        }
        if (entry.name.empty()) entry.name = system_name_ + (kind == Kind::planet ? " planet" : "");
        if (kind == Kind::star || kind == Kind::planet)
            entry.name = names_.emplace_back(unused_name(entry.name, names_));
        for (pugi::xml_node child : node.children()) {
            if (kind == Kind::system) child = unwrapped(child);
            if (const auto inner = kind_of(child)) {
                (inner == Kind::planet ? entry.planets : entry.members)
                    .push_back(read_entry(child, *inner, depth + 1));
            } else if (std::string_view(child.name()) == "list") {
                entry.lists.push_back(text_in(child));
            } else if (std::ranges::count(number_tags, std::string_view(child.name())) > 0) {
                read_number(child, entry);
            }
        }
        check_members(entry, node.name());
        return entry;
    }

    static void check_members(const CatalogueEntry& entry, const char* tag) {
        const std::size_t count = entry.members.size();
        if (entry.kind == Kind::system && count == 0 && entry.planets.empty())
            throw InputError(entry.where, "this <system> has no <star>, <binary> or <planet>");
        if (entry.kind == Kind::binary ? count == 2 : count <= (entry.kind == Kind::system ? 1 : 0))
            return;
        throw InputError(entry.where,
                         fmt::format("this <{}> holds {} of <star> and <binary>; put them two to a "
                                     "<binary>, with one of those or one <star> in the <system>",
                                     tag, count));
    }

    std::string source_;
    LineIndex lines_;
    pugi::xml_document document_;
    std::string system_name_;
    std::optional<double> distance_;  ///< In parsecs.
    std::vector<std::string> names_;
    std::size_t entries_ = 0;
};

}  // namespace

std::optional<double> CatalogueEntry::number(const std::string& tag) const {
    const auto found = numbers.find(tag);
    if (found == numbers.end()) return std::nullopt;
    const auto& [value, low, high] = found->second;
    return !value && low && high ? (*low + *high) / 2 : value;
}

bool CatalogueEntry::is_listed(const std::string& list) const {
    return std::ranges::count(lists, list) > 0;
}

CatalogueEntry read_catalogue(const std::string& source, const std::string& text,
                              const std::optional<std::string>& wanted) {
    return CatalogueReader(source, text).read(wanted);
}

}  // namespace nebula
