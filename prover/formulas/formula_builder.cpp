// The grammar has one tree for terms and atoms; an item's parent says which is meant.
#include "prover/formulas/formula_builder.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "prover/formulas/symbols.hpp"
#include "prover/typed/type_reader.hpp"

namespace hammer::formulas {

using parsers::arguments_text;
using parsers::InputErrorKind;
using parsers::Item;
using parsers::Label;

namespace {

constexpr uint32_t kPollInterval = 1 << 14;

bool stands_as_term(const Item& item) {
  return item.parent == Label::application || item.parent == Label::equal ||
         item.parent == Label::unequal;
}

void require_formula_place(const Item& item) {
  if (stands_as_term(item)) throw NotFirstOrder();
}

// The token of a tree that has nothing else.
const Item& only_token(const Item& item) { return (&item)[-1]; }

}  // namespace

void FormulaBuilder::build(const parsers::Statement& statement, std::span<const Item> items,
                           AnnotatedFormula& formula, const Control& control) {
  statement_ = &statement;
  size_ = 0;
  has_numerals_ = false;
  free_names_.clear();
  first_free_ = kNone;
  run(items, control);
  if (!free_names_.empty()) {
    // Again under the closing quantifier, from whose names the inner ones must differ.
    stack_.clear();
    size_ = 0;
    for (const uint32_t name : free_names_) {
      if (meanings_[name].node == kUnbound) bind(name, kIndividual);
    }
    run(items, control);
    make(Kind::forall, static_cast<uint32_t>(stack_.size()));
    unbind(bindings_.size());
  }
  formula.root = stack_.back();
  formula.size = size_;
  formula.has_numerals = has_numerals_;
  stack_.clear();
}

void FormulaBuilder::run(std::span<const Item> items, const Control& control) {
  for (const Item& item : items) {
    if (!item.is_token()) {
      if (++steps_ % kPollInterval == 0) control.poll();
      step(item);
    } else if (item.parent == Label::application) {
      heads_.push_back(&item);
    }
  }
}

void FormulaBuilder::step(const Item& item) {
  switch (item.label) {
    case Label::application:
      return application(item);
    case Label::variable:
      return variable(item);
    case Label::numeral:
      has_numerals_ = true;
      return apply(item, statement_->spelling(only_token(item)), SymbolKind::numeral, 0);
    case Label::distinct_object:
      return apply(item, name_of(*statement_, only_token(item)), SymbolKind::distinct_object, 0);
    case Label::equal:
    case Label::unequal:
      require_one_sort(item, 2, "the sides of an equation");
      return connective(item, Kind::equality, item.label == Label::unequal);
    case Label::negation:
      return connective(item, Kind::negation);
    case Label::conjunction:
    case Label::nand:
      return connective(item, Kind::conjunction, item.label == Label::nand);
    case Label::disjunction:
    case Label::nor:
      return connective(item, Kind::disjunction, item.label == Label::nor);
    case Label::implied:
      std::swap(stack_.end()[-1], stack_.end()[-2]);
      [[fallthrough]];
    case Label::implies:
      return connective(item, Kind::implication);
    case Label::iff:
    case Label::xor_:
      return connective(item, Kind::equivalence, item.label == Label::xor_);
    case Label::forall:
    case Label::exists:
      unbind(item.size - 1);
      return connective(item, item.label == Label::forall ? Kind::forall : Kind::exists);
    case Label::binding:
      return binding(item);
    case Label::sort:
      return;
    case Label::declaration:
      invalid(item, "a type declaration needs a statement of its own, with the role type");
    default:
      throw NotFirstOrder();
  }
}

void FormulaBuilder::make(Kind kind, uint32_t arity, uint32_t head) {
  const NodeId node = problem_.nodes.make(kind, head, std::span(stack_).last(arity));
  stack_.erase(stack_.end() - arity, stack_.end());
  stack_.push_back(node);
  ++size_;
}

void FormulaBuilder::connective(const Item& item, Kind kind, bool negated) {
  require_formula_place(item);
  make(kind, item.size);
  if (negated) make(Kind::negation, 1);
}

void FormulaBuilder::application(const Item& item) {
  const Item& head = *heads_.back();
  heads_.pop_back();
  const std::string_view name = name_of(*statement_, head);
  if (head.label == Label::DOLLAR_WORD) return defined(item, name, item.size - 1);
  apply(item, name, stands_as_term(item) ? SymbolKind::function : SymbolKind::predicate,
        item.size - 1);
}

void FormulaBuilder::defined(const Item& item, std::string_view word, uint32_t arity) {
  if (word == "$distinct") {
    require_formula_place(item);
    if (arity == 0) invalid(item, "$distinct needs arguments");
    require_one_sort(item, arity, "the arguments of $distinct");
    make(Kind::distinct, arity);
  } else if (word == "$true" || word == "$false") {
    require_formula_place(item);
    if (arity != 0) invalid(item, shown(word) + " takes no arguments");
    make(word == "$true" ? Kind::truth : Kind::falsity, 0);
  } else if (statement_->root().label == Label::tff) {
    throw NotFirstOrder();
  } else {
    typed::refuse_defined_word(item, word);
  }
}

void FormulaBuilder::apply(const Item& item, std::string_view name, SymbolKind kind,
                           uint32_t arity) {
  const bool atom = kind == SymbolKind::predicate;
  if (!atom && !stands_as_term(item)) invalid(item, shown(name) + " is a term, not a formula");
  const SymbolId id = use_symbol(signature_, name, kind, arity);
  const Symbol& symbol = signature_.symbols[id];
  if (symbol.kind != kind) {
    if (!atom && statement_->root().label == Label::tff) throw NotFirstOrder();
    invalid(item,
            shown(name) + (atom ? " is a predicate here, but a function or constant earlier"
                                : " is a function or constant here, but a predicate earlier"),
            InputErrorKind::clash, name);
  }
  if (symbol.arity != arity) {
    invalid(item,
            shown(name) + " has " + arguments_text(arity) + " here, but " +
                std::to_string(symbol.arity) + " earlier",
            InputErrorKind::clash, name);
  }
  if (signature_.sort_names.size() > 1) {
    const auto arguments = std::span(stack_).last(arity);
    const auto sorts = signature_.argument_sorts(id);
    for (uint32_t index = 0; index < arity; ++index) {
      const SortId sort = problem_.sort_of(arguments[index]);
      if (sort == sorts[index]) continue;
      invalid(item,
              "argument " + std::to_string(index + 1) + " of " + shown(name) + " has the sort " +
                  shown(sort_name(signature_, sort)) + ", but must have " +
                  shown(sort_name(signature_, sorts[index])),
              InputErrorKind::default_type,
              sorts[index] == kIndividual ? name : source_of_default(arguments[index]));
    }
  }
  make(atom ? Kind::atom : Kind::application, arity, id);
}

void FormulaBuilder::require_one_sort(const Item& item, uint32_t count, const char* what) const {
  const auto terms = std::span(stack_).last(count);
  const SortId first = problem_.sort_of(terms.front());
  for (const NodeId term : terms) {
    const SortId sort = problem_.sort_of(term);
    if (sort == first) continue;
    invalid(item,
            what + (" have different sorts: " + shown(sort_name(signature_, first))) + " and " +
                shown(sort_name(signature_, sort)),
            InputErrorKind::default_type,
            source_of_default(first == kIndividual ? terms.front() : term));
  }
}

// The symbol or the free variable that gives the term the sort $i, if it has that sort.
std::string_view FormulaBuilder::source_of_default(NodeId term) const {
  const Node& node = problem_.nodes[term];
  if (problem_.sort_of(term) != kIndividual) return "";
  if (node.kind != Kind::variable) return signature_.name(node.symbol());
  const bool bound = meanings_[signature_.variables[node.head].name].taken;
  return bound ? "" : signature_.variable_name(node.variable());
}

void FormulaBuilder::variable(const Item& item) {
  const std::string_view text = statement_->spelling(only_token(item));
  if (!stands_as_term(item)) invalid(item, "the variable " + shown(text) + " is not a formula");
  const uint32_t name = variable_name(text);
  if (meanings_[name].node == kUnbound) {
    if (free_names_.empty()) first_free_ = item.offset;
    free_names_.push_back(name);
    return make(Kind::variable, 0, use_variable(signature_, name, kIndividual));
  }
  stack_.push_back(meanings_[name].node);
  ++size_;
}

// Its items are the name, and perhaps a sort's token and tree.
void FormulaBuilder::binding(const Item& item) {
  const bool sorted = item.size == 2;
  const SortId sort = sorted ? read_sort(signature_, *statement_, (&item)[-2]) : kIndividual;
  bind(variable_name(statement_->spelling((&item)[sorted ? -3 : -1])), sort);
}

uint32_t FormulaBuilder::variable_name(std::string_view text) {
  const NameTable& names = signature_.variable_names;
  // Most names are a letter and perhaps a few digits, and come again and again.
  uint32_t& name = recent_names_[static_cast<uint8_t>(text.front() * 11 + text.back())];
  if (name >= names.size() || !std::ranges::equal(names[name], text, std::equal_to<char>())) {
    name = signature_.variable_names.intern(text);
  }
  if (name >= meanings_.size()) meanings_.resize(names.size());
  return name;
}

void FormulaBuilder::bind(uint32_t name, SortId sort) {
  uint32_t given = name;
  // Starting from the depth spares a long run of one name from trying the same numbers again.
  for (size_t number = bindings_.size(); meanings_[given].taken; number = number * 31 + 1) {
    const std::string written(signature_.variable_names[name]);
    given = variable_name(written + "_" + std::to_string(number));
  }
  make(Kind::variable, 0, use_variable(signature_, given, sort));
  bindings_.push_back({name, given, meanings_[name].node});
  meanings_[name].node = stack_.back();
  meanings_[given].taken = true;
}

void FormulaBuilder::unbind(size_t count) {
  for (; count > 0; --count) {
    const Binding& binding = bindings_.back();
    meanings_[binding.written].node = binding.hidden;
    meanings_[binding.given].taken = false;
    bindings_.pop_back();
  }
}

}  // namespace hammer::formulas
