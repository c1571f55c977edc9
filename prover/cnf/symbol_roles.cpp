#include "prover/cnf/symbol_roles.hpp"

#include <algorithm>
#include <map>

namespace hammer::cnf {
namespace {

// An encoding applies at least so many functions, in at least one of so many compound terms.
constexpr uint32_t kFewestApplied = 4;
constexpr uint32_t kRarestApplication = 12;

}  // namespace

void RoleCensus::note_sorted_like_apply(uint32_t symbol, uint32_t first_sort) {
  uses_[symbol].function_sort = first_sort;
}

void RoleCensus::add_term(uint32_t symbol, std::span<const int32_t> arguments) {
  uses_[symbol].arity = static_cast<uint32_t>(arguments.size());
  ++uses_[symbol].count;
  for (const int32_t head : arguments) {
    if (head >= 0) ++uses_[head].as_argument;
  }
  if (arguments.size() == 2 && arguments[0] >= 0) first_heads_.emplace_back(symbol, arguments[0]);
}

void RoleCensus::add_literal(uint32_t predicate, bool positive,
                             std::span<const int32_t> arguments) {
  uses_[predicate].arity = static_cast<uint32_t>(arguments.size());
  literals_.push_back({predicate, positive, arguments_.size()});
  arguments_.insert(arguments_.end(), arguments.begin(), arguments.end());
  if (arguments.size() == 1 && arguments[0] >= 0) {
    first_heads_.emplace_back(predicate, arguments[0]);
  }
}

SymbolRoles RoleCensus::roles() const {
  SymbolRoles found{std::vector(uses_.size(), SymbolRole::plain),
                    std::vector<uint32_t>(uses_.size())};
  const std::vector<FirstArguments> firsts = first_arguments();
  find_apply_symbols(firsts, found);
  suspect_guards(found);
  // Each round may expose more, but a long chain of them is not worth its time.
  for (int round = 0; round < 16 && clear_false_guards(found);) ++round;
  if (found.applicative) find_truth_predicates(firsts, found);
  return found;
}

std::vector<RoleCensus::FirstArguments> RoleCensus::first_arguments() const {
  std::vector<FirstArguments> firsts(uses_.size());
  auto pairs = first_heads_;
  std::ranges::sort(pairs);
  for (auto run = pairs.begin(); run != pairs.end();) {
    const auto end = std::upper_bound(run, pairs.end(), *run);
    const auto [symbol, head] = *run;
    const auto count = static_cast<uint32_t>(end - run);
    run = end;
    (head == symbol ? firsts[symbol].nested : firsts[symbol].terms) += count;
    if (head != symbol && 3 * count > 2 * uses_[head].as_argument) {
      firsts[symbol].owned += count;
      ++firsts[symbol].owned_heads;
    }
  }
  return firsts;
}

// A function is seldom an argument of anything but the symbol that applies it. An apply symbol
// that nests serves all types. Else the most used symbol that fits a sort of functions applies it.
void RoleCensus::find_apply_symbols(std::span<const FirstArguments> firsts,
                                    SymbolRoles& found) const {
  std::map<uint32_t, uint32_t> by_sort;
  size_t compound = 0;
  size_t applications = 0;
  size_t applied = 0;
  std::pair<uint32_t, uint32_t> best;  // How many functions it applies, and the symbol.
  for (uint32_t symbol = 0; symbol < uses_.size(); ++symbol) {
    const Uses& uses = uses_[symbol];
    if (uses.arity > 0) compound += uses.count;
    if (uses.arity != 2 || uses.count == 0) continue;
    if (uses.function_sort != UINT32_MAX) {
      uint32_t& commonest = by_sort.try_emplace(uses.function_sort, symbol).first->second;
      if (uses.count > uses_[commonest].count) commonest = symbol;
    }
    const FirstArguments& first = firsts[symbol];
    if (first.owned == 0 || 2 * first.owned < first.terms) continue;
    found.roles[symbol] = SymbolRole::apply;
    applications += uses.count;
    applied += first.owned_heads;
    best = std::max(best, {first.owned_heads, symbol});
  }
  found.applicative = applied >= kFewestApplied && applications * kRarestApplication >= compound;
  if (!found.applicative || firsts[best.second].nested > 0) {
    std::ranges::fill(found.roles, SymbolRole::plain);
    if (found.applicative) found.roles[best.second] = SymbolRole::apply;
    return;
  }
  for (const auto& [sort, symbol] : by_sort) {
    if (firsts[symbol].terms == 0) found.roles[symbol] = SymbolRole::apply;
  }
}

void RoleCensus::find_truth_predicates(std::span<const FirstArguments> firsts,
                                       SymbolRoles& found) const {
  std::vector<uint32_t> applications(uses_.size());
  for (const auto& [symbol, head] : first_heads_) {
    if (found.roles[head] == SymbolRole::apply) ++applications[symbol];
  }
  uint32_t best = 0;
  for (uint32_t symbol = 0; symbol < uses_.size(); ++symbol) {
    if (uses_[symbol].arity != 1 || found.roles[symbol] != SymbolRole::plain) {
      applications[symbol] = 0;
    }
    if (applications[symbol] > applications[best]) best = symbol;
  }
  if (applications[best] > 0 && 10 * applications[best] >= firsts[best].terms) {
    found.roles[best] = SymbolRole::truth;
  }
}

// A guard is mostly assumed of a variable, and stated of a term.
void RoleCensus::suspect_guards(SymbolRoles& found) const {
  std::vector<size_t> starts{0};
  for (const Uses& uses : uses_) starts.push_back(starts.back() + uses.arity);
  std::vector<int32_t> assumed(starts.back());
  std::vector<int32_t> stated(starts.back());
  std::vector<int32_t> negative(uses_.size());
  for (const LiteralUse& use : literals_) {
    const auto arguments =
        std::span(arguments_).subspan(use.first_argument, uses_[use.predicate].arity);
    if (!use.positive && std::ranges::count(arguments, kWitness) == 0) ++negative[use.predicate];
    for (uint32_t index = 0; index < arguments.size(); ++index) {
      if (arguments[index] != kVariable) continue;
      ++(use.positive ? stated : assumed)[starts[use.predicate] + index];
    }
  }
  for (uint32_t symbol = 0; symbol < uses_.size(); ++symbol) {
    if (negative[symbol] == 0 || uses_[symbol].arity == 0) continue;
    size_t best = starts[symbol];
    for (size_t place = best; place < starts[symbol + 1]; ++place) {
      if (assumed[place] - stated[place] >= assumed[best] - stated[best]) best = place;
    }
    if (3 * assumed[best] < negative[symbol]) continue;
    found.roles[symbol] = SymbolRole::guard;
    found.guarded[symbol] = static_cast<uint32_t>(best - starts[symbol]);
  }
}

// Where a statement says more than what has which type, a guard only bounds a quantifier. Returns
// whether a suspect broke that rule too often, and so lost its role.
bool RoleCensus::clear_false_guards(SymbolRoles& found) const {
  constexpr int64_t kBoundsPerBreach = 8;
  const auto is_guard = [&](const LiteralUse& use) {
    return found.roles[use.predicate] == SymbolRole::guard;
  };
  std::vector<int64_t> credit(uses_.size());
  bool bounds_any = false;
  for (size_t index = 0; index < statements_.size(); ++index) {
    const size_t first = statements_[index].first_literal;
    const size_t end =
        index + 1 < statements_.size() ? statements_[index + 1].first_literal : literals_.size();
    const auto literals = std::span(literals_).subspan(first, end - first);
    if (!statements_[index].says_more && std::ranges::all_of(literals, is_guard)) continue;
    for (const LiteralUse& use : literals) {
      if (!is_guard(use)) continue;
      const int32_t head = arguments_[use.first_argument + found.guarded[use.predicate]];
      // The definition of a dependent type may have any formula beside the type of a result.
      if (head >= 0 && found.roles[head] == SymbolRole::apply) continue;
      if (head == kWitness && !use.positive) continue;
      const bool bounds = head == (use.positive ? kWitness : kVariable);
      credit[use.predicate] += bounds ? 1 : -kBoundsPerBreach;
      bounds_any = bounds_any || bounds;
    }
  }
  bool cleared = false;
  for (size_t symbol = 0; symbol < uses_.size(); ++symbol) {
    if (found.roles[symbol] != SymbolRole::guard || (bounds_any && credit[symbol] >= 0)) continue;
    found.roles[symbol] = SymbolRole::plain;
    cleared = true;
  }
  return cleared;
}

SymbolRoles find_roles(const ClauseSet& set) {
  RoleCensus census(set.symbols.size());
  for (uint32_t index = 0; index < set.symbols.size(); ++index) {
    const ClauseSymbol& symbol = set.symbols[index];
    const std::vector<uint32_t>& sorts = symbol.argument_sorts;
    if (symbol.kind == ClauseSymbolKind::function && sorts.size() == 2 && sorts[0] != sorts[1] &&
        sorts[0] != symbol.sort) {
      census.note_sorted_like_apply(index, sorts[0]);
    }
  }
  std::vector<int32_t> heads;
  const auto heads_below = [&](size_t node) -> std::span<const int32_t> {
    heads.clear();
    for (const uint32_t argument : set.arguments_of(node)) {
      const int32_t head = set.nodes[argument].head;
      const bool skolem = head >= 0 && set.symbols[head].origin == SymbolOrigin::skolem;
      heads.push_back(skolem ? RoleCensus::kWitness : std::max(head, RoleCensus::kVariable));
    }
    return heads;
  };
  for (size_t node = 0; node < set.nodes.size(); ++node) {
    const int32_t head = set.nodes[node].head;
    if (head >= 0 && set.symbols[head].kind == ClauseSymbolKind::function &&
        set.symbols[head].origin == SymbolOrigin::input) {
      census.add_term(head, heads_below(node));
    }
  }
  for (const InputClause& clause : set.clauses) {
    census.start_statement(clause.goal);
    for (const auto [atom, positive] : clause.literals) {
      const int32_t head = set.nodes[atom].head;
      if (set.symbols[head].kind == ClauseSymbolKind::equality ||
          set.symbols[head].origin == SymbolOrigin::definition) {
        census.add_other_literal();
      } else {
        census.add_literal(head, positive, heads_below(atom));
      }
    }
  }
  return census.roles();
}

}  // namespace hammer::cnf
