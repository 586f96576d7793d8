#pragma once

#include <sys/types.h>

#include <cstdio>

#include "core/files.h"
#include "core/image.h"

namespace nebula::cli {

/// An H.264 MP4, which ffmpeg encodes from frames as they come. Like an OutputFile, it takes its
/// name only on commit(). Throws Failure.
class VideoFile {
public:
    /// The size must be even.
    VideoFile(const std::filesystem::path& path, std::size_t width, std::size_t height, double fps);
    VideoFile(const VideoFile&) = delete;
    VideoFile& operator=(const VideoFile&) = delete;
    ~VideoFile() { finish(); }

    void add(const Image& frame);
    void commit();

private:
    /// Whether ffmpeg ended well.
    bool finish();
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    OutputFile file_;
    std::FILE* frames_ = nullptr;
    pid_t encoder_ = 0;
};

}  // namespace nebula::cli
