#include "prover/premises/ranking.hpp"

#include <cmath>
#include <numeric>

#include "prover/base/packed.hpp"

namespace hammer::premises {
namespace {

constexpr size_t kScoredAgain = 320;
constexpr size_t kBatch = 64;

}  // namespace

uint16_t quantised(float value) {
  // To a forest, 0 is a missing value.
  return 1 + (value > 0 ? std::bit_cast<uint32_t>(value) >> 15 : 0);
}

RankingStage::RankingStage(std::string_view columns, std::string_view forest)
    : sources_(unpack<uint64_t>(columns, "the columns")), forest_(forest, sources_.size()) {}

void RankingStage::score(const std::vector<Column>& columns, std::span<const uint32_t> rows,
                         Column& margins, const Control& control) const {
  if (std::ranges::any_of(sources_, [&](uint64_t source) { return source >= columns.size(); })) {
    throw std::invalid_argument("a tree tests a column that does not exist");
  }
  std::vector<trees::Forest::Row> batch(kBatch, trees::Forest::Row(sources_.size()));
  std::array<float, kBatch> results{};
  for (size_t start = 0; start < rows.size(); start += kBatch) {
    control.poll();
    const auto some = rows.subspan(start, std::min(kBatch, rows.size() - start));
    for (uint32_t column = 0; column < sources_.size(); ++column) {
      const Column& values = columns[sources_[column]];
      for (size_t i = 0; i < some.size(); ++i) batch[i].set(column + 1, quantised(values[some[i]]));
    }
    forest_.margins(std::span(batch).first(some.size()), results);
    for (size_t i = 0; i < some.size(); ++i) margins[some[i]] = results[i];
  }
}

Ranking::Ranking(const Memory& memory, std::span<const RankingStage* const> stages,
                 const Profile& profile, const Control& control)
    : profile_(profile),
      query_(memory, profile, control),
      first_columns_(profile.measures),
      first_places_(profile.places),
      order_(profile.size()) {
  if (profile.size() == 0) return;
  std::iota(order_.begin(), order_.end(), 0);
  query_.add_goal_columns(first_columns_, first_places_);
  for (const RankingStage* trees : stages) {
    const Input input = next_input();
    margins_.resize(profile.size());
    trees->score(input.columns, input.rows, margins_, control);
    std::ranges::stable_sort(std::span(order_).first(input.rows.size()), std::greater{},
                             [&](uint32_t row) { return margins_[row]; });
  }
}

Ranking::Input Ranking::next_input() const {
  Input input{order_, first_columns_, first_places_};
  // The columns of the structure come last, so that trees from before them find their own.
  const std::optional<Structure>& structure = profile_.structure;
  Column chances;
  for (const float margin : margins_) chances.push_back(1 / (1 + std::exp(-margin)));
  if (!margins_.empty()) {
    input.rows = input.rows.first(std::min(kScoredAgain, profile_.size()));
    input.places = places_of(margins_);
    input.columns.insert(input.columns.end(), {chances, input.places});
    query_.add_company_columns(chances, input.columns);
  }
  if (!structure) return input;
  input.columns.insert(input.columns.end(), structure->columns().begin(),
                       structure->columns().end());
  if (margins_.empty()) {
    take_better_places(input.places, structure->places());
  } else {
    structure->add_company_columns(chances, input.columns);
  }
  return input;
}

}  // namespace hammer::premises
