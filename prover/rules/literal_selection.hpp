// Literal selection: marks the literals of a clause that are eligible, and so take part in
// inferences. A complete selection function selects a negative literal, or else leaves all maximal
// literals eligible (Bachmair and Ganzinger, 1994; Hoder, Reger, Suda and Voronkov, "Selecting the
// selection").
#pragma once

#include "prover/guidance/interface.hpp"
#include "prover/rules/calculus.hpp"

namespace hammer::rules {

class LiteralSelector {
 public:
  LiteralSelector(Workspace& space, Calculus& calculus) : space_(space), calculus_(calculus) {}

  // Lookahead prefers the literal that a watcher suggests, where the calculus allows it.
  void select(Clause& clause, guidance::Watcher* watcher = nullptr);
  // Marks the literals of a passive clause that weight functions count as maximal. Unlike `select`,
  // it never looks at the active clauses.
  void preselect(Clause& clause);
  static void select_all(Clause& clause);

 private:
  enum class Among : uint8_t { all, negative };

  [[nodiscard]] Literal with_polarity(Literal literal) const;
  void apply_polarities(Clause& clause) const;
  size_t mark_maximal(Clause& clause);
  template <class Quality>
  void select_best(Clause& clause, Among among, const Quality& quality);
  template <class Quality>
  void select_complete(Clause& clause, const Quality& quality);
  void select_by_option(Clause& clause, guidance::Watcher* watcher);
  void avoid_pure_arithmetic(Clause& clause);
  void select_complex_negative(Clause& clause);
  void select_by_lookahead(Clause& clause, bool complete, guidance::Watcher* watcher);

  Workspace& space_;
  Calculus& calculus_;
};

}  // namespace hammer::rules
