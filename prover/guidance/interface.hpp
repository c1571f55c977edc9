// All that a search sees of models and watchlists. Guidance only orders the passive clauses, so it
// cannot make a verdict wrong. Models and watchlists are immutable and shared; each search starts
// its own scorer or watcher from them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "prover/cnf/clause_set.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::guidance {

using namespace terms;

// Follows the watchlists through one search. It must keep no pointer to the search's terms.
class Watcher {
 public:
  virtual ~Watcher() = default;
  // Called for each kept new clause before it is scored, and for a given clause that changed.
  // Sets matches_hint, relevance and watch_time in its lineage. Returns the work done, in
  // nanoseconds estimated from counts.
  virtual uint64_t match(Clause& clause) = 0;
  struct Suggestion {
    std::optional<Literal> literal;
    uint64_t work;
  };
  // The literal that an old proof selected in a hint that this given clause subsumes.
  virtual Suggestion suggest(const Clause& clause) = 0;
  // One ratio per list, as they stood at a clause's watch_time.
  [[nodiscard]] virtual std::span<const float> ratios(uint32_t watch_time) = 0;
  // Hints matched and hints in all, per list.
  [[nodiscard]] virtual std::vector<std::pair<uint32_t, uint32_t>> progress() const = 0;
};

// What guidance may know of a search. All of it lives as long as the search.
struct SearchView {
  const cnf::ClauseSet* input;
  std::span<Clause* const> input_clauses;  // In the order of input->clauses.
  Watcher* watcher;                        // Null without watchlists.
};

class Watchlists {
 public:
  virtual ~Watchlists() = default;
  [[nodiscard]] virtual std::unique_ptr<Watcher> start(const cnf::ClauseSet& input) const = 0;
};

// Whether a first phase can estimate the clause's margin.
inline bool has_outline(const Clause& clause) {
  return clause.kind > InferenceKind::simplification && clause.parents[0] != nullptr;
}

class Scorer {
 public:
  virtual ~Scorer() = default;
  // Sets each clause's lineage.margin, the log-odds that it is in the proof. Returns the work
  // done, in nanoseconds estimated from counts.
  virtual uint64_t score(std::span<Clause* const> clauses) = 0;
  // A far quicker scorer, if the model has one, whose margins are estimates. It takes only
  // clauses with an outline, and expects their parents to have been scored in full.
  virtual Scorer* first_phase() { return nullptr; }
};

class Model {
 public:
  virtual ~Model() = default;
  [[nodiscard]] virtual std::unique_ptr<Scorer> start(const SearchView& search) const = 0;
};

// A clause of a finished search, for training.
struct TrainingExample {
  const Clause* scored;     // As it was in the passive set, which is what a scorer sees.
  const Clause* processed;  // As it became active, or null if it was never given.
  bool in_proof;
};

// What a refuted search leaves to learn from. It keeps pointers into the search.
struct TrainingExamples {
  SearchView search;
  // The given clauses in order, then a sample of the passive ones.
  std::vector<TrainingExample> clauses;
};

}  // namespace hammer::guidance
