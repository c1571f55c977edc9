#include "prover/formulas/slips.hpp"

#include <algorithm>
#include <string>

#include "parsers/items.hpp"
#include "prover/formulas/walk.hpp"

namespace hammer::formulas {
namespace {

constexpr size_t kMostLoneSymbols = 64;
constexpr size_t kNoSlip = SIZE_MAX;

bool is_decimal_digit(char sign) { return sign >= '0' && sign <= '9'; }

bool is_number_name(std::string_view name) {
  return is_decimal_digit(name[0]) || name[0] == '-' || name[0] == '+';
}

// 0 if the names differ only in case and underscores, 1 for one wrong, missing, spare or swapped
// letter, and 2 for two adjacent ones in a long name.
size_t slip_size(std::string_view one, std::string_view other) {
  const std::string_view whole_one = one, whole_other = other;
  while (!one.empty() && !other.empty() && one.front() == other.front()) {
    one.remove_prefix(1);
    other.remove_prefix(1);
  }
  while (!one.empty() && !other.empty() && one.back() == other.back()) {
    one.remove_suffix(1);
    other.remove_suffix(1);
  }
  const size_t gap = std::max(one.size(), other.size());
  // Exporters tell symbols apart by numbering them.
  const auto numbered = [](std::string_view part) {
    return std::ranges::any_of(part, is_decimal_digit);
  };
  if (gap > 2 || numbered(one) || numbered(other)) return kNoSlip;
  const auto length = [](std::string_view name) {
    return std::ranges::count_if(name, parsers::is_word_character);
  };
  const auto [shorter, longer] = std::minmax({length(whole_one), length(whole_other)});
  if (shorter < 2 || longer < 3) return kNoSlip;
  const auto folded = [](std::string_view part) {
    std::string letters;
    for (const char sign : part) {
      if (sign != '_') letters += static_cast<char>(sign | ' ');
    }
    return letters;
  };
  if (folded(one) == folded(other)) return 0;
  const bool swapped =
      one.size() == other.size() && one.front() == other.back() && one.back() == other.front();
  if (gap == 1 || swapped) return 1;
  return shorter >= 6 ? 2 : kNoSlip;
}

// The symbols of an outline have no types, and some of them stand for types.
std::optional<typed::TypeId> type_behind(const Problem& problem, SymbolId symbol) {
  const typed::Signature& signature = problem.theory->signature;
  const auto number = signature.constant_names.find(problem.signature.name(symbol));
  if (!number) return std::nullopt;
  return signature.constants[*number].type;
}

bool have_one_type(const Problem& problem, SymbolId one, SymbolId other) {
  if (problem.theory) return type_behind(problem, one) == type_behind(problem, other);
  const Signature& signature = problem.signature;
  return signature.symbols[one].sort == signature.symbols[other].sort &&
         std::ranges::equal(signature.argument_sorts(one), signature.argument_sorts(other));
}

bool is_plain_constant(const Problem& problem, SymbolId id) {
  const Symbol& symbol = problem.signature.symbols[id];
  if (!problem.theory) return symbol.arity == 0 && symbol.sort != kBoolean;
  const typed::TypeId type = type_behind(problem, id).value_or(typed::kIndividualType);
  return type != typed::kBooleanType && !problem.theory->signature.types.is_function(type);
}

// By symbol. Children have smaller ids than their parents, so one pass downwards is enough.
std::vector<uint8_t> symbols_of_premises(const Problem& problem, const Control& control) {
  std::vector<uint8_t> used(problem.nodes.size());
  std::vector<uint8_t> symbols(problem.signature.symbols.size());
  for (const AnnotatedFormula& formula : problem.formulas) {
    if (!formula.to_be_proved()) used[formula.root] = 1;
  }
  for (NodeId id = problem.nodes.end(); id-- > 0;) {
    if (id % (1U << 16) == 0) control.poll();
    if (used[id] == 0) continue;
    if (has_symbol(problem.nodes[id])) symbols[problem.nodes[id].head] = 1;
    for (const NodeId child : problem.nodes.children(id)) used[child] = 1;
  }
  return symbols;
}

std::string_view nearest_name(const Problem& problem, SymbolId symbol,
                              std::span<const uint8_t> known) {
  const std::string_view name = problem.signature.name(symbol);
  std::pair<size_t, std::string_view> best{kNoSlip, ""};
  for (SymbolId other{0}; other < known.size(); ++other) {
    if (known[other] == 0) continue;
    const std::string_view candidate = problem.signature.name(other);
    const std::pair found{slip_size(name, candidate), candidate};
    if (found < best && have_one_type(problem, symbol, other)) best = found;
  }
  return best.second;
}

std::vector<LoneSymbol> find_lone_symbols(const Problem& problem, const Control& control) {
  const std::vector<uint8_t> known = symbols_of_premises(problem, control);
  std::vector<LoneSymbol> found;
  Numbering<NodeId> nodes;
  Numbering<SymbolId> seen;
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    if (!problem.formulas[index].to_be_proved()) continue;
    control.poll();
    const size_t earlier = nodes.ids().size();
    walk(problem.nodes, problem.formulas[index].root, nodes);
    for (const NodeId id : std::span(nodes.ids()).subspan(earlier)) {
      const Node& node = problem.nodes[id];
      if (!has_symbol(node) || known[node.head] != 0 || seen.find(node.symbol())) continue;
      seen.add(node.symbol());
      const std::string_view name = problem.signature.name(node.symbol());
      if (is_number_name(name) || name[0] == '$' || name[0] == '@') continue;
      if (problem.theory && !type_behind(problem, node.symbol())) continue;
      control.poll();
      found.push_back({index, name, is_plain_constant(problem, node.symbol()),
                       nearest_name(problem, node.symbol(), known)});
      if (found.size() == kMostLoneSymbols) return found;
    }
  }
  return found;
}

std::vector<std::pair<uint32_t, uint32_t>> formulas_at(const Problem& problem,
                                                       std::vector<Place> places) {
  std::vector<std::pair<uint32_t, uint32_t>> found;
  if (places.empty()) return found;
  std::ranges::sort(places);
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    const Origin& origin = problem.formulas[index].origin;
    const auto place = std::ranges::lower_bound(places, Place{origin.file, origin.begin});
    if (place != places.end() && *place < Place{origin.file, origin.end}) {
      found.emplace_back(index, place->second);
    }
  }
  std::ranges::stable_partition(
      found, [&](const auto& each) { return problem.formulas[each.first].to_be_proved(); });
  return found;
}

