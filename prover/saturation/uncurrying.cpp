#include "prover/saturation/uncurrying.hpp"

#include <map>

#include "prover/base/hash.hpp"
#include "prover/base/ids.hpp"
#include "prover/cnf/symbol_roles.hpp"

namespace hammer::saturation {
namespace {

constexpr uint32_t kMostUncurriedArguments = 24;

class Uncurrier {
 public:
  Uncurrier(const cnf::ClauseSet& set, cnf::SymbolRoles roles)
      : old_(set), new_(set), roles_(std::move(roles)), equalities_(set.sorts.size(), kNone) {
    new_.nodes.clear();
    new_.arguments.clear();
    new_.complete = false;
    add_equalities();
    new_.term_names = {static_cast<uint32_t>(new_.symbols.size()),
                       static_cast<uint32_t>(new_.clauses.size()), 0};
  }

  std::optional<cnf::ClauseSet> run(Uncurrying which) {
    find_heads();
    if (which == Uncurrying::predicates) find_predicates();
    if (new_.term_names.count == 0) return std::nullopt;
    rewrite_clauses();
    for (uint32_t index = 0; index < parts_.size(); ++index) define(index);
    return std::move(new_);
  }

 private:
  // A name stands for outer(inner(X1, ..., Xn)), or for outer(inner(X1, ..., Xn), Y).
  struct Parts {
    uint32_t outer, inner;
  };

  [[nodiscard]] bool is_uninterpreted(int32_t head) const {
    if (head < 0) return false;
    const cnf::ClauseSymbol& symbol = new_.symbols[head];
    return !symbol.name.starts_with('$') &&
           (symbol.sort == 0 || !new_.sorts[symbol.sort].starts_with('$'));
  }

  [[nodiscard]] bool applies(int32_t head) const {
    return is_uninterpreted(head) && roles_[head] == cnf::SymbolRole::apply;
  }

  // A definition may be the first equation of its sort.
  void add_equalities() {
    for (uint32_t symbol = 0; symbol < old_.symbols.size(); ++symbol) {
      if (old_.symbols[symbol].kind != cnf::ClauseSymbolKind::equality) continue;
      equalities_[old_.symbols[symbol].argument_sorts[0]] = symbol;
    }
    for (uint32_t symbol = 0; symbol < old_.symbols.size(); ++symbol) {
      const uint32_t sort = old_.symbols[symbol].sort;
      if (!applies(static_cast<int32_t>(symbol)) || equalities_[sort] != kNone) continue;
      equalities_[sort] = static_cast<uint32_t>(new_.symbols.size());
      const uint64_t key =
          stored_mix(stored_symbol_hash("="), stored_symbol_hash(old_.sorts[sort]));
      new_.symbols.push_back(
          {"=", cnf::ClauseSymbolKind::equality, cnf::SymbolOrigin::input, 0, {sort, sort}, key});
    }
  }

  // Whether the node takes in the arguments of its first argument.
  [[nodiscard]] bool is_merged(uint32_t node) const {
    return heads_[node] != old_.nodes[node].head;
  }

  void find_heads() {
    std::vector<bool> used(old_.nodes.size());
    for (const cnf::InputClause& clause : old_.clauses) {
      for (const cnf::InputLiteral literal : clause.literals) used[literal.atom] = true;
    }
    for (size_t node = used.size(); node-- > 0;) {
      if (!used[node]) continue;
      for (const uint32_t argument : old_.arguments_of(node)) used[argument] = true;
    }
    for (uint32_t node = 0; node < used.size(); ++node) {
      const int32_t head = heads_.emplace_back(old_.nodes[node].head);
      if (!used[node]) continue;
      used_.push_back(node);
      if (!applies(head)) continue;
      const int32_t inner = heads_[old_.arguments_of(node)[0]];
      if (is_uninterpreted(inner) && !applies(inner) &&
          new_.symbols[inner].arity() < kMostUncurriedArguments) {
        heads_[node] = name(head, inner);
      }
    }
  }

  void find_predicates() {
    std::vector<bool> elsewhere(new_.symbols.size());
    for (const uint32_t node : used_) {
      if (heads_[node] < 0 || roles_[heads_[node]] == cnf::SymbolRole::truth) continue;
      for (const uint32_t argument : old_.arguments_of(node)) {
        if (heads_[argument] >= 0) elsewhere[heads_[argument]] = true;
      }
    }
    // Where a definition builds the function, it must stay one.
    const std::vector<bool> standing = standing_symbols();
    for (uint32_t index = 0; index < parts_.size(); ++index) {
      if (standing[parts_[index].inner]) elsewhere[new_.term_names.first_symbol + index] = true;
    }
    for (const uint32_t node : used_) {
      if (heads_[node] < 0 || roles_[heads_[node]] != cnf::SymbolRole::truth) continue;
      const int32_t inner = heads_[old_.arguments_of(node)[0]];
      if (is_uninterpreted(inner) && !applies(inner) && !elsewhere[inner]) {
        heads_[node] = name(heads_[node], inner);
      }
    }
  }

