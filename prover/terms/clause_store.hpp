// Owns the clauses of one search, and frees those that nothing refers to, with their terms.
#pragma once

#include <vector>

#include "prover/terms/bank.hpp"
#include "prover/terms/draft.hpp"

namespace hammer {

class ClauseStore {
 public:
  ClauseStore(Bank& bank, Pool& pool, Meter& meter) : bank_(bank), pool_(pool), meter_(meter) {}

  // The clause starts as retired, and inherits its lineage.
  Clause* store(const Draft& draft);

  // Whether a clause like the draft is stored and makes it needless. May miss one.
  bool has_twin(const Draft& draft);
  // Lets has_twin find the clause. Its draft must have been the last one asked about.
  void remember(Clause* clause);

  // Frees what is neither pinned, waiting nor dormant, and every term that only those used.
  void collect();

  [[nodiscard]] size_t table_bytes() const {
    return (clauses_.capacity() * sizeof(uintptr_t)) + (twins_.size() * sizeof(Twin));
  }

 private:
  struct Twin {
    uint64_t hash = 0;
    Clause* clause = nullptr;
  };

  Bank& bank_;
  Pool& pool_;
  Meter& meter_;
  std::vector<Clause*> clauses_;
  std::vector<Twin> twins_ = std::vector<Twin>(1024);  // A newer clause takes an older one's slot.
  size_t remembered_ = 0;
  uint64_t last_hash_ = 0;
  uint32_t next_id_ = 0;
};

inline bool is_generating(Rule rule) { return rule >= Rule::resolution; }

}  // namespace hammer
