#include "prover/rules/guard_prover.hpp"

#include <bit>

#include "prover/base/hash.hpp"

namespace hammer::rules {
namespace {

constexpr size_t kLongestGuarded = 16;
constexpr uint32_t kLargestGoal = 400;
constexpr uint32_t kMostGoalGrowth = 5;
constexpr size_t kMostCandidates = 24;
// Type inference seldom goes astray, so a long proof is allowed, but few failed subgoals.
constexpr uint64_t kWorkPerProof = 150'000;
constexpr int kSetbacksPerProof = 8;

uint32_t variables_of(const Clause& clause) {
  uint32_t mask = 0;
  for (const Literal literal : clause.literals()) mask |= literal.atom()->variable_mask;
  return mask;
}

// A head that lacks variables must be that of a definite clause, and must take a term apart.
bool is_guard_head(const Clause& clause, Literal head) {
  const Term* atom = head.atom();
  if (clause.size == 1) return true;
  if (atom->is_equation || std::ranges::any_of(clause.literals(), [&](Literal other) {
        return other.atom()->size > atom->size + kMostGoalGrowth;
      })) {
    return false;
  }
  if (variables_of(clause) == atom->variable_mask) return true;
  return head.positive() && std::ranges::count(clause.literals(), true, &Literal::positive) == 1 &&
         std::ranges::any_of(atom->arguments(), [](const Term* argument) {
           return !argument->is_variable() && !argument->is_ground();
         });
}

}  // namespace

// A mask of variables is exact only below variable 31.
bool GuardProver::is_usable(const Clause& clause) {
  return clause.size <= kLongestGuarded && (variables_of(clause) >> 31U) == 0;
}

// Failures are remembered until the number of active units has grown by an eighth.
void GuardProver::update(bool active, Clause* clause) {
  if (clause->size != 1 || !is_usable(*clause) || input_units_.contains(clause)) return;
  const Literal unit = clause->literals()[0];
  if (!unit.is_equation()) {
    unifiable_[unit.positive()].update(active, unit.atom(), {clause, 0, 0, 0});
  }
  if (!active || ++unit_count_ < next_epoch_at_) return;
  next_epoch_at_ = unit_count_ + (unit_count_ / 8);
  ++epoch_;
}

void GuardProver::note_input(Clause* clause) {
  if (clause->assertion_count != 0 || !is_usable(*clause)) return;
  ++epoch_;
  if (clause->size == 1) input_units_.insert(clause);
  for (uint32_t index = 0; index < clause->size; ++index) {
    const Literal head = clause->literals()[index];
    if (!is_guard_head(*clause, head)) continue;
    clause->pinned = true;
    heads_[head.positive()].update(true, head.atom(), clause, 0, 1);
    if (head.is_equation()) {
      heads_[head.positive()].update(true, space_.bank.mirrored(head.atom()), clause, 0, 1);
    } else {
      unifiable_[head.positive()].insert(head.atom(), {clause, index, 0, 0});
    }
  }
}

bool GuardProver::refute(Place place) {
  start(place);
  return refute(place.literals[place.index], kOwn, space_.options.guard_depth) && finish();
}

bool GuardProver::discharge(Place place, Clause& equation, uint32_t index, uint32_t side,
                            Term* term) {
  start(place);
  const Use use =
      push({&equation, index, 0, side == 0 ? Step::Kind::rewrite : Step::Kind::rewrite_reversed});
  Term* left = equation.literals()[index].atom()->argument(side);
  return unify({left, use.frame}, {term, kOwn}) && refute_others(use, space_.options.guard_depth) &&
         finish();
}

void GuardProver::start(Place place) {
  place_ = place;
  bindings_.clear();
  trail_.clear();
  uses_.clear();
  deadline_ = space_.work.spent() + kWorkPerProof;
  setbacks_left_ = kSetbacksPerProof;
}

// A proof that leaves a variable unknown is given up, as no term of its sort may be at hand.
bool GuardProver::finish() {
  deadline_ = space_.work.spent() + kWorkPerProof;
  proof_.clear();
  bool closed = true;
  for (const Use& use : uses_) {
    for (uint32_t index = 0; index < use.clause->size; ++index) {
      Term* atom = instance({use.clause->literals()[index].atom(), use.frame}, closed);
      if (!closed || atom->size >= kHugeSize) return false;
      proof_.push_back({index == use.index ? use.kind : Step::Kind::focus, {}, use.clause, atom});
    }
  }
  return true;
}

// Like each function below that returns false, it then leaves the proof as it found it.
bool GuardProver::refute(Literal literal, uint32_t frame, int depth) {
  if (!spend(30)) return false;
  if (is_assumed(literal, frame)) return true;
  bool closed = true;
  Term* goal = instance({literal.atom(), frame}, closed);
  if (goal->size > kLargestGoal) return false;
  if (closed) {
    goal = space_.bank.canonical(goal);
    if (Clause* unit = units_.find_unit({goal, !literal.positive()}, true)) {
      return unit->literals()[0].positive() != literal.positive() && is_usable(*unit) &&
             resolve(literal, frame, {unit, 0}, 0);
    }
  }
  const uint32_t hash = circumstances({goal, literal.positive()}) + (closed ? 0 : 1);
  Failure& failure = failures_[hash % kFailureSlots];
  if (failure.hash == hash && failure.epoch == epoch_ && failure.depth >= depth) return false;
  failure = {hash, epoch_, depth};  // Noting it in advance also stops cycles.
  if (!chain(literal, frame, depth, goal, closed)) {
    --setbacks_left_;
    return false;
  }
  failure = {};
  return true;
}

bool GuardProver::is_assumed(Literal literal, uint32_t frame) {
  space_.work.spend(2 * place_.literals.size());
  for (size_t index = 0; index < place_.literals.size(); ++index) {
    const Literal own = place_.literals[index];
    if (index != place_.index && own.positive() == literal.positive() &&
        unify_atoms({literal.atom(), frame}, {own.atom(), kOwn})) {
      return true;
    }
  }
  return false;
}

// A hash of the goal, and of the clause's literals that share a variable with it.
uint32_t GuardProver::circumstances(Literal goal) const {
  const auto hash_of = [](Literal literal) {
    return hash_combine(literal.atom()->hash, literal.positive() ? 1 : 0);
  };
  uint64_t assumed = 0;
  for (size_t index = 0; index < place_.literals.size(); ++index) {
    const Literal own = place_.literals[index];
    if (index != place_.index && (own.atom()->variable_mask & goal.atom()->variable_mask) != 0) {
      assumed += hash_of(own);
    }
  }
  return static_cast<uint32_t>(hash_combine(hash_of(goal), assumed));
}

// Tries the unit clauses first.
bool GuardProver::chain(Literal literal, uint32_t frame, int depth, Term* goal, bool closed) {
  const size_t first = candidates_.size();
  add_candidates(!literal.positive(), goal, closed);
  const size_t end = candidates_.size();
  bool refuted = false;
  for (const bool units : {true, false}) {
    for (size_t next = first; next < end && !refuted; ++next) {
      const Use use = candidates_[next];
      if ((use.clause->size == 1) != units) continue;
      refuted =
          (units || (depth > 0 && setbacks_left_ > 0)) && resolve(literal, frame, use, depth - 1);
    }
  }
  candidates_.resize(first, {nullptr, 0});
  return refuted;
}

void GuardProver::add_candidates(bool positive, Term* goal, bool closed) {
  const size_t most = candidates_.size() + kMostCandidates;
  if (closed) {
    heads_[positive].find(goal, 0, [&](Clause* clause, uint32_t /*tag*/) {
      for (uint32_t index = 0; index < clause->size; ++index) {
        const Literal head = clause->literals()[index];
        if (head.positive() == positive && head.atom()->head == goal->head &&
            is_guard_head(*clause, head)) {
          candidates_.push_back({clause, index});
        }
      }
      return candidates_.size() >= most;
    });
  } else if (!goal->is_equation) {
    unifiable_[positive].unifiable(goal, [&](Term* /*atom*/, Occurrences found) {
      for (const Occurrence& head :
           found.first(std::min(found.size(), most - candidates_.size()))) {
        candidates_.push_back({head.clause, head.literal});
      }
      return candidates_.size() < most;
    });
  }
}

bool GuardProver::resolve(Literal literal, uint32_t frame, Use use, int depth) {
  const size_t trail = trail_.size();
  const size_t uses = uses_.size();
  use = push(use);
  Term* head = use.clause->literals()[use.index].atom();
  if (unify_atoms({head, use.frame}, {literal.atom(), frame}) && refute_others(use, depth)) {
    return true;
  }
  undo(trail);
  uses_.resize(uses, {nullptr, 0});
  bindings_.resize(use.frame);
  return false;
}

// A literal without unknowns goes first, as it binds nothing. Else the largest binds them best. On
// failure the caller takes back what was proved.
bool GuardProver::refute_others(Use use, int depth) {
  const std::span<const Literal> literals = use.clause->literals();
  const auto merit = [&](uint32_t index) {
    const Term* atom = literals[index].atom();
    for (uint32_t mask = atom->variable_mask; mask != 0; mask &= mask - 1) {
      if (bindings_[use.frame + std::countr_zero(mask)].term == nullptr) return atom->size;
    }
    return UINT32_MAX;
  };
  for (uint32_t left = ((1U << literals.size()) - 1) ^ (1U << use.index); left != 0;) {
    uint32_t best = std::countr_zero(left);
    for (uint32_t others = left & (left - 1); others != 0; others &= others - 1) {
      const uint32_t index = std::countr_zero(others);
      if (merit(index) > merit(best)) best = index;
    }
    if (!refute(literals[best], use.frame, depth)) return false;
    left ^= 1U << best;
  }
  return true;
}

// Gives the clause fresh variables.
GuardProver::Use GuardProver::push(Use use) {
  space_.work.spend(25);
  use.frame = bindings_.size();
  bindings_.resize(use.frame + std::bit_width(variables_of(*use.clause)));
  return uses_.emplace_back(use);
}

bool GuardProver::unify_atoms(Framed one, Framed other) {
  if (one.term->head != other.term->head) return false;
  const size_t trail = trail_.size();
  if (unify(one, other)) return true;
  undo(trail);
  if (!one.term->is_equation) return false;
  if (unify({space_.bank.mirrored(one.term), one.frame}, other)) return true;
  undo(trail);
  return false;
}

// A failure leaves bindings behind, for the caller to undo.
bool GuardProver::unify(Framed one, Framed other) {
  if (!spend(10)) return false;
  one = follow(one);
  other = follow(other);
  if (one.frame == other.frame && one.term == other.term) return true;
  if (one.frame == kOwn && other.frame == kOwn) return false;
  if (other.term->is_variable() && other.frame != kOwn) std::swap(one, other);
  if (one.term->is_variable() && one.frame != kOwn) {
    const uint32_t slot = one.frame + one.term->variable();
    if (occurs(slot, other)) return false;
    bindings_[slot] = other;
    trail_.push_back(slot);
    return true;
  }
  if (one.term->head != other.term->head) return false;
  for (uint32_t index = 0; index < one.term->arity; ++index) {
    if (!unify({one.term->argument(index), one.frame},
               {other.term->argument(index), other.frame})) {
      return false;
    }
  }
  return true;
}

// Once the work is used up, the answer is yes.
bool GuardProver::occurs(uint32_t slot, Framed within) {
  within = follow(within);
  if (within.frame == kOwn) return false;
  if (within.term->is_variable()) return within.frame + within.term->variable() == slot;
  return !spend(6) || std::ranges::any_of(within.term->arguments(), [&](Term* argument) {
    return occurs(slot, {argument, within.frame});
  });
}

void GuardProver::undo(size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) bindings_[trail_.back()] = {};
}

// The result is no bound variable, and a ground term has the frame kOwn.
GuardProver::Framed GuardProver::follow(Framed value) const {
  while (value.frame != kOwn && value.term->is_variable()) {
    const Framed bound = bindings_[value.frame + value.term->variable()];
    if (bound.term == nullptr) break;
    value = bound;
  }
  return value.term->is_ground() ? Framed{value.term, kOwn} : value;
}

// Each unknown becomes variable 0, and clears `closed`. So does what there is no work left for.
Term* GuardProver::instance(Framed value, bool& closed) {
  value = follow(value);
  if (value.frame == kOwn) return value.term;
  if (value.term->is_variable()) {
    closed = false;
    return space_.bank.variable(0);
  }
  const bool goes_on = spend(15);
  return space_.bank.map(value.term, [&](Term* argument) {
    closed = closed && goes_on;
    return goes_on ? instance({argument, value.frame}, closed) : space_.bank.variable(0);
  });
}

// Returns false once the proof has used up its work.
bool GuardProver::spend(uint64_t nanoseconds) {
  space_.work.spend(nanoseconds);
  return space_.work.spent() < deadline_;
}

}  // namespace hammer::rules
