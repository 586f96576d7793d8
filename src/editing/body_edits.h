#pragma once

#include "editing/revision.h"

/// Making, naming and removing bodies. Each function throws InputError, with the reason.
namespace nebula {

/// What the New Body dialog asks for.
struct NewBody {
    std::string name;
    BodyKind kind = BodyKind::planet;
    std::string look;  ///< One of look_names(). Black holes and ships have none.
    std::int64_t seed = 0;
    std::optional<std::int64_t> resolution;
    double radius = 1;
    std::optional<Gradient> gradient;  ///< With none, the look's own.
    double mass = 1;
    std::optional<std::string> around;  ///< For a circular orbit, in place of the state.
    double distance = 1;
    State state;

    bool has_file() const { return kind == BodyKind::planet || kind == BodyKind::star; }
};

/// A body that suits the system, on a free orbit.
NewBody suggest_body(const Revision& revision, std::int64_t seed);

/// Puts it on a free orbit around its host, and makes it a small moon if that has to be.
void fit_to_host(NewBody& body, const Revision& revision);

/// How far from this body there is room for one more orbit.
double free_distance(const Revision& revision, const std::string& around);

/// Why its orbit may not last, or "".
std::string orbit_caution(const NewBody& body, const Revision& revision);

/// Throws InputError unless a new body may have this name, and with `needs_file` a file named after
/// it.
void check_new_name(const Revision& revision, const std::string& name, bool needs_file);

/// The file for a body's planet, beside the system's. It is free unless the name is refused.
FilePath file_for(const Revision& revision, const std::string& name);

/// It becomes the last body.
void add_body(Revision& revision, const NewBody& body);

/// The copy becomes the last body. It has its own planet file, and stands apart.
void duplicate_body(Revision& revision, std::size_t body);

void rename_body(Revision& revision, std::size_t body, const std::string& name);

/// What went around it stays where it is, and its belts go with it.
void delete_body(Revision& revision, std::size_t body, bool with_files);

/// The files in the project's folder that only this body uses, and no other file there names.
std::vector<FilePath> unshared_files(const Revision& revision, std::size_t body);

/// A star alone, in game units.
Document new_system_document(const FilePath& folder);

}  // namespace nebula
