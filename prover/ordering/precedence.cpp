#include "prover/ordering/precedence.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <tuple>

#include "prover/base/hash.hpp"

namespace hammer::ordering {
namespace {

// Keeps the weight of every term below kHugeSize within 32 bits.
constexpr uint32_t kHeaviestSymbol = 4096;

struct SymbolUse {
  int64_t count = 0;
  int64_t level = cnf::kUnreachedLevel;
  bool in_unit = false;
};

// Nodes may be shared, so counts flow from each node down to its arguments.
std::vector<SymbolUse> count_uses(const cnf::ClauseSet& input) {
  constexpr int64_t kCountless = int64_t{1} << 40U;
  const auto add = [&](SymbolUse& use, SymbolUse more) {
    use = {std::min(use.count + more.count, kCountless), std::min(use.level, more.level),
           use.in_unit || more.in_unit};
  };
  std::vector<SymbolUse> nodes(input.nodes.size());
  std::vector<SymbolUse> symbols(input.symbols.size());
  for (const cnf::InputClause& clause : input.clauses) {
    for (const cnf::InputLiteral literal : clause.literals) {
      add(nodes[literal.atom], {1, clause.sine_level, clause.literals.size() == 1});
    }
  }
  for (size_t index = nodes.size(); index-- > 0;) {
    const cnf::ClauseNode node = input.nodes[index];
    if (node.head < 0) continue;
    add(symbols[node.head], nodes[index]);
    for (uint32_t place = 0; place < input.symbols[node.head].arity(); ++place) {
      add(nodes[input.arguments[node.first_argument + place]], nodes[index]);
    }
  }
  return symbols;
}

using Key = std::tuple<int64_t, int64_t, int64_t>;

Key precedence_key(const Options& options, SymbolUse use, int64_t arity, int64_t symbol) {
  const auto drawn = static_cast<int64_t>(hash_combine(hash_combine(options.seed, 0), symbol));
  const int64_t tie = options.random_ties ? drawn : symbol;
  switch (options.precedence) {
    case Precedence::rare:
      return {-use.count, arity, tie};
    case Precedence::common:
      return {use.count, arity, tie};
    case Precedence::arity:
      return {arity, -use.count, tie};
    case Precedence::low_arity:
      return {-arity, -use.count, tie};
    case Precedence::late:
      return {symbol, 0, 0};
    case Precedence::early:
      return {-symbol, 0, 0};
    case Precedence::far_from_goal:
      return {use.level, -use.count, tie};
    case Precedence::near_goal:
      return {-use.level, -use.count, tie};
    case Precedence::random:
      break;
  }
  return {drawn, 0, symbol};
}

bool is_lifted(Lift lift, SymbolUse use, const cnf::ClauseSymbol& symbol) {
  const bool function = symbol.kind == cnf::ClauseSymbolKind::function;
  switch (lift) {
    case Lift::goal:
      return use.level == 0;
    case Lift::units:
      return use.in_unit;
    case Lift::constants:
      return function && symbol.arity() == 0;
    case Lift::unary:
      return function && symbol.arity() == 1 && use.count > 0;
    case Lift::none:
      break;
  }
  return false;
}

// 1 for the commonest symbols, 2 for those of the next count, and so on.
std::vector<uint32_t> rarity_ranks(const std::vector<SymbolUse>& uses) {
  std::vector<int64_t> counts;
  counts.reserve(uses.size());
  for (const SymbolUse use : uses) counts.push_back(use.count);
  std::ranges::sort(counts);
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  std::vector<uint32_t> ranks;
  ranks.reserve(uses.size());
  for (const SymbolUse use : uses) {
    ranks.push_back(counts.end() - std::ranges::lower_bound(counts, use.count));
  }
  return ranks;
}

// A definition outer(inner(X, ...), Y) = name(X, ..., Y) that uncurrying has made.
struct Uncurried {
  uint32_t name, outer, inner;
};

std::vector<Uncurried> uncurried_symbols(const cnf::ClauseSet& input) {
  std::vector<Uncurried> found;
  for (uint32_t index = 0; index < input.term_names.count; ++index) {
    const uint32_t name = input.term_names.first_symbol + index;
    const cnf::InputClause& clause = input.clauses[input.term_names.first_clause + index];
    if (clause.hidden || input.symbols[name].arity() == 0) continue;
    const uint32_t term = input.arguments_of(clause.literals[0].atom)[0];
    found.push_back({name, static_cast<uint32_t>(input.nodes[term].head),
                     static_cast<uint32_t>(input.nodes[input.arguments_of(term)[0]].head)});
  }
  return found;
}

// Moves each inner symbol just above its name, if it is below, so that the definition rewrites.
void raise_inner_symbols(std::span<const Uncurried> definitions,
                         std::vector<std::pair<Key, uint32_t>>& sorted) {
  std::vector<std::pair<size_t, size_t>> ranks(sorted.size());
  for (size_t rank = 0; rank < sorted.size(); ++rank) ranks[sorted[rank].second] = {rank, 0};
  for (const auto [name, outer, inner] : std::views::reverse(definitions)) {
    ranks[inner] = std::max(ranks[inner], {ranks[name].first, ranks[name].second + 1});
  }
  std::ranges::stable_sort(sorted, {}, [&](const auto& each) { return ranks[each.second]; });
}

}  // namespace

SymbolOrder order_symbols(const cnf::ClauseSet& input, const Options& options) {
  const std::vector<SymbolUse> uses = count_uses(input);
  const auto count = static_cast<uint32_t>(uses.size());
  std::vector<std::pair<Key, uint32_t>> sorted;
  sorted.reserve(count);
  for (uint32_t symbol = 0; symbol < count; ++symbol) {
    sorted.emplace_back(
        precedence_key(options, uses[symbol], input.symbols[symbol].arity(), symbol), symbol);
  }
  std::ranges::sort(sorted);
  const auto lifted = [&](uint32_t symbol) {
    return is_lifted(options.lift, uses[symbol], input.symbols[symbol]);
  };
  std::ranges::stable_partition(sorted, [&](const auto& each) { return !lifted(each.second); });
  // A term must be greater than its name.
  std::ranges::stable_partition(sorted, [&](const auto& each) {
    return input.term_names.has_symbol(each.second) && input.symbols[each.second].arity() == 0;
  });
  const std::vector<Uncurried> uncurried = uncurried_symbols(input);
  if (options.ordering == OrderingKind::lpo) raise_inner_symbols(uncurried, sorted);
  if (!input.distinct_lists.empty()) {
    // Terms then rewrite to listed constants, and not those to other terms.
    std::vector<bool> listed(count);
    for (const cnf::DistinctList& list : input.distinct_lists) {
      for (const uint32_t constant : list.constants) listed[constant] = true;
    }
    std::ranges::stable_partition(sorted, [&](const auto& each) { return listed[each.second]; });
  }
  SymbolOrder order{std::vector<uint32_t>(count), std::vector<uint32_t>(count, 1)};
  for (uint32_t rank = 0; rank < count; ++rank) order.ranks[sorted[rank].second] = rank;

  if (options.symbol_weights == SymbolWeights::rarity_rank) order.weights = rarity_ranks(uses);
  for (uint32_t symbol = 0; symbol < count; ++symbol) {
    uint32_t& weight = order.weights[symbol];
    const uint32_t arity = input.symbols[symbol].arity();
    if (options.symbol_weights == SymbolWeights::arity) weight = arity + 1;
    if (options.symbol_weights == SymbolWeights::precedence_rank) weight = order.ranks[symbol] + 1;
    if (options.symbol_weights == SymbolWeights::falling_rank) weight = count - order.ranks[symbol];
    weight = arity == 0 ? 1 : std::min(weight, kHeaviestSymbol);
  }
  for (const auto [name, outer, inner] : uncurried) {
    uint32_t& weight = order.weights[name];
    weight = std::min(weight, order.weights[outer] + order.weights[inner] - 1);
  }
  if (options.lift == Lift::unary && count > 0 && lifted(sorted.back().second)) {
    order.weights[sorted.back().second] = 0;
  }
  return order;
}

}  // namespace hammer::ordering
