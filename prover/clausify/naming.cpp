#include "prover/clausify/naming.hpp"

namespace hammer::clausify {
namespace {

// So many literals count as a clause: few long clauses can be as bad as many short ones.
constexpr double kLiteralsPerClause = 64;
constexpr double kHuge = 1e100;  // Keeps products finite.
constexpr Size kValid{0, 0};
constexpr Size kEmptyClause{1, 0};
constexpr Size kLiteral{1, 1};

Size operator+(Size a, Size b) { return {a.clauses + b.clauses, a.literals + b.literals}; }
Size operator*(Size a, Size b) {
  return {std::min(kHuge, a.clauses * b.clauses),
          std::min(kHuge, a.literals * b.clauses + b.literals * a.clauses)};
}
double load(Size size) { return std::max(size.clauses, size.literals / kLiteralsPerClause); }

class Planner {
 public:
  Planner(const Formula& formula, int threshold) : formula_(formula), threshold_(threshold) {
    naming_.nodes.resize(formula.root + 1);
  }

  NamingPlan run(CancellationPoll& poll) {
    plan(formula_.root).polarity = kPositive;
    for (NodeId id{formula_.root + 1}; id-- > 0;) {
      if (plan(id).polarity == 0) continue;
      const auto children = formula_.children(id);
      for (size_t i = 0; i < children.size(); ++i) {
        plan(children[i]).polarity |= child_polarity(formula_[id].kind, i, plan(id).polarity);
      }
    }
    for (NodeId id{0}; id <= formula_.root; ++id) {
      if (plan(id).polarity == 0) continue;
      poll.step(1 + formula_[id].arity);
      if (is_junction(formula_[id].kind)) name_factors(id);
      if (formula_[id].kind == Kind::equivalence) name_sides(id);
      for (const bool sign : {false, true}) plan(id).size[sign] = count(id, sign);
    }
    return std::move(naming_);
  }

 private:
  NodePlan& plan(NodeId id) { return naming_.nodes[id]; }
  bool occurs(NodeId id, bool sign) { return (plan(id).polarity & polarity_of(sign)) != 0; }

  bool too_large(Size size) {
    naming_.greatest_load = std::max(naming_.greatest_load, load(size));
    return load(size) > threshold_;
  }

  // What a part adds to the clauses of its parent, which has this sign.
  Size part_size(NodeId id, size_t position, bool sign) {
    const NodePlan& part = plan(formula_.children(id)[position]);
    const Size own = part.size[sign != flips_sign(formula_[id].kind, position)];
    return part.named && own.clauses > 0 ? kLiteral : own;
  }

  Size count(NodeId id, bool sign) {
    const formulas::Node node = formula_[id];
    if (node.kind == Kind::truth) return sign ? kValid : kEmptyClause;
    if (node.kind == Kind::falsity) return sign ? kEmptyClause : kValid;
    if (node.kind == Kind::distinct) {
      const double pairs = formula_.pairs_of_distinct(id);
      return {sign ? pairs : 1, pairs};
    }
    if (node.arity == 0) return kLiteral;
    if (node.kind == Kind::equivalence) {
      return part_size(id, 0, !sign) * part_size(id, 1, true) +
             part_size(id, 0, sign) * part_size(id, 1, false);
    }
    const bool sum = (node.kind == Kind::conjunction) == sign;
    Size total = part_size(id, 0, sign);
    for (size_t i = 1; i < node.arity; ++i) {
      total = sum ? total + part_size(id, i, sign) : total * part_size(id, i, sign);
    }
    return total;
  }

  // Keeps the smallest factors, as many as the threshold allows.
  void name_factors(NodeId id) {
    const bool sign = formula_[id].kind != Kind::conjunction;
    if (!occurs(id, sign) || !too_large(count(id, sign))) return;
    std::vector<std::pair<double, size_t>> factors;
    for (size_t i = 0; i < formula_[id].arity; ++i) {
      factors.emplace_back(part_size(id, i, sign).clauses, i);
    }
    std::ranges::sort(factors);
    Size kept = kEmptyClause;
    for (const auto& [clauses, position] : factors) {
      const Size with = kept * part_size(id, position, sign);
      const bool multiplies = kept.clauses > 1 && with.clauses > threshold_;
      if (clauses > 1 && (multiplies || with.literals > threshold_ * kLiteralsPerClause)) {
        name(formula_.children(id)[position]);
      }
      kept = kept * part_size(id, position, sign);
    }
  }

  // Names the larger side first, and either only if that makes the whole smaller.
  void name_sides(NodeId id) {
    NodeId sides[] = {formula_.children(id)[0], formula_.children(id)[1]};
    if (definition_load(sides[0]) < definition_load(sides[1])) std::swap(sides[0], sides[1]);
    for (const NodeId side : sides) {
      const bool needed = (occurs(id, true) && too_large(count(id, true))) ||
                          (occurs(id, false) && too_large(count(id, false)));
      if (!needed || plan(side).named) continue;
      const double before = total_load(id);
      plan(side).named = true;
      const double after = total_load(id) + definition_load(side);
      plan(side).named = false;
      if (after < before) name(side);
    }
  }

  double definition_load(NodeId id) { return load(plan(id).size[0]) + load(plan(id).size[1]); }
  double total_load(NodeId id) {
    return (occurs(id, true) ? load(count(id, true)) : 0) +
           (occurs(id, false) ? load(count(id, false)) : 0);
  }

  void name(NodeId id) { plan(id).named = naming_.names_anything = true; }

  const Formula& formula_;
  double threshold_;
  NamingPlan naming_;
};

}  // namespace

NamingPlan plan_names(const Formula& formula, int threshold, CancellationPoll& poll) {
  return Planner(formula, threshold).run(poll);
}

}  // namespace hammer::clausify
