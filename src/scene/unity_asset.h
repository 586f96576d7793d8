#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <yaml-cpp/node/node.h>

#include <map>
#include "core/errors.h"

namespace nebula {

/// A value in a Unity .asset file. Keys are found under any of their spellings, and the file
/// remembers which were never asked for. Its functions throw InputError, with the place.
class UnityNode {
public:
    /// In lowercase.
    using Spellings = std::initializer_list<std::string_view>;

    /// The file's MonoBehaviour.
    static UnityNode parse(const std::string& source, const std::string& text);

    std::optional<UnityNode> find(Spellings spellings) const;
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

    [[noreturn]] void complain(const std::string& message) const;

private:
    struct File {
        std::string source;
        std::map<int, std::string>
            read;  ///< By offset, each key with the name that it was taken for.
        std::set<int> dismissed;
    };

    UnityNode(std::shared_ptr<File> file, const YAML::Node& node, std::string key, int key_offset)
        : file_(std::move(file)),
          node_(std::make_shared<YAML::Node>(node)),
          key_(std::move(key)),
          key_offset_(key_offset) {}

    std::shared_ptr<File> file_;
    std::shared_ptr<const YAML::Node> node_;  ///< Assigning to a YAML::Node would change the tree.
    std::string key_;
    int key_offset_;
};

}  // namespace nebula
