// The features of a clause, in blocks that can be switched on one by one. Training and search both
// get them from here.
#pragma once

#include <bitset>
#include <optional>

#include "prover/guidance/ancestry.hpp"
#include "prover/guidance/walks.hpp"

namespace hammer::guidance {

// Stored examples and models are refused when their version differs.
inline constexpr int kFeaturesVersion = 1;

enum class Block : uint8_t {
  // Keyed by hashes.
  vertical,
  horizontal,
  symbols,
  lengths,
  anonymous,
  // Keyed by measure::Key.
  shape,
  derivation,
  occurrences,
  problem,
  // Keyed by the watchlist's number.
  proof_state,
  // The hashed blocks again, summed over the goal clauses.
  conjecture,
  // Keyed by measure::Key, and empty unless the features are decoded.
  encoding,
  ancestry,
  style,
};
inline constexpr std::array<std::string_view, 14> kBlockNames{
    "vertical",    "horizontal", "symbols",     "lengths",    "anonymous", "shape",    "derivation",
    "occurrences", "problem",    "proof_state", "conjecture", "encoding",  "ancestry", "style"};
inline constexpr size_t kHashedBlocks = 5;

Block block_of_measure(size_t key);

struct FeatureSet {
  std::bitset<kBlockNames.size()> blocks;
  SymbolNaming naming = SymbolNaming::merged;
  bool decoded = false;  // Whether all blocks see clauses through a Decoder.

  [[nodiscard]] bool has(Block block) const { return blocks[static_cast<size_t>(block)]; }
};

// Each watchlist's completion ratio, in thousandths, as it stood when the clause was scored.
class ProofState {
 public:
  ProofState(const Clause& clause, Watcher& watcher)
      : ratios_(watcher.ratios(clause.lineage.watch_time)) {}

  [[nodiscard]] size_t size() const { return ratios_.size(); }
  [[nodiscard]] uint32_t operator[](size_t list) const {
    return list < size() ? static_cast<uint32_t>(1000 * ratios_[list]) : 0;
  }

 private:
  std::span<const float> ratios_;
};

// Serves one search. What it returns is valid until the next `read`.
class Extractor {
 public:
  Extractor(const FeatureSet& features, const SearchView& search);
  Extractor(const Extractor&) = delete;
  Extractor& operator=(const Extractor&) = delete;

  void read(const Clause& clause);

  [[nodiscard]] std::span<const Feature> hashed() const { return {buffer_.data(), bounds_.back()}; }
  [[nodiscard]] std::span<const Feature> hashed(size_t block) const {
    return hashed().subspan(bounds_[block], bounds_[block + 1] - bounds_[block]);
  }
  [[nodiscard]] const Measures& measures() const { return measures_; }
  [[nodiscard]] const FlatClause& flat() const { return flat_; }
  // Nanoseconds that the last `read` took, estimated from counts.
  [[nodiscard]] uint64_t work() const;
  // The same for making the extractor.
  [[nodiscard]] uint64_t setup_work() const;

  // What is the same for every clause of the search.
  [[nodiscard]] Measures problem_measures() const;
  template <class Visit>
  void visit_goal_features(Visit visit) {
    if (!features_.has(Block::conjecture)) return;
    for (size_t index = 0; index < search_.input_clauses.size(); ++index) {
      if (!search_.input->clauses[index].goal) continue;
      if (features_.decoded && search_.input->term_names.has_clause(index)) continue;
      read(*search_.input_clauses[index]);
      for (size_t block = 0; block < kHashedBlocks; ++block) {
        for (const Feature feature : hashed(block)) visit(block, feature);
      }
    }
  }

 private:
  Feature* write_block(Block block, Feature* out);

  FeatureSet features_;
  SearchView search_;
  InputStatistics statistics_;
  Measurer measurer_;
  std::optional<Ancestry> ancestry_;
  std::optional<Walks> named_;
  std::optional<Walks> anonymous_;
  FlatClause flat_;
  std::vector<Feature> buffer_;
  std::array<size_t, kHashedBlocks + 1> bounds_{};
  Measures measures_{};
};

}  // namespace hammer::guidance
