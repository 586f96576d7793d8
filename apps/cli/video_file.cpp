#include "video_file.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include <fmt/core.h>

#include "core/errors.h"

namespace nebula::cli {

VideoFile::VideoFile(const std::filesystem::path& path, std::size_t width, std::size_t height,
                     double fps)
    : path_(path), file_(path) {
    // No shell sees these, and "file:" keeps a name from being taken for a flag or a protocol.
    std::vector<std::string> words{"ffmpeg",
                                   "-v",
                                   "error",
                                   "-y",
                                   "-f",
                                   "rawvideo",
                                   "-pix_fmt",
                                   "rgb24",
                                   "-s",
                                   fmt::format("{}x{}", width, height),
                                   "-r",
                                   fmt::format("{}", fps),
                                   "-i",
                                   "-",
                                   "-vf",
                                   "scale=out_color_matrix=bt709,format=yuv420p",
                                   "-colorspace",
                                   "bt709",
                                   "-color_primaries",
                                   "bt709",
                                   "-color_trc",
                                   "iec61966-2-1",
                                   "-c:v",
                                   "libx264",
                                   "-crf",
                                   "17",
                                   "-movflags",
                                   "+faststart",
                                   "-f",
                                   "mp4",
                                   "file:" + file_.draft_path().string()};
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    const int error =
        posix_spawnp(&encoder_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error != 0) {
        close(ends[1]);
        throw Failure(
            "an MP4 needs ffmpeg, which is not on the PATH; install it (on Debian, the "
            "package ffmpeg), or name a .png to get numbered frames");
    }
    frames_ = fdopen(ends[1], "wb");
    std::signal(SIGPIPE, SIG_IGN);  // If ffmpeg quits, a write fails and we can say so.
}

void VideoFile::add(const Image& frame) {
    if (std::fwrite(frame.bytes.data(), 1, frame.bytes.size(), frames_) != frame.bytes.size())
        fail();
}

bool VideoFile::finish() {
    if (frames_ == nullptr) return false;
    const bool written = std::fclose(std::exchange(frames_, nullptr)) == 0;
    int status = 0;
    return waitpid(encoder_, &status, 0) == encoder_ && status == 0 && written;
}

void VideoFile::commit() {
    if (!finish()) fail();
    file_.commit();
}

void VideoFile::fail() const {
    throw Failure(
        fmt::format("ffmpeg could not write {}; its own message is above", path_.string()));
}

}  // namespace nebula::cli
