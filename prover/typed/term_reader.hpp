// Reads a formula of any of TPTP's classical languages as a term, and checks its types.
//
// term_reader.cpp has the connectives, the binders and the user's symbols. defined_terms.cpp has
// `$ite`, `$let` and the other defined words, and the connectives that stand as terms.
// arithmetic_terms.cpp has the numerals and their operations.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "prover/base/control.hpp"
#include "prover/typed/type_reader.hpp"

namespace hammer::typed {

// It reads one formula. Input errors are thrown as parsers::ReadingError.
class TermReader {
 public:
  TermReader(Theory& theory, const SyntaxTree& tree, const Control& control)
      : theory_(theory),
        types_(theory.signature.types),
        tree_(tree),
        type_reader_(theory.signature, tree),
        poll_(control) {}

  Formula read_statement();
  // The first free variable of the statement, as a part of the text. It is empty if there is none.
  [[nodiscard]] std::string_view first_free() const { return free_.empty() ? "" : free_.front(); }

 private:
  using Node = SyntaxTree::Node;
  using Nodes = std::span<const Node>;

  // What the surroundings of a tree say about it.
  struct Place {
    bool formula = false;       // An undeclared symbol is a predicate here.
    TypeId expected = kNoType;  // It settles the type of a connective that has no arguments.
    bool outermost = false;     // Only universal quantifiers enclose the tree.
  };
  // A variable, or a name that `$let` binds.
  struct Local {
    uint32_t level;  // How many binders enclose its own.
    TypeId type;
    uint32_t component = kNone;  // Its position, if `$let` binds it as a part of a tuple.
  };
  // What a `$let` binds with one `:=`.
  struct LetBinding {
    std::vector<std::string_view> names;
    bool is_tuple;
    TermId value;
  };

  TermId read(Node node, Place place);
  TermId read_as(Node node, TypeId type, bool formula, const char* what, Node asker = nullptr);
  TermId read_formula(Node node) { return read_as(node, kBooleanType, true, "a formula"); }
  TermId read_connective(Node node);
  TermId read_equation(Node node);
  TermId read_sequent(Node node);
  TermId read_tuple(Node node);
  TermId read_binder(Node node, Place place);
  TermId read_application(Node head, Nodes arguments, Place place);
  TermId read_symbol(Node head, Nodes arguments, Place place);
  TermId read_variable(Node node);
  TermId apply(TermId function, Node head, Nodes arguments);
  TermId applied(TermId function, std::vector<TermId> arguments);
  TermId connective(parsers::Label label, std::vector<TermId> parts);
  TermId join(TermKind kind, std::span<const TermId> parts);
  // `asker` is the symbol or the other side that calls for the type.
  void require(Node node, TermId term, TypeId type, const std::string& what, Node asker = nullptr);
  [[nodiscard]] std::string_view source_of_default(Node node) const;

  TermId local(std::string_view name);
  void bind(std::string_view name, Local local) { locals_[name].push_back(local); }
  void unbind(std::string_view name) { locals_[name].pop_back(); }
  [[nodiscard]] bool is_local(std::string_view name) const;

  TermId read_defined(Node head, Nodes arguments, Place place);
  TermId read_operator(Node head, std::string_view sign, Nodes arguments, Place place);
  TermId operator_term(std::string_view sign, TypeId type);
  TermId read_distinct(Node head, Nodes arguments);
  TermId read_let(Node head, Nodes arguments, Place place);
  TermId read_why3_let(Node head, Nodes arguments, Place place);
  LetBinding read_assignment(Node node, const std::unordered_map<std::string_view, TypeId>& types);
  TermId read_let_body(std::span<const LetBinding> bindings, Node body, Place place);
  [[nodiscard]] bool is_type(Node node) const;

  TermId read_numeral(Node node);
  TermId read_operation(Node head, Nodes arguments, Place place);

  Theory& theory_;
  Types& types_;
  const SyntaxTree& tree_;
  TypeReader type_reader_;
  CancellationPoll poll_;
  std::unordered_map<std::string_view, std::vector<Local>> locals_;
  uint32_t depth_ = 0;                  // How many binders enclose the tree that is being read.
  std::vector<std::string_view> free_;  // One for each free occurrence of a variable.
};

}  // namespace hammer::typed
