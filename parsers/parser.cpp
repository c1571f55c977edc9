// A longest-match lexer and an LALR loop. Neither knows anything of TPTP.
#include "parsers/parser.hpp"

#include <algorithm>
#include <bit>

#include "parsers/tables.hpp"

namespace hammer::parsers {
namespace {

constexpr uint32_t kPollInterval = 1 << 14;
constexpr uint64_t kOnlyEnd = uint64_t{1} << kEnd;
// Brackets make no tree, so the stack needs a bound of its own. A level takes fewer frames.
constexpr size_t kFrameLimit = size_t{8} * kNestingLimit;

struct Match {
  uint64_t terminals;
  uint32_t end;
};

inline Match longest_match(std::string_view text, uint32_t begin) {
  Match match{0, begin};
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(text[at]); };
  size_t at = begin;
  uint8_t state = at < text.size() ? kNextState[1][byte(at)] : 0;
  while (state != 0) {
    // Most bytes leave the state as it is, and this loop has no load that waits for another.
    const uint8_t* row = kNextState[state];
    uint8_t next = 0;
    do {
      next = ++at < text.size() ? row[byte(at)] : 0;
    } while (next == state);
    if (kMatches[state] != 0) match = {kMatches[state], static_cast<uint32_t>(at)};
    state = next;
  }
  return match;
}

[[noreturn]] void refuse_nesting(uint32_t offset) {
  throw ReadingError(
      InputErrorKind::invalid,
      "the formula is nested deeper than the limit of " + std::to_string(kNestingLimit) + " levels",
      offset);
}

}  // namespace

std::string_view token_at(std::string_view text, uint32_t offset) {
  if (offset >= text.size()) return {};
  return text.substr(offset, longest_match(text, offset).end - offset);
}

Parser::Parser(std::string_view text) : frames_(64) {
  if (text.size() > INT32_MAX)
    throw ReadingError(InputErrorKind::invalid, "the text is too long", 0);
  statement_.text = text;
}

inline Parser::Token Parser::next_token(const Control& control) {
  while (true) {
    if (++tokens_ % kPollInterval == 0) control.poll();
    const uint32_t begin = offset_;
    const Match match = longest_match(statement_.text, begin);
    offset_ = match.end;
    if ((match.terminals & kIgnored) == 0) return {match.terminals, begin, match.end};
  }
}

bool Parser::at_statement(const Control& control) {
  offset_ = next_token(control).begin;
  return offset_ < statement_.text.size();
}

inline void Parser::add_tree(Label label, const Frame& frame) {
  std::vector<Item>& items = statement_.items;
  const auto children = std::span(trees_).subspan(frame.first_tree);
  uint32_t depth = 0;
  for (const Tree& child : children) {
    items[child.item].parent = label;
    depth = std::max(depth, child.depth);
  }
  // The depth counts the innermost leaf and not this tree, which may be the statement.
  if (depth > kNestingLimit + 1) refuse_nesting(frame.offset);
  if (&frame == &frames_[1]) {
    for (const Tree& child : children) statement_.parts.push_back(child.item);
  }
  items.push_back({label, label, frame.offset, static_cast<uint32_t>(children.size())});
  trees_.resize(frame.first_tree);
  trees_.push_back({static_cast<uint32_t>(items.size() - 1), depth + 1});
}

const Statement& Parser::parse(const Control& control) {
  std::vector<Item>& items = statement_.items;
  items.clear();
  statement_.parts.clear();
  trees_.clear();
  const uint32_t start = offset_;
  size_t top = 0;
  int state = 0;
  Token token = next_token(control);
  while (state != kAccepted) {
    const uint64_t terminals = token.terminals & kExpected[state];
    if (terminals == 0)
      throw ReadingError(InputErrorKind::syntax, "syntax error", token.begin, start);
    const int terminal = std::countr_zero(terminals);
    const int action = kActions[state][terminal];
    if (action < 0) {
      // No rule is empty, so the first frame of its right side becomes the rule's.
      const Rule& rule = kRules[~action];
      top -= rule.length - 1;
      if (rule.label != kInlined) add_tree(rule.label, frames_[top]);
      state = frames_[top].state = kGotos[frames_[top - 1].state][rule.head];
      continue;
    }
    if (++top == frames_.size()) {
      if (top >= kFrameLimit) refuse_nesting(token.begin);
      frames_.resize(std::min(2 * top, kFrameLimit));
    }
    state = action;
    frames_[top] = {state, token.begin, static_cast<uint32_t>(trees_.size())};
    if (const Label label = kTokens[terminal]; label != kInlined) {
      trees_.push_back({static_cast<uint32_t>(items.size()), 0});
      items.push_back({label, label, token.begin, token.end - token.begin});
    }
    token = kExpected[state] == kOnlyEnd ? Token{kOnlyEnd, offset_, offset_} : next_token(control);
  }
  return statement_;
}

}  // namespace hammer::parsers
