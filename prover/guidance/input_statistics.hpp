// What the input clauses say about each symbol, worked out once per search.
//
// Features that rest on it (how rare a symbol is, how near the goal) mean the same in every
// problem, whatever its symbols are called.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "prover/guidance/flat_clause.hpp"
#include "prover/guidance/interface.hpp"

namespace hammer::guidance {

// 8 log2, straight between powers of two. Whole numbers are the same on every processor.
uint32_t scaled_log(uint32_t number);

struct SymbolFacts {
  uint32_t formulas = 0;  // That hold it.
  uint32_t rarity = 0;    // 8 log2 of all formulas over those.
  uint32_t arity = 0;     // The most arguments that it has in the input.
  cnf::SymbolRole role = cnf::SymbolRole::plain;
  uint8_t level = cnf::kUnreachedLevel;
  bool in_goal = false;
  bool skolem = false;
  bool definition = false;
  // Of a predicate, by sign: its literals in the input, in unit clauses, and in the goal.
  std::array<uint32_t, 2> literals{};
  std::array<uint32_t, 2> units{};
  std::array<uint32_t, 2> goal_literals{};
};

struct InputFormula {
  uint32_t index = 0;  // In the problem.
  std::vector<uint32_t> clauses;
  std::vector<uint32_t> symbols;  // Each once.
  bool ground = true;
  bool typing = true;  // It is no hypothesis, and all its literals are guards.
};

class InputStatistics {
 public:
  static constexpr uint8_t kInInput = 1;
  static constexpr uint8_t kInGoal = 2;

  // With `decoded`, all is seen through a Decoder, and the definitions of invented symbols are
  // no part of the input.
  InputStatistics(const SearchView& search, bool decoded);

  // Flattens a clause in the same view.
  void read(const Clause& clause, FlatClause& flat) const;

  // Where the input has this symbol at this argument of its parent's. A rare collision says yes.
  [[nodiscard]] uint8_t edge(const FlatNode& parent, const FlatNode& child) const {
    return marks_[edge_place(parent, child)];
  }
  [[nodiscard]] bool is_goal_literal(const FlatNode& atom, bool positive) const {
    return atom.in_goal && (marks_[literal_place(atom, positive)] & kGoalLiteral) != 0;
  }

  std::optional<Decoder> decoder;
  std::vector<InputFormula> input_formulas;  // In the order of the problem.
  std::vector<SymbolFacts> symbols;          // By symbol_of.
  std::vector<uint32_t> siblings;            // Per input clause: the clauses that its formula gave.
  uint32_t formulas = 0;
  uint32_t goal_symbols = 0;
  uint32_t goal_skolems = 0;
  uint32_t goal_rarity = 0;   // Summed over its symbols.
  uint32_t largest_goal = 0;  // The nodes of a goal clause.
  uint32_t largest_goal_term = 0;
  uint32_t goal_depth = 0;

 private:
  static constexpr uint8_t kGoalLiteral = 4;
  static constexpr uint8_t kGoalTerm = 8;

  [[nodiscard]] size_t edge_place(const FlatNode& parent, const FlatNode& child) const {
    return stored_scramble(uint64_t{parent.symbol} << 36 | uint64_t{child.position} << 24 |
                           child.symbol) >>
           shift_;
  }
  [[nodiscard]] size_t literal_place(const FlatNode& atom, bool positive) const {
    return stored_scramble(2 * uint64_t{atom.hash} + (positive ? 1 : 0)) >> shift_;
  }
  [[nodiscard]] size_t term_place(const FlatNode& node) const { return literal_place(node, true); }
  void note_formula(const SearchView& search, InputFormula& formula, FlatClause& flat,
                    std::vector<uint32_t>& last_formula);
  void note_clause(const FlatClause& flat, const cnf::InputClause& source);
  void sum_up();

  int shift_;
  std::vector<uint8_t> marks_;
};

}  // namespace hammer::guidance
