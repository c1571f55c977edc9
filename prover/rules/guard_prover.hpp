// Proves the guards of a clause, by SLD resolution (Kowalski, 1974) that keeps the first answer to
// each subgoal.
//
// A literal is refuted if it is one of the clause's other literals, if it contradicts a unit
// clause, or if it contradicts the head of an input clause whose other literals are refuted in
// turn. The clause's own variables count as constants. Unlike backward_chaining.hpp this unifies,
// so a head may lack some variables of its clause, as the result of mem(F, arr(A, B)) & mem(X, A)
// => mem(ap(F, X), B) does. That makes it type inference.
//
// What it finds depends on the clause, so it gives steps for that clause, and no lemma.
#pragma once

#include <unordered_set>

#include "prover/rules/unit_simplification.hpp"

namespace hammer::rules {

class GuardProver {
 public:
  // A literal of a clause. The clause's other literals may be assumed false.
  struct Place {
    std::span<const Literal> literals;
    size_t index;
  };

  explicit GuardProver(RuleContext& context)
      : space_(context.space), units_(unit_simplification_in(context)) {}

  void update(bool active, Clause* clause);
  void note_input(Clause* clause);
  [[nodiscard]] size_t bytes() const { return unifiable_.bytes(); }

  // Whether a clause is short enough, and has few enough variables, to be used in a proof.
  static bool is_usable(const Clause& clause);

  // Refutes the literal at the place.
  bool refute(Place place);
  // Matches a side of one literal of the equation with the term, and refutes its other literals.
  bool discharge(Place place, Clause& equation, uint32_t index, uint32_t side, Term* term);
  // The last proof. Each clause that it uses has a step for each literal, with that literal's
  // instance. All are of the kind `focus`, but for the one that rewrites or is resolved away.
  [[nodiscard]] std::span<const Step> proof() const { return proof_; }

 private:
  // A term whose variable n is bindings_[frame + n], or is a constant if the frame is kOwn.
  struct Framed {
    Term* term = nullptr;
    uint32_t frame = 0;
  };
  struct Use {
    Clause* clause;
    uint32_t index;
    uint32_t frame = 0;
    Step::Kind kind = Step::Kind::subsumption_resolution;
  };
  struct Failure {
    uint32_t hash = 0;
    uint32_t epoch = 0;
    int depth = 0;
  };
  static constexpr uint32_t kOwn = UINT32_MAX;
  static constexpr size_t kFailureSlots = size_t{1} << 14U;

  void start(Place place);
  bool finish();
  bool refute(Literal literal, uint32_t frame, int depth);
  bool is_assumed(Literal literal, uint32_t frame);
  bool chain(Literal literal, uint32_t frame, int depth, Term* goal, bool closed);
  void add_candidates(bool positive, Term* goal, bool closed);
  bool resolve(Literal literal, uint32_t frame, Use use, int depth);
  bool refute_others(Use use, int depth);
  Use push(Use use);
  [[nodiscard]] uint32_t circumstances(Literal goal) const;

  bool unify_atoms(Framed one, Framed other);
  bool unify(Framed one, Framed other);
  bool occurs(uint32_t slot, Framed within);
  void undo(size_t trail_size);
  [[nodiscard]] Framed follow(Framed value) const;
  Term* instance(Framed value, bool& closed);
  bool spend(uint64_t nanoseconds);

  Workspace& space_;
  UnitSimplification& units_;
  BySign<indexes::TermTree> heads_{space_, space_.arena, space_.work};  // For closed goals.
  // For goals with unknowns: the same heads, and the active units.
  BySign<indexes::FingerprintIndex> unifiable_{space_, space_.work};
  std::unordered_set<const Clause*> input_units_;
  // A newer failure takes the slot of an older one.
  std::vector<Failure> failures_ = std::vector<Failure>(kFailureSlots);
  uint32_t unit_count_ = 0;
  uint32_t next_epoch_at_ = 0;
  uint32_t epoch_ = 1;

  // These describe the proof that is being sought.
  Place place_{};
  std::vector<Framed> bindings_;
  std::vector<uint32_t> trail_;
  std::vector<Use> uses_;        // Each comes before those that refute its literals.
  std::vector<Use> candidates_;  // A stack, with a stretch for each open subgoal.
  std::vector<Step> proof_;
  uint64_t deadline_ = 0;  // In work.
  int setbacks_left_ = 0;
};

}  // namespace hammer::rules
