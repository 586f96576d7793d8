#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/notes.h"
#include "orbit/state.h"
#include "simulation/model/system_settings.h"

/// A system on its way into a file. It is kept as text, so that quantities keep readable units.
namespace nebula {

struct DraftBody {
    std::string name;
    BodyKind kind = BodyKind::planet;
    std::vector<std::string> lines;  ///< Of TOML, after the name and the kind.
    std::optional<State> state;      ///< Unless a line gives it an orbit.
};

/// What an import had to assume. Bodies with the same assumption share a sentence.
class Assumptions {
public:
    void add(const std::string& sentence) { entries_.push_back({{sentence}, {}}); }

    /// The bodies' names take the place of the {} in `sentence`.
    void add(const std::string& sentence, const std::string& body);
    void warn(const std::string& sentence, const std::string& body);

    std::vector<Note> notes() const;

private:
    struct Entry {
        Note note;
        std::vector<std::string> bodies;
    };
    void add_body(const Note& note, const std::string& body);

    std::vector<Entry> entries_;
};

struct DraftSystem {
    std::string name;
    std::string origin;  ///< Where the data came from, to follow "Imported from".
    std::vector<DraftBody> bodies;
    Assumptions assumptions;
    std::optional<std::string> epoch;
};

struct ImportedSystem {
    std::string name;
    std::string text;  ///< A system file, with the notices and warnings as comments.
    std::vector<std::string> notices;
    std::vector<std::string> warnings;
};

/// `radius = "6371 km"`, to ten digits.
std::string quantity_key(std::string_view key, double number, std::string_view unit);

/// Wrapped, with a dash before each.
std::string as_comments(const std::vector<Note>& notes);

/// The name, or if a body has it already, the name and a number.
std::string unused_name(const std::string& name, const std::vector<std::string>& taken);

ImportedSystem write_draft(const DraftSystem& draft);

}  // namespace nebula
