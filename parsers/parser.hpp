// Runs the tables that the build makes of tptp.lark, one statement at a time. The result is the
// tree that Lark would build, flattened in postorder, so neither side of it needs recursion.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "parsers/labels.hpp"
#include "prover/base/control.hpp"

namespace hammer::parsers {

// Of connectives, quantifiers and terms inside one another.
inline constexpr uint32_t kNestingLimit = 100'000;

enum class InputErrorKind : uint8_t {
  syntax,
  unsupported,
  invalid,
  // These are invalid too, because of a name that the message for the user looks for elsewhere.
  undeclared,
  clash,         // With an earlier use or declaration.
  default_type,  // It gives $i where that does not fit, perhaps for want of a declaration.
};

class ReadingError : public std::runtime_error {
 public:
  ReadingError(InputErrorKind kind, const std::string& message, uint32_t offset,
               uint32_t statement = 0)
      : std::runtime_error(message), kind(kind), offset(offset), statement(statement) {}

  InputErrorKind kind;
  uint32_t offset;
  uint32_t statement;  // Where the statement with a syntax error starts.
  std::string name;    // For the last three kinds.
};

// A token or a tree.
struct Item {
  Label label;
  Label parent;
  uint32_t offset;
  uint32_t size;  // A token's bytes, or a tree's children.

  [[nodiscard]] bool is_token() const { return static_cast<int>(label) < kTokenLabels; }
};

struct Statement {
  [[nodiscard]] std::string_view spelling(const Item& token) const {
    return {text.data() + token.offset, token.size};
  }
  [[nodiscard]] const Item& root() const { return items.back(); }
  // The items of one child of the root, which end with that child itself.
  [[nodiscard]] std::span<const Item> part(size_t index) const {
    const uint32_t first = index == 0 ? 0 : parts[index - 1] + 1;
    return std::span(items).subspan(first, parts[index] + 1 - first);
  }

  std::string_view text;  // The whole text, not only this statement's.
  std::vector<Item> items;
  std::vector<uint32_t> parts;
};

// The longest token that starts at the offset, whatever the context. Empty if there is none.
std::string_view token_at(std::string_view text, uint32_t offset);

class Parser {
 public:
  explicit Parser(std::string_view text);

  // Passes white space and comments. False at the end of the text.
  bool at_statement(const Control& control);
  // Valid until the next call. Throws ReadingError.
  const Statement& parse(const Control& control);

  [[nodiscard]] uint32_t offset() const { return offset_; }
  void skip_to(uint32_t offset) { offset_ = offset; }

 private:
  struct Token {
    uint64_t terminals;  // A set: `fof` is a keyword and a word.
    uint32_t begin, end;
  };
  struct Frame {
    int state;
    uint32_t offset;
    uint32_t first_tree;  // Into trees_.
  };
  // An item that has no parent yet.
  struct Tree {
    uint32_t item;
    uint32_t depth;
  };

  Token next_token(const Control& control);
  void add_tree(Label label, const Frame& frame);

  Statement statement_;
  uint32_t offset_ = 0;
  uint32_t tokens_ = 0;
  std::vector<Frame> frames_;
  std::vector<Tree> trees_;
};

}  // namespace hammer::parsers
