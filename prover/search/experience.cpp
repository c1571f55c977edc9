#include "prover/search/experience.hpp"

#include <unordered_set>

#include "prover/elaborate/ancestry.hpp"

namespace hammer {

Experience experience_of(const Saturation& search, std::span<const size_t> core, size_t unpicked) {
  const std::vector<Clause*> proof = ancestors(refutation_roots(search, core));
  const std::unordered_set<const Clause*> needed(proof.begin(), proof.end());
  Experience experience{search.view(), {}};
  // A clause is picked again each time that its split assertions return.
  std::unordered_set<const Clause*> seen;
  for (const auto [waited, became] : search.picks()) {
    if (!seen.insert(waited).second) continue;
    experience.examples.push_back({waited, became, needed.contains(waited)});
  }
  std::vector<const Clause*> left;
  for (const Clause* clause : search.scored_waiting()) {
    if (clause != nullptr && !seen.contains(clause) && !needed.contains(clause)) {
      left.push_back(clause);
    }
  }
  const size_t count = std::min(unpicked, left.size());
  for (size_t index = 0; index < count; ++index) {
    experience.examples.push_back({left[index * left.size() / count], nullptr, false});
  }
  return experience;
}

}  // namespace hammer
