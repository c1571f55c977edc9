#include "prover/finite/candidate.hpp"

#include <new>

namespace hammer::finite {
namespace {

constexpr uint64_t kLargestDenseTable = 1U << 14U;
constexpr uint64_t kNodeNanoseconds = 7;
// After its first violation, a search looks for more only this long.
constexpr uint64_t kGleaningNanoseconds = 300'000;
constexpr uint64_t kEveryVariable = ~uint64_t{0};

}  // namespace

// Backtracking with backjumping, so that unrelated variables do not multiply each other's work.
class Candidate::Search {
 public:
  Search(const Candidate& candidate, const Clause& clause, std::span<const uint32_t> ranges,
         size_t quota, uint64_t deadline)
      : candidate_(candidate),
        clause_(clause),
        ranges_(ranges),
        quota_(quota),
        deadline_(deadline),
        values_(clause.nodes.size()) {}

  std::optional<std::vector<Elements>> run() {
    extend(0);
    if (stopped_ && found_.empty()) return std::nullopt;
    return std::move(found_);
  }

 private:
  // The first `bound` variables have values. Returns those of them that the outcome rests on.
  uint64_t extend(size_t bound) {
    for (const Test& test : clause_.tests[bound]) {
      if (holds(test)) return test.variables;
    }
    if (bound == clause_.variables.size()) {
      record();
      return kEveryVariable;
    }
    const uint32_t variable = clause_.variables[bound];
    uint64_t blamed = 0;
    for (uint32_t value = 0; value < ranges_[clause_.nodes[variable].sort]; ++value) {
      stopped_ = stopped_ || candidate_.work_.spent() > deadline_;
      if (stopped_) return kEveryVariable;
      values_[variable] = value;
      const uint64_t reason = extend(bound + 1);
      if ((reason & variable_bit(bound)) == 0) return reason;
      blamed |= reason;
    }
    return blamed;
  }

  bool holds(const Test& test) {
    candidate_.work_.spend(kNodeNanoseconds * (test.nodes.size() + 1));
    for (const uint32_t id : test.nodes) {
      const Node& node = clause_.nodes[id];
      if (candidate_.problem_.symbols[node.head].kind == cnf::ClauseSymbolKind::equality) {
        values_[id] = values_[node.arguments[0]] == values_[node.arguments[1]] ? 1 : 0;
        continue;
      }
      const Table& table = candidate_.tables_[node.head];
      uint64_t index = 0;
      for (size_t i = 0; i < node.arguments.size(); ++i) {
        index += table.strides[i] * values_[node.arguments[i]];
      }
      values_[id] = table.at(index);
    }
    return (values_[test.literal.atom] != 0) == test.literal.positive;
  }

  void record() {
    if (found_.empty()) deadline_ = candidate_.work_.spent() + kGleaningNanoseconds;
    Elements& elements = found_.emplace_back();
    for (const uint32_t variable : clause_.variables) elements.push_back(values_[variable]);
    stopped_ = found_.size() >= quota_;
  }

  const Candidate& candidate_;
  const Clause& clause_;
  std::span<const uint32_t> ranges_;
  size_t quota_;
  uint64_t deadline_;
  Elements values_;  // By node.
  std::vector<Elements> found_;
  bool stopped_ = false;
};

Candidate::Candidate(const SortedClauses& problem, std::span<const uint32_t> sizes,
                     WorkCounter& work)
    : problem_(problem), work_(work) {
  for (const Symbol& symbol : problem.symbols) {
    Table& table = tables_.emplace_back();
    uint64_t entries = 1;
    for (const uint32_t sort : symbol.argument_sorts) {
      table.strides.push_back(entries);
      if (__builtin_mul_overflow(entries, sizes[sort], &entries)) throw std::bad_alloc();
    }
    if (entries <= kLargestDenseTable) table.dense.resize(entries);
    work.spend(100 + table.dense.size());
  }
}

uint64_t Candidate::Table::index(std::span<const uint32_t> arguments) const {
  uint64_t sum = 0;
  for (size_t i = 0; i < arguments.size(); ++i) sum += strides[i] * arguments[i];
  return sum;
}

uint32_t Candidate::Table::at(uint64_t index) const {
  if (!dense.empty()) return dense[index];
  const auto found = sparse.find(index);
  return found == sparse.end() ? 0 : found->second;
}

void Candidate::set(uint32_t symbol, std::span<const uint32_t> arguments, uint32_t value) {
  Table& table = tables_[symbol];
  const uint64_t index = table.index(arguments);
  (table.dense.empty() ? table.sparse[index] : table.dense[index]) = value;
}

uint32_t Candidate::get(uint32_t symbol, std::span<const uint32_t> arguments) const {
  return tables_[symbol].at(tables_[symbol].index(arguments));
}

std::optional<std::vector<Elements>> Candidate::violations(const Clause& clause,
                                                           std::span<const uint32_t> ranges,
                                                           size_t quota, uint64_t deadline) {
  return Search(*this, clause, ranges, quota, deadline).run();
}

}  // namespace hammer::finite
