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
constexpr unsigned kRecentBits = 12;
constexpr size_t kLookAhead = 32;  // A pass over the table fetches terms this many slots early.
constexpr uint64_t kHugeWeight = 1U << 31U;

uintptr_t tag_of(uint32_t hash) { return uintptr_t{hash >> 16U} << kAddressBits; }
uint32_t parent_bit(uint32_t hash) { return 1U << (hash >> 27U); }
uintptr_t address_of(const Term* term) { return reinterpret_cast<uintptr_t>(term); }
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
    : arena_(arena), work_(work), table_(kFirstSlots), recent_(size_t{1} << kRecentBits) {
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

// Nearly all symbols have one to three arguments. Their first, middle and last stand for them all,
// which saves two loops whose ends the processor would often mispredict.
Term* Bank::make(int32_t head, std::span<Term* const> arguments) {
  work_.spend(30);
  const size_t arity = arguments.size();
  if (arity == 0) [[unlikely]]
    return find_or_create(head, arguments);
  const Term* first = arguments[0];
  const Term* middle = arguments[arity / 2];
  const Term* last = arguments[arity - 1];
  uint64_t key = address_of(first) + (address_of(middle) << 11U) + (address_of(last) << 22U) +
                 (static_cast<uint64_t>(head) << 44U);
  if (arity > 3) {
    for (const Term* argument : arguments) key = hash_append(key, address_of(argument));
  }
  key *= kGoldenRatio;
  uintptr_t& recent = recent_[key >> (64 - kRecentBits)];
  const uintptr_t tag = ((key << kRecentBits) & ~kAddressMask) | (kAddressMask + 1);  // Never 0.
  if (Term* term = term_at(recent);
      (recent & ~kAddressMask) == tag && term->head == head && term->argument(0) == first &&
      term->argument(arity / 2) == middle && term->argument(arity - 1) == last &&
      (arity <= 3 || is_application(term, head, arguments))) {
    return term;
  }
  Term* term = find_or_create(head, arguments);
  recent = address_of(term) | tag;
  return term;
}

// A new term's slot is seldom in the processor's cache. But mostly the filter of some argument
// shows that the term is new, without a look at the table.
[[gnu::noinline]] Term* Bank::find_or_create(int32_t head, std::span<Term* const> arguments) {
  auto state = static_cast<uint64_t>(head) + 1;
  uint32_t parents = UINT32_MAX;
  for (const Term* argument : arguments) {
    state = hash_append(state, argument->hash);
    parents &= argument->unit_date_or_parents;
  }
  const auto hash = static_cast<uint32_t>(hash_combine(state, 0));
  const bool is_new = (parents & parent_bit(hash)) == 0;
  if (Term* known = is_new ? nullptr : find(head, arguments, hash)) return known;
  __builtin_prefetch(&table_[hash & (table_.size() - 1)]);
  Term* term = create(head, arguments, hash);
  Term*& place = unfiled_[count_ % unfiled_.size()];
  file(place);
  place = term;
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
  table_[index] = address_of(term) | tag_of(term->hash);
  term = nullptr;
}

void Bank::file_all() {
  for (Term*& term : unfiled_) file(term);
}

inline Term* Bank::create(int32_t head, std::span<Term* const> arguments, uint32_t hash) {
  work_.spend(90);
  void* memory = arena_.allocate(bytes_of(arguments.size()));
  uint64_t size = 1;
  uint64_t weight = symbols_[head].weight;
  uint64_t occurrences = 0;
  uint32_t variable_mask = 0;
  auto** slot = reinterpret_cast<Term**>(static_cast<Term*>(memory) + 1);
  for (Term* argument : arguments) {
    *slot++ = argument;
    size += argument->size;
    weight += argument->weight;
    occurrences += argument->occurrences;
    variable_mask |= argument->variable_mask;
    argument->unit_date_or_parents |= parent_bit(hash);
  }
  return new (memory)
      Term{.head = head,
           .arity = static_cast<uint32_t>(arguments.size()),
           .is_equation = symbols_[head].is_equality,
           .hash = hash,
           .size = static_cast<uint32_t>(std::min<uint64_t>(size, kHugeSize)),
           .weight = static_cast<uint32_t>(std::min(weight, kHugeWeight)),
           .occurrences = static_cast<uint32_t>(std::min<uint64_t>(occurrences, kHugeSize)),
           .variable_mask = variable_mask};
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
  // Without the gaps, no branch depends on whether a slot is used, and each fetch ahead is of a
  // term.
  size_t count = 0;
  for (const uintptr_t slot : table_) {
    table_[count] = slot;
    count += slot != 0 ? 1 : 0;
  }
  for (size_t old = 0; old < count; ++old) {
    if (old + kLookAhead < count) __builtin_prefetch(&term_at(table_[old + kLookAhead])->hash);
    size_t index = term_at(table_[old])->hash & (slots - 1);
    while (fresh[index] != 0) index = (index + 1) & (slots - 1);
    fresh[index] = table_[old];
  }
  table_ = std::move(fresh);
  work_.spend(10 * count);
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
  std::ranges::fill(recent_, 0);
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
