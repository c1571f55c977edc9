// A packed formula is a list of numbers: the formula's name, then four counted lists, in which an
// entry refers to an earlier one by its place in all four together.
//   sort:      name
//   variable:  name, sort
//   symbol:    name, kind, arity, result sort, argument sorts
//   node:      kind, variable or symbol (or 0), arity, children
// A name is its length; its letters are the next ones in a second string.
#include "prover/formulas/cache.hpp"

#include "prover/formulas/symbols.hpp"
#include "prover/formulas/walk.hpp"

namespace hammer::formulas {
namespace {

// A longer statement is no library formula, and packing it would delay a cancellation.
constexpr size_t kLongestText = size_t{1} << 20;
// The list's and the map's nodes, and the allocator's headers.
constexpr size_t kOverhead = 128;

struct Contents {
  Contents(const Problem& problem, NodeId root) {
    const Signature& signature = problem.signature;
    walk(problem.nodes, root, nodes);
    for (const NodeId id : nodes.ids()) {
      const Node& node = problem.nodes[id];
      if (node.kind == Kind::variable) variables.add(node.variable());
      if (has_symbol(node)) symbols.add(node.symbol());
    }
    for (const VariableId id : variables.ids()) sorts.add(signature.variables[id].sort);
    for (const SymbolId id : symbols.ids()) {
      sorts.add(signature.symbols[id].sort);
      for (const SortId sort : signature.argument_sorts(id)) sorts.add(sort);
    }
  }

  Numbering<SortId> sorts;
  Numbering<VariableId> variables;
  Numbering<SymbolId> symbols;
  Numbering<NodeId> nodes;
};

class Unpacker {
 public:
  Unpacker(const uint32_t* code, const char* names, Problem& problem, UnpackingBuffers& buffers)
      : code_(code),
        names_(names),
        problem_(problem),
        signature_(problem.signature),
        ids_(buffers.ids),
        children_(buffers.children) {
    ids_.clear();
  }

  std::string_view name() {
    const std::string_view text(names_, *code_++);
    names_ += text.size();
    return text;
  }

  std::optional<NodeId> root() {
    if (!sorts()) return std::nullopt;
    variables();
    if (!symbols()) return std::nullopt;
    nodes();
    return NodeId{ids_.back()};
  }

 private:
  uint32_t earlier() { return ids_[*code_++]; }

  bool sorts() {
    for (uint32_t count = *code_++; count > 0; --count) {
      const std::string_view text = name();
      const auto sort = text == "$o" ? uint32_t{kBoolean} : signature_.sort_names.find(text);
      if (!sort) return false;
      ids_.push_back(*sort);
    }
    return true;
  }

  void variables() {
    for (uint32_t count = *code_++; count > 0; --count) {
      const uint32_t text = signature_.variable_names.intern(name());
      ids_.push_back(use_variable(signature_, text, SortId{earlier()}));
    }
  }

  // A symbol that is new to the problem gets the default type, as it would from the text.
  bool symbols() {
    for (uint32_t count = *code_++; count > 0; --count) {
      const std::string_view text = name();
      const auto kind = static_cast<SymbolKind>(*code_++);
      const uint32_t arity = *code_++;
      const SymbolId id = use_symbol(signature_, text, kind, arity);
      const Symbol& symbol = signature_.symbols[id];
      if (symbol.kind != kind || symbol.arity != arity || symbol.sort != earlier()) return false;
      for (const SortId sort : signature_.argument_sorts(id)) {
        if (sort != earlier()) return false;
      }
      ids_.push_back(id);
    }
    return true;
  }

  void nodes() {
    for (uint32_t count = *code_++; count > 0; --count) {
      const auto kind = static_cast<Kind>(*code_++);
      const uint32_t place = *code_++;
      const uint32_t arity = *code_++;
      children_.clear();
      for (uint32_t index = 0; index < arity; ++index) children_.push_back(NodeId{earlier()});
      ids_.push_back(problem_.nodes.make(kind, place == 0 ? 0 : ids_[place], children_));
    }
  }

