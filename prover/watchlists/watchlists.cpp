// Follows the lists through one search.
//
// The hints matched are kept in order, and a clause notes how many there were when it was scored.
// That one number gives back its proof-state vector, to the scorer then and to training later.
#include "prover/watchlists/watchlists.hpp"

#include <algorithm>

#include "prover/watchlists/hint_target.hpp"
#include "prover/watchlists/sources.hpp"

namespace hammer::watchlists {
namespace {

// In nanoseconds.
constexpr uint64_t kClauseWork = 30;
constexpr uint64_t kTestWork = 40;
constexpr uint64_t kStepWork = 4;
// Past this, a clause tries no more hints, so that the search still sees its deadline.
constexpr uint64_t kWorkLimit = 50'000'000;

std::vector<int32_t> translate(const cnf::ClauseSet& input, const Hints& hints, bool any_skolem) {
  std::vector<int32_t> heads;
  for (const cnf::ClauseSymbol& symbol : input.symbols) {
    HintSymbol sought = hint_symbol(symbol);
    if (any_skolem && sought.fresh != 0) sought = any_fresh(sought.arity);
    int32_t head = hints.find_symbol(sought.key, sought.arity);
    // A file knows a fresh symbol only by its name.
    if (head == Hints::kUnknownHead)
      head = hints.find_symbol(stored_hint_hash(symbol.name), sought.arity);
    // And it takes for fresh an input symbol that another prover made up.
    if (head == Hints::kUnknownHead && any_skolem && looks_fresh(symbol.name)) {
      head = hints.find_symbol(any_fresh(sought.arity).key, sought.arity);
    }
    heads.push_back(head);
  }
  return heads;
}

Hints selection(const Hints& all, std::span<const uint32_t> chosen, bool merge_fresh) {
  Hints hints;
  hints.copy_lists(all, chosen, merge_fresh);
  return hints;
}

float mean_parent_relevance(const Clause& clause) {
  float sum = 0;
  uint32_t count = 0;
  const auto add = [&](const Clause* parent) {
    if (parent == nullptr) return;
    sum += parent->lineage.relevance;
    ++count;
  };
  for (const Clause* parent : clause.parents) add(parent);
  for (const Step& step : clause.steps()) add(step.by);
  return count == 0 ? 0 : sum / static_cast<float>(count);
}

float ratio(uint32_t matched, uint32_t size) {
  return static_cast<float>(matched) / static_cast<float>(size);
}

}  // namespace

class ListWatcher final : public guidance::Watcher {
 public:
  ListWatcher(const IndexedWatchlists& lists, const cnf::ClauseSet& input)
      : lists_(lists),
        settings_(lists.settings_),
        heads_(translate(input, lists.hints_, settings_.any_skolem)),
        matcher_(lists.hints_, heads_),
        unmatched_(lists.index_.block_count(), ~uint64_t{0}),
        progress_(lists.sizes_.size()),
        shown_progress_(lists.sizes_.size()),
        shown_ratios_(lists.sizes_.size()) {}

  uint64_t match(Clause& clause) override {
    const size_t before = history_.size();
    query_.work = kClauseWork;
    found_ = false;
    if (clause.size > 0) find_matches(clause);

    Lineage& lineage = clause.lineage;
    lineage.watch_time = static_cast<uint32_t>(history_.size());
    if (settings_.mode == Mode::observed) return query_.work;
    lineage.matches_hint |= found_;
    float relevance = settings_.mode == Mode::kept ? (found_ ? 1.0F : 0.0F) : best_ratio(before);
    if (settings_.inheritance > 0) {
      relevance += settings_.inheritance * mean_parent_relevance(clause);
    }
    lineage.relevance = std::max(lineage.relevance, relevance);
    return query_.work;
  }

  Suggestion suggest(const Clause& clause) override {
    query_.work = 0;
    clause_is_set_ = false;
    std::optional<Literal> best;
    uint32_t best_rank = UINT32_MAX;
    const auto consider = [&](uint32_t hint) {
      const auto [rank, atom] = lists_.choices_[hint];
      if (rank >= best_rank || !subsumes(clause, hint)) return;
      if (const auto literal = preimage(hint, atom)) {
        best = literal;
        best_rank = rank;
      }
    };
    if (settings_.mode != Mode::observed && lists_.index_.prepare(clause, heads_, query_)) {
      lists_.index_.candidates(query_, [](uint32_t) { return ~uint64_t{0}; }, consider);
    }
    return {best, query_.work};
  }

  std::span<const float> ratios(uint32_t watch_time) override {
    while (shown_time_ < watch_time) show(history_[shown_time_++], true);
    while (shown_time_ > watch_time) show(history_[--shown_time_], false);
    return shown_ratios_;
  }

  [[nodiscard]] std::vector<std::pair<uint32_t, uint32_t>> progress() const override {
    std::vector<std::pair<uint32_t, uint32_t>> rows;
    rows.reserve(progress_.size());
    for (size_t place = 0; place < progress_.size(); ++place) {
      rows.emplace_back(progress_[place], lists_.sizes_[place]);
    }
    return rows;
  }

