#include "prover/guidance/columns.hpp"

#include "prover/base/packed.hpp"
#include "prover/guidance/measures.hpp"

namespace hammer::guidance {

Columns::Columns(std::string_view file, uint64_t hash_base) : hash_base_(hash_base) {
  constexpr size_t kMostColumns = 500'000;
  const auto codes = unpack<uint64_t>(file, "the columns");
  if (codes.size() > kMostColumns) throw std::invalid_argument("it has over 500000 columns");
  std::vector<uint32_t> hashed;
  for (const uint64_t code : codes) {
    const auto space = static_cast<Space>(code >> kKeyBits);
    const uint64_t key = code & kKeyMask;
    const auto column = static_cast<uint32_t>(fixed_.size());
    fixed_.push_back(space == Space::conjecture || space == Space::problem);
    if (space <= Space::conjecture) {
      hashed.push_back(column);
    } else if (space == Space::proof_state ||
               (space < Space::proof_state && key < measure::kCount)) {
      sources_[code >> kKeyBits].push_back({static_cast<uint32_t>(key), column});
    } else {
      throw std::invalid_argument("a column stands for no feature");
    }
  }
  place_mask_ = std::bit_ceil(hashed.size() * 5 / 2 + 16) - 1;
  for (int tries = 0; tries < 100; ++tries, salt_ = stored_scramble(salt_ + 1)) {
    table_.assign(place_mask_ + 1, 0);
    const auto inserts = [&](uint32_t column) { return insert(codes[column - 1], column); };
    if (std::ranges::all_of(hashed, inserts)) return;
  }
  throw std::invalid_argument("two columns stand for one feature");
}

bool Columns::insert(uint64_t code, uint32_t column) {
  uint64_t entry = (hash_of(code) & ~kColumnMask) | column;
  size_t at = place(entry, 0);
  if ((table_[at] ^ entry) <= kColumnMask || (table_[place(entry, 1)] ^ entry) <= kColumnMask) {
    return false;
  }
  for (int moves = 0; moves < 200; ++moves) {
    std::swap(entry, table_[at]);
    if (entry == 0) return true;
    at = place(entry, at == place(entry, 0) ? 1 : 0);
  }
  return false;
}

}  // namespace hammer::guidance
