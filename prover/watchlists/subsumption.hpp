// Whether a clause of the search subsumes a hint: one substitution maps its literals to different
// literals of the hint.
//
// The question is NP-complete and the answer only guides the search, so a test that takes too long
// says no.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "prover/terms/clause.hpp"
#include "prover/watchlists/hints.hpp"

namespace hammer::watchlists {

using namespace terms;

class Subsumption {
 public:
  // `heads` has the hints' number for each symbol of the search.
  Subsumption(const Hints& hints, std::span<const int32_t> heads) : hints_(hints), heads_(heads) {}

  void set_clause(const Clause& clause);
  bool subsumes(uint32_t hint);
  // After a test that succeeded: the literal that went to the hint's literal of this atom.
  [[nodiscard]] std::optional<Literal> preimage(uint32_t atom) const;
  // Pairs of terms that the last test compared.
  [[nodiscard]] uint32_t steps() const { return steps_; }

 private:
  static constexpr uint32_t kUnbound = UINT32_MAX;
  static constexpr uint32_t kStepLimit = 20000;

  bool match_from(size_t index);
  bool match_atom(const Term* atom, uint32_t target, bool swapped);
  bool match(const Term* term, uint32_t target);
  void undo(size_t trail_size);

  const Hints& hints_;
  std::span<const int32_t> heads_;
  std::vector<Literal> literals_;  // Largest first, since those fail soonest and bind most.
  std::span<const HintLiteral> targets_;
  std::vector<uint32_t> images_;    // By literal, an atom of the hint.
  std::vector<uint8_t> taken_;      // By target; all 0 between tests.
  std::vector<uint32_t> bindings_;  // By variable.
  std::vector<uint32_t> trail_;
  uint32_t steps_ = 0;
};

}  // namespace hammer::watchlists
