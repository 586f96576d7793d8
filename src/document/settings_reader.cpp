#include "document/settings_reader.h"

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/core.h>

#include "core/text.h"
#include "document/key_advice.h"
#include "document/toml_tree.h"

namespace nebula {
namespace {

/// TOML has a type of its own for a date without quotes.
std::optional<std::string> text_or_date(const toml::node* node) {
    if (node == nullptr) return std::nullopt;
    if (!node->is_date() && !node->is_date_time()) return node->value_exact<std::string>();
    std::ostringstream text;
    node->is_date() ? text << node->as_date()->get() : text << node->as_date_time()->get();
    return text.str();
}

class ValueReader {
public:
    ValueReader(const Field& field, Units units, double radius, const Epoch& epoch)
        : field_(field), units_(units), radius_(radius), epoch_(epoch) {}

    /// Nothing when the value has the wrong form. May throw InputError with more exact advice.
    std::optional<Value> read(const toml::node& node) const {
        switch (field_.type) {
            case FieldType::boolean:
                return node.value_exact<bool>();
            case FieldType::integer:
                return integer(node);
            case FieldType::number:
                return is_word(node) ? std::optional<Value>(choice(node)) : number(node);
            case FieldType::vector:
                break;  // The table reader takes those of the right form.
            case FieldType::text:
                return text_or_date(&node);
            case FieldType::path:
                return node.value_exact<std::string>();
            case FieldType::choice:
                return choice(node);
            case FieldType::color:
                return color(node);
            case FieldType::gradient:
                return gradient(node);
            case FieldType::curve:
            case FieldType::places:
                return curve(node);
            case FieldType::names:
                return names(node);
            case FieldType::place:
                return pair(node);
            case FieldType::lines:
                if (node.is_array() &&
                    (node.as_array()->empty() || node.as_array()->is_homogeneous<std::string>()))
                    return names(node);
        }
        return std::nullopt;
    }

private:
    bool is_word(const toml::node& node) const {
        const std::string text = ascii_lowercase(trim(node.value_or("")));
        return !field_.choices.empty() && !text.empty() && text[0] >= 'a' && text[0] <= 'z';
    }

    static std::optional<std::int64_t> integer(const toml::node& node) {
        const auto real = node.value_exact<double>();
        if (real && std::abs(*real) <= 0x1p53 && std::floor(*real) == *real) {
            return static_cast<std::int64_t>(*real);
        }
        return node.value_exact<std::int64_t>();
    }

    std::optional<double> number(const toml::node& node) const {
        if (const auto whole = node.value_exact<std::int64_t>()) return static_cast<double>(*whole);
        if (const auto text = text_or_date(&node))
            return parse_number_for(field_, *text, units_, radius_, epoch_);
        return node.value_exact<double>();
    }

    std::optional<std::string> choice(const toml::node& node) const {
        const auto* text = node.as_string();
        if (text == nullptr) return std::nullopt;
        const auto plain = [](std::string_view word) {
            std::string lower = ascii_lowercase(trim(word));
            std::ranges::replace_if(lower, [](char c) { return c == '-' || c == ' '; }, '_');
            return lower;
        };
        const auto found = std::ranges::find(field_.choices, plain(text->get()), plain);
        if (found == field_.choices.end()) throw InputError(suggest_choice(text->get(), field_));
        return *found;
    }

    static Names names(const toml::node& node) {
        if (!node.is_array()) return {node.value_or("")};
        Names all;
        for (const toml::node& item : *node.as_array()) all.emplace_back(item.value_or(""));
        return all;
    }

    static std::optional<Color> color(const toml::node& node) {
        const auto* text = node.as_string();
        return text == nullptr ? std::nullopt : parse_color(text->get());
    }

    std::optional<Gradient> gradient(const toml::node& node) const {
        if (const auto only = color(node)) return Gradient{{0, *only}};
        const toml::array* list = node.as_array();
        if (list == nullptr) return std::nullopt;
        Gradient stops;
        const auto gaps = static_cast<double>(std::max<std::size_t>(list->size(), 2) - 1);
        for (const toml::node& item : *list) {
            const toml::array* two = item.as_array();
            const bool placed = two != nullptr && two->size() == 2;
            const auto shade = color(placed ? two->back() : item);
            if (!shade || item.type() != list->front().type()) return std::nullopt;
            const double even = static_cast<double>(stops.size()) / gaps;
            stops.push_back({placed ? number(two->front()).value_or(NAN) : even, *shade});
        }
        return stops;
    }

    std::optional<Vec2> pair(const toml::node& node) const {
        const toml::array* two = node.as_array();
        if (two == nullptr || two->size() != 2) return std::nullopt;
        return Vec2(number(two->front()).value_or(NAN), number(two->back()).value_or(NAN));
    }

