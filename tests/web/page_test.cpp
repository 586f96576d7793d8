// The browser editor's C++, with a stand-in for its page. apps/web/tests has the real one.

#include <future>

#include "editing/inspect/inspection.h"
#include "editing/inspect/labels.h"
#include "support/support.h"
#include "web/core/editor.h"

namespace nebula::test {
namespace {

using web::Json;

/// The first node that is wanted, or null.
Json find_node(const Json& tree, const std::function<bool(const Json&)>& is_wanted) {
    if (tree.is_object() && is_wanted(tree)) return tree;
    if (!tree.is_structured()) return nullptr;
    for (const Json& inner : tree) {
        if (Json found = find_node(inner, is_wanted); !found.is_null()) return found;
    }
    return nullptr;
}

/// It gives no size for the picture, so nothing is drawn.
class Page : public testing::Test {
protected:
    ~Page() override { link_.close(); }

    void start(const std::string& root) {
        const Json files{{"folder", folder.path("projects/1")}, {"root", root}};
        post({{"type", "start"}, {"files", files}});
        post({{"type", "layout"}, {"panels", {"inspector", "outliner"}}, {"touch", false}});
        editor_ = std::async(std::launch::async, [&] { web::run_editor(link_, folder.path("")); });
    }

    void post(const Json& message) { link_.post(message.dump()); }

    /// Throws if it does not come.
    Json await(const std::function<bool(const Json&)>& is_wanted) {
        std::unique_lock lock(mutex_);
        Json found;
        if (!changed_.wait_for(lock, std::chrono::seconds(60),
                               [&] { return !(found = find_node(shown_, is_wanted)).is_null(); }))
            throw std::runtime_error("it is not on the page: " + shown_.dump().substr(0, 2000));
        return found;
    }

    Json control(const std::string& label, const Json& more = Json::object()) {
        return await([&](const Json& node) {
            return node.contains("id") && node.value("label", "") == label &&
                   node.at("type") != "field" &&
                   std::ranges::all_of(more.items(), [&](const auto& item) {
                       return node.value(item.key(), Json()) == item.value();
                   });
        });
    }

    void act(const Json& node, Json event = Json::object()) {
        event.update({{"type", "act"}, {"id", node.at("id")}});
        post(event);
    }

    /// Until the project, as the page would keep it, has such a file.
    void await_kept(const std::string& name, const testing::Matcher<std::string>& text) {
        await([&](const Json& node) {
            return node.contains(name) && text.Matches(node.at(name).get<std::string>());
        });
    }

    Workspace folder;

private:
    void receive(const std::string& text, std::span<const std::uint8_t> /*bytes*/) {
        const Json message = Json::parse(text);
        const std::scoped_lock lock(mutex_);
        if (message.at("type") == "region") shown_[message.at("name")] = message.at("node");
        if (message.at("type") == "project") {
            shown_["kept"] = Json::object();
            for (const auto& [name, path] : message.at("files").items())
                shown_["kept"][name] = disk()->read(path.get<std::string>());
        }
        changed_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    Json shown_;
    web::Link link_{std::bind_front(&Page::receive, this)};
    std::future<void> editor_;
};

TEST_F(Page, EveryKeyThatAppliesToAPlanetHasARowOnSomeTab) {
    folder.must_run(
        "mkdir -p projects/1 && nebula new earth --seed 1 --populate --set "
        "rings.inner_radius=1.5 -o projects/1/p.toml");
    start("p.toml");
    const OpenFile file(Document("p.toml", folder.read("projects/1/p.toml")));
    std::set<std::string> missing;
    for (const Section& section : planet_file_table().sections) {
        const auto items = section.items(&file.planet());
        for (const Field& field : section.table->fields) {
            if (!items.empty() && (!field.applies || field.applies(items.front())))
                missing.insert(section.key + (section.repeated ? ".0." : ".") + field.key);
        }
    }
    ASSERT_THAT(missing, testing::IsSupersetOf({"planet.radius", "layer.0.octaves", "rings.gaps"}));
    for (std::size_t tab = 0; tab < tab_names.size(); ++tab) {
        act(control("Settings"), {{"index", tab}});
        control("Settings", {{"chosen", tab}});
        await([&](const Json& node) {
            if (node.value("type", "") == "field" && node.contains("id")) {
                const std::string id = node.at("id");
                missing.erase(id.substr(id.rfind(':') + 1));
            }
            // The regions come in the order of their names.
            return node.value("look", "") == "menus";
        });
    }
    EXPECT_THAT(missing, testing::IsEmpty());
}

TEST_F(Page, ADragIsOneStepToUndoAndEscTakesItBack) {
    const std::string text = "[planet]\nradius = 50 # mine\n";
    folder.must_run("mkdir -p projects/1");
    folder.write("projects/1/p.toml", text);
    start("p.toml");
    act(control("Settings"), {{"index", 0}});
    const Json radius = control("Radius", {{"text", "50 m"}});
    const auto drag = [&](std::initializer_list<double> shares) {
        act(radius, {{"verb", "begin"}});
        for (const double share : shares) {
            const Json before = control("Radius");
            act(radius, {{"verb", "move"}, {"x", share}});
            await([&](const Json& node) {
                return node.value("type", "") == "entry" && node.at("id") == radius.at("id") &&
                       node != before;
            });
        }
    };
    drag({0.6, 0.9});
    act(radius, {{"verb", "end"}});
    await_kept("p.toml", testing::AllOf(testing::Ne(text), HasSubstr(" # mine")));
    act(control("Undo", {{"disabled", false}}));
    await_kept("p.toml", text);

    drag({0.8});
    post({{"type", "key"},
          {"key", "Esc"},
          {"bare", "Esc"},
          {"down", true},
          {"repeats", false},
          {"fine", false},
          {"inPicture", false}});
    act(radius, {{"verb", "move"}, {"x", 0.7}});
    act(radius, {{"verb", "end"}});
    act(control("Name"), {{"text", "Done"}});
    await_kept("p.toml", testing::AllOf(HasSubstr("Done"), HasSubstr("radius = 50 # mine")));
}

TEST_F(Page, KeptWorkOpensAgainThoughAPlanetWasLeftWithAMistake) {
    folder.must_run("mkdir -p projects/1");
    folder.write("projects/1/p.toml",
                 "[planet]\nname = 'Half done'\n[[layer]]\nkind = 'image'\nimage = 'gone.png'\n");
    start("p.toml");
    const Json warning =
        await([](const Json& node) { return node.value("look", "") == "warning"; });
    EXPECT_THAT(warning.at("text").get<std::string>(), HasSubstr("gone.png"));
    await_kept("p.toml", HasSubstr("Half done"));
}

}  // namespace
}  // namespace nebula::test
