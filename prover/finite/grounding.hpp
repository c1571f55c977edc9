// The search for a model at given sizes, as far as it is not the SAT solver's.
//
// A clause with few instances is grounded at once. Any other is instantiated only where a model of
// the instances so far falsifies it, since most of its instances never matter.
#pragma once

#include "prover/finite/flattening.hpp"

namespace hammer::finite {

class Grounding {
 public:
  // See Flattening for the sizes. Any method may throw Interrupted or std::bad_alloc.
  Grounding(const SortedClauses& problem, std::vector<uint32_t> sizes,
            std::span<const uint32_t> least, const Control& control);

  // Grounds some more of the clauses, and returns whether all that start out ground now are.
  bool ground();

  // Takes a model of all the propositional clauses so far.
  void propose(std::span<const SatLiteral> model);
  // Adds instances that the proposal falsifies. Returns false if that takes more than about
  // `nanoseconds`, and can then be called again. If it ends with no new output, this is a model.
  bool refine(uint64_t nanoseconds);

  // Of the proposal: how many elements each inferred sort has, and the tables.
  [[nodiscard]] const Elements& ranges() const { return ranges_; }
  [[nodiscard]] const Candidate& candidate() const { return candidate_; }

  Flattening& flattening() { return flattening_; }
  [[nodiscard]] uint64_t work() const { return work_.spent(); }

 private:
  struct LazyClause {
    const Clause* clause;
    double cost;  // Of one instance, in propositional clauses.
    double quota;
  };

  void instantiate(const Clause& clause, std::span<const uint32_t> elements);
  SatLiteral ground_literal(const Clause& clause, Literal literal);
  std::vector<GroundTerm> ground_arguments(const Node& node);
  [[nodiscard]] double instance_cost(const Clause& clause) const;
  [[nodiscard]] bool is(const Node& node, cnf::ClauseSymbolKind kind) const;

  const SortedClauses& problem_;
  std::vector<uint32_t> sizes_;
  WorkCounter work_;
  Flattening flattening_;
  Candidate candidate_;
  Elements ranges_;
  size_t grounded_ = 0;  // How many clauses `ground` has seen.
  std::vector<LazyClause> lazy_;
  size_t refined_ = 0;             // How many of those the proposal was tried on.
  std::vector<GroundTerm> terms_;  // By node, of the instance that is being made.
};

}  // namespace hammer::finite
