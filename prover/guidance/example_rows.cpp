#include "prover/guidance/example_rows.hpp"

#include <unordered_map>

#include "prover/guidance/first_phase.hpp"
#include "prover/trees/forest.hpp"

namespace hammer::guidance {
namespace {

constexpr size_t kOfConjecture = 128;  // Added to a block's number.
enum class Label : uint8_t { given, in_proof, passive };

class RowWriter {
 public:
  explicit RowWriter(ExampleRows& rows) : rows_(&rows) {}

  void add(size_t block, Feature feature) {
    if (feature.value != 0) add(numbers_[stored_scramble(feature.key) + block], block, feature);
  }

  void add(const Measures& measures) {
    for (size_t key = 0; key < measures.size(); ++key) {
      if (measures[key] == 0) continue;
      add(measure_numbers_[key], static_cast<size_t>(block_of_measure(key)), {key, measures[key]});
    }
  }

  void end_row() {
    for (const uint32_t index : std::span(rows_->indices).subspan(rows_->starts.back())) {
      rows_->values.push_back(sums_[index]);
      sums_[index] = 0;
    }
    rows_->starts.push_back(rows_->indices.size());
  }

 private:
  // A feature's number is one more than its index, and 0 until it is first met.
  void add(uint32_t& number, size_t block, Feature feature) {
    if (number == 0) {
      rows_->blocks.push_back(block);
      rows_->keys.push_back(feature.key);
      sums_.push_back(0);
      number = sums_.size();
    }
    uint32_t& sum = sums_[number - 1];
    if (sum == 0) rows_->indices.push_back(number - 1);
    sum = std::min(sum + feature.value, trees::kGreatestValue);
  }

  ExampleRows* rows_;
  std::unordered_map<uint64_t, uint32_t> numbers_;
  std::array<uint32_t, measure::kCount> measure_numbers_{};
  std::vector<uint32_t> sums_;
};

// The same for a clause in any search of its problem, whatever the order of literals and sides.
uint64_t identity(const FlatClause& clause, const cnf::ClauseSet& input) {
  const std::span<const FlatNode> nodes = clause.nodes();
  std::vector<uint64_t> hashes(nodes.size());
  uint64_t sum = 0;
  uint32_t variables = 0;
  for (size_t index = nodes.size(); index-- > 0;) {
    const FlatNode& node = nodes[index];
    const uint64_t key = node.symbol == 0 ? 1 : input.symbols[node.symbol - 1].key;
    const uint64_t hash = stored_scramble(hashes[index] + key);
    if (index < clause.atoms().size()) {
      sum += stored_scramble(hash + (node.positive ? 1 : 0));
      variables |= node.term->variable_mask;
    } else {
      hashes[node.parent] +=
          stored_scramble(hash + (nodes[node.parent].term->is_equation ? 0 : node.position));
    }
  }
  return sum + std::bitset<32>(variables).count();
}

Label label_of(const TrainingExample& example) {
  if (example.in_proof) return Label::in_proof;
  return example.processed != nullptr ? Label::given : Label::passive;
}

// In place of a parent's row.
constexpr int32_t kNeverScored = -1;
constexpr int32_t kUnrecorded = -2;
using RowOfClause = std::unordered_map<const Clause*, int32_t>;

// A clause that a first phase would not estimate counts as one whose parents were not recorded.
void add_outline(const Clause& clause, const RowOfClause& row_of, ExampleRows& rows) {
  Outline outline{};
  std::array parents{kUnrecorded, kUnrecorded};
  if (has_outline(clause)) {
    outline = outline_of(clause);
    std::ranges::transform(ordered_parents(clause), parents.begin(), [&](const Clause* parent) {
      const auto found = row_of.find(parent);
      return found != row_of.end() ? found->second : kNeverScored;
    });
  }
  for (const uint32_t value : outline)
    rows.outlines.push_back(std::min(value, trees::kGreatestValue));
  rows.parents.insert(rows.parents.end(), parents.begin(), parents.end());
}

}  // namespace

ExampleRows example_rows(const TrainingExamples& examples, SymbolNaming naming, bool decoded,
                         bool as_processed, size_t negative_limit) {
  const SearchView& search = examples.search;
  FeatureSet all{.blocks = {}, .naming = naming, .decoded = decoded};
  all.blocks.set();
  Extractor extractor(all, search);
  ExampleRows rows;
  RowWriter writer(rows);
  extractor.visit_goal_features(
      [&](size_t block, Feature feature) { writer.add(block + kOfConjecture, feature); });
  writer.add(extractor.problem_measures());
  writer.end_row();

  const auto negatives =
      static_cast<size_t>(std::ranges::count(examples.clauses, Label::given, label_of));
  size_t credit = 0;
  RowOfClause row_of;
  for (const TrainingExample& example : examples.clauses) {
    const Label label = label_of(example);
    row_of.try_emplace(example.processed, kUnrecorded);
    if (label == Label::given && negative_limit != 0) {
      credit += negative_limit;
      if (credit < negatives) continue;
      credit -= negatives;
    }
    const Clause& clause =
        as_processed && example.processed != nullptr ? *example.processed : *example.scored;
    extractor.read(clause);
    for (size_t block = 0; block < kHashedBlocks; ++block) {
      for (const Feature feature : extractor.hashed(block)) writer.add(block, feature);
    }
    writer.add(extractor.measures());
    if (search.watcher != nullptr) {
      const ProofState state(*example.scored, *search.watcher);
      for (size_t key = 0; key < state.size(); ++key) {
        writer.add(static_cast<size_t>(Block::proof_state), {key, state[key]});
      }
    }
    writer.end_row();
    add_outline(*example.scored, row_of, rows);
    row_of[example.processed] = static_cast<int32_t>(rows.labels.size());
    rows.labels.push_back(static_cast<uint8_t>(label));
    rows.identities.push_back(identity(extractor.flat(), *search.input));
  }
  return rows;
}

}  // namespace hammer::guidance
