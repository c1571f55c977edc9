#include "prover/guidance/models.hpp"

#include <cmath>
#include <utility>

#include "prover/base/packed.hpp"
#include "prover/guidance/batches.hpp"

namespace hammer::guidance {
namespace {

// Turns the features of one search's clauses into calls of `visit(column, value)`.
class ColumnReader {
 public:
  ColumnReader(const FeatureSet& features, const Columns& columns, const SearchView& search)
      : columns_(&columns), extractor_(features, search), watcher_(search.watcher) {}

  // The values of one column add up.
  template <class Visit>
  void visit_fixed(Visit visit) {
    extractor_.visit_goal_features([&](size_t /*block*/, Feature feature) {
      visit(columns_->find(Space::conjecture, feature.key), feature.value);
    });
    visit_sources(Space::problem, extractor_.problem_measures(), visit);
  }

  [[nodiscard]] uint64_t setup_work() const { return extractor_.setup_work(); }
  // Returns the work done.
  uint64_t read(const Clause& clause) {
    extractor_.read(clause);
    return extractor_.work() + 2 * columns_->sources(Space::proof_state).size();
  }
  [[nodiscard]] std::span<const Feature> hashed() const { return extractor_.hashed(); }
  [[nodiscard]] uint32_t column(Feature feature) const {
    return columns_->find(Space::clause, feature.key);
  }

  // Visits the same columns for every clause, each once.
  template <class Visit>
  void visit_numbers(const Clause& clause, Visit visit) const {
    visit_sources(Space::measure, extractor_.measures(), visit);
    if (watcher_ != nullptr && !columns_->sources(Space::proof_state).empty()) {
      visit_sources(Space::proof_state, ProofState(clause, *watcher_), visit);
    }
  }

 private:
  template <class Values, class Visit>
  void visit_sources(Space space, const Values& values, Visit visit) const {
    for (const auto [key, column] : columns_->sources(space)) visit(column, values[key]);
  }

  const Columns* columns_;
  Extractor extractor_;
  Watcher* watcher_;
};

class TreeScorer final : public Scorer {
 public:
  TreeScorer(const FeatureSet& features, const Columns& columns, const trees::Forest& forest,
             const SearchView& search)
      : reader_(features, columns, search), forest_(&forest), unbilled_(reader_.setup_work()) {
    trees::Forest::Row row(columns.size());
    if (std::ranges::count(columns.fixed(), true) > 0) {
      reader_.visit_fixed(
          [&](uint32_t column, uint32_t value) { row.set(column, row.value(column) + value); });
      forest_ = &folded_.emplace(forest.folded(columns.fixed(), row));
      unbilled_ += 5 * folded_->node_count();
    }
    rows_.assign(kBatch, row);
  }

  uint64_t score(std::span<Clause* const> clauses) override {
    const auto filler = [&](size_t index, const Clause& clause) { return fill(index, clause); };
    return std::exchange(unbilled_, 0) + score_in_batches(*forest_, rows_, clauses, filler);
  }

 private:
  uint64_t fill(size_t index, const Clause& clause) {
    trees::Forest::Row& row = rows_[index];
    std::vector<uint32_t>& touched = touched_[index];
    for (const uint32_t column : touched) row.set(column, 0);
    const uint64_t work = reader_.read(clause);
    touched.resize(reader_.hashed().size());
    // Column 0 is passed over, or its updates would all wait for one another.
    size_t size = 0;
    values_.resize(std::max(values_.size(), touched.size()));
    for (const Feature feature : reader_.hashed()) {
      const uint32_t column = reader_.column(feature);
      touched[size] = column;
      values_[size] = feature.value;
      size += column != 0 ? 1 : 0;
    }
    touched.resize(size);
    for (size_t at = 0; at < size; ++at) row.set(touched[at], row.value(touched[at]) + values_[at]);
    reader_.visit_numbers(clause, [&](uint32_t column, uint32_t value) { row.set(column, value); });
    return work;
  }

  ColumnReader reader_;
  const trees::Forest* forest_;
  std::optional<trees::Forest> folded_;
  uint64_t unbilled_;
  std::vector<trees::Forest::Row> rows_;
  std::array<std::vector<uint32_t>, kBatch> touched_;  // The hashed columns that each row has.
  std::vector<uint32_t> values_;
};

class LinearScorer final : public Scorer {
 public:
  LinearScorer(const FeatureSet& features, const Columns& columns,
               const std::vector<float>& weights, const SearchView& search)
      : reader_(features, columns, search), weights_(weights), intercept_(weights[0]) {
    reader_.visit_fixed(
        [&](uint32_t column, uint32_t value) { intercept_ += term(column, value); });
  }

  uint64_t score(std::span<Clause* const> clauses) override {
    uint64_t work = 0;
    for (Clause* clause : clauses) {
      work += reader_.read(*clause);
      double margin = intercept_;
      const auto add = [&](uint32_t column, uint32_t value) { margin += term(column, value); };
      for (const Feature feature : reader_.hashed()) add(reader_.column(feature), feature.value);
      reader_.visit_numbers(*clause, add);
      clause->lineage.margin = static_cast<float>(margin);
    }
    return work;
  }

 private:
  [[nodiscard]] double term(uint32_t column, uint32_t value) const {
    return double{weights_[column]} * (column != 0 ? std::min(value, trees::kGreatestValue) : 0);
  }

  ColumnReader reader_;
  std::span<const float> weights_;
  double intercept_;
};

template <class ItsScorer, class Parameters>
class ColumnModel final : public Model {
 public:
  ColumnModel(const FeatureSet& features, Columns columns, Parameters parameters)
      : features_(features), columns_(std::move(columns)), parameters_(std::move(parameters)) {}

  [[nodiscard]] std::unique_ptr<Scorer> start(const SearchView& search) const override {
    return std::make_unique<ItsScorer>(features_, columns_, parameters_, search);
  }

 private:
  FeatureSet features_;
  Columns columns_;
  Parameters parameters_;
};

}  // namespace

std::shared_ptr<Model> make_tree_model(const FeatureSet& features, Columns columns,
                                       std::string_view trees) {
  trees::Forest forest(trees, columns.size());
  return std::make_shared<ColumnModel<TreeScorer, trees::Forest>>(features, std::move(columns),
                                                                  std::move(forest));
}

std::shared_ptr<Model> make_linear_model(const FeatureSet& features, Columns columns,
                                         std::string_view weights) {
  auto values = unpack<float>(weights, "the weights");
  if (values.size() != columns.size() + 1) {
    throw std::invalid_argument("it does not have one weight for each column");
  }
  if (!std::ranges::all_of(values, [](float weight) { return std::isfinite(weight); })) {
    throw std::invalid_argument("a weight is not finite");
  }
  return std::make_shared<ColumnModel<LinearScorer, std::vector<float>>>(
      features, std::move(columns), std::move(values));
}

}  // namespace hammer::guidance
