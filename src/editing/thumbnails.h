#pragma once

#include "core/image.h"
#include "editing/background.h"
#include "editing/library.h"

namespace nebula {

/// Draws small pictures of the library's items on another thread, and remembers them by their text.
class Thumbnails {
public:
    /// They are this many pixels square, with an alpha channel.
    explicit Thumbnails(std::size_t size) : size_(size) {}

    /// Orders those that are missing, in place of any earlier order.
    void order(const std::shared_ptr<const Revision>& revision,
               const std::vector<LibraryItem>& items);

    /// Takes in those that are done, and returns whether there were any.
    bool update();

    /// For a file that has changed, its former picture until the new one is done. Or null.
    const Image* find(const LibraryItem& item) const;

    bool is_busy() const { return thread_.is_busy(); }

private:
    struct Drawn {
        std::string text;
        Image image;
    };
    using Pictures = std::map<std::string, Drawn>;  ///< By a preset's name or a file's path.

    std::size_t size_;
    Pictures pictures_;
    Background<Pictures> thread_;
};

}  // namespace nebula
