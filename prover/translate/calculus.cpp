#include "prover/translate/calculus.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <ranges>

namespace hammer::translate {
namespace {

// Smaller terms are quicker to transform again than to look up.
constexpr uint32_t kMemoizedSize = 24;
// Every pass recurses on the depth of terms, on a stack of 256 MB.
constexpr uint32_t kGreatestDepth = 50'000;
constexpr size_t kStepsPerTerm = 40;
constexpr size_t kPollInterval = 4096;
// A formula below the first size is written out as a tree. Above it, sharing is kept for subterms
// above the second.
constexpr uint32_t kLargeFormula = 2000;
constexpr uint32_t kLargeSubterm = 30;

}  // namespace

void Calculus::step(size_t work) {
  steps_ += work;
  if (steps_ < next_poll_) return;
  next_poll_ = steps_ + kPollInterval;
  if (control_ != nullptr) control_->poll();
  if (theory_.terms.size() > earlier_terms_ + most_terms_ || steps_ > kStepsPerTerm * most_terms_) {
    throw std::bad_alloc();
  }
}

TermId Calculus::make(TermKind kind, TypeId type, std::span<const TermId> parts, uint32_t head,
                      TypeId detail) {
  step(1 + parts.size() / 4);
  const TermId made = theory_.make(kind, type, parts, head, detail);
  if ((*this)[made].depth > kGreatestDepth) throw std::bad_alloc();
  return made;
}

Spine Calculus::spine(TermId id) const {
  if (kind_of(id) != TermKind::application) return {id, {}};
  std::vector<TermId> parts = children(id);
  parts.erase(parts.begin());
  return {child(id), std::move(parts)};
}

std::vector<TermId> Calculus::fresh_variables(std::span<const TypeId> types) {
  std::vector<TermId> variables;
  for (const TypeId type : types) variables.push_back(fresh_variable(type));
  return variables;
}

std::string Calculus::fresh_name(std::string name) const {
  const typed::Signature& names = theory_.signature;
  while (names.constant_names.find(name) || names.types.constructor_names.find(name)) name += '_';
  return name;
}

TermId Calculus::apply(TermId function, std::span<const TermId> arguments) {
  while (!arguments.empty() && kind_of(function) == TermKind::lambda) {
    size_t count = 0;
    for (; count < arguments.size() && kind_of(function) == TermKind::lambda; ++count) {
      function = child(function);
    }
    function = substitute(function, arguments.first(count));
    arguments = arguments.subspan(count);
  }
  if (arguments.empty()) return function;
  std::vector<TermId> parts{function};
  if (kind_of(function) == TermKind::application) parts = children(function);
  parts.insert(parts.end(), arguments.begin(), arguments.end());
  return make(TermKind::application, types().result(type_of(function), arguments.size()), parts);
}

TermId Calculus::binder(TermKind kind, TypeId variable, TermId body) {
  const Term inside = (*this)[body];
  if (kind != TermKind::lambda) {
    if (inside.kind == TermKind::truth || inside.kind == TermKind::falsity) return body;
    return make(kind, kBooleanType, std::span(&body, 1), 0, variable);
  }
  if (inside.kind == TermKind::application && child(body, inside.arity - 1) == bound(0, variable)) {
    std::vector<TermId> parts = children(body);
    parts.pop_back();
    const TermId function = theory_.application(parts);
    if (!(*this)[function].may_use_innermost(1)) return shift(function, -1);
  }
  return make(kind, types().function(variable, inside.type), std::span(&body, 1), 0, variable);
}

TermId Calculus::negation(TermId formula) {
  switch (kind_of(formula)) {
    case TermKind::truth:
      return truth_value(false);
    case TermKind::falsity:
      return truth_value(true);
    case TermKind::negation:
      return child(formula);
    default:
      return make(TermKind::negation, kBooleanType, std::span(&formula, 1));
  }
}

TermId Calculus::join(TermKind kind, std::span<const TermId> parts) {
  const TermId neutral = truth_value(kind == TermKind::conjunction);
  const TermId absorbing = truth_value(kind != TermKind::conjunction);
  std::vector<TermId> kept;
  for (const TermId part : parts) {
    if (part == absorbing) return absorbing;
    if (part != neutral) kept.push_back(part);
  }
  if (kept.empty()) return neutral;
  return kept.size() == 1 ? kept[0] : make(kind, kBooleanType, kept);
}

TermId Calculus::implication(TermId premise, TermId conclusion) {
  if (kind_of(premise) == TermKind::truth) return conclusion;
  if (kind_of(conclusion) == TermKind::falsity) return negation(premise);
  if (kind_of(premise) == TermKind::falsity || kind_of(conclusion) == TermKind::truth ||
      premise == conclusion) {
    return truth_value(true);
  }
  return make(TermKind::implication, kBooleanType, std::array{premise, conclusion});
}

TermId Calculus::equality(TermId left, TermId right) {
  if (left == right) return truth_value(true);
  for (const auto& [value, other] : {std::pair(left, right), std::pair(right, left)}) {
    if (kind_of(value) == TermKind::truth) return other;
    if (kind_of(value) == TermKind::falsity) return negation(other);
  }
  const typed::Type type = types()[type_of(left)];
  if (type.kind != typed::TypeKind::tuple) {
    return make(TermKind::equality, kBooleanType, std::array{left, right});
  }
  std::vector<TermId> parts;
  parts.reserve(type.arity);
  for (uint32_t position = 0; position < type.arity; ++position) {
    parts.push_back(equality(projection(position, left), projection(position, right)));
  }
  return join(TermKind::conjunction, parts);
}

TermId Calculus::pointwise_equality(TermId left, TermId right) {
  if (!is_function(left)) return equality(left, right);
  const TypeId domain = types().domain(type_of(left));
  const TermId variable = bound(0, domain);
  const TermId first = apply(shift(left, 1), variable);
  const TermId second = apply(shift(right, 1), variable);
  return binder(TermKind::forall, domain, pointwise_equality(first, second));
}

TermId Calculus::conditional(TermId condition, TermId first, TermId second) {
  if (kind_of(condition) == TermKind::truth) return first;
  if (kind_of(condition) == TermKind::falsity) return second;
  const TypeId type = type_of(first);
  if (type == kBooleanType) {
    return join(TermKind::conjunction,
                {implication(condition, first), implication(negation(condition), second)});
  }
  if (types().is_function(type)) {
    const TypeId domain = types().domain(type);
    const TermId variable = bound(0, domain);
    const std::array parts{shift(condition, 1), apply(shift(first, 1), variable),
                           apply(shift(second, 1), variable)};
    return binder(TermKind::lambda, domain, conditional(parts[0], parts[1], parts[2]));
  }
  if (!types().is_tuple(type)) {
    return make(TermKind::conditional, type, std::array{condition, first, second});
  }
  std::vector<TermId> parts;
  for (uint32_t position = 0; position < types()[type].arity; ++position) {
    const TermId component = projection(position, first);
    parts.push_back(conditional(condition, component, projection(position, second)));
  }
  return tuple(parts);
}

TermId Calculus::tuple(std::span<const TermId> parts) {
  std::vector<TypeId> components;
  for (const TermId part : parts) components.push_back(type_of(part));
  return make(TermKind::tuple, types().tuple(components), parts);
}

TermId Calculus::projection(uint32_t position, TermId tuple) {
  if (kind_of(tuple) == TermKind::tuple) return child(tuple, position);
  const TypeId type = types().child(type_of(tuple), position);
  return make(TermKind::projection, type, std::span(&tuple, 1), position);
}

TermId Calculus::combine(const Term& shape, TypeId detail, std::span<const TermId> parts) {
  switch (shape.kind) {
    case TermKind::application:
      return apply(parts[0], parts.subspan(1));
    case TermKind::lambda:
    case TermKind::forall:
    case TermKind::exists:
      return binder(shape.kind, detail, parts[0]);
    case TermKind::negation:
      return negation(parts[0]);
    case TermKind::conjunction:
    case TermKind::disjunction:
      return join(shape.kind, parts);
    case TermKind::implication:
      return implication(parts[0], parts[1]);
    case TermKind::equality:
      return equality(parts[0], parts[1]);
    case TermKind::conditional:
      return conditional(parts[0], parts[1], parts[2]);
    case TermKind::tuple:
      return tuple(parts);
    case TermKind::projection:
      return projection(shape.head, parts[0]);
    case TermKind::distinct:
      return distinct(parts);
    default:
      return make(shape.kind, shape.type, {}, shape.head, detail);
  }
}

TermId Calculus::import(const typed::Terms& source, TermId id, std::span<const TypeId> types) {
  TermMap memo;
  return import(source, id, types, memo);
}

TermId Calculus::import(const typed::Terms& source, TermId id, std::span<const TypeId> values,
                        TermMap& memo) {
  Term term = source[id];
  if (&source == &theory_.terms && (term.ground || values.empty())) return id;
  if (term.size >= kMemoizedSize && memo.contains(id)) return memo[id];
  std::vector<TermId> parts = source.children(id);
  for (TermId& part : parts) part = import(source, part, values, memo);
  if (parts.empty()) term.type = types().substitute(term.type, values);
  const TermId result = combine(term, types().substitute(term.detail, values), parts);
  if (term.size >= kMemoizedSize) memo[id] = result;
  return result;
}

// The change gets a subterm and the number of binders above it. It returns the subterm's image, or
// kNoTerm to have its children changed.
template <class Change>
TermId Calculus::transform(TermId id, uint32_t depth, Change& change,
                           std::unordered_map<uint64_t, TermId>& memo) {
  step();
  if (const TermId image = change(id, depth); image != kNoTerm) return image;
  const Term term = (*this)[id];
  const uint64_t key = uint64_t{depth} << 32U | id;
  if (term.size >= kMemoizedSize && memo.contains(key)) return memo[key];
  std::vector<TermId> parts = children(id);
  bool changed = false;
  for (TermId& part : parts) {
    const TermId image = transform(part, depth + (is_binder(term.kind) ? 1 : 0), change, memo);
    changed = changed || image != part;
    part = image;
  }
  const TermId result = changed ? combine(term, term.detail, parts) : id;
  if (term.size >= kMemoizedSize) memo[key] = result;
  return result;
}

template <class Change>
TermId Calculus::transform(TermId id, Change change) {
  std::unordered_map<uint64_t, TermId> memo;
  return transform(id, 0, change, memo);
}

TermId Calculus::shift(TermId id, int amount) {
  if (amount == 0 || (*this)[id].loose == 0) return id;
  return transform(id, [&](TermId part, uint32_t depth) {
    const Term term = (*this)[part];
    if (term.loose <= depth) return part;
    return term.kind == TermKind::bound ? bound(term.head + amount, term.type) : kNoTerm;
  });
}

TermId Calculus::map_loose(TermId id, const std::function<TermId(uint32_t, TypeId)>& value) {
  return transform(id, [&](TermId part, uint32_t depth) {
    const Term term = (*this)[part];
    if (term.loose <= depth) return part;
    if (term.kind != TermKind::bound) return kNoTerm;
    return shift(value(term.head - depth, term.type), static_cast<int>(depth));
  });
}

TermId Calculus::substitute(TermId body, std::span<const TermId> values) {
  const auto count = static_cast<uint32_t>(values.size());
  return map_loose(body, [&](uint32_t index, TypeId type) {
    return index < count ? values[count - 1 - index] : bound(index - count, type);
  });
}

TermId Calculus::replace(TermId id, const TermMap& values) {
  if (values.empty()) return id;
  return transform(id, [&](TermId part, uint32_t) {
    if ((*this)[part].arity > 0) return kNoTerm;
    const auto found = values.find(part);
    return found == values.end() ? part : found->second;
  });
}

TermId Calculus::abstract(TermKind kind, std::span<const TermId> variables, TermId body) {
  if (variables.empty()) return body;
  std::unordered_map<TermId, uint32_t> indexes;
  for (const TermId variable : std::views::reverse(variables)) {
    indexes.emplace(variable, static_cast<uint32_t>(indexes.size()));
  }
  body = transform(body, [&](TermId part, uint32_t depth) {
    if ((*this)[part].arity > 0) return kNoTerm;
    const auto found = indexes.find(part);
    return found == indexes.end() ? part : bound(found->second + depth, type_of(part));
  });
  for (const TermId variable : std::views::reverse(variables)) {
    body = binder(kind, type_of(variable), body);
  }
  return body;
}

void Calculus::walk(TermId root, const std::function<bool(TermId)>& visit) {
  std::unordered_set<TermId> seen;
  walk(root, seen, visit);
}

void Calculus::walk(TermId root, std::unordered_set<TermId>& seen,
                    const std::function<bool(TermId)>& visit) {
  step();
  if (!seen.insert(root).second || !visit(root)) return;
  for (uint32_t position = 0; position < (*this)[root].arity; ++position) {
    walk(child(root, position), seen, visit);
  }
}

std::vector<TermId> Calculus::constants_of(TermId root) {
  std::vector<TermId> found;
  walk(root, [&](TermId part) {
    if (kind_of(part) == TermKind::constant) found.push_back(part);
    return true;
  });
  return found;
}

std::vector<TermId> Calculus::free_variables(std::span<const TermId> roots) {
  std::vector<TermId> found;
  std::unordered_set<TermId> seen;
  for (const TermId root : roots) {
    walk(root, seen, [&](TermId part) {
      if (kind_of(part) == TermKind::free) found.push_back(part);
      return (*this)[part].has_free;
    });
  }
  return found;
}

std::vector<TermId> shared_subterms(Calculus& calculus, TermId root, SharingScope scope) {
  const bool closed = scope == SharingScope::closed_terms;
  if (calculus[root].size < kLargeFormula) return {};
  std::unordered_map<TermId, uint32_t> parents;
  calculus.walk(root, [&](TermId id) {
    const Term term = calculus[id];
    if (term.size <= kLargeSubterm ||
        (is_binder(term.kind) && scope == SharingScope::outside_binders))
      return false;
    for (const TermId part : calculus.children(id)) ++parents[part];
    return true;
  });
  std::vector<TermId> shared;
  for (const auto& [id, count] : parents) {
    const Term term = calculus[id];
    if (count > 1 && term.size > kLargeSubterm && !(closed && term.loose > 0)) shared.push_back(id);
  }
  std::ranges::sort(shared);  // Children are made before their parents.
  return shared;
}

}  // namespace hammer::translate
