#include "prover/finite/flattening.hpp"

#include <algorithm>
#include <new>

namespace hammer::finite {
namespace {

constexpr uint32_t kLargestPairwise = 12;
constexpr double kMostLinks = 300;
constexpr SatLiteral kMostSatVariables = 1 << 26;
// These include handing the clause to the solver.
constexpr uint64_t kClauseNanoseconds = 900;
constexpr uint64_t kVariableNanoseconds = 200;
constexpr uint64_t kLookupNanoseconds = 60;

// What a name stands for. With the symbol or the sort, it starts the name's key.
enum class Named : uint8_t { term, atom, negated_atom, equation, disequation };

uint32_t tag_of(Named kind, uint32_t number) { return number << 3U | static_cast<uint32_t>(kind); }

bool are_elements(std::span<const GroundTerm> terms) {
  return std::ranges::all_of(terms, [](GroundTerm term) { return term < 0; });
}

}  // namespace

bool next_tuple(Elements& tuple, std::span<const uint32_t> bounds) {
  for (size_t position = tuple.size(); position-- > 0;) {
    if (++tuple[position] < bounds[position]) return true;
    tuple[position] = 0;
  }
  return false;
}

Flattening::Flattening(const SortedClauses& problem, std::span<const uint32_t> sizes,
                       std::span<const uint32_t> least, WorkCounter& work)
    : output{kTrueLiteral, 0}, problem_(problem), sizes_(sizes), work_(work) {
  variable_count += static_cast<SatLiteral>(sizes.size());
  existing_.resize(least.size());
  for (size_t sort = 0; sort < sizes.size(); ++sort) {
    const auto [declared, monotonic] = problem.sorts[sort];
    std::vector<SatLiteral>& chain = existing_.at(declared);
    while (!monotonic && chain.size() < sizes[sort]) {
      chain.push_back(chain.size() < least[declared] ? kTrueLiteral : ++variable_count);
      if (chain.size() > 1) add({-chain.back(), chain[chain.size() - 2]});
    }
  }
}

SatLiteral Flattening::has_value(GroundTerm term, uint32_t element) {
  if (term < 0) return term == element_term(element) ? kTrueLiteral : -kTrueLiteral;
  return term - static_cast<SatLiteral>(element);
}

SatLiteral Flattening::exists(uint32_t sort, uint32_t element) const {
  const std::vector<SatLiteral>& chain = existing_[problem_.sorts[sort].declared];
  return chain.empty() ? kTrueLiteral : chain.at(element);
}

void Flattening::add(std::span<const SatLiteral> clause) {
  if (std::ranges::find(clause, kTrueLiteral) != clause.end()) return;
  work_.spend(kClauseNanoseconds);
  const size_t start = output.size();
  for (const SatLiteral literal : clause) {
    if (literal != -kTrueLiteral) output.push_back(literal);
  }
  if (output.size() == start) output.push_back(-kTrueLiteral);
  output.push_back(0);
  ++clause_count;
}

// It is 0 for a new name. The reference stays valid.
int32_t& Flattening::name_of(uint32_t tag, std::span<const GroundTerm> arguments) {
  work_.spend(kLookupNanoseconds);
  std::u32string key(1, static_cast<char32_t>(tag));
  for (const GroundTerm argument : arguments) key += static_cast<char32_t>(argument);
  return names_[key];
}

bool Flattening::is_predicate(uint32_t symbol) const {
  return problem_.symbols[symbol].kind == cnf::ClauseSymbolKind::predicate;
}

GroundTerm Flattening::new_term(uint32_t sort) {
  const uint32_t size = sizes_[sort];
  if (variable_count > kMostSatVariables) throw std::bad_alloc();
  work_.spend(kVariableNanoseconds * size);
  const GroundTerm term = variable_count += static_cast<SatLiteral>(size);
  std::vector<SatLiteral> total{-assumption(sort)};
  for (uint32_t element = 0; element < size; ++element) {
    total.push_back(has_value(term, element));
    add({-total.back(), exists(sort, element)});
  }
  add(total);
  at_most_one(term, size);
  return term;
}

void Flattening::at_most_one(GroundTerm term, uint32_t size) {
  SatLiteral earlier = -kTrueLiteral;  // Whether the value is below `element`.
  for (uint32_t element = 0; element < size; ++element) {
    const SatLiteral here = has_value(term, element);
    if (size <= kLargestPairwise) {
      for (uint32_t other = 0; other < element; ++other) add({-here, -has_value(term, other)});
      continue;
    }
    const SatLiteral so_far = ++variable_count;
    add({-earlier, -here});
    add({-earlier, so_far});
    add({-here, so_far});
    earlier = so_far;
  }
}

GroundTerm Flattening::term(uint32_t symbol, std::span<const GroundTerm> arguments,
                            std::optional<GroundTerm> equal_to) {
  GroundTerm& name = name_of(tag_of(Named::term, symbol), arguments);
  if (name == 0) {
    name = equal_to ? *equal_to : new_term(problem_.symbols[symbol].sort);
    define({symbol, {arguments.begin(), arguments.end()}, name});
  }
  return name;
}

// The solver tries a variable at false first, so relations start out empty.
SatLiteral Flattening::cell_atom(uint32_t symbol, std::span<const GroundTerm> elements) {
  SatLiteral& name = name_of(tag_of(Named::atom, symbol), elements);
  if (name == 0) {
    name = ++variable_count;
    define({symbol, {elements.begin(), elements.end()}, name});
  }
  return name;
}

SatLiteral Flattening::atom(uint32_t symbol, std::span<const GroundTerm> arguments, bool positive) {
  if (are_elements(arguments)) return cell_atom(symbol, arguments) * (positive ? 1 : -1);
  SatLiteral& name =
      name_of(tag_of(positive ? Named::atom : Named::negated_atom, symbol), arguments);
  if (name == 0) {
    name = positive ? ++variable_count : -++variable_count;
    define({symbol, {arguments.begin(), arguments.end()}, name, positive});
  }
  return name;
}

SatLiteral Flattening::equation(uint32_t sort, GroundTerm left, GroundTerm right, bool positive) {
  const int sign = positive ? 1 : -1;
  if (left == right) return sign * kTrueLiteral;
  if (left > right) std::swap(left, right);
  if (left < 0) return sign * has_value(right, ~left);
  const GroundTerm sides[] = {left, right};
  SatLiteral& name = name_of(tag_of(positive ? Named::equation : Named::disequation, sort), sides);
  if (name != 0) return name;
  name = ++variable_count;
  for (uint32_t element = 0; element < sizes_[sort]; ++element) {
    add({-name, -has_value(left, element), sign * has_value(right, element)});
    if (positive) add({-name, has_value(left, element), -has_value(right, element)});
  }
  return name;
}

void Flattening::define(Application application) {
  if (are_elements(application.arguments)) {
    cells_.push_back(std::move(application));
    return;
  }
  Elements bounds;
  double links = 1;
  for (const uint32_t sort : problem_.symbols[application.symbol].argument_sorts) {
    bounds.push_back(application.arguments[bounds.size()] < 0 ? 1 : sizes_[sort]);
    links *= bounds.back();
  }
  if (links > kMostLinks) {
    postponed_.push_back(std::move(application));
    return;
  }
  Elements tuple(bounds.size());
  for (bool more = true; more; more = next_tuple(tuple, bounds)) link(application, tuple);
}

// `elements` has the values of the arguments that are not elements themselves.
void Flattening::link(const Application& application, std::span<const uint32_t> elements) {
  const auto& [symbol, arguments, name, positive] = application;
  std::vector<GroundTerm> place = arguments;
  std::vector<SatLiteral> clause;
  for (size_t position = 0; position < place.size(); ++position) {
    if (place[position] < 0) continue;
    clause.push_back(-has_value(place[position], elements[position]));
    place[position] = element_term(elements[position]);
  }
  const size_t conditions = clause.size();
  clause.resize(conditions + 2);
  if (is_predicate(symbol)) {
    clause[conditions] = -name;
    clause.back() = cell_atom(symbol, place) * (positive ? 1 : -1);
    add(clause);
    return;
  }
  const GroundTerm cell = term(symbol, place);
  for (uint32_t value = 0; cell != name && value < sizes_[problem_.symbols[symbol].sort]; ++value) {
    if (name < 0 && name != element_term(value)) continue;
    // Where the term's value is known, one clause says that the cell has it.
    clause[conditions] = -has_value(name < 0 ? name : cell, value);
    clause.back() = has_value(name < 0 ? cell : name, value);
    add(clause);
  }
}

// A variable that is in no clause may be missing from the model.
bool Flattening::is_true(SatLiteral literal) const {
  return model_[std::abs(literal)] == (literal > 0);
}

uint32_t Flattening::value_of(GroundTerm term, uint32_t sort) const {
  if (term < 0) return ~term;
  uint32_t element = 0;
  while (element + 1 < sizes_[sort] && !is_true(has_value(term, element))) ++element;
  return element;
}

void Flattening::evaluate_arguments(const Application& application, Elements& elements) const {
  work_.spend(kLookupNanoseconds);
  elements.clear();
  for (const uint32_t sort : problem_.symbols[application.symbol].argument_sorts) {
    elements.push_back(value_of(application.arguments[elements.size()], sort));
  }
}

void Flattening::read(std::span<const SatLiteral> model, Candidate& candidate) {
  model_.assign(variable_count + 1, false);
  for (const SatLiteral literal : model) model_.at(std::abs(literal)) = literal > 0;
  const auto value_named = [&](const Application& each) -> uint32_t {
    if (is_predicate(each.symbol)) return is_true(each.name) ? 1 : 0;
    return value_of(each.name, problem_.symbols[each.symbol].sort);
  };
  Elements elements;
  for (const Application& cell : cells_) {
    evaluate_arguments(cell, elements);
    candidate.set(cell.symbol, elements, value_named(cell));
  }
  for (const Application& each : postponed_) {
    evaluate_arguments(each, elements);
    const uint32_t named = value_named(each), actual = candidate.get(each.symbol, elements);
    const bool broken =
        is_predicate(each.symbol) ? named != 0 && (actual != 0) != each.positive : named != actual;
    if (broken) link(each, elements);
  }
}

}  // namespace hammer::finite
