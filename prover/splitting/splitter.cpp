#include "prover/splitting/splitter.hpp"

#include "prover/base/hash.hpp"

namespace hammer::splitting {
namespace {

// A ground literal shares its proposition with its negation.
bool is_negated_atom(std::span<const Literal> part) {
  return part.size() == 1 && !part[0].positive() && part[0].atom()->is_ground();
}

uint64_t hash_of(std::span<const Literal> part) {
  uint64_t hash = 0;
  for (const Literal literal : part) {
    hash = hash_combine(hash, (uint64_t{literal.atom()->hash} * 2) + (literal.positive() ? 1 : 0));
  }
  return hash;
}

PropositionalClause negations(std::span<const int32_t> assertions) {
  PropositionalClause clause;
  // The youngest assertion is the first to be given up.
  for (const int32_t assertion : assertions) clause.push_back(-assertion);
  std::ranges::sort(clause, std::greater(), [](int32_t literal) { return slot_of(literal); });
  return clause;
}

}  // namespace

int32_t Splitter::name_of(std::span<const Literal> part) const {
  if (is_negated_atom(part)) return -name_of(std::array{part[0].negated()});
  const auto [first, last] = names_.equal_range(hash_of(part));
  for (auto known = first; known != last; ++known) {
    if (std::ranges::equal(meanings_[known->second], part)) return known->second;
  }
  return 0;
}

int32_t Splitter::name(std::span<const Literal> part, Clause* whole) {
  int32_t literal = name_of(part);
  if (literal == 0) {
    space_.work.spend(500);
    literal = assignment_.add_proposition();
    std::vector<Literal>& meaning = meanings_.emplace_back(part.begin(), part.end());
    if (is_negated_atom(part)) meaning[0] = meaning[0].negated();
    names_.emplace(hash_of(meaning), literal);
    assertions_.resize(assertions_.size() + 2);
    if (is_negated_atom(part)) literal = -literal;
  }
  Clause*& component = assertions_[slot_of(literal)].component;
  if (component == nullptr) {
    component_.inference = Inference::component(whole, literal);
    component_.literals.assign(part.begin(), part.end());
    component_.assertions = {literal};
    component = store_.store(component_);
    component->pinned = true;
    due_.push_back(literal);
  }
  return literal;
}

bool Splitter::wants(const ClauseBuilder& builder, rules::Stage stage) const {
  switch (space_.options.splitting) {
    case Splitting::off:
      return false;
    case Splitting::all:
      return true;
    case Splitting::picked:
      return stage == rules::Stage::given;
    case Splitting::goal:
      return std::ranges::any_of(builder.inference.parents, [](const Clause* parent) {
        return parent != nullptr && parent->lineage.goal;
      });
    case Splitting::ground:
      return std::ranges::all_of(builder.literals, &Term::is_ground, &Literal::atom);
  }
  return false;
}

bool Splitter::split(const ClauseBuilder& builder, rules::Stage stage) {
  if (!wants(builder, stage)) return false;
  const size_t count = components_.partition(builder.literals);
  if (count == 1) {
    // A ground unit that has a proposition tells the SAT solver what implies it.
    if (!builder.literals[0].atom()->is_ground()) return false;
    const int32_t known = name_of(builder.literals);
    if (known == 0 || std::ranges::binary_search(builder.assertions, known)) return false;
    // The component takes over, so it must not stay locked as a copy of this very unit.
    const Clause* component = assertions_[slot_of(known)].component;
    if (component != nullptr && component->state == ClauseState::locked) due_.push_back(known);
  }
  Clause* whole = store_.store(builder);
  whole->pinned = true;
  PropositionalClause clause;
  for (size_t number = 0; number < count; ++number) {
    components_.part(number);
    const int32_t literal = name(components_.renamed(), whole);
    if (std::ranges::find(clause, literal) == clause.end()) clause.push_back(literal);
  }
  for (const int32_t literal : negations(builder.assertions)) {
    if (std::ranges::find(clause, literal) == clause.end()) clause.push_back(literal);
  }
  assignment_.add_clause(std::move(clause));
  sources_.push_back(whole);
  // A fact that rests on nothing is better kept as it is.
  return count > 1 || !builder.assertions.empty();
}

void Splitter::add_conflict(Clause* empty) {
  empty->pinned = true;
  assignment_.add_clause(negations(empty->assertions()));
  sources_.push_back(empty);
}

void Splitter::note_active(Clause* clause) {
  for (const int32_t assertion : clause->assertions()) {
    assertions_[slot_of(assertion)].active.push_back(clause);
  }
}

void Splitter::lock_while(Clause* clause, std::span<const int32_t> assertions) {
  clause->state = ClauseState::locked;
  clause->pinned = true;
  for (const int32_t assertion : assertions) {
    if (std::ranges::binary_search(clause->assertions(), assertion)) continue;
    assertions_[slot_of(assertion)].unlock_if_retracted.push_back(clause);
  }
}

void Splitter::lock_until_it_holds(Clause* clause) {
  clause->state = ClauseState::locked;
  const int32_t missing = *std::ranges::find_if_not(
      clause->assertions(), [&](int32_t assertion) { return assignment_.holds(assertion); });
  assertions_[slot_of(missing)].unlock_if_asserted.push_back(clause);
}

bool Splitter::settle(Changes& changes) {
  changes.retracted.clear();
  changes.returning.clear();
  if (!assignment_.repair()) return false;
  for (const int32_t literal : due_) {
    Assertion& assertion = assertions_[slot_of(literal)];
    if (assertion.asserted) changes.returning.push_back(assertion.component);
  }
  due_.clear();
  for (const int32_t proposition : assignment_.take_changes()) {
    report(proposition, changes);
    report(-proposition, changes);
  }
  return true;
}

void Splitter::report(int32_t literal, Changes& changes) {
  Assertion& assertion = assertions_[slot_of(literal)];
  if (assertion.asserted == assignment_.holds(literal)) return;
  assertion.asserted = !assertion.asserted;
  if (assertion.asserted && assertion.component != nullptr) {
    changes.returning.push_back(assertion.component);
  }
  std::vector<Clause*>& locked =
      assertion.asserted ? assertion.unlock_if_asserted : assertion.unlock_if_retracted;
  space_.work.spend(50 + (30 * (locked.size() + assertion.active.size())));
  for (Clause* clause : std::exchange(locked, {})) {
    if (clause->state == ClauseState::locked) changes.returning.push_back(clause);
  }
  changes.retracted.insert(changes.retracted.end(), assertion.active.begin(),
                           assertion.active.end());
  assertion.active.clear();
}

}  // namespace hammer::splitting
