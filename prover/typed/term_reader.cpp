#include "prover/typed/term_reader.hpp"

#include <algorithm>
#include <ranges>

namespace hammer::typed {

using parsers::InputErrorKind;
using parsers::Label;
using parsers::shown;

Formula TermReader::read_statement() {
  const auto read_root = [&] {
    const TermId root = read(tree_.root(), {true, kBooleanType, true});
    require(tree_.root(), root, kBooleanType, "a formula");
    return root;
  };
  TermId root = read_root();
  const uint32_t type_variables = type_reader_.variable_count();
  if (free_.empty()) return {root, type_variables};

  TermReader closing(theory_, tree_, poll_.control());
  for (const std::string_view name : free_) {
    if (!closing.is_local(name)) closing.bind(name, {closing.depth_++, kIndividualType});
  }
  if (closing.depth_ > kNestingLimit) invalid(*tree_.root(), "it has too many free variables");
  root = closing.read_statement().root;
  for (uint32_t count = 0; count < closing.depth_; ++count) {
    root = theory_.binder(TermKind::forall, kIndividualType, root);
  }
  return {root, type_variables};
}

TermId TermReader::read(Node node, Place place) {
  poll_.step();
  const Nodes children = tree_.children(node);
  switch (node->label) {
    case Label::apply:
      return read_application(children[0], children.subspan(1), place);
    case Label::application:
    case Label::variable:
    case Label::distinct_object:
    case Label::connective:
    case Label::operator_:
      return read_application(node, {}, place);
    case Label::negation:
    case Label::conjunction:
    case Label::disjunction:
    case Label::implies:
    case Label::implied:
    case Label::iff:
    case Label::xor_:
    case Label::nor:
    case Label::nand:
      return read_connective(node);
    case Label::equal:
    case Label::unequal:
      return read_equation(node);
    case Label::forall:
    case Label::polymorphic:
    case Label::exists:
    case Label::lambda:
    case Label::choice:
    case Label::description:
      return read_binder(node, place);
    case Label::sequent:
      return read_sequent(node);
    case Label::tuple:
      return read_tuple(node);
    case Label::numeral:
    case Label::negative:
      return read_numeral(node);
    case Label::modal:
      unsupported(*node, "a non-classical connective");
    case Label::extended:
    case Label::assignment:
      unsupported(*node, "an identity, a subtype, or an assignment outside $let");
    case Label::declaration:
      invalid(*node, "a type declaration needs a statement of its own, with the role type");
    default:
      invalid(*node, "a type stands where a term is needed");
  }
}

TermId TermReader::read_as(Node node, TypeId type, bool formula, const char* what, Node asker) {
  const TermId term = read(node, {formula, type});
  if (theory_.type_of(term) != type) require(node, term, type, what, asker);
  return term;
}

void TermReader::require(Node node, TermId term, TypeId type, const std::string& what, Node asker) {
  const TypeId found = theory_.type_of(term);
  if (found == type) return;
  std::string message = what + " must have the type " + type_reader_.shown(type) +
                        ", but this has " + type_reader_.shown(found);
  // Missing brackets round an application are the commonest slip in THF.
  const bool equation = node->label == Label::equal || node->label == Label::unequal;
  if (tree_.is_higher_order() && types_.is_function(found)) {
    invalid(*node,
            message + ". An application after a binder, ~ or = needs brackets, as in ~ (p @ X)");
  }
  if (tree_.is_higher_order() && equation && asker != nullptr) {
    invalid(*node, message + ". An application before = needs brackets, as in (f @ X) = Y");
  }
  const Node suspect = type == kIndividualType ? asker : found == kIndividualType ? node : nullptr;
  invalid(*node, message, InputErrorKind::default_type, source_of_default(suspect));
}

// The symbol or the free variable at the top of the tree.
std::string_view TermReader::source_of_default(Node node) const {
  const bool named =
      node != nullptr && (node->label == Label::application || node->label == Label::variable);
  return named && !is_local(tree_.name(node)) ? tree_.name(node) : "";
}

TermId TermReader::read_connective(Node node) {
  std::vector<TermId> parts;
  for (const Node child : tree_.children(node)) parts.push_back(read_formula(child));
  return connective(node->label, std::move(parts));
}

TermId TermReader::connective(Label label, std::vector<TermId> parts) {
  const auto negated = [&](TermKind kind) {
    return theory_.formula(TermKind::negation, {theory_.formula(kind, parts)});
  };
  switch (label) {
    case Label::negation:
      return theory_.formula(TermKind::negation, parts);
    case Label::conjunction:
      return theory_.formula(TermKind::conjunction, parts);
    case Label::disjunction:
      return theory_.formula(TermKind::disjunction, parts);
    case Label::implied:
      return theory_.formula(TermKind::implication, {parts[1], parts[0]});
    case Label::implies:
      return theory_.formula(TermKind::implication, parts);
    case Label::nand:
      return negated(TermKind::conjunction);
    case Label::nor:
      return negated(TermKind::disjunction);
    case Label::xor_:
    case Label::unequal:
      return negated(TermKind::equality);
    default:
      return theory_.formula(TermKind::equality, parts);
  }
}

TermId TermReader::join(TermKind kind, std::span<const TermId> parts) {
  if (parts.empty()) {
    return theory_.formula(kind == TermKind::conjunction ? TermKind::truth : TermKind::falsity);
  }
  return parts.size() == 1 ? parts[0] : theory_.formula(kind, parts);
}

TermId TermReader::read_equation(Node node) {
  const Nodes sides = tree_.children(node);
  const auto needs_context = [](Node side) {
    return side->label == Label::connective || side->label == Label::operator_;
  };
  if (needs_context(sides[0]) && !needs_context(sides[1])) {
    const TermId right = read(sides[1], {});
    const TermId left =
        read_as(sides[0], theory_.type_of(right), false, "this side of the equation");
    return connective(node->label, {left, right});
  }
  const TermId left = read(sides[0], {});
  if (!tree_.is_typed() && theory_.type_of(left) == kBooleanType) {
    invalid(*sides[0], "a formula is a side of an equation, which only tff and thf allow");
  }
  const TermId right =
      read_as(sides[1], theory_.type_of(left), false, "this side of the equation", sides[0]);
  return connective(node->label, {left, right});
}

TermId TermReader::read_sequent(Node node) {
  std::vector<TermId> sides;
  for (const Node side : tree_.children(node)) {
    if (side->label != Label::tuple) invalid(*side, "each side of a sequent is a list in [ ]");
    std::vector<TermId> parts;
    for (const Node part : tree_.children(side)) parts.push_back(read_formula(part));
    sides.push_back(join(sides.empty() ? TermKind::conjunction : TermKind::disjunction, parts));
  }
  return theory_.formula(TermKind::implication, sides);
}

TermId TermReader::read_tuple(Node node) {
  if (node->size == 0) unsupported(*node, "the empty tuple");
  std::vector<TermId> parts;
  std::vector<TypeId> types;
  for (const Node child : tree_.children(node)) {
    parts.push_back(read(child, {}));
    types.push_back(theory_.type_of(parts.back()));
  }
  return theory_.make(TermKind::tuple, types_.tuple(types), parts);
}

TermId TermReader::read_binder(Node node, Place place) {
  const Label label = node->label;
  const bool universal = label == Label::forall || label == Label::polymorphic;
  const bool selects = label == Label::choice || label == Label::description;
  const Nodes bindings = tree_.children(node).first(node->size - 1);
  if (selects && bindings.size() > 1) unsupported(*node, "a choice of several variables at once");
  std::vector<std::pair<std::string_view, TypeId>> variables;
  for (const Node binding : bindings) {
    const std::string_view name = tree_.name(binding);
    if (type_reader_.binds_type(binding)) {
      if (!universal || !place.outermost) {
        unsupported(*binding, "a quantifier over types that is not universal and outermost");
      }
      if (is_local(name)) invalid(*binding, shown(name) + " is a term variable already");
      type_reader_.bind(binding);
      continue;
    }
    if (label == Label::polymorphic) unsupported(*binding, "a dependent type");
    const TypeId type =
        binding->size == 2 ? type_reader_.read(tree_.children(binding)[1]) : kIndividualType;
    bind(name, {depth_++, type});
    variables.emplace_back(name, type);
  }
  const Node inside = tree_.children(node).back();
  TermId body = read(inside, {label != Label::lambda, kNoType, universal && place.outermost});
  if (label != Label::lambda) require(inside, body, kBooleanType, "the body of a quantifier");
  const TermKind quantifier = universal ? TermKind::forall : TermKind::exists;
  for (const auto& [name, type] : std::views::reverse(variables)) {
    body = theory_.binder(label == Label::lambda || selects ? TermKind::lambda : quantifier, type,
                          body);
    unbind(name);
    --depth_;
  }
  if (!selects) return body;
  const uint32_t selector = label == Label::choice ? kChoice : kDescription;
  return applied(theory_.constant(selector, std::span(&variables[0].second, 1)), {body});
}

TermId TermReader::read_application(Node head, Nodes arguments, Place place) {
  // Type arguments may stand in inner brackets, as in `(f @ a) @ x`.
  if (head->label == Label::apply || (head->label == Label::application && head->size > 1)) {
    const Nodes own = tree_.children(head).subspan(1);
    std::vector<Node> all(own.begin(), own.end());
    all.insert(all.end(), arguments.begin(), arguments.end());
    if (head->label == Label::apply) return read_application(tree_.children(head)[0], all, place);
    return read_symbol(head, all, place);
  }
  switch (head->label) {
    case Label::application:
    case Label::distinct_object:
      return read_symbol(head, arguments, place);
    case Label::variable:
      return apply(read_variable(head), head, arguments);
    case Label::operator_:
      return read_operator(head, tree_.name(head), arguments, place);
    case Label::connective: {
      const std::string_view rest = tree_.text_from(head);
      return read_operator(head, rest.substr(0, rest.find_first_not_of("~&|=<>!")), arguments,
                           place);
    }
    default:
      return apply(read(head, {}), head, arguments);
  }
}

TermId TermReader::read_symbol(Node head, Nodes arguments, Place place) {
  const std::string_view name = tree_.name(head);
  if (name.front() == '$') return read_defined(head, arguments, place);
  if (is_local(name)) return apply(local(name), head, arguments);
  Signature& signature = theory_.signature;
  auto number = signature.constant_names.find(name);
  if (!number) {
    if (signature.types.constructor_names.find(name) && tree_.is_higher_order()) {
      invalid(*head, "the type " + shown(name) + " stands where a term is needed");
    }
    if (tree_.is_higher_order() && name.front() != '"') {
      invalid(*head, shown(name) + " is not declared", InputErrorKind::undeclared, name);
    }
    if (name.front() == '"' && !arguments.empty()) {
      invalid(*head, "a distinct object takes no arguments");
    }
    if (arguments.size() > kNestingLimit) invalid(*head, shown(name) + " has too many arguments");
    const std::vector<TypeId> domains(arguments.size(), kIndividualType);
    const bool predicate = (place.formula || place.expected == kBooleanType) && name.front() != '"';
    number = signature.add(
        name, {types_.function(domains, predicate ? kBooleanType : kIndividualType), 0});
  }
  const uint32_t type_arity = signature.constants[*number].type_arity;
  if (arguments.size() < type_arity) {
    invalid(*head, shown(name) + " needs its " + std::to_string(type_arity) +
                       (type_arity == 1 ? " type argument" : " type arguments"));
  }
  std::vector<TypeId> types;
  for (const Node argument : arguments.first(type_arity)) {
    types.push_back(type_reader_.read(argument));
  }
  const TermId term = apply(theory_.constant(*number, types), head, arguments.subspan(type_arity));
  if (!tree_.is_higher_order() && types_.is_function(theory_.type_of(term))) {
    const size_t arity = arguments.size() + types_.domains(theory_.type_of(term)).size();
    invalid(*head,
            shown(name) + " has " + parsers::arguments_text(arguments.size()) +
                " here, but takes " + std::to_string(arity),
            InputErrorKind::clash, name);
  }
  return term;
}

TermId TermReader::read_variable(Node node) {
  const std::string_view name = tree_.name(node);
  if (is_local(name)) return local(name);
  if (type_reader_.is_variable(name)) {
    invalid(*node, "the type variable " + shown(name) + " stands where a term is needed");
  }
  // The formula is read again, under a quantifier for this variable.
  free_.push_back(name);
  return theory_.bound(depth_, kIndividualType);
}

TermId TermReader::apply(TermId function, Node head, Nodes arguments) {
  const auto head_name = [&] {
    const bool named = head->label == Label::application || head->label == Label::variable;
    return named ? shown(tree_.name(head)) : "this term";
  };
  std::vector<TermId> parts{function};
  TypeId type = theory_.type_of(function);
  for (const Node argument : arguments) {
    if (!types_.is_function(type)) {
      invalid(*argument,
              head_name() + " has the type " + type_reader_.shown(theory_.type_of(function)) +
                  ", and cannot take this argument",
              InputErrorKind::clash,
              head->label == Label::application ? source_of_default(head) : "");
    }
    const TypeId domain = types_.domain(type);
    parts.push_back(read(argument, {false, domain}));
    if (theory_.type_of(parts.back()) != domain) {
      require(argument, parts.back(), domain,
              "argument " + std::to_string(parts.size() - 1) + " of " + head_name(), head);
    }
    type = types_.range(type);
  }
  return theory_.application(parts);
}

TermId TermReader::applied(TermId function, std::vector<TermId> arguments) {
  arguments.insert(arguments.begin(), function);
  return theory_.application(arguments);
}

bool TermReader::is_local(std::string_view name) const {
  const auto found = locals_.find(name);
  return found != locals_.end() && !found->second.empty();
}

TermId TermReader::local(std::string_view name) {
  const Local found = locals_[name].back();
  const TermId variable = theory_.bound(depth_ - 1 - found.level, found.type);
  if (found.component == kNone) return variable;
  return theory_.make(TermKind::projection, types_.child(found.type, found.component),
                      std::span(&variable, 1), found.component);
}

}  // namespace hammer::typed
