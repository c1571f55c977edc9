#include "prover/clausify/miniscoping.hpp"

namespace hammer::clausify {
namespace {

// What lies deeper stays as it is. This bounds the recursion, and the length of a path in a proof.
constexpr size_t kDepthLimit = 100;
constexpr size_t kMoveLimit = 2000;

Kind dual(Kind quantifier) { return quantifier == Kind::forall ? Kind::exists : Kind::forall; }

bool can_be(Kind wanted, Kind quantifier, Polarity polarity) {
  return (polarity & polarity_of(quantifier == wanted)) != 0;
}

class Miniscoper {
 public:
  explicit Miniscoper(Formula& formula) : formula_(formula) {}

  Miniscoped run() {
    const NodeId root = visit(formula_.root, kPositive, Scope::outermost);
    return {root, std::move(moves_)};
  }

 private:
  enum class Scope : uint8_t { outermost, under_universal, moving };

  // A quantifier on its way in.
  struct Binder {
    Kind kind;
    uint32_t variable;
    size_t old_arity;  // Free variables where it started, or 0 if it is only ever universal.
  };

  NodeId visit(NodeId id, Polarity polarity, Scope scope) {
    const formulas::Node node = formula_[id];
    if (node.arity == 0 || path_.size() >= kDepthLimit) return id;
    if (is_quantifier(node.kind)) return visit_quantifier(id, polarity, scope);
    const size_t old_moves = moves_.size();
    std::vector<NodeId> parts = parts_of(id);
    for (uint32_t i = 0; i < parts.size(); ++i) {
      parts[i] =
          at(i, [&] { return visit(parts[i], child_polarity(node.kind, i, polarity), scope); });
    }
    return moves_.size() == old_moves ? id : formula_.make(node.kind, 0, parts);
  }

  NodeId visit_quantifier(NodeId id, Polarity polarity, Scope scope) {
    const formulas::Node node = formula_[id];
    const bool existential = can_be(Kind::exists, node.kind, polarity);
    Scope inner = scope;
    if (scope == Scope::under_universal && existential) inner = Scope::moving;
    if (scope == Scope::outermost && can_be(Kind::forall, node.kind, polarity)) {
      inner = Scope::under_universal;
    }
    const size_t old_moves = moves_.size();
    const size_t old_gains = gains_;
    const NodeId body = at(1, [&] { return visit(formula_.body(id), polarity, inner); });
    if (inner != Scope::moving) {
      return moves_.size() == old_moves ? id : formula_.make(node.kind, node.head, body);
    }
    const size_t arity = existential ? formula_.free_variables(id).size() : 0;
    const NodeId moved = push({node.kind, node.head, arity}, body);
    if (scope == Scope::moving || gains_ > old_gains) return moved;
    moves_.resize(old_moves);
    return id;
  }

  // The quantifier at the path, moved as far into its body as it goes.
  NodeId push(Binder binder, NodeId body) {
    if (path_.size() >= kDepthLimit || moves_.size() >= kMoveLimit) return settle(binder, body);
    if (!formula_.is_free(binder.variable, body)) {
      moves_.push_back(path_);
      return body;
    }
    const formulas::Node node = formula_[body];
    if (is_junction(node.kind)) return push_into_junction(binder, body);
    if (node.kind != binder.kind && node.kind != Kind::negation) return settle(binder, body);

    // Passing a negation or a like quantifier is worth a move only if another follows.
    moves_.push_back(path_);
    const size_t old_moves = moves_.size();
    const NodeId inner = at(node.kind == Kind::negation ? 0 : 1, [&] {
      return push(across(binder, node.kind, 0), formula_.body(body));
    });
    if (moves_.size() > old_moves) return formula_.make(node.kind, node.head, inner);
    moves_.pop_back();
    return formula_.make(binder.kind, binder.variable, body);
  }

  NodeId push_into_junction(Binder binder, NodeId body) {
    const Kind kind = formula_[body].kind;
    std::vector<NodeId> parts = parts_of(body);
    const auto holds = [&](NodeId part) { return formula_.is_free(binder.variable, part); };
    std::vector<NodeId> holders;
    std::ranges::copy_if(parts, std::back_inserter(holders), holds);
    if (holders.size() == 1 || (kind == Kind::conjunction) == (binder.kind == Kind::forall)) {
      moves_.push_back(path_);
      for (uint32_t i = 0; i < parts.size(); ++i) {
        if (holds(parts[i]))
          parts[i] = at(i, [&] { return push(across(binder, kind, i), parts[i]); });
      }
    } else if (holders.size() < parts.size()) {
      moves_.push_back(path_);
      *std::ranges::find_if(parts, holds) = settle(binder, formula_.make(kind, 0, holders));
      std::erase_if(parts, holds);
    } else {
      return settle(binder, body);
    }
    return formula_.make(kind, 0, parts);
  }

  NodeId settle(Binder binder, NodeId body) {
    const NodeId settled = formula_.make(binder.kind, binder.variable, body);
    if (binder.old_arity > 0 && formula_.free_variables(settled).size() < binder.old_arity)
      ++gains_;
    return settled;
  }

  static Binder across(Binder binder, Kind kind, size_t position) {
    if (flips_sign(kind, position)) binder.kind = dual(binder.kind);
    return binder;
  }

  template <class Work>
  NodeId at(uint32_t position, Work work) {
    path_.push_back(position);
    const NodeId result = work();
    path_.pop_back();
    return result;
  }

  // A copy: making a node moves the table.
  [[nodiscard]] std::vector<NodeId> parts_of(NodeId id) const {
    const auto children = formula_.children(id);
    return {children.begin(), children.end()};
  }

  Formula& formula_;
  std::vector<uint32_t> path_;
  std::vector<std::vector<uint32_t>> moves_;
  size_t gains_ = 0;
};

}  // namespace

Miniscoped miniscope(Formula& formula) { return Miniscoper(formula).run(); }

}  // namespace hammer::clausify