  const uint32_t* code_;
  const char* names_;
  Problem& problem_;
  Signature& signature_;
  std::vector<uint32_t>& ids_;  // In the problem, by place.
  std::vector<NodeId>& children_;
};

}  // namespace

PackedFormula::PackedFormula(std::string_view text, const Problem& problem,
                             const AnnotatedFormula& formula)
    : text_(text), formula_(formula) {
  const Signature& signature = problem.signature;
  Contents contents(problem, formula.root);
  auto& [sorts, variables, symbols, nodes] = contents;
  const size_t first_variable = sorts.ids().size();
  const size_t first_symbol = first_variable + variables.ids().size();
  const size_t first_node = first_symbol + symbols.ids().size();
  const auto put = [&](auto number) { code_.push_back(static_cast<uint32_t>(number)); };
  const auto put_name = [&](std::string_view name) {
    put(name.size());
    names_ += name;
  };

  code_.reserve(text.size());
  put_name(problem.name(formula));
  put(sorts.ids().size());
  for (const SortId sort : sorts.ids()) put_name(sort_name(signature, sort));
  put(variables.ids().size());
  for (const VariableId id : variables.ids()) {
    put_name(signature.variable_name(id));
    put(sorts.add(signature.variables[id].sort));
  }
  put(symbols.ids().size());
  for (const SymbolId id : symbols.ids()) {
    put_name(signature.name(id));
    put(signature.symbols[id].kind);
    put(signature.symbols[id].arity);
    put(sorts.add(signature.symbols[id].sort));
    for (const SortId sort : signature.argument_sorts(id)) put(sorts.add(sort));
  }
  put(nodes.ids().size());
  for (const NodeId id : nodes.ids()) {
    const Node& node = problem.nodes[id];
    put(node.kind);
    if (node.kind == Kind::variable) {
      put(first_variable + variables.add(node.variable()));
    } else {
      put(has_symbol(node) ? first_symbol + symbols.add(node.symbol()) : 0);
    }
    put(node.arity);
    for (const NodeId child : problem.nodes.children(id)) put(first_node + nodes.add(child));
  }
  code_.shrink_to_fit();
}

std::optional<AnnotatedFormula> PackedFormula::unpack(Problem& problem,
                                                      UnpackingBuffers& scratch) const {
  Unpacker unpacker(code_.data(), names_.data(), problem, scratch);
  const std::string_view name = unpacker.name();
  const auto root = unpacker.root();
  if (!root) return std::nullopt;
  AnnotatedFormula formula = formula_;
  formula.root = *root;
  formula.origin.name = problem.formula_names.intern(name);
  return formula;
}

size_t PackedFormula::bytes() const {
  return sizeof(*this) + kOverhead + text_.capacity() + names_.capacity() +
         code_.capacity() * sizeof(uint32_t);
}

std::optional<AnnotatedFormula> FormulaCache::unpack(std::string_view text, Problem& problem,
                                                     UnpackingBuffers& scratch) {
  const std::lock_guard lock(mutex_);
  const auto found = by_text_.find(text);
  if (found == by_text_.end()) return std::nullopt;
  entries_.splice(entries_.begin(), entries_, found->second);
  auto formula = entries_.front().unpack(problem, scratch);
  if (formula) ++statistics_.hits;
  return formula;
}

void FormulaCache::add(std::string_view text, const Problem& problem,
                       const AnnotatedFormula& formula) {
  Entries fresh;
  if (text.size() <= kLongestText) fresh.emplace_back(text, problem, formula);
  const std::lock_guard lock(mutex_);
  ++statistics_.misses;
  if (fresh.empty() || fresh.front().bytes() > capacity_) return;
  if (const auto old = by_text_.find(text); old != by_text_.end()) erase(old->second);
  by_text_.emplace(fresh.front().text(), fresh.begin());
  statistics_.bytes += fresh.front().bytes();
  entries_.splice(entries_.begin(), fresh);
  while (statistics_.bytes > capacity_) erase(std::prev(entries_.end()));
}

void FormulaCache::erase(Entries::iterator entry) {
  statistics_.bytes -= entry->bytes();
  by_text_.erase(entry->text());
  entries_.erase(entry);
}

FormulaCache::Statistics FormulaCache::statistics() const {
  const std::lock_guard lock(mutex_);
  Statistics result = statistics_;
  result.formulas = entries_.size();
  return result;
}

}  // namespace hammer::formulas
