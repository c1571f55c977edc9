#include "prover/saturation/saturation.hpp"

#include <new>

#include "prover/base/hash.hpp"
#include "prover/saturation/input.hpp"

namespace hammer::saturation {

Saturation::Saturation(const cnf::ClauseSet& input, const Options& options,
                       splitting::SatSolver& solver, Guidance advice)
    : space_(input, options),
      guidance_(advice),
      store_(space_.bank, space_.arena, space_.work),
      simplifier_(space_, store_, [this](const Clause& clause) { return splitter_.holds(clause); }),
      backward_(space_, simplifier_.demodulation()),
      generator_(space_, [this](ClauseBuilder& builder) { admit_new(builder); }),
      unit_resulting_(space_, backward_, [this](ClauseBuilder& builder) { admit_new(builder); }),
      extensionality_(space_, [this](ClauseBuilder& builder) { admit_new(builder); }),
      selector_(space_, generator_),
      splitter_(space_, store_, solver) {}

Outcome Saturation::run(Control& control, Limits limits) {
  if (final_) return *final_;
  space_.work.watch(&control);
  space_.arena.set_limit(limits.memory == 0 ? SIZE_MAX : limits.memory);
  Outcome outcome = Outcome::stopped;
  final_ = outcome;  // An exception leaves the indexes half changed.
  try {
    outcome = loop(control, limits);
  } catch (const Refuted&) {
    outcome = Outcome::refuted;
  } catch (const Interrupted&) {
    outcome = Outcome::stopped;
  } catch (const std::bad_alloc&) {
    outcome = Outcome::memory_out;
  }
  space_.work.watch(nullptr);
  space_.arena.set_limit(SIZE_MAX);
  final_ = outcome;
  if (outcome == Outcome::work_limit || outcome == Outcome::given_limit) final_.reset();
  return outcome;
}

Outcome Saturation::loop(Control& control, Limits limits) {
  control.poll();
  if (!passive_) start();
  for (;;) {
    follow_assignment();
    if (limits.work != 0 && space_.work.spent() / 1000 >= limits.work) return Outcome::work_limit;
    if (limits.given != 0 && statistics_.processed >= limits.given) return Outcome::given_limit;
    tidy_memory(limits.memory);
    Clause* picked = pick();
    if (picked == nullptr) return space_.complete ? Outcome::saturated : Outcome::gave_up;
    const uint64_t before = statistics_.generated;
    control.processed.fetch_add(process(*picked) ? 1 : 0, std::memory_order_relaxed);
    control.generated.fetch_add(statistics_.generated - before, std::memory_order_relaxed);
  }
}

void Saturation::start() {
  const Options& options = space_.options;
  input_ = load_input(space_, store_);
  if (guidance_.watchlists != nullptr) watcher_ = guidance_.watchlists->start(space_.input);
  const bool guided = guidance_.mode != GuidanceMode::none;
  passive_ = std::make_unique<passive::PassiveSet>(
      space_, input_, guidance_.mode, guided ? guidance_.model->start(view()) : nullptr);
  std::vector<Clause*> order = input_;
  if (options.seed != 0) shuffle(std::span(order), options.seed);
  const auto is_support = [&](const Clause* clause) {
    return clause->lineage.goal || space_.input.clauses[clause->input_index()].hypothesis;
  };
  if (options.set_of_support && std::ranges::any_of(order, is_support)) {
    space_.complete = false;
    std::erase_if(order, [&](Clause* clause) {
      if (is_support(clause)) return false;
      revision_.start_copy(*clause);
      if (!simplifier_.simplify(revision_, rules::Stage::generated)) return true;
      if (revision_.literals.empty()) return false;
      if (revision_.differs_from(*clause)) clause = store_.store(revision_);
      options.support_selects_all ? rules::LiteralSelector::select_all(*clause)
                                  : selector_.select(*clause);
      set_active(true, clause);
      offer_as_rule(clause);
      return true;
    });
  }
  for (Clause* clause : order) {
    Clause* revised = revise(*clause, rules::Stage::generated);
    if (revised == nullptr) continue;
    enqueue(revised);
    offer_as_rule(revised);
  }
}

void Saturation::offer_as_rule(Clause* input) {
  if (space_.options.chaining != 0 && input->assertion_count == 0) {
    simplifier_.chaining().add_rule(input);
  }
}

void Saturation::admit_new(ClauseBuilder& builder) {
  ++statistics_.generated;
  const bool may_gain_assertions = !splitter_.assignment().clauses().empty();
  if (may_gain_assertions) unsimplified_ = builder;
  const size_t assertions = builder.assertions.size();
  const bool needed = simplifier_.simplify(builder, rules::Stage::generated);
  if (builder.assertions.size() != assertions) {
    splitter_.lock_while(store_.store(unsimplified_), builder.assertions);
  }
  if (!needed) return;
  if (Clause* clause = keep(builder, rules::Stage::generated)) enqueue(clause);
}

void Saturation::admit_again(Clause& clause) {
  if (Clause* revised = revise(clause, rules::Stage::generated)) enqueue(revised);
}

// What is left of a stored clause after simplification and splitting: itself, another, or null.
Clause* Saturation::revise(Clause& clause, rules::Stage stage) {
  revision_.start_copy(clause);
  const bool needed = simplifier_.simplify(revision_, stage);
  if (needed && !revision_.differs_from(clause) && clause.size > 0) {
    const bool may_split = stage == rules::Stage::generated
                               ? clause.rule != Rule::component
                               : space_.options.splitting == Splitting::picked;
    if (!may_split || !splitter_.split(revision_, stage)) return &clause;
    clause.state = ClauseState::retired;
    return nullptr;
  }
  if (revision_.assertions.size() == clause.assertion_count) {
    clause.state = ClauseState::redundant;
  } else {
    splitter_.lock_while(&clause, revision_.assertions);
  }
  return needed ? keep(revision_, stage) : nullptr;
}

// Stores a simplified builder, unless it is empty, known or split.
Clause* Saturation::keep(const ClauseBuilder& builder, rules::Stage stage) {
  if (builder.literals.empty()) {
    Clause* empty = store_.store(builder);
    if (builder.assertions.empty()) {
      empty_clause_ = empty;
      throw Refuted();
    }
    splitter_.add_conflict(empty);
    return nullptr;
  }
  // A picked clause goes on even if its duplicate waits: it has earned its turn.
  const bool known = store_.has_duplicate(builder) && stage == rules::Stage::generated;
  if (known || splitter_.split(builder, stage)) return nullptr;
  Clause* clause = store_.store(builder);
  store_.remember(clause);
  return clause;
}

void Saturation::enqueue(Clause* clause) {
  ++statistics_.kept;
  if (watcher_) space_.work.spend(watcher_->match(*clause));
  if (passive_->needs_selection()) selector_.preselect(*clause);
  passive_->add(clause);
  simplifier_.note_passive(clause);
}

bool Saturation::is_obsolete(const Clause& clause) const {
  if (!space_.options.keep_retracted && !splitter_.holds(clause)) return true;
  return space_.options.delete_orphans && is_generating(clause.rule) && !clause.adopted &&
         !clause.pinned && std::ranges::any_of(clause.parents, [](const Clause* parent) {
           return parent != nullptr && parent->state == ClauseState::redundant;
         });
}

Clause* Saturation::pick() {
  while (Clause* clause = passive_->take()) {
    if (is_obsolete(*clause)) continue;
    if (!splitter_.holds(*clause)) {
      splitter_.lock_until_it_holds(clause);
      continue;
    }
    passive_->next_turn();
    ++statistics_.given;
    return clause;
  }
  return nullptr;
}

// False if nothing of the clause is left to process.
bool Saturation::process(Clause& picked) {
  Clause* given = revise(picked, rules::Stage::given);
  if (given == nullptr) return false;
  ++statistics_.processed;
  given_clauses_.push_back({&picked, given});
  if (given != &picked && watcher_) space_.work.spend(watcher_->match(*given));
  selector_.select(*given, watcher_.get());
  simplify_backward(*given);
  generator_.generate(*given);
  if (space_.options.unit_resulting) unit_resulting_.generate(*given);
  if (space_.options.extensionality != ExtensionalityGoals::off) extensionality_.generate(*given);
  return true;
}

// Also makes the given clause active.
void Saturation::simplify_backward(Clause& given) {
  const std::vector<Clause*>& simplified = backward_.simplified(given);
  set_active(true, &given);
  for (Clause* victim : simplified) {
    set_active(false, victim);
    victim->lineage.was_processed = true;
    Clause* revised = revise(*victim, rules::Stage::given);
    if (revised == victim) {
      set_active(true, victim);
    } else if (revised != nullptr) {
      enqueue(revised);
    }
  }
}

void Saturation::set_active(bool active, Clause* clause) {
  clause->state = active ? ClauseState::active : ClauseState::retired;
  clause->pinned = true;
  simplifier_.update(active, clause);
  backward_.update(active, clause);
  generator_.update(active, clause);
  if (space_.options.unit_resulting) unit_resulting_.update(active, clause);
  if (space_.options.extensionality != ExtensionalityGoals::off) {
    extensionality_.update(active, clause);
  }
  if (active) splitter_.note_active(clause);
}

void Saturation::follow_assignment() {
  do {
    if (!splitter_.settle(changes_)) throw Refuted();
    for (Clause* clause : changes_.retracted) {
      if (clause->state != ClauseState::active) continue;
      set_active(false, clause);
      if (space_.options.keep_retracted) splitter_.lock_until_it_holds(clause);
    }
    // One clause may be listed twice, and must return once.
    std::ranges::sort(changes_.returning, {}, &Clause::id);
    const auto end = std::ranges::unique(changes_.returning).begin();
    for (Clause* clause : std::span(changes_.returning.begin(), end)) {
      if (clause->state == ClauseState::passive || clause->state == ClauseState::active) continue;
      if (splitter_.holds(*clause)) {
        admit_again(*clause);
      } else if (space_.options.keep_retracted) {
        splitter_.lock_until_it_holds(clause);
      } else {
        clause->state = ClauseState::retired;
      }
    }
  } while (!changes_.returning.empty());
}

size_t Saturation::memory() const {
  return space_.arena.live() + space_.bank.table_bytes() + store_.table_bytes() +
         backward_.bytes() + generator_.bytes() + splitter_.bytes() +
         (passive_ ? passive_->bytes() : 0);
}

void Saturation::tidy_memory(size_t limit) {
  const auto most_passive = static_cast<size_t>(space_.options.waiting_limit);
  const bool short_of_memory = limit != 0 && memory() > limit / 4 * 3;
  const bool crowded = short_of_memory || passive_->size() > most_passive;
  if (!crowded && space_.arena.live() < next_collection_) return;
  ++statistics_.collections;
  const size_t most = crowded ? passive_->size() / 2 : SIZE_MAX;
  if (passive_->prune(most, [&](const Clause& clause) { return !is_obsolete(clause); })) {
    space_.complete = false;
  }
  store_.collect();
  next_collection_ = std::max(next_collection_, space_.arena.live() * 2);
  if (short_of_memory && memory() > limit / 3 * 2) throw std::bad_alloc();
}

}  // namespace hammer::saturation
