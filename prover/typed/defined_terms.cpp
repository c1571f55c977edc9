// The part of the term reader for TPTP's own words and signs.
#include <algorithm>
#include <array>
#include <ranges>

#include "prover/typed/term_reader.hpp"

namespace hammer::typed {

using parsers::Label;
using parsers::shown;

namespace {

constexpr std::pair<std::string_view, Label> kConnectives[] = {
    {"~", Label::negation}, {"&", Label::conjunction}, {"|", Label::disjunction},
    {"=>", Label::implies}, {"<=", Label::implied},    {"<=>", Label::iff},
    {"<~>", Label::xor_},   {"~|", Label::nor},        {"~&", Label::nand},
};

const Label* find_connective(std::string_view sign) {
  for (const auto& [spelling, label] : kConnectives) {
    if (spelling == sign) return &label;
  }
  return nullptr;
}

bool takes_predicate(std::string_view sign) {
  return sign == "!!" || sign == "??" || sign == "@@+" || sign == "@@-";
}

}  // namespace

TermId TermReader::read_defined(Node head, Nodes arguments, Place place) {
  const std::string_view word = tree_.name(head);
  if (word == "$true" || word == "$false") {
    return apply(theory_.formula(word == "$true" ? TermKind::truth : TermKind::falsity), head,
                 arguments);
  }
  if (word == "$ite" || word == "$ite_t" || word == "$ite_f") {
    return read_operator(head, "$ite", arguments, place);
  }
  if (word == "$let") return read_let(head, arguments, place);
  if (word == "$let_tt" || word == "$let_tf" || word == "$let_ft" || word == "$let_ff") {
    return read_why3_let(head, arguments, place);
  }
  if (word == "$distinct") return read_distinct(head, arguments);
  if (word == "$tType" || type_reader_.is_type(head)) {
    invalid(*head, "the type " + shown(word) + " stands where a term is needed");
  }
  return read_operation(head, arguments, place);
}

bool TermReader::is_type(Node node) const {
  Node head = node;
  while ((head->label == Label::apply || head->label == Label::tuple) && head->size > 0) {
    head = tree_.children(head)[0];
  }
  const bool named = head->label == Label::variable || head->label == Label::application;
  return !(named && is_local(tree_.name(head))) && type_reader_.is_type(node);
}

// Equality, `$ite`, `!!`, `??`, `@@+` and `@@-` are generic in one type. TH1 passes it as the first
// argument after `@`. Otherwise it follows from the term argument that has it, or from the place.
TermId TermReader::read_operator(Node head, std::string_view sign, Nodes arguments, Place place) {
  if (find_connective(sign) != nullptr) {
    return apply(operator_term(sign, kBooleanType), head, arguments);
  }
  const bool curried = head->label != Label::application || head->size == 1;
  if (curried && !arguments.empty() && is_type(arguments[0])) {
    const TypeId type = type_reader_.read(arguments[0]);
    return apply(operator_term(sign, type), head, arguments.subspan(1));
  }
  const bool conditional = sign == "$ite";
  std::vector<TermId> known;
  if (conditional && !arguments.empty()) known.push_back(read_formula(arguments[0]));
  TypeId type = place.expected;
  if (arguments.size() > known.size()) {
    known.push_back(read(arguments[known.size()], {conditional && place.formula}));
    type = theory_.type_of(known.back());
  } else {
    for (size_t step = known.size(); step <= (conditional ? 1 : 0) && type != kNoType; ++step) {
      const bool last = step == (conditional ? 1 : 0);
      type = types_.is_function(type) ? types_.child(type, last ? 0 : 1) : kNoType;
    }
    if (type == kNoType) invalid(*head, "the type of " + std::string(sign) + " is not known here");
  }
  if (takes_predicate(sign)) {
    if (!types_.is_function(type) || types_.range(type) != kBooleanType) {
      invalid(*head, std::string(sign) + " takes a predicate, but is given a term of the type " +
                         type_reader_.shown(type));
    }
    type = types_.domain(type);
  }
  if (conditional && arguments.size() > 2) {
    known.push_back(read_as(arguments[2], type, place.formula, "this branch of $ite"));
    return apply(theory_.make(TermKind::conditional, type, known), head, arguments.subspan(3));
  }
  return apply(applied(operator_term(sign, type), known), head, arguments.subspan(known.size()));
}

// The closed term that the sign stands for.
TermId TermReader::operator_term(std::string_view sign, TypeId type) {
  const auto lambda = [&](TypeId variable, TermId body) {
    return theory_.binder(TermKind::lambda, variable, body);
  };
  const TermId last = theory_.bound(0, type);
  const TermId before = theory_.bound(1, type);
  if (sign == "@@+" || sign == "@@-") {
    return theory_.constant(sign == "@@+" ? kChoice : kDescription, std::span(&type, 1));
  }
  if (takes_predicate(sign)) {
    const TypeId predicate = types_.function(type, kBooleanType);
    const TermId body = applied(theory_.bound(1, predicate), {last});
    const TermKind kind = sign == "!!" ? TermKind::forall : TermKind::exists;
    return lambda(predicate, theory_.binder(kind, type, body));
  }
  if (sign == "$ite") {
    const std::array parts{theory_.bound(2, kBooleanType), before, last};
    const TermId body = theory_.make(TermKind::conditional, type, parts);
    return lambda(kBooleanType, lambda(type, lambda(type, body)));
  }
  if (sign == "~") return lambda(type, connective(Label::negation, {last}));
  const Label* known = find_connective(sign);
  const Label equation = sign == "!=" ? Label::unequal : Label::equal;
  return lambda(type, lambda(type, connective(known ? *known : equation, {before, last})));
}

TermId TermReader::read_distinct(Node head, Nodes arguments) {
  if (arguments.empty()) invalid(*head, "$distinct needs arguments");
  std::vector<TermId> terms{read(arguments[0], {})};
  for (const Node argument : arguments.subspan(1)) {
    terms.push_back(
        read_as(argument, theory_.type_of(terms[0]), false, "this argument of $distinct"));
  }
  if (terms.size() > kLongestPairedList) return theory_.formula(TermKind::distinct, terms);
  std::vector<TermId> pairs;
  for (size_t second = 1; second < terms.size(); ++second) {
    poll_.step(second);
    for (size_t first = 0; first < second; ++first) {
      pairs.push_back(connective(Label::unequal, {terms[first], terms[second]}));
    }
  }
  return join(TermKind::conjunction, pairs);
}

// `$let(DECLARATIONS, ASSIGNMENTS, BODY)`. The assignments are simultaneous and not recursive.
TermId TermReader::read_let(Node head, Nodes arguments, Place place) {
  if (arguments.size() < 3) invalid(*head, "$let needs declarations, assignments and a body");
  const auto listed = [&](size_t position) {
    const Node node = arguments[position];
    return node->label == Label::tuple ? tree_.children(node) : arguments.subspan(position, 1);
  };
  std::unordered_map<std::string_view, TypeId> types;
  for (const Node declaration : listed(0)) {
    if (declaration->label != Label::declaration) {
      invalid(*declaration, "$let must start with declarations, such as c: $i");
    }
    const std::string_view name = tree_.name(declaration);
    if (name.front() == '$' || name.front() == '"') {
      invalid(*declaration, shown(name) + " is built in and cannot be declared");
    }
    if (!types.emplace(name, type_reader_.read(tree_.children(declaration)[1])).second) {
      invalid(*declaration, "this $let declares " + shown(name) + " twice");
    }
  }
  std::vector<LetBinding> bindings;
  for (const Node assignment : listed(1)) {
    bindings.push_back(read_assignment(assignment, types));
    for (const std::string_view name : bindings.back().names) {
      if (types.erase(name) == 0) invalid(*assignment, shown(name) + " is assigned twice");
    }
  }
  if (!types.empty()) invalid(*head, "this $let declares a name that it does not assign");
  return apply(read_let_body(bindings, arguments[2], place), head, arguments.subspan(3));
}

TermReader::LetBinding TermReader::read_assignment(
    Node node, const std::unordered_map<std::string_view, TypeId>& types) {
  if (node->label != Label::assignment) invalid(*node, "$let needs an assignment, such as c := a");
  const Node left = tree_.children(node)[0];
  const Node right = tree_.children(node)[1];
  const auto declared = [&](Node symbol) {
    const auto found =
        symbol->label == Label::application ? types.find(tree_.name(symbol)) : types.end();
    if (found == types.end()) invalid(*symbol, "$let assigns each name that it declares, once");
    return *found;
  };
  if (left->label == Label::tuple) {
    LetBinding binding{{}, true, kNoTerm};
    std::vector<TypeId> parts;
    for (const Node symbol : tree_.children(left)) {
      const auto [name, type] = declared(symbol);
      if (symbol->size > 1) invalid(*symbol, "a part of a tuple cannot have parameters");
      binding.names.push_back(name);
      parts.push_back(type);
    }
    binding.value = read_as(right, types_.tuple(parts), false, "the assigned value");
    return binding;
  }
  const bool curried = left->label == Label::apply;
  auto [name, type] = declared(curried ? tree_.children(left)[0] : left);
  if (curried && tree_.children(left)[0]->size > 1) invalid(*left, "it mixes @ and brackets");
  const Nodes parameters = tree_.children(left).subspan(1);
  std::vector<TypeId> domains;
  for (const Node parameter : parameters) {
    if (parameter->label != Label::variable || !types_.is_function(type)) {
      invalid(*parameter,
              "the parameters of " + shown(name) + " are variables, as its type has it");
    }
    domains.push_back(types_.domain(type));
    bind(tree_.name(parameter), {depth_++, domains.back()});
    type = types_.range(type);
  }
  TermId value = read_as(right, type, type == kBooleanType, "the assigned value");
  for (const Node parameter : std::views::reverse(parameters)) {
    value = theory_.binder(TermKind::lambda, domains.back(), value);
    domains.pop_back();
    unbind(tree_.name(parameter));
    --depth_;
  }
  return {{name}, false, value};
}

// `$let_tf(c = VALUE, BODY)`, in which the constant is undeclared and takes its value's type.
TermId TermReader::read_why3_let(Node head, Nodes arguments, Place place) {
  const bool defines = arguments.size() == 2 &&
                       (arguments[0]->label == Label::equal || arguments[0]->label == Label::iff);
  const Node left = defines ? tree_.children(arguments[0])[0] : head;
  if (!defines || left->label != Label::application || left->size > 1 ||
      tree_.name(left).front() == '$') {
    invalid(*head, shown(tree_.name(head)) + " needs a definition, such as c = a, and a body");
  }
  const TermId value = read(tree_.children(arguments[0])[1], {arguments[0]->label == Label::iff});
  const LetBinding binding{{tree_.name(left)}, false, value};
  return read_let_body(std::span(&binding, 1), arguments[1], place);
}

TermId TermReader::read_let_body(std::span<const LetBinding> bindings, Node body, Place place) {
  std::vector<TermId> values;
  for (const LetBinding& binding : bindings) {
    values.push_back(binding.value);
    for (uint32_t position = 0; position < binding.names.size(); ++position) {
      bind(binding.names[position],
           {depth_, theory_.type_of(binding.value), binding.is_tuple ? position : kNone});
    }
    ++depth_;
  }
  TermId term = read(body, {place.formula, place.expected});
  for (const LetBinding& binding : std::views::reverse(bindings)) {
    term = theory_.binder(TermKind::lambda, theory_.type_of(binding.value), term);
    for (const std::string_view name : binding.names) unbind(name);
    --depth_;
  }
  return applied(term, values);
}

}  // namespace hammer::typed
