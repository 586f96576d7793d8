#include "scene/pictures/bitmap_file.h"
#include "support/support.h"

namespace nebula::test {
namespace {

class RenderCommand : public testing::Test {
protected:
    RenderCommand() {
        folder.write("p.toml", "layer = [{}]\nocean = {}\n");
        folder.write("s.toml",
                     "body = [{ name = 'Sun', kind = 'star', mass = 1e6, radius = 10 },\n"
                     "{ name = 'A', planet = 'p.toml', mass = 1, orbit = { around = 'Sun', "
                     "semi_major_axis = 100 } }]");
    }
    Workspace folder;
};

TEST_F(RenderCommand, MistakesAreNamedAndLeaveNoFile) {
    for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
             {"p.toml -o a.png --camera 10,95", "latitude (-90 to 90)"},
             {"p.toml -o a.png --sun 0,0,0", "not all zeros"},
             {"p.toml -o a.png --distance 0.5", "under the surface"},
             {"p.toml -o a.png --distance 2 --altitude 1", "keep one"},
             {"p.toml -o a.png --fov nan", "--fov is \"nan\""},
             {"p.toml -o a.png --quality hihg", "\"high\""},
             {"p.toml -o a.png --frames 3", "add --turntable"},
             {"p.toml -o a.png --sky no.png", "no.png: cannot read"},
             {"p.toml -o a.mp4", "add --turntable"},
             {"p.toml -o a.mp4 --turntable --size 33x20", "even width"},
             {"p.toml -o a.mp4 --turntable --shard 1/2", "numbered frames"},
             {"p.toml -o a.gif --turntable", ".png or .mp4"},
             {"s.toml -o a.png --altitude 0.1", "--focus"},
             {"s.toml -o a.png --relative-to Sol", "choose Sun or A"},
             {"s.toml -o a.png --focus A --altitude 2km", "in radii"},
             {"p.toml -o a.png --altitude 0.001m --set planet.radius=1e6", "choose from 10 m to"},
             {"s.toml -o a.png --set sky.image=no.png", "cannot read"}}) {
        const Outcome outcome = folder.run("nebula render " + flags);
        EXPECT_EQ(outcome.status, 2) << flags;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_THAT(folder.files(), testing::UnorderedElementsAre("p.toml", "s.toml"));
}

TEST_F(RenderCommand, ShardsTogetherGiveTheFramesOfOneRun) {
    const std::string command =
        "nebula render s.toml --focus A --turntable --until 30 --frames 5 --size 64x36 ";
    folder.must_run(command + "-o all/f.png");
    folder.must_run(command + "--shard 2/2 -o parts/f.png; test $(ls parts | wc -l) = 3");
    folder.must_run(command + "--shard 1/2 -o parts/f.png; diff -r all parts");
    EXPECT_NE(folder.read("all/f-0001.png"), folder.read("all/f-0005.png"));
    folder.must_run(
        "nebula render s.toml --focus A --size 64x36 -o still.png; cmp still.png all/f-0001.png");
}

TEST_F(RenderCommand, AVideoHasItsFramesAndTakesAnyName) {
    folder.must_run(
        "nebula render p.toml --turntable --frames 6 --fps 12 --size 64x36 --quality low -o './-a: "
        "$b.mp4'");
    EXPECT_EQ(
        folder.must_run("ffprobe -v error -of csv=p=0 -show_entries "
                        "stream=codec_name,width,height,r_frame_rate,nb_frames './-a: $b.mp4'"),
        "h264,64,36,12/1,6\n");
}

TEST_F(RenderCommand, WithoutAWorkingFfmpegItSaysSoAndKeepsTheOldVideo) {
    folder.write("a.mp4", "old");
    const std::string command =
        "n=$(command -v nebula); PATH=$PWD $n render p.toml --turntable --frames 3 --size 200x200 "
        "--quality low -o a.mp4";
    const Outcome missing = folder.run(command);
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, HasSubstr("the package ffmpeg"));
    folder.write("ffmpeg", "#!/bin/sh\nexit 1\n");
    const Outcome broken = folder.run("chmod +x ffmpeg; " + command);
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.err, HasSubstr("ffmpeg could not write a.mp4"));
    EXPECT_EQ(folder.read("a.mp4"), "old");
    EXPECT_EQ(folder.files().size(), 4U);
}

TEST_F(RenderCommand, ATransparentPictureOverBlackIsThePictureWithNoSky) {
    const std::string command = "nebula render p.toml --set atmosphere.height=0.1 --size 80x80 ";
    folder.must_run(command + "--transparent -o clear.png; " + command + "--sky none -o black.png");
    const Bitmap clear = read_bitmap(disk_sources(), folder.path("clear.png"), 4);
    const Bitmap black = read_bitmap(disk_sources(), folder.path("black.png"), 3);
    EXPECT_EQ(clear.at(0, 0, 3), 0);
    EXPECT_EQ(clear.at(55, 45, 3), 1);
    for (std::size_t i = 0; i < 6400; ++i)
        ASSERT_NEAR(clear.at(i % 80, i / 80, 2) * clear.at(i % 80, i / 80, 3),
                    black.at(i % 80, i / 80, 2), 1.5 / 255);
}

TEST_F(RenderCommand, ASkyImageIsFoundBesideItsSystemAndNeverOverwritten) {
    folder.must_run(
        "mkdir d; cp p.toml s.toml d; nebula render p.toml --size 64x32 -o d/sky.png; printf "
        "'\\n[sky]\\nimage = \"sky.png\"' >> d/s.toml");
    folder.must_run(
        "nebula render d/s.toml --focus A --size 32x32 -o a.png; nebula render s.toml --focus A "
        "--sky d/sky.png --size 32x32 -o b.png; cmp a.png b.png");
    EXPECT_THAT(folder.run("nebula render d/s.toml -o d/sky.png").err, HasSubstr("would replace"));
    EXPECT_THAT(folder.run("nebula render p.toml --sky d/sky.png -o d/sky.png").err,
                HasSubstr("would replace"));
}

TEST_F(RenderCommand, WithNoOpenGlItSaysWhatToInstallAndTheRestWorks) {
    const std::string without = "export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent; ";
    const Outcome outcome = folder.run(without + "nebula render p.toml -o a.png");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("libgl1-mesa-dri"));
    folder.must_run(without + "nebula export p.toml --texture-size 16 -o a.glb");
}

}  // namespace
}  // namespace nebula::test
