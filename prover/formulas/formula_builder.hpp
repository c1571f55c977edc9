// From the items of a formula to its nodes, as a stack machine: an item takes its children's nodes
// off the stack and leaves its own. On the way it checks sorts and keeps variables apart.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "parsers/parser.hpp"
#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// Not to be used again after it has thrown.
class FormulaBuilder {
 public:
  explicit FormulaBuilder(Problem& problem) : problem_(problem), signature_(problem.signature) {}

  // Sets the formula's root, size and has_numerals.
  void build(const parsers::Statement& statement, std::span<const parsers::Item> items,
             AnnotatedFormula& formula, const Control& control);
  // The offset of the first free variable in the formula that was built last, or kNone.
  [[nodiscard]] uint32_t first_free() const { return first_free_; }

 private:
  static constexpr NodeId kUnbound{kNone};
  // By variable name.
  struct Meaning {
    NodeId node = kUnbound;  // What the name stands for in the text.
    bool taken = false;      // Whether an enclosing quantifier binds it in the result.
  };
  struct Binding {
    uint32_t written, given;  // Names.
    NodeId hidden;
  };

  void run(std::span<const parsers::Item> items, const Control& control);
  void step(const parsers::Item& item);
  void make(Kind kind, uint32_t arity, uint32_t head = 0);
  void connective(const parsers::Item& item, Kind kind, bool negated = false);
  void application(const parsers::Item& item);
  void defined(const parsers::Item& item, std::string_view word, uint32_t arity);
  void apply(const parsers::Item& item, std::string_view name, SymbolKind kind, uint32_t arity);
  void require_one_sort(const parsers::Item& item, uint32_t count, const char* what) const;
  [[nodiscard]] std::string_view source_of_default(NodeId term) const;
  void variable(const parsers::Item& item);
  void binding(const parsers::Item& item);
  uint32_t variable_name(std::string_view text);
  void bind(uint32_t name, SortId sort);
  void unbind(size_t count);

  Problem& problem_;
  Signature& signature_;
  const parsers::Statement* statement_ = nullptr;
  std::vector<NodeId> stack_;
  std::vector<const parsers::Item*> heads_;  // The names of the applications under way.
  std::vector<Meaning> meanings_;
  std::vector<Binding> bindings_;
  std::vector<uint32_t> free_names_;  // One for each free occurrence.
  std::array<uint32_t, 256> recent_names_{};
  uint32_t first_free_ = kNone;
  uint32_t size_ = 0;
  uint32_t steps_ = 0;
  bool has_numerals_ = false;
};

}  // namespace hammer::formulas
