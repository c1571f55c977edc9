#include "prover/saturation/saturation.hpp"

#include <new>

#include "prover/base/hash.hpp"
#include "prover/saturation/input.hpp"
#include "prover/saturation/term_naming.hpp"

namespace hammer::saturation {

using rules::Stage;

Saturation::Saturation(const cnf::ClauseSet& input, const Options& options,
                       splitting::SatSolver& solver, Guidance guidance)
    : named_input_(name_terms(input, options)),
      space_(named_input_ ? *named_input_ : input, options),
      guidance_(guidance),
      store_(space_.bank, space_.arena, space_.work),
      calculus_({.space = space_,
                 .store = store_,
                 .holds = [this](const Clause& clause) { return splitter_.holds(clause); },
                 .conclude = [this](ClauseBuilder& clause) { return add_conclusion(clause); }}),
      selector_(space_, calculus_),
      splitter_(space_, store_, solver) {}

Outcome Saturation::given_clause_loop(Control& control, Limits limits) {
  while (follow_assignment()) {
    if (const auto limit = reached_limit(limits)) return *limit;
    if (!make_room(limits.memory)) return Outcome::memory_out;
    drop_unreachable();
    if (refresh_passive()) continue;
    Clause* selected = select_given();
    if (selected == nullptr && calculus_.generate_postponed()) continue;
    if (selected == nullptr) return space_.complete ? Outcome::saturated : Outcome::gave_up;
    Clause* given = simplify_forward(*selected);
    if (given == nullptr) continue;
    const std::vector<Clause*>& simplified = calculus_.find_simplified(*given);
    activate(given);
    simplify_backward(simplified);
    generate(*given, control);
  }
  return Outcome::refuted;
}

// The deadline and the arena's limit can strike within any step, so those two arrive as exceptions.
Outcome Saturation::run(Control& control, Limits limits) {
  if (final_) return *final_;
  space_.work.watch(&control);
  space_.arena.set_limit(limits.memory == 0 ? SIZE_MAX : limits.memory);
  Outcome outcome = Outcome::stopped;
  final_ = outcome;  // Any exception leaves the indexes half changed.
  try {
    control.poll();
    if (!passive_) add_input();
    outcome = given_clause_loop(control, limits);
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

void Saturation::add_input() {
  input_ = load_input(space_, store_);
  if (guidance_.watchlists != nullptr) watcher_ = guidance_.watchlists->start(space_.input);
  const bool guided = guidance_.mode != GuidanceMode::none;
  passive_ = std::make_unique<passive::PassiveSet>(
      space_, input_, guidance_.mode, guided ? guidance_.model->start(view()) : nullptr);
  std::vector<Clause*> clauses = input_;
  std::erase_if(clauses,
                [&](Clause* each) { return space_.input.clauses[each->input_index()].hidden; });
  if (space_.options.seed != 0) shuffle(std::span(clauses), space_.options.seed);
  if (space_.options.set_of_support) activate_axioms(clauses);
  for (Clause* clause : clauses) {
    Clause* revised = revise(*clause, Stage::generated);
    if (empty_clause_ != nullptr) return;
    if (revised == nullptr) continue;
    enqueue(revised);
    calculus_.note_input(revised);
  }
}

// Leaves only the set of support in the list. The axioms become active without being given, so no
// inference is made among them.
void Saturation::activate_axioms(std::vector<Clause*>& clauses) {
  const auto is_support = [&](const Clause* clause) {
    return clause->lineage.goal || space_.input.clauses[clause->input_index()].hypothesis;
  };
  if (std::ranges::none_of(clauses, is_support)) return;
  space_.complete = false;
  std::erase_if(clauses, [&](Clause* clause) {
    if (is_support(clause)) return false;
    revision_.start_copy(*clause);
    if (!calculus_.simplify(revision_, Stage::generated)) return true;
    if (revision_.literals.empty()) return false;
    if (revision_.differs_from(*clause)) clause = store_.store(revision_);
    if (space_.options.support_selects_all) {
      rules::LiteralSelector::select_all(*clause);
    } else {
      selector_.select(*clause);
    }
    activate(clause);
    calculus_.note_input(clause);
    return true;
  });
}

// Brings the active and passive sets in line with AVATAR's assignment. Returns false if the search
// has a refutation: the empty clause, or propositional clauses that no assignment satisfies.
bool Saturation::follow_assignment() {
  do {
    if (empty_clause_ != nullptr || !splitter_.settle(changes_)) return false;
    for (Clause* clause : changes_.retracted) {
      if (clause->state != ClauseState::active) continue;
      deactivate(clause);
      if (space_.options.keep_retracted) splitter_.lock_until_it_holds(clause);
    }
    // A clause may be listed twice, and must return once.
    std::ranges::sort(changes_.returning, {}, &Clause::id);
    const auto end = std::ranges::unique(changes_.returning).begin();
    for (Clause* clause : std::span(changes_.returning.begin(), end)) {
      unlock(clause);
      if (empty_clause_ != nullptr) return false;
    }
  } while (!changes_.returning.empty());
  return true;
}

void Saturation::unlock(Clause* clause) {
  if (clause->state == ClauseState::passive || clause->state == ClauseState::active) return;
  if (splitter_.holds(*clause)) {
    if (Clause* revised = revise(*clause, Stage::generated)) enqueue(revised);
  } else if (space_.options.keep_retracted) {
    splitter_.lock_until_it_holds(clause);
  } else {
    clause->state = ClauseState::retired;
  }
}

std::optional<Outcome> Saturation::reached_limit(Limits limits) const {
  if (limits.work != 0 && space_.work.spent() / 1000 >= limits.work) return Outcome::work_limit;
  if (limits.given != 0 && statistics_.processed >= limits.given) return Outcome::given_limit;
  return std::nullopt;
}

// Collects garbage when it is due, and halves the passive set when that is too large. Returns false
// if memory is still short.
bool Saturation::make_room(size_t limit) {
  constexpr int kMostHalvings = 3;
  const auto most_passive = static_cast<size_t>(space_.options.waiting_limit);
  const bool short_of_memory = limit != 0 && memory() > limit / 4 * 3;
  const bool crowded = short_of_memory || passive_->size() > most_passive;
  if (!crowded && space_.arena.live() < next_collection_) return true;
  ++statistics_.collections;
  const auto has_room = [&] { return !short_of_memory || memory() <= limit / 3 * 2; };
  for (int round = 0; round == 0 || (round < kMostHalvings && !has_room()); ++round) {
    prune(crowded ? passive_->size() / 2 : SIZE_MAX);
    store_.collect();
  }
  next_collection_ = std::max(next_collection_, space_.arena.live() * 2);
  return has_room();
}

void Saturation::prune(size_t most) {
  if (passive_->prune(most, [&](const Clause& clause) { return !is_obsolete(clause); })) {
    space_.complete = false;
  }
}

// Keeps about as many passive clauses as would be taken, at the rate so far, before the horizon.
// That is an option and not the slice's limit, so a search is the same under any limit.
void Saturation::drop_unreachable() {
  constexpr double kLeastReach = 1000;
  if (space_.options.horizon == 0) return;
  const auto spent = static_cast<double>(space_.work.spent() + 1);
  const double left = std::max((1000.0 * space_.options.horizon) - spent, spent / 2);
  const double reach = kLeastReach + (static_cast<double>(passive_->taken()) * left / spent);
  const auto size = static_cast<double>(passive_->size());
  if (size > 2 * reach) prune(static_cast<size_t>(reach));
  if (size < reach / 8) passive_->forget_cuts();
}

// Simplifies the passive clauses again when that is due, and returns whether it was.
bool Saturation::refresh_passive() {
  constexpr uint64_t kLeastPause = 200'000;
  const double share = space_.options.refresh_share;
  const uint64_t start = space_.work.spent();
  if (share == 0 || start < next_refresh_) return false;
  const size_t count = passive_->ranked().size();
  for (size_t ticket = 0; ticket < count && empty_clause_ == nullptr; ++ticket) refresh(ticket);
  const auto cost = static_cast<double>(space_.work.spent() - start);
  const double pause = std::min(cost * (1 - share) / share, 1e18);
  next_refresh_ = space_.work.spent() + kLeastPause + static_cast<uint64_t>(pause);
  return true;
}

// A pinned clause is left alone, since it may be among those that simplify.
void Saturation::refresh(size_t ticket) {
  Clause* clause = passive_->ranked()[ticket];
  space_.work.spend(clause == nullptr ? 2 : 60);
  if (clause == nullptr || clause->pinned || !splitter_.holds(*clause)) return;
  if (is_obsolete(*clause)) return passive_->remove(ticket);
  revision_.start_copy(*clause);
  revision_.inference = Inference::refreshed(clause);
  const bool needed = calculus_.simplify(revision_, Stage::generated);
  if (revision_.assertions.size() != clause->assertion_count) return;
  if (needed && !revision_.differs_from(*clause)) return;
  passive_->remove(ticket);
  if (Clause* kept = needed ? keep(revision_, Stage::generated) : nullptr) {
    kept->adopted = clause->adopted;
    enqueue(kept);
  }
}

size_t Saturation::memory() const {
  return space_.arena.live() + space_.bank.table_bytes() + store_.table_bytes() +
         calculus_.bytes() + splitter_.bytes() + (passive_ ? passive_->bytes() : 0);
}

// Whether a passive clause is to be dropped: it rests on a retracted assertion, or it is an orphan.
bool Saturation::is_obsolete(const Clause& clause) const {
  if (!space_.options.keep_retracted && !splitter_.holds(clause)) return true;
  if (!space_.options.delete_orphans || clause.adopted || clause.pinned) return false;
  const Clause* inferred = &clause;
  while (inferred->is_refreshed()) inferred = inferred->parents[0];
  return is_generating(inferred->kind) &&
         std::ranges::any_of(inferred->parents, [](const Clause* parent) {
           return parent != nullptr && parent->state == ClauseState::redundant;
         });
}

Clause* Saturation::select_given() {
  while (Clause* clause = passive_->take()) {
    calculus_.note_taken(clause);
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

// Returns the given clause with its literals selected, or null if nothing of it is left.
Clause* Saturation::simplify_forward(Clause& selected) {
  Clause* given = revise(selected, Stage::given);
  if (given == nullptr) return nullptr;
  ++statistics_.processed;
  given_clauses_.push_back({&selected, given});
  if (given != &selected && watcher_) space_.work.spend(watcher_->match(*given));
  selector_.select(*given, watcher_.get());
  return given;
}

void Saturation::activate(Clause* clause) {
  clause->state = ClauseState::active;
  clause->pinned = true;
  calculus_.update(true, clause);
  splitter_.note_active(clause);
}

void Saturation::deactivate(Clause* clause) {
  clause->state = ClauseState::retired;
  calculus_.update(false, clause);
}

// An active clause that changes goes back to the passive set.
void Saturation::simplify_backward(std::span<Clause* const> clauses) {
  for (Clause* clause : clauses) {
    deactivate(clause);
    clause->lineage.was_processed = true;
    Clause* revised = revise(*clause, Stage::given);
    if (empty_clause_ != nullptr) return;
    if (revised == clause) {
      activate(clause);
    } else if (revised != nullptr) {
      enqueue(revised);
    }
  }
}

// Each conclusion goes to add_conclusion as soon as it is inferred.
void Saturation::generate(Clause& given, Control& control) {
  const uint64_t before = statistics_.generated;
  if (empty_clause_ == nullptr) calculus_.generate(given);
  control.processed.fetch_add(1, std::memory_order_relaxed);
  control.generated.fetch_add(statistics_.generated - before, std::memory_order_relaxed);
}

// Returns false once the search has the empty clause.
bool Saturation::add_conclusion(ClauseBuilder& clause) {
  ++statistics_.generated;
  store_.expect(clause);
  const bool may_gain_assertions = !splitter_.assignment().clauses().empty();
  if (may_gain_assertions) unsimplified_ = clause;
  const size_t assertions = clause.assertions.size();
  const bool needed = calculus_.simplify(clause, Stage::generated);
  // The simplification lasts only as long as the new assertions hold.
  if (clause.assertions.size() != assertions) {
    splitter_.lock_while(store_.store(unsimplified_), clause.assertions);
  }
  if (!needed) return true;
  // Selection and splitting both take the first of equally good literals.
  if (space_.options.random_ties) {
    shuffle(std::span(clause.literals), hash_combine(space_.options.seed, statistics_.generated));
  }
  if (Clause* kept = keep(clause, Stage::generated)) enqueue(kept);
  return empty_clause_ == nullptr;
}

// Simplifies and splits a stored clause. Returns what is left: the same clause, another, or null.
Clause* Saturation::revise(Clause& clause, Stage stage) {
  revision_.start_copy(clause);
  const bool needed = calculus_.simplify(revision_, stage);
  if (needed && !revision_.differs_from(clause) && clause.size > 0) {
    const bool may_split = stage == Stage::generated
                               ? clause.kind != InferenceKind::component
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

// Stores a simplified clause and returns it. Returns null if it is empty, a duplicate, or split.
Clause* Saturation::keep(const ClauseBuilder& clause, Stage stage) {
  if (clause.literals.empty()) {
    Clause* empty = store_.store(clause);
    if (clause.assertions.empty()) {
      empty_clause_ = empty;
    } else {
      splitter_.add_conflict(empty);
    }
    return nullptr;
  }
  // A given clause goes on even if it has a passive duplicate, or it would lose its turn.
  const bool known = store_.has_duplicate(clause) && stage == Stage::generated;
  if (known || splitter_.split(clause, stage)) return nullptr;
  Clause* stored = store_.store(clause);
  store_.remember(stored);
  return stored;
}

void Saturation::enqueue(Clause* clause) {
  ++statistics_.kept;
  if (watcher_) space_.work.spend(watcher_->match(*clause));
  if (passive_->needs_selection()) selector_.preselect(*clause);
  if (space_.options.horizon != 0 && is_generating(clause->kind) &&
      !passive_->is_in_reach(*clause)) {
    space_.complete = false;
    return;
  }
  passive_->add(clause);
  calculus_.note_passive(clause);
}

}  // namespace hammer::saturation
