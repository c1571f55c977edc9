// The given-clause loop, in its DISCOUNT form: only active clauses take part in inferences, and
// nearly all simplification is by them too. The options `early_units`, `early_rewriting` and
// `refresh_share` move it towards Otter's form, in which passive clauses simplify and are
// simplified. The option `horizon` adds the limited-resource strategy (Riazanov and Voronkov,
// 2003).
//
// Each round takes the given clause from the passive set, simplifies it, makes it active,
// simplifies the other active clauses with it, and puts the conclusions of its inferences in the
// passive set. The rules are those of rules/table.cpp.
#pragma once

#include "prover/passive/passive_set.hpp"
#include "prover/rules/calculus.hpp"
#include "prover/rules/literal_selection.hpp"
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
  uint64_t processed = 0;  // Given clauses that were not redundant.
  uint64_t collections = 0;
};

class Saturation {
 public:
  // A given clause, as it left the passive set and as it became active.
  struct GivenClause {
    Clause* selected;
    Clause* activated;
  };

  Saturation(const cnf::ClauseSet& input, const Options& options, splitting::SatSolver& solver,
             Guidance guidance);

  // The search can go on after the work limit or the given limit. Any other outcome is final.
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
  rules::Calculus& calculus() { return calculus_; }

 private:
  Outcome given_clause_loop(Control& control, Limits limits);
  void add_input();
  void activate_axioms(std::vector<Clause*>& clauses);

  // The steps of the loop, in order.
  bool follow_assignment();
  [[nodiscard]] std::optional<Outcome> reached_limit(Limits limits) const;
  bool make_room(size_t limit);
  void drop_unreachable();
  bool refresh_passive();
  Clause* select_given();
  Clause* simplify_forward(Clause& selected);
  void activate(Clause* clause);
  void simplify_backward(std::span<Clause* const> clauses);
  void generate(Clause& given, Control& control);

  bool add_conclusion(ClauseBuilder& clause);
  Clause* revise(Clause& clause, rules::Stage stage);
  Clause* keep(const ClauseBuilder& clause, rules::Stage stage);
  void enqueue(Clause* clause);
  void deactivate(Clause* clause);
  void unlock(Clause* clause);
  void refresh(size_t ticket);
  void prune(size_t most);
  [[nodiscard]] bool is_obsolete(const Clause& clause) const;

  std::optional<cnf::ClauseSet> named_input_;  // Only if terms get names.
  rules::Workspace space_;
  Guidance guidance_;
  ClauseStore store_;
  rules::Calculus calculus_;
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
  uint64_t next_refresh_ = 0;  // In the work counter's nanoseconds.
  Clause* empty_clause_ = nullptr;
  std::optional<Outcome> final_;
};

}  // namespace hammer::saturation
