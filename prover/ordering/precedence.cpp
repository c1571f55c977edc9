#include "prover/ordering/precedence.hpp"

#include <algorithm>
#include <numeric>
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
  std::ranges::stable_partition(
      sorted, [&](const auto& each) { return input.term_names.has_symbol(each.second); });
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
  if (options.lift == Lift::unary && count > 0 && lifted(sorted.back().second)) {
    order.weights[sorted.back().second] = 0;
  }
  return order;
}

}  // namespace hammer::ordering
