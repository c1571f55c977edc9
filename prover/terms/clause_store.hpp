// Owns the clauses of one search, and frees those that nothing refers to, with their terms.
#pragma once

#include <vector>

#include "prover/terms/bank.hpp"
#include "prover/terms/clause_builder.hpp"

namespace hammer::terms {

class ClauseStore {
 public:
  ClauseStore(Bank& bank, Arena& arena, WorkCounter& work)
      : bank_(bank), arena_(arena), work_(work) {}

  // The clause starts as retired, and inherits its lineage.
  Clause* store(const ClauseBuilder& builder);

  // Whether an equal clause is stored, and makes this one needless. It may miss one.
  bool has_duplicate(const ClauseBuilder& builder);
  // Starts to fetch what has_duplicate will read, which is seldom in the processor's cache.
  void expect(const ClauseBuilder& builder) const;
  // Lets has_duplicate find the clause. It must have been the last one asked about.
  void remember(Clause* clause);

  // Frees what is neither pinned, passive nor locked, and every term that only those used.
  void collect();

  [[nodiscard]] size_t table_bytes() const {
    return (clauses_.capacity() * sizeof(uintptr_t)) + (slots_.size() * sizeof(Slot));
  }

 private:
  struct Slot {
    uint64_t hash = 0;
    Clause* clause = nullptr;
  };

  Bank& bank_;
  Arena& arena_;
  WorkCounter& work_;
  std::vector<Clause*> clauses_;
  std::vector<Slot> slots_ = std::vector<Slot>(1024);  // A newer clause takes an older one's slot.
  size_t remembered_ = 0;
  uint64_t last_hash_ = 0;
  uint32_t next_id_ = 0;
};

inline bool is_generating(InferenceKind kind) { return kind >= InferenceKind::resolution; }

}  // namespace hammer::terms
