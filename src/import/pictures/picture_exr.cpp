
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>  // Or the linter takes its declaration for a misplaced one of our own.
#include <ImfStdIO.h>
#include <fmt/core.h>

#include "core/text.h"
#include "import/pictures/picture_formats.h"

namespace nebula {
namespace {

/// One for a gray picture, or red, green and blue.
std::vector<std::string> exr_channels(const PictureFile& file, const Imf::ChannelList& list) {
    std::vector<std::string> names;
    for (auto channel = list.begin(); channel != list.end(); ++channel) {
        const std::string name = channel.name();
        if (name != "A" && !name.ends_with(".A")) names.push_back(name);
    }
    const auto has = [&](const std::string& name) { return std::ranges::count(names, name) > 0; };
    if (names.size() == 1) return names;
    if (has("R") && has("G") && has("B")) return {"R", "G", "B"};
    if (has("Y")) return {"Y"};
    // They are sorted, and those of a single layer differ only in their last letter.
    if (names.size() == 3 && names[0].ends_with(".B") && names[1].ends_with(".G") &&
        names[2].ends_with(".R"))
        return {names[2], names[1], names[0]};
    file.refuse(
        fmt::format("this EXR has the channels {}; save the heights alone, as gray or as RGB",
                    printable(list_of(names, "and"))));
}

Bitmap exr_pixels(const PictureFile& file, Imf::InputFile& exr) {
    const Imath::Box2i window = exr.header().dataWindow();
    const auto width = static_cast<std::size_t>(std::int64_t{window.max.x} - window.min.x + 1);
    const auto height = static_cast<std::size_t>(std::int64_t{window.max.y} - window.min.y + 1);
    BitmapBuilder builder(file, width, height, std::nullopt);
    const std::vector<std::string> names = exr_channels(file, exr.header().channels());
    std::vector<Vec3f> row(width);
    for (std::size_t y = 0; y < height; ++y) {
        const Imath::V2i start(window.min.x, window.min.y + static_cast<int>(y));
        Imf::FrameBuffer frame;
        for (std::size_t i = 0; i < names.size(); ++i)
            frame.insert(names[i],
                         Imf::Slice::Make(Imf::FLOAT, &row[0][static_cast<int>(i)], start,
                                          static_cast<std::int64_t>(width), 1, sizeof(Vec3f)));
        exr.setFrameBuffer(frame);
        exr.readPixels(start.y);
        for (std::size_t x = 0; x < width; ++x)
            builder.set(x, y, names.size() == 1 ? Vec3(row[x].r) : Vec3(row[x]));
    }
    return std::move(builder).finish();
}

}  // namespace

Bitmap read_exr(const PictureFile& file) {
    try {
        Imf::StdISStream stream;
        stream.str(std::string(file.bytes));
        Imf::InputFile exr(stream, 0);
        return exr_pixels(file, exr);
    } catch (const Iex::BaseExc& error) {
        file.refuse(fmt::format("this EXR is damaged or cut short ({}); save it again",
                                printable(error.what())));
    }
}

}  // namespace nebula
