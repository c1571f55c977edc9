// Formulas by their text, for a daemon whose clients resend whole libraries. An entry is the
// formula's distinct nodes with the types of its symbols, tied to no problem. It is used only where
// the symbols have those same types, so a hit gives exactly what reading would.
#pragma once

#include <cstdint>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// A reader keeps these between formulas, to save allocations.
struct UnpackingBuffers {
  std::vector<uint32_t> ids;
  std::vector<NodeId> children;
};

class PackedFormula {
 public:
  PackedFormula(std::string_view text, const Problem& problem, const AnnotatedFormula& formula);

  // Of the origin it sets only the name. Nothing if the problem's signature disagrees.
  std::optional<AnnotatedFormula> unpack(Problem& problem, UnpackingBuffers& scratch) const;

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] size_t bytes() const;

 private:
  std::string text_;
  std::string names_;
  std::vector<uint32_t> code_;
  AnnotatedFormula formula_;
};

// Threads may share it. The least recently used formulas go first.
class FormulaCache {
 public:
  struct Statistics {
    size_t hits = 0, misses = 0, formulas = 0, bytes = 0;
  };

  explicit FormulaCache(size_t capacity) : capacity_(capacity) {}

  std::optional<AnnotatedFormula> unpack(std::string_view text, Problem& problem,
                                         UnpackingBuffers& scratch);
  void add(std::string_view text, const Problem& problem, const AnnotatedFormula& formula);
  [[nodiscard]] Statistics statistics() const;

 private:
  using Entries = std::list<PackedFormula>;

  void erase(Entries::iterator entry);

  size_t capacity_;
  mutable std::mutex mutex_;
  Entries entries_;  // The most recently used first.
  std::unordered_map<std::string_view, Entries::iterator> by_text_;
  Statistics statistics_;
};

}  // namespace hammer::formulas
