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
  constexpr WeightParameter unorientable{"unorientable", 1, "1 1 1 1.2 1.5 2"};
  // clang-format off
  static const std::vector<WeightRow> rows = {
      {"fifo",
       "The oldest clause comes first.", {}},
      {"depth",
       "The clause with the fewest generating inferences on its longest path from the input "
       "comes first. Among those, the smallest comes first.", {}},
      {"age",
       "This is `depth` with a late start for far premises: a clause's depth grows by `level` "
       "for each SInE level. Among equals, the oldest comes first.",
       {{"level", 1, "0.5 1 1 2 4"}}},
      {"staggered",
       "Clauses are grouped into bands by size, and the oldest clause of the smallest band "
       "comes first. A band is `band` times as wide as the largest input clause.",
       {{"band", 1, "0.25 0.5 1 2"}}},
      {"clause",
       "A clause weighs the sum of its symbols and variables. The weight of a positive literal "
       "is multiplied by `positive`.",
       {{"symbol", 1, "1 1 2"}, variable, positive}},
      {"refined",
       "This is `clause` with three more factors: for maximal terms, for maximal or selected "
       "literals, and for equations that the ordering cannot orient.",
       {{"symbol", 2, "1 2 2"}, variable, term, literal, positive, unorientable}},
      {"diversity",
       "This is `refined`, and a clause weighs `new_symbol` more for each different symbol in it, "
       "and `new_variable` more for each different variable.",
       {{"symbol", 2, "1 2 2"}, variable, {"new_symbol", 1, "-1 0 1 2 4"},
        {"new_variable", 1, "0 1 2 4 8"}, term, literal, positive, unorientable}},
      {"shared",
       "A subterm that is repeated within a side of an equation, or within an atom, weighs only "
       "`repeat` after its first time. The heavier side's weight is multiplied by `heavier_side`, "
       "and each generating inference on the longest path from the input adds `depth`.",
       {{"symbol", 1, "1"}, {"variable", 1, "0.5 0.85 0.85 1 1.5"}, {"repeat", 1, "1 1 2 3"},
        {"heavier_side", 2, "1 2 4"}, {"depth", 0, "0 0 0.3 1 2"}, positive, unorientable}},
      {"symbol_type",
       "Functions, constants, predicates and variables each have their own weight.",
       {{"function", 2, "1 2 3"}, variable, {"constant", 1, "0.2 0.5 1 2"},
        {"predicate", 1, "0.5 1 2 4"}, term, literal, positive, unorientable}},
      {"conjecture_symbol",
       "Functions and predicates that occur in the goal have their own weights.",
       {{"function", 2, "2 3 5"}, {"predicate", 2, "1 2 3 5"}, {"goal_function", 1, "0.2 0.5 1"},
        {"goal_predicate", 1, "0.2 0.5 1"}, variable, term, literal, positive, unorientable}},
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
