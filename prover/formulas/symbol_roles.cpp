#include "prover/formulas/symbol_roles.hpp"

namespace hammer::formulas {
namespace {

class RoleReader {
 public:
  explicit RoleReader(const Problem& problem)
      : problem_(problem),
        census_(problem.signature.symbols.size()),
        binders_(problem.signature.variables.size()) {
    for (SymbolId id{0}; id < problem.signature.symbols.size(); ++id) {
      const auto sorts = problem.signature.argument_sorts(id);
      if (sorts.size() == 2 && sorts[0] != sorts[1] &&
          sorts[0] != problem.signature.symbols[id].sort) {
        census_.note_sorted_like_apply(id, sorts[0]);
      }
    }
  }

  void read(const AnnotatedFormula& formula) {
    census_.start_statement(formula.to_be_proved() || formula.role == Role::negated_conjecture);
    stack_.push_back({formula.root, !formula.to_be_proved(), 0});
    while (!stack_.empty()) {
      const Place place = stack_.back();
      stack_.pop_back();
      visit(place);
    }
  }

  [[nodiscard]] cnf::SymbolRoles roles() const { return census_.roles(); }

 private:
  // Below an equivalence, a formula has both signs, and `positive` is only one of them.
  struct Place {
    NodeId node;
    bool positive;
    uint32_t equivalences;
  };
  struct Binder {
    bool universal = true;
    uint32_t equivalences = 0;
  };

  void visit(Place place) {
    const Node& node = problem_.nodes[place.node];
    auto children = problem_.nodes.children(place.node);
    if (node.kind == Kind::forall || node.kind == Kind::exists) {
      for (const NodeId variable : children.first(children.size() - 1)) {
        binders_[problem_.nodes[variable].head] = {(node.kind == Kind::forall) == place.positive,
                                                   place.equivalences};
      }
      children = children.last(1);
    } else if (node.kind == Kind::application) {
      census_.add_term(node.head, heads_below(place, false));
    } else if (node.kind == Kind::atom) {
      census_.add_literal(node.head, place.positive, heads_below(place, false));
      if (place.equivalences > 0) {
        census_.add_literal(node.head, !place.positive, heads_below(place, true));
      }
    } else if (node.kind == Kind::equality || node.kind == Kind::distinct) {
      census_.add_other_literal();
    }
    for (size_t index = 0; index < children.size(); ++index) {
      const bool flips =
          node.kind == Kind::negation || (node.kind == Kind::implication && index == 0);
      stack_.push_back({children[index], place.positive != flips,
                        place.equivalences + (node.kind == Kind::equivalence ? 1 : 0)});
    }
  }

  std::span<const int32_t> heads_below(Place place, bool other_sign) {
    heads_.clear();
    for (const NodeId child : problem_.nodes.children(place.node)) {
      const Node& node = problem_.nodes[child];
      if (node.kind != Kind::variable) {
        heads_.push_back(static_cast<int32_t>(node.head));
        continue;
      }
      const Binder binder = binders_[node.head];
      const bool flips = other_sign && binder.equivalences == place.equivalences;
      heads_.push_back(binder.universal != flips ? cnf::RoleCensus::kVariable
                                                 : cnf::RoleCensus::kWitness);
    }
    return heads_;
  }

  const Problem& problem_;
  cnf::RoleCensus census_;
  std::vector<Binder> binders_;  // By variable.
  std::vector<Place> stack_;
  std::vector<int32_t> heads_;
};

}  // namespace

cnf::SymbolRoles find_roles(const Problem& problem, size_t most_nodes) {
  if (problem.theory) return {};
  size_t nodes = 0;
  for (const AnnotatedFormula& formula : problem.formulas) nodes += formula.size;
  const size_t stride = ((nodes / most_nodes) + 1) | 1U;  // Typings and facts often alternate.
  RoleReader reader(problem);
  for (size_t index = 0; index < problem.formulas.size(); index += stride) {
    if (problem.formulas[index].size <= most_nodes) reader.read(problem.formulas[index]);
  }
  return reader.roles();
}

}  // namespace hammer::formulas
