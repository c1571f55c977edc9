// Prints the terms of a translation in THF, for the proof.
#pragma once

#include <map>
#include <set>
#include <stdexcept>

#include "prover/translate/calculus.hpp"

namespace hammer::translate {

class TextTooLarge : public std::length_error {
 public:
  TextTooLarge() : std::length_error("the text of the translation is too large") {}
};

class Printer {
 public:
  explicit Printer(Calculus& calculus) : calculus_(calculus), types_(calculus.types()) {}

  // The term is closed. Large shared subterms are written once, with `$let`.
  std::string text(TermId term);
  std::string text(TypeId type);
  // Has the names in a term declared, though the term is printed elsewhere.
  void declare_constants(TermId term);
  // Of the type constructors and the constants in the texts so far, such as `c: $i > $o`.
  std::vector<std::string> declarations();

 private:
  void scope(TermId id, uint32_t depth, std::vector<TermId> shared = {});
  void write(TermId id, uint32_t depth);
  void write_parts(TermId id, uint32_t depth, const char* open, const char* between,
                   const char* close);
  void write_binder(TermId id, uint32_t depth);
  void write_constant(TermId id, bool bracketed = true);
  void write_projection(TermId id, uint32_t depth);
  void note(TypeId type);
  void append(std::string_view piece);
  [[nodiscard]] uint64_t key(TermId id, uint32_t depth) const;

  Calculus& calculus_;
  typed::Types& types_;
  std::string text_;
  size_t written_ = 0;
  std::unordered_map<uint64_t, std::string> names_;  // Of the shared subterms in scope.
  uint32_t name_count_ = 0;
  std::set<uint32_t> constructors_;
  std::set<uint32_t> constants_;
  std::unordered_set<TypeId> noted_;
};

}  // namespace hammer::translate
