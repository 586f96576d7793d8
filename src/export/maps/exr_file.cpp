#include "export/maps/exr_file.h"

#include <vector>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>

namespace nebula {
namespace {

class ExrStream : public Imf::OStream {
public:
    explicit ExrStream(OutputFile& file) : Imf::OStream("map"), file_(file) {}
    void write(const char* bytes, int count) override {
        file_.write({bytes, static_cast<std::size_t>(count)});
        position_ += static_cast<std::uint64_t>(count);
    }
    std::uint64_t tellp() override { return position_; }
    void seekp(std::uint64_t position) override { file_.seek(position_ = position); }

private:
    OutputFile& file_;
    std::uint64_t position_ = 0;
};

class ExrMap : public MapFile {
public:
    ExrMap(OutputFile& file, std::size_t width, std::size_t height, std::size_t channels)
        : names_(channels == 1 ? std::vector{"Y"} : std::vector{"R", "G", "B"}),
          stream_(file),
          exr_(stream_, header_for(width, height), 0) {}

    void write_row(std::span<const float> values) override {
        Imf::FrameBuffer row;
        for (std::size_t i = 0; i < names_.size(); ++i) {
            row.insert(
                names_[i],
                Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(const_cast<float*>(&values[i])),
                           names_.size() * sizeof(float), 0));
        }
        exr_.setFrameBuffer(row);
        exr_.writePixels(1);
    }

private:
    Imf::Header header_for(std::size_t width, std::size_t height) const {
        Imf::Header header(static_cast<int>(width), static_cast<int>(height));
        for (const char* name : names_) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        return header;
    }

    std::vector<const char*> names_;
    ExrStream stream_;
    Imf::OutputFile exr_;
};

}  // namespace

std::unique_ptr<MapFile> make_exr_file(OutputFile& file, std::size_t width, std::size_t height,
                                       std::size_t channels) {
    return std::make_unique<ExrMap>(file, width, height, channels);
}

}  // namespace nebula
