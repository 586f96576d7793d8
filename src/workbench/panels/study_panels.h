#pragma once

#include "editing/play/sky_guide.h"
#include "study/chart.h"
#include "workbench/workbench.h"

/// What the panels for graphs, lessons and the almanac show.
namespace nebula {

void revise_study(Session& session, const std::function<void(StudyOptions&)>& change);

struct GraphChoice {
    std::string text;
    std::vector<Measure> measures;
};
const std::vector<GraphChoice>& graph_choices();
/// Nothing where a lesson has chosen measures of its own.
std::optional<std::size_t> chosen_graph(const StudyOptions& options);
/// In the order of Measure.
Names measure_titles();
ChartOptions chart_options_of(const Session& session, const Vec2& size);
Chart study_chart(const Session& session, const Vec2& size);
/// What a click does at so many pixels from the chart's left. Throws InputError.
void seek_in_chart(Session& session, const Chart& chart, double x);
inline constexpr const char* graph_span_help =
    "How far back and ahead it reaches, at the least. By default it is one orbit.";

struct LessonPage {
    std::size_t step = 0;
    std::string ticks;
    std::string notes;
    std::string text;
    std::string standing;  ///< A line for each of the step's goals.
    bool has_viewpoint = false;
    bool is_over = false;
    const char* onward = "Done";  ///< On the button that leads to the next step.
};
LessonPage lesson_page(const Session& session);

/// The almanac that was last worked out, for as long as it holds.
class AlmanacSheet {
public:
    explicit AlmanacSheet(Workbench& bench) : bench_(bench) {}

    /// From the selected body. Each text is as typed, and may be empty.
    void work_out(const std::string& span, const std::string& place);
    bool can_work_out() const;
    /// Returns whether an edit has made it void.
    bool drop_if_outdated();
    const Almanac* almanac() const { return guide_ ? &guide_->almanac() : nullptr; }
    std::string status() const;

    struct Row {
        Names cells;
        std::size_t event = 0;
        bool is_heading = false;
    };
    std::vector<Row> facts() const;
    std::vector<Row> events(bool with_phases) const;
    void go_to(std::size_t event);

    static constexpr const char* span_help =
        "How far ahead to look: a time, or with an epoch the last date";
    static constexpr const char* place_help = "A longitude and a latitude to watch from";

private:
    Workbench& bench_;
    std::optional<SkyGuide> guide_;
    std::uint64_t generation_ = 0;
};

}  // namespace nebula
