// A proof writes out each name of saturation/uncurrying.hpp, which moves the name's arguments. To
// say where a rewrite then is, this follows the atoms of the open step as the search had them.
#pragma once

#include "prover/elaborate/transcript.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::elaborate {

class NamePaths {
 public:
  using Path = Derivation::Path;

  NamePaths(rules::Workspace& space, Transcript& transcript)
      : bank_(space.bank), transcript_(transcript), matcher_(space.bank, space.work) {}

  void start(std::span<const Literal> literals, const Transcript::Image& image) {
    places_.clear();
    for (const Literal literal : literals) places_.push_back({instance(literal.atom(), image), {}});
  }

  Term* instance(Term* term, const Transcript::Image& image) {
    if (term->is_variable()) return image(term);
    if (term->is_ground()) return term;
    return bank_.map(term, [&](Term* argument) { return instance(argument, image); });
  }

  Term* own(const Term* term) {
    return term->is_variable() ? bank_.variable(term->variable())
                               : bank_.make(term->head, term->arguments());
  }

  // Puts the term at the path, and returns the path as the proof has it.
  Path rewrite(size_t place, const Path& path, Term* term) {
    Path written;
    Term*& atom = places_.at(place).atom;
    transcript_.add_written_path(atom, path, written);
    atom = replaced(atom, path, term);
    return written;
  }

  // Turns a position that is given from the last one into a path, and matches the pattern there.
  std::pair<Path, Matcher&> find_next(size_t place, size_t up, const Path& down, Term* pattern) {
    auto& [atom, path] = places_.at(place);
    path.resize(path.size() - up);
    path.insert(path.end(), down.begin(), down.end());
    Term* term = atom;
    for (const uint32_t index : path) term = term->argument(index);
    if (!matcher_.match(pattern, term)) throw std::logic_error("a rewrite has lost its place");
    return {path, matcher_};
  }

 private:
  struct Place {
    Term* atom;
    Path last;
  };

  Term* replaced(Term* within, std::span<const uint32_t> path, Term* term) {
    if (path.empty()) return term;
    uint32_t index = 0;
    return bank_.map(within, [&](Term* argument) {
      return index++ == path[0] ? replaced(argument, path.subspan(1), term) : argument;
    });
  }

  Bank& bank_;
  Transcript& transcript_;
  Matcher matcher_;
  std::vector<Place> places_;
};

}  // namespace hammer::elaborate
