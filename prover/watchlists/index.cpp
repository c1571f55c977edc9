// Builds the index in two passes over the hints' paths, and looks up the paths of a clause.
#include "prover/watchlists/index.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace hammer::watchlists {
namespace {

// These bound the paths of a literal, however large its terms.
constexpr int kDepth = 3;
constexpr size_t kWidth = 8;

constexpr size_t kBitmaps = 1024;
constexpr uint32_t kPollEvery = 256;

struct HintTerms {
  const Hints& hints;
  [[nodiscard]] int32_t head(uint32_t term) const { return hints.head(term); }
  [[nodiscard]] auto arguments(uint32_t term) const { return hints.arguments(term); }
};

struct SearchTerms {
  std::span<const int32_t> heads;
  [[nodiscard]] int32_t head(const Term* term) const {
    return term->is_variable() ? term->head : heads[term->head];
  }
  [[nodiscard]] static auto arguments(const Term* term) { return term->arguments(); }
};

// Visits each path, and whether no longer one continues it, for as long as the visitor says yes.
template <class Terms, class Handle, class Visit>
bool walk(const Terms& terms, Handle term, uint64_t above, int depth, Visit& visit) {
  const int32_t head = terms.head(term);
  const uint64_t path = stored_mix(above, static_cast<uint32_t>(head)) | 1;
  const auto arguments = terms.arguments(term);
  const bool equation = head == Hints::kEqualityHead;
  const size_t width = depth < kDepth ? std::min(arguments.size(), kWidth) : 0;
  bool last = true;
  for (size_t index = 0; index < width; ++index) {
    if (terms.head(arguments[index]) < 0) continue;
    last = false;
    if (!walk(terms, arguments[index], path + (equation ? 0 : 2 * index), depth + 1, visit)) {
      return false;
    }
  }
  return visit(path, last);
}

uint64_t root(bool positive) { return positive ? 1 : 2; }

template <class Visit>
void each_path(const Hints& hints, const Control& control, Visit visit) {
  for (uint32_t hint = 0; hint < hints.clause_count(); ++hint) {
    if (hint % kPollEvery == 0) control.poll();
    auto each = [&](uint64_t path, bool) {
      visit(hint, path);
      return true;
    };
    for (const auto [atom, positive] : hints.literals(hint)) {
      walk(HintTerms{hints}, atom, root(positive != 0), 0, each);
    }
  }
}

}  // namespace

HintIndex::HintIndex(const Hints& hints, const Control& control) : filters_(hints.clause_count()) {
  count_features(hints, control);
  fill_blocks(hints, control);
  make_bitmaps();
}

size_t HintIndex::place(uint64_t path) const {
  const size_t mask = features_.size() - 1;
  size_t index = path >> 8 & mask;
  while (features_[index].path != path && features_[index].path != 0) index = (index + 1) & mask;
  return index;
}

HintIndex::PathEntry& HintIndex::enter(uint64_t path) {
  if (2 * feature_count_ >= features_.size()) {
    std::vector<PathEntry> old(2 * features_.size());
    old.swap(features_);
    for (const PathEntry& feature : old) {
      if (feature.path != 0) features_[place(feature.path)] = feature;
    }
  }
  PathEntry& feature = features_[place(path)];
  if (feature.path == 0) ++feature_count_;
  feature.path = path;
  return feature;
}

void HintIndex::count_features(const Hints& hints, const Control& control) {
  each_path(hints, control, [&](uint32_t hint, uint64_t path) {
    filters_[hint].add(path);
    PathEntry& feature = enter(path);
    // Until the blocks are laid out, first_block is the last one counted.
    if (feature.hints++ == 0 || feature.first_block != hint / kBlock) ++feature.block_count;
    feature.first_block = hint / kBlock;
  });
}

void HintIndex::fill_blocks(const Hints& hints, const Control& control) {
  uint32_t total = 0;
  for (PathEntry& feature : features_) {
    feature.first_block = total;
    total += std::exchange(feature.block_count, 0);
  }
  blocks_.resize(total);
  masks_.resize(total);
  each_path(hints, control, [&](uint32_t hint, uint64_t path) {
    PathEntry& feature = features_[place(path)];
    uint32_t end = feature.first_block + feature.block_count;
    if (feature.block_count == 0 || blocks_[end - 1] != hint / kBlock) {
      blocks_[end++] = hint / kBlock;
      ++feature.block_count;
    }
    masks_[end - 1] |= uint64_t{1} << hint % kBlock;
  });
}

void HintIndex::make_bitmaps() {
  std::vector<PathEntry*> common;
  for (PathEntry& feature : features_) {
    if (feature.block_count > 1) common.push_back(&feature);
  }
  std::ranges::sort(common, [](const PathEntry* left, const PathEntry* right) {
    return left->hints != right->hints ? left->hints > right->hints : left < right;
  });
  common.resize(std::min(common.size(), kBitmaps));
  for (PathEntry* feature : common) {
    Bitmap& bitmap = bitmaps_.emplace_back(block_count());
    for (uint32_t index = 0; index < feature->block_count; ++index) {
      bitmap[blocks_[feature->first_block + index]] = masks_[feature->first_block + index];
    }
    feature->bitmap = static_cast<uint32_t>(bitmaps_.size());
  }
}

bool HintIndex::prepare(const Clause& clause, std::span<const int32_t> heads, Query& query) const {
  query.rarest_ = nullptr;
  query.bitmaps_.clear();
  query.filter_ = {};
  auto look_up = [&](uint64_t path, bool last) {
    query.filter_.add(path);
    if (!last) return true;  // A hint with the longer path has this one too.
    query.work += kPathWork;
    const PathEntry* feature = &features_[place(path)];
    if (feature->path == 0) return false;
    if (query.rarest_ == nullptr || feature->hints < query.rarest_->hints) {
      std::swap(feature, query.rarest_);
    }
    if (feature != nullptr && feature->bitmap != 0) query.bitmaps_.push_back(feature->bitmap);
    return true;
  };
  for (const Literal literal : clause.literals()) {
    if (!walk(SearchTerms{heads}, literal.atom(), root(literal.positive()), 0, look_up)) {
      return false;
    }
  }
  std::ranges::sort(query.bitmaps_, std::greater{});  // The rarer, the sooner a mask is empty.
  return query.rarest_ != nullptr;
}

}  // namespace hammer::watchlists
