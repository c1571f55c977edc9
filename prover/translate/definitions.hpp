// Unfolds definitions: formulas `![Xs]: c(Xs) = t` that give a constant its value at every type.
//
// First-order search rewrites with neither equivalences nor lambdas, and many higher-order problems
// are first-order once their definitions are gone.
#pragma once

#include <optional>

#include "prover/translate/facts.hpp"

namespace hammer::translate {

class Definitions {
 public:
  Definitions(Calculus& calculus, Facts& facts) : calculus_(calculus), facts_(facts) {}

  // Notes an input formula that defines a constant with a value of at most this size. The first
  // definition of a constant is the one that counts.
  void offer(FactId input, uint32_t type_variables, uint32_t largest_value);
  // Whether the formula is unfolded everywhere, and so is not needed itself. A definition is not
  // if it is recursive or if its value grows too large. Call `offer` for all formulas first.
  bool is_unfolded(FactId input);

  // The term, which may be polymorphic, with every defined constant replaced.
  TermId unfold(TermId term);
  // The parent at these types with its definitions unfolded. It is the parent if nothing changes.
  FactId instantiate(FactId parent, std::span<const TypeId> types);

 private:
  enum class State : uint8_t { offered, resolving, unfolded, rejected };
  struct Definition {
    FactId input;
    TermId constant;  // Its type arguments are the formula's type variables, in some order.
    TermId value;
    std::vector<uint32_t> positions;  // By universal variable: its place among the arguments.
    State state = State::offered;
  };

  std::optional<Definition> read(TermId left, TermId right, uint32_t variables,
                                 uint32_t type_variables);
  Definition* resolved(TermId constant);
  std::vector<TypeId> types_at(const Definition& definition, TermId constant);
  Fact unfolded_instance(FactId parent, std::span<const TypeId> types, TermId defined);
  FactId equation(TermId constant);

  Calculus& calculus_;
  Facts& facts_;
  std::unordered_map<uint32_t, Definition> definitions_;  // By constant.
  std::unordered_map<FactId, TermId> defined_;            // By input formula.
  std::unordered_map<TermId, FactId> equations_;          // By instance of a constant.
  uint32_t depth_ = 0;                                    // Of definitions that are resolving.
};

}  // namespace hammer::translate
