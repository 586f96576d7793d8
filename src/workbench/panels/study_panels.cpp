#include "workbench/panels/study_panels.h"

#include "almanac/almanac_text.h"
#include "core/fields/typed_places.h"
#include "core/text.h"

namespace nebula {
namespace {

/// Runs `read` on what was typed, if anything was, and names that in its error.
template <class Read>
auto read_if_typed(const std::string& typed, const Read& read)
    -> std::optional<decltype(read(""))> {
    const std::string text(trim(typed));
    try {
        return text.empty() ? std::nullopt : std::optional(read(text));
    } catch (const InputError& error) {
        throw InputError(quote(text) + " will not do here; " + error.what());
    }
}

}  // namespace

void revise_study(Session& session, const std::function<void(StudyOptions&)>& change) {
    StudyOptions options = session.study().options();
    change(options);
    session.study().set_options(options);
}

const std::vector<GraphChoice>& graph_choices() {
    static const std::vector<GraphChoice> choices = [] {
        using enum Measure;
        std::vector<GraphChoice> all{
            {"All energies", {kinetic_energy, potential_energy, energy}},
            {"All total energies", {total_kinetic_energy, total_potential_energy, total_energy}}};
        for (const std::string& name : measure_names()) {
            const Measure measure = measure_named(name);
            if (measure != Measure::time) all.push_back({title_of(measure), {measure}});
        }
        return all;
    }();
    return choices;
}

std::optional<std::size_t> chosen_graph(const StudyOptions& options) {
    const auto choice =
        std::ranges::find(graph_choices(), options.measures, &GraphChoice::measures);
    if (choice == graph_choices().end()) return std::nullopt;
    return static_cast<std::size_t>(choice - graph_choices().begin());
}

Names measure_titles() {
    Names titles;
    for (const std::string& name : measure_names()) titles.push_back(title_of(measure_named(name)));
    return titles;
}

ChartOptions chart_options_of(const Session& session, const Vec2& size) {
    return {size, session.now().system().units, session.study().options().logarithmic,
            session.player().simulation().time()};
}

Chart study_chart(const Session& session, const Vec2& size) {
    const Graph& graph = session.study().trace().graph;
    return chart_of(graph.curves(), graph.against(), chart_options_of(session, size));
}

void seek_in_chart(Session& session, const Chart& chart, double x) {
    const double share = (x - chart.edges.x) / (chart.edges.y - chart.edges.x);
    if (session.study().trace().graph.against() == Measure::time && share >= 0 && share <= 1)
        session.player().seek(std::lerp(chart.range.x, chart.range.y, share));
}

LessonPage lesson_page(const Session& session) {
    const LessonGuide& guide = session.guide();
    if (guide.lesson() == nullptr)
        return {.notes = "This file has no lesson. File > Open a lesson has six.", .is_over = true};
    const auto& steps = guide.lesson()->steps;
    const std::size_t step = std::min(guide.progress().step(), steps.size());
    LessonPage page{.step = step, .is_over = step == steps.size()};
    if (step == 0) page.notes = trim(guide.lesson()->notes);
    if (steps.empty()) return page;
    for (std::size_t i = 0; i < steps.size(); ++i) page.ticks += i < step ? "✓ " : "○ ";
    page.ticks += page.is_over ? " All done" : " Step " + std::to_string(step + 1);
    // The last step's question outlasts its goal.
    page.text = trim(steps[page.is_over ? step - 1 : step].text);
    page.has_viewpoint = !page.is_over && steps[step].viewpoint;
    if (!page.is_over && !steps[step].when.empty()) page.onward = "Skip";
    for (const auto& [text, holds] :
         guide.progress().standing(*guide.lesson(), session.player().simulation()))
        page.standing += (page.standing.empty() ? "" : "\n") + ((holds ? "✓ " : "○ ") + text);
    return page;
}

bool AlmanacSheet::can_work_out() const {
    return bench_.session().selection().body() && bench_.now().is_system();
}

void AlmanacSheet::work_out(const std::string& span, const std::string& place) {
    if (!can_work_out()) return;
    bench_.attempt([&] {
        const Session& session = bench_.session();
        const System& system = bench_.now().system();
        const auto read_span = [&](const std::string& text) {
            return parse_moment(text, system.units, system.epoch) -
                   (looks_like_date(text) ? session.player().simulation().time() : 0);
        };
        SkyGuide guide(session, *session.selection().body(), read_if_typed(span, read_span),
                       read_if_typed(place, parse_direction));
        bench_.shell().run_job("Watching the sky…",
                               [&](const Progress& progress) { guide.work_out(progress); });
        guide_ = std::move(guide);
        generation_ = bench_.generation();
    });
}

bool AlmanacSheet::drop_if_outdated() {
    const bool is_void =
        guide_ && (generation_ != bench_.generation() || !guide_->holds_for(bench_.session()));
    if (is_void) guide_.reset();
    return is_void;
}

std::string AlmanacSheet::status() const {
    if (guide_) return guide_->almanac().heavens.home().name + ": click an event";
    if (!bench_.now().is_system()) return "A lone planet has no sky. Open a system.";
    return can_work_out()
               ? "From " + bench_.now().system().bodies[*bench_.session().selection().body()].name
               : "Select a body.";
}

std::vector<AlmanacSheet::Row> AlmanacSheet::facts() const {
    std::vector<Row> rows;
    if (!guide_) return rows;
    for (const FactTable& table : fact_tables(guide_->almanac())) {
        for (const Names& row : table.rows) {
            const bool is_heading = table.has_heading && &row == table.rows.data();
            Names cells{is_heading ? table.title : row[0], row[1]};
            for (std::size_t i = 2; i < row.size(); ++i) cells[1] += "  ·  " + row[i];
            rows.push_back({.cells = cells, .is_heading = is_heading});
        }
    }
    return rows;
}

std::vector<AlmanacSheet::Row> AlmanacSheet::events(bool with_phases) const {
    std::vector<Row> rows;
    if (!guide_) return rows;
    const Almanac& made = guide_->almanac();
    const System& system = made.heavens.system;
    constexpr std::size_t most = 5000;
    for (std::size_t i = 0; i < made.events.size() && rows.size() < most; ++i) {
        const SkyEvent& event = made.events[i];
        if ((event.is_phase() || event.is_daily()) && !with_phases) continue;
        rows.push_back({{system.epoch || !made.facts.calendar ? system.moment(event.time)
                                                              : own_date_text(made, event.time),
                         describe(event, system), details_text(made, event)},
                        i});
    }
    return rows;
}

void AlmanacSheet::go_to(std::size_t event) {
    if (guide_)
        bench_.attempt([&] { guide_->show(bench_.session(), guide_->almanac().events.at(event)); });
}

}  // namespace nebula
