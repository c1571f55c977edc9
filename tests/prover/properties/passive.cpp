// The quick parts of the passive set against their plain twins.
#include <set>

#include "prover/passive/lazy_heap.hpp"
#include "prover/passive/weigher.hpp"
#include "prover/passive/weight_table.hpp"
#include "tests/prover/properties/trial.hpp"

namespace hammer::properties {

int lazy_heaps_agree_with_a_set(Trial& trial) {
  passive::LazyHeap heap;
  std::set<uint64_t> entries;
  const uint32_t pushes = trial.one_of({55, 70, 95});
  const uint64_t drift = trial.below(3);  // Later entries tend to be less, alike or greater.
  int cases = 0;
  for (uint64_t round = 0; round < 3000 || !entries.empty(); ++round) {
    if (round < 3000 && trial.percent(pushes)) {
      const uint64_t entry = ((trial.below(1000) + 3000 + (drift * round) - round) << 12U) | round;
      entries.insert(entry);
      heap.push(entry);
    } else if (!entries.empty()) {
      require(heap.pop() == entries.extract(entries.begin()).value(), "the least comes first");
      ++cases;
    }
    if (trial.below(2000) == 0) std::ranges::reverse(heap.unordered());
  }
  return cases;
}

int joint_weights_agree_with_single_ones(Trial& trial) {
  rules::Workspace& space = trial.space;
  Clause* goal = trial.clause(3);
  goal->lineage.goal = goal->pinned = true;
  const passive::GoalProfile profile(space, std::array{goal});
  passive::Weigher weigher(space);
  const size_t count = 1 + trial.below(24);
  for (size_t place = 0; place < count; ++place) {
    const auto& row = passive::weight_table()[trial.below(passive::weight_table().size())];
    QueueSpec spec{.weight = std::string(row.name), .parameters = {}};
    while (spec.parameters.size() < row.parameters.size()) {
      spec.parameters.push_back(trial.one_of({0.3, 1.0, 1.0, 2.0, 3.0}));
    }
    weigher.add(passive::Weight(spec, space, profile));
  }
  constexpr int kRounds = 100;
  for (int round = 0; round < kRounds; ++round) {
    if (trial.percent(5)) trial.store.collect();
    Clause& clause = *trial.clause(1 + trial.below(4));
    for (Literal& literal : clause.literals()) literal.set_eligible(trial.percent(50));
    weigher.weigh(clause);  // It may orient equations, which is charged once.
    const uint64_t start = space.work.spent();
    const std::span<const float> weights = weigher.weigh(clause);
    const uint64_t middle = space.work.spent();
    for (size_t place = 0; place < count; ++place) {
      require(weights[place] == weigher[place].of(clause), "the same weight");
    }
    require(space.work.spent() - middle == middle - start, "the same work");
  }
  return kRounds;
}

}  // namespace hammer::properties
