#include "prover/indexes/fingerprint_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "prover/base/hash.hpp"

namespace hammer::indexes {
namespace {

constexpr uint32_t kSlots = 12;
constexpr uint32_t kSlotBits = 5;
constexpr uint64_t kSlotMask = (1U << kSlotBits) - 1;

// slots / arguments, rounded up. A division would take as long as the rest of `sample`.
constexpr auto kShares = [] {
  std::array<std::array<uint8_t, kSlots + 1>, kSlots + 1> shares{};
  for (uint32_t slots = 1; slots <= kSlots; ++slots) {
    for (uint32_t left = 1; left <= slots; ++left) shares[slots][left] = (slots + left - 1) / left;
  }
  return shares;
}();

// Shares the slots among the arguments. The layout depends only on the symbols above, and terms
// that differ in those do not unify anyway.
void sample(const Term* term, uint32_t first, uint32_t slots, Fingerprint& print) {
  uint32_t left = std::min<uint32_t>(term->arity, slots);
  for (uint32_t index = term->arity; left > 0; --left) {
    const Term* argument = term->argument(--index);
    const uint32_t share = kShares[slots][left];
    if (!argument->is_variable()) {
      print.symbols |= (static_cast<uint64_t>(argument->head) & kSlotMask) << (first * kSlotBits);
      print.known |= kSlotMask << (first * kSlotBits);
      if (share > 1 && argument->arity > 0) sample(argument, first + 1, share - 1, print);
    }
    first += share;
    slots -= share;
  }
}

}  // namespace

Fingerprint Fingerprint::of(const Term* term) {
  Fingerprint print;
  sample(term, 0, kSlots, print);
  return print;
}

// The term's place, or else the free one that it would take.
FingerprintIndex::Place& FingerprintIndex::place_of(const Term* term) {
  const size_t mask = places_.size() - 1;
  size_t index = hash_combine(0, reinterpret_cast<uintptr_t>(term)) & mask;
  while (places_[index].term != nullptr && places_[index].term != term) index = (index + 1) & mask;
  return places_[index];
}

void FingerprintIndex::grow_places() {
  std::vector<Place> old(std::bit_ceil((entry_count_ * 3) + 64));
  old.swap(places_);
  for (const Place& place : old) {
    if (place.entry != kNone) place_of(place.term) = place;
  }
  places_taken_ = entry_count_;
}

void FingerprintIndex::insert(Term* term, Occurrence occurrence) {
  work_.spend(90);
  uint32_t& number = bucket_of_[key_of(term)];
  if (number == kNone) {
    number = buckets_.size();
    buckets_.emplace_back();
  }
  Bucket& bucket = buckets_[number];
  if (places_taken_ * 2 > places_.size()) grow_places();
  Place& place = place_of(term);
  const bool fresh = place.entry == kNone;
  if (fresh) {
    work_.spend(200);
    places_taken_ += place.term == nullptr ? 1 : 0;
    ++entry_count_;
    place = {term, static_cast<uint32_t>(bucket.entries.size())};
    bucket.prints.push_back(Fingerprint::of(term));
    bucket.entries.push_back({term, {}});
  }
  std::vector<Occurrence>& known = bucket.entries[place.entry].occurrences;
  if (!fresh && known.back().clause == occurrence.clause &&
      known.back().literal == occurrence.literal && known.back().side == occurrence.side) {
    return;
  }
  known.push_back(occurrence);
  ++occurrences_;
}

void FingerprintIndex::remove(const Term* term, const Clause* clause) {
  const uint32_t place = place_of(term).entry;
  if (place == kNone) return;
  Bucket& bucket = buckets_[bucket_of_[key_of(term)]];
  std::vector<Occurrence>& known = bucket.entries[place].occurrences;
  // A clause's occurrences are adjacent, and young clauses are the likeliest to go.
  const auto last = std::find_if(known.rbegin(), known.rend(),
                                 [&](const Occurrence& one) { return one.clause == clause; });
  const auto first =
      std::find_if(last, known.rend(), [&](const Occurrence& one) { return one.clause != clause; });
  work_.spend(90 + (first - known.rbegin()));
  occurrences_ -= first - last;
  known.erase(first.base(), last.base());
  if (!known.empty()) return;
  place_of(bucket.entries.back().term).entry = place;
  place_of(term).entry = kNone;
  --entry_count_;
  std::swap(bucket.entries[place], bucket.entries.back());
  std::swap(bucket.prints[place], bucket.prints.back());
  bucket.entries.pop_back();
  bucket.prints.pop_back();
}

}  // namespace hammer::indexes
