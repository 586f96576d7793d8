#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/work/progress.h"

namespace nebula {

/// The container of a binary FBX file, version 7400: nested records with typed values.
class FbxStream {
public:
    /// Bytes that are not text.
    struct Raw {
        std::string_view bytes;
    };

    /// Compressed as it is made, on several threads.
    class Array {
    public:
        Array() = default;
        Array(const std::vector<double>& values, const Progress& progress)
            : Array('d', values.size(), std::as_bytes(std::span(values)), progress) {}
        explicit Array(const std::vector<std::int32_t>& values, const Progress& progress = {})
            : Array('i', values.size(), std::as_bytes(std::span(values)), progress) {}

        bool empty() const { return count_ == 0; }

    private:
        friend FbxStream;
        Array(char tag, std::size_t count, std::span<const std::byte> bytes,
              const Progress& progress);

        char tag_ = 'i';
        std::size_t count_ = 0;
        std::string deflated_;
    };

    /// It begins with the header, and the records that identify the file.
    FbxStream();

    /// Starts a record; those that follow are its children, until end().
    template <class... Values>
    void begin(std::string_view name, const Values&... values) {
        const std::size_t start = open(name, sizeof...(values));
        (put(values), ...);
        patch(open_.back() + 8, bytes_.size() - start);
    }

    void end();

    /// One with no children.
    template <class... Values>
    void record(std::string_view name, const Values&... values) {
        begin(name, values...);
        close();
    }

    /// Throws Failure if it has outgrown the format.
    std::string finish() &&;

private:
    std::size_t open(std::string_view name, std::size_t values);
    void close();
    void patch(std::size_t at, std::size_t value);

    void put(bool value) { put_tagged('C', static_cast<char>(value)); }
    void put(std::int32_t value) { put_tagged('I', value); }
    void put(std::int64_t value) { put_tagged('L', value); }
    void put(double value) { put_tagged('D', value); }
    void put(const char* text) { put_bytes('S', text); }
    void put(const std::string& text) { put_bytes('S', text); }
    void put(Raw raw) { put_bytes('R', raw.bytes); }
    void put(const Array& array);
    template <class Value>
    void append(Value value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }

    template <class Value>
    void put_tagged(char tag, Value value) {
        bytes_ += tag;
        append(value);
    }

    void put_bytes(char tag, std::string_view bytes);

    std::string bytes_;
    std::vector<std::size_t> open_;  ///< Where each record that has not ended starts.
};

}  // namespace nebula
