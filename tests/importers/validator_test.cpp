#include <fmt/core.h>

#include "presets/presets.h"
#include "support/models.h"

namespace nebula::test {
namespace {

void expect_valid(const Workspace& folder, const std::string& arguments,
                  const std::string& file = "m.glb") {
    SCOPED_TRACE(arguments);
    folder.must_run("nebula export -q " + arguments + " -o " + file);
    expect_valid_gltf(folder, file);
}

TEST(KhronosValidator, PassesEveryPreset) {
    const Workspace folder;
    for (const std::string& preset : preset_names()) {
        folder.must_run(fmt::format("nebula new {0} --seed 3 -o {0}.toml", preset));
        expect_valid(folder, preset + ".toml --texture-size 128");
    }
}

TEST(KhronosValidator, PassesEveryOption) {
    const Workspace folder;
    folder.must_run("nebula new toy -o toy.toml");
    for (const std::string flags :
         {"--resolution 2", "--style flat", "--style packed", "--triangles 3000", "--target godot",
          "--target unreal", "--target web", "--prop-layout nodes", "--parts props",
          "--scale 1e-6"})
        expect_valid(folder, "toy.toml --texture-size 16 " + flags);
    expect_valid(folder, "toy.toml --texture-size 16", "m.gltf");
    expect_valid(folder, "toy.toml --texture-size 16 --target web", "m.gltf");
    folder.write("points.toml", "body = [{ name = 'a\"\\é', mass = 1 }]");
    expect_valid(folder, "points.toml");
    expect_valid(folder, "\"$SOURCE/examples/home/system.toml\" --texture-size 100");
}

TEST(MikkTSpace, GivesTheSameTangents) {
    const Workspace folder;
    for (const std::string preset : {"earth", "moon", "asteroid"}) {
        folder.must_run("nebula new " + preset + " --seed 7 --force -o p.toml");
        for (const std::string size : {"--resolution 17", "--triangles 500", "--triangles 30000"}) {
            exported(folder, "p.toml --texture-size 16 -o m.glb " + size);
            const Json found =
                Json::parse(folder.must_run("node \"$SOURCE/tests/importers/tangents.mjs\" m.glb"));
            EXPECT_GT(found["corners"], 900);
            EXPECT_LT(found["degrees"], 0.01) << preset << size;
            EXPECT_EQ(found["mirrored"], 0) << preset << size;
        }
    }
}

}  // namespace
}  // namespace nebula::test
