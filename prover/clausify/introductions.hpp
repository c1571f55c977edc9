// The fresh symbols of one formula. A subformula gets one Skolem axiom or definition for each way
// in which outer Skolem terms instantiate it, however many clauses pass through it.
#pragma once

#include <map>

#include "prover/clausify/formula_clauses.hpp"
#include "prover/clausify/naming.hpp"

namespace hammer::clausify {

// What a variable of the formula stands for while a clause is extracted.
struct Value {
  uint32_t skolem = kNone;  // A fresh symbol, or kNone if the variable is universal.
  uint32_t bind = 0;        // For a universal: which of the clause's bind hints gave it.
};

class Introducer {
 public:
  Introducer(const Problem& problem, const Formula& formula, const NamingPlan& naming, uint64_t key,
             FormulaClauses& result, CancellationPoll& poll)
      : problem_(problem),
        formula_(formula),
        naming_(naming),
        key_(key),
        result_(result),
        poll_(poll) {}

  // Each returns an index into the result's introductions.
  uint32_t skolemize(NodeId quantifier, std::span<const Value> values);
  uint32_t define(NodeId subformula, std::span<const Value> values);

  // Whether definitions speak of this Skolem symbol's term, rather than take it as an argument.
  // Under an equivalence they must not, or each level of nesting would double them.
  [[nodiscard]] bool enters_definitions(uint32_t skolem) const;

  void record_places();

 private:
  uint32_t find_or_add(cnf::SymbolOrigin origin, NodeId subformula, std::span<const Value> values);
  void add_symbol(SortId sort, uint64_t content);

  const Problem& problem_;
  const Formula& formula_;
  const NamingPlan& naming_;
  uint64_t key_;
  FormulaClauses& result_;
  CancellationPoll& poll_;
  std::map<std::tuple<cnf::SymbolOrigin, NodeId, std::vector<Witness>>, uint32_t> known_;
  std::map<uint64_t, uint32_t> key_uses_;
  size_t entries_ = 0;
};

}  // namespace hammer::clausify
