// Demodulation (Wos, Robinson, Carson and Shalla, 1967).
//
// With an active unit equation l = r, replace a subterm lσ of a clause by rσ, until the clause is
// in normal form.
//
// It applies only if:
//  - l is not a variable, and has all the variables of r;
//  - lσ is greater than rσ. A new clause meets only the equations with l greater than r, unless the
//    option `rewrite_new` says `all`;
//  - where lσ is a whole side of a positive unit equation lσ = t, either lσ is larger than l, or t
//    is greater than rσ or equal to it. The option `rewrite_freely` drops this condition, and a
//    step that breaks it makes the search incomplete.
// Under the option `early_rewriting`, a small passive equation serves too, if l is greater than r
// and it rests on no AVATAR assertion.
//
// Each equation has a date, and each term remembers the date at which it was last in normal form.
// So a term meets each equation only once, as in E.
#pragma once

#include <unordered_set>
#include <utility>

#include "prover/indexes/term_tree.hpp"
#include "prover/ordering/instance_order.hpp"
#include "prover/rules/demodulation_memory.hpp"
#include "prover/rules/demodulation_replay.hpp"
#include "prover/rules/rule.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::rules {

class Demodulation final : public SimplifyingRule {
 public:
  static constexpr uint32_t kLargestResult = kHugeSize / 64;

  using SimplifyingRule::SimplifyingRule;

  void update(bool active, Clause* clause) override {
    if (clause->is_unit_equation()) update_equation(active, clause);
    for (const Literal literal : clause->literals()) {
      for (Term* argument : literal.atom()->arguments()) {
        for_each_application(
            argument, [&](Term* term) { subterms_.update(active, term, {clause, 0, 0, 0}); });
      }
    }
  }

  void note_passive(Clause* clause) override {
    if (!clause->is_unit_equation() || clause->assertion_count != 0 ||
        std::cmp_greater(clause->node_count(), space_.options.early_rewriting) ||
        space_.ordering.orientation(clause->literals()[0].atom()) == Order::incomparable) {
      return;
    }
    clause->pinned = true;  // So it is no orphan either: clauses may be deleted in its favour.
    if (early_.insert(clause).second) update_equation(true, clause);
  }

  void note_taken(Clause* clause) override {
    if (!early_.empty() && early_.erase(clause) != 0) update_equation(false, clause);
  }

  bool simplify(ClauseBuilder& clause, Stage stage) override {
    if (date_ == 0) return true;
    clause_ = &clause;
    fully_ = stage == Stage::given || space_.options.rewrite_new == NewRewriting::all;
    int64_t nodes = 0;
    for (const Literal literal : clause.literals) nodes += literal.atom()->size;
    steps_left_ = std::max(kStepsPerClause, kStepsPerNode * nodes);
    const size_t steps = clause.steps.size();
    for (Literal& literal : clause.literals) {
      literal = normal_form(literal, clause.literals.size() == 1);
    }
    if (clause.steps.size() == steps) return true;
    return remove_trivial_literals(clause.literals) && space_.fits(clause.literals);
  }

  void find_simplified(const Clause& given, std::vector<Clause*>& found) override {
    if (!given.is_unit_equation()) return;
    Term* equation = given.literals()[0].atom();
    for (uint32_t side = 0; side < 2; ++side) {
      if (!is_left_side(equation, side)) continue;
      subterms_.instances(equation->argument(side), [&](Term* term, Occurrences occurrences) {
        if (apply(equation, side, term) == nullptr) return true;
        for (const Occurrence& occurrence : occurrences) found.push_back(occurrence.clause);
        return true;
      });
    }
  }

  [[nodiscard]] size_t bytes() const override {
    return subterms_.bytes() + memory_.bytes() + (early_.size() * 40);
  }

