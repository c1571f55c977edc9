// The weight functions that a queue can name, with their parameters.
#pragma once

#include <string_view>
#include <vector>

namespace hammer::passive {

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
      {"fifo",
       "The oldest clause comes first.", {}},
      {"depth",
       "The clause with the fewest generating inferences on its longest path from the input "
       "comes first. Among those, the smallest comes first.", {}},
      {"staggered",
       "Clauses are grouped into bands by size, and the oldest clause of the smallest band "
       "comes first. A band is `band` times as wide as the largest input clause.",
       {{"band", 1, "0.25 0.5 1 2"}}},
      {"clause",
       "A clause weighs the sum of its symbols and variables. The weight of a positive literal "
       "is multiplied by `positive`.",
       {{"symbol", 1, "1 1 2"}, variable, positive}},
      {"refined",
       "This is `clause` with two more factors, for maximal terms and for maximal or selected "
       "literals.",
       {{"symbol", 2, "1 2 2"}, variable, term, literal, positive}},
      {"symbol_type",
       "Functions, constants, predicates and variables each have their own weight.",
       {{"function", 2, "1 2 3"}, variable, {"constant", 1, "0.2 0.5 1 2"},
        {"predicate", 1, "0.5 1 2 4"}, term, literal, positive}},
      {"conjecture_symbol",
       "Functions and predicates that occur in the goal have their own weights.",
       {{"function", 2, "2 3 5"}, {"predicate", 2, "1 2 3 5"}, {"goal_function", 1, "0.2 0.5 1"},
        {"goal_predicate", 1, "0.2 0.5 1"}, variable, term, literal, positive}},
      {"conjecture_term",
       "A term that occurs in the goal weighs only `share` times its size.",
       {{"share", 0.3, "0 0.1 0.3 0.5"}, variable, positive}},
      {"conjecture_prefix",
       "Each symbol in the longest prefix that a term shares with a term of the goal weighs "
       "`hit`, and each other symbol weighs `miss`. With `related` 0, the goal's terms are its "
       "atoms and the sides of its equations. With 1 they are all its subterms, with 2 also "
       "f(X1,...,Xn) for each of its symbols, and with 3 all generalisations of its subterms.",
       {{"related", 3, "1 2 3 3"}, {"hit", 0.5, "0.1 0.5 1"}, {"miss", 5, "2 5 100"},
        term, literal, positive}},
      {"relevance_level",
       "A symbol's weight is multiplied by base + linear L + square L², where L is its "
       "distance from the goal. For a symbol that the goal never reaches, L is the greatest "
       "distance plus 1 plus `penalty`.",
       {{"base", 0, "0 1 2"}, {"linear", 1, "1"}, {"square", 0, "0 0 1"}, {"penalty", 1, "1"},
        {"function", 1, "1 2"}, {"constant", 1, "1"}, {"predicate", 1, "1 2"},
        variable, term, literal, positive}},
  };
  // clang-format on
  return rows;
}

}  // namespace hammer::passive