    std::optional<Curve> curve(const toml::node& node) const {
        if (!node.is_array()) return std::nullopt;
        Curve points;
        for (const toml::node& item : *node.as_array()) {
            const auto point = pair(item);
            if (!point) return std::nullopt;
            points.push_back(*point);
        }
        return points;
    }

    const Field& field_;
    Units units_;
    double radius_;
    Epoch epoch_;
};

/// A mistake in it is reported when the system is built.
Epoch written_epoch(const toml::table& root) {
    const auto text = text_or_date(root["system"]["epoch"].node());
    try {
        return text ? Epoch(parse_date(*text)) : std::nullopt;
    } catch (const InputError&) {
        return 0;
    }
}

/// Under [planet], in meters, or 0. A mistake in it is reported where that table is read.
double written_radius(const toml::table& root) {
    const auto radius = root["planet"]["radius"];
    try {
        return radius.is_string()
                   ? parse_quantity(radius.value_or(""), Dimension::length, Units::si)
                   : radius.value_or(0.0);
    } catch (const InputError&) {
        return 0;
    }
}

class Reader {
public:
    Reader(const Document& document, const Table& file, Units units, std::vector<Problem>& problems)
        : document_(document),
          file_(file),
          units_(units),
          radius_(written_radius(document.tree().root())),
          epoch_(written_epoch(document.tree().root())),
          problems_(problems) {}

    /// `label` is the table's name as --set spells it, with a final dot.
    void read_table(const toml::table& given, const Table& table, void* settings,
                    const std::string& label) {
        std::map<std::string_view, std::string_view> chosen;
        for (const Field& field : table.fields) {
            const toml::node* node = given.get(field.key);
            if (node == nullptr) {
                if (field.required) {
                    complain(given.source(), fmt::format("{}{} is missing; give {}", label,
                                                         field.key, describe_allowed(field)));
                }
                continue;
            }
            read_field(*node, field, settings, label);
            if (field.alternatives.empty() || chosen.emplace(field.alternatives, field.key).second)
                continue;
            complain(node->source(),
                     fmt::format("{}{} and {} both give the {}; keep one", label,
                                 chosen[field.alternatives], field.key, field.alternatives));
        }
        for (const auto& [key, node] : given) {
            if (const Section* section = table.section(key.str())) {
                const std::string outer = header_;
                header_ += (outer.empty() ? "" : ".") + section->key;
                read_section(node, *section, settings, label + section->key);
                header_ = outer;
            } else if (table.field(key.str()) == nullptr) {
                complain_of_key(key, table, label);
            }
        }
    }

private:
    void complain(const toml::source_region& where, std::string message) {
        problems_.push_back({document_.locate(document_.tree().begin(where)), std::move(message)});
    }

    void complain_of_key(const toml::key& key, const Table& table, const std::string& label) {
        std::vector<std::string> homes;
        for (const Section& section : file_.sections) {
            if (section.table->field(key.str()) == nullptr) continue;
            homes.push_back(section.repeated ? "[[" + section.key + "]]" : "[" + section.key + "]");
        }
        for (const Section& section : table.sections) {
            if (&table != &file_ && section.table->field(key.str()) != nullptr)
                homes = {section.table->written_inline ? section.key + " = { ... }"
                                                       : label + section.key};
        }
        const std::string advice = homes.empty() || translate_key(key.str(), table)
                                       ? suggest_key(key.str(), table)
                                       : "it belongs in " + list_of(homes);
        const std::string place = label.empty() ? "" : " in " + label.substr(0, label.size() - 1);
        complain(key.source(),
                 fmt::format("unknown key {}{}; {}", quote(key.str()), place, advice));
    }

    std::string shown(const toml::node& node) const {
        if (node.is_table()) return "a table";
        const std::string_view spelling = document_.tree().spelling(node);
        if (spelling == "\"\"") return "nothing";
        const bool brief = spelling.size() <= 60 && spelling.find('\n') == spelling.npos;
        return brief             ? std::string(spelling)
               : node.is_array() ? "a list that does not fit"
                                 : "a long text";
    }

    /// `describe` words the first half of a complaint, from the value as it was typed.
    template <class Describe>
    std::optional<Value> checked(const toml::node& node, const Field& field,
                                 const Describe& describe) {
        std::string advice;
        try {
            auto value = ValueReader(field, units_, radius_, epoch_).read(node);
            if (value && accepts(field, *value)) return value;
            const bool bare = field.type == FieldType::integer || field.type == FieldType::boolean;
            advice = "choose " + describe_allowed(field) +
                     (bare && node.is_string() ? ", with no quotes" : "");
            if (value && field.dimension == Dimension::length && units_ == Units::si &&
                node.is_string() && std::isfinite(field.range.high))
                advice += ", in meters";
            if (value && field.in_radii && node.is_string())
                advice = fmt::format("that is {:.4g} radii; {}", std::get<double>(*value), advice);
            else if (value && field.in_radii && std::get<double>(*value) > field.range.high)
                advice =
                    fmt::format(R"(a bare number counts in radii, so {}, or add a unit, as "{} m")",
                                advice, shown(node));
        } catch (const InputError& error) {
            advice = error.what();
        }
        complain(node.source(), describe(shown(node)) + "; " + advice);
        return std::nullopt;
    }

