// Interns the symbols, terms and clauses of hints, and copies lists from one store to another.
#include "prover/watchlists/hints.hpp"

#include <algorithm>

namespace hammer::watchlists {
namespace {

std::vector<bool> terms_of_lists(const Hints& hints, std::span<const uint32_t> lists) {
  std::vector<bool> used(hints.term_count());
  for (const uint32_t list : lists) {
    for (const ListEntry entry : hints.lists()[list].clauses) {
      for (const HintLiteral literal : hints.literals(entry.clause)) used[literal.atom] = true;
    }
  }
  for (uint32_t term = hints.term_count(); term-- > 0;) {
    if (!used[term]) continue;
    for (const uint32_t argument : hints.arguments(term)) used[argument] = true;
  }
  return used;
}

}  // namespace

int32_t Hints::add_symbol(const HintSymbol& symbol) {
  const auto next = static_cast<uint32_t>(symbols_.size());
  const uint32_t id =
      symbol_ids_.intern(stored_mix(symbol.key, symbol.arity), next, [&](uint32_t old) {
        return symbols_[old].key == symbol.key && symbols_[old].arity == symbol.arity;
      });
  if (id == next) symbols_.push_back(symbol);
  return static_cast<int32_t>(id);
}

int32_t Hints::find_symbol(uint64_t key, uint32_t arity) const {
  const auto id = symbol_ids_.find(stored_mix(key, arity), [&](uint32_t old) {
    return symbols_[old].key == key && symbols_[old].arity == arity;
  });
  return id ? static_cast<int32_t>(*id) : kUnknownHead;
}

uint32_t Hints::add_term(int32_t head, std::span<uint32_t> arguments) {
  if (head == kEqualityHead) std::ranges::sort(arguments);
  uint64_t hash = stored_mix(1, static_cast<uint32_t>(head));
  for (const uint32_t argument : arguments) hash = stored_mix(hash, argument);
  const uint32_t id = term_ids_.intern(hash, term_count(), [&](uint32_t old) {
    return heads_[old] == head && std::ranges::equal(arguments_[old], arguments);
  });
  if (id == term_count()) {
    heads_.push_back(head);
    arguments_.add(arguments);
  }
  return id;
}

uint32_t Hints::add_clause(std::span<HintLiteral> literals) {
  std::ranges::sort(literals);
  uint64_t hash = 1;
  for (const HintLiteral literal : literals)
    hash = stored_mix(stored_mix(hash, literal.atom), literal.positive);
  const uint32_t id = clause_ids_.intern(hash, clause_count(), [&](uint32_t old) {
    return std::ranges::equal(literals_[old], literals);
  });
  if (id == clause_count()) literals_.add(literals);
  return id;
}

void Hints::add_list(HintList list) {
  std::ranges::sort(list.clauses);
  const auto repeats = std::ranges::unique(list.clauses, {}, &ListEntry::clause);
  list.clauses.erase(repeats.begin(), repeats.end());
  lists_.push_back(std::move(list));
}

void Hints::copy_lists(const Hints& from, std::span<const uint32_t> lists, bool merge_fresh) {
  const std::vector<bool> used = terms_of_lists(from, lists);
  std::vector<uint32_t> copies(from.term_count());
  std::vector<uint32_t> arguments;
  for (uint32_t term = 0; term < from.term_count(); ++term) {
    if (!used[term]) continue;
    int32_t head = from.head(term);
    if (head >= 0) {
      const HintSymbol& symbol = from.symbols()[head];
      head = add_symbol(merge_fresh && symbol.fresh != 0 ? any_fresh(symbol.arity) : symbol);
    }
    arguments.clear();
    for (const uint32_t argument : from.arguments(term)) arguments.push_back(copies[argument]);
    copies[term] = add_term(head, arguments);
  }

  std::vector<HintLiteral> literals;
  for (const uint32_t number : lists) {
    HintList list = from.lists()[number];
    for (auto& [clause, selected] : list.clauses) {
      literals.clear();
      for (const auto [atom, positive] : from.literals(clause)) {
        literals.push_back({copies[atom], positive});
      }
      clause = add_clause(literals);
      if (selected != kNoAtom) selected = copies[selected];
    }
    add_list(std::move(list));
  }
}

}  // namespace hammer::watchlists
