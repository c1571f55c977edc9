// The weight functions that a queue can name, with their parameters.
#pragma once

#include <string_view>
#include <vector>

namespace hammer {

struct WeightParameter {
  std::string_view name;
  double initial;
  std::string_view samples;  // What the tuner draws from.
};

struct WeightRow {
  std::string_view name;
  std::string_view help;
  std::vector<WeightParameter> parameters;
};

inline constexpr double kWeightParameterBound = 100000;

inline const std::vector<WeightRow>& weight_table() {
  constexpr WeightParameter variable{"variable", 1, "0.5 1 1 1 2 3"};
  constexpr WeightParameter term{"maximal_term", 1, "1 1 1.5 2"};
  constexpr WeightParameter literal{"maximal_literal", 1, "1 1 1 1.5 2"};
  constexpr WeightParameter positive{"positive", 1, "0.7 1 1 1 1.5 2 4"};
  // clang-format off
  static const std::vector<WeightRow> rows = {
      {"fifo", "Oldest first.", {}},
      {"depth", "Fewest generating inferences from the input first, then lightest.", {}},
      {"staggered", "Oldest first within size bands, a multiple of the largest input clause wide.",
       {{"band", 1, "0.25 0.5 1 2"}}},
      {"clause", "Counts symbols and variables.",
       {{"symbol", 1, "1 1 2"}, variable, positive}},
      {"refined", "As clause, with factors for maximal terms and literals.",
       {{"symbol", 2, "1 2 2"}, variable, term, literal, positive}},
      {"symbol_type", "Weighs symbols by kind.",
       {{"function", 2, "1 2 3"}, variable, {"constant", 1, "0.2 0.5 1 2"},
        {"predicate", 1, "0.5 1 2 4"}, term, literal, positive}},
      {"conjecture_symbol", "Symbols of the goal have their own weights.",
       {{"function", 2, "2 3 5"}, {"predicate", 2, "1 2 3 5"}, {"goal_function", 1, "0.2 0.5 1"},
        {"goal_predicate", 1, "0.2 0.5 1"}, variable, term, literal, positive}},
      {"conjecture_term", "A subterm of the goal weighs a share of its size.",
       {{"share", 0.3, "0 0.1 0.3 0.5"}, variable, positive}},
      {"conjecture_prefix",
       "By a term's longest prefix among the goal's terms: with related 0 its literals' sides, "
       "1 their subterms, 2 also f(X1..Xn), 3 all generalisations of subterms.",
       {{"related", 3, "1 2 3 3"}, {"hit", 0.5, "0.1 0.5 1"}, {"miss", 5, "2 5 100"},
        term, literal, positive}},
      {"relevance_level", "A symbol at distance L from the goal weighs base + linear L + square L².",
       {{"base", 0, "0 1 2"}, {"linear", 1, "1"}, {"square", 0, "0 0 1"}, {"penalty", 1, "1"},
        {"function", 1, "1 2"}, {"constant", 1, "1"}, {"predicate", 1, "1 2"},
        variable, term, literal, positive}},
  };
  // clang-format on
  return rows;
}

}  // namespace hammer
