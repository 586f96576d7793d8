#include "editor/inspector/motion_card.h"

#include <fmt/core.h>

#include "editor/inspector/field_row.h"
#include "prediction/orbit_lines.h"

namespace nebula::editor {
namespace {

std::string readings_of(const System& system, std::size_t number, double time_scale) {
    const auto shown = [&](double value, Dimension dimension) {
        return format_quantity(value, dimension, system.units);
    };
    const Vec3& at = system.bodies[number].state.position;
    // In one unit, so that it fits on a line.
    const std::string unit = unit_in(shown(length(at), Dimension::length));
    const Vec3 scaled = at / unit_size(unit, Dimension::length).value_or(1);
    std::string text =
        fmt::format("Position  {}, {}, {} {}\n", shown(scaled.x, Dimension::none),
                    shown(scaled.y, Dimension::none), shown(scaled.z, Dimension::none), unit);
    const auto orbits = osculating_orbits(system);
    const auto& orbit = orbits[number];
    if (const Peers peers(system, orbits);
        peers.has(number) && (!orbit || peers.center().size() != 2)) {
        text += "Circles a common center of mass\n\n\n";
    } else if (orbit) {
        const Elements& conic = orbit->elements;
        text += fmt::format("{} {}, eccentricity {:.3f}\n", conic.is_bound() ? "Orbits" : "Passes",
                            center_label(system, orbit->center), conic.eccentricity);
        text += conic.is_bound() ? fmt::format("{} to {} from its center\nOnce around in {}\n",
                                               shown(conic.periapsis(), Dimension::length),
                                               shown(conic.apoapsis(), Dimension::length),
                                               shown(conic.period(orbit->mu), Dimension::time))
                                 : fmt::format("As near as {}, and then away\n\n",
                                               shown(conic.periapsis(), Dimension::length));
    } else if (const auto& perch = system.bodies[number].perch) {
        text += fmt::format("Stands on {}\n\n\n", perch->on);
    } else {
        text += "It is the heaviest, and orbits nothing\n\n\n";
    }
    return text + fmt::format("Time scale  {} a second", shown(time_scale, Dimension::time));
}

}  // namespace

MotionCard::MotionCard(EditorContext& context)
    : context_(context), readings_(make_label({}, "", true)), sliders_(new QWidget) {
    auto* card = new QFrame;
    card->setProperty("role", "section");
    make_column(this)->addWidget(card);
    QVBoxLayout* column = make_column(card, 7);
    readings_->setObjectName("readings");
    readings_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    column->addWidget(make_label("Now, in the running system", "heading"));
    column->addWidget(readings_);
    column->addWidget(sliders_);
    QVBoxLayout* rows = make_column(sliders_);
    const std::array<std::tuple<const char*, Dimension, void (*)(System&, std::size_t, double)>, 3>
        settings{{{"Speed", Dimension::speed, set_speed},
                  {"Mass", Dimension::mass, set_mass},
                  {"Surface gravity", Dimension::acceleration, set_surface_gravity}}};
    for (std::size_t i = 0; i < settings.size(); ++i) {
        const auto [name, dimension, set] = settings[i];
        numbers_[i] =
            new NumberEdit({.range = {0, 1e60}, .dimension = dimension},
                           context.sink([&context, name = name, set = set](const Value& value) {
                               if (const auto body = context.session().selection().body())
                                   context.session().change_motion(
                                       name, *body, [&](System& system, std::size_t number) {
                                           set(system, number, std::get<double>(value));
                                       });
                           }));
        numbers_[i]->setObjectName(QString("live ") + name);
        QLabel* label = make_label(name, "dim");
        label->setFixedWidth(label_width - 7);
        auto* row = new QWidget;
        row->setLayout(make_row({label, numbers_[i]}));
        rows->addWidget(row);
    }
}

void MotionCard::refresh() {
    const Session& session = context_.session();
    setVisible(session.player().playback() && !session.flight().is_planning() &&
               session.selection().body() && context_.now().is_system());
    tick();
}

void MotionCard::tick() {
    const Session& session = context_.session();
    const auto body = session.selection().body();
    if (isHidden() || !body) return;
    sliders_->setVisible(session.player().live_number(*body).has_value());
    if (sliders_->isHidden()) return readings_->setText("It is gone. Stop brings it back.");
    const System system = session.player().simulation().snapshot();
    const std::size_t number = find_body(system, context_.now().system().bodies[*body].name);
    const Body& now = system.bodies[number];
    readings_->setText(qt(readings_of(system, number, session.player().time_scale())));
    const double speed = length(relative_state(system, number).velocity);
    // A scale that followed the speed would hide how that changes along the orbit.
    const auto orbit = osculating_orbits(system)[number];
    if (orbit && session.gesture() == 0)
        numbers_[0]->fix_scale(SliderScale::linear(
            0, std::max(2 * std::sqrt(orbit->mu / length(orbit->state.position)), speed)));
    numbers_[0]->show_value(speed, system.units);
    numbers_[1]->show_value(now.mass, system.units);
    numbers_[2]->show_value(now.radius > 0 ? surface_gravity(now) : 0.0, system.units);
    numbers_[0]->setEnabled(!now.pinned);
    numbers_[2]->setEnabled(now.radius > 0);
    for (const NumberEdit* weight : {numbers_[1], numbers_[2]})
        weight->parentWidget()->setVisible(now.kind != BodyKind::ship);
}

}  // namespace nebula::editor
