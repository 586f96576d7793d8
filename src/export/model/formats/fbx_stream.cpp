#include "export/model/formats/fbx_stream.h"

#include <bit>
#include <cstring>

#include <zlib.h>

#include "core/work/long_loops.h"

namespace nebula {
namespace {

using namespace std::string_view_literals;
static_assert(std::endian::native == std::endian::little);

constexpr std::int32_t fbx_version = 7400;
constexpr std::size_t null_record_size = 13;

// Autodesk's reader checks these three against each other, by a rule that is not published. This is
// a set that is known to pass, and it keeps the clock out of the file.
constexpr std::string_view file_id =
    "\x28\xb3\x2a\xeb\xb6\x24\xcc\xc2\xbf\xc8\xb0\x2a\xa9\x2b\xfc\xf1"sv;
constexpr const char* creation_time = "1970-01-01 10:00:00:000";
constexpr std::string_view footer_id =
    "\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e"sv;

std::string deflated(std::span<const Bytef> bytes, bool is_last) {
    constexpr std::size_t flush_size = 16;
    std::string packed(compressBound(static_cast<uLong>(bytes.size())) + flush_size, '\0');
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    stream.next_in = const_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    deflateEnd(&stream);
    return packed.substr(0, stream.total_out);
}

}  // namespace

FbxStream::FbxStream() : bytes_("Kaydara FBX Binary  \0\x1a\0"sv) {
    append(fbx_version);
    begin("FBXHeaderExtension");
    record("FBXHeaderVersion", 1003);
    record("FBXVersion", fbx_version);
    record("EncryptionType", 0);
    begin("CreationTimeStamp");
    for (const auto& [name, value] : {std::pair{"Version", 1000},
                                      {"Year", 1970},
                                      {"Month", 1},
                                      {"Day", 1},
                                      {"Hour", 10},
                                      {"Minute", 0},
                                      {"Second", 0},
                                      {"Millisecond", 0}})
        record(name, value);
    end();
    record("Creator", "Nebula Forge");
    end();
    record("FileId", Raw{file_id});
    record("CreationTime", creation_time);
    record("Creator", "Nebula Forge");
}

std::size_t FbxStream::open(std::string_view name, std::size_t values) {
    open_.push_back(bytes_.size());
    for (const std::size_t field : {std::size_t{0}, values, std::size_t{0}})
        append(static_cast<std::uint32_t>(field));
    append(static_cast<std::uint8_t>(name.size()));
    bytes_ += name;
    return bytes_.size();
}

void FbxStream::close() {
    patch(open_.back(), bytes_.size());
    open_.pop_back();
}

void FbxStream::end() {
    bytes_.append(null_record_size, '\0');
    close();
}

void FbxStream::patch(std::size_t at, std::size_t value) {
    if (value > INT32_MAX)
        throw Failure(
            "the model does not fit in an FBX file; lower the resolution or the texture size");
    const auto word = static_cast<std::uint32_t>(value);
    std::memcpy(&bytes_[at], &word, sizeof word);
}

void FbxStream::put_bytes(char tag, std::string_view bytes) {
    put_tagged(tag, static_cast<std::uint32_t>(bytes.size()));
    bytes_ += bytes;
}

// Pieces that were deflated apart make one zlib stream, if each but the last ends with a flush.
FbxStream::Array::Array(char tag, std::size_t count, std::span<const std::byte> bytes,
                        const Progress& progress)
    : tag_(tag), count_(count), deflated_("\x78\x01") {
    constexpr std::size_t piece_size = 1U << 18U;
    const auto* const data = reinterpret_cast<const Bytef*>(bytes.data());
    std::vector<std::string> pieces(bytes.size() / piece_size + 1);
    parallel_for(pieces.size(), 1, progress, [&](std::size_t i, std::size_t end) {
        const std::span rest = std::span(data, bytes.size()).subspan(i * piece_size);
        pieces[i] = deflated(rest.first(std::min(rest.size(), piece_size)), end == pieces.size());
    });
    for (const std::string& piece : pieces) deflated_ += piece;
    const uLong checksum = adler32_z(1, data, bytes.size());
    for (const unsigned shift : {24U, 16U, 8U, 0U})
        deflated_ += static_cast<char>(checksum >> shift);
}

void FbxStream::put(const Array& array) {
    constexpr std::uint32_t is_deflated = 1;
    put_tagged(array.tag_, static_cast<std::uint32_t>(array.count_));
    append(is_deflated);
    append(static_cast<std::uint32_t>(array.deflated_.size()));
    bytes_ += array.deflated_;
}

std::string FbxStream::finish() && {
    bytes_.append(null_record_size, '\0');
    bytes_ += footer_id;
    bytes_.append(4, '\0');
    bytes_.append(16 - bytes_.size() % 16, '\0');
    append(fbx_version);
    bytes_.append(120, '\0');
    bytes_ += "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b"sv;
    return std::move(bytes_);
}

}  // namespace nebula
