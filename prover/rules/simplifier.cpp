#include "prover/rules/simplifier.hpp"

#include <utility>

namespace hammer::rules {

void Simplifier::update(bool present, Clause* clause) {
  if (clause->size != 1) {
    clauses_.update(present, clause);
    return;
  }
  const Literal literal = clause->literals()[0];
  const uint32_t sign = literal.positive() ? 1 : 0;
  if (present) ++unit_date_;
  if (present) chaining_.note_unit();
  units_.update(present, literal.atom(), clause, sign, unit_date_);
  if (!literal.is_equation()) return;
  units_.update(present, space_.bank.mirrored(literal.atom()), clause, sign, unit_date_);
  if (!literal.positive()) return;
  demodulation_.update(present, clause);
  if (present && space_.options.ac_redundancy) ac_.notice(*clause);
}

void Simplifier::note_passive(Clause* clause) {
  if (clause->size != 1) return;
  const Literal literal = clause->literals()[0];
  if (std::cmp_greater(literal.atom()->size, space_.options.early_units)) return;
  clause->pinned = true;
  const uint32_t sign = literal.positive() ? 1 : 0;
  passive_units_.update(true, literal.atom(), clause, sign, 1);
  if (literal.is_equation()) {
    passive_units_.update(true, space_.bank.mirrored(literal.atom()), clause, sign, 1);
  }
}

// A picked clause is not subsumed by one that waits: it would lose its turn.
Clause* Simplifier::find_passive_unit(Literal literal, bool may_subsume) {
  Clause* unit = nullptr;
  if (space_.options.early_units == 0) return unit;
  passive_units_.find(literal.atom(), 0, [&](Clause* clause, uint32_t sign) {
    const bool cuts = (sign == 1) != literal.positive();
    if ((cuts || may_subsume) && clause->state == ClauseState::passive && holds_(*clause)) {
      unit = clause;
    }
    return unit != nullptr;
  });
  return unit;
}

bool Simplifier::simplify(ClauseBuilder& builder, Stage stage) {
  const Options& options = space_.options;
  const bool picked = stage == Stage::given;
  space_.work.spend(40 + (builder.literals.size() * (12 + builder.literals.size())));
  if (!tidy(builder.literals) || !eliminate_variables(builder)) return false;
  if (demodulation_.normalize(builder, picked || options.rewrite_new == NewRewriting::all)) {
    if (!tidy(builder.literals)) return false;
    if (std::ranges::any_of(builder.literals,
                            [](Literal literal) { return literal.atom()->size >= kHugeSize; })) {
      space_.complete = false;
      return false;
    }
  }
  if (!apply_units(builder, stage) || ac_.is_redundant(builder.literals)) return false;
  if ((picked || options.subsumption == SubsumptionStage::generated) && !apply_clauses(builder))
    return false;
  if (picked && options.condensation) condense(builder);
  return true;
}

bool Simplifier::eliminate_variables(ClauseBuilder& builder) {
  const VariableElimination mode = space_.options.variable_elimination;
  if (mode == VariableElimination::off) return true;
  const Inference& how = builder.inference;
  const bool is_input = how.rule == Rule::simplification && how.parents[0]->rule == Rule::input;
  const bool any_term =
      mode == VariableElimination::eager || (mode == VariableElimination::terms && is_input);
  for (size_t index = 0; index < builder.literals.size();) {
    const Literal literal = builder.literals[index++];
    Term* atom = literal.atom();
    // A variable is never the first side, unless both are.
    if (literal.positive() || !atom->is_equation || !atom->argument(1)->is_variable()) continue;
    const bool plain = atom->argument(0)->is_variable();
    if (!plain && !any_term) continue;
    scratch_ = builder.literals;
    if (!calculus_.eliminate(scratch_, index - 1)) continue;
    if (!plain && !is_input) space_.complete = false;
    builder.record(Step::Kind::eliminate, nullptr, atom);
    builder.literals = scratch_;
    if (!tidy(builder.literals)) return false;
    index = 0;
  }
  return true;
}

Clause* Simplifier::find_unit(Literal literal, bool passive_may_subsume) {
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
  return find_passive_unit(literal, passive_may_subsume);
}

bool Simplifier::apply_units(ClauseBuilder& builder, Stage stage) {
  const Options& options = space_.options;
  const bool is_new = stage == Stage::generated;
  for (size_t index = 0; index < builder.literals.size();) {
    const Literal literal = builder.literals[index];
    Term* atom = literal.atom();
    Clause* unit = find_unit(literal, is_new);
    if (unit == nullptr && options.chaining != 0 &&
        (!is_new || (options.chain_new && atom->is_ground()))) {
      unit = chaining_.prove(literal.negated());
    }
    if (unit == nullptr) {
      ++index;
    } else if (unit->literals()[0].positive() == literal.positive()) {
      builder.rest_on(*unit);
      return false;
    } else {
      builder.record(Step::Kind::cut, unit, atom);
      builder.remove(index);
    }
  }
  return true;
}

bool Simplifier::apply_clauses(ClauseBuilder& builder) {
  while (builder.literals.size() > 1) {
    const indexes::Subsumer found =
        clauses_.find(builder.literals, space_.options.subsumption_resolution);
    if (found.clause == nullptr) break;
    if (found.cut == indexes::Subsumer::kNoCut) {
      builder.rest_on(*found.clause);
      return false;
    }
    builder.record(Step::Kind::cut, found.clause, builder.literals[found.cut].atom());
    builder.remove(found.cut);
  }
  return true;
}

void Simplifier::condense(ClauseBuilder& builder) {
  for (size_t index = builder.literals.size(); index-- > 0;) {
    const Literal literal = builder.literals[index];
    const auto is_similar = [&](Literal other) {
      return other.atom()->head == literal.atom()->head && other.positive() == literal.positive();
    };
    space_.work.spend(4 * builder.literals.size());
    if (literal.atom()->is_ground() || std::ranges::count_if(builder.literals, is_similar) < 2)
      continue;
    scratch_ = builder.literals;
    scratch_.erase(scratch_.begin() + static_cast<ptrdiff_t>(index));
    subsumption_.set_pattern(builder.literals);
    if (!subsumption_.matches(scratch_, {.merging = true, .steps = 200})) continue;
    builder.record(Step::Kind::condense, nullptr, literal.atom());
    builder.literals = scratch_;
  }
}

}  // namespace hammer::rules
