#include "prover/guidance/walks.hpp"

#include <numeric>

namespace hammer::guidance {
namespace {

constexpr StoredFeatureHash kColon(":");
constexpr StoredFeatureHash kDot(".");
// By sign.
constexpr std::array kRoots{StoredFeatureHash("-:").hash(), StoredFeatureHash("+:").hash()};
constexpr std::array kCounts{StoredFeatureHash("#-").hash(), StoredFeatureHash("#+").hash()};
constexpr std::array kDepths{StoredFeatureHash("%-").hash(), StoredFeatureHash("%+").hash()};

std::string spell(const cnf::ClauseSymbol& symbol, bool in_goal, SymbolNaming naming) {
  const bool fresh = symbol.origin != cnf::SymbolOrigin::input;
  if (symbol.kind == cnf::ClauseSymbolKind::equality) return "=";
  if (!fresh && naming != SymbolNaming::anonymous) return symbol.name;
  if (naming == SymbolNaming::merged) return "?";
  if (naming == SymbolNaming::keyed && !in_goal) return "?" + std::to_string(symbol.key);
  std::string name = fresh ? "?" : "@";
  name += symbol.kind == cnf::ClauseSymbolKind::function ? 'f' : 'p';
  return name + std::to_string(symbol.arity()) + (in_goal ? "g" : "");
}

// An encoding makes every symbol a constant, so its kind and arity are those of its use.
std::string spell_by_use(const cnf::ClauseSymbol& symbol, const SymbolFacts& facts) {
  if (symbol.kind == cnf::ClauseSymbolKind::equality) return "=";
  if (facts.role == cnf::SymbolRole::guard) return "guard";
  if (facts.role != cnf::SymbolRole::plain) return "apply";
  std::string name = symbol.origin != cnf::SymbolOrigin::input ? "?" : "@";
  name += facts.literals[0] + facts.literals[1] == 0 ? 'f' : 'p';
  return name + std::to_string(std::min(facts.arity, 4U)) + (facts.in_goal ? "g" : "");
}

}  // namespace

Walks::Walks(const cnf::ClauseSet& input, const InputStatistics& statistics, SymbolNaming naming)
    : names_(statistics.symbols.size()),
      prefixes_(FlatClause::kMostNodes),
      counts_(2 * names_.size()) {
  std::vector<std::string> spellings{"*"};
  for (const cnf::ClauseSymbol& symbol : input.symbols) {
    const SymbolFacts& facts = statistics.symbols[spellings.size()];
    const bool by_use = statistics.decoder && naming == SymbolNaming::anonymous;
    spellings.push_back(by_use ? spell_by_use(symbol, facts)
                               : spell(symbol, facts.in_goal, naming));
  }
  std::vector<uint32_t> order(spellings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](uint32_t symbol) { return std::string_view(spellings[symbol]); });
  uint32_t first = order[0];
  for (uint32_t rank = 0; rank < order.size(); ++rank) {
    const std::string& spelling = spellings[order[rank]];
    if (spelling != spellings[first]) first = order[rank];
    const bool counted = spelling != "*" && spelling != "=" && spelling != "?";
    names_[order[rank]] = {StoredFeatureHash(spelling), counted ? first : 0, rank};
  }
}

Feature* Walks::vertical(const FlatClause& clause, Feature* out) {
  // A node's prefix is `parent:node:`.
  uint64_t* prefix = prefixes_.data();
  for (const FlatNode& atom : clause.atoms()) {
    *prefix++ = kColon.after(names_[atom.symbol].text.after(kRoots[atom.positive]));
  }
  for (const FlatNode& node : clause.terms()) {
    const StoredFeatureHash name = names_[node.symbol].text;
    const StoredFeatureHash parent = names_[clause.nodes()[node.parent].symbol].text;
    *out++ = {name.after(prefixes_[node.parent]), 1};
    *prefix++ = kColon.after(name.after(kColon.after(parent.hash())));
  }
  return out;
}

Feature* Walks::horizontal(const FlatClause& clause, Feature* out) {
  const auto append = [&](uint64_t prefix, uint32_t symbol) {
    return names_[symbol].text.after(kDot.after(prefix));
  };
  const std::span<const FlatNode> nodes = clause.nodes();
  for (size_t index = 0; index < nodes.size(); ++index) {
    prefixes_[index] = names_[nodes[index].symbol].text.hash();
  }
  for (const FlatNode& node : clause.terms()) {
    prefixes_[node.parent] = append(prefixes_[node.parent], node.symbol);
  }
  for (size_t index = 0; index < clause.atoms().size(); ++index) {
    if (!nodes[index].term->is_equation) continue;
    uint32_t left = clause.side(nodes[index], 0).first;
    uint32_t right = clause.side(nodes[index], 1).first;
    if (names_[left].rank > names_[right].rank) std::swap(left, right);
    prefixes_[index] = append(append(StoredFeatureHash("=").hash(), left), right);
  }
  for (size_t index = 0; index < nodes.size(); ++index) {
    *out = {prefixes_[index], 1};
    out += nodes[index].arity != 0 ? 1 : 0;
  }
  return out;
}

Feature* Walks::symbols(const FlatClause& clause, Feature* out) {
  counts_.recount(clause.nodes(), [&](const FlatNode& node) {
    return 2 * names_[node.symbol].first + (node.positive ? 1 : 0);
  });
  for (const uint32_t item : counts_.seen()) {
    const StoredFeatureHash name = names_[item / 2].text;
    out[0] = {name.after(kCounts[item % 2]), counts_[item].occurrences};
    out[1] = {name.after(kDepths[item % 2]), counts_[item].depth};
    out += item >= 2 ? 2 : 0;
  }
  return out;
}

}  // namespace hammer::guidance
