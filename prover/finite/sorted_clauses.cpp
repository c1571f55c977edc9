#include "prover/finite/sorted_clauses.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace hammer::finite {
namespace {

using cnf::ClauseSymbolKind;

// Union-find over the places where terms stand.
class Places {
 public:
  uint32_t add(uint32_t declared) {
    parents_.push_back(static_cast<uint32_t>(parents_.size()));
    declared_.push_back(declared);
    return parents_.back();
  }

  void join(uint32_t first, uint32_t second) { parents_[root(first)] = root(second); }

  // Numbers the classes in the order in which they are asked for.
  uint32_t sort_of(uint32_t place, std::vector<Sort>& sorts) {
    const auto [entry, is_new] = numbers_.emplace(root(place), sorts.size());
    if (is_new) sorts.push_back({declared_[place]});
    return entry->second;
  }

 private:
  uint32_t root(uint32_t place) {
    while (parents_[place] != place) place = parents_[place] = parents_[parents_[place]];
    return place;
  }

  std::vector<uint32_t> parents_, declared_;
  std::map<uint32_t, uint32_t> numbers_;
};

// The nodes below the roots, in ascending order, so that arguments come first.
template <class Arguments>
std::set<uint32_t> nodes_below(std::vector<uint32_t> pending, Arguments arguments_of,
                               CancellationPoll& poll) {
  std::set<uint32_t> found;
  while (!pending.empty()) {
    poll.step();
    const uint32_t node = pending.back();
    pending.pop_back();
    if (!found.insert(node).second) continue;
    for (const uint32_t argument : arguments_of(node)) pending.push_back(argument);
  }
  return found;
}

// Gives the clause its own nodes, with places where their sorts will be.
Clause placed_clause(const cnf::ClauseSet& set, const cnf::InputClause& input,
                     const std::vector<Symbol>& symbols, Places& places, CancellationPoll& poll) {
  Clause clause;
  std::map<uint32_t, uint32_t> copies;
  std::map<int32_t, uint32_t> variables;
  const auto copy_of = [&](uint32_t id, uint32_t declared) {
    const int32_t head = set.nodes[id].head;
    if (head >= 0) return copies.at(id);
    const auto [entry, is_new] = variables.emplace(head, clause.nodes.size());
    if (is_new) clause.nodes.push_back({head, places.add(declared), {}});
    return entry->second;
  };
  std::vector<uint32_t> atoms;
  atoms.reserve(input.literals.size());
  for (const cnf::InputLiteral& literal : input.literals) atoms.push_back(literal.atom);
  for (const uint32_t id : nodes_below(atoms, [&](auto n) { return set.arguments_of(n); }, poll)) {
    const int32_t head = set.nodes[id].head;
    if (head < 0) continue;
    const Symbol& symbol = symbols[head];
    const bool is_equation = symbol.kind == ClauseSymbolKind::equality;
    Node node{head, symbol.sort, {}};
    for (const uint32_t argument : set.arguments_of(id)) {
      const size_t position = node.arguments.size();
      node.arguments.push_back(copy_of(argument, set.symbols[head].argument_sorts[position]));
      const uint32_t place = clause.nodes[node.arguments.back()].sort;
      if (is_equation && position == 0) node.sort = place;
      places.join(place, is_equation ? node.sort : symbol.argument_sorts[position]);
    }
    copies[id] = static_cast<uint32_t>(clause.nodes.size());
    clause.nodes.push_back(std::move(node));
  }
  for (const auto& [atom, positive] : input.literals) {
    clause.literals.push_back({copies.at(atom), positive});
  }
  return clause;
}

// Takes next the literal that needs the fewest new variables. Among those it prefers one that is
// tied to the earlier variables, and then a negative one, which is more often true.
void plan_tests(Clause& clause, CancellationPoll& poll) {
  struct Waiting {
    Literal literal;
    std::set<uint32_t> nodes;
  };
  std::vector<Waiting> waiting;
  waiting.reserve(clause.literals.size());
  const auto arguments_of = [&](uint32_t node) { return std::span(clause.nodes[node].arguments); };
  for (const Literal literal : clause.literals) {
    waiting.push_back({literal, nodes_below({literal.atom}, arguments_of, poll)});
  }
  std::vector<bool> known(clause.nodes.size());
  std::vector<uint64_t> bits(clause.nodes.size());
  const auto rank = [&](const Waiting& each) {
    int unbound = 0, bound = 0;
    for (const uint32_t node : each.nodes) {
      if (clause.nodes[node].head < 0) ++(known[node] ? bound : unbound);
    }
    poll.step(each.nodes.size());
    return std::tuple(unbound, -bound, each.literal.positive, each.nodes.size());
  };
  clause.tests.resize(1);
  while (!waiting.empty()) {
    const auto next = std::ranges::min_element(waiting, {}, rank);
    Test test{next->literal, {}, 0};
    for (const uint32_t node : next->nodes) {
      if (!known[node] && clause.nodes[node].head >= 0) {
        test.nodes.push_back(node);
      } else if (!known[node]) {
        bits[node] = variable_bit(clause.variables.size());
        clause.variables.push_back(node);
      }
      known[node] = true;
      test.variables |= bits[node];
    }
    clause.tests.resize(clause.variables.size() + 1);
    clause.tests.back().push_back(std::move(test));
    waiting.erase(next);
  }
}

}  // namespace

