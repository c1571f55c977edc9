// Turns the terms of a search, and the formulas of a file, into hints.
#include "prover/watchlists/sources.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "prover/watchlists/goal.hpp"

namespace hammer::watchlists {
namespace {

using formulas::Kind;

class ProofCopier {
 public:
  ProofCopier(const cnf::ClauseSet& input, Hints& hints) : input_(input), hints_(hints) {}

  ListEntry copy(const Clause& clause, bool processed) {
    std::vector<HintLiteral> literals;
    for (const Literal literal : clause.literals()) {
      literals.push_back({copy(literal.atom()), literal.positive()});
    }
    ListEntry entry{.clause = hints_.add_clause(literals)};
    const auto own = clause.literals();
    if (processed && own.size() > 1 && std::ranges::count_if(own, &Literal::eligible) == 1) {
      entry.selected = copy(std::ranges::find_if(own, &Literal::eligible)->atom());
    }
    return entry;
  }

 private:
  uint32_t copy(const Term* term) {
    if (const auto known = copies_.find(term); known != copies_.end()) return known->second;
    std::vector<uint32_t> arguments;
    for (const Term* argument : term->arguments()) arguments.push_back(copy(argument));
    const int32_t head = term->is_variable()
                             ? term->head
                             : hints_.add_symbol(hint_symbol(input_.symbols[term->head]));
    return copies_[term] = hints_.add_term(head, arguments);
  }

  const cnf::ClauseSet& input_;
  Hints& hints_;
  std::unordered_map<const Term*, uint32_t> copies_;
};

bool is_numbered(std::string_view name, std::string_view stem) {
  return name.size() > stem.size() && name.starts_with(stem) && name[stem.size()] >= '0' &&
         name[stem.size()] <= '9';
}

// Nothing here recurses: a file's terms may be very deep, and the caller's stack small.
class FileCopier {
 public:
  FileCopier(const formulas::Problem& file, Hints& hints)
      : file_(file), copies_(file.nodes.size()) {
    std::vector<uint32_t> arguments;
    for (NodeId id{0}; id < file.nodes.size(); ++id) {
      const formulas::Node& node = file.nodes[id];
      int32_t head = Hints::kEqualityHead;
      if (node.kind == Kind::variable) {
        head = ~static_cast<int32_t>(node.head);
      } else if (node.kind == Kind::application || node.kind == Kind::atom) {
        const std::string_view name = file.signature.name(node.symbol());
        head = hints.add_symbol({stored_hint_hash(name), node.arity, looks_fresh(name)});
      } else if (node.kind != Kind::equality) {
        continue;
      }
      arguments.clear();
      for (const NodeId child : file.nodes.children(id)) arguments.push_back(copies_[child]);
      copies_[id] = hints.add_term(head, arguments);
    }
  }

  // Nothing, unless the formula is a disjunction of literals under universal quantifiers.
  [[nodiscard]] std::optional<std::vector<HintLiteral>> literals(NodeId root) const {
    std::vector<HintLiteral> found;
    std::vector<std::pair<NodeId, bool>> pending{{root, true}};
    while (!pending.empty()) {
      const auto [id, positive] = pending.back();
      pending.pop_back();
      const Kind kind = file_.nodes[id].kind;
      const auto children = file_.nodes.children(id);
      if (kind == Kind::atom || kind == Kind::equality) {
        if (!is_split_proposition(id)) found.push_back({copies_[id], positive});
      } else if (kind == Kind::negation) {
        pending.emplace_back(children[0], !positive);
      } else if (kind == (positive ? Kind::forall : Kind::exists)) {
        pending.emplace_back(children.back(), positive);
      } else if (kind == (positive ? Kind::disjunction : Kind::conjunction)) {
        for (const NodeId child : children) pending.emplace_back(child, positive);
      } else if (kind == Kind::implication && positive) {
        pending.emplace_back(children[0], false);
        pending.emplace_back(children[1], true);
      } else if (kind != (positive ? Kind::falsity : Kind::truth)) {
        return std::nullopt;
      }
    }
    return found;
  }

 private:
  // Proofs print split assertions as literals, which no clause of a search has.
  [[nodiscard]] bool is_split_proposition(NodeId id) const {
    const formulas::Node& node = file_.nodes[id];
    return node.arity == 0 && is_numbered(file_.signature.name(node.symbol()), "split");
  }

  const formulas::Problem& file_;
  std::vector<uint32_t> copies_;
};

}  // namespace

bool looks_fresh(std::string_view name) {
  constexpr std::string_view stems[] = {"sk", "def", "esk", "epred", "sK", "sP"};
  return name.starts_with("sk_") || name.starts_with("def_") ||
         std::ranges::any_of(stems, [&](auto stem) { return is_numbered(name, stem); });
}

HintSymbol hint_symbol(const cnf::ClauseSymbol& symbol) {
  if (symbol.kind == cnf::ClauseSymbolKind::equality) return kEquality;
  const bool fresh = symbol.origin != cnf::SymbolOrigin::input;
  return {fresh ? symbol.key : stored_hint_hash(symbol.name), symbol.arity(), fresh};
}

Hints hints_of_proof(std::string name, const guidance::TrainingExamples& examples,
                     std::vector<uint64_t> goal) {
  Hints hints;
  ProofCopier copier(*examples.search.input, hints);
  HintList list{.name = std::move(name), .clauses = {}, .goal = std::move(goal)};
  for (const guidance::TrainingExample& example : examples.clauses) {
    if (!example.in_proof) continue;
    for (const Clause* form : {example.scored, example.processed}) {
      if (form == nullptr || form->size == 0) continue;
      list.clauses.push_back(copier.copy(*form, form == example.processed));
    }
  }
  hints.add_list(std::move(list));
  return hints;
}

FileHints hints_of_file(std::string name, const formulas::Problem& file) {
  FileHints result;
  const FileCopier copier(file, result.hints);
  HintList list{.name = std::move(name), .clauses = {}, .goal = {}};
  for (uint32_t index = 0; index < file.formulas.size(); ++index) {
    const NodeId root = file.formulas[index].root;
    result.refutation |= file.nodes[root].kind == Kind::falsity;
    auto literals = copier.literals(root);
    if (!literals) {
      result.unusable.push_back(index);
    } else if (!literals->empty()) {
      list.clauses.push_back({.clause = result.hints.add_clause(*literals)});
    }
  }
  if (result.refutation) list.goal = goal_features(file);
  result.hints.add_list(std::move(list));
  return result;
}

}  // namespace hammer::watchlists
