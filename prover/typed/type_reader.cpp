#include "prover/typed/type_reader.hpp"

#include <algorithm>

#include "prover/typed/numbers.hpp"

namespace hammer::typed {

using parsers::InputErrorKind;
using parsers::Label;

namespace {

bool has_name(SyntaxTree::Node node) {
  return node->label == Label::sort || node->label == Label::compound_sort ||
         node->label == Label::application;
}

std::string_view usual_name(std::string_view name) {
  if (name == "$iType") return "$i";
  return name == "$oType" ? "$o" : name;
}

}  // namespace

TypeId TypeReader::read(Node node) {
  const auto children = tree_.children(node);
  std::vector<TypeId> parts;
  switch (node->label) {
    case Label::sort:
    case Label::compound_sort:
    case Label::application:
      return read_constructor(node, children.subspan(1));
    case Label::apply: {
      Node head = node;
      std::vector<Node> arguments;
      for (; head->label == Label::apply; head = tree_.children(head)[0]) {
        const auto own = tree_.children(head).subspan(1);
        arguments.insert(arguments.begin(), own.begin(), own.end());
      }
      if (!has_name(head) || head->size > 1) break;
      return read_constructor(head, arguments);
    }
    case Label::variable: {
      const auto found = std::find(variables_.rbegin(), variables_.rend(), tree_.name(node));
      if (found == variables_.rend()) {
        invalid(*node, parsers::shown(tree_.name(node)) + " is not a type variable here");
      }
      return signature_.types.variable(variables_.rend() - found - 1);
    }
    case Label::mapping:
      for (const Node part : arrow_parts(node)) parts.push_back(read(part));
      return signature_.types.function(std::span(parts).first(parts.size() - 1), parts.back());
    case Label::tuple:
      if (children.empty()) unsupported(*node, "the empty tuple");
      for (const Node part : children) parts.push_back(read(part));
      return signature_.types.tuple(parts);
    case Label::product:
      unsupported(*node, "a product type that is not a symbol's list of arguments");
    case Label::polymorphic:
    case Label::extended:
      unsupported(*node, "a union type, or a quantifier over types that is not outermost");
    default:
      break;
  }
  invalid(*node, "a type is needed here");
}

TypeId TypeReader::read_constructor(Node head, std::span<const Node> arguments) {
  const std::string_view name = usual_name(tree_.name(head));
  if (is_number_type(name)) {
    signature_.types.constructor_names.intern(name);
    signature_.types.constructor_arities.resize(signature_.types.constructor_names.size());
  }
  const auto number = signature_.types.constructor_names.find(name);
  if (!number) {
    if (name == "$tType") unsupported(*head, "a dependent type, or $tType as a type");
    if (name.front() == '$') unsupported(*head, "the defined word " + parsers::shown(name));
    invalid(*head, "the type " + parsers::shown(name) + " is not declared",
            InputErrorKind::undeclared, name);
  }
  const uint32_t arity = signature_.types.constructor_arities[*number];
  if (arity != arguments.size()) {
    invalid(*head,
            "the type " + parsers::shown(name) + " has " +
                parsers::arguments_text(arguments.size()) + " here, but takes " +
                std::to_string(arity),
            InputErrorKind::clash, name);
  }
  std::vector<TypeId> parts;
  for (const Node argument : arguments) parts.push_back(read(argument));
  return signature_.types.make(TypeKind::constructor, *number, parts);
}

std::vector<TypeReader::Node> TypeReader::arrow_parts(Node node) const {
  std::vector<Node> parts;
  for (; node->label == Label::mapping; node = tree_.children(node)[1]) {
    const Node left = tree_.children(node)[0];
    if (left->label != Label::product) {
      parts.push_back(left);
      continue;
    }
    for (const Node factor : tree_.children(left)) parts.push_back(factor);
  }
  parts.push_back(node);
  return parts;
}

bool TypeReader::is_kind(Node node) const {
  return has_name(node) && node->size == 1 && tree_.name(node) == "$tType";
}

bool TypeReader::binds_type(Node binding) const {
  return binding->size == 2 && is_kind(tree_.children(binding)[1]);
}

bool TypeReader::is_variable(std::string_view name) const {
  return std::ranges::find(variables_, name) != variables_.end();
}

bool TypeReader::is_type(Node node) const {
  if (node->label == Label::mapping) return true;
  if (node->label == Label::variable) return is_variable(tree_.name(node));
  if (node->label == Label::apply || (node->label == Label::tuple && node->size > 0)) {
    return is_type(tree_.children(node)[0]);
  }
  if (!has_name(node)) return false;
  const std::string_view name = usual_name(tree_.name(node));
  if (is_number_type(name)) return true;
  return signature_.types.constructor_names.find(name) && !signature_.constant_names.find(name);
}

void TypeReader::declare(Node declaration) {
  const std::string_view name = tree_.name(declaration);
  if (name.front() == '$') {
    invalid(*declaration, parsers::shown(name) + " is built in and cannot be declared");
  }
  Node body = tree_.children(declaration)[1];
  for (; body->label == Label::polymorphic; body = tree_.children(body).back()) {
    for (const Node binding : tree_.children(body).first(body->size - 1)) {
      if (!binds_type(binding)) unsupported(*binding, "a dependent type");
      bind(binding);
    }
  }
  const std::vector<Node> parts = arrow_parts(body);
  if (is_kind(parts.back()) && name.front() != '"') {
    return declare_constructor(declaration, std::span(parts).first(parts.size() - 1));
  }
  const Constant declared{read(body), variable_count()};
  const Type type = signature_.types[declared.type];
  if (name.front() == '"' && (!variables_.empty() || type.kind != TypeKind::constructor ||
                              declared.type == kBooleanType)) {
    invalid(*declaration, "a distinct object cannot have the type " + shown(declared.type));
  }
  const Constant old = signature_.constants[signature_.add(name, declared)];
  if (old.type != declared.type || old.type_arity != declared.type_arity) {
    invalid(*declaration,
            parsers::shown(name) + " is declared as " + shown(declared.type) +
                ", but an earlier declaration or use made it " + shown(old.type),
            InputErrorKind::clash, name);
  }
}

void TypeReader::declare_constructor(Node declaration, std::span<const Node> arguments) {
  const auto dependent = std::ranges::find_if(arguments, [&](Node each) { return !is_kind(each); });
  if (dependent != arguments.end()) unsupported(**dependent, "a dependent type");
  if (!variables_.empty()) unsupported(*declaration, "a dependent type");
  const std::string_view name = tree_.name(declaration);
  std::vector<uint32_t>& arities = signature_.types.constructor_arities;
  const uint32_t number = signature_.types.constructor_names.intern(name);
  if (number == arities.size()) arities.push_back(static_cast<uint32_t>(arguments.size()));
  if (arities[number] != arguments.size()) {
    invalid(*declaration,
            "the type " + parsers::shown(name) + " has " +
                parsers::arguments_text(arguments.size()) + " here, but " +
                std::to_string(arities[number]) + " earlier",
            InputErrorKind::clash, name);
  }
}

std::string TypeReader::shown(TypeId type) const {
  constexpr uint32_t kLargestShown = 1000;
  if (signature_.types[type].size > kLargestShown) return "(too large to show)";
  return parsers::shown(signature_.types.text(type, variables_));
}

}  // namespace hammer::typed
