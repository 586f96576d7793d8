#pragma once

#include "core/image.h"
#include "editing/background.h"
#include "editing/project/library.h"

namespace nebula {

/// Draws small pictures of the library's items in the background, and remembers them by their text.
class Thumbnails {
public:
    /// They are this many pixels square, with an alpha channel.
    Thumbnails(std::size_t size, const Host& host)
        : size_(size), make_context_(host.make_context), worker_(host) {}

    /// Orders those that are missing, in place of any earlier order.
    void order(const std::shared_ptr<const Revision>& revision,
               const std::vector<LibraryItem>& items);

    /// Takes in those that are done, and returns whether there were any.
    bool update();

    /// For a file that has changed, its former picture until the new one is done. Or null.
    const Image* find(const LibraryItem& item) const;

    bool is_busy() const { return worker_.is_busy(); }

private:
    struct Drawn {
        std::string text;
        Image image;
    };
    using Pictures = std::map<std::string, Drawn>;  ///< By a preset's name or a file's path.

    std::size_t size_;
    std::function<std::unique_ptr<GraphicsContext>()> make_context_;
    Pictures pictures_;
    Background<Pictures> worker_;
};

}  // namespace nebula
