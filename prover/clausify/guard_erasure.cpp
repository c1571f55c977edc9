#include "prover/clausify/guard_erasure.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace hammer::clausify {

GuardEraser::GuardEraser(const cnf::ClauseSet& set) : set_(set), roles_(cnf::find_roles(set)) {
  clear_relations();
}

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
  const std::vector<bool> unsafe = need_guards(options);
  for (uint32_t index = 0; index < chosen.size(); ++index) {
    const Literals& literals = set_.clauses[index].literals;
    if (is_typing(literals)) {
      for (const cnf::InputLiteral literal : literals) {
        if (literal.positive && is_guard(literal)) typings[head(literal.atom)].push_back(index);
      }
      continue;
    }
    if (stays[index] || unsafe[index]) {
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

// The f of ap(ap(f, a), b).
uint32_t GuardEraser::function_in(uint32_t term) const {
  while (head(term) >= 0 && roles_[head(term)] == cnf::SymbolRole::apply) {
    term = set_.arguments_of(term)[0];
  }
  return term;
}

// A variable has one type. So a predicate is no guard if it is mostly assumed of variables that
// have another guard too, as is an inductive relation whose rules look like typings.
void GuardEraser::clear_relations() {
  std::vector<int32_t> alone(set_.symbols.size());  // Less the times in company.
  for (const cnf::InputClause& clause : set_.clauses) {
    std::map<int32_t, std::set<int32_t>> guards;  // By variable.
    for (const cnf::InputLiteral literal : clause.literals) {
      if (literal.positive || !is_guard(literal) || head(subject(literal)) >= 0) continue;
      guards[head(subject(literal))].insert(head(literal.atom));
    }
    for (const auto& [variable, symbols] : guards) {
      for (const int32_t symbol : symbols) alone[symbol] += symbols.size() == 1 ? 1 : -1;
    }
  }
  for (size_t symbol = 0; symbol < alone.size(); ++symbol) {
    if (alone[symbol] < 0) roles_.roles[symbol] = cnf::SymbolRole::plain;
  }
}

// By clause: whether it is plainly false without its guards. Where a function is defined by cases,
// only some clauses say what the cases are, but the others imply it.
std::vector<bool> GuardEraser::need_guards(const Options& options) const {
  std::vector<bool> unsafe(set_.clauses.size());
  std::unordered_set<uint32_t> with_cases;  // Formulas.
  for (size_t index = 0; index < unsafe.size(); ++index) {
    const cnf::InputClause& clause = set_.clauses[index];
    if (is_typing(clause.literals)) continue;
    const bool equates = equates_anything(clause.literals, options.erase_extensionality);
    if (equates && !clause.goal) with_cases.insert(clause.formula);
    unsafe[index] =
        equates || holds_of_anything(clause.literals) || rests_on_guard(clause.literals);
  }
  for (size_t index = 0; index < unsafe.size(); ++index) {
    const cnf::InputClause& clause = set_.clauses[index];
    if (with_cases.contains(clause.formula) &&
        std::ranges::count(clause.literals, true, &cnf::InputLiteral::positive) > 1 &&
        std::ranges::any_of(clause.literals, [&](auto each) { return is_guard(each); })) {
      unsafe[index] = true;
    }
  }
  return unsafe;
}

// Whether a guarded variable, or its application, is said to equal another term, and is bound by no
// other condition. An equation between other terms counts as one: X = 0 | div(X, X) = 1 is a lemma,
// and lists no cases. With `claims_bind`, so does a positive literal that is no equation.
bool GuardEraser::equates_anything(const Literals& literals, bool claims_bind) const {
  Heads loose;
  for (const cnf::InputLiteral literal : literals) {
    if (!literal.positive || !is_equation(literal)) continue;
    const auto sides = set_.arguments_of(literal.atom);
    for (const size_t side : {0, 1}) {
      const int32_t variable = head(function_in(sides[side]));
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
  const Heads equated = loose;
  const auto is_case = [&](cnf::InputLiteral equation) {
    return std::ranges::any_of(set_.arguments_of(equation.atom), [&](uint32_t side) {
      return std::ranges::count(equated, head(function_in(side))) > 0;
    });
  };
  Heads guarded;
  for (const cnf::InputLiteral literal : literals) {
    if (literal.positive && (is_equation(literal) ? is_case(literal) : !claims_bind)) continue;
    if (is_guard(literal)) {
      for (const uint32_t each : set_.arguments_of(literal.atom)) guarded.push_back(head(each));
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

// Whether all that would be left is one literal whose arguments are different variables.
bool GuardEraser::holds_of_anything(const Literals& literals) const {
  const auto is_claim = [&](cnf::InputLiteral literal) { return !is_guard(literal); };
  if (literals.size() < 2 || std::ranges::count_if(literals, is_claim) != 1) return false;
  const uint32_t atom = std::ranges::find_if(literals, is_claim)->atom;
  const Heads heads = heads_in(atom);
  const size_t arity = set_.arguments_of(atom).size();
  return arity > 0 && heads.size() == arity + 1 && heads[arity - 1] < 0;
}

// Where propositions are types, a guard may be the only condition, as in t(X, P) => p(P), or say
// how two other variables are related, as reflect(P, B, X) does.
bool GuardEraser::rests_on_guard(const Literals& literals) const {
  std::map<int32_t, size_t> uses;  // By symbol or variable: the literals that have it.
  size_t claims = 0;
  for (const cnf::InputLiteral literal : literals) {
    if (is_guard(literal)) continue;
    ++claims;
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
      const uint32_t stated = set_.arguments_of(claim.atom)[0];
      const int32_t proposition = head(claims == 1 ? function_in(stated) : stated);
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
  if (head(subject(stated)) < 0 || std::ranges::count_if(literals, states) > 1) return literals;
  const uint32_t function = function_in(subject(stated));
  const Heads inside = heads_in(subject(stated));
  const Heads in_type = heads_in(stated.atom);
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
