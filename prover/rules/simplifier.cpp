#include "prover/rules/simplifier.hpp"

#include <utility>

namespace hammer {

void Simplifier::update(bool present, Clause* clause) {
  if (clause->size != 1) {
    clauses_.update(present, clause);
    return;
  }
  const Literal literal = clause->literals()[0];
  const uint32_t sign = literal.positive() ? 1 : 0;
  if (present) ++unit_date_;
  if (present) chainer_.note_unit();
  units_.update(present, literal.atom(), clause, sign, unit_date_);
  if (!literal.is_equation()) return;
  units_.update(present, space_.bank.mirrored(literal.atom()), clause, sign, unit_date_);
  if (!literal.positive()) return;
  rewriter_.update(present, clause);
  if (present && space_.options.ac_redundancy) ac_.notice(*clause);
}

void Simplifier::note_waiting(Clause* clause) {
  if (clause->size != 1) return;
  const Literal literal = clause->literals()[0];
  if (std::cmp_greater(literal.atom()->size, space_.options.early_units)) return;
  clause->pinned = true;
  const uint32_t sign = literal.positive() ? 1 : 0;
  waiting_units_.update(true, literal.atom(), clause, sign, 1);
  if (literal.is_equation()) {
    waiting_units_.update(true, space_.bank.mirrored(literal.atom()), clause, sign, 1);
  }
}

// A picked clause is not subsumed by one that waits: it would lose its turn.
Clause* Simplifier::find_waiting_unit(Literal literal, bool may_subsume) {
  Clause* unit = nullptr;
  if (space_.options.early_units == 0) return unit;
  waiting_units_.find(literal.atom(), 0, [&](Clause* clause, uint32_t sign) {
    const bool cuts = (sign == 1) != literal.positive();
    if ((cuts || may_subsume) && clause->state == ClauseState::waiting && holds_(*clause)) {
      unit = clause;
    }
    return unit != nullptr;
  });
  return unit;
}

bool Simplifier::simplify(Draft& draft, Stage stage) {
  const Options& options = space_.options;
  const bool picked = stage == Stage::picked;
  space_.meter.spend(40 + (draft.literals.size() * (12 + draft.literals.size())));
  if (!tidy(draft.literals) || !eliminate_variables(draft)) return false;
  if (rewriter_.normalize(draft, picked || options.rewrite_new == NewRewriting::all)) {
    if (!tidy(draft.literals)) return false;
    if (std::ranges::any_of(draft.literals,
                            [](Literal literal) { return literal.atom()->size >= kHugeSize; })) {
      space_.complete = false;
      return false;
    }
  }
  if (!apply_units(draft, stage) || ac_.is_redundant(draft.literals)) return false;
  if ((picked || options.subsumption == Stage::generated) && !apply_clauses(draft)) return false;
  if (picked && options.condensation) condense(draft);
  return true;
}

bool Simplifier::eliminate_variables(Draft& draft) {
  const VariableElimination mode = space_.options.variable_elimination;
  if (mode == VariableElimination::off) return true;
  const Inference& how = draft.inference;
  const bool is_input = how.rule == Rule::simplification && how.parents[0]->rule == Rule::input;
  const bool any_term =
      mode == VariableElimination::eager || (mode == VariableElimination::terms && is_input);
  for (size_t index = 0; index < draft.literals.size();) {
    const Literal literal = draft.literals[index++];
    Term* atom = literal.atom();
    // A variable is never the first side, unless both are.
    if (literal.positive() || !atom->is_equation || !atom->argument(1)->is_variable()) continue;
    const bool plain = atom->argument(0)->is_variable();
    if (!plain && !any_term) continue;
    scratch_ = draft.literals;
    if (!calculus_.eliminate(scratch_, index - 1)) continue;
    if (!plain && !is_input) space_.complete = false;
    draft.record(Step::Kind::eliminate, nullptr, atom);
    draft.literals = scratch_;
    if (!tidy(draft.literals)) return false;
    index = 0;
  }
  return true;
}

Clause* Simplifier::find_unit(Literal literal, bool waiting_may_subsume) {
  Term* atom = literal.atom();
  Clause* unit = nullptr;
  if (atom->unit_date < unit_date_) {
    units_.find(atom, atom->unit_date, [&](Clause* clause, uint32_t) {
      unit = clause;
      return true;
    });
  }
  if (unit != nullptr) return unit;
  atom->unit_date = unit_date_;
  return find_waiting_unit(literal, waiting_may_subsume);
}

bool Simplifier::apply_units(Draft& draft, Stage stage) {
  const Options& options = space_.options;
  const bool is_new = stage == Stage::generated;
  for (size_t index = 0; index < draft.literals.size();) {
    const Literal literal = draft.literals[index];
    Term* atom = literal.atom();
    Clause* unit = find_unit(literal, is_new);
    if (unit == nullptr && options.chaining != 0 &&
        (!is_new || (options.chain_new && atom->is_ground()))) {
      unit = chainer_.prove(literal.negated());
    }
    if (unit == nullptr) {
      ++index;
    } else if (unit->literals()[0].positive() == literal.positive()) {
      draft.rest_on(*unit);
      return false;
    } else {
      draft.record(Step::Kind::cut, unit, atom);
      draft.remove(index);
    }
  }
  return true;
}

bool Simplifier::apply_clauses(Draft& draft) {
  while (draft.literals.size() > 1) {
    const Subsumer found = clauses_.find(draft.literals, space_.options.subsumption_resolution);
    if (found.clause == nullptr) break;
    if (found.cut == Subsumer::kNoCut) {
      draft.rest_on(*found.clause);
      return false;
    }
    draft.record(Step::Kind::cut, found.clause, draft.literals[found.cut].atom());
    draft.remove(found.cut);
  }
  return true;
}

void Simplifier::condense(Draft& draft) {
  for (size_t index = draft.literals.size(); index-- > 0;) {
    const Literal literal = draft.literals[index];
    const auto is_similar = [&](Literal other) {
      return other.atom()->head == literal.atom()->head && other.positive() == literal.positive();
    };
    space_.meter.spend(4 * draft.literals.size());
    if (literal.atom()->is_ground() || std::ranges::count_if(draft.literals, is_similar) < 2)
      continue;
    scratch_ = draft.literals;
    scratch_.erase(scratch_.begin() + static_cast<ptrdiff_t>(index));
    subsumption_.set_pattern(draft.literals);
    if (!subsumption_.matches(scratch_, {.merging = true, .steps = 200})) continue;
    draft.record(Step::Kind::condense, nullptr, literal.atom());
    draft.literals = scratch_;
  }
}

}  // namespace hammer