    /// Each component is judged alone, so that a complaint points at it.
    void read_vector(const toml::array& list, const Field& field, void* settings,
                     const std::string& label) {
        const Field scalar{.range = field.range, .dimension = field.dimension};
        const auto component = [&](std::size_t axis) {
            const auto value = checked(list[axis], scalar, [&](const std::string& text) {
                return fmt::format("{}{} has {} for {}", label, field.key, text, "xyz"[axis]);
            });
            return value ? std::get<double>(*value) : NAN;
        };
        field.set(settings, Vec3{component(0), component(1), component(2)});
    }

    void read_field(const toml::node& node, const Field& field, void* settings,
                    const std::string& label) {
        const toml::array* list = node.as_array();
        if ((field.type == FieldType::vector || field.or_vector) && list != nullptr &&
            list->size() == 3) {
            return read_vector(*list, field, settings, label);
        }
        const auto value = checked(node, field, [&](const std::string& text) {
            return fmt::format("{}{} is {}", label, field.key, text);
        });
        if (value) return field.set(settings, *value);
        if (field.type == FieldType::number) field.set(settings, double{NAN});
        if (field.type == FieldType::vector) field.set(settings, Vec3(NAN));
        if (field.type == FieldType::place) field.set(settings, Vec2(NAN));
        if (field.type == FieldType::places) field.set(settings, Curve{Vec2(NAN)});
    }

    void read_section(const toml::node& node, const Section& section, void* settings,
                      const std::string& name) {
        if (!section.repeated) {
            if (node.is_table())
                return read_table(*node.as_table(), *section.table, section.add(settings),
                                  name + '.');
            const bool nested = section.table->written_inline;
            return complain(node.source(), fmt::format("{} is not a table; write it as {}", name,
                                                       nested ? section.key + " = { key = value }"
                                                              : "[" + header_ + "]"));
        }
        const toml::array* list = node.as_array();
        if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
            return complain(
                node.source(),
                fmt::format("{} is not a list of tables; start each with [[{}]]", name, header_));
        }
        if (list->size() > section.most) {
            throw InputError(
                document_.locate(document_.tree().begin((*list)[section.most].source())),
                fmt::format("there are {} of [[{}]]; the limit is {}", list->size(), header_,
                            section.most));
        }
        for (std::size_t i = 0; i < list->size(); ++i) {
            const toml::table& item = *(*list)[i].as_table();
            std::string own_name = item["name"].value_or("");
            if (own_name.empty() || quote(own_name).size() > own_name.size() + 2)
                own_name = std::to_string(i);
            read_table(item, *section.table, section.add(settings),
                       fmt::format("{}.{}.", name, own_name));
        }
    }

    const Document& document_;
    const Table& file_;
    Units units_;
    double radius_;
    Epoch epoch_;
    std::vector<Problem>& problems_;
    std::string
        header_;  ///< Of the section being read, which unlike its label has no items' names.
};

}  // namespace

void read_settings(const Document& document, const Table& table, Units units, void* settings,
                   std::vector<Problem>& problems) {
    const toml::table& root = document.tree().root();
    if (const std::int64_t format = root["format"].value_or(current_format);
        format > current_format) {
        throw InputError(
            document.locate(KeyPath{"format"}),
            fmt::format("this file is format {}, and this Nebula Forge reads up to format {}; "
                        "open it with a newer release",
                        format, current_format));
    }
    Reader(document, table, units, problems).read_table(root, table, settings, "");
}

std::vector<std::string> idle_keys(const Table& table, const void* settings,
                                   const std::string& prefix) {
    std::vector<std::string> notices;
    for (const Field& field : table.fields) {
        if (!field.applies || field.applies(settings) ||
            field.get(settings) == field.get(table.defaults))
            continue;
        notices.push_back(fmt::format("{}{} has no effect; it applies when {}", prefix, field.key,
                                      field.condition));
    }
    for (const Section& section : table.sections) {
        const auto items = section.items(settings);
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::string inner = section.repeated
                                          ? fmt::format("{}{}.{}.", prefix, section.key, i)
                                          : prefix + section.key + '.';
            for (std::string& notice : idle_keys(*section.table, items[i], inner))
                notices.push_back(std::move(notice));
        }
    }
    return notices;
}

}  // namespace nebula
