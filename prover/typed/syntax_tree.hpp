// A statement's items as a tree that can be read from the top down.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "parsers/items.hpp"

namespace hammer::typed {

// Reading and translating these formulas recurses, so they may not be as deep as first-order ones.
inline constexpr uint32_t kNestingLimit = 4000;

class SyntaxTree {
 public:
  using Node = const parsers::Item*;

  // The items are in postorder, and end with the root.
  SyntaxTree(const parsers::Statement& statement, std::span<const parsers::Item> items)
      : statement_(statement), items_(items), first_children_(items.size()) {
    std::vector<Node> parentless;
    std::vector<uint32_t> depths(items.size());
    for (const parsers::Item& item : items) {
      const size_t index = &item - items.data();
      first_children_[index] = static_cast<uint32_t>(children_.size());
      const size_t first = parentless.size() - (item.is_token() ? 0 : item.size);
      for (const Node child : std::span(parentless).subspan(first)) {
        children_.push_back(child);
        depths[index] = std::max(depths[index], depths[child - items.data()] + 1);
      }
      if (binds_one_by_one(item.label) && item.size > 0) depths[index] += item.size - 1;
      if (depths[index] > kNestingLimit) {
        invalid(item, "the formula is nested deeper than the limit of " +
                          std::to_string(kNestingLimit) + " levels for its logic");
      }
      parentless.resize(first);
      parentless.push_back(&item);
    }
  }

  [[nodiscard]] Node root() const { return &items_.back(); }
  [[nodiscard]] std::span<const Node> children(Node tree) const {
    return std::span(children_).subspan(first_children_[tree - items_.data()], tree->size);
  }
  // The name in a tree's first token, as TPTP prints it.
  [[nodiscard]] std::string_view name(Node tree) const {
    return name_of(statement_, *children(tree).front());
  }
  [[nodiscard]] std::string_view text_from(Node node) const {
    return statement_.text.substr(node->offset);
  }
  [[nodiscard]] bool is_higher_order() const {
    return statement_.root().label == parsers::Label::thf;
  }

  [[nodiscard]] bool is_typed() const {
    return is_higher_order() || statement_.root().label == parsers::Label::tff;
  }

 private:
  // The list of such a tree becomes one binder or function type inside another.
  static bool binds_one_by_one(parsers::Label label) {
    using parsers::Label;
    return label == Label::forall || label == Label::exists || label == Label::lambda ||
           label == Label::product || label == Label::tuple;
  }

  const parsers::Statement& statement_;
  std::span<const parsers::Item> items_;
  std::vector<uint32_t> first_children_;
  std::vector<Node> children_;
};

}  // namespace hammer::typed
