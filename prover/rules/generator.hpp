// Finds every generating inference between the given clause and the active ones.
#pragma once

#include <functional>

#include "prover/indexes/fingerprint_index.hpp"
#include "prover/rules/calculus.hpp"

namespace hammer::rules {

// Takes each conclusion. It may change the builder, but no index.
using Sink = std::function<void(ClauseBuilder&)>;

class Generator {
 public:
  Generator(Workspace& space, Sink sink)
      : space_(space),
        sink_(std::move(sink)),
        calculus_(space),
        sources_(space.input.symbols.size(), space.work),
        targets_(space.input.symbols.size(), space.work),
        atoms_{
            {{space.input.symbols.size(), space.work}, {space.input.symbols.size(), space.work}}} {}

  void update(bool present, Clause* clause);
  // The given clause is already among the active ones.
  void generate(Clause& given);

  // About how many inferences the literal would have, counted no further than the limit.
  size_t count_partners(Literal literal, size_t limit);

  [[nodiscard]] size_t bytes() const {
    return sources_.bytes() + targets_.bytes() + atoms_[0].bytes() + atoms_[1].bytes();
  }

 private:
  void resolve(Clause& given, int32_t index);
  void superpose_from(Clause& given, int32_t index, uint32_t side);
  void superpose_into(Clause& given, int32_t index);
  void factor(Clause& given, int32_t index);
  void attempt(const Inference& how);
  void emit(const Inference& how);

  const std::vector<Term*>& targets_of(Literal literal);
  bool is_source(Literal literal, uint32_t side) {
    return literal.positive() && literal.is_equation() &&
           space_.ordering.may_be_greater(literal.atom(), side);
  }
  [[nodiscard]] bool same_sort(const Term* equation, const Term* term) const {
    const auto& symbols = space_.input.symbols;
    return symbols[equation->head].argument_sorts[0] == symbols[term->head].sort;
  }

  Workspace& space_;
  Sink sink_;
  Calculus calculus_;
  indexes::FingerprintIndex sources_;               // Sides of positive equations.
  indexes::FingerprintIndex targets_;               // Subterms that superposition may replace.
  std::array<indexes::FingerprintIndex, 2> atoms_;  // By sign. No equations.
  std::vector<Term*> subterms_;
  ClauseBuilder builder_;
};

}  // namespace hammer::rules
