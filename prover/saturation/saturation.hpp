// The given-clause loop. Only active clauses simplify others and take part in inferences.
#pragma once

#include "prover/passive/passive_set.hpp"
#include "prover/rules/extensionality_resolution.hpp"
#include "prover/rules/literal_selection.hpp"
#include "prover/rules/simplifier.hpp"
#include "prover/rules/unit_resulting_resolution.hpp"
#include "prover/splitting/splitter.hpp"

namespace hammer::saturation {

using namespace terms;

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

struct Guidance {
  GuidanceMode mode = GuidanceMode::none;
  const guidance::Model* model = nullptr;
  const guidance::Watchlists* watchlists = nullptr;
};

struct Statistics {
  uint64_t generated = 0;
  uint64_t kept = 0;
  uint64_t given = 0;
  uint64_t processed = 0;  // Picked, and not found redundant.
  uint64_t collections = 0;
};

class Saturation {
 public:
  // A picked clause, as it selected and as it activated active.
  struct GivenClause {
    Clause* selected;
    Clause* activated;
  };

  Saturation(const cnf::ClauseSet& input, const Options& options, splitting::SatSolver& solver,
             Guidance advice);

  // It can go on after the work limit or the given limit. Any other outcome is final.
  Outcome run(Control& control, Limits limits);

  [[nodiscard]] const Statistics& statistics() const { return statistics_; }
  [[nodiscard]] size_t memory() const;
  [[nodiscard]] bool refuted() const { return final_ == Outcome::refuted; }
  // Null if the contradiction is among the propositional clauses.
  [[nodiscard]] Clause* empty_clause() const { return empty_clause_; }
  [[nodiscard]] const splitting::Splitter& splitter() const { return splitter_; }
  [[nodiscard]] guidance::SearchView view() const {
    return {&space_.input, input_, watcher_.get()};
  }
  [[nodiscard]] std::span<const GivenClause> given_clauses() const { return given_clauses_; }
  [[nodiscard]] std::span<Clause* const> scored_passive() const {
    return passive_ ? passive_->ranked() : std::span<Clause* const>();
  }
  rules::Workspace& space() { return space_; }

 private:
  // Ends the search from the middle of an inference.
  struct Refuted {};

  Outcome loop(Control& control, Limits limits);
  void start();
  void offer_as_rule(Clause* input);
  void admit_new(ClauseBuilder& builder);
  void admit_again(Clause& clause);
  Clause* revise(Clause& clause, rules::Stage stage);
  Clause* keep(const ClauseBuilder& builder, rules::Stage stage);
  void enqueue(Clause* clause);
  Clause* pick();
  bool process(Clause& picked);
  void simplify_backward(Clause& given);
  void set_active(bool active, Clause* clause);
  void follow_assignment();
  void tidy_memory(size_t limit);
  [[nodiscard]] bool is_obsolete(const Clause& clause) const;

  rules::Workspace space_;
  Guidance guidance_;
  ClauseStore store_;
  rules::Simplifier simplifier_;
  rules::Backward backward_;
  rules::Generator generator_;
  rules::UnitResultingResolution unit_resulting_;
  rules::ExtensionalityResolution extensionality_;
  rules::LiteralSelector selector_;
  splitting::Splitter splitter_;
  std::vector<Clause*> input_;
  std::unique_ptr<guidance::Watcher> watcher_;
  std::unique_ptr<passive::PassiveSet> passive_;  // Null until the search starts.
  std::vector<GivenClause> given_clauses_;
  ClauseBuilder revision_;
  ClauseBuilder unsimplified_;
  splitting::Splitter::Changes changes_;
  Statistics statistics_;
  size_t next_collection_ = size_t{24} << 20U;
  Clause* empty_clause_ = nullptr;
  std::optional<Outcome> final_;
};

}  // namespace hammer::saturation
