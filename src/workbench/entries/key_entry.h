#pragma once

#include "editing/edits/written_units.h"
#include "workbench/workbench.h"

/// What the inspector shows for a key or a list of a file, and what typing there does.
namespace nebula {

/// With its range, its units and its place in the file.
std::string help_for(const Field& field, const Address& key);
/// For a number that is left out.
const char* placeholder_for(const Field& field);
Units units_of_key(const Revision& revision, const Address& key);
/// Whether it differs from a default that it may go back to.
bool can_reset(const Field& field, const Place& owner);

/// With no value, it goes back to its default. Throws InputError.
void set_key(Session& session, const Address& key, const std::optional<Value>& value,
             const std::optional<UnitNames>& typed_units = {});

/// A list to choose from.
struct KeyChoices {
    Names texts;
    std::vector<std::optional<Value>> values;
    std::size_t chosen = 0;
};
bool has_choices(const Revision& revision, const Address& key, const Field& field);
/// `value` is what holds now, and `implied` whether the file leaves it out.
KeyChoices choices_for(const Revision& revision, const Address& key, const Field& field,
                       const std::optional<Value>& value, bool implied);

std::optional<Value> typed_text(const Field& field, const std::string& typed);

/// Places are text, since handles are the usual way to change them: "10, 20; 11, 20.5".
std::string places_text(const std::optional<Value>& value);
/// Both throw InputError.
Value typed_places(const Field& field, const std::string& typed);
Value typed_place(const std::string& typed);

Blend blend_of_key(const Place& owner, const Field& gradient);
/// Of a maneuver's change of velocity. Nothing for other vectors.
std::optional<std::array<const char*, 3>> axis_labels_in(const Place& owner);

/// A repeated section, or with a ship only that one's maneuvers.
struct KeyList {
    Address address;
    std::string ship;

    struct Item {
        std::size_t number = 0;  ///< In the file.
        std::string text;
        std::optional<bool> enabled;
        std::optional<Gradient> gradient;
    };
    std::string title() const;
    std::vector<Item> items(const Session& session) const;

    // By the items' numbers. Each returns whether it was done.
    bool add(Workbench& bench) const;
    bool remove(Workbench& bench, std::size_t number) const;
    bool move(Workbench& bench, std::size_t from, std::size_t to) const;
    bool enable(Workbench& bench, std::size_t number, bool on) const;
};

/// Adds or removes a table that may be left out.
void switch_table(Workbench& bench, const Address& table, bool on);

}  // namespace nebula
