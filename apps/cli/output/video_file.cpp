#include "cli/output/video_file.h"

#include <system_error>

#include <fmt/core.h>

#include "core/errors.h"

namespace nebula::cli {

VideoFile::VideoFile(const std::filesystem::path& path, std::size_t width, std::size_t height,
                     double fps)
    : path_(path), file_(path) {
    // "file:" keeps a name from being taken for a flag or a protocol.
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
    try {
        encoder_.emplace(std::move(words));
    } catch (const std::system_error&) {
        throw Failure(
            "an MP4 needs ffmpeg, which is not on the PATH; install it (on Debian, the "
            "package ffmpeg), or name a .png to get numbered frames");
    }
}

void VideoFile::add(const Image& frame) {
    if (!encoder_->write(frame.bytes)) fail();
}

void VideoFile::commit() {
    if (!encoder_->finish()) fail();
    file_.commit();
}

void VideoFile::fail() const {
    throw Failure(
        fmt::format("ffmpeg could not write {}; its own message is above", path_.string()));
}

}  // namespace nebula::cli
