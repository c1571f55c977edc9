#include "prover/guidance/features.hpp"

namespace hammer::guidance {
namespace {

// Keeps `+:=:*` of the anonymous block apart from the named feature of the same spelling.
constexpr uint64_t kAnonymousOffset = StoredFeatureHash("anonymous").hash();

Feature* lengths(const FlatClause& clause, Feature* out) {
  uint32_t nodes = 0;
  uint32_t positives = 0;
  for (const FlatNode& atom : clause.atoms()) {
    nodes += atom.term->size;
    positives += atom.positive ? 1 : 0;
  }
  constexpr std::array kKeys{StoredFeatureHash("!LEN").hash(), StoredFeatureHash("!POS").hash(),
                             StoredFeatureHash("!NEG").hash()};
  *out++ = {kKeys[0], nodes};
  *out++ = {kKeys[1], positives};
  *out++ = {kKeys[2], static_cast<uint32_t>(clause.atoms().size()) - positives};
  return out;
}

}  // namespace

Block block_of_measure(size_t key) {
  if (key < measure::rule) return Block::shape;
  if (key < measure::variable_distinct) return Block::derivation;
  return key < measure::input_formulas ? Block::occurrences : Block::problem;
}

Extractor::Extractor(const FeatureSet& features, const SearchView& search)
    : features_(features), search_(search), statistics_(search), measurer_(statistics_) {
  if (features.has(Block::vertical) || features.has(Block::horizontal) ||
      features.has(Block::symbols)) {
    named_.emplace(*search.input, statistics_, features.naming);
  }
  if (features.has(Block::anonymous))
    anonymous_.emplace(*search.input, statistics_, SymbolNaming::anonymous);
}

void Extractor::read(const Clause& clause) {
  flat_.read(clause);
  const size_t room = 8 * (flat_.nodes().size() + 1);
  if (buffer_.size() < room) buffer_.resize(room);
  Feature* out = buffer_.data();
  for (size_t block = 0; block < kHashedBlocks; ++block) {
    if (features_.blocks[block]) out = write_block(static_cast<Block>(block), out);
    bounds_[block + 1] = out - buffer_.data();
  }
  measures_.fill(0);
  if (features_.has(Block::shape) || features_.has(Block::occurrences)) {
    measurer_.count_symbols(flat_);
  }
  if (features_.has(Block::shape)) measurer_.shape(flat_, measures_);
  if (features_.has(Block::occurrences)) measurer_.occurrences(flat_, measures_);
  if (features_.has(Block::derivation)) measurer_.derivation(clause, measures_);
}

Feature* Extractor::write_block(Block block, Feature* out) {
  if (block == Block::vertical) return named_->vertical(flat_, out);
  if (block == Block::horizontal) return named_->horizontal(flat_, out);
  if (block == Block::symbols) return named_->symbols(flat_, out);
  if (block == Block::lengths) return lengths(flat_, out);
  Feature* end = anonymous_->vertical(flat_, out);
  end = anonymous_->symbols(flat_, anonymous_->horizontal(flat_, end));
  for (Feature& feature : std::span(out, end)) feature.key += kAnonymousOffset;
  return end;
}

uint64_t Extractor::work() const {
  const size_t nodes = flat_.nodes().size();
  const size_t measuring = features_.has(Block::shape) ? 350 + 14 * nodes : 0;
  return 50 + 6 * nodes + measuring + 12 * hashed().size();
}

Measures Extractor::problem_measures() const {
  Measures measures{};
  if (features_.has(Block::problem)) measurer_.problem(search_, measures);
  return measures;
}

}  // namespace hammer::guidance
