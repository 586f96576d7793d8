#include "render/gl/gl_objects.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

TEST(Devices, AreListedShownAndChosen) {
    const Workspace folder;
    folder.write("p.toml", "[planet]");
    const std::string name = HeadlessContext(devices_for("software")).device_name();
    const std::string number = std::to_string(graphics_devices().size());
    EXPECT_THAT(folder.must_run("nebula devices"), HasSubstr(number + "  software  " + name));
    const std::string render = "nebula render p.toml --size 16x16 --quality low -o a.png";
    const std::array commands{
        render + " --device " + number, render + " --device " + name.substr(1, 6),
        "NEBULA_DEVICE=software " + render, "NEBULA_DEVICE=99 " + render + " --device Software"};
    for (const std::string& command : commands)
        EXPECT_THAT(folder.run(command).err, HasSubstr("drawn with " + name)) << command;
    const std::string choice = number + " for " + name;
    for (const std::string& command : {render + " --device abacus", "NEBULA_DEVICE=99 " + render}) {
        const Outcome outcome = folder.run(command);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(choice));
    }
}

TEST(Devices, WorkThatADriverFailsAtIsDoneAgainOnTheNext) {
    const GraphicsDevice software = devices_for("software").front();
    HeadlessContext context({GraphicsDevice{}, software, software});
    std::vector<std::string> warnings;
    const auto warn = [&](const std::string& warning) { warnings.push_back(warning); };
    const auto overflow = [] { gl::Canvas(GL_RGBA8, {1 << 20, 1 << 20}); };

    EXPECT_THROW(context.run_with_retries([] { throw Failure("the disk is full"); }, warn),
                 Failure);
    EXPECT_THAT(warnings, testing::IsEmpty());

    Image image;
    context.run_with_retries(
        [&] {
            if (warnings.empty()) overflow();
            image = Renderer({.quality = Quality::low}).picture(ball_in_light("", {1, 0, 0}));
        },
        warn);
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("trying in software")));
    EXPECT_GT(image.at(image.width / 2, image.height / 2).r, 0.5);
    EXPECT_THROW(context.run_with_retries(overflow, warn), GraphicsFailure);
}

}  // namespace
}  // namespace nebula::test
