#include <fmt/core.h>

#include "web/core/controls/sheet.h"
#include "workbench/entries/point_entry.h"

namespace nebula::web {
namespace {

/// For a control that is dragged. `read` gives the value that an event stands for, if any.
Sheet::Handler feeding(const ValueSink& sink,
                       const std::function<std::optional<Value>(const Json&)>& read) {
    return [sink, read](const Json& event) {
        const std::string verb = event.value("verb", "");
        if (verb == "begin") return sink.begin();
        if (verb == "end") return sink.end(true);
        try {
            if (const auto value = read(event)) sink.set(*value);
        } catch (const InputError& error) {
            sink.refuse(error.what());
        }
    };
}

std::optional<Value> edited_gradient(Gradient stops, Blend blend, const Json& event) {
    if (!event.contains("index")) {
        const double from = event.at("from");
        return with_stop(stops, event.at("x"), color_at(stops, blend, static_cast<float>(from)));
    }
    const std::size_t index = event.at("index");
    if (index >= stops.size()) return std::nullopt;
    if (event.contains("color")) {
        stops[index].color = parse_color(event.at("color").get<std::string>()).value();
        return stops;
    }
    const Color held = stops[index].color;
    stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(index));
    if (event.at("verb") != "remove") return with_stop(stops, event.at("x"), held);
    return stops.empty() ? std::nullopt : std::optional<Value>(stops);
}

std::optional<Value> edited_curve(Curve curve, const Json& event) {
    if (event.at("verb") == "remove")
        return remove_point(curve, event.at("index")) ? std::optional<Value>(curve) : std::nullopt;
    const Vec2 heights = plotted_heights(curve);
    const auto index =
        event.contains("index")
            ? event.at("index").get<std::size_t>()
            : insert_point(curve, plotted_point({event.at("from").get<double>(), 0}, heights));
    if (!index) return std::nullopt;
    move_point(curve, *index,
               plotted_point({event.at("x").get<double>(), event.at("y").get<double>()}, heights));
    return curve;
}

}  // namespace

Json sampled_colors(const Gradient& gradient, Blend blend) {
    constexpr int steps = 63;
    Json colors = Json::array();
    for (int i = 0; i <= steps; ++i)
        colors.push_back(to_hex(color_at(gradient, blend, static_cast<float>(i) / steps)));
    return colors;
}

Json Sheet::number_part(const std::string& id, const std::string& owner, std::size_t part,
                        const std::string& label, const NumberControl& spec) {
    NumberEntry entry{.field = spec.field,
                      .unit = units_[owner][part],
                      .radius = spec.radius,
                      .epoch = spec.epoch};
    entry.set_units(spec.units);
    units_[owner][part] = entry.unit;
    const double now = entry.number_of(spec.value);
    const auto scale = !spec.slides ? std::nullopt
                       : spec.scale ? spec.scale
                                    : SliderScale::of(spec.field, now);
    Json node{{"label", label},
              {"text", entry.text_of(spec.value)},
              {"placeholder", spec.placeholder},
              {"implied", spec.implied}};
    if (scale) node["share"] = std::clamp(scale->share_of(now), 0.0, 1.0);
    const auto read = [this, entry, scale, owner, part, on_clear = spec.on_clear](
                          const Json& event) mutable -> std::optional<Value> {
        if (event.contains("x"))
            return scale ? std::optional(entry.slid_to(*scale, event.at("x"))) : std::nullopt;
        const std::string typed = event.at("text");
        if (on_clear && typed.find_first_not_of(' ') == std::string::npos) {
            on_clear();
            return std::nullopt;
        }
        Value value = entry.read(typed);
        units_[owner][part] = entry.unit;
        return value;
    };
    return control("entry", id, std::move(node), feeding(spec.sink, read));
}

Json Sheet::number(const std::string& id, const std::string& label, const NumberControl& spec) {
    return number_part(id, id, 0, label, spec);
}

Json Sheet::vector(const std::string& id, const std::string& label, const NumberControl& spec,
                   const std::optional<std::array<const char*, 3>>& axes) {
    const Vec3 whole = spec.value ? std::get<Vec3>(*spec.value) : Vec3(0);
    Nodes parts;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto axis = static_cast<int>(i);
        NumberControl part{
            part_of_vector(spec.field), whole[axis], spec.sink, spec.units, spec.implied, false};
        part.sink.set = [whole, axis, set = spec.sink.set](const Value& value) {
            Vec3 changed = whole;
            changed[axis] = std::get<double>(value);
            set(changed);
        };
        const std::string name = axes ? (*axes)[i] : std::string(1, "xyz"[i]);
        Json node = number_part(id + '.' + std::to_string(i), id, i,
                                fmt::format("{} {}", label, name), part);
        parts.push_back(axes ? box("row", {text(name, "dim axis"), node}) : node);
    }
    const bool has_units = spec.units == Units::si && spec.field.dimension != Dimension::none &&
                           spec.field.dimension != Dimension::angle;
    return box(axes || has_units ? "column tight" : "row tight", parts);
}

Json Sheet::color(const std::string& id, const std::string& label,
                  const std::optional<Color>& shown, bool implied, const ValueSink& sink) {
    return control("color", id,
                   {{"label", label},
                    {"color", to_hex(shown.value_or(color_of(0x808080)))},
                    {"implied", implied || !shown}},
                   feeding(sink, [](const Json& event) -> std::optional<Value> {
                       return parse_color(event.at("color").get<std::string>());
                   }));
}

Json Sheet::gradient(const std::string& id, const std::string& label, const Gradient& stops,
                     Blend blend, const ValueSink& sink) {
    Json points = Json::array();
    for (const GradientStop& stop : stops)
        points.push_back({{"x", stop.position}, {"y", 0}, {"color", to_hex(stop.color)}});
    return control("gradient", id,
                   {{"label", label}, {"points", points}, {"colors", sampled_colors(stops, blend)}},
                   feeding(sink, std::bind_front(edited_gradient, stops, blend)));
}

Json Sheet::curve(const std::string& id, const std::string& label,
                  const std::optional<Curve>& points, const ValueSink& sink) {
    const Curve shown = points.value_or(Curve{{0, 0}, {1, 1}});
    const Vec2 heights = plotted_heights(shown);
    const auto share_of = [&](double height) {
        return (height - heights.x) / (heights.y - heights.x);
    };
    Json node{{"label", label}, {"implied", !points}};
    for (const Vec2& point : shown)
        node["points"].push_back({{"x", point.x}, {"y", share_of(point.y)}});
    const Spline spline(shown);
    for (int i = 0; i <= 50; ++i) node["line"].push_back(share_of(spline(i / 50.0)));
    return control("curve", id, std::move(node),
                   feeding(sink, std::bind_front(edited_curve, shown)));
}

}  // namespace nebula::web