  // Those that the clauses keep, and those that definitions build from them.
  [[nodiscard]] std::vector<bool> standing_symbols() const {
    std::vector<bool> standing(new_.symbols.size());
    for (const uint32_t node : used_) {
      for (const uint32_t argument : old_.arguments_of(node).subspan(is_merged(node) ? 1 : 0)) {
        if (heads_[argument] >= 0) standing[heads_[argument]] = true;
      }
    }
    for (uint32_t index = 0; index < parts_.size(); ++index) {
      if (standing[parts_[index].inner]) standing[new_.term_names.first_symbol + index] = true;
    }
    return standing;
  }

  int32_t name(uint32_t outer, uint32_t inner) {
    const auto [known, is_new] = names_.try_emplace({outer, inner}, new_.symbols.size());
    if (!is_new) return known->second;
    cnf::ClauseSymbol symbol = new_.symbols[inner];
    const cnf::ClauseSymbol& around = new_.symbols[outer];
    symbol.kind = around.kind;
    symbol.sort = around.sort;
    symbol.key = stored_mix(symbol.key, around.key);
    if (around.arity() == 2) symbol.argument_sorts.push_back(around.argument_sorts[1]);
    new_.symbols.push_back(std::move(symbol));
    parts_.push_back({outer, inner});
    ++new_.term_names.count;
    return known->second;
  }

  void rewrite_clauses() {
    standing_ = standing_symbols();
    std::vector<uint32_t> images(old_.nodes.size());
    std::vector<uint32_t> arguments;
    for (const uint32_t node : used_) {
      arguments.clear();
      for (const uint32_t argument : old_.arguments_of(node)) arguments.push_back(images[argument]);
      if (is_merged(node)) {
        const auto earlier = new_.arguments_of(arguments[0]);
        arguments.insert(arguments.erase(arguments.begin()), earlier.begin(), earlier.end());
      }
      images[node] = add(heads_[node], arguments);
    }
    for (cnf::InputClause& clause : new_.clauses) {
      for (cnf::InputLiteral& literal : clause.literals) literal.atom = images[literal.atom];
    }
  }

  void define(uint32_t index) {
    const auto [outer, inner] = parts_[index];
    const uint32_t symbol = new_.term_names.first_symbol + index;
    std::vector<uint32_t> variables;
    while (variables.size() < new_.symbols[symbol].arity()) {
      variables.push_back(add(~variables.size(), {}));
    }
    const uint32_t short_form = add(symbol, variables);
    const auto own = std::span(variables).first(new_.symbols[inner].arity());
    std::vector<uint32_t> arguments{add(inner, own)};
    if (own.size() < variables.size()) arguments.push_back(variables.back());
    const uint32_t long_form = add(outer, arguments);
    cnf::InputClause& clause = new_.clauses.emplace_back();
    clause.sine_level = 1;
    clause.hidden = !standing_[inner];
    if (new_.symbols[symbol].kind == cnf::ClauseSymbolKind::predicate) {
      clause.literals = {{long_form, false}, {short_form, true}};
    } else {
      const uint32_t equality = equalities_[new_.symbols[symbol].sort];
      clause.literals = {{add(equality, std::array{long_form, short_form}), true}};
    }
  }

  uint32_t add(size_t head, std::span<const uint32_t> arguments) {
    return new_.add_node(static_cast<int32_t>(head), arguments);
  }

  const cnf::ClauseSet& old_;
  cnf::ClauseSet new_;
  cnf::SymbolRoles roles_;
  std::vector<uint32_t> equalities_;  // By sort.
  std::vector<uint32_t> used_;        // The old nodes that some clause has, in order.
  std::vector<int32_t> heads_;        // By old node: its head once it is rewritten.
  std::vector<Parts> parts_;          // By name.
  std::vector<bool> standing_;
  std::map<std::pair<uint32_t, uint32_t>, int32_t> names_;
};

}  // namespace

std::optional<cnf::ClauseSet> uncurry(const cnf::ClauseSet& set, Uncurrying which) {
  if (which == Uncurrying::off) return std::nullopt;
  cnf::SymbolRoles roles = cnf::find_roles(set);
  if (!roles.applicative) return std::nullopt;
  return Uncurrier(set, std::move(roles)).run(which);
}

}  // namespace hammer::saturation
