#include "prover/elaborate/ancestry.hpp"

#include <stdexcept>
#include <unordered_set>

namespace hammer::elaborate {

std::vector<Clause*> refutation_roots(const saturation::Saturation& search,
                                      std::span<const size_t> core) {
  if (!search.refuted()) throw std::invalid_argument("the search has found no refutation");
  if (search.empty_clause() != nullptr) return {search.empty_clause()};
  std::vector<Clause*> roots;
  for (const size_t index : core) roots.push_back(search.splitter().source(index));
  return roots;
}

std::vector<Clause*> ancestors(std::span<Clause* const> roots) {
  std::vector<Clause*> found;
  std::unordered_set<const Clause*> seen;
  const auto reach = [&](Clause* clause) {
    if (clause != nullptr && seen.insert(clause).second) found.push_back(clause);
  };
  std::ranges::for_each(roots, reach);
  for (size_t next = 0; next < found.size();) {
    const Clause& clause = *found[next++];
    if (clause.kind == InferenceKind::component)
      continue;  // It follows from its proposition alone.
    std::ranges::for_each(clause.parents, reach);
    for (const Step& step : clause.steps()) reach(step.by);
  }
  std::ranges::sort(found, {}, &Clause::id);
  return found;
}

}  // namespace hammer::elaborate
