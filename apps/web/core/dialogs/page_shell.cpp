#include "web/core/dialogs/page_shell.h"

#include <future>

#include "web/core/controls/shapes.h"

namespace nebula::web {
namespace {

/// Runs a function when it goes.
struct AtExit {
    std::function<void()> run;
    ~AtExit() { run(); }
};

}  // namespace

std::size_t PageShell::show(const Dialog& dialog) {
    Sheet sheet(link_, "dialog" + std::to_string(depth_++));
    const AtExit closing{[&, outer = std::exchange(dialog_, &sheet)] {
        dialog_ = outer;
        --depth_;
        sheet.show([](Sheet& /*sheet*/) { return Json(); });
    }};
    std::optional<std::size_t> answer;
    const auto give = [&](std::size_t index) {
        if (dialog.takes(index)) answer = index;
    };
    while (!answer && !dialog.is_over()) {
        sheet.show([&](Sheet& /*sheet*/) {
            return sheet.control("dialog", "answer",
                                 {{"label", dialog.title},
                                  {"look", dialog.look},
                                  {"body", box("column", dialog.body(sheet))},
                                  {"answers", dialog.answers}},
                                 [&](const Json& event) { give(event.at("index")); });
        });
        pump();
    }
    return answer.value_or(0);
}

std::size_t PageShell::ask(const std::string& question, const std::string& details,
                           const Names& answers) {
    const char* advice = details.find("No such file") == std::string::npos
                             ? ""
                             : "A browser sees only the files that it is given. Zip them together, "
                               "drop their folder, or choose them all at once.";
    return show({question, [&](Sheet& /*sheet*/) { return Nodes{message(details), text(advice)}; },
                 answers});
}

std::optional<std::string> PageShell::ask_line(const std::string& title, const std::string& label,
                                               std::string line) {
    const auto body = [&](Sheet& sheet) {
        return Nodes{
            text(label, "dim"),
            sheet.entry("line", label, line, "", [&](const std::string& typed) { line = typed; })};
    };
    return show({title, body, {"OK", "Cancel"}}) == 0 ? std::optional(line) : std::nullopt;
}

void PageShell::begin_renaming() {
    const std::size_t body = *bench_.session().selection().body();
    const std::string before = bench_.now().system().bodies[body].name;
    if (const auto name = ask_line("Rename " + before, "Its new name", before))
        bench_.change("Rename", [&](Revision& revision) { rename_body(revision, body, *name); });
}

bool PageShell::offer_chart(const std::string& title, const BoxChart& chart,
                            const std::string& summary, const std::string& accept,
                            const std::function<void()>& save) {
    Shapes shapes;
    for (const auto& [corner, size, color] : chart.boxes)
        shapes.rectangle(corner, size + 0.5, {.fill = to_hex(color)});
    for (const auto& [at, words, anchor] : chart.words) shapes.word(at, words, "#dde1ea", anchor);
    if (chart.choice) shapes.circle(*chart.choice, 7, {"#ff3b30", 2.5});
    const Json drawing{{"type", "drawing"},
                       {"label", title},
                       {"width", BoxChart::size.x},
                       {"height", BoxChart::size.y},
                       {"shapes", shapes.list()}};
    const auto body = [&](Sheet& sheet) {
        return Nodes{drawing, text(summary),
                     box("row", {sheet.button("save", "Download the plot", save, "download")})};
    };
    return show({title, body, accept.empty() ? Names{"Close"} : Names{accept, "Cancel"}, "wide"}) ==
               0 &&
           !accept.empty();
}

void PageShell::run_job(const std::string& title,
                        const std::function<void(const Progress&)>& work) {
    using namespace std::chrono_literals;
    std::atomic<double> share = 0;
    std::atomic<bool> canceled = false;
    std::future<void> done = std::async(std::launch::async, [&] {
        work(Progress([&](double reached) {
            share = reached;
            return !canceled;
        }));
    });
    const AtExit ending{[&, before = std::exchange(is_working_, true)] {
        canceled = true;
        is_working_ = before;
    }};
    const auto body = [&](Sheet& /*sheet*/) {
        return Nodes{
            {{"type", "progress"}, {"label", title}, {"share", std::round(share * 100) / 100}},
            text(canceled ? "Stopping…" : "", "dim")};
    };
    // It stays until the work has stopped, also after Cancel.
    if (done.wait_for(200ms) != std::future_status::ready)
        show({title,
              body,
              {"Cancel"},
              "job",
              [&](std::size_t /*answer*/) { return !(canceled = true); },
              [&] { return done.wait_for(0s) == std::future_status::ready; }});
    done.get();
}

bool PageShell::may_leave() {
    if (bench_.generation() == 1) return true;  // Nothing has been opened yet.
    files_.keep();
    if (storage_fails && bench_.session().project().changes_made() > 0) {
        const std::size_t answer =
            ask("This browser could not keep " + bench_.now().settings().name + '.',
                "Download it before you go on, or your changes will be lost.",
                {"Download it", "Discard it", "Cancel"});
        if (answer == 2) return false;
        if (answer == 0) files_.send_project("download");
    }
    files_.write_in_place();
    return true;
}

FilePath PageShell::choose_input(const std::string& title, const FilePath& beside) {
    FilePath chosen;
    const auto body = [&](Sheet& sheet) {
        return Nodes{sheet.control("file", "file", {{"label", title}},
                                   [&](const Json& event) {
                                       chosen = files_.adopt(event.at("folder").get<std::string>(),
                                                             beside);
                                   }),
                     text("Choose it or drop it here. With a model, also choose its materials and "
                          "textures. They become part of the project, and stay on this computer.",
                          "dim")};
    };
    show({.title = title, .body = body, .answers = {"Cancel"}, .is_over = [&] {
              return !chosen.empty();
          }});
    return chosen;
}

std::string PageShell::preference(const std::string& name) const {
    const auto found = preferences_.find(name);
    return found != preferences_.end() && found->is_string() ? found->get<std::string>() : "";
}

void PageShell::set_preference(const std::string& name, const std::string& value) {
    preferences_[name] = value;
    link_.send({{"type", "preference"}, {"name", name}, {"value", value}});
}

}  // namespace nebula::web
