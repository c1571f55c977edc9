// The part of GuardEraser that puts guards back, and gathers the typings that can prove them.
#include <algorithm>

#include "prover/clausify/guard_erasure.hpp"
#include "prover/clausify/unfolding.hpp"

namespace hammer::clausify {
namespace {

// Each round follows the typings one step further.
constexpr int kTypingRounds = 12;

// Adds an instance's terms to a set. Its variables are numbered as they come.
class InstanceWriter {
 public:
  InstanceWriter(cnf::ClauseSet& set, const GuardEraser::Instance& instance)
      : set_(set), values_(instance.second) {}

  uint32_t copy(uint32_t node) {
    const int32_t head = set_.nodes[node].head;
    if (head < 0) {
      const auto [image, is_new] = variables_.try_emplace(head);
      if (!is_new) return image->second;
      const auto value = values_.find(~head);
      size_t place = 0;
      return image->second = value == values_.end() ? add(-1, {}) : build(value->second, place);
    }
    if (const auto known = copies_.find(node); known != copies_.end()) return known->second;
    const auto old = set_.arguments_of(node);
    std::vector<uint32_t> arguments(old.begin(), old.end());
    for (uint32_t& argument : arguments) argument = copy(argument);
    return copies_[node] = add(head, arguments);
  }

 private:
  uint32_t build(const std::vector<int32_t>& heads, size_t& place) {
    const int32_t head = heads.at(place++);
    std::vector<uint32_t> arguments(head < 0 ? 0 : set_.symbols.at(head).arity());
    for (uint32_t& argument : arguments) argument = build(heads, place);
    return add(head, arguments);
  }

  uint32_t add(int32_t head, const std::vector<uint32_t>& arguments) {
    return set_.add_node(head < 0 ? ~next_variable_++ : head, arguments);
  }

  cnf::ClauseSet& set_;
  const std::map<uint32_t, std::vector<int32_t>>& values_;
  std::map<int32_t, uint32_t> variables_;
  std::map<uint32_t, uint32_t> copies_;
  int32_t next_variable_ = 0;
};

}  // namespace

cnf::ClauseSet GuardEraser::with_typings(std::span<const Instance> used, bool subtyping) const {
  std::vector<Literals> chosen(set_.clauses.size());
  // The functions of the chosen clauses, and the guards that they assume.
  std::vector<bool> known(set_.symbols.size());
  std::vector<bool> stated(set_.symbols.size());  // The predicates that they conclude.
  const auto read = [&](uint32_t index) {
    for (const cnf::InputLiteral literal : set_.clauses.at(index).literals) {
      if (literal.positive) stated[head(literal.atom)] = true;
      for (const int32_t symbol : heads_in(literal.atom)) {
        if (symbol >= 0 && !(literal.positive && symbol == head(literal.atom)))
          known[symbol] = true;
      }
    }
  };
  for (const Instance& instance : used) read(instance.first);
  const std::vector<bool> assumed = known;
  bool grown = true;
  for (int round = 0; round < kTypingRounds && std::exchange(grown, false); ++round) {
    for (uint32_t index = 0; index < chosen.size(); ++index) {
      const Literals& literals = set_.clauses[index].literals;
      if (!chosen[index].empty() || !is_wanted(literals, known, stated)) continue;
      if (has_new_witness(literals, known) && !(subtyping && is_wanted(literals, assumed, stated)))
        continue;
      chosen[index] = literals;
      read(index);
      grown = true;
    }
  }
  Erased part = taken(std::move(chosen));
  for (const Instance& instance : used) {
    InstanceWriter writer(part.clauses, instance);
    cnf::InputClause clause = set_.clauses[instance.first];
    for (cnf::InputLiteral& literal : clause.literals) literal.atom = writer.copy(literal.atom);
    part.clauses.clauses.push_back(std::move(clause));
    part.origins.push_back(instance.first);
  }
  part.clauses.unfolding =
      std::make_shared<const Unfolding>(Unfolding{set_, {}, std::move(part.origins)});
  return std::move(part.clauses);
}

// The f of a clause ap(ap(c, X), Y) = f(X, Y), by which f has the type of c. Otherwise -1.
int32_t GuardEraser::linked_symbol(const Literals& literals) const {
  if (literals.size() != 1 || !literals[0].positive || !is_equation(literals[0])) return -1;
  const auto sides = set_.arguments_of(literals[0].atom);
  for (const size_t side : {0, 1}) {
    const auto arguments = set_.arguments_of(sides[side]);
    uint32_t applied = sides[1 - side];
    size_t left = arguments.size();
    for (; left > 0 && roles_[head(applied)] == cnf::SymbolRole::apply; --left) {
      const auto parts = set_.arguments_of(applied);
      if (head(parts[1]) >= 0 || head(parts[1]) != head(arguments[left - 1])) break;
      applied = parts[0];
    }
    if (left == 0 && !arguments.empty()) return head(sides[side]);
  }
  return -1;
}

// Whether a clause can help to prove a known guard of a term that is made of known symbols.
bool GuardEraser::is_wanted(const Literals& literals, const std::vector<bool>& known,
                            const std::vector<bool>& stated) const {
  if (const int32_t linked = linked_symbol(literals); linked >= 0) return known[linked];
  const auto is_known = [&](int32_t symbol) {
    return symbol < 0 || known[symbol] || roles_[symbol] == cnf::SymbolRole::apply;
  };
  const auto serves = [&](cnf::InputLiteral literal) {
    if (!literal.positive || !is_guard(literal)) return false;
    const uint32_t term = subject(literal);
    if (head(term) >= 0 && set_.arguments_of(term).empty()) return is_known(head(term));
    // What a function of some type returns matters only once a function is said to have that type.
    const int32_t function = head(function_in(term));
    const auto of_function = std::ranges::find_if(literals, [&](cnf::InputLiteral each) {
      return !each.positive && is_guard(each) && head(subject(each)) == function;
    });
    if (head(term) >= 0 && function < 0 && of_function != literals.end()) {
      return stated[head(of_function->atom)] && std::ranges::all_of(heads_in(term), is_known);
    }
    if (!known[head(literal.atom)]) return false;
    return std::ranges::all_of(heads_in(head(term) < 0 ? literal.atom : term), is_known);
  };
  return std::ranges::any_of(literals, serves);
}

bool GuardEraser::has_new_witness(const Literals& literals, const std::vector<bool>& known) const {
  return std::ranges::any_of(literals, [&](cnf::InputLiteral literal) {
    return std::ranges::any_of(heads_in(literal.atom), [&](int32_t symbol) {
      return symbol >= 0 && !known[symbol] && set_.symbols[symbol].arity() > 0 &&
             set_.symbols[symbol].origin == cnf::SymbolOrigin::skolem;
    });
  });
}

}  // namespace hammer::clausify
