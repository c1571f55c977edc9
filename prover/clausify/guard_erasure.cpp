#include "prover/clausify/guard_erasure.hpp"

#include <algorithm>
#include <unordered_set>

#include "prover/clausify/unfolding.hpp"

namespace hammer::clausify {
namespace {

// Each round follows the typings one step further.
constexpr int kTypingRounds = 8;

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
    set_.nodes.push_back(
        {head < 0 ? ~next_variable_++ : head, static_cast<uint32_t>(set_.arguments.size())});
    set_.arguments.insert(set_.arguments.end(), arguments.begin(), arguments.end());
    return static_cast<uint32_t>(set_.nodes.size() - 1);
  }

  cnf::ClauseSet& set_;
  const std::map<uint32_t, std::vector<int32_t>>& values_;
  std::map<int32_t, uint32_t> variables_;
  std::map<uint32_t, uint32_t> copies_;
  int32_t next_variable_ = 0;
};

}  // namespace

GuardEraser::GuardEraser(const cnf::ClauseSet& set) : set_(set), roles_(cnf::find_roles(set)) {}

bool GuardEraser::has_guards() const {
  return std::ranges::count(roles_.roles, cnf::SymbolRole::guard) > 0;
}

GuardEraser::Erased GuardEraser::erased(const Options& options,
                                        std::span<const uint32_t> intact) const {
  std::vector<bool> stays(set_.clauses.size());
  for (const uint32_t index : intact) stays.at(index) = true;
  std::vector<Literals> chosen(set_.clauses.size());
  std::vector<std::vector<uint32_t>> typings(set_.symbols.size());  // By guard.
  std::vector<uint32_t> unread;
  for (uint32_t index = 0; index < chosen.size(); ++index) {
    const Literals& literals = set_.clauses[index].literals;
    if (is_typing(literals)) {
      for (const cnf::InputLiteral literal : literals) {
        if (literal.positive && is_guard(literal)) typings[head(literal.atom)].push_back(index);
      }
      continue;
    }
    if (stays[index] || equates_anything(literals, options.erase_extensionality) ||
        rests_on_guard(literals)) {
      if (options.erase_guards == GuardErasure::all && !stays[index]) continue;
    } else {
      std::ranges::remove_copy_if(literals, std::back_inserter(chosen[index]),
                                  [&](cnf::InputLiteral each) { return is_guard(each); });
    }
    if (chosen[index].empty()) chosen[index] = literals;
    unread.push_back(index);
  }
  while (!unread.empty()) {
    const uint32_t reader = unread.back();
    unread.pop_back();
    for (const cnf::InputLiteral literal : chosen[reader]) {
      if (literal.positive) continue;
      for (const uint32_t index : std::exchange(typings[head(literal.atom)], {})) {
        if (!chosen[index].empty()) continue;
        const Literals& literals = set_.clauses[index].literals;
        chosen[index] = stays[index] ? literals : erased_typing(literals);
        unread.push_back(index);
      }
    }
  }
  return taken(std::move(chosen));
}

