// What known proofs say about each premise of one problem: columns for the trees.
//
// Nearest neighbours and naive Bayes (Kühlwein and others, MaSh) are computed from the proofs
// themselves, so any of them can be left out. A theorem's own proof always is: training rows then
// look like those of a new theorem, and no problem is answered from memory.
#pragma once

#include "prover/premises/memory.hpp"

namespace hammer::premises {

class MemoryQuery {
 public:
  MemoryQuery(const Memory& memory, const Profile& profile, const Control& control);

  // From the proofs of theorems like the goal. Improves `places` by those under naive Bayes.
  void add_goal_columns(std::vector<Column>& columns, Column& places) const;
  // A premise is likelier if other likely ones have its symbols, or went with it in
  // known proofs.
  void add_company_columns(const Column& likelihoods, std::vector<Column>& columns) const;

 private:
  using Channel = Memory::Channel;
  using Scores = std::vector<float>;  // By key or by theorem.

  [[nodiscard]] size_t key_count() const { return memory_.keys_.size(); }
  [[nodiscard]] std::span<const uint32_t> premises(size_t theorem, Channel channel) const;
  [[nodiscard]] Column by_premise(const Scores& by_key) const;
  [[nodiscard]] Scores goal_similarities() const;
  [[nodiscard]] Scores premise_similarities(Channel channel, const Scores& likelihoods) const;
  [[nodiscard]] Scores naive_bayes(Channel channel) const;
  void add_votes(const Scores& similarities, Channel channel, std::vector<Column>& columns) const;

  const Memory& memory_;
  const Profile& profile_;
  const Control& control_;
  std::vector<std::optional<uint32_t>> numbers_;  // By premise: its key's.
  std::vector<bool> counts_;                      // By theorem: whether its proof may be used.
  std::vector<uint32_t> features_;                // Of the goal, that such a theorem has.
  std::array<Scores, Memory::kChannels> uses_;    // By key.
};

}  // namespace hammer::premises
