#pragma once

#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <yaml-cpp/node/node.h>

#include "core/errors.h"

namespace nebula {

/// A value in a Unity .asset file. Keys are found under any of their spellings, and the file
/// remembers which were never asked for. Its functions throw InputError, with the place.
class UnityNode {
public:
    /// In small letters, with an underscore between words.
    using Spellings = std::initializer_list<std::string_view>;

    /// The file's MonoBehaviour.
    static UnityNode parse(const std::string& source, const std::string& text);

    /// A key that is a slip away from one of the spellings also counts, and is noted.
    std::optional<UnityNode> find(Spellings spellings) const;

    /// Under any name: the first value that was never asked for and has one of these keys,
    /// or is a list whose first item has.
    std::optional<UnityNode> find_holding(Spellings spellings) const;

    UnityNode get(Spellings spellings) const;
    std::vector<UnityNode> items() const;

    double number() const;
    std::int64_t whole_number() const;
    std::string text() const;
    double number_or(Spellings spellings, double fallback) const;

    /// Marks all that is under it as dealt with.
    void dismiss() const;

    /// The keys under it that were never asked for, apart from Unity's bookkeeping.
    std::set<std::string> unread_keys() const;

    /// For the whole file, such as "persistense as persistence".
    const std::set<std::string>& guesses() const { return file_->guesses; }

    /// Unity writes the same keys for each item of a list. So if this list ends the file, and its
    /// last item stops short of the one before, this is the first key that was cut off.
    std::optional<std::string> first_key_cut_off() const;

    /// If its keys are the other's first few, the one that comes next there.
    std::optional<std::string> stops_short_of(const UnityNode& other) const;

    /// Whether nothing comes after it.
    bool ends_the_file() const;

    [[noreturn]] void complain(const std::string& message) const;

private:
    struct File {
        std::string source;
        std::map<int, std::string>
            read;  ///< By offset, each key with the name that it was taken for.
        std::set<int> dismissed;
        std::set<std::string> guesses;
        int last_key = -1;  ///< Its offset.
    };

    UnityNode(std::shared_ptr<File> file, const YAML::Node& node, std::string key, int key_offset)
        : file_(std::move(file)),
          node_(std::make_shared<YAML::Node>(node)),
          key_(std::move(key)),
          key_offset_(key_offset) {}

    UnityNode take(const YAML::Node& key, const YAML::Node& value, std::string_view name) const;

    std::shared_ptr<File> file_;
    std::shared_ptr<const YAML::Node> node_;  ///< Assigning to a YAML::Node would change the tree.
    std::string key_;
    int key_offset_;
};

}  // namespace nebula
