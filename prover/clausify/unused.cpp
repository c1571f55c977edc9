#include "prover/clausify/unused.hpp"

#include <array>

#include "prover/typed/numbers.hpp"

namespace hammer::clausify {
namespace {

class Remover {
 public:
  Remover(const Problem& problem, const premises::SymbolStatistics& statistics,
          std::vector<Part>& parts, CancellationPoll& poll)
      : problem_(problem),
        statistics_(statistics),
        parts_(parts),
        poll_(poll),
        counts_(parts.size()) {
    const Part& last = parts.back();
    uses_.resize(statistics.holders.size() + last.first_fresh + last.clauses->symbols.size());
    for (uint32_t part = 0; part < parts.size(); ++part) enter(part);
    // The conjectures are one part with the symbols of several formulas. They always hold these.
    for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
      if (!problem.formulas[index].to_be_proved()) continue;
      for (const SymbolId symbol : statistics.formulas[index].symbols) ++uses_[symbol].formulas;
    }
  }

  void run() {
    for (uint32_t symbol = 0; symbol < uses_.size(); ++symbol) revisit(symbol);
    while (!queue_.empty()) {
      const uint32_t symbol = queue_.back();
      queue_.pop_back();
      uses_[symbol].queued = false;
      examine(symbol);
    }
  }

 private:
  using BySign = std::array<uint32_t, 2>;

  struct LiteralPlace {
    uint32_t part, clause;
    bool positive;
    uint32_t next;
  };

  struct Uses {
    BySign literals{};      // Of a predicate, in kept clauses.
    uint32_t formulas = 0;  // That have the symbol and a kept clause.
    uint32_t first_occurrence = kNone;
    std::vector<uint32_t> definitions;
    bool queued = false;
  };

  struct PartCounts {
    uint32_t clauses = 0;
    BySign defined_literals{};
  };

  [[nodiscard]] const premises::FormulaFacts& facts(uint32_t part) const {
    return statistics_.formulas[parts_[part].formula];
  }
  [[nodiscard]] bool defines(uint32_t part, uint32_t symbol) const {
    return facts(part).defined[0] == symbol || facts(part).defined[1] == symbol;
  }

  template <class Visit>
  void for_predicates(uint32_t part, uint32_t clause, Visit visit) {
    const FormulaClauses& clauses = *parts_[part].clauses;
    for (const auto& [atom, positive] : clauses.literals_of(clauses.clauses[clause])) {
      poll_.step();
      const formulas::Node& node = clauses.terms[NodeId{atom}];
      if (node.kind != Kind::atom) continue;
      const bool fresh = node.head >= statistics_.holders.size();
      visit(node.head + (fresh ? parts_[part].first_fresh : 0), positive);
    }
  }

  void enter(uint32_t part) {
    PartCounts& counts = counts_[part];
    counts.clauses = static_cast<uint32_t>(parts_[part].kept.size());
    if (counts.clauses == 0) return;
    for (uint32_t clause = 0; clause < counts.clauses; ++clause) {
      for_predicates(part, clause, [&](uint32_t symbol, bool positive) {
        occurrences_.push_back({part, clause, positive, uses_[symbol].first_occurrence});
        uses_[symbol].first_occurrence = static_cast<uint32_t>(occurrences_.size() - 1);
        ++uses_[symbol].literals[positive];
        if (defines(part, symbol)) ++counts.defined_literals[positive];
      });
    }
    for (const SymbolId symbol : facts(part).symbols) ++uses_[symbol].formulas;
    for (const SymbolId symbol : facts(part).defined) {
      if (symbol != kNone) uses_[symbol].definitions.push_back(part);
    }
  }

  void examine(uint32_t symbol) {
    const Uses& uses = uses_[symbol];
    poll_.step(1 + uses.definitions.size());
    if (symbol < statistics_.holders.size() &&
        typed::is_interpreted(problem_.signature.symbol_names[symbol])) {
      return;
    }
    if (symbol < statistics_.holders.size() &&
        problem_.signature.symbols[symbol].kind != formulas::SymbolKind::predicate) {
      if (uses.formulas != 1) return;
      for (const uint32_t part : uses.definitions) {
        for (uint32_t clause = 0; clause < parts_[part].kept.size(); ++clause) remove(part, clause);
      }
      return;
    }
    for (const bool sign : {false, true}) {
      if (uses.literals[sign] > 0 && uses.literals[!sign] == 0)
        remove_literals(symbol, sign, kNone);
      for (const uint32_t part : uses.definitions) {
        const BySign& own = counts_[part].defined_literals;
        if (own[sign] > 0 && own[!sign] == uses.literals[!sign])
          remove_literals(symbol, sign, part);
      }
    }
  }

  // The clauses that have the predicate with this sign, in one part or, with kNone, in all.
  void remove_literals(uint32_t symbol, bool positive, uint32_t part) {
    for (uint32_t i = uses_[symbol].first_occurrence; i != kNone; i = occurrences_[i].next) {
      poll_.step();
      const LiteralPlace& occurrence = occurrences_[i];
      if (occurrence.positive == positive && (part == kNone || part == occurrence.part)) {
        remove(occurrence.part, occurrence.clause);
      }
    }
  }

  void remove(uint32_t part, uint32_t clause) {
    if (!parts_[part].kept[clause]) return;
    parts_[part].kept[clause] = false;
    for_predicates(part, clause, [&](uint32_t symbol, bool positive) {
      --uses_[symbol].literals[positive];
      if (defines(part, symbol)) --counts_[part].defined_literals[positive];
      revisit(symbol);
    });
    if (--counts_[part].clauses > 0) return;
    for (const SymbolId symbol : facts(part).symbols) {
      if (--uses_[symbol].formulas == 1) revisit(symbol);
    }
  }

  void revisit(uint32_t symbol) {
    if (!uses_[symbol].queued) queue_.push_back(symbol);
    uses_[symbol].queued = true;
  }

  const Problem& problem_;
  const premises::SymbolStatistics& statistics_;
  std::vector<Part>& parts_;
  CancellationPoll& poll_;
  std::vector<PartCounts> counts_;
  std::vector<Uses> uses_;  // The problem's symbols, then the fresh ones of each part.
  std::vector<LiteralPlace> occurrences_;
  std::vector<uint32_t> queue_;
};

}  // namespace

void remove_unused(const Problem& problem, const premises::SymbolStatistics& statistics,
                   std::vector<Part>& parts, CancellationPoll& poll) {
  if (!parts.empty()) Remover(problem, statistics, parts, poll).run();
}

}  // namespace hammer::clausify
