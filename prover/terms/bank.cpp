#include "prover/terms/bank.hpp"

#include <algorithm>
#include <new>

#include "prover/base/hash.hpp"
#include "prover/base/large_table.hpp"

namespace hammer::terms {
namespace {

constexpr unsigned kAddressBits = 48;
constexpr uintptr_t kAddressMask = (uintptr_t{1} << kAddressBits) - 1;
constexpr size_t kFirstSlots = 4096;
constexpr size_t kLookAhead = 32;  // A pass over the table fetches terms this many slots early.
constexpr uint64_t kHugeWeight = 1U << 31U;

uintptr_t tag_of(uint32_t hash) { return uintptr_t{hash >> 16U} << kAddressBits; }
Term* term_at(uintptr_t slot) { return reinterpret_cast<Term*>(slot & kAddressMask); }
size_t bytes_of(size_t arity) { return sizeof(Term) + (arity * sizeof(uintptr_t)); }

bool is_application(const Term* term, int32_t head, std::span<Term* const> arguments) {
  if (term->head != head) return false;
  size_t equal = 0;
  while (equal < arguments.size() && term->argument(equal) == arguments[equal]) ++equal;
  return equal == arguments.size();
}

}  // namespace

bool goes_first(const Term* one, const Term* other) {
  if (one->size != other->size) return one->size > other->size;
  if (one->head != other->head) return one->head > other->head;
  if (one->hash != other->hash) return one->hash > other->hash;
  for (uint32_t index = 0; index < one->arity; ++index) {
    if (one->argument(index) != other->argument(index)) {
      return goes_first(one->argument(index), other->argument(index));
    }
  }
  return true;
}

Bank::Bank(const cnf::ClauseSet& input, const std::vector<uint32_t>& symbol_weights, Arena& arena,
           WorkCounter& work)
    : arena_(arena), work_(work), table_(kFirstSlots) {
  for (size_t symbol = 0; symbol < input.symbols.size(); ++symbol) {
    symbols_.push_back(
        {symbol_weights[symbol], input.symbols[symbol].kind == cnf::ClauseSymbolKind::equality});
  }
}

void Bank::add_variables(uint32_t count) {
  for (auto number = static_cast<uint32_t>(variables_.size()); number < count; ++number) {
    Term* term = new (arena_.allocate(sizeof(Term))) Term{};
    term->head = static_cast<int32_t>(~number);
    term->hash = static_cast<uint32_t>(hash_combine(1, ~number));
    term->size = term->weight = term->occurrences = 1;
    term->variable_mask = 1U << std::min(number, 31U);
    term->normal_date = term->full_date = UINT32_MAX;
    variables_.push_back(term);
  }
}

// A new term's slot is seldom in the processor's cache. But most new terms hold the youngest one,
// which shows that they are new without a look at the table.
Term* Bank::make(int32_t head, std::span<Term* const> arguments) {
  work_.spend(30);
  auto state = static_cast<uint64_t>(head) + 1;
  bool is_new = false;
  for (const Term* argument : arguments) {
    state = hash_append(state, argument->hash);
    is_new |= argument == youngest_;
  }
  const auto hash = static_cast<uint32_t>(hash_combine(state, 0));
  if (Term* known = is_new ? nullptr : find(head, arguments, hash)) return known;
  __builtin_prefetch(&table_[hash & (table_.size() - 1)]);
  Term* term = create(head, arguments, hash);
  Term*& place = unfiled_[count_ % unfiled_.size()];
  file(place);
  youngest_ = place = term;
  if (++count_ * 5 > table_.size() * 3) {
    file_all();
    rehash(table_.size() * 2);
  }
  return term;
}

inline Term* Bank::find(int32_t head, std::span<Term* const> arguments, uint32_t hash) const {
  const uintptr_t tag = tag_of(hash);
  const size_t mask = table_.size() - 1;
  for (size_t index = hash & mask; table_[index] != 0; index = (index + 1) & mask) {
    if ((table_[index] & ~kAddressMask) != tag) continue;
    if (is_application(term_at(table_[index]), head, arguments)) return term_at(table_[index]);
  }
  for (Term* term : unfiled_) {
    if (term != nullptr && term->hash == hash && is_application(term, head, arguments)) return term;
  }
  return nullptr;
}

// Moves a term, if there is one, from the ring to the table.
inline void Bank::file(Term*& term) {
  if (term == nullptr) return;
  const size_t mask = table_.size() - 1;
  size_t index = term->hash & mask;
  while (table_[index] != 0) index = (index + 1) & mask;
  table_[index] = reinterpret_cast<uintptr_t>(term) | tag_of(term->hash);
  term = nullptr;
}

void Bank::file_all() {
  for (Term*& term : unfiled_) file(term);
}

Term* Bank::create(int32_t head, std::span<Term* const> arguments, uint32_t hash) {
  work_.spend(90);
  Term* term = new (arena_.allocate(bytes_of(arguments.size()))) Term{};
  uint64_t size = 1;
  uint64_t weight = symbols_[head].weight;
  uint64_t occurrences = 0;
  auto** slot = reinterpret_cast<Term**>(term + 1);
  for (Term* argument : arguments) {
    *slot++ = argument;
    size += argument->size;
    weight += argument->weight;
    occurrences += argument->occurrences;
    term->variable_mask |= argument->variable_mask;
  }
  term->head = head;
  term->arity = arguments.size();
  term->is_equation = symbols_[head].is_equality;
  term->hash = hash;
  term->size = std::min<uint64_t>(size, kHugeSize);
  term->weight = std::min(weight, kHugeWeight);
  term->occurrences = std::min<uint64_t>(occurrences, kHugeSize);
  return term;
}

Term* Bank::equation(int32_t head, Term* one, Term* other) {
  return make(head, goes_first(one, other) ? std::array{one, other} : std::array{other, one});
}

Term* Bank::replace(Term* term, const Term* from, Term* to) {
  if (term == from) return to;
  if (term->size <= from->size || (from->variable_mask & ~term->variable_mask) != 0) return term;
  work_.spend(8);
  return map(term, [&](Term* argument) { return replace(argument, from, to); });
}

bool Bank::contains(const Term* term, const Term* part) {
  if (term == part) return true;
  if (term->size <= part->size || (part->variable_mask & ~term->variable_mask) != 0) return false;
  work_.spend(4);
  return std::ranges::any_of(term->arguments(),
                             [&](const Term* argument) { return contains(argument, part); });
}

void Bank::rehash(size_t slots) {
  std::vector<uintptr_t> fresh = large_table<uintptr_t>(slots);
  for (size_t old = 0; old < table_.size(); ++old) {
    if (old + kLookAhead < table_.size()) __builtin_prefetch(term_at(table_[old + kLookAhead]));
    if (table_[old] == 0) continue;
    work_.spend(10);
    size_t index = term_at(table_[old])->hash & (slots - 1);
    while (fresh[index] != 0) index = (index + 1) & (slots - 1);
    fresh[index] = table_[old];
  }
  table_ = std::move(fresh);
}

void Bank::mark(Term* term) {
  if (term->marked || term->is_variable()) return;
  work_.spend(30);
  term->marked = 1;
  for (Term* argument : term->arguments()) mark(argument);
}

void Bank::sweep() {
  ++sweeps_;
  file_all();
  youngest_ = nullptr;
  for (size_t index = 0; index < table_.size(); ++index) {
    if (index + kLookAhead < table_.size()) __builtin_prefetch(term_at(table_[index + kLookAhead]));
    uintptr_t& slot = table_[index];
    if (slot == 0) continue;
    work_.spend(30);
    Term* term = term_at(slot);
    if (term->marked || term->in_goal) {
      term->marked = 0;
    } else {
      arena_.release(term, bytes_of(term->arity));
      slot = 0;
      --count_;
    }
  }
  rehash(table_.size());
}

}  // namespace hammer::terms