 private:
  void find_matches(const Clause& clause) {
    clause_is_set_ = false;
    if (settings_.matching == Matching::scan) {
      for (uint32_t hint = 0; hint < lists_.hints_.clause_count(); ++hint) test(clause, hint);
    } else if (lists_.index_.prepare(clause, heads_, query_)) {
      lists_.index_.candidates(
          query_, [&](uint32_t block) { return wanted(block); },
          [&](uint32_t hint) { test(clause, hint); });
    }
  }

  // A static hint that was matched before matters only while the clause has matched no other.
  [[nodiscard]] uint64_t wanted(uint32_t block) const {
    return settings_.mode == Mode::kept && !found_ ? ~uint64_t{0} : unmatched_[block];
  }

  void test(const Clause& clause, uint32_t hint) {
    const uint64_t bit = uint64_t{1} << hint % kBlock;
    if ((wanted(hint / kBlock) & bit) == 0 || !matches(clause, hint)) return;
    found_ = true;
    if ((unmatched_[hint / kBlock] & bit) == 0) return;
    unmatched_[hint / kBlock] &= ~bit;
    history_.push_back(hint);
    for (const uint32_t place : lists_.owners_[hint]) ++progress_[place];
  }

  bool matches(const Clause& clause, uint32_t hint) {
    if (lists_.hints_.literals(hint).size() < clause.size) return false;
    return settings_.matching == Matching::approximate || subsumes(clause, hint);
  }

  bool subsumes(const Clause& clause, uint32_t hint) {
    if (query_.work > kWorkLimit) return false;
    if (!clause_is_set_) matcher_.set_pattern(clause.literals());
    clause_is_set_ = true;
    const bool subsumed = matcher_.matches(lists_.hints_.literals(hint));
    query_.work += kTestWork + kStepWork * matcher_.target().steps();
    return subsumed;
  }

  // After a test that succeeded, the clause's literal that went to the hint's literal of this atom.
  [[nodiscard]] std::optional<Literal> preimage(uint32_t hint, uint32_t atom) const {
    const std::span<const Literal> pattern = matcher_.pattern();
    for (size_t index = 0; index < pattern.size(); ++index) {
      if (lists_.hints_.literals(hint)[matcher_.image(index)].atom == atom) return pattern[index];
    }
    return std::nullopt;
  }

  // Among the lists of the hints matched since that time.
  [[nodiscard]] float best_ratio(size_t since) const {
    float best = 0;
    for (const uint32_t hint : std::span(history_).subspan(since)) {
      for (const uint32_t place : lists_.owners_[hint]) {
        best = std::max(best, ratio(progress_[place], lists_.sizes_[place]));
      }
    }
    return best;
  }

  void show(uint32_t hint, bool matched) {
    for (const uint32_t place : lists_.owners_[hint]) {
      uint32_t& count = shown_progress_[place];
      shown_ratios_[place] = ratio(matched ? ++count : --count, lists_.sizes_[place]);
    }
  }

  const IndexedWatchlists& lists_;
  const WatchSettings& settings_;
  std::vector<int32_t> heads_;
  indexes::SubsumptionMatcher<HintTarget> matcher_;
  HintIndex::Query query_;
  bool clause_is_set_ = false;
  bool found_ = false;  // The current clause has matched a hint.

  Bitmap unmatched_;
  std::vector<uint32_t> history_;
  std::vector<uint32_t> progress_;  // By place.

  // The state as it stood at shown_time_, which moves along the history.
  uint32_t shown_time_ = 0;
  std::vector<uint32_t> shown_progress_;
  std::vector<float> shown_ratios_;
};

IndexedWatchlists::IndexedWatchlists(const Hints& all, std::span<const uint32_t> chosen,
                                     const WatchSettings& settings, const Control& control)
    : hints_(selection(all, chosen, settings.any_skolem)),
      choices_(hints_.clause_count()),
      sizes_(all.lists().size()),
      settings_(settings),
      index_(hints_, control) {
  std::vector<std::vector<uint32_t>> owners(hints_.clause_count());
  for (uint32_t list = 0; list < chosen.size(); ++list) {
    const std::vector<ListEntry>& clauses = hints_.lists()[list].clauses;
    sizes_[chosen[list]] = static_cast<uint32_t>(clauses.size());
    for (const auto [hint, selected] : clauses) {
      owners[hint].push_back(chosen[list]);
      if (selected != kNoAtom && choices_[hint].atom == kNoAtom) choices_[hint] = {list, selected};
    }
  }
  for (const auto& row : owners) owners_.add(row);
}

std::unique_ptr<guidance::Watcher> IndexedWatchlists::start(const cnf::ClauseSet& input) const {
  return std::make_unique<ListWatcher>(*this, input);
}

}  // namespace hammer::watchlists
