#include "prover/clausify/assembly.hpp"

#include <map>
#include <set>

namespace hammer::clausify {
namespace {

std::string unused_prefix(const formulas::Signature& signature, const std::string& stem) {
  std::set<size_t> taken;  // Numbers of underscores after the stem.
  for (const NameTable* names : {&signature.symbol_names, &signature.sort_names}) {
    for (uint32_t id = 0; id < names->size(); ++id) {
      const std::string_view name = (*names)[id];
      if (!name.starts_with(stem)) continue;
      const size_t digits = name.find_first_not_of('_', stem.size());
      if (digits != name.npos && name.find_first_not_of("0123456789", digits) == name.npos) {
        taken.insert(digits - stem.size());
      }
    }
  }
  size_t underscores = 0;
  while (taken.contains(underscores)) ++underscores;
  return stem + std::string(underscores, '_');
}

class Assembler {
 public:
  Assembler(Provenance provenance, const premises::SymbolStatistics& statistics,
            std::span<const uint8_t> levels, CancellationPoll& poll)
      : provenance_(std::make_shared<Provenance>(std::move(provenance))),
        problem_(*provenance_->problem),
        statistics_(statistics),
        levels_(levels),
        poll_(poll),
        input_symbols_(statistics.holders.size(), kNone),
        equalities_(problem_.signature.sort_names.size(), kNone),
        sorts_(equalities_.size(), kNone) {
    sort(formulas::kIndividual);
  }

  cnf::ClauseSet run(std::span<const uint32_t> selected) {
    for (uint32_t part = 0; part < provenance_->parts.size(); ++part) add_part(part);
    add_distinct_objects(selected);
    set_.provenance = provenance_;
    return std::move(set_);
  }

 private:
  void add_part(uint32_t index) {
    const Part& part = provenance_->parts[index];
    const FormulaClauses& source = *part.clauses;
    copy_terms(part);
    auto list = source.distinct_lists.begin();
    for (uint32_t i = 0; i < part.kept.size(); ++i) {
      // A sample has no predicate and is no definition, so it is always kept.
      if (list != source.distinct_lists.end() && list->sample == i) add_list((list++)->constants);
      if (!part.kept[i]) continue;
      const formulas::AnnotatedFormula& formula = problem_.formulas[part.formula];
      const auto literals = source.literals_of(source.clauses[i]);
      poll_.step(literals.size());
      cnf::InputClause clause{{literals.begin(), literals.end()},
                              premises::is_goal(formula),
                              formula.role == formulas::Role::hypothesis,
                              levels_[part.formula],
                              part.formula};
      for (cnf::InputLiteral& literal : clause.literals) literal.atom = copies_[literal.atom];
      set_.clauses.push_back(std::move(clause));
      provenance_->origins.emplace_back(index, i);
    }
  }

  // Those of the kept clauses.
  void copy_terms(const Part& part) {
    const FormulaClauses& source = *part.clauses;
    copies_.assign(source.terms.size(), kNone);
    fresh_symbols_.assign(source.symbols.size(), kNone);
    for (uint32_t i = 0; i < part.kept.size(); ++i) {
      if (!part.kept[i]) continue;
      for (const cnf::InputLiteral& literal : source.literals_of(source.clauses[i])) {
        copies_[literal.atom] = 0;
      }
    }
    for (NodeId id = source.terms.end(); id-- > 0;) {
      if (copies_[id] == kNone) continue;
      for (const NodeId child : source.terms.children(id)) copies_[child] = 0;
    }
    for (NodeId id{0}; id < source.terms.size(); ++id) {
      if (copies_[id] == kNone) continue;
      poll_.step();
      copies_[id] = add_node(head(part, source.terms[id]));
      for (const NodeId child : source.terms.children(id)) set_.arguments.push_back(copies_[child]);
    }
  }

  uint32_t add_node(uint32_t head) {
    set_.nodes.push_back(
        {static_cast<int32_t>(head), static_cast<uint32_t>(set_.arguments.size())});
    return static_cast<uint32_t>(set_.nodes.size() - 1);
  }

  uint32_t head(const Part& part, const formulas::Node& node) {
    if (node.kind == Kind::variable) return ~node.head;
    if (node.kind == Kind::equality) return equality(SortId{node.head});
    if (node.head < input_symbols_.size()) return input_symbol(node.symbol());
    const auto fresh = static_cast<uint32_t>(node.head - input_symbols_.size());
    uint32_t& known = fresh_symbols_[fresh];
    if (known == kNone) known = add_symbol(provenance_->fresh_symbol(part, fresh));
    return known;
  }

  uint32_t input_symbol(SymbolId id) {
    if (input_symbols_[id] != kNone) return input_symbols_[id];
    const formulas::Signature& signature = problem_.signature;
    const SortId result = signature.symbols[id].sort;
    const auto arguments = signature.argument_sorts(id);
    return input_symbols_[id] =
               add_symbol({std::string(signature.name(id)),
                           result == formulas::kBoolean ? cnf::ClauseSymbolKind::predicate
                                                        : cnf::ClauseSymbolKind::function,
                           cnf::SymbolOrigin::input,
                           result,
                           {arguments.begin(), arguments.end()},
                           statistics_.symbol_keys[id]});
  }

