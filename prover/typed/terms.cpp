#include "prover/typed/terms.hpp"

#include <algorithm>

namespace hammer::typed {

TermId Terms::make(const Types& types, TermKind kind, TypeId type, std::span<const TermId> children,
                   uint32_t head, TypeId detail) {
  uint64_t hash = hash_append(hash_append(head, type), detail * 32 + static_cast<uint64_t>(kind));
  for (const TermId child : children) hash = hash_append(hash, child);
  const uint32_t fresh = size();
  const uint32_t id = ids_.intern(hash_combine(hash, 0), fresh, [&](uint32_t old) {
    const Term& term = terms_[old];
    return term.kind == kind && term.head == head && term.type == type && term.detail == detail &&
           std::ranges::equal(children, std::span(children_).subspan(term.first_child, term.arity));
  });
  if (id != fresh) return TermId{id};

  constexpr uint64_t kHighestBit = uint64_t{1} << 63;
  Term term{};
  term.kind = kind;
  term.ground = types[type].ground && types[detail].ground;
  term.has_free = kind == TermKind::free;
  term.type = type;
  term.head = head;
  term.detail = detail;
  term.first_child = static_cast<uint32_t>(children_.size());
  term.arity = static_cast<uint32_t>(children.size());
  term.size = 1;
  if (kind == TermKind::bound) {
    term.loose = head + 1;
    term.loose_bits = uint64_t{1} << std::min<uint32_t>(head, 63);
  }
  for (const TermId child : children) {
    const Term& part = terms_[child];
    term.ground = term.ground && part.ground;
    term.has_free = term.has_free || part.has_free;
    term.size = std::min(term.size + part.size, kLargestCountedSize);
    term.depth = std::max(term.depth, part.depth + 1);
    term.loose = std::max(term.loose, part.loose);
    term.loose_bits |= part.loose_bits;
    children_.push_back(child);
  }
  if (is_binder(kind) && term.loose > 0) {
    --term.loose;
    term.loose_bits = (term.loose_bits >> 1U) | (term.loose > 63 ? kHighestBit : 0);
  }
  terms_.push_back(term);
  return TermId{id};
}

}  // namespace hammer::typed
