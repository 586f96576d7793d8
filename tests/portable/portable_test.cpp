#include <deque>

#include <gmock/gmock.h>

#include "editing/edits/setting_edits.h"
#include "editing/project/library.h"
#include "editing/session.h"
#include "support/memory_store.h"

namespace nebula::test {
namespace {

using testing::HasSubstr;

/// Its tasks wait until someone waits for them.
class IdleQueue : public TaskQueue {
public:
    void post(std::function<void()> task) override { tasks_.push_back(std::move(task)); }
    void wait() override {
        for (; !tasks_.empty(); tasks_.pop_front()) tasks_.front()();
    }

private:
    std::deque<std::function<void()>> tasks_;
};

/// An editor with no disk, no threads of its own, no graphics and no importers.
class Portable : public testing::Test {
protected:
    Portable() {
        store->write({{"/no/such/system.toml",
                       "[[body]]\nname = 'Sun'\nmass = 1e6\nradius = 20\npinned = true\n"
                       "[[body]]\nname = 'Terra'\nplanet = 'terra.toml'\nmass = 1\n"
                       "orbit = { around = 'Sun', semi_major_axis = 400 }\n"},
                      {"/no/such/terra.toml", "[planet]\nshape = 'ground.toml'\n"},
                      {"/no/such/ground.toml",
                       "[[layer]]\nkind = 'image'\nimage = 'white.pgm'\nstrength = 0.25\n"},
                      {"/no/such/white.pgm", "P2 2 1 255 255 255\n"}});
    }

    std::string refusal_of(const std::string& planet) const {
        try {
            read_planet({store}, Document("/no/such/p.toml", planet));
        } catch (const InputError& error) {
            return error.what();
        }
        return "none";
    }

    std::shared_ptr<MemoryStore> store = std::make_shared<MemoryStore>();
    Host host{.make_queue = [] { return std::make_unique<IdleQueue>(); }};
};

TEST_F(Portable, AProjectIsOpenedEditedPlayedAndSaved) {
    Session session(LoadedProject(Project::open({store}, "/no/such/system.toml")), host);
    const auto height = [&] {
        return session.looks()
            .current()
            .planets.at("/no/such/terra.toml")
            ->planet()
            ->shape()
            .highest();
    };
    EXPECT_EQ(height(), 0.25F);
    EXPECT_EQ(files_in_folder(session.now()).size(), 3U);

    session.change("Raise", [](Revision& revision) {
        set_value(revision, Address{"/no/such/ground.toml"} / "layer" / 0 / "strength", 0.5);
    });
    session.update(0);
    EXPECT_EQ(height(), 0.25F) << "only the host runs tasks";
    session.finish();
    EXPECT_EQ(height(), 0.5F);
    EXPECT_EQ(session.view().compose().paths.size(), 1U);

    session.player().step();
    EXPECT_GT(session.player().simulation().time(), 0);

    session.with_project([](Project& project) { project.save_as("/no/other/s.toml", {}); });
    EXPECT_THAT(store->read("/no/other/ground.toml"), HasSubstr("image = \"../such/white.pgm\""));
    EXPECT_EQ(open_scene({store}, "/no/other/s.toml").planets[1]->planet()->shape().highest(),
              0.5F);
    EXPECT_THAT(store->read("/no/such/ground.toml"), HasSubstr("0.25"));
}

TEST_F(Portable, WhatNeedsAnImporterIsRefusedByName) {
    store->write({{"/no/such/h.tif", std::string("II*\0rest", 8)}});
    EXPECT_THAT(refusal_of("[[layer]]\nkind = 'image'\nimage = 'h.tif'"),
                HasSubstr("p.toml:3:9: /no/such/h.tif: this build cannot read TIFF pictures"));
    EXPECT_THAT(
        refusal_of("[[population.group]]\nelement = [{ name = 'a', mesh = [{ file = 'a.obj' }] }]"),
        HasSubstr("a.obj: this build cannot read models"));
}

}  // namespace
}  // namespace nebula::test
