#include "core/files.h"
#include "export/almanac/almanac_page.h"
#include "export/almanac/almanac_tables.h"
#include "export/plots/graph_files.h"
#include "export/png_file.h"
#include "render/renderer.h"
#include "workbench/files/exports.h"
#include "workbench/panels/study_panels.h"

namespace nebula {

void save_output(Workbench& bench, const std::string& what, const FilePath& name,
                 const std::string& kind, const std::function<std::string(const Progress&)>& make) {
    bench.attempt(sentence(what + " could not be saved"), [&] {
        const FilePath path = bench.shell().choose_output("Save " + what, name, kind);
        if (path.empty()) return;
        bench.shell().run_job("Making " + what + "…",
                              [&](const Progress& progress) { write_file(path, make(progress)); });
        bench.notify({"Saved " + bench.shell().hand_over(path) + '.'});
    });
}

void save_screenshot(Workbench& bench) {
    View view = bench.session().view().compose();
    for (DrawnBody& body : view.bodies) body.highlight = Highlight::none;
    if (view.camera.height < 1080) {
        view.camera.width =
            std::min(view.camera.width * 1080 / view.camera.height, max_picture_size);
        view.camera.height = 1080;
    }
    save_output(bench, "the screenshot", bench.now().root().filename().replace_extension(".png"),
                "PNG picture", [&](const Progress& progress) {
                    const std::unique_ptr<GraphicsContext> graphics = bench.host().make_context();
                    return encode_png(Renderer().picture(view, progress));
                });
}

void save_almanac(Workbench& bench, const Almanac& almanac) {
    const std::size_t answer = bench.shell().ask(
        "What should the file hold?", {}, {"A page to print", "A table of events", "Cancel"});
    const auto body = bench.now().find_body(almanac.heavens.home().name);
    const LazyPlanetPointer planet =
        body ? bench.session().looks().current().of_body(bench.now(), *body) : nullptr;
    if (answer == 0)
        save_output(bench, "the almanac", "almanac.html", "Page", [&](const Progress& progress) {
            return almanac_page(almanac, planet, progress);
        });
    if (answer == 1)
        save_output(bench, "the almanac", "almanac.csv", "Table",
                    [&](const Progress& /*progress*/) { return almanac_csv(almanac); });
}

void save_graph(Workbench& bench) {
    const Graph graph = bench.session().study().trace().graph;
    const ChartOptions options = chart_options_of(bench.session(), ChartOptions().size);
    const std::size_t answer = bench.shell().ask("What should the file hold?", {},
                                                 {"The picture", "Its numbers", "Cancel"});
    if (answer == 0)
        save_output(bench, "the graph", "graph.svg", "Picture",
                    [&](const Progress& /*progress*/) { return graph_svg(graph, options); });
    if (answer == 1)
        save_output(bench, "the graph", "graph.csv", "Table",
                    [&](const Progress& /*progress*/) { return graph_csv(graph); });
}

}  // namespace nebula
