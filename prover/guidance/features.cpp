#include "prover/guidance/features.hpp"

namespace hammer::guidance {
namespace {

// Keeps `+:=:*` of the anonymous block apart from the named feature of the same spelling.
constexpr uint64_t kAnonymousOffset = StoredFeatureHash("anonymous").hash();

Feature* lengths(const FlatClause& clause, Feature* out) {
  uint32_t nodes = 0;
  uint32_t positives = 0;
  for (const FlatNode& atom : clause.atoms()) {
    nodes += atom.size;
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
  if (key < measure::input_formulas) return Block::occurrences;
  if (key < measure::proper_literals) return Block::problem;
  if (key < measure::latest_place) return Block::encoding;
  return key < measure::sorts ? Block::ancestry : Block::style;
}

Extractor::Extractor(const FeatureSet& features, const SearchView& search)
    : features_(features),
      search_(search),
      statistics_(search, features.decoded),
      measurer_(statistics_) {
  if (features.decoded) ancestry_.emplace(search, statistics_);
  if (features.has(Block::vertical) || features.has(Block::horizontal) ||
      features.has(Block::symbols)) {
    named_.emplace(*search.input, statistics_, features.naming);
  }
  if (features.has(Block::anonymous))
    anonymous_.emplace(*search.input, statistics_, SymbolNaming::anonymous);
}

void Extractor::read(const Clause& clause) {
  statistics_.read(clause, flat_);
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
  if (!ancestry_) return;
  if (features_.has(Block::ancestry)) ancestry_->measure(clause, measures_);
  if (features_.has(Block::encoding)) {
    measurer_.encoding(flat_, measures_);
    const bool defines = clause.kind == InferenceKind::input && !clause.is_lemma() &&
                         search_.input->term_names.has_clause(clause.input_index());
    measures_[measure::defines_invented] = defines ? 1 : 0;
  }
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
  const size_t decoding = features_.decoded ? 150 + 12 * nodes : 0;
  return 50 + 6 * nodes + measuring + decoding + 12 * hashed().size();
}

// Searches with plain features were never charged for it, and must stay as they are.
uint64_t Extractor::setup_work() const {
  const cnf::ClauseSet& input = *search_.input;
  if (!features_.decoded) return 0;
  return (100 * input.nodes.size()) + (1000 * input.clauses.size()) + (300 * input.symbols.size());
}

Measures Extractor::problem_measures() const {
  Measures measures{};
  if (features_.has(Block::problem)) measurer_.problem(search_, measures);
  if (ancestry_ && features_.has(Block::style)) {
    measurer_.style(search_, measures);
    ancestry_->summarise(measures);
  }
  return measures;
}

}  // namespace hammer::guidance