SortedClauses::SortedClauses(const cnf::ClauseSet& set, std::span<const uint32_t> apart,
                             const Control& control) {
  CancellationPoll poll(control);
  Places places;
  for (const cnf::ClauseSymbol& input : set.symbols) {
    Symbol& symbol = symbols.emplace_back(Symbol{input.kind, 0, {}});
    if (input.kind == ClauseSymbolKind::equality) continue;
    if (input.kind == ClauseSymbolKind::function) symbol.sort = places.add(input.sort);
    for (const uint32_t sort : input.argument_sorts) {
      symbol.argument_sorts.push_back(places.add(sort));
    }
  }
  for (const cnf::InputClause& input : set.clauses) {
    clauses.push_back(placed_clause(set, input, symbols, places, poll));
  }

  const auto equality = static_cast<int32_t>(symbols.size());
  symbols.push_back({ClauseSymbolKind::equality, 0, {}});
  const auto keep_apart = [&](std::span<const uint32_t> constants) {
    for (size_t position = 0; position < constants.size(); ++position) {
      const uint32_t place = symbols.at(constants[position]).sort;
      places.join(place, symbols[constants[0]].sort);
      for (const uint32_t other : constants.first(position)) {
        poll.step();
        Clause& clause = clauses.emplace_back();
        clause.nodes = {{static_cast<int32_t>(other), place, {}},
                        {static_cast<int32_t>(constants[position]), place, {}},
                        {equality, place, {0, 1}}};
        clause.literals = {{2, false}};
      }
    }
  };
  keep_apart(apart);
  for (const cnf::DistinctList& list : set.distinct_lists) keep_apart(list.constants);

  for (Symbol& symbol : symbols) {
    if (symbol.kind == ClauseSymbolKind::function) symbol.sort = places.sort_of(symbol.sort, sorts);
    for (uint32_t& sort : symbol.argument_sorts) sort = places.sort_of(sort, sorts);
  }
  for (Clause& clause : clauses) {
    for (Node& node : clause.nodes) {
      if (node.head >= 0 && symbols[node.head].kind == ClauseSymbolKind::predicate) continue;
      node.sort = places.sort_of(node.sort, sorts);
    }
    for (const auto [atom, positive] : clause.literals) {
      const Node& node = clause.nodes[atom];
      if (!positive || symbols[node.head].kind != ClauseSymbolKind::equality) continue;
      for (const uint32_t side : node.arguments) {
        if (clause.nodes[side].head < 0) sorts[node.sort].monotonic = false;
      }
    }
    plan_tests(clause, poll);
  }
}

}  // namespace hammer::finite
