// Which subformulas get a name, so that distribution does not multiply them out.
//
// From the leaves up, each node's clauses are counted under the signs that it occurs with
// (Nonnengart and Weidenbach, Computing small clause normal forms). Where a product passes the
// threshold, its largest factors are named. A sum is left alone: a name would only add a clause.
#pragma once

#include "prover/clausify/formula.hpp"

namespace hammer::clausify {

// Of a set of clauses.
struct Size {
  double clauses = 0;
  double literals = 0;
};

struct NodePlan {
  Polarity polarity = 0;  // None if the root does not hold the node.
  bool named = false;     // At each of its occurrences.
  Size size[2];           // By sign, with the names inside it.
};

struct NamingPlan {
  std::vector<NodePlan> nodes;
  bool names_anything = false;
  double greatest_load = 0;  // No threshold from here up names anything more.
};

NamingPlan plan_names(const Formula& formula, int threshold, CancellationPoll& poll);

}  // namespace hammer::clausify
