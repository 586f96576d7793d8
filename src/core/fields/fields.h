#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/color.h"
#include "core/fields/dates.h"
#include "core/math/curve.h"
#include "core/math/vec.h"

/// Field tables: each setting is described once, and reading, writing, validation, --set and
/// the reference page all walk that description. field_builder.h makes them from structs.
namespace nebula {

/// The newest version of the file format.
inline constexpr std::int64_t current_format = 1;

enum class FieldType {
    boolean,
    integer,
    number,
    vector,
    text,
    path,
    choice,
    color,
    gradient,
    curve,
    names,
    place,   ///< A longitude and a latitude.
    places,  ///< One or more of those, held as a Curve.
    lines    ///< Any texts, held as Names.
};

/// One name, or a list of several.
using Names = std::vector<std::string>;

/// A choice is held as its name.
using Value = std::variant<bool, std::int64_t, double, Vec3, std::string, Color, Gradient, Curve,
                           Names, Vec2>;

struct Range {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    bool excludes_low = false;
};

struct Field {
    std::string key;
    FieldType type = FieldType::number;
    std::string help;
    Range range;
    std::optional<Range> slider;
    Dimension dimension = Dimension::none;
    std::vector<std::string> choices;  ///< For a number, the words that it may be instead.
    bool or_vector = false;            ///< A number that may be three instead.
    bool in_radii = false;             ///< A length that, with no unit, is in the planet's radii.
    bool is_moment = false;            ///< A time on the clock, which may be typed as a date.
    bool required = false;
    bool rare = false;         ///< A new file leaves it out while it has its default.
    std::string alternatives;  ///< Fields that share this name exclude each other.
    std::string condition;     ///< In words, when it applies; empty for always.

    // The pointers are to the struct that the field's table describes.
    std::function<bool(const void*)> applies;
    std::function<std::optional<Value>(const void*)> get;  ///< Nothing when left out.
    std::function<void(void*, const Value&)> set;

    /// Of the units that it may be typed with.
    Dimension typed_dimension() const { return in_radii ? Dimension::length : dimension; }
};

/// Reads a number for a field, as parse_quantity() does. `radius` is the planet's in meters, or 0
/// where there is none.
double parse_number_for(const Field& field, std::string_view text, Units units, double radius,
                        const Epoch& epoch = {});

struct Table;

/// A table inside a table: [ocean], [[layer]], orbit = {...}.
struct Section {
    std::string key;
    const Table* table = nullptr;
    bool repeated = false;
    std::function<void*(void*)> add;
    std::function<std::vector<const void*>(const void*)> items;
    std::size_t most = 1;  ///< The limit on a repeated section's items.
    /// To one owner from another. Empty where the fields are the owner's own.
    std::function<void(void*, const void*)> copy;
};

struct Table {
    std::string help;
    std::vector<Field> fields;
    std::vector<Section> sections;
    const void* defaults = nullptr;  ///< The struct as it is with every key left out.
    bool written_inline = false;     ///< As key = { ... }, rather than under a header.
    bool writes_defaults = false;    ///< Whether a new file spells out keys that it could omit.
    /// For a whole file: the radius by which a new one gives its lengths units, or 0 to leave them
    /// bare.
    double (*radius_for_units)(const void*) = nullptr;

    const Field* field(std::string_view key) const;
    const Section* section(std::string_view key) const;
    std::vector<std::string> keys() const;
};

/// The way to a setting, with list items counted from 0: {"body", "2", "mass"}.
using KeyPath = std::vector<std::string>;

KeyPath extended(KeyPath path, const std::string& key);

/// Of a section's item, or of the section itself where it is not repeated.
KeyPath item_path(const KeyPath& parent, const Section& section, std::size_t index);

/// Settings that are wrong together. The document turns the path into a line and column.
struct Conflict {
    KeyPath path;
    std::string message;
};

/// Whether two structs that `table` describes say the same. Files that they name are not compared.
bool same_settings(const Table& table, const void* a, const void* b);
bool same_settings(const Section& section, const void* a, const void* b);

/// What a field takes, to follow "choose": "a whole number from 0 to 16".
std::string describe_allowed(const Field& field);

/// Whether a longitude and a latitude are in range.
bool is_place(const Vec2& place);

/// Whether a value of the field's own type is in range. NaN and infinity never are.
bool accepts(const Field& field, const Value& value);

}  // namespace nebula
