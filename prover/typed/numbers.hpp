// TPTP's numbers and their operations, as constants of a signature.
//
// An operation is overloaded, so it has a constant for each of $int, $rat and $real, which is made
// when a formula first uses it. The name of such a constant, or of a numeral, is its spelling, a
// blank and that type: `$sum $int` or `2.5 $real`. No name of the user's has this form. The
// translation keeps these names for its first-order symbols. The search knows them by these names.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace hammer::typed {

inline constexpr std::array<std::string_view, 3> kNumberTypes{"$int", "$rat", "$real"};

inline bool is_number_type(std::string_view name) {
  return std::ranges::find(kNumberTypes, name) != kNumberTypes.end();
}

// Whether the name is that of a numeral or an operation.
inline bool is_interpreted(std::string_view name) {
  const size_t blank = name.rfind(' ');
  return blank != std::string_view::npos && is_number_type(name.substr(blank + 1));
}

// The name as TPTP writes it.
inline std::string_view written_name(std::string_view name) {
  return is_interpreted(name) ? name.substr(0, name.rfind(' ')) : name;
}

}  // namespace hammer::typed
