#include "prover/translate/first_order.hpp"

#include <new>

#include "prover/formulas/symbols.hpp"
#include "prover/typed/numbers.hpp"

namespace hammer::translate {
namespace {

using formulas::Kind;

constexpr size_t kLongestMangledType = 32;
constexpr uint32_t kLargestType = 20'000;
// The clausifier walks a formula as a tree.
constexpr uint32_t kLargestFormula = 2'000'000;

// A lower-case word that resembles the text.
std::string as_word(std::string_view text) {
  std::string word;
  for (const char sign : text) {
    if (parsers::is_word_character(sign)) {
      word += sign;
    } else if (!word.empty() && word.back() != '_') {
      word += '_';
    }
  }
  while (!word.empty() && word.back() == '_') word.pop_back();
  return word.empty() || !parsers::is_lower_word(word) ? "c" + word : word;
}

}  // namespace

std::string FirstOrder::mangled(TypeId id) {
  const typed::Types& types = calculus_.types();
  const typed::Type type = types[id];
  if (id == kBooleanType) return "bool";
  if (type.size > kLargestType) throw std::bad_alloc();
  calculus_.step();
  std::string name = type.kind == typed::TypeKind::function ? "fun" : "tuple";
  if (type.kind == typed::TypeKind::constructor) name = as_word(types.constructor_names[type.head]);
  for (const TypeId part : types.children(id)) name += "_" + mangled(part);
  if (name.size() <= kLongestMangledType) return name;
  return name.substr(0, kLongestMangledType - 8) + "_" +
         std::to_string(stored_symbol_hash(name) % 10'000'000);
}

// The proof declares these names beside the problem's own.
std::string FirstOrder::fresh(std::string name) const {
  const formulas::Signature& taken = problem->signature;
  name = calculus_.fresh_name(std::move(name));
  for (uint32_t number = 2; taken.symbol_names.find(name) || taken.sort_names.find(name);
       ++number) {
    name = calculus_.fresh_name(name.append("_").append(std::to_string(number)));
  }
  return name;
}

SortId FirstOrder::sort(TypeId id) {
  if (const auto found = sorts_.find(id); found != sorts_.end()) return found->second;
  const typed::Type type = calculus_.types()[id];
  const bool keeps_name =
      type.kind == typed::TypeKind::constructor && type.arity == 0 && id != kBooleanType;
  const std::string name = keeps_name ? calculus_.types().text(id) : fresh(mangled(id));
  sort_types.push_back(id);
  return sorts_[id] = SortId{problem->signature.sort_names.intern(name)};
}

SymbolId FirstOrder::symbol(Entry entry, std::string_view stem, TypeId named_after) {
  const uint64_t key =
      uint64_t{entry.term} << 32U | entry.arity << 1U | (entry.is_predicate ? 1U : 0U);
  if (const auto found = symbols_.find(key); found != symbols_.end()) return found->second;
  const typed::Types& types = calculus_.types();
  formulas::Signature& signature = problem->signature;
  const auto first_argument = static_cast<uint32_t>(signature.sort_lists.size());
  TypeId type = calculus_.type_of(entry.term);
  for (uint32_t position = 0; position < entry.arity; ++position, type = types.range(type)) {
    signature.sort_lists.push_back(sort(types.domain(type)));
  }
  signature.symbols.push_back(
      {entry.is_predicate ? formulas::SymbolKind::predicate : formulas::SymbolKind::function,
       entry.is_predicate ? formulas::kBoolean : sort(type), entry.arity, first_argument});

  std::string name = as_word(stem);
  if (named_after != kNoType) name += "_" + mangled(named_after);
  const Term term = calculus_[entry.term];
  if (term.kind == TermKind::constant) {
    for (const TypeId argument : types.children(term.detail)) name += "_" + mangled(argument);
  }
  if (type == kBooleanType && !entry.is_predicate && term.arity + term.head > 0) name += "_value";
  entries.push_back(entry);
  name = fresh(name + "_" + std::to_string(entry.arity));
  if (term.kind == TermKind::constant && !types.is_function(type) &&
      entry.is_predicate == (type == kBooleanType)) {
    const std::string_view own = calculus_.signature().constant_names[term.head];
    if (typed::is_interpreted(own)) name = own;
  }
  return symbols_[key] = SymbolId{signature.symbol_names.intern(name)};
}

NodeId FirstOrder::variable(uint32_t level, TypeId type) {
  formulas::Signature& signature = problem->signature;
  const uint32_t name = signature.variable_names.intern("V" + std::to_string(level));
  return make(Kind::variable, {}, use_variable(signature, name, sort(type)));
}

std::vector<NodeId> FirstOrder::variables(std::span<const TypeId> types, uint32_t first_level) {
  std::vector<NodeId> nodes;
  for (const TypeId type : types) nodes.push_back(variable(first_level++, type));
  return nodes;
}

NodeId FirstOrder::apply(SymbolId symbol, std::span<const NodeId> arguments) {
  return make(entries[symbol].is_predicate ? Kind::atom : Kind::application, arguments, symbol);
}

NodeId FirstOrder::make(Kind kind, std::span<const NodeId> parts, uint32_t head) {
  calculus_.step();
  const NodeId node = problem->nodes.make(kind, head, parts);
  if (node == sizes_.size()) {
    uint32_t size = 1;
    for (const NodeId part : parts) {
      size += sizes_[part];
      if (size > kLargestFormula) throw std::bad_alloc();
    }
    sizes_.push_back(size);
  }
  return node;
}

NodeId FirstOrder::quantify(Kind kind, std::vector<NodeId> variables, NodeId body) {
  if (variables.empty()) return body;
  variables.push_back(body);
  return make(kind, variables);
}

void FirstOrder::add(NodeId root, Standing standing, FactId fact) {
  if (!roots_.insert(root).second) return;
  using formulas::Role;
  formulas::AnnotatedFormula formula{};
  formula.root = root;
  formula.role = standing == Standing::goal         ? Role::negated_conjecture
                 : standing == Standing::hypothesis ? Role::hypothesis
                                                    : Role::axiom;
  formula.language = formulas::Language::tff;
  formula.size = sizes_[root];
  formula.origin.name = problem->formula_names.intern(std::to_string(facts.size()));
  problem->files.resize(1);
  problem->formulas.push_back(formula);
  facts.push_back(fact);
}

}  // namespace hammer::translate
