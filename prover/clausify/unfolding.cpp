#include "prover/clausify/unfolding.hpp"

#include <set>

#include "prover/typed/numbers.hpp"

namespace hammer::clausify {
namespace {

constexpr int kRounds = 4;
constexpr double kLargestBody = 32;
// A body that repeats a variable makes nested terms grow exponentially. A round is given up if the
// clauses grow by more than this factor and this allowance.
constexpr double kGrowthFactor = 3;
constexpr double kGrowthAllowance = 500;

// By node, as trees.
std::vector<double> sizes_of(const cnf::ClauseSet& set, CancellationPoll& poll) {
  std::vector<double> sizes(set.nodes.size(), 1);
  for (uint32_t id = 0; id < sizes.size(); ++id) {
    poll.step();
    for (const uint32_t argument : set.arguments_of(id)) sizes[id] += sizes[argument];
  }
  return sizes;
}

double total_size(const cnf::ClauseSet& set, const std::vector<double>& sizes) {
  double total = 0;
  for (const cnf::InputClause& clause : set.clauses) {
    for (const cnf::InputLiteral& literal : clause.literals) total += sizes[literal.atom];
  }
  return total;
}

class Round {
 public:
  Round(const cnf::ClauseSet& set, CancellationPoll& poll)
      : old_(set),
        poll_(poll),
        sizes_(sizes_of(set, poll)),
        rules_(set.symbols.size()),
        fixed_(set.symbols.size()) {
    for (const cnf::DistinctList& list : set.distinct_lists) {
      for (const uint32_t constant : list.constants) fixed_[constant] = true;
    }
  }

  // Whether `result` and `record`, all but its `before`, are worth taking.
  bool run(cnf::ClauseSet& result, Unfolding& record) {
    for (uint32_t index = 0; index < old_.clauses.size(); ++index) {
      if (const auto side = adopt(old_.clauses[index])) {
        record.definitions.emplace_back(index, *side);
      } else {
        record.origins.push_back(index);
      }
    }
    if (record.definitions.empty()) return false;
    new_.sorts = old_.sorts;
    new_.symbols = old_.symbols;
    new_.complete = old_.complete;
    new_.distinct_lists = old_.distinct_lists;
    for (cnf::DistinctList& list : new_.distinct_lists) {
      list.sample = std::ranges::lower_bound(record.origins, list.sample) - record.origins.begin();
    }
    const std::vector<uint32_t> images = translate(record.origins);
    for (const uint32_t index : record.origins) {
      for (cnf::InputLiteral& literal : new_.clauses.emplace_back(old_.clauses[index]).literals) {
        literal.atom = images[literal.atom];
      }
    }
    result = std::move(new_);
    return total_size(result, sizes_of(result, poll_)) <=
           kGrowthFactor * total_size(old_, sizes_) + kGrowthAllowance;
  }

 private:
  struct Rule {
    uint32_t head = kNone;
    uint32_t body = kNone;
  };

  // The side of the head, if the clause becomes a rule. The goal's equations stay to guide a
  // search.
  std::optional<uint32_t> adopt(const cnf::InputClause& clause) {
    poll_.step();
    if (clause.goal || clause.literals.size() != 1 || !clause.literals[0].positive) return {};
    const uint32_t atom = clause.literals[0].atom;
    if (old_.symbols[old_.nodes[atom].head].kind != cnf::ClauseSymbolKind::equality) return {};
    const auto sides = old_.arguments_of(atom);
    for (const uint32_t side : {0, 1}) {
      if (add_rule(sides[side], sides[1 - side])) return side;
    }
    return {};
  }

  bool add_rule(uint32_t head, uint32_t body) {
    const int32_t symbol = old_.nodes[head].head;
    if (symbol < 0 || defined(symbol) || fixed_[symbol] || sizes_[body] > kLargestBody) {
      return false;
    }
    if (typed::is_interpreted(old_.symbols[symbol].name)) return false;
    std::set<int32_t> parameters;
    for (const uint32_t argument : old_.arguments_of(head)) {
      const int32_t each = old_.nodes[argument].head;
      if (each >= 0 || !parameters.insert(each).second) return false;
    }
    std::set<int32_t> variables;
    std::vector<int32_t> symbols;
    std::vector<uint32_t> parts{body};
    for (size_t next = 0; next < parts.size(); ++next) {
      const int32_t each = old_.nodes[parts[next]].head;
      if (each == symbol || defined(each)) return false;
      if (each < 0) variables.insert(each);
      if (each >= 0) symbols.push_back(each);
      std::ranges::copy(old_.arguments_of(parts[next]), std::back_inserter(parts));
    }
    // With fewer in the body, clauses would be left with gaps in the numbers of their variables.
    if (variables != parameters) return false;
    for (const int32_t each : symbols) fixed_[each] = true;
    rules_[symbol] = {head, body};
    return true;
  }

  [[nodiscard]] bool defined(int32_t head) const { return head >= 0 && rules_[head].head != kNone; }

  // By old node: the new one, for the nodes of these clauses.
  std::vector<uint32_t> translate(const std::vector<uint32_t>& clauses) {
    std::vector<uint32_t> images(old_.nodes.size(), kNone);
    for (const uint32_t index : clauses) {
      for (const cnf::InputLiteral& literal : old_.clauses[index].literals)
        images[literal.atom] = 0;
    }
    for (size_t id = images.size(); id-- > 0;) {
      if (images[id] == kNone) continue;
      for (const uint32_t argument : old_.arguments_of(id)) images[argument] = 0;
    }
    std::vector<uint32_t> arguments;
    for (uint32_t id = 0; id < images.size(); ++id) {
      if (images[id] == kNone) continue;
      poll_.step();
      arguments.clear();
      for (const uint32_t argument : old_.arguments_of(id)) arguments.push_back(images[argument]);
      const int32_t head = old_.nodes[id].head;
      images[id] = defined(head) ? instance(rules_[head].head, rules_[head].body, arguments)
                                 : add_node(head, arguments);
    }
    return images;
  }

  // Recurses no deeper than kLargestBody.
  uint32_t instance(uint32_t head, uint32_t part, const std::vector<uint32_t>& values) {
    const auto parameters = old_.arguments_of(head);
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (old_.nodes[parameters[i]].head == old_.nodes[part].head) return values[i];
    }
    std::vector<uint32_t> arguments;
    for (const uint32_t each : old_.arguments_of(part)) {
      arguments.push_back(instance(head, each, values));
    }
    return add_node(old_.nodes[part].head, arguments);
  }

  uint32_t add_node(int32_t head, const std::vector<uint32_t>& arguments) {
    new_.nodes.push_back({head, static_cast<uint32_t>(new_.arguments.size())});
    new_.arguments.insert(new_.arguments.end(), arguments.begin(), arguments.end());
    return static_cast<uint32_t>(new_.nodes.size() - 1);
  }

  const cnf::ClauseSet& old_;
  CancellationPoll& poll_;
  std::vector<double> sizes_;
  std::vector<Rule> rules_;  // By symbol.
  std::vector<bool> fixed_;  // By symbol: it is in a body or a list, and so is not unfolded.
  cnf::ClauseSet new_;
};

}  // namespace

cnf::ClauseSet unfold_definitions(cnf::ClauseSet set, CancellationPoll& poll) {
  for (int round = 0; round < kRounds; ++round) {
    cnf::ClauseSet next;
    Unfolding record;
    if (!Round(set, poll).run(next, record)) break;
    record.before = std::move(set);
    set = std::move(next);
    set.unfolding = std::make_shared<const Unfolding>(std::move(record));
  }
  return set;
}

}  // namespace hammer::clausify
