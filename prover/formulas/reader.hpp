// Reads the statements of one text into a problem. It opens no file: at an include it stops, and
// its caller reads the included text with another reader before going on.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parsers/parser.hpp"
#include "prover/formulas/cache.hpp"
#include "prover/formulas/formula_builder.hpp"
#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

struct Include {
  std::string file;  // As spelled.
  std::optional<std::vector<std::string>> selection;
  uint32_t offset;
};

// Of the formulas from `first_formula` on, keeps the named. Types always stay, but their statements
// may be named. Returns a name that nothing has, and then changes nothing.
std::optional<std::string> select(Problem& problem, size_t first_formula, size_t first_declaration,
                                  std::span<const std::string> names);

class TextReader {
 public:
  TextReader(Problem& problem, std::string_view text, std::string file, FormulaCache* cache);

  // To the end, or through the next include. After a throw, reader and problem are of no use.
  std::optional<Include> read(const Control& control);

  // The offset of the first one in each formula that has any, and is no clause.
  [[nodiscard]] const std::vector<uint32_t>& free_variables() const { return free_variables_; }

 private:
  std::string_view cache_key();
  bool add_cached(std::string_view key);
  void add(const parsers::Statement& statement, std::string_view key, const Control& control);
  void add_first_order(const parsers::Statement& statement, AnnotatedFormula& formula,
                       const Control& control);
  void add_typed(const parsers::Statement& statement, AnnotatedFormula& formula,
                 const Control& control);
  void note_free_variable(const AnnotatedFormula& formula, uint32_t offset);
  Origin origin(uint32_t name, uint32_t begin);

  Problem& problem_;
  std::string_view text_;
  uint32_t file_;
  FormulaCache* cache_;
  parsers::Parser parser_;
  FormulaBuilder builder_;
  uint32_t line_ = 1;
  uint32_t line_counted_to_ = 0;
  size_t key_sought_to_ = 0;
  UnpackingBuffers scratch_;
  std::vector<uint32_t> free_variables_;
};

}  // namespace hammer::formulas
