#include "planet/settings/atlas_settings.h"

#include "core/fields/field_builder.h"

namespace nebula {
namespace {

Names name_kinds() {
    return {"place", "sea", "land", "range", "river", "lake"};
}

}  // namespace

std::string name_of(NameKind kind) {
    return name_kinds().at(static_cast<std::size_t>(kind));
}

const Table& atlas_settings_table() {
    static const Table name = make_table<GivenName>(
        "A name of your own. It takes the place of the made-up one of its kind that is nearest.",
        {field("name", &GivenName::name,
               "The text on the map. An empty one only removes the made-up name.")
             .required(),
         field("kind", &GivenName::kind,
               "What it names. A place gets a dot, and a chart of its climate.", name_kinds()),
         field("longitude", &GivenName::longitude, "Where it is, east of longitude 0.")
             .range(-360, 360)
             .slider(-180, 180)
             .unit(Dimension::angle)
             .required(),
         field("latitude", &GivenName::latitude, "Where it is, north of the equator.")
             .range(-90, 90)
             .unit(Dimension::angle)
             .required()});
    static const Table table = make_table<AtlasSettings>(
        "The names on the planet's atlas.",
        {field("made_up_names", &AtlasSettings::made_up_names,
               "Whether what you have not named gets a made-up name."),
         field("seed", &AtlasSettings::seed, "Another seed gives other made-up names.").range(0)},
        {section("name", &AtlasSettings::names, name, 5000)});
    return table;
}

}  // namespace nebula
