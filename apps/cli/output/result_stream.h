#pragma once

#include <optional>
#include <string>

#include "cli/output/terminal.h"
#include "core/files.h"

namespace nebula::cli {

/// Text that goes to a file or, with no name or "-", to standard output, in constant memory.
class ResultStream {
public:
    ResultStream(const std::string& path, Terminal& terminal) : terminal_(terminal) {
        if (!path.empty() && path != "-") file_.emplace(path);
    }

    /// Append to this.
    std::string& text() {
        if (text_.size() > 65536) flush();
        return text_;
    }

    void finish() {
        flush();
        if (file_) file_->commit();
    }

private:
    void flush() {
        file_ ? file_->write(text_) : terminal_.print(text_);
        text_.clear();
    }

    Terminal& terminal_;
    std::optional<OutputFile> file_;
    std::string text_;
};

}  // namespace nebula::cli
