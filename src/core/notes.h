#pragma once

#include <string>
#include <vector>

namespace nebula {

/// Something that a reader tells the user, which is no mistake.
struct Note {
    enum class Kind {
        notice,
        warning,      ///< The result may be wrong.
        not_like_si,  ///< A warning that does not hold once a run has units of its own.
    };
    std::string text;
    Kind kind = Kind::notice;
};

/// Adds each note's text to one of the two lists.
inline void sort_notes(const std::vector<Note>& notes, std::vector<std::string>& notices,
                       std::vector<std::string>& warnings) {
    for (const Note& note : notes)
        (note.kind == Note::Kind::notice ? notices : warnings).push_back(note.text);
}

}  // namespace nebula
