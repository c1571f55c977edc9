#include "prover/finite/grounding.hpp"

#include <algorithm>
#include <tuple>

#include "prover/finite/symmetry.hpp"

namespace hammer::finite {
namespace {

using cnf::ClauseSymbolKind;

// In propositional clauses.
constexpr double kEagerInAll = 300'000;  // The clauses share it evenly, within the next two.
constexpr double kLeastEager = 300;
constexpr double kMostEager = 3000;
constexpr double kMostPerRound = 20'000;
constexpr size_t kBatchLiterals = 20'000;
// A clause that keeps failing gets more instances in each round.
constexpr double kFirstQuota = 2;
constexpr double kQuotaGrowth = 1.4;

}  // namespace

Grounding::Grounding(const SortedClauses& problem, std::vector<uint32_t> sizes,
                     std::span<const uint32_t> least, const Control& control)
    : problem_(problem),
      sizes_(std::move(sizes)),
      flattening_(problem, sizes_, least, work_),
      candidate_(problem, sizes_, work_) {
  work_.watch(&control);
}

bool Grounding::is(const Node& node, ClauseSymbolKind kind) const {
  return node.head >= 0 && problem_.symbols[node.head].kind == kind;
}

double Grounding::instance_cost(const Clause& clause) const {
  double cost = 1;
  for (const Node& node : clause.nodes) {
    double links = 1;
    for (const uint32_t argument : node.arguments) {
      if (clause.nodes[argument].head >= 0) links *= sizes_[clause.nodes[argument].sort];
    }
    if (links == 1 || is(node, ClauseSymbolKind::equality)) continue;
    cost += is(node, ClauseSymbolKind::function) ? links * sizes_[node.sort] : links;
  }
  return cost;
}

bool Grounding::ground() {
  const auto count = static_cast<double>(problem_.clauses.size() + 1);
  const double eager = std::clamp(kEagerInAll / count, kLeastEager, kMostEager);
  while (grounded_ < problem_.clauses.size()) {
    if (flattening_.output.size() > kBatchLiterals) return false;
    const Clause& clause = problem_.clauses[grounded_++];
    Elements bounds;
    double instances = 1;
    for (const uint32_t variable : clause.variables) {
      bounds.push_back(sizes_[clause.nodes[variable].sort]);
      instances *= bounds.back();
    }
    const double cost = instance_cost(clause);
    if (instances > 1 && instances * cost > eager) {
      lazy_.push_back({&clause, cost, kFirstQuota});
      continue;
    }
    Elements tuple(bounds.size());
    for (bool more = true; more; more = next_tuple(tuple, bounds)) instantiate(clause, tuple);
  }
  break_symmetries(problem_, sizes_, flattening_);
  return true;
}

std::vector<GroundTerm> Grounding::ground_arguments(const Node& node) {
  std::vector<GroundTerm> arguments;
  arguments.reserve(node.arguments.size());
  for (const uint32_t argument : node.arguments) arguments.push_back(terms_[argument]);
  return arguments;
}

SatLiteral Grounding::ground_literal(const Clause& clause, Literal literal) {
  const Node& atom = clause.nodes[literal.atom];
  const std::vector<GroundTerm> arguments = ground_arguments(atom);
  if (is(atom, ClauseSymbolKind::equality)) {
    return flattening_.equation(atom.sort, arguments[0], arguments[1], literal.positive);
  }
  return flattening_.atom(atom.head, arguments, literal.positive);
}

void Grounding::instantiate(const Clause& clause, std::span<const uint32_t> elements) {
  terms_.assign(clause.nodes.size(), 0);
  std::vector<SatLiteral> literals;
  bool is_certain = true;  // Whether the elements are in every model.
  for (size_t position = 0; position < elements.size(); ++position) {
    const uint32_t variable = clause.variables[position], sort = clause.nodes[variable].sort;
    terms_[variable] = element_term(elements[position]);
    const SatLiteral exists = flattening_.exists(sort, elements[position]);
    is_certain = is_certain && exists == kTrueLiteral;
    if (!problem_.sorts[sort].monotonic) literals.push_back(-exists);
  }

  // The later side of a unit equation can share the variables of the earlier one.
  uint32_t earlier = 0, later = 0;
  if (is_certain && clause.literals.size() == 1 && clause.literals[0].positive) {
    const Node& atom = clause.nodes[clause.literals[0].atom];
    if (is(atom, ClauseSymbolKind::equality)) {
      std::tie(earlier, later) = std::minmax(atom.arguments[0], atom.arguments[1]);
      if (clause.nodes[later].head < 0) std::swap(earlier, later);
    }
  }
  for (uint32_t id = 0; id < clause.nodes.size(); ++id) {
    const Node& node = clause.nodes[id];
    if (!is(node, ClauseSymbolKind::function)) continue;
    const auto equal_to =
        id == later && id != earlier ? std::optional(terms_[earlier]) : std::nullopt;
    terms_[id] = flattening_.term(node.head, ground_arguments(node), equal_to);
  }
  for (const Literal literal : clause.literals) {
    literals.push_back(ground_literal(clause, literal));
    if (literals.back() == kTrueLiteral) return;
  }
  flattening_.add(literals);
}

void Grounding::propose(std::span<const SatLiteral> model) {
  flattening_.read(model, candidate_);
  ranges_ = sizes_;
  for (uint32_t sort = 0; sort < ranges_.size(); ++sort) {
    while (!flattening_.is_true(flattening_.exists(sort, ranges_[sort] - 1))) --ranges_[sort];
  }
  refined_ = 0;
}

bool Grounding::refine(uint64_t nanoseconds) {
  const uint64_t deadline = work_.spent() + nanoseconds;
  for (; refined_ < lazy_.size(); ++refined_) {
    auto& [clause, cost, quota] = lazy_[refined_];
    const auto wanted = static_cast<size_t>(std::min(quota, 1 + kMostPerRound / cost));
    const auto violations = candidate_.violations(*clause, ranges_, wanted, deadline);
    if (!violations) return false;
    for (const Elements& elements : *violations) instantiate(*clause, elements);
    if (violations->size() == wanted) quota = std::min(quota * kQuotaGrowth, kMostPerRound);
  }
  return true;
}

}  // namespace hammer::finite
