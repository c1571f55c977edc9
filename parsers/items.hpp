// What every reader of parsed items needs: their names, and errors that point at them.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "parsers/parser.hpp"

namespace hammer::parsers {

[[noreturn]] inline void invalid(const Item& item, const std::string& message) {
  throw ReadingError(InputErrorKind::invalid, message, item.offset);
}

[[noreturn]] inline void invalid(const Item& item, const std::string& message, InputErrorKind kind,
                                 std::string_view name) {
  ReadingError error(name.empty() ? InputErrorKind::invalid : kind, message, item.offset);
  error.name = name;
  throw ReadingError(error);
}

[[noreturn]] inline void unsupported(const Item& item, const std::string& construct) {
  throw ReadingError(InputErrorKind::unsupported, construct + " is not supported", item.offset);
}

// For a message: a very long name is cut.
inline std::string shown(std::string_view name) {
  size_t length = 200;
  if (name.size() <= length) return std::string(name);
  while ((name[length] & 0xC0) == 0x80) --length;  // Not inside a UTF-8 character.
  return std::string(name.substr(0, length)) + "...";
}

inline std::string arguments_text(size_t count) {
  return std::to_string(count) + (count == 1 ? " argument" : " arguments");
}

inline bool is_word_character(char sign) {
  return (sign >= 'a' && sign <= 'z') || (sign >= 'A' && sign <= 'Z') ||
         (sign >= '0' && sign <= '9') || sign == '_';
}

inline bool is_lower_word(std::string_view text) {
  return text[0] >= 'a' && text[0] <= 'z' && std::ranges::all_of(text, is_word_character);
}

// A token as TPTP prints it: 'cat' is cat.
inline std::string_view name_of(const Statement& statement, const Item& token) {
  const std::string_view text = statement.spelling(token);
  if (token.label != Label::SINGLE_QUOTED && token.label != Label::DISTINCT_OBJECT) return text;
  // Bad bytes all become this one character, which would make different names one.
  if (text.find("\xEF\xBF\xBD") != std::string_view::npos) {
    invalid(token, "this name has bytes that are not UTF-8");
  }
  const std::string_view inside = text.substr(1, text.size() - 2);
  return token.label == Label::SINGLE_QUOTED && is_lower_word(inside) ? inside : text;
}

}  // namespace hammer::parsers
