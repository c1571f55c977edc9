// Reads the types and the type declarations of TFF and THF.
#pragma once

#include <string>
#include <vector>

#include "prover/typed/syntax_tree.hpp"
#include "prover/typed/theory.hpp"

namespace hammer::typed {

// Input errors are thrown as parsers::ReadingError, in the user's own names.
class TypeReader {
 public:
  using Node = SyntaxTree::Node;

  TypeReader(Signature& signature, const SyntaxTree& tree) : signature_(signature), tree_(tree) {}

  TypeId read(Node node);
  // Adds the constant or the type constructor to the signature.
  void declare(Node declaration);

  // Whether the binding gives its variable the kind $tType.
  [[nodiscard]] bool binds_type(Node binding) const;
  void bind(Node binding) { variables_.emplace_back(tree_.name(binding)); }
  [[nodiscard]] uint32_t variable_count() const { return static_cast<uint32_t>(variables_.size()); }
  [[nodiscard]] bool is_variable(std::string_view name) const;
  // Whether the tree can only be a type, unless a term variable has hidden the name at its head.
  [[nodiscard]] bool is_type(Node node) const;

  // For an error message.
  [[nodiscard]] std::string shown(TypeId type) const;

 private:
  TypeId read_constructor(Node head, std::span<const Node> arguments);
  [[nodiscard]] bool is_kind(Node node) const;
  // The trees on the left of the arrows, and then the result's.
  [[nodiscard]] std::vector<Node> arrow_parts(Node node) const;
  void declare_constructor(Node declaration, std::span<const Node> arguments);

  Signature& signature_;
  const SyntaxTree& tree_;
  std::vector<std::string> variables_;
};

// Throws for a defined word that the formula's language does not have, or that we do not support.
[[noreturn]] void refuse_defined_word(const parsers::Item& item, std::string_view word);

}  // namespace hammer::typed
