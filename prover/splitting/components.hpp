// Divides a clause into components that share no variable, and renames each so that variants are
// equal.
#pragma once

#include "prover/rules/workspace.hpp"
#include "prover/terms/clause.hpp"
#include "prover/terms/unifier.hpp"

namespace hammer::splitting {

using namespace terms;

class Components {
 public:
  explicit Components(rules::Workspace& space) : space_(space), renamer_(space.bank, space.work) {}

  // Returns the number of parts. The literals must outlive the calls that follow.
  size_t partition(std::span<const Literal> literals);
  // The part as it is in the clause, in the order of `renamed`.
  const std::vector<Literal>& part(size_t number);
  // The last part asked for, with its variables numbered afresh.
  const std::vector<Literal>& renamed();
  Term* renamed(Term* variable) { return renamer_.instance(variable, 0); }

 private:
  uint32_t root(uint32_t literal);

  rules::Workspace& space_;
  Unifier renamer_;
  std::span<const Literal> literals_;
  std::vector<uint32_t> links_;  // Union-find over the literals.
  std::vector<uint32_t> roots_;
  std::vector<uint32_t> first_use_;  // Per variable.
  std::vector<Literal> part_;
  std::vector<Literal> renamed_;
};

}  // namespace hammer::splitting