  [[nodiscard]] bool has_unoriented() const { return has_unoriented_; }
  // Offers the equations whose l matches the term to `accept(clause, side)`, until it returns true.
  template <class Accept>
  void find_equation(const Term* term, const Accept& accept) {
    if (!oriented_.find(term, term->normal_date, accept)) unoriented_.find(term, 0, accept);
  }

  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    // Rewriting goes by position, so the proof step must start from exactly these literals.
    replay.end_step();
    replay.begin_step("rewriting", identity);
    for (auto focus = steps.begin(); focus != steps.end();) {
      const auto end = std::ranges::find(focus + 1, steps.end(), Step::Kind::focus, &Step::kind);
      Literal& literal = replay.literals[replay.index_of(focus->term)];
      literal = DemodulationReplay(space_.bank, matcher_, replay, literal).run({focus + 1, end});
      focus = end;
    }
    for (Literal& each : replay.literals)
      each = {space_.bank.canonical(each.atom()), each.positive()};
    replay.remove_trivial_literals();
  }

 private:
  // A normal form can be exponentially far away, and each step is recorded.
  static constexpr int64_t kStepsPerClause = 5'000;
  static constexpr int64_t kStepsPerNode = 2;

  // Whether this side of the equation may serve as l.
  bool is_left_side(Term* equation, uint32_t side) {
    const Term* left = equation->argument(side);
    const Term* right = equation->argument(1 - side);
    if (left->is_variable() || !space_.ordering.may_be_greater(equation, side)) return false;
    bool bound = true;
    for_each_variable(right, [&](uint32_t variable) {
      bound = bound && space_.bank.contains(left, space_.bank.variable(variable));
    });
    return bound;
  }

  void update_equation(bool active, Clause* equation) {
    Term* atom = equation->literals()[0].atom();
    const bool oriented = space_.ordering.orientation(atom) != Order::incomparable;
    for (uint32_t side = 0; side < 2; ++side) {
      if (!is_left_side(atom, side)) continue;
      if (active) ++date_;
      if (active && oriented) oriented_date_ = date_;
      has_unoriented_ |= !oriented;
      (oriented ? oriented_ : unoriented_)
          .update(active, atom->argument(side), equation, side, date_);
    }
  }

  // Returns what the equation makes of the term at its root, or null.
  Term* apply(Term* equation, uint32_t side, Term* term) {
    if (!matcher_.match(equation->argument(side), term)) return nullptr;
    Term* right = equation->argument(1 - side);
    const bool oriented = equation->orientation != Order::incomparable;
    if (!oriented && quick_ && !instance_order_.may_exceed(term, right)) return nullptr;
    Term* result = matcher_.instance(right);
    if (result->size > term->size && result->size > kLargestResult) return nullptr;
    return oriented || space_.ordering.greater(term, result) ? result : nullptr;
  }

  Literal normal_form(Literal literal, bool is_unit) {
    Term* atom = focus_ = literal.atom();
    if (!atom->is_equation) return {normal_form(atom), literal.positive()};
    if (!is_unit || !literal.positive()) {
      return space_.bank.map(literal, [&](Term* side) { return normal_form(side); });
    }
    Term* left = reduce(atom->argument(0), atom->argument(1));
    Term* right = reduce(atom->argument(1), left);
    return {focus_ != nullptr ? atom : space_.bank.equation(atom->head, left, right), true};
  }

  [[nodiscard]] bool is_known_normal(const Term* term) const {
    return fully_ ? term->full_date >= date_ : term->normal_date >= oriented_date_;
  }

  Term* normal_form(Term* term) { return is_known_normal(term) ? term : reduce(term, nullptr); }

  // Rewrites innermost first. `other_side` is t if the term is a side of a positive unit equation.
  Term* reduce(Term* term, const Term* other_side) {
    while (!term->is_variable() && steps_left_ > 0 && !is_known_normal(term)) {
      space_.work.spend(15);
      term = space_.bank.map(term, [&](Term* argument) { return normal_form(argument); });
      if (steps_left_ <= 0) break;
      bool blocked = false;
      Term* result = reduce_root(term, other_side, blocked);
      if (result == nullptr) {
        if (blocked) break;  // Elsewhere the term can be rewritten, so it gets no date.
        term->normal_date = date_;
        if (fully_) term->full_date = date_;
        break;
      }
      term = result;
    }
    return term;
  }

  // Sets `blocked` if only the condition on t stopped an equation.
  Term* reduce_root(Term* term, const Term* other_side, bool& blocked) {
    DemodulationMemory::Entry* known = quick_ ? &memory_.slot(term) : nullptr;
    if (known != nullptr && term->rewritten && known->term == term && other_side == nullptr &&
        (fully_ || known->oriented) && known->unit->state == ClauseState::active) {
      space_.work.spend(25);
      record(known->unit, known->side, term);
      return known->result;
    }
    Term* result = nullptr;
    const auto accept = [&](Clause* unit, uint32_t side) {
      Term* equation = unit->literals()[0].atom();
      Term* candidate = apply(equation, side, term);
      if (candidate == nullptr) return false;
      if (other_side != nullptr && equation->argument(side)->size == term->size &&
          candidate != other_side && !space_.ordering.greater(other_side, candidate)) {
        if (!space_.options.rewrite_freely) {
          blocked = true;
          return false;
        }
        space_.complete = false;
      }
      if (known != nullptr) {
        term->rewritten = 1;  // It spares the other terms a look, which often misses the cache.
        *known = {term, candidate, unit, side, equation->orientation != Order::incomparable};
      }
      record(unit, side, term);
      result = candidate;
      return true;
    };
    if (!oriented_.find(term, term->normal_date, accept) && fully_) {
      unoriented_.find(term, term->full_date, accept);
    }
    return result;
  }

  void record(Clause* unit, uint32_t side, Term* term) {
    if (focus_ != nullptr) {
      clause_->record({Step::Kind::focus, id_, nullptr, std::exchange(focus_, nullptr)});
    }
    clause_->record(
        {side == 0 ? Step::Kind::rewrite : Step::Kind::rewrite_reversed, id_, unit, term});
    --steps_left_;
  }

  const bool quick_ = space_.options.quick_rewriting;
  Matcher matcher_{space_.bank, space_.work};
  ordering::InstanceOrder instance_order_{space_.ordering, matcher_, space_.work};
  DemodulationMemory memory_{space_.bank};
  std::unordered_set<const Clause*> early_;  // The passive equations in the trees.
  bool has_unoriented_ = false;
  indexes::TermTree oriented_{space_.input.symbols.size(), space_.arena, space_.work};
  indexes::TermTree unoriented_{space_.input.symbols.size(), space_.arena, space_.work};
  indexes::FingerprintIndex subterms_{space_.input.symbols.size(),
                                      space_.work};  // Of active clauses.
  uint32_t date_ = 0;                                // Of the youngest equation.
  uint32_t oriented_date_ = 0;                       // Of the youngest that is oriented.

  // These describe the clause that is being simplified.
  ClauseBuilder* clause_ = nullptr;
  Term* focus_ = nullptr;  // The atom being rewritten, until its first step is recorded.
  bool fully_ = false;     // Whether equations without an orientation are used too.
  int64_t steps_left_ = 0;
};

// For the rules that come after it in the table, and look up equations through it.
inline Demodulation& demodulation_in(const RuleContext& context) {
  for (const auto& rule : context.rules) {
    if (auto* found = dynamic_cast<Demodulation*>(rule.get())) return *found;
  }
  throw std::invalid_argument("a rule needs demodulation");
}

}  // namespace hammer::rules
