#include "export/tables.h"

#include <iterator>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "document/csv/csv_cells.h"
#include "population/models/prop_models.h"

namespace nebula {

void append_scattered_row(std::string& text, const ScatterKind& kind, const Scattered& prop,
                          double radius) {
    const Vec3 p = prop.position() * radius;
    const glm::quat q(glm::quat_cast(prop.axes()));
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n",
                   scattered_group, csv_text_cell(kind.name), p.x, p.y, p.z, prop.size / 2, q.x,
                   q.y, q.z, q.w, static_cast<float>(prop.size / kind.size), prop.size,
                   scattered_mesh_name(kind, prop.id), prop.id);
}

void append_state_row(std::string& text, double time, std::string_view name, double gm,
                      double radius, const State& state) {
    const auto& [p, v] = state;
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{},{},{}\n", time,
                   csv_text_cell(name), gm, radius, p.x, p.y, p.z, v.x, v.y, v.z);
}

void append_event_row(std::string& text, const Event& event, const Simulation& simulation) {
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{}\n", event.time, name_of(event.kind),
                   csv_text_cell(simulation.name(event.body)),
                   csv_text_cell(simulation.name(event.other)), event.distance());
}

void append_prop_row(std::string& text, const Population& population, const PlacedElement& element,
                     const Prop& prop, double radius, double days) {
    const ElementSettings& settings = element.settings;
    const Pose pose = population.pose(element, prop, days);
    const Vec3 p = pose.position * radius;
    const glm::quat q(glm::quat_cast(pose.axes));
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n",
                   csv_text_cell(population.groups[element.group].name),
                   csv_text_cell(settings.name), p.x, p.y, p.z, prop.radius * radius, q.x, q.y, q.z,
                   q.w, prop.scale, settings.size * prop.scale * radius,
                   csv_text_cell(mesh_name(settings, choose_mesh(settings, prop.id))), prop.id);
}

}  // namespace nebula
