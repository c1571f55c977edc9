#include "prover/saturation/input.hpp"

#include <new>

#include "prover/base/hash.hpp"

namespace hammer::saturation {

std::vector<Clause*> load_input(rules::Workspace& space, ClauseStore& store) {
  const cnf::ClauseSet& input = space.input;
  std::vector<Term*> terms;
  std::vector<Term*> arguments;
  for (const cnf::ClauseNode& node : input.nodes) {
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
  ClauseBuilder builder;
  for (const cnf::InputClause& source : input.clauses) {
    builder.start(Inference::input(static_cast<int32_t>(clauses.size())));
    builder.literals.clear();
    for (const cnf::InputLiteral literal : source.literals) {
      builder.literals.emplace_back(terms[literal.atom], literal.positive);
    }
    if (space.options.seed != 0) {
      shuffle(std::span(builder.literals), hash_combine(space.options.seed, clauses.size()));
    }
    Clause* clause = clauses.emplace_back(store.store(builder));
    clause->pinned = true;
    Lineage& lineage = clause->lineage;
    lineage.goal = source.goal;
    lineage.goal_leaves = source.goal ? 1 : 0;
    lineage.support = std::ranges::none_of(builder.literals, &Literal::positive);
    lineage.formulas = uint64_t{1} << (source.formula % 64);
    lineage.sine_level = lineage.far_level = source.sine_level;
  }
  return clauses;
}

}  // namespace hammer::saturation
