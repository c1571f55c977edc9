#include "prover/guidance/first_phase.hpp"

#include <bit>

#include "prover/guidance/batches.hpp"

namespace hammer::guidance {
namespace {

constexpr size_t kFirstPhaseColumns = kOutlineSize + 2;

// Trees read whole numbers, and 0 is missing. A clause that was never scored has the margin 0.
uint32_t margin_column(const Clause& clause) {
  const float margin = clause.lineage.margin;
  return margin == 0 ? 0 : static_cast<uint32_t>(std::clamp((16 * margin) + 512, 1.F, 1023.F));
}

class FirstPhaseScorer final : public Scorer {
 public:
  explicit FirstPhaseScorer(const trees::Forest& forest)
      : forest_(&forest), rows_(kBatch, trees::Forest::Row(kFirstPhaseColumns)) {}

  uint64_t score(std::span<Clause* const> clauses) override {
    return score_in_batches(*forest_, rows_, clauses, [&](size_t index, const Clause& clause) {
      fill(rows_[index], clause);
      return 70 + (8 * uint64_t{clause.size});
    });
  }

 private:
  static void fill(trees::Forest::Row& row, const Clause& clause) {
    uint32_t column = 0;
    for (const uint32_t value : outline_of(clause)) row.set(++column, value);
    for (const Clause* parent : ordered_parents(clause)) row.set(++column, margin_column(*parent));
  }

  const trees::Forest* forest_;
  std::vector<trees::Forest::Row> rows_;
};

class TwoPhaseScorer final : public Scorer {
 public:
  TwoPhaseScorer(std::unique_ptr<Scorer> full, const trees::Forest& forest)
      : full_(std::move(full)), first_(forest) {}

  uint64_t score(std::span<Clause* const> clauses) override { return full_->score(clauses); }
  Scorer* first_phase() override { return &first_; }

 private:
  std::unique_ptr<Scorer> full_;
  FirstPhaseScorer first_;
};

class TwoPhaseModel final : public Model {
 public:
  TwoPhaseModel(std::shared_ptr<const Model> full, std::string_view trees)
      : full_(std::move(full)), forest_(trees, kFirstPhaseColumns) {}

  [[nodiscard]] std::unique_ptr<Scorer> start(const SearchView& search) const override {
    return std::make_unique<TwoPhaseScorer>(full_->start(search), forest_);
  }

 private:
  std::shared_ptr<const Model> full_;
  trees::Forest forest_;
};

}  // namespace

std::array<const Clause*, 2> ordered_parents(const Clause& clause) {
  const Clause* first = clause.parents[0];
  const Clause* second = clause.parents[1] != nullptr ? clause.parents[1] : first;
  if (first->lineage.depth < second->lineage.depth) std::swap(first, second);
  return {first, second};
}

Outline outline_of(const Clause& clause) {
  uint32_t positives = 0;
  uint32_t equations = 0;
  uint32_t ground = 0;
  uint32_t nodes = 0;
  uint32_t positive_nodes = 0;
  uint32_t largest = 0;
  uint32_t variable_nodes = 0;
  uint32_t variables = 0;
  uint32_t goal_nodes = 0;
  for (const Literal literal : clause.literals()) {
    const Term& atom = *literal.atom();
    const uint32_t positive = literal.positive() ? 1 : 0;
    positives += positive;
    equations += atom.is_equation;
    ground += atom.is_ground() ? 1 : 0;
    nodes += atom.size;
    positive_nodes += positive * atom.size;
    largest = std::max(largest, atom.size);
    variable_nodes += atom.occurrences;
    variables |= atom.variable_mask;
    for (const Term* argument : atom.arguments()) goal_nodes += argument->in_goal * argument->size;
  }
  const Lineage& lineage = clause.lineage;
  const auto [deeper, other] = ordered_parents(clause);
  const auto formulas = static_cast<uint32_t>(std::popcount(lineage.formulas));
  const auto percent = [](uint32_t part, uint32_t whole) {
    return static_cast<uint32_t>(100 * uint64_t{part} / std::max(whole, 1U));
  };
  return {clause.size,
          positives,
          equations,
          ground,
          nodes,
          positive_nodes,
          largest,
          variable_nodes,
          static_cast<uint32_t>(std::popcount(variables)),
          goal_nodes,
          percent(goal_nodes, nodes),
          static_cast<uint32_t>(clause.origin),
          clause.step_count,
          clause.assertion_count,
          lineage.depth,
          lineage.leaves,
          lineage.goal_leaves,
          lineage.far_level,
          formulas,
          formulas - std::popcount(deeper->lineage.formulas),
          percent(nodes, deeper->node_count()),
          percent(nodes, other->node_count()),
          percent(clause.size, deeper->size),
          other->lineage.depth};
}

std::shared_ptr<Model> with_first_phase(std::shared_ptr<const Model> model,
                                        std::string_view trees) {
  return std::make_shared<TwoPhaseModel>(std::move(model), trees);
}

}  // namespace hammer::guidance
