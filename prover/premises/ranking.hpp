// Ranks premises in stages of boosted trees. The first scores all premises. Each later one scores
// the best again, knowing which others the stage before it found likely.
#pragma once

#include "prover/premises/query.hpp"
#include "prover/trees/forest.hpp"

namespace hammer::premises {

// A forest takes 16-bit numbers. These keep the order, and eight bits of the mantissa.
uint16_t quantised(float value);

class RankingStage {
 public:
  // `columns` has a 64-bit word for each column of the forest: the one of ours that it stands for.
  // Throws std::invalid_argument.
  RankingStage(std::string_view columns, std::string_view forest);

  void score(const std::vector<Column>& columns, std::span<const uint32_t> rows, Column& margins,
             const Control& control) const;

 private:
  std::vector<uint64_t> sources_;
  trees::Forest forest_;
};

class Ranking {
 public:
  Ranking(const Memory& memory, std::span<const RankingStage* const> stages, const Profile& profile,
          const Control& control);

  // Places in the profile, best first.
  [[nodiscard]] const std::vector<uint32_t>& order() const { return order_; }
  // By place in the profile: the log-odds that a proof uses the premise.
  [[nodiscard]] const Column& margins() const { return margins_; }

  // What one more stage would get. Training fits it to this.
  struct Input {
    std::span<const uint32_t> rows;
    std::vector<Column> columns;
    Column places;  // How promising each premise looks so far.
  };
  [[nodiscard]] Input next_input() const;

 private:
  const Profile& profile_;
  MemoryQuery query_;
  std::vector<Column> first_columns_;
  Column first_places_;
  Column margins_;  // Empty before the first stage.
  std::vector<uint32_t> order_;
};

}  // namespace hammer::premises
