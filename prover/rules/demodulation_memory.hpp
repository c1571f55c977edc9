// Remembers the step that rewrote a term at its root. The same small terms turn up in most new
// clauses, and a remembered step saves a query, a match and an instance.
#pragma once

#include <vector>

#include "prover/terms/bank.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::rules {

using namespace terms;

class DemodulationMemory {
 public:
  struct Entry {
    const Term* term = nullptr;
    Term* result = nullptr;
    Clause* unit = nullptr;  // It is pinned, but may no longer be active.
    uint32_t side = 0;
    bool oriented = false;
  };

  explicit DemodulationMemory(const Bank& bank) : bank_(bank) {}

  // The place for the term's step. It may hold that of another term.
  Entry& slot(const Term* term) {
    if (entries_.empty() || sweeps_ != bank_.sweeps()) [[unlikely]] {
      sweeps_ = bank_.sweeps();
      entries_.assign(kSlots, {});
    }
    return entries_[term->hash % kSlots];
  }

  [[nodiscard]] size_t bytes() const { return entries_.size() * sizeof(Entry); }

 private:
  static constexpr size_t kSlots = size_t{1} << 13U;

  const Bank& bank_;
  std::vector<Entry> entries_;
  uint64_t sweeps_ = 0;  // A sweep frees terms, so the entries last only until the next.
};

}  // namespace hammer::rules
