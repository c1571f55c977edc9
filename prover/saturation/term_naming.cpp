#include "prover/saturation/term_naming.hpp"

#include <map>

#include "prover/base/hash.hpp"
#include "prover/base/ids.hpp"
#include "prover/saturation/uncurrying.hpp"

namespace hammer::saturation {
namespace {

constexpr uint32_t kMostNames = 500;
constexpr uint32_t kLargestNamed = 200;  // A proof spells out the term wherever its name stood.

class TermNamer {
 public:
  explicit TermNamer(const cnf::ClauseSet& set)
      : old_(set),
        new_(set),
        equalities_(set.sorts.size(), kNone),
        seen_(set.nodes.size()),
        constants_(set.nodes.size()) {
    const uint32_t earlier = set.term_names.count;
    new_.term_names = {static_cast<uint32_t>(set.symbols.size()) - earlier,
                       static_cast<uint32_t>(set.clauses.size()) - earlier, earlier};
    for (uint32_t symbol = 0; symbol < set.symbols.size(); ++symbol) {
      if (set.symbols[symbol].kind != cnf::ClauseSymbolKind::equality) continue;
      const uint32_t sort = set.symbols[symbol].argument_sorts[0];
      // Numbers have normal forms of their own.
      if (sort == 0 || !set.sorts[sort].starts_with('$')) equalities_[sort] = symbol;
    }
  }

  // Names the subterms of the clause, arguments first.
  void name_within(const cnf::InputClause& clause) {
    std::vector<std::pair<uint32_t, bool>> stack;  // A node, and whether its arguments are done.
    stack.reserve(clause.literals.size());
    for (const cnf::InputLiteral literal : clause.literals) stack.emplace_back(literal.atom, false);
    while (!stack.empty()) {
      const auto [node, ready] = stack.back();
      stack.pop_back();
      if (ready) {
        constants_[node] = constant_for(node, clause);
      } else if (!seen_[node]) {
        seen_[node] = true;
        stack.emplace_back(node, true);
        for (const uint32_t argument : old_.arguments_of(node)) stack.emplace_back(argument, false);
      }
    }
  }

  std::optional<cnf::ClauseSet> finish() {
    if (new_.term_names.count == 0) return std::nullopt;
    return std::move(new_);
  }

 private:
  // What stands for a term: its name, or itself if it is a constant.
  struct Constant {
    uint32_t symbol = kNone;
    uint32_t size = 0;  // Of the term.
  };

  Constant constant_for(uint32_t node, const cnf::InputClause& source) {
    const int32_t head = old_.nodes[node].head;
    if (head < 0 || old_.symbols[head].kind != cnf::ClauseSymbolKind::function) return {};
    std::vector<uint32_t> flat{static_cast<uint32_t>(head)};
    uint32_t size = 1;
    for (const uint32_t argument : old_.arguments_of(node)) {
      if (constants_[argument].symbol == kNone) return {};
      flat.push_back(constants_[argument].symbol);
      size += constants_[argument].size;
    }
    if (size == 1) return {flat[0], size};
    if (const auto known = names_.find(flat); known != names_.end()) return {known->second, size};
    const bool full = size > kLargestNamed || names_.size() == kMostNames;
    if (full || equalities_[old_.symbols[head].sort] == kNone) return {};
    return {names_.emplace(flat, define(flat, source)).first->second, size};
  }

  // Takes a head and its arguments, and returns their name.
  uint32_t define(const std::vector<uint32_t>& flat, const cnf::InputClause& source) {
    const uint32_t sort = old_.symbols[flat[0]].sort;
    uint64_t key = 0;
    for (const uint32_t symbol : flat) key = stored_mix(key, new_.symbols[symbol].key);
    const auto name = static_cast<uint32_t>(new_.symbols.size());
    new_.symbols.push_back(
        {"", cnf::ClauseSymbolKind::function, cnf::SymbolOrigin::skolem, sort, {}, key});
    std::vector<uint32_t> arguments;
    for (const uint32_t symbol : std::span(flat).subspan(1)) arguments.push_back(add(symbol, {}));
    const uint32_t atom = add(equalities_[sort], {add(flat[0], arguments), add(name, {})});
    new_.clauses.push_back(
        {{{atom, true}}, source.goal, source.hypothesis, source.sine_level, source.formula});
    ++new_.term_names.count;
    return name;
  }

  uint32_t add(uint32_t head, const std::vector<uint32_t>& arguments) {
    return new_.add_node(static_cast<int32_t>(head), arguments);
  }

  const cnf::ClauseSet& old_;
  cnf::ClauseSet new_;
  std::vector<uint32_t> equalities_;  // By sort. Terms of a sort without one get no name.
  std::vector<bool> seen_;            // By old node.
  std::vector<Constant> constants_;   // By old node.
  std::map<std::vector<uint32_t>, uint32_t> names_;
};

}  // namespace

std::optional<cnf::ClauseSet> name_terms(const cnf::ClauseSet& input, const Options& options) {
  std::optional<cnf::ClauseSet> uncurried = uncurry(input, options.uncurry);
  const TermNaming which = options.name_terms;
  if (which == TermNaming::off) return uncurried;
  const cnf::ClauseSet& set = uncurried ? *uncurried : input;
  TermNamer namer(set);
  // The goal goes first, since the names may run out.
  for (const cnf::InputClause& clause : set.clauses) {
    if (clause.goal) namer.name_within(clause);
  }
  for (const cnf::InputClause& clause : set.clauses) {
    if (which == TermNaming::all && !clause.hidden) namer.name_within(clause);
  }
  return namer.finish();
}

}  // namespace hammer::saturation
