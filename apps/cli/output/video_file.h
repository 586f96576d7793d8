#pragma once

#include <optional>

#include "core/files.h"
#include "core/image.h"
#include "platform/processes.h"

namespace nebula::cli {

/// An H.264 MP4, which ffmpeg encodes from frames as they come. Like an OutputFile, it takes its
/// name only on commit(). Throws Failure.
class VideoFile {
public:
    /// The size must be even.
    VideoFile(const std::filesystem::path& path, std::size_t width, std::size_t height, double fps);

    void add(const Image& frame);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    OutputFile file_;
    std::optional<PipedProgram> encoder_;
};

}  // namespace nebula::cli
