// Subsumption of one clause by another, where no index does it.
#pragma once

#include "prover/indexes/clause_tree.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::rules {

using namespace terms;

class Subsumption {
 public:
  struct Terms {
    bool allow_cut = false;  // One literal may match with the other sign.
    bool merging = false;    // Several literals may match the same one.
    int64_t steps = 2'000;   // Then the answer is no.
  };

  Subsumption(Bank& bank, WorkCounter& work) : matcher_(bank, work), work_(work) {}

  void set_pattern(std::span<const Literal> literals) {
    indexes::order_for_matching(literals, pattern_);
  }
  [[nodiscard]] Literal strictest() const { return pattern_.front(); }

  bool matches(std::span<const Literal> target, Terms terms);
  // After a match: the target's literal that had the other sign, and the substitution.
  [[nodiscard]] int cut() const { return cut_; }
  Matcher& matcher() { return matcher_; }

 private:
  bool match_from(size_t next);

  Matcher matcher_;
  WorkCounter& work_;
  std::vector<Literal> pattern_;
  std::span<const Literal> target_;
  std::vector<uint8_t> used_;
  Terms terms_;
  int cut_ = indexes::Subsumer::kNoCut;
};

}  // namespace hammer::rules
