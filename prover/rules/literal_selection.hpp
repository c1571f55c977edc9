// Chooses the literals of a clause that take part in inferences.
#pragma once

#include "prover/guidance/interface.hpp"
#include "prover/rules/generator.hpp"

namespace hammer::rules {

class LiteralSelector {
 public:
  LiteralSelector(Workspace& space, Generator& generator) : space_(space), generator_(generator) {}

  // Lookahead prefers the literal that a watcher suggests, where the calculus allows it.
  void select(Clause& clause, guidance::Watcher* watcher = nullptr);
  // What weights count as maximal. It never looks at the active clauses.
  void preselect(Clause& clause);
  static void select_all(Clause& clause);

 private:
  enum class Among : uint8_t { all, negative };

  size_t mark_maximal(Clause& clause);
  template <class Quality>
  void select_best(Clause& clause, Among among, const Quality& quality);
  template <class Quality>
  void select_complete(Clause& clause, const Quality& quality);
  void select_complex_negative(Clause& clause);
  void select_by_lookahead(Clause& clause, bool complete, guidance::Watcher* watcher);

  Workspace& space_;
  Generator& generator_;
};

}  // namespace hammer::rules
