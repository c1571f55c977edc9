// Names, sorts and type declarations.
#include "prover/formulas/symbols.hpp"

#include <algorithm>
#include <vector>

namespace hammer::formulas {

using parsers::Item;
using parsers::Label;
using parsers::Statement;

namespace {

// clang-format off
constexpr std::string_view kArithmetic[] = {
  "$int", "$rat", "$real", "$less", "$lesseq", "$greater", "$greatereq", "$is_int", "$is_rat",
  "$uminus", "$sum", "$difference", "$product", "$quotient", "$quotient_e", "$quotient_t",
  "$quotient_f", "$remainder_e", "$remainder_t", "$remainder_f", "$floor", "$ceiling", "$truncate",
  "$round", "$abs", "$to_int", "$to_rat", "$to_real",
};
// clang-format on
constexpr std::string_view kKnownWords[] = {"$true", "$false", "$distinct", "$i", "$o", "$tType"};

bool among(std::span<const std::string_view> words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

bool is_lower_word(std::string_view text) {
  const auto lower = [](char sign) { return sign >= 'a' && sign <= 'z'; };
  return lower(text[0]) && std::ranges::all_of(text, [&](char sign) {
           return lower(sign) || (sign >= 'A' && sign <= 'Z') || (sign >= '0' && sign <= '9') ||
                  sign == '_';
         });
}

std::string type_text(const Signature& signature, std::span<const SortId> arguments, SortId sort) {
  std::string text;
  for (const SortId argument : arguments) {
    text += text.empty() ? "" : " * ";
    text += sort_name(signature, argument);
  }
  if (arguments.size() > 1) text = "(" + text + ")";
  if (!arguments.empty()) text += " > ";
  return shown(text.append(sort_name(signature, sort)));
}

// TF0 has `s`, `s > t` and `(s * ... * s) > t`. In postorder, sorts and then at most those two.
void check_first_order(std::span<const Item> type) {
  for (size_t index = 0; index < type.size(); ++index) {
    const Item& item = type[index];
    if (item.label == Label::mapping && index + 1 != type.size()) {
      unsupported(item, "a higher-order or curried type");
    }
    if (item.label == Label::product && index + 4 != type.size()) {
      unsupported(item, "a product type that is not a symbol's list of arguments");
    }
  }
  if (type.size() > 2 && type.back().label != Label::mapping) {
    unsupported(type.back(), "a product type that is not a symbol's list of arguments");
  }
}

void declare_symbol(Signature& signature, const Item& token, std::string_view name,
                    std::span<const SortId> arguments, SortId sort) {
  const SymbolId id{signature.symbol_names.intern(name)};
  if (id == signature.symbols.size()) {
    signature.symbols.push_back({sort == kBoolean ? SymbolKind::predicate : SymbolKind::function,
                                 sort, static_cast<uint32_t>(arguments.size()),
                                 static_cast<uint32_t>(signature.sort_lists.size())});
    signature.sort_lists.insert(signature.sort_lists.end(), arguments.begin(), arguments.end());
    return;
  }
  const SortId old = signature.symbols[id].sort;
  if (old != sort || !std::ranges::equal(signature.argument_sorts(id), arguments)) {
    invalid(token, shown(name) + " is declared as " + type_text(signature, arguments, sort) +
                       ", but an earlier declaration or use made it " +
                       type_text(signature, signature.argument_sorts(id), old));
  }
}

}  // namespace

void invalid(const Item& item, const std::string& message) {
  throw parsers::ReadingError(parsers::InputErrorKind::invalid, message, item.offset);
}

void unsupported(const Item& item, const std::string& construct) {
  throw parsers::ReadingError(parsers::InputErrorKind::unsupported, construct + " is not supported",
                              item.offset);
}

std::string shown(std::string_view name) {
  size_t length = 200;
  if (name.size() <= length) return std::string(name);
  while ((name[length] & 0xC0) == 0x80) --length;  // Not inside a UTF-8 character.
  return std::string(name.substr(0, length)) + "...";
}

std::string_view sort_name(const Signature& signature, SortId sort) {
  return sort == kBoolean ? "$o" : signature.sort_names[sort];
}

std::string_view name_of(const Statement& statement, const Item& token) {
  const std::string_view text = statement.spelling(token);
  if (token.label != Label::SINGLE_QUOTED && token.label != Label::DISTINCT_OBJECT) return text;
  // Bad bytes all become this one character, which would make different names one.
  if (text.find("\xEF\xBF\xBD") != std::string_view::npos) {
    invalid(token, "this name has bytes that are not UTF-8");
  }
  const std::string_view inside = text.substr(1, text.size() - 2);
  return token.label == Label::SINGLE_QUOTED && is_lower_word(inside) ? inside : text;
}

void refuse_other_logics(const Statement& statement, std::span<const Item> items) {
  const bool typed = statement.root().label == Label::tff;
  for (const Item& item : items) {
    switch (item.label) {
      case Label::DOLLAR_WORD: {
        const std::string_view word = statement.spelling(item);
        if (among(kKnownWords, word) || item.parent == Label::modal) break;
        unsupported(item, among(kArithmetic, word) ? "arithmetic (" + shown(word) + ")"
                                                   : "the defined word " + shown(word));
      }
      case Label::INTEGER:
      case Label::RATIONAL:
      case Label::REAL:
        if (!typed) break;
        unsupported(item, "arithmetic (the number " + shown(statement.spelling(item)) + " in tff)");
      case Label::polymorphic:
        unsupported(item, "polymorphism");
      case Label::modal:
        unsupported(item, "a non-classical connective");
      case Label::tuple:
        unsupported(item, "a tuple");
      case Label::extended:
        unsupported(item, "an assignment, identity, sequent or subtype");
      default:
        break;
    }
  }
}

SortId read_sort(const Signature& signature, const Statement& statement, const Item& token) {
  const std::string_view name = name_of(statement, token);
  if (const auto sort = signature.sort_names.find(name)) return SortId{*sort};
  if (name == "$o") unsupported(token, "a variable or an argument of the sort $o");
  if (name == "$tType") unsupported(token, "polymorphism");
  invalid(token, "the sort " + shown(name) + " is not declared");
}

void read_declaration(Signature& signature, const Statement& statement,
                      std::span<const Item> items) {
  const Item& token = items.front();
  const std::string_view name = name_of(statement, token);
  if (token.label == Label::DOLLAR_WORD) {
    invalid(token, shown(name) + " is built in and cannot be declared");
  }
  const auto type = items.subspan(1, items.size() - 2);
  check_first_order(type);
  const Item& result = type[type.size() == 2 ? 0 : type.size() - 3];
  if (type.size() == 2 && statement.spelling(result) == "$tType") {
    signature.sort_names.intern(name);
    return;
  }
  std::vector<SortId> arguments;
  for (const Item* item = type.data(); item != &result; ++item) {
    if (item->is_token()) arguments.push_back(read_sort(signature, statement, *item));
  }
  const bool predicate = statement.spelling(result) == "$o";
  declare_symbol(signature, token, name, arguments,
                 predicate ? kBoolean : read_sort(signature, statement, result));
}

SymbolId use_symbol(Signature& signature, std::string_view name, SymbolKind kind, uint32_t arity) {
  const SymbolId id{signature.symbol_names.intern(name)};
  if (id == signature.symbols.size()) {
    signature.symbols.push_back({kind, kind == SymbolKind::predicate ? kBoolean : kIndividual,
                                 arity, static_cast<uint32_t>(signature.sort_lists.size())});
    signature.sort_lists.resize(signature.sort_lists.size() + arity, kIndividual);
  }
  return id;
}

VariableId use_variable(Signature& signature, uint32_t name, SortId sort) {
  auto& variables = signature.variables;
  const VariableId id{signature.variable_ids.intern(
      stored_mix(name, sort), static_cast<uint32_t>(variables.size()),
      [&](uint32_t old) { return variables[old].name == name && variables[old].sort == sort; })};
  if (id == variables.size()) variables.push_back({name, sort});
  return id;
}

}  // namespace hammer::formulas
