// Writes a search's terms and clauses into a derivation.
#pragma once

#include <functional>
#include <unordered_map>

#include "prover/elaborate/derivation.hpp"
#include "prover/splitting/splitter.hpp"

namespace hammer::elaborate {

using namespace terms;

// A written step. An input's literals are in the clausifier's order and orientation, not ours.
struct Written {
  uint32_t row = 0;
  std::vector<Literal> literals;
  std::vector<int32_t> assertions;
};

class Transcript {
 public:
  using Image = std::function<Term*(Term* variable)>;

  Transcript(rules::Workspace& space, const splitting::Splitter& splitter)
      : space_(space), splitter_(splitter) {}

  // The sort is that of the term's place, since variables carry none. A name is written as the
  // term that it stands for.
  int32_t term(const Term* term, uint32_t sort);
  // Whether some name has arguments, which are then written in other places.
  [[nodiscard]] bool moves_arguments() const;
  // Appends the path that leads to the same subterm in what is written.
  void add_written_path(const Term* term, std::span<const uint32_t> path,
                        Derivation::Path& written);
  Derivation::Substitution substitution(std::span<const Literal> literals, const Image& image);
  std::pair<bool, int32_t> proposition(int32_t signed_proposition);

  // Appends the literals and the negated assertions to the row's own, and adds the row.
  Written write(Derivation::Row row, std::span<const Literal> literals,
                std::span<const int32_t> assertions);
  Written write_input(int32_t index);

  Derivation& derivation() { return derivation_; }

 private:
  void add_literals(std::span<const Literal> literals, Derivation::Literals& rows);
  void add_variables(const Term* term, const Image& image, Derivation::Substitution& substitution);
  Term* input_term(uint32_t node);
  Term* meaning(int32_t name);

  rules::Workspace& space_;
  const splitting::Splitter& splitter_;
  Derivation derivation_;
  std::map<std::pair<const Term*, uint32_t>, int32_t> rows_;
  std::unordered_map<uint32_t, Term*> input_terms_;
};

}  // namespace hammer::elaborate
