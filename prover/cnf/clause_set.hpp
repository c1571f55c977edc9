// What the clausifier hands to a search: plain, immutable data.
//
// It depends only on the problem and the options, never on what was clausified earlier, so a
// strategy finds the same proof alone as in a schedule. Symbols are numbered by first occurrence;
// those that unfolding replaced keep their numbers, and occur in no clause.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace hammer::clausify {
struct Provenance;
struct Unfolding;
}  // namespace hammer::clausify

namespace hammer::cnf {

enum class ClauseSymbolKind : uint8_t { function, predicate, equality };
enum class SymbolOrigin : uint8_t { input, skolem, definition };

// Each sort has its own equality symbol, named "=". Variables then need no sort in the search.
struct ClauseSymbol {
  std::string name;
  ClauseSymbolKind kind = ClauseSymbolKind::function;
  SymbolOrigin origin = SymbolOrigin::input;
  uint32_t sort = 0;  // Of a function's result. An index into ClauseSet::sorts.
  std::vector<uint32_t> argument_sorts;
  // The same in every problem. For a fresh symbol it comes from the content of its source formula.
  uint64_t key = 0;

  [[nodiscard]] uint32_t arity() const { return static_cast<uint32_t>(argument_sorts.size()); }
};

struct ClauseNode {
  int32_t head;             // A symbol's index, or ~n for variable n.
  uint32_t first_argument;  // Into ClauseSet::arguments.
};

struct InputLiteral {
  uint32_t atom;  // Into ClauseSet::nodes.
  bool positive;
};

// Variables are numbered from 0 within each clause.
struct InputClause {
  std::vector<InputLiteral> literals;
  bool goal = false;        // From the negated conjecture, or of role negated_conjecture.
  bool hypothesis = false;  // Of role hypothesis.
  uint8_t sine_level = 0;   // 0 for the goal; kUnreachedLevel if SInE never reaches its formula.
  uint32_t formula = 0;     // The index of its source in the problem.
  bool hidden = false;      // It only says what a name stands for, and takes no part in a search.
};

// Constants of one sort that all differ, and are too many for a clause for each pair.
struct DistinctList {
  std::vector<uint32_t> constants;  // Symbols, each once.
  uint32_t sample;                  // The one pair that is among the clauses: the first two.
};

// Symbols that name terms or atoms. They are consecutive, and so are their clauses, `term = name`
// or `~atom | name`. A name's arguments there are the variables, in order.
struct TermNames {
  uint32_t first_symbol = 0;
  uint32_t first_clause = 0;
  uint32_t count = 0;

  [[nodiscard]] bool has_symbol(uint32_t symbol) const { return symbol - first_symbol < count; }
  [[nodiscard]] bool has_clause(uint32_t clause) const { return clause - first_clause < count; }
};

inline constexpr uint8_t kUnreachedLevel = 15;

struct ClauseSet {
  std::vector<std::string> sorts;  // The first is $i.
  std::vector<ClauseSymbol> symbols;
  std::vector<ClauseNode> nodes;  // Arguments come before the terms that hold them.
  std::vector<uint32_t> arguments;
  std::vector<InputClause> clauses;
  std::vector<DistinctList> distinct_lists;
  TermNames term_names;  // Only a search's own copy has any.
  // Whether a model of the clauses and the lists shows that the problem has one.
  bool complete = true;
  // For proofs, one of the two. No search reads them.
  std::shared_ptr<const clausify::Provenance> provenance;
  std::shared_ptr<const clausify::Unfolding> unfolding;

  [[nodiscard]] std::span<const uint32_t> arguments_of(size_t node) const {
    const auto [head, first] = nodes[node];
    return std::span(arguments).subspan(first, head < 0 ? 0 : symbols[head].arity());
  }

  // Returns the new node's index. The arguments must not point into this set.
  uint32_t add_node(int32_t head, std::span<const uint32_t> below) {
    nodes.push_back({head, static_cast<uint32_t>(arguments.size())});
    arguments.insert(arguments.end(), below.begin(), below.end());
    return static_cast<uint32_t>(nodes.size() - 1);
  }
};

}  // namespace hammer::cnf
