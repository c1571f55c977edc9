// Names, sorts and type declarations.
#include "prover/formulas/symbols.hpp"

#include <algorithm>
#include <vector>

namespace hammer::formulas {

using parsers::InputErrorKind;
using parsers::Item;
using parsers::Label;
using parsers::Statement;

namespace {

constexpr std::string_view kKnownWords[] = {"$true", "$false", "$distinct", "$i", "$o", "$tType"};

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
    const Label label = type[index].label;
    if (label == Label::mapping && index + 1 != type.size()) throw NotFirstOrder();
    if (label == Label::product && index + 4 != type.size()) throw NotFirstOrder();
  }
  if (type.size() > 2 && type.back().label != Label::mapping) throw NotFirstOrder();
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
    invalid(token,
            shown(name) + " is declared as " + type_text(signature, arguments, sort) +
                ", but an earlier declaration or use made it " +
                type_text(signature, signature.argument_sorts(id), old),
            InputErrorKind::clash, name);
  }
}

}  // namespace

std::string_view sort_name(const Signature& signature, SortId sort) {
  return sort == kBoolean ? "$o" : signature.sort_names[sort];
}

void require_first_order(const Statement& statement, std::span<const Item> items) {
  const bool typed = statement.root().label == Label::tff;
  for (const Item& item : items) {
    switch (item.label) {
      case Label::DOLLAR_WORD:
        if (std::ranges::find(kKnownWords, statement.spelling(item)) != std::end(kKnownWords))
          break;
        throw NotFirstOrder();
      case Label::DISTINCT_OBJECT:
        if (item.parent != Label::declaration) break;
        throw NotFirstOrder();
      case Label::variable:
        if (item.parent != Label::binding && items.back().label != Label::declaration) break;
        throw NotFirstOrder();
      case Label::numeral:
        if (!typed) break;
        throw NotFirstOrder();
      case Label::negative:
      case Label::polymorphic:
      case Label::compound_sort:
      case Label::modal:
      case Label::tuple:
      case Label::assignment:
      case Label::sequent:
      case Label::extended:
        throw NotFirstOrder();
      default:
        break;
    }
  }
}

SortId read_sort(const Signature& signature, const Statement& statement, const Item& token) {
  const std::string_view name = name_of(statement, token);
  if (const auto sort = signature.sort_names.find(name)) return SortId{*sort};
  if (name == "$o" || name == "$tType") throw NotFirstOrder();
  invalid(token, "the sort " + shown(name) + " is not declared", InputErrorKind::undeclared, name);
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