cnf::ClauseSet GuardEraser::with_typings(std::span<const Instance> used) const {
  std::vector<Literals> chosen(set_.clauses.size());
  // The functions of the chosen clauses, and the guards that they assume.
  std::vector<bool> known(set_.symbols.size());
  const auto read = [&](uint32_t index) {
    for (const cnf::InputLiteral literal : set_.clauses.at(index).literals) {
      for (const int32_t symbol : heads_in(literal.atom)) {
        if (symbol >= 0 && !(literal.positive && symbol == head(literal.atom)))
          known[symbol] = true;
      }
    }
  };
  for (const Instance& instance : used) read(instance.first);
  bool grown = true;
  for (int round = 0; round < kTypingRounds && std::exchange(grown, false); ++round) {
    for (uint32_t index = 0; index < chosen.size(); ++index) {
      if (!chosen[index].empty() || !is_wanted(set_.clauses[index].literals, known)) continue;
      chosen[index] = set_.clauses[index].literals;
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

bool GuardEraser::is_guard(cnf::InputLiteral literal) const {
  return roles_[head(literal.atom)] == cnf::SymbolRole::guard;
}

bool GuardEraser::is_equation(cnf::InputLiteral literal) const {
  return set_.symbols[head(literal.atom)].kind == cnf::ClauseSymbolKind::equality;
}

bool GuardEraser::is_typing(const Literals& literals) const {
  return std::ranges::any_of(
      literals, [&](cnf::InputLiteral literal) { return literal.positive && is_guard(literal); });
}

// The term whose type the guard states.
uint32_t GuardEraser::subject(cnf::InputLiteral guard) const {
  return set_.arguments_of(guard.atom)[roles_.guarded[head(guard.atom)]];
}

GuardEraser::Heads GuardEraser::heads_in(uint32_t node) const {
  constexpr size_t kLongestScan = 64;  // Beyond it, shared nodes must not be visited twice.
  Heads heads;
  std::unordered_set<uint32_t> seen;
  for (std::vector<uint32_t> stack{node}; !stack.empty();) {
    const uint32_t next = stack.back();
    stack.pop_back();
    if (heads.size() >= kLongestScan && !seen.insert(next).second) continue;
    heads.push_back(head(next));
    std::ranges::copy(set_.arguments_of(next), std::back_inserter(stack));
  }
  std::ranges::sort(heads);
  heads.erase(std::ranges::unique(heads).begin(), heads.end());
  return heads;
}

// Whether a guarded variable is said to equal another term, and is bound by no other condition.
// With `claims_bind`, a positive literal that is no equation counts as a condition.
bool GuardEraser::equates_anything(const Literals& literals, bool claims_bind) const {
  Heads loose;
  for (const cnf::InputLiteral literal : literals) {
    if (!literal.positive || !is_equation(literal)) continue;
    const auto sides = set_.arguments_of(literal.atom);
    for (const size_t side : {0, 1}) {
      const int32_t variable = head(sides[side]);
      if (variable >= 0) continue;
      // In X = cons(first(X), rest(X)) the variable is no less loose for being on both sides.
      const Heads other = heads_in(sides[1 - side]);
      const bool has_witness = std::ranges::any_of(other, [&](int32_t symbol) {
        return symbol >= 0 && set_.symbols[symbol].origin == cnf::SymbolOrigin::skolem;
      });
      if (has_witness || !std::ranges::binary_search(other, variable)) loose.push_back(variable);
    }
  }
  if (loose.empty()) return false;
  Heads guarded;
  for (const cnf::InputLiteral literal : literals) {
    if (literal.positive && (!claims_bind || is_equation(literal))) continue;
    if (is_guard(literal)) {
      guarded.push_back(head(subject(literal)));
    } else if (set_.symbols[head(literal.atom)].origin == cnf::SymbolOrigin::input) {
      const bool says_little = is_equation(literal) || set_.arguments_of(literal.atom).size() == 1;
      for (const uint32_t argument : set_.arguments_of(literal.atom)) {
        if (says_little && head(argument) < 0) continue;
        const Heads bound = heads_in(argument);
        std::erase_if(loose, [&](int32_t each) { return std::ranges::binary_search(bound, each); });
      }
    }
  }
  return std::ranges::find_first_of(loose, guarded) != loose.end();
}

// Where propositions are types, a guard may be the only condition, as in t(X, P) => p(P), or say
// how two other variables are related, as reflect(P, B, X) does.
bool GuardEraser::rests_on_guard(const Literals& literals) const {
  std::map<int32_t, size_t> uses;  // By symbol or variable: the literals that have it.
  for (const cnf::InputLiteral literal : literals) {
    if (is_guard(literal)) continue;
    for (const int32_t each : heads_in(literal.atom)) ++uses[each];
  }
  const auto is_used = [&](int32_t each) { return each < 0 && uses.contains(each); };
  return std::ranges::any_of(literals, [&](cnf::InputLiteral literal) {
    if (!is_guard(literal)) return false;
    const Heads mentioned = heads_in(literal.atom);
    const int32_t variable = head(subject(literal));
    if (set_.arguments_of(literal.atom).size() > 2 && variable < 0 && !is_used(variable) &&
        std::ranges::any_of(mentioned, is_used)) {
      return true;
    }
    return std::ranges::any_of(literals, [&](cnf::InputLiteral claim) {
      if (roles_[head(claim.atom)] != cnf::SymbolRole::truth) return false;
      const int32_t proposition = head(set_.arguments_of(claim.atom)[0]);
      return proposition < 0 && uses.at(proposition) == 1 &&
             std::ranges::binary_search(mentioned, proposition);
    });
  });
}

// A term has its type whatever its arguments are. Only the guards that say which type are needed,
// as that of F is in mem(F, arr(A, B)) & mem(X, A) => mem(ap(F, X), B).
GuardEraser::Literals GuardEraser::erased_typing(const Literals& literals) const {
  const auto states = [&](cnf::InputLiteral each) { return each.positive && is_guard(each); };
  const cnf::InputLiteral stated = *std::ranges::find_if(literals, states);
  uint32_t function = subject(stated);
  if (head(function) < 0 || std::ranges::count_if(literals, states) > 1) return literals;
  const Heads inside = heads_in(function);
  const Heads in_type = heads_in(stated.atom);
  while (head(function) >= 0 && roles_[head(function)] == cnf::SymbolRole::apply) {
    function = set_.arguments_of(function)[0];
  }
  Literals left{stated};
  for (const cnf::InputLiteral literal : literals) {
    if (literal.positive || !is_guard(literal)) continue;
    const bool of_function = head(function) < 0 && head(subject(literal)) == head(function);
    if (of_function || std::ranges::any_of(heads_in(literal.atom), [&](int32_t each) {
          return each < 0 && std::ranges::binary_search(in_type, each) &&
                 !std::ranges::binary_search(inside, each);
        })) {
      left.push_back(literal);
    }
  }
  return left;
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
bool GuardEraser::is_wanted(const Literals& literals, const std::vector<bool>& known) const {
  if (const int32_t linked = linked_symbol(literals); linked >= 0) return known[linked];
  const auto is_known = [&](int32_t symbol) {
    return symbol < 0 || known[symbol] || roles_[symbol] == cnf::SymbolRole::apply;
  };
  const auto serves = [&](cnf::InputLiteral literal) {
    if (!literal.positive || !is_guard(literal) || !known[head(literal.atom)]) return false;
    const bool general = head(subject(literal)) < 0;
    return std::ranges::all_of(heads_in(general ? literal.atom : subject(literal)), is_known);
  };
  const auto has_new_witness = [&](cnf::InputLiteral literal) {
    return std::ranges::any_of(heads_in(literal.atom), [&](int32_t symbol) {
      return !is_known(symbol) && set_.symbols[symbol].origin == cnf::SymbolOrigin::skolem &&
             set_.symbols[symbol].arity() > 0;
    });
  };
  return std::ranges::any_of(literals, serves) && std::ranges::none_of(literals, has_new_witness);
}

// Takes the literals of each clause, and none for one that is left out.
GuardEraser::Erased GuardEraser::taken(std::vector<Literals> chosen) const {
  Erased part{set_, {}};
  cnf::ClauseSet& set = part.clauses;
  set.clauses.clear();
  set.complete = false;
  set.provenance.reset();
  set.unfolding.reset();
  for (const cnf::DistinctList& list : set.distinct_lists) {
    chosen[list.sample] = set_.clauses[list.sample].literals;
  }
  for (uint32_t index = 0; index < chosen.size(); ++index) {
    if (chosen[index].empty() && !set_.clauses[index].literals.empty()) continue;
    set.clauses.push_back(set_.clauses[index]);
    set.clauses.back().literals = std::move(chosen[index]);
    part.origins.push_back(index);
  }
  for (cnf::DistinctList& list : set.distinct_lists) {
    list.sample = std::ranges::lower_bound(part.origins, list.sample) - part.origins.begin();
  }
  return part;
}

}  // namespace hammer::clausify