// By term: whether a function or a tuple is a variable, an argument or a side within it.
std::vector<uint8_t> terms_with_compound_values(const typed::Theory& theory) {
  using typed::TermKind;
  const typed::Types& types = theory.signature.types;
  const auto compound = [&](typed::TypeId type) {
    return types.is_function(type) || types.is_tuple(type);
  };
  std::vector<uint8_t> marks(theory.terms.size());
  for (uint32_t number = 0; number < marks.size(); ++number) {
    const typed::TermId id{number};
    const typed::Term term = theory.terms[id];
    bool marked = is_binder(term.kind) && compound(term.detail);
    for (uint32_t position = 0; position < term.arity && !marked; ++position) {
      const typed::TermId child = theory.terms.child(id, position);
      const bool is_head = term.kind == TermKind::application && position == 0;
      const bool is_value = !is_head && term.kind != TermKind::lambda;
      marked = marks[child] != 0 || (is_value && compound(theory.type_of(child)));
    }
    marks[number] = marked ? 1 : 0;
  }
  return marks;
}

template <class Test>
std::optional<Constructs::Use> first_use_of(const Problem& problem, Test test) {
  std::vector<uint32_t> witnesses(problem.nodes.size(), kNone);  // By node, a symbol within it.
  for (NodeId id{0}; id < problem.nodes.end(); ++id) {
    const Node& node = problem.nodes[id];
    if (has_symbol(node) && test(problem.signature.name(node.symbol()))) witnesses[id] = node.head;
    for (const NodeId child : problem.nodes.children(id)) {
      if (witnesses[id] == kNone) witnesses[id] = witnesses[child];
    }
  }
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    const uint32_t symbol = witnesses[problem.formulas[index].root];
    if (symbol != kNone) return {{index, problem.signature.name(SymbolId{symbol})}};
  }
  return std::nullopt;
}

}  // namespace

Slips find_slips(const Problem& problem, std::vector<Place> free_variables,
                 const Control& control) {
  Slips slips;
  slips.free_variables = formulas_at(problem, std::move(free_variables));
  size_t conjectures = 0;
  bool negated = false, only_clauses = true;
  std::vector<uint32_t> first_named(problem.formula_names.size(), kNone);
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    const AnnotatedFormula& formula = problem.formulas[index];
    negated = negated || formula.role == Role::negated_conjecture;
    only_clauses = only_clauses && formula.language == Language::cnf;
    if (formula.to_be_proved()) {
      ++conjectures;
      continue;
    }
    uint32_t& first = first_named[formula.origin.name];
    if (first == kNone) first = index;
    const AnnotatedFormula& earlier = problem.formulas[first];
    if (earlier.root != formula.root || earlier.typed.root != formula.typed.root) {
      slips.namesakes.emplace_back(first, index);
    }
  }
  slips.lacks_goal = conjectures == 0 && !negated && !only_clauses;
  if (conjectures > 0 && conjectures < problem.formulas.size()) {
    slips.lone_symbols = find_lone_symbols(problem, control);
  }
  return slips;
}

Constructs find_constructs(const Problem& problem) {
  Constructs found;
  found.number = first_use_of(problem, is_number_name);
  found.distinct_object = first_use_of(problem, [](auto name) { return name[0] == '"'; });
  if (!problem.theory) return found;
  const std::vector<uint8_t> marks = terms_with_compound_values(*problem.theory);
  for (auto index = static_cast<uint32_t>(problem.formulas.size()); index-- > 0;) {
    const AnnotatedFormula& formula = problem.formulas[index];
    if (marks[formula.typed.root] != 0) found.compound_value = index;
    if (formula.typed.type_variables > 0 && !formula.to_be_proved()) {
      found.polymorphic_premise = index;
    }
  }
  return found;
}

}  // namespace hammer::formulas
