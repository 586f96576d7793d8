#pragma once

#include "editing/edits/written_units.h"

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
    Names around;  ///< What it circles. With none, it has the state.
    std::optional<double> distance;
    State state;

    /// Those to write "radius", "mass", "distance", "position" and "velocity" in.
    std::map<std::string, UnitNames> units;

    bool has_file() const { return kind == BodyKind::planet || kind == BodyKind::star; }
};

/// `stem`, or that with a number, so that no body and no file has it.
std::string free_name(const Revision& revision, const std::string& stem);

/// How far from this body there is room outside all that goes around it.
double free_distance(const Revision& revision, const std::string& around);

/// A pinned body cannot swing about with a heavy companion, so it is set free when it gets one.
std::optional<std::size_t> body_to_unpin(const Revision& revision, const NewBody& body);

/// Throws InputError unless a new body may have this name, and with `needs_file` a file named after
/// it.
void check_new_name(const Revision& revision, const std::string& name, bool needs_file);

/// The file for a body's planet, beside the system's. It is free unless the name is refused.
FilePath file_for(const Revision& revision, const std::string& name);

/// It becomes the last body. With a heavy companion, the system as a whole does not start to drift.
void add_body(Revision& revision, const NewBody& body);

/// The copy becomes the last body. It has its own planet file, and stands apart.
void duplicate_body(Revision& revision, std::size_t body);

void rename_body(Revision& revision, std::size_t body, const std::string& name);

/// What went around it stays where it is, and its belts and swarms go with it.
void delete_body(Revision& revision, std::size_t body, bool with_files);

/// The files in the project's folder that only this body uses, and no other file there names.
std::vector<FilePath> unshared_files(const Revision& revision, std::size_t body);

/// A star alone: one of game size, or in SI units the Sun.
Document new_system_document(const FilePath& folder, Units units = Units::game);

}  // namespace nebula
