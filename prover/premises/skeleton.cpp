#include "prover/premises/skeleton.hpp"

#include "prover/formulas/polarity.hpp"

namespace hammer::premises {

using formulas::Kind;

namespace {

constexpr size_t kNodesReadForRoles = 12'000;
constexpr uint32_t kLongestApplication = 16;  // Each link of a chain copies the ones before it.

}  // namespace

// It recurses, as the reader limits the depth of typed terms.
class Skeleton::TypedReader {
 public:
  TypedReader(const typed::Theory& theory, Skeleton& skeleton, CancellationPoll& poll)
      : theory_(theory),
        skeleton_(skeleton),
        poll_(poll),
        first_constructor_(kBuiltIns + static_cast<uint32_t>(theory.signature.constants.size())),
        made_(theory.terms.size(), kNone) {
    skeleton.symbol_count =
        first_constructor_ + static_cast<uint32_t>(theory.signature.types.constructor_names.size());
    skeleton.guards_.resize(skeleton.symbol_count);
    for (uint32_t number = 0; number < theory.signature.constants.size(); ++number) {
      const typed::Constant& constant = theory.signature.constants[number];
      skeleton.guards_[kBuiltIns + number] =
          constant.type_arity > 0 && constant.type == typed::kBooleanType;  // A type class.
    }
  }

  uint32_t term(typed::TermId id) {
    if (made_[id] == kNone) made_[id] = convert(id);
    return made_[id];
  }

 private:
  using TermKind = typed::TermKind;
  static constexpr uint32_t kFirstTypeVariable = uint32_t{1} << 30;

  uint32_t convert(typed::TermId id) {
    poll_.step();
    const typed::Term whole = theory_.terms[id];
    if (whole.kind == TermKind::bound) return skeleton_.add(Kind::variable, whole.head, {});
    const bool applied = whole.kind == TermKind::application;
    const typed::Term function = applied ? theory_.terms[theory_.terms.child(id)] : whole;
    const bool named = function.kind == TermKind::constant;
    std::vector<uint32_t> parts;
    if (named) add_types(function.detail, parts);
    for (uint32_t position = applied && named ? 1 : 0; position < whole.arity; ++position) {
      parts.push_back(term(theory_.terms.child(id, position)));
    }
    if (const auto kind = connective(id)) return skeleton_.add(*kind, 0, parts);
    uint32_t head = whole.kind == TermKind::lambda ? kLambda : kOther;
    if (function.kind == TermKind::bound) head = kAppliedVariable;
    if (named) head = kBuiltIns + function.head;
    const bool is_formula = whole.type == typed::kBooleanType;
    return skeleton_.add(is_formula ? Kind::atom : Kind::application, head, parts);
  }

  [[nodiscard]] std::optional<Kind> connective(typed::TermId id) const {
    switch (theory_.terms[id].kind) {
      case TermKind::forall:
        return Kind::forall;
      case TermKind::exists:
        return Kind::exists;
      case TermKind::truth:
        return Kind::truth;
      case TermKind::falsity:
        return Kind::falsity;
      case TermKind::negation:
        return Kind::negation;
      case TermKind::conjunction:
        return Kind::conjunction;
      case TermKind::disjunction:
        return Kind::disjunction;
      case TermKind::implication:
        return Kind::implication;
      case TermKind::equality:
        return theory_.type_of(theory_.terms.child(id)) == typed::kBooleanType ? Kind::equivalence
                                                                               : Kind::equality;
      default:
        return std::nullopt;
    }
  }

  void add_types(typed::TypeId parent, std::vector<uint32_t>& parts) {
    const typed::Types& types = theory_.signature.types;
    for (uint32_t position = 0; position < types[parent].arity; ++position) {
      const typed::TypeId id = types.child(parent, position);
      if (id >= made_types_.size()) made_types_.resize(id + 1, kNone);
      if (made_types_[id] == kNone) made_types_[id] = convert(id);
      parts.push_back(made_types_[id]);
    }
  }

  uint32_t convert(typed::TypeId id) {
    poll_.step();
    const typed::Type type = theory_.signature.types[id];
    if (type.kind == typed::TypeKind::variable) {
      return skeleton_.add(Kind::variable, kFirstTypeVariable + type.head, {});
    }
    std::vector<uint32_t> parts;
    add_types(id, parts);
    uint32_t head = type.kind == typed::TypeKind::function ? kArrow : kOther;
    if (type.kind == typed::TypeKind::constructor) head = first_constructor_ + type.head;
    if (id == typed::kBooleanType) head = kBoolean;
    return skeleton_.add(Kind::application, head, parts);
  }

  const typed::Theory& theory_;
  Skeleton& skeleton_;
  CancellationPoll& poll_;
  uint32_t first_constructor_;
  std::vector<uint32_t> made_;  // By term.
  std::vector<uint32_t> made_types_;
};

Skeleton::Skeleton(const formulas::Problem& problem, CancellationPoll& poll, Encodings encodings) {
  if (!problem.theory) {
    const bool undone = encodings == Encodings::undone;
    read_first_order(
        problem, undone ? formulas::find_roles(problem, kNodesReadForRoles) : cnf::SymbolRoles{},
        poll);
    return;
  }
  TypedReader reader(*problem.theory, *this, poll);
  for (const auto& formula : problem.formulas) roots.push_back(reader.term(formula.typed.root));
}

void Skeleton::read_first_order(const formulas::Problem& problem, const cnf::SymbolRoles& roles,
                                CancellationPoll& poll) {
  using cnf::SymbolRole;
  symbol_count += static_cast<uint32_t>(problem.signature.symbols.size());
  applicative = roles.applicative;
  guards_.resize(symbol_count);
  for (uint32_t symbol = kBuiltIns; symbol < symbol_count; ++symbol) {
    guards_[symbol] = roles[symbol - kBuiltIns] == SymbolRole::guard;
  }
  nodes_.reserve(problem.nodes.size());
  std::vector<uint32_t> parts;
  for (NodeId id{0}; id < problem.nodes.size(); ++id) {
    poll.step();
    const formulas::Node& node = problem.nodes[id];
    auto below = problem.nodes.children(id);
    if (formulas::is_quantifier(node.kind)) below = below.last(1);
    parts.assign(below.begin(), below.end());
    const bool named = node.kind == Kind::application || node.kind == Kind::atom;
    uint32_t head = named ? kBuiltIns + node.head : node.head;
    const SymbolRole role = named ? roles[node.head] : SymbolRole::plain;
    if (role == SymbolRole::apply || role == SymbolRole::truth) {
      const Node function = nodes_[parts[0]];
      if (function.is_variable()) {
        head = kAppliedVariable;
      } else if (function.arity < kLongestApplication) {
        const auto earlier = children(parts[0]);
        parts.insert(parts.erase(parts.begin()), earlier.begin(), earlier.end());
        head = function.head;
      }
    }
    add(node.kind, head, parts);
  }
  for (const auto& formula : problem.formulas) roots.push_back(formula.root);
}

uint32_t Skeleton::add(Kind kind, uint32_t head, std::span<const uint32_t> children) {
  nodes_.push_back({kind, head, static_cast<uint32_t>(children_.size()),
                    static_cast<uint32_t>(children.size())});
  for (const uint32_t child : children) children_.push_back(child);
  return size() - 1;
}

}  // namespace hammer::premises
