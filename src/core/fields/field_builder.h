#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>

#include "core/fields/fields.h"

namespace nebula {
namespace detail {

template <class T>
struct Unwrapped {
    using Type = T;
};
template <class T>
struct Unwrapped<std::optional<T>> {
    using Type = T;
};

template <class T>
constexpr FieldType field_type_of() {
    if (std::is_same_v<T, bool>) return FieldType::boolean;
    if (std::is_same_v<T, std::int64_t>) return FieldType::integer;
    if (std::is_same_v<T, Vec3>) return FieldType::vector;
    if (std::is_same_v<T, std::string>) return FieldType::text;
    if (std::is_same_v<T, Color>) return FieldType::color;
    if (std::is_same_v<T, Gradient>) return FieldType::gradient;
    if (std::is_same_v<T, Curve>) return FieldType::curve;
    if (std::is_same_v<T, Vec2>) return FieldType::place;
    if (std::is_same_v<T, Names>) return FieldType::names;
    return std::is_enum_v<T> ? FieldType::choice : FieldType::number;
}

}  // namespace detail

/// Describes one member of `Owner`. Start with field().
template <class Owner>
struct FieldBuilder {
    Field built;

    FieldBuilder& range(double low, double high = INFINITY) {
        built.range = {low, high};
        return *this;
    }
    FieldBuilder& positive(double high = INFINITY) {
        built.range = {0, high, true};
        return *this;
    }
    FieldBuilder& slider(double low, double high) {
        built.slider = {low, high};
        return *this;
    }
    FieldBuilder& unit(Dimension dimension) {
        built.dimension = dimension;
        return *this;
    }
    FieldBuilder& in_radii() {
        built.in_radii = true;
        return *this;
    }
    FieldBuilder& moment() {
        built.is_moment = true;
        return unit(Dimension::time);
    }
    FieldBuilder& path() {
        built.type = FieldType::path;
        return *this;
    }
    /// For a member whose own type would say another.
    FieldBuilder& holds(FieldType type) {
        built.type = type;
        return *this;
    }
    FieldBuilder& required() {
        built.required = true;
        return *this;
    }
    FieldBuilder& rare() {
        built.rare = true;
        return *this;
    }
    FieldBuilder& one_of(const char* alternatives) {
        built.alternatives = alternatives;
        return *this;
    }
    FieldBuilder& when(const char* condition, bool (*applies)(const Owner&)) {
        built.condition = condition;
        built.applies = [applies](const void* owner) {
            return applies(*static_cast<const Owner*>(owner));
        };
        return *this;
    }
};

/// An optional member is a key with no fixed default. An enum needs the names of its values.
template <class Owner, class Member>
FieldBuilder<Owner> field(const char* key, Member Owner::* member, const char* help,
                          const std::vector<std::string>& choices = {}) {
    using Plain = typename detail::Unwrapped<Member>::Type;
    Field made{
        .key = key, .type = detail::field_type_of<Plain>(), .help = help, .choices = choices};
    made.get = [member, choices](const void* owner) -> std::optional<Value> {
        const std::optional<Plain> value = static_cast<const Owner*>(owner)->*member;
        if (!value) return std::nullopt;
        if constexpr (std::is_enum_v<Plain>) {
            return choices.at(static_cast<std::size_t>(*value));
        } else {
            return Value(std::in_place_type<Plain>, *value);
        }
    };
    made.set = [member, choices](void* owner, const Value& value) {
        Member& target = static_cast<Owner*>(owner)->*member;
        if constexpr (std::is_enum_v<Plain>) {
            const auto found = std::ranges::find(choices, std::get<std::string>(value));
            target = static_cast<Plain>(found - choices.begin());
        } else {
            target = std::get<Plain>(value);
        }
    };
    return {std::move(made)};
}

/// A number that may be something else instead: one of `choices`, or a vector.
template <class Owner, class Other>
FieldBuilder<Owner> field(const char* key, std::variant<double, Other> Owner::* member,
                          const char* help, const std::vector<std::string>& choices = {}) {
    Field made{
        .key = key, .help = help, .choices = choices, .or_vector = std::is_same_v<Other, Vec3>};
    made.get = [member](const void* owner) {
        return std::visit([](const auto& held) { return std::optional<Value>(held); },
                          static_cast<const Owner*>(owner)->*member);
    };
    made.set = [member](void* owner, const Value& value) {
        auto& target = static_cast<Owner*>(owner)->*member;
        std::holds_alternative<double>(value) ? target = std::get<double>(value)
                                              : target = std::get<Other>(value);
    };
    return {std::move(made)};
}

template <class Owner>
Table make_table(const char* help, std::initializer_list<FieldBuilder<Owner>> fields,
                 const std::vector<Section>& sections = {}) {
    static const Owner defaults{};
    Table table{.help = help, .sections = sections, .defaults = &defaults};
    for (const FieldBuilder<Owner>& builder : fields) table.fields.push_back(builder.built);
    return table;
}

/// The same table, written out in full so that people see what there is to tune.
inline Table spelled_out(Table table) {
    table.writes_defaults = true;
    return table;
}

inline Table in_braces(Table table) {
    table.written_inline = true;
    return table;
}

/// A table whose fields are members of the enclosing struct.
inline Section section(const char* key, const Table& table) {
    return {key, &table, false, [](void* owner) { return owner; },
            [](const void* owner) { return std::vector{owner}; }};
}

/// A table that is a member: plain, optional, or a vector of up to `most` for [[key]].
template <class Owner, class Member>
Section section(const char* key, Member Owner::* member, const Table& table, std::size_t most = 1) {
    constexpr bool repeated = requires(Member m) { m.emplace_back(); };
    constexpr bool optional = requires(Member m) { m.has_value(); };
    const auto add = [member](void* owner) -> void* {
        Member& target = static_cast<Owner*>(owner)->*member;
        if constexpr (repeated) {
            return &target.emplace_back();
        } else if constexpr (optional) {
            return &target.emplace();
        } else {
            return &target;
        }
    };
    const auto items = [member](const void* owner) {
        const Member& source = static_cast<const Owner*>(owner)->*member;
        std::vector<const void*> found;
        if constexpr (repeated) {
            for (const auto& item : source) found.push_back(&item);
        } else if constexpr (optional) {
            if (source) found.push_back(&*source);
        } else {
            found.push_back(&source);
        }
        return found;
    };
    const auto copy = [member](void* to, const void* from) {
        static_cast<Owner*>(to)->*member = static_cast<const Owner*>(from)->*member;
    };
    return {key, &table, repeated, add, items, most, copy};
}

}  // namespace nebula