  uint32_t equality(SortId id) {
    if (equalities_[id] != kNone) return equalities_[id];
    const uint64_t key =
        stored_mix(stored_symbol_hash("="), stored_symbol_hash(problem_.signature.sort_names[id]));
    return equalities_[id] = add_symbol({"=",
                                         cnf::ClauseSymbolKind::equality,
                                         cnf::SymbolOrigin::input,
                                         formulas::kBoolean,
                                         {id, id},
                                         key});
  }

  // Takes a symbol with the problem's sorts.
  uint32_t add_symbol(cnf::ClauseSymbol symbol) {
    for (uint32_t& argument : symbol.argument_sorts) argument = sort(SortId{argument});
    symbol.sort = symbol.kind == cnf::ClauseSymbolKind::function ? sort(SortId{symbol.sort}) : 0;
    set_.symbols.push_back(std::move(symbol));
    return static_cast<uint32_t>(set_.symbols.size() - 1);
  }

  uint32_t sort(SortId id) {
    if (sorts_[id] == kNone) {
      sorts_[id] = static_cast<uint32_t>(set_.sorts.size());
      set_.sorts.emplace_back(problem_.signature.sort_names[id]);
    }
    return sorts_[id];
  }

  [[nodiscard]] bool is_object(SymbolId id) const {
    return id < input_symbols_.size() &&
           problem_.signature.symbols[id].kind == formulas::SymbolKind::distinct_object;
  }

  // Takes the problem's symbols. The next clause must be the list's sample.
  void add_list(std::span<const uint32_t> constants) {
    cnf::DistinctList list{{}, static_cast<uint32_t>(set_.clauses.size())};
    for (const uint32_t constant : constants) {
      poll_.step();
      list.constants.push_back(input_symbol(SymbolId{constant}));
    }
    set_.distinct_lists.push_back(std::move(list));
  }

  // Objects count even if their clauses were removed: they still need room in the domain.
  void add_distinct_objects(std::span<const uint32_t> selected) {
    std::map<SortId, std::vector<uint32_t>> by_sort;
    std::unordered_map<SymbolId, uint32_t> sources;
    for (const bool goal : {true, false}) {
      for (const uint32_t index : selected) {
        if (premises::is_goal(problem_.formulas[index]) != goal) continue;
        for (const SymbolId id : statistics_.formulas[index].symbols) {
          poll_.step();
          if (!is_object(id) || !sources.emplace(id, index).second) continue;
          by_sort[problem_.signature.symbols[id].sort].push_back(id);
        }
      }
    }
    for (auto& [sort, objects] : by_sort) {
      if (objects.size() > typed::kLongestPairedList) {
        add_list(objects);
        objects.resize(2);
      }
      for (size_t place = 1; place < objects.size(); ++place) {
        const SymbolId second{objects[place]};
        for (size_t i = 0; i < place; ++i) {
          add_disequation(SymbolId{objects[i]}, second, sources[second]);
        }
      }
    }
  }

  void add_disequation(SymbolId first, SymbolId second, uint32_t source) {
    poll_.step();
    const SortId sort = problem_.signature.symbols[first].sort;
    const uint32_t sides[] = {add_node(input_symbol(first)), add_node(input_symbol(second))};
    const uint32_t atom = add_node(equality(sort));
    set_.arguments.insert(set_.arguments.end(), std::begin(sides), std::end(sides));
    set_.clauses.push_back(
        {{{atom, false}}, false, false, std::max<uint8_t>(levels_[source], 1), source});
  }

  std::shared_ptr<Provenance> provenance_;
  const Problem& problem_;
  const premises::SymbolStatistics& statistics_;
  std::span<const uint8_t> levels_;
  CancellationPoll& poll_;
  cnf::ClauseSet set_;
  // Indexes in the set, kNone until needed.
  std::vector<uint32_t> input_symbols_;
  std::vector<uint32_t> equalities_;
  std::vector<uint32_t> sorts_;
  std::vector<uint32_t> fresh_symbols_;  // Of the current part.
  std::vector<uint32_t> copies_;         // Of the current part's terms.
};

}  // namespace

FreshPrefixes::FreshPrefixes(const formulas::Signature& signature)
    : skolem(unused_prefix(signature, "sk")), definition(unused_prefix(signature, "def")) {}

cnf::ClauseSymbol Provenance::fresh_symbol(const Part& part, uint32_t index) const {
  const FreshSymbol& fresh = part.clauses->symbols[index];
  const Introduction& introduction = part.clauses->introductions[fresh.introduction];
  const bool skolem = introduction.origin == cnf::SymbolOrigin::skolem;
  cnf::ClauseSymbol symbol{
      (skolem ? prefixes.skolem : prefixes.definition) +
          std::to_string(part.first_fresh + index + 1),
      skolem ? cnf::ClauseSymbolKind::function : cnf::ClauseSymbolKind::predicate,
      introduction.origin,
      fresh.sort,
      {},
      fresh.key};
  for (const uint32_t variable : introduction.arguments) {
    symbol.argument_sorts.push_back(
        problem->signature.variables[part.clauses->variables[variable]].sort);
  }
  return symbol;
}

cnf::ClauseSet assemble(Provenance provenance, const premises::SymbolStatistics& statistics,
                        std::span<const uint32_t> selected, std::span<const uint8_t> levels,
                        CancellationPoll& poll) {
  return Assembler(std::move(provenance), statistics, levels, poll).run(selected);
}

}  // namespace hammer::clausify
