#include "document/source_map.h"

#include <algorithm>

#include "core/text.h"

namespace nebula {

LineIndex::LineIndex(std::string_view text)
    : text_(text), starts_{text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0} {
    for (std::size_t at = text.find('\n'); at != text.npos; at = text.find('\n', at + 1)) {
        starts_.push_back(at + 1);
    }
}

std::size_t LineIndex::offset(std::size_t line, std::size_t column) const {
    if (line > starts_.size()) return text_.size();
    std::size_t at = starts_[std::max<std::size_t>(line, 1) - 1];
    for (; column > 1 && at < text_.size(); --column) {
        for (++at; at < text_.size() && !starts_character(text_[at]);) ++at;
    }
    return at;
}

Location LineIndex::locate(const std::string& source, std::size_t offset) const {
    offset = std::clamp(offset, starts_.front(), text_.size());
    const auto next = std::ranges::upper_bound(starts_, offset);
    const std::string_view before = text_.substr(*(next - 1), offset - *(next - 1));
    return {source, static_cast<std::size_t>(next - starts_.begin()),
            static_cast<std::size_t>(std::ranges::count_if(before, starts_character)) + 1};
}

SourceMap::SourceMap(std::string source, std::string original)
    : original_(std::make_shared<Original>(std::move(source), std::move(original))) {}

void SourceMap::mark(std::size_t offset, std::size_t original_offset) {
    pieces_.push_back({offset, Piece::From::conversion, original_offset});
}

void SourceMap::record(const std::vector<Splice>& splices) {
    std::vector<Piece> pieces;
    std::size_t next = 0;
    std::size_t added = 0;
    std::size_t removed = 0;
    const auto keep_before = [&](std::size_t offset) {
        for (; next < pieces_.size() && pieces_[next].offset < offset; ++next) {
            pieces.push_back(pieces_[next]);
            pieces.back().offset += added - removed;
        }
    };
    for (const Splice& splice : splices) {
        keep_before(splice.begin);
        if (origins_.empty() || origins_.back() != splice.origin) origins_.push_back(splice.origin);
        pieces.push_back({splice.begin + added - removed, Piece::From::edit, origins_.size() - 1});
        added += splice.text.size();
        removed += splice.end - splice.begin;
        while (next < pieces_.size() && pieces_[next].offset <= splice.end) ++next;
        Piece rest = pieces_[next - 1];
        if (rest.from == Piece::From::copy) rest.source += splice.end - rest.offset;
        rest.offset = splice.end + added - removed;
        pieces.push_back(rest);
    }
    keep_before(std::string::npos);
    pieces_ = std::move(pieces);
}

Location SourceMap::locate(std::size_t offset) const {
    const Piece& piece = *(std::ranges::upper_bound(pieces_, offset, {}, &Piece::offset) - 1);
    if (piece.from == Piece::From::edit) {
        return {origins_[piece.source].empty() ? original_->source : origins_[piece.source]};
    }
    const std::size_t within = piece.from == Piece::From::copy ? offset - piece.offset : 0;
    return original_->lines.locate(original_->source, piece.source + within);
}

}  // namespace nebula
