#include "web/core/panels/dock_panels.h"

#include "core/math/places.h"
#include "editing/inspect/labels.h"
#include "web/core/picture/overlay.h"
#include "workbench/files/exports.h"
#include "workbench/files/projects.h"
#include "workbench/panels/planet_panels.h"

namespace nebula::web {
namespace {

std::string picture_name(const LibraryItem& item) {
    return (item.file ? "file " : "preset ") + item.name;
}

Vec2 place_in(const Json& event) {
    return {event.at("x").get<double>(), event.at("y").get<double>()};
}

Shapes chart_shapes(const Chart& chart) {
    using enum Chart::Role;
    Shapes shapes;
    for (const Chart::Line& line : chart.lines) {
        const std::string color =
            line.role == rule ? "#2e323c"
            : line.role == cursor
                ? "#959cad"
                : shaded(curve_color(line.color), line.role == prediction ? 0.85F : 1.1F);
        line.points.size() == 1 ? shapes.circle(line.points.front(), 3.5, {.fill = color})
                                : shapes.line(line.points, {color, line.role == curve        ? 2.2
                                                                   : line.role == prediction ? 1.3
                                                                                             : 1});
    }
    for (const Chart::Word& word : chart.words)
        shapes.word(word.at, word.text,
                    word.color ? shaded(curve_color(*word.color), 1.2F) : "#959cad", word.anchor);
    return shapes;
}

}  // namespace

void LibraryPanel::relist() {
    listed_for_ = bench_.session().project().shared_now();
    items_ = list_library(*listed_for_);
    lacks_pictures_ = true;
    if (std::exchange(generation_, bench_.generation()) != bench_.generation())
        shows_presets_ = presets_come_first(*listed_for_, items_);
}

Json LibraryPanel::card(Sheet& sheet, const LibraryItem& item) {
    const std::string name = picture_name(item);
    const auto body = bench_.session().selection().body();
    Json node = sheet.button(name, item.file ? item.name : label_of(item.name),
                             [this, item] { use_library_item(bench_, item, item.role); });
    node["image"] = name;
    node["look"] = "thumbnail";
    if (!item.file) return with(node, "help", "Makes the selected body a new planet of this kind.");
    node["on"] = body && is_attached(bench_.now(), *body, item);
    std::vector<Command> uses;
    uses.reserve(library_uses.size() + 1);
    for (const auto& [label, use] : library_uses)
        uses.push_back({.text = label,
                        .run = [this, item, role = use] { use_library_item(bench_, item, role); }});
    uses.push_back({.text = "Open by itself",
                    .run = [this, item] { open_project(bench_, item.file->document.path()); }});
    Json menu = commands_.menu_of(sheet, name, "More for " + item.name, uses);
    menu["icon"] = "more";
    menu["look"] = "tool";
    return box("with-menu", {node, menu});
}

Json LibraryPanel::describe(Sheet& sheet, bool is_calm) {
    const Session& session = bench_.session();
    if (generation_ != bench_.generation() ||
        (listed_for_ != session.project().shared_now() && !session.is_dragging()))
        relist();
    std::vector<LibraryItem> shown;
    for (const std::string_view group : library_groups) {
        if ((group == "Presets") == shows_presets_)
            std::ranges::copy_if(items_, std::back_inserter(shown),
                                 [&](const LibraryItem& item) { return group_of(item) == group; });
    }
    if (lacks_pictures_ && is_calm && !thumbnails_.is_busy()) {
        thumbnails_.order(listed_for_, shown);
        lacks_pictures_ = false;
    }
    thumbnails_.update();
    Nodes cards;
    for (const LibraryItem& item : shown) {
        const Image* image = thumbnails_.find(item);
        if (image != nullptr && sent_[picture_name(item)] != image->bytes) {
            sent_[picture_name(item)] = image->bytes;
            send_image(link_, picture_name(item), *image);
        }
        cards.push_back(card(sheet, item));
    }
    if (cards.empty()) cards.push_back(text("This project has no planet files.", "dim"));
    const auto choose = [this](std::size_t shelf) {
        shows_presets_ = shelf == 0;
        lacks_pictures_ = true;
    };
    return box("library", {with(sheet.choice("shelf", "Shelf", {"Presets", "Project"},
                                             shows_presets_ ? 0 : 1, choose),
                                "look", "tabs"),
                           box("shelf", cards)});
}

void MapPanel::act(const Json& event) {
    const std::string verb = event.at("verb");
    Sculptor& sculptor = bench_.session().sculptor();
    if (verb == "release") return sculptor.release();
    if (verb == "size") {
        size_ = max(place_in(event), 2.0);
        scale_ = event.at("scale");
        return;
    }
    const Vec2 at = verb == "leave" ? Vec2(-1) : place_in(event);
    if (glm::clamp(at, Vec2(0), size_) != at) return sculptor.move(std::nullopt);
    const Vec2 place = (at - size_ / 2.0) * (360 / size_.x);
    const Aim aim{direction_at(place.x, -place.y), 2 * pi / size_.x};
    if (const PlanetPointer planet = mapped_planet(bench_.session()))
        readout_ = map_readout(*planet, aim.direction);
    verb == "press" ? void(sculptor.press(aim)) : sculptor.move(aim);
}

Json MapPanel::describe(Sheet& sheet) {
    const PlanetPointer planet = mapped_planet(bench_.session());
    map_.show(planet, theme_, map_width_for(size_.x * scale_));
    if (map_.update() && map_.picture().width > 0) send_image(link_, "map", map_.picture());
    Shapes shapes;
    const auto place = [&](std::span<const Vec3> directions) {
        std::vector<std::optional<Vec2>> points;
        points.reserve(directions.size());
        for (const Vec3& direction : directions)
            points.emplace_back(size_ / 2.0 +
                                place_of_direction(direction) * Vec2(1, -1) * (size_.x / 360));
        return points;
    };
    draw_sculpting(shapes, bench_.session().sculptor().overlay(2 * pi / size_.x), place,
                   size_.x / 2);
    const std::string advice = map_advice(planet.get(), theme_);
    return box(
        "column fill",
        {box("row",
             {sheet.choice("theme", "What the map shows", names_from(map_theme_names),
                           static_cast<std::size_t>(theme_),
                           [this](std::size_t theme) { theme_ = static_cast<MapTheme>(theme); }),
              text(advice.empty() ? readout_ : advice, "dim line")}),
         !planet ? Json()
                 : sheet.control("surface", "map",
                                 {{"label", "Map"}, {"image", "map"}, {"shapes", shapes.list()}},
                                 std::bind_front(&MapPanel::act, this))});
}

Json GraphsPanel::describe(Sheet& sheet) {
    if (!bench_.now().is_system())
        return text("Graphs are of orbits, and a lone planet has none.", "dim");
    Session& session = bench_.session();
    const StudyOptions& options = session.study().options();
    const auto setting = [&session](const auto& set) {
        return [&session, set](const auto& value) {
            revise_study(session, [&](StudyOptions& changed) { set(changed, value); });
        };
    };
    Names measures;
    for (const GraphChoice& choice : graph_choices()) measures.push_back(choice.text);
    const NumberControl span{
        .field = span_field(),
        .value = options.span.value_or(session.study().orbit_time()),
        .sink = bench_.sink(
            setting([](StudyOptions& o, const Value& value) { o.span = std::get<double>(value); })),
        .units = bench_.now().system().units,
        .implied = !options.span,
        .slides = false,
        .on_clear = [&session] { revise_study(session, [](StudyOptions& o) { o.span.reset(); }); }};
    const Chart chart = study_chart(session, size_);
    const auto act = [this, &session, chart](const Json& event) {
        if (event.at("verb") == "size") size_ = max(place_in(event), 60.0);
        if (event.at("verb") == "press") seek_in_chart(session, chart, event.at("x"));
    };
    return box("column fill",
               {box("row wraps",
                    {sheet.choice("measure", "Measure", measures, chosen_graph(options),
                                  setting([](StudyOptions& o, std::size_t row) {
                                      o.measures = graph_choices()[row].measures;
                                  })),
                     text("against", "dim"),
                     sheet.choice("against", "Against", measure_titles(),
                                  static_cast<std::size_t>(options.against),
                                  setting([](StudyOptions& o, std::size_t row) {
                                      o.against = static_cast<Measure>(row);
                                  })),
                     sheet.check("all", "All bodies", options.all_bodies,
                                 setting([](StudyOptions& o, bool on) { o.all_bodies = on; })),
                     sheet.check("log", "Log", options.logarithmic,
                                 setting([](StudyOptions& o, bool on) { o.logarithmic = on; })),
                     with(sheet.number("span", "Span of the graph", span), "help", graph_span_help),
                     sheet.tool("save", "Download the graph", "download",
                                [this] { save_graph(bench_); })}),
                sheet.control("surface", "chart",
                              {{"label", "Graph"}, {"shapes", chart_shapes(chart).list()}}, act)});
}

Json AlmanacPanel::describe(Sheet& sheet) {
    almanac_.drop_if_outdated();
    const auto entry = [&](const char* label, std::string& typed, const char* placeholder,
                           const char* help) {
        return with(sheet.entry(label, help, typed, placeholder,
                                [&typed](const std::string& now) { typed = now; }),
                    "help", help);
    };
    Nodes parts{
        box("row wraps",
            {text("For", "dim"), entry("span", span_, "one year", AlmanacSheet::span_help),
             text("at", "dim"), entry("place", place_, "anywhere", AlmanacSheet::place_help),
             with(sheet.button("look", "Look ahead", [this] { almanac_.work_out(span_, place_); }),
                  "disabled", !almanac_.can_work_out()),
             text(almanac_.status(), "dim")})};
    if (almanac_.almanac() == nullptr) return box("column", parts);
    parts.push_back(box(
        "row wraps", {with(sheet.choice("page", "Page", {"Events", "Facts"}, shows_facts_ ? 1 : 0,
                                        [this](std::size_t page) { shows_facts_ = page == 1; }),
                           "look", "tabs"),
                      sheet.check("phases", "Phases, risings", shows_phases_,
                                  [this](bool on) { shows_phases_ = on; }),
                      spacer(), sheet.tool("save", "Download the almanac", "download", [this] {
                          save_almanac(bench_, *almanac_.almanac());
                      })}));
    Json rows = Json::array();
    std::vector<std::size_t> events;
    for (const AlmanacSheet::Row& row :
         shows_facts_ ? almanac_.facts() : almanac_.events(shows_phases_)) {
        rows.push_back({{"cells", row.cells}, {"heading", row.is_heading}});
        events.push_back(row.event);
    }
    parts.push_back(
        rows.empty()
            ? text("Nothing rare happens in that time. Look further, or show the phases.", "dim")
            : sheet.control("table", "rows",
                            {{"label", "Almanac"}, {"rows", rows}, {"clicks", !shows_facts_}},
                            [this, events](const Json& event) {
                                almanac_.go_to(events.at(event.at("index")));
                            }));
    return box("column", parts);
}

}  // namespace nebula::web
