// The clauses of one formula, with all that a proof needs to derive each of them.
//
// They depend on nothing but the formula and two options, so slices share them. A symbol below
// `Signature::symbols.size()` is the problem's; the others are the formula's own fresh symbols.
#pragma once

#include "prover/clausify/formula.hpp"
#include "prover/cnf/clause_set.hpp"

namespace hammer::clausify {

// A variable of the formula, and the fresh symbol whose term replaces it.
using Witness = std::pair<uint32_t, uint32_t>;

// A Skolem axiom or a definition.
struct Introduction {
  cnf::SymbolOrigin origin;
  NodeId subformula;
  std::vector<Witness> witnesses;   // Applied to the subformula first.
  std::vector<uint32_t> arguments;  // Variables of the formula.
  uint32_t first_symbol;
  uint32_t symbol_count;
};

struct FreshSymbol {
  uint32_t introduction;
  SortId sort;
  uint64_t key;
};

// Clauses that begin with the same choices share those hints.
struct ExtractionHint {
  // branch(first), pair(first, second), bind(variable first), use(introduction first), and after a
  // use, an entry of its substitution: witness(first, second).
  enum class Kind : uint8_t { branch, pair, bind, use, witness };
  Kind kind;
  uint32_t first;
  uint32_t second;
  uint32_t previous;
};

struct FormulaClause {
  uint32_t first_literal, literal_count;
  uint32_t first_bind, variable_count;  // In `binds`: which of its bind hints gave each variable.
  uint32_t last_hint;
  uint32_t definition;  // The introduction that it comes from, or kNone for the formula itself.
};

// Where a subformula stands: its parent and its position there. The root has no parent.
using Place = std::pair<NodeId, uint32_t>;

struct FormulaClauses {
  [[nodiscard]] std::span<const cnf::InputLiteral> literals_of(const FormulaClause& clause) const {
    return std::span(literals).subspan(clause.first_literal, clause.literal_count);
  }

  formulas::NodeTable terms;  // The head of a variable is its number, of an equality its sort.
  std::vector<cnf::InputLiteral> literals;
  std::vector<FormulaClause> clauses;
  std::vector<FreshSymbol> symbols;
  std::vector<cnf::DistinctList> distinct_lists;

  std::vector<VariableId> variables;
  std::vector<std::vector<uint32_t>> moves;
  std::vector<Place> places;  // By node of the miniscoped formula. Empty without introductions.
  std::vector<Introduction> introductions;  // Each speaks only of earlier ones.
  std::vector<ExtractionHint> hints;
  std::vector<uint32_t> binds;
};

}  // namespace hammer::clausify
