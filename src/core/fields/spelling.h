#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nebula {

/// In small letters. "minValue", "min_value" and "Min-Value" are all "min" and "value", and
/// "LOD1" is "lod" and "1".
std::vector<std::string> words_of(std::string_view name);

std::string joined_words(const std::vector<std::string>& words);

/// How many slips of the hand turn `known` into `typed`, apart from capitals and what separates the
/// words. Nothing where a whole word differs, since that makes another name: "min" for "max", or
/// "mean_anomaly" for "true_anomaly".
std::optional<std::size_t> slips_between(std::string_view typed, std::string_view known);

/// The one of `known` that is clearly meant, or null.
const std::string* likely_meant(std::string_view typed, const std::vector<std::string>& known);

}  // namespace nebula
