#include "import/pictures/picture_formats.h"

namespace nebula {
namespace {

[[noreturn]] void refuse_left_out_picture(const PictureFile& file, const std::string& format) {
    file.refuse(format +
                " pictures are left out in the browser; save this one as a "
                "16-bit PNG, or use the desktop editor or the command line");
}

}  // namespace

Bitmap read_tiff(const PictureFile& file) {
    refuse_left_out_picture(file, "TIFF");
}

Bitmap read_exr(const PictureFile& file) {
    refuse_left_out_picture(file, "EXR");
}

}  // namespace nebula
