#include "prover/elaborate/examples.hpp"

#include <unordered_set>

#include "prover/elaborate/ancestry.hpp"

namespace hammer::elaborate {

guidance::TrainingExamples training_examples(const saturation::Saturation& search,
                                             std::span<const size_t> core, size_t passive) {
  const std::vector<Clause*> proof = ancestors(refutation_roots(search, core));
  const std::unordered_set<const Clause*> needed(proof.begin(), proof.end());
  guidance::TrainingExamples examples{search.view(), {}};
  // A clause is given again each time that its split assertions return.
  std::unordered_set<const Clause*> seen;
  for (const auto [selected, activated] : search.given_clauses()) {
    if (!seen.insert(selected).second) continue;
    examples.clauses.push_back({selected, activated, needed.contains(selected)});
  }
  std::vector<const Clause*> left;
  for (const Clause* clause : search.scored_passive()) {
    if (clause != nullptr && !seen.contains(clause) && !needed.contains(clause)) {
      left.push_back(clause);
    }
  }
  const size_t count = std::min(passive, left.size());
  for (size_t index = 0; index < count; ++index) {
    examples.clauses.push_back({left[index * left.size() / count], nullptr, false});
  }
  return examples;
}

}  // namespace hammer::elaborate
