#include "prover/search/input.hpp"

#include <new>

#include "prover/base/scramble.hpp"

namespace hammer {

std::vector<Clause*> load_input(Workspace& space, ClauseStore& store) {
  const ClauseSet& input = space.input;
  std::vector<Term*> terms;
  std::vector<Term*> arguments;
  for (const ClauseNode& node : input.nodes) {
    if (node.head < 0) {
      terms.push_back(space.bank.variable(~static_cast<uint32_t>(node.head)));
      continue;
    }
    arguments.clear();
    for (uint32_t index = 0; index < input.symbols[node.head].arity(); ++index) {
      arguments.push_back(terms[input.arguments[node.first_argument + index]]);
    }
    terms.push_back(space.bank.canonical(space.bank.make(node.head, arguments)));
    if (terms.back()->size >= kHugeSize) throw std::bad_alloc();
  }
  std::vector<Clause*> clauses;
  Draft draft;
  for (const InputClause& source : input.clauses) {
    draft.start({.rule = Rule::input, .detail = {static_cast<int32_t>(clauses.size())}});
    draft.literals.clear();
    for (const InputLiteral literal : source.literals) {
      draft.literals.emplace_back(terms[literal.atom], literal.positive);
    }
    if (space.options.seed != 0) {
      shuffle(std::span(draft.literals), scramble(space.options.seed, clauses.size()));
    }
    Clause* clause = clauses.emplace_back(store.store(draft));
    clause->pinned = true;
    Lineage& lineage = clause->lineage;
    lineage.goal = source.goal;
    lineage.goal_leaves = source.goal ? 1 : 0;
    lineage.support = std::ranges::none_of(draft.literals, &Literal::positive);
    lineage.formulas = uint64_t{1} << (source.formula % 64);
    lineage.sine_level = lineage.far_level = source.sine_level;
  }
  return clauses;
}

}  // namespace hammer
