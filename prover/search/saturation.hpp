// The given-clause loop. Only active clauses simplify others and take part in inferences.
#pragma once

#include "prover/queues/waiting.hpp"
#include "prover/rules/extensionality.hpp"
#include "prover/rules/selection.hpp"
#include "prover/rules/simplifier.hpp"
#include "prover/rules/unit_resulting.hpp"
#include "prover/splitting/splitter.hpp"

namespace hammer {

enum class Outcome : uint8_t {
  refuted,
  saturated,
  gave_up,
  work_limit,
  given_limit,
  stopped,
  memory_out,
};

// Totals for the whole search; 0 sets no limit.
struct Limits {
  uint64_t work = 0;  // About microseconds.
  uint64_t given = 0;
  size_t memory = 0;
};

struct Advice {
  GuidanceMode mode = GuidanceMode::none;
  const Model* model = nullptr;
  const Watchlists* watchlists = nullptr;
};

struct Statistics {
  uint64_t generated = 0;
  uint64_t kept = 0;
  uint64_t picked = 0;
  uint64_t processed = 0;  // Picked, and not found redundant.
  uint64_t collections = 0;
};

class Saturation {
 public:
  // A picked clause, as it waited and as it became active.
  struct Pick {
    Clause* waited;
    Clause* became;
  };

  Saturation(const ClauseSet& input, const Options& options, SatSolver& solver, Advice advice);

  // It can go on after the work limit or the given limit. Any other outcome is final.
  Outcome run(Control& control, Limits limits);

  [[nodiscard]] const Statistics& statistics() const { return statistics_; }
  [[nodiscard]] size_t memory() const;
  [[nodiscard]] bool refuted() const { return final_ == Outcome::refuted; }
  // Null if the contradiction is among the propositional clauses.
  [[nodiscard]] Clause* empty_clause() const { return empty_clause_; }
  [[nodiscard]] const Splitter& splitter() const { return splitter_; }
  [[nodiscard]] SearchView view() const { return {&space_.input, input_, watcher_.get()}; }
  [[nodiscard]] std::span<const Pick> picks() const { return picks_; }
  [[nodiscard]] std::span<Clause* const> scored_waiting() const {
    return waiting_ ? waiting_->ranked() : std::span<Clause* const>();
  }
  Workspace& space() { return space_; }

 private:
  // Ends the search from the middle of an inference.
  struct Refuted {};

  Outcome loop(Control& control, Limits limits);
  void start();
  void offer_as_rule(Clause* input);
  void admit_new(Draft& draft);
  void admit_again(Clause& clause);
  Clause* revise(Clause& clause, Stage stage);
  Clause* keep(const Draft& draft, Stage stage);
  void enqueue(Clause* clause);
  Clause* pick();
  bool process(Clause& picked);
  void simplify_backward(Clause& given);
  void set_active(bool active, Clause* clause);
  void follow_assignment();
  void tidy_memory(size_t limit);
  [[nodiscard]] bool is_obsolete(const Clause& clause) const;

  Workspace space_;
  Advice advice_;
  ClauseStore store_;
  Simplifier simplifier_;
  Backward backward_;
  Generator generator_;
  UnitResulting unit_resulting_;
  Extensionality extensionality_;
  Selector selector_;
  Splitter splitter_;
  std::vector<Clause*> input_;
  std::unique_ptr<Watcher> watcher_;
  std::unique_ptr<Waiting> waiting_;  // Null until the search starts.
  std::vector<Pick> picks_;
  Draft revision_;
  Draft unsimplified_;
  Splitter::Changes changes_;
  Statistics statistics_;
  size_t next_collection_ = size_t{24} << 20U;
  Clause* empty_clause_ = nullptr;
  std::optional<Outcome> final_;
};

}  // namespace hammer
