// What a rule of the calculus is. A generating rule infers new clauses from the given clause and
// the active ones. A simplifying rule shortens or deletes a clause with the help of the active
// ones.
//
// A rule keeps its own indexes. During the search it records just enough in a clause to do the
// inference again, and it replays that record if the clause is in the final proof. A rule overrides
// only the methods that it needs, and gets a row in table.cpp.
#pragma once

#include <functional>
#include <memory>

#include "prover/indexes/fingerprint_index.hpp"
#include "prover/rules/replay.hpp"
#include "prover/rules/workspace.hpp"
#include "prover/terms/clause_store.hpp"

namespace hammer::rules {

using indexes::Occurrence;
using indexes::Occurrences;

// One index for negative literals and one for positive literals.
template <class Index>
class BySign {
 public:
  template <class... Arguments>
  explicit BySign(const Workspace& space, Arguments&... arguments)
      : indexes_{Index(space.input.symbols.size(), arguments...),
                 Index(space.input.symbols.size(), arguments...)} {}

  Index& operator[](bool positive) { return indexes_[positive ? 1 : 0]; }
  [[nodiscard]] size_t bytes() const { return indexes_[0].bytes() + indexes_[1].bytes(); }

 private:
  std::array<Index, 2> indexes_;
};

class Rule;

// What the rules of one search share.
struct RuleContext {
  Workspace& space;
  ClauseStore& store;
  // Tells whether the AVATAR assertions of a clause hold at present.
  std::function<bool(const Clause&)> holds;
  // Takes a conclusion, and may change its builder but no index. Returns false once the search has
  // a refutation.
  std::function<bool(ClauseBuilder&)> conclude;
  // The atoms of all literals of all active clauses, with the clauses' symbol masks.
  BySign<indexes::FingerprintIndex> active_atoms{space, space.work};
  // The rules that are switched on, in the order of the table. A RuleId is a place here.
  std::vector<std::unique_ptr<Rule>> rules = {};
};

class Rule {
 public:
  explicit Rule(RuleContext& context)
      : context_(context), space_(context.space), id_(static_cast<RuleId>(context.rules.size())) {}
  Rule(const Rule&) = delete;
  Rule& operator=(const Rule&) = delete;
  virtual ~Rule() = default;

  // Called when a clause enters the active set, and when it leaves.
  virtual void update(bool /*active*/, Clause* /*clause*/) {}
  // Called for each input clause, once it is simplified.
  virtual void note_input(Clause* /*clause*/) {}
  // The memory of indexes that grow with the active set and lie outside the arena.
  [[nodiscard]] virtual size_t bytes() const { return 0; }

  // Does again an inference that this rule made. It must leave the conclusion in replay.literals.
  virtual void replay_inference(const Inference& /*how*/, Replay& /*replay*/) {
    require_replayed(false);
  }
  // Does again a run of consecutive steps that this rule recorded, on replay.literals.
  virtual void replay_steps(std::span<const Step> /*steps*/, Replay& /*replay*/) {
    require_replayed(false);
  }

 protected:
  RuleContext& context_;
  Workspace& space_;
  const RuleId id_;  // Whatever the rule records carries this.
};

// The given clause is already active when these are called. The two `generate_from` methods return
// false as soon as RuleContext::conclude does.
class GeneratingRule : public Rule {
 public:
  using Rule::Rule;

  // Makes the inferences on one eligible literal of the given clause.
  virtual bool generate_from_literal(Clause& /*given*/, int32_t /*index*/) { return true; }
  // Makes the inferences that do not depend on one eligible literal.
  virtual bool generate_from_clause(Clause& /*given*/) { return true; }
  // Called when the passive set is empty. Makes some of the inferences that the rule has put off,
  // and returns false if there were none.
  virtual bool generate_postponed() { return false; }
  // Adds to `count` about how many inferences the literal would have. It may stop past the limit.
  virtual void count_inferences(Literal /*literal*/, size_t /*limit*/, size_t& /*count*/) {}
};

class SimplifyingRule : public Rule {
 public:
  using Rule::Rule;

  // Called when a clause enters the passive set.
  virtual void note_passive(Clause* /*clause*/) {}
  // Called when a clause is taken from the passive set, before it is simplified.
  virtual void note_taken(Clause* /*clause*/) {}
  // Forward simplification. Returns false if the clause is redundant. Either way, the clause must
  // come to rest on the assertions of each clause that was used.
  virtual bool simplify(ClauseBuilder& /*clause*/, Stage /*stage*/) { return true; }
  // Backward simplification. Appends the active clauses that the given clause may simplify. It is
  // not active yet.
  virtual void find_simplified(const Clause& /*given*/, std::vector<Clause*>& /*found*/) {}
};

}  // namespace hammer::rules
