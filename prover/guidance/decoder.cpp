#include "prover/guidance/decoder.hpp"

#include <algorithm>

namespace hammer::guidance {
namespace {

// Our own translation has an apply symbol for each type, too rare to be known by its use.
// prover/translate/first_order.cpp makes these names.
cnf::SymbolRole translated_role(const cnf::ClauseSet& input, const cnf::ClauseSymbol& symbol) {
  if (symbol.arity() == 0) return cnf::SymbolRole::plain;
  const std::string& sort = input.sorts[symbol.argument_sorts[0]];
  if (symbol.arity() == 2 && sort.starts_with("fun_") && symbol.name.starts_with("apply_fun_")) {
    return cnf::SymbolRole::apply;
  }
  const bool holds = symbol.arity() == 1 && sort == "bool" && symbol.name == "holds_1";
  return holds ? cnf::SymbolRole::truth : cnf::SymbolRole::plain;
}

}  // namespace

Decoder::Decoder(const SearchView& search)
    : roles_(cnf::find_roles(*search.input)), symbols_(search.input->symbols.size() + 1) {
  const cnf::ClauseSet& input = *search.input;
  for (uint32_t index = 0; index < input.symbols.size(); ++index) {
    const cnf::SymbolRole own = translated_role(input, input.symbols[index]);
    Symbol& symbol = symbols_[index + 1];
    symbol.stands_for = index + 1;
    if (input.term_names.has_symbol(index)) continue;
    symbol.role = own != cnf::SymbolRole::plain ? own : roles_[index];
  }
  for (uint32_t index = 0; index < input.clauses.size(); ++index) {
    if (!input.term_names.has_clause(index)) continue;
    read_definition(*search.input_clauses[index], input.term_names);
  }
  if (std::ranges::count(symbols_, cnf::SymbolRole::truth, &Symbol::role) == 0) {
    find_truth_of_uncurried(input);
  }
}

// A truth predicate is known by the applications below it, which uncurrying has replaced.
void Decoder::find_truth_of_uncurried(const cnf::ClauseSet& input) {
  std::vector<uint32_t> uses(symbols_.size());
  for (const cnf::InputClause& clause : input.clauses) {
    for (const cnf::InputLiteral literal : clause.literals) {
      const uint32_t predicate = input.nodes[literal.atom].head + 1;
      const auto arguments = input.arguments_of(literal.atom);
      if (arguments.size() != 1 || role(predicate) != cnf::SymbolRole::plain ||
          input.term_names.has_symbol(predicate - 1)) {
        continue;
      }
      const uint32_t below = std::max(input.nodes[arguments[0]].head, -1) + 1;
      uses[predicate] += symbols_[below].stands_for != below ? 1 : 0;
    }
  }
  const auto most = std::ranges::max_element(uses);
  if (*most != 0) symbols_[most - uses.begin()].role = cnf::SymbolRole::truth;
}

// A definition uses only symbols that are older than the one that it defines.
void Decoder::read_definition(const Clause& clause, const cnf::TermNames& invented) {
  const Term* first = clause.literals().front().atom();
  const Term* name = first->is_equation ? first->argument(0) : first;
  const Term* meaning = first->is_equation ? first->argument(1) : clause.literals().back().atom();
  if (name->head < meaning->head) std::swap(name, meaning);
  if (name->head == meaning->head || !invented.has_symbol(name->head)) return;
  Symbol& symbol = symbols_[symbol_of(*name)];
  if (name->arity == 0 && first->is_equation) {
    symbol.named = meaning;
  } else {
    // Uncurrying may leave too few uses to know the apply symbol or truth predicate by.
    symbols_[symbol_of(*meaning)].role =
        meaning->arity == 2 ? cnf::SymbolRole::apply : cnf::SymbolRole::truth;
    symbol.stands_for = spine(without_truth(meaning)).symbol;
  }
}

}  // namespace hammer::guidance
