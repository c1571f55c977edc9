// Finds the terms that may unify with a query, or be its instances (Schulz, "Fingerprint
// indexing").
//
// Terms are filed by head symbol. Below the head, twelve positions are sampled into one word, so a
// candidate is tested with three bit operations. Each distinct term is one entry, however many
// clauses hold it, so it is unified once.
#pragma once

#include <vector>

#include "prover/base/work_counter.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::indexes {

using namespace terms;

struct Occurrence {
  Clause* clause;
  uint32_t literal : 31;
  uint32_t side : 1;
  uint32_t symbols;  // The clause's folded_symbol_mask, or 0 where no query needs it.
};

using Occurrences = std::span<const Occurrence>;

struct Fingerprint {
  uint64_t symbols = 0;
  uint64_t known = 0;  // Clear at and below variables.

  static Fingerprint of(const Term* term);
};

class FingerprintIndex {
 public:
  FingerprintIndex(size_t symbol_count, WorkCounter& work)
      : bucket_of_(symbol_count + 1, kNone), work_(work) {}

  // A repeat of the term's last occurrence is ignored.
  void insert(Term* term, Occurrence occurrence);
  // Removes all of the clause's occurrences of the term, if there are any.
  void remove(const Term* term, const Clause* clause);
  void update(bool present, Term* term, Occurrence occurrence) {
    present ? insert(term, occurrence) : remove(term, occurrence.clause);
  }

  // `visit(term, occurrences)` returns false to stop, and then so does this. The caller must check
  // the sorts of variables.
  template <class Visit>
  bool unifiable(const Term* query, const Visit& visit) const {
    if (query->is_variable()) {
      for (const Bucket& bucket : buckets_) {
        if (!scan(bucket, [](Fingerprint) { return true; }, visit)) return false;
      }
      return true;
    }
    if (bucket_of_[key_of(query)] == kNone && bucket_of_[kVariables] == kNone) return true;
    const Fingerprint print = Fingerprint::of(query);
    const auto agrees = [print](Fingerprint other) {
      return ((print.symbols ^ other.symbols) & print.known & other.known) == 0;
    };
    return scan(key_of(query), agrees, visit) && scan(kVariables, agrees, visit);
  }

  // The query is not a variable.
  template <class Visit>
  void instances(const Term* query, const Visit& visit) const {
    const Fingerprint print = Fingerprint::of(query);
    const auto refines = [print](Fingerprint other) {
      return (((print.symbols ^ other.symbols) | ~other.known) & print.known) == 0;
    };
    scan(key_of(query), refines, visit);
  }

  [[nodiscard]] size_t bytes() const { return (entry_count_ * 160) + (occurrences_ * 24); }

 private:
  struct Entry {
    Term* term;
    std::vector<Occurrence> occurrences;
  };
  struct Bucket {
    std::vector<Fingerprint> prints;  // Apart from the entries, for the scan's sake.
    std::vector<Entry> entries;
  };
  static constexpr uint32_t kNone = UINT32_MAX;
  struct Place {
    const Term* term = nullptr;
    uint32_t entry = kNone;  // Within the term's bucket, while the term is in the index.
  };
  static constexpr size_t kVariables = 0;

  static size_t key_of(const Term* term) {
    return term->is_variable() ? kVariables : term->head + 1;
  }

  Place& place_of(const Term* term);
  void grow_places();

  template <class Test, class Visit>
  bool scan(size_t key, const Test& test, const Visit& visit) const {
    return bucket_of_[key] == kNone || scan(buckets_[bucket_of_[key]], test, visit);
  }

  template <class Test, class Visit>
  bool scan(const Bucket& bucket, const Test& test, const Visit& visit) const {
    const size_t count = bucket.prints.size();
    work_.spend(40 + count);
    for (size_t place = 0; place < count; ++place) {
      if (!test(bucket.prints[place])) continue;
      const Entry& entry = bucket.entries[place];
      if (!visit(entry.term, Occurrences(entry.occurrences))) return false;
    }
    return true;
  }

  std::vector<uint32_t> bucket_of_;
  std::vector<Bucket> buckets_;
  // An open-addressing table. A term that leaves the index keeps its place until the table grows.
  std::vector<Place> places_ = std::vector<Place>(64);
  size_t places_taken_ = 0;
  size_t entry_count_ = 0;
  size_t occurrences_ = 0;
  WorkCounter& work_;
};

}  // namespace hammer::indexes
