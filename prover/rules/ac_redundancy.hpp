// Recognises equations that hold by the associativity and commutativity of symbols.
//
// The search keeps the smallest such equations, which are all that ordered rewriting needs
// (Avenhaus, Hillenbrand and Löchner, "On using ground joinable equations").
#pragma once

#include <vector>

#include "prover/rules/workspace.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::rules {

class AcRedundancy {
 public:
  explicit AcRedundancy(Workspace& space) : space_(space), laws_(space.input.symbols.size()) {}

  void notice(const Clause& equation);
  bool is_redundant(std::span<const Literal> literals);

 private:
  struct Laws {
    bool commutative = false;
    bool associative = false;
  };

  uint64_t digest(const Term* term);
  uint64_t sum_operands(const Term* term, int32_t head);

  Workspace& space_;
  std::vector<Laws> laws_;
  bool any_ = false;
};

}  // namespace hammer::rules
