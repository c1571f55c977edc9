#include "prover/finite/symmetry.hpp"

#include <algorithm>
#include <tuple>

namespace hammer::finite {
namespace {

// A row has at most this many terms more than its sort has elements. Later ones rule out little.
constexpr size_t kSpareRowLength = 24;

class Rows {
 public:
  Rows(std::span<const uint32_t> sizes, Flattening& flattening)
      : sizes_(sizes), flattening_(flattening), rows_(sizes.size()) {}

  // `mentioned` is how many elements of each sort may be arguments of this or an earlier term.
  [[nodiscard]] bool wants(uint32_t sort, uint32_t mentioned) const {
    return mentioned < sizes_[sort] && rows_[sort].size() < sizes_[sort] + kSpareRowLength;
  }

  void append(uint32_t sort, GroundTerm term, uint32_t mentioned) {
    std::vector<GroundTerm>& row = rows_[sort];
    if (std::ranges::find(row, term) != row.end()) return;
    std::vector<SatLiteral> clause;
    for (uint32_t value = mentioned + 1; value < sizes_[sort]; ++value) {
      clause = {-Flattening::has_value(term, value)};
      for (const GroundTerm other : row) clause.push_back(Flattening::has_value(other, value - 1));
      flattening_.add(clause);
    }
    // Even in a larger model this term has a small value, so it gives its sort no cause to grow.
    if (const size_t most = mentioned + row.size(); most < sizes_[sort]) {
      clause.clear();
      for (uint32_t value = 0; value <= most; ++value) {
        clause.push_back(Flattening::has_value(term, value));
      }
      flattening_.add(clause);
    }
    row.push_back(term);
  }

 private:
  std::span<const uint32_t> sizes_;
  Flattening& flattening_;
  std::vector<std::vector<GroundTerm>> rows_;  // By sort.
};

struct ClosedTerm {
  GroundTerm term;
  uint32_t sort;
  bool is_constant;
  int disequations = 0;  // In unit clauses. Terms that must differ use up the elements soonest.
  int occurrences = 0;
};

std::vector<ClosedTerm> closed_terms(const SortedClauses& problem, Flattening& flattening) {
  std::vector<ClosedTerm> found;
  std::unordered_map<uint64_t, size_t> positions;
  for (const Clause& clause : problem.clauses) {
    std::vector<GroundTerm> terms(clause.nodes.size());  // 0 for one with a variable.
    const bool denies = clause.literals.size() == 1 && !clause.literals[0].positive;
    for (uint32_t id = 0; id < clause.nodes.size(); ++id) {
      const auto& [head, sort, children] = clause.nodes[id];
      if (head < 0 || problem.symbols[head].kind != cnf::ClauseSymbolKind::function) continue;
      std::vector<GroundTerm> arguments;
      arguments.reserve(children.size());
      for (const uint32_t child : children) arguments.push_back(terms[child]);
      if (std::ranges::count(arguments, 0) > 0) continue;
      terms[id] = flattening.term(head, arguments);
      const uint64_t key = uint64_t{sort} << 32U | static_cast<uint32_t>(terms[id]);
      const auto [entry, is_new] = positions.emplace(key, found.size());
      if (is_new) found.push_back({terms[id], sort, arguments.empty()});
      ++found[entry->second].occurrences;
      const Node& atom = clause.nodes[clause.literals[0].atom];
      if (denies && problem.symbols[atom.head].kind == cnf::ClauseSymbolKind::equality) {
        found[entry->second].disequations +=
            static_cast<int>(std::ranges::count(atom.arguments, id));
      }
    }
  }
  std::ranges::stable_sort(found, std::greater{}, [](const ClosedTerm& each) {
    return std::tuple(each.is_constant, each.disequations, each.occurrences);
  });
  return found;
}

}  // namespace

void break_symmetries(const SortedClauses& problem, std::span<const uint32_t> sizes,
                      Flattening& flattening) {
  Rows rows(sizes, flattening);
  for (const ClosedTerm& each : closed_terms(problem, flattening)) {
    if (rows.wants(each.sort, 0)) rows.append(each.sort, each.term, 0);
  }
  const uint32_t largest = sizes.empty() ? 0 : std::ranges::max(sizes);
  for (uint32_t mentioned = 1; mentioned + 1 < largest; ++mentioned) {
    for (uint32_t number = 0; number < problem.symbols.size(); ++number) {
      const auto& [kind, sort, argument_sorts] = problem.symbols[number];
      if (kind != cnf::ClauseSymbolKind::function || argument_sorts.empty()) continue;
      Elements bounds, tuple(argument_sorts.size());
      for (const uint32_t each : argument_sorts) bounds.push_back(std::min(sizes[each], mentioned));
      for (bool more = true; more && rows.wants(sort, mentioned);
           more = next_tuple(tuple, bounds)) {
        std::vector<GroundTerm> arguments;
        for (const uint32_t element : tuple) arguments.push_back(element_term(element));
        rows.append(sort, flattening.term(number, arguments), mentioned);
      }
    }
  }
}

}  // namespace hammer::finite
