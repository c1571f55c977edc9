#include "prover/indexes/fingerprint_index.hpp"

#include <algorithm>

namespace hammer::indexes {
namespace {

constexpr uint32_t kSlots = 12;
constexpr uint32_t kSlotBits = 5;
constexpr uint64_t kSlotMask = (1U << kSlotBits) - 1;

// Shares the slots among the arguments. The layout depends only on the symbols above, and terms
// that differ in those do not unify anyway.
void sample(const Term* term, uint32_t first, uint32_t slots, Fingerprint& print) {
  uint32_t left = std::min<uint32_t>(term->arity, slots);
  for (uint32_t index = term->arity; left > 0; --left) {
    const Term* argument = term->argument(--index);
    const uint32_t share = (slots + left - 1) / left;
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

void FingerprintIndex::insert(Term* term, Occurrence occurrence) {
  work_.spend(90);
  uint32_t& number = bucket_of_[key_of(term)];
  if (number == kNone) {
    number = buckets_.size();
    buckets_.emplace_back();
  }
  Bucket& bucket = buckets_[number];
  const auto [place, fresh] = places_.try_emplace(term, bucket.entries.size());
  if (fresh) {
    work_.spend(200);
    bucket.prints.push_back(Fingerprint::of(term));
    bucket.entries.push_back({term, {}});
  }
  std::vector<Occurrence>& known = bucket.entries[place->second].occurrences;
  if (!fresh && known.back().clause == occurrence.clause &&
      known.back().literal == occurrence.literal && known.back().side == occurrence.side) {
    return;
  }
  known.push_back(occurrence);
  ++occurrences_;
}

void FingerprintIndex::remove(const Term* term, const Clause* clause) {
  const auto found = places_.find(term);
  if (found == places_.end()) return;
  const uint32_t place = found->second;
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
  places_[bucket.entries.back().term] = place;
  places_.erase(term);
  std::swap(bucket.entries[place], bucket.entries.back());
  std::swap(bucket.prints[place], bucket.prints.back());
  bucket.entries.pop_back();
  bucket.prints.pop_back();
}

}  // namespace hammer::indexes
