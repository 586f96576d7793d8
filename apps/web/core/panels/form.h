#pragma once

#include "web/core/controls/sheet.h"
#include "workbench/workbench.h"

namespace nebula::web {

/// The controls for a table of a file, made from its field table.
class Form {
public:
    explicit Form(Workbench& bench) : bench_(bench) {}

    /// With no keys, it has them all. With a ship, its list has only that one's maneuvers.
    Json table(Sheet& sheet, const Address& address, Names keys = {}, const std::string& ship = "");
    void forget() { chosen_.clear(); }

private:
    Json field_row(Sheet& sheet, const Address& key, const Field& field, const Place& owner);
    Json control(Sheet& sheet, const Address& key, const Field& field, const Place& owner);
    Json quantity(Sheet& sheet, const Address& key, const Field& field, const Place& owner,
                  const std::optional<Value>& value, bool implied);
    Json inner_table(Sheet& sheet, const Address& address, const Section& section, bool optional);
    Json list(Sheet& sheet, const Address& address, const Section& section,
              const std::string& ship);
    std::function<void(const std::optional<Value>&)> setter(const Address& key);

    Workbench& bench_;
    std::map<std::string, std::size_t> chosen_;  ///< The row of each list, by its id.
};

}  // namespace nebula::web
