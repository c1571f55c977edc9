// Features that are plain numbers and know no names: they carry over to any library.
//
// A measure's key is its place in its list, so new measures go at the end, in a new block.
// Any other change needs a new kFeaturesVersion.
// None may read what a search changes after scoring, such as a clause's selected literals: training
// would see from it which clauses were given. Shares are in percent.
#pragma once

#include <array>

#include "prover/guidance/input_statistics.hpp"

// clang-format off
// The clause's form, and how it relates to the goal and to the rest of the input.
#define HAMMER_SHAPE(ROW) \
  ROW(literals) ROW(positives) ROW(negatives) ROW(nodes) ROW(positive_nodes) ROW(term_depth) \
  ROW(largest_literal) ROW(smallest_literal) ROW(largest_term) ROW(positive_equations) \
  ROW(negative_equations) ROW(variable_sides) ROW(side_difference) ROW(ground_positives) \
  ROW(ground_negatives) ROW(open_literals) ROW(guards) ROW(repeated_predicates) ROW(variables) \
  ROW(variable_nodes) ROW(variable_share) ROW(unguarded_variables) ROW(negative_variables) \
  ROW(local_variables) ROW(symbols) ROW(self_nestings) ROW(definitions) ROW(axiom_skolems) \
  ROW(axiom_skolem_nodes) ROW(goal_skolems) ROW(goal_skolem_nodes) ROW(goal_skolem_cover) \
  ROW(goal_symbol_share) ROW(goal_cover) ROW(goal_rarity_cover) ROW(foreign_symbols) \
  ROW(foreign_nodes) ROW(foreign_rarity) ROW(goal_terms) ROW(largest_goal_term) \
  ROW(goal_term_cover) ROW(goal_term_share) ROW(foreign_ground_terms) ROW(foreign_open_terms) \
  ROW(goal_edges) ROW(foreign_edges) ROW(novel_edges) ROW(goal_edge_share) ROW(goal_literals) \
  ROW(opposed_goal_literals) ROW(goal_predicates) ROW(opposed_goal_predicates) \
  ROW(foreign_positives) ROW(foreign_negatives) ROW(fewest_partners) ROW(most_partners) \
  ROW(without_unit_partner) ROW(positive_rarity) ROW(negative_rarity) ROW(greatest_rarity) \
  ROW(mean_rarity) ROW(fewest_formulas) ROW(greatest_level) ROW(mean_level) \
  ROW(size_against_goal) ROW(depth_against_goal)

#define HAMMER_DERIVATION(ROW) \
  ROW(rule) ROW(simplifications) ROW(rewrites) ROW(cuts) ROW(assertions) ROW(depth) ROW(steps) \
  ROW(leaves) ROW(goal_leaves) ROW(axiom_leaves) ROW(goal_leaf_share) ROW(formulas) \
  ROW(formula_share) ROW(leaves_per_formula) ROW(from_goal) ROW(support) ROW(sine_level) \
  ROW(far_level) ROW(siblings) ROW(goal_parents) ROW(input_parents) ROW(shorter_parent) \
  ROW(longer_parent) ROW(shallower_parent) ROW(growth) ROW(shrinkage) ROW(new_formulas)

// ENIGMA Anonymous's counts (Jakubův et al., 2020), once for variables and once for symbols.
#define HAMMER_SPREAD(ROW, of) \
  ROW(of##_distinct) ROW(of##_occurrences) ROW(of##_once) ROW(of##_repeated) ROW(of##_most) \
  ROW(of##_second_most) ROW(of##_third_most) ROW(of##_least) ROW(of##_second_least) \
  ROW(of##_third_least)
#define HAMMER_OCCURRENCES(ROW) HAMMER_SPREAD(ROW, variable) HAMMER_SPREAD(ROW, symbol)

#define HAMMER_PROBLEM(ROW) \
  ROW(input_formulas) ROW(input_clauses) ROW(input_literals) ROW(input_nodes) ROW(goal_clauses) \
  ROW(unit_goals) ROW(unit_axioms) ROW(horn_goals) ROW(horn_axioms) ROW(ground_goals) \
  ROW(ground_axioms) ROW(positive_axioms) ROW(equational_clauses) ROW(unit_equations) \
  ROW(constants) ROW(functions) ROW(predicates) ROW(greatest_arity) ROW(arity_sum) \
  ROW(input_depth) ROW(goal_depth) ROW(goal_symbols)

// The clause apart from its type guards, whose other literals are called proper.
#define HAMMER_ENCODING(ROW) \
  ROW(proper_literals) ROW(proper_negatives) ROW(proper_nodes) ROW(proper_variables) \
  ROW(proper_ground_literals) ROW(proper_goal_literals) ROW(variable_guards) ROW(ground_guards) \
  ROW(open_guards) ROW(positive_guards) ROW(only_guarded_variables) ROW(variable_heads) \
  ROW(variable_predicates) ROW(partial_applications) ROW(defines_invented)

// The first two groups follow the enumerations in ancestry.hpp.
#define HAMMER_ANCESTRY(ROW) \
  ROW(latest_place) ROW(earliest_place) ROW(formulas_before) ROW(formulas_after) \
  ROW(greatest_unlikeness) ROW(worst_rank) \
  ROW(hypothesis_leaves) ROW(local_leaves) ROW(typing_leaves) ROW(strangeness) \
  ROW(mean_strangeness) ROW(added_unlikeness) ROW(added_rank) ROW(added_typings)

// How the problem is written. Like the block `problem`, it is the same for all clauses.
#define HAMMER_STYLE(ROW) \
  ROW(sorts) ROW(apply_symbols) ROW(guard_share) ROW(encoding_share) ROW(likest_place) \
  ROW(hypothesis_clauses) ROW(local_clauses) ROW(typing_clauses)

#define HAMMER_MEASURES(ROW) \
  HAMMER_SHAPE(ROW) HAMMER_DERIVATION(ROW) HAMMER_OCCURRENCES(ROW) HAMMER_PROBLEM(ROW) \
  HAMMER_ENCODING(ROW) HAMMER_ANCESTRY(ROW) HAMMER_STYLE(ROW)
// clang-format on

namespace hammer::guidance {

namespace measure {
#define HAMMER_MEASURE_KEY(name) name,
enum Key : uint8_t { HAMMER_MEASURES(HAMMER_MEASURE_KEY) kCount };
}  // namespace measure

using Measures = std::array<uint32_t, measure::kCount>;

// Each fills in its own list, which must start as zeros.
class Measurer {
 public:
  explicit Measurer(const InputStatistics& statistics);

  // Comes before `shape` and `occurrences`.
  void count_symbols(const FlatClause& clause);
  void shape(const FlatClause& clause, Measures& out);
  void occurrences(const FlatClause& clause, Measures& out);
  void derivation(const Clause& clause, Measures& out) const;
  void problem(const SearchView& search, Measures& out) const;
  // These two need decoded statistics.
  void encoding(const FlatClause& clause, Measures& out) const;
  void style(const SearchView& search, Measures& out) const;

 private:
  static constexpr uint32_t kVariableRange = 256;

  void literal_forms(const FlatClause& clause, Measures& out) const;
  void literal_partners(const FlatClause& clause, Measures& out) const;
  void terms(const FlatClause& clause, Measures& out) const;
  void symbols(const FlatClause& clause, Measures& out) const;

  const InputStatistics* statistics_;
  NodeCounts symbols_;
  NodeCounts variables_;
};

}  // namespace hammer::guidance
