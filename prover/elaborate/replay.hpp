// Does a clause's inference and simplifications again, and writes them as the checker's chains.
//
// A chain instantiates only at its start, so a step that binds variables begins a new one.
#pragma once

#include <optional>

#include "prover/elaborate/transcript.hpp"
#include "prover/rules/calculus.hpp"
#include "prover/rules/subsumption.hpp"

namespace hammer::elaborate {

class Replay {
 public:
  Replay(rules::Workspace& space, Transcript& transcript)
      : space_(space),
        transcript_(transcript),
        calculus_(space, true),
        subsumption_(space.bank, space.work) {}

  // Its ancestors must have been written.
  void write(const Clause& clause);
  [[nodiscard]] const Written& written(const Clause* clause) const { return written_.at(clause); }

 private:
  using Link = Derivation::Link;

  void infer(const Inference& how);
  void superpose(const Inference& how);
  void factor_equations(const Inference& how);
  size_t rewrite(std::span<const Step> steps);
  void cut(const Step& step);
  void instantiate(const Step& step);

  void start_chain(std::string_view rule, const Written& parent, const Transcript::Image& image);
  void continue_chain();
  void end_chain();
  Link& cite(Link::Kind kind, const Written& parent, const Transcript::Image& image);
  void tidy_literals();

  Transcript::Image unified(uint32_t side);
  Transcript::Image matched();
  [[nodiscard]] size_t index_of(const Term* atom) const;
  size_t place_in(const Written& step, Literal literal);

  rules::Workspace& space_;
  Transcript& transcript_;
  rules::Calculus calculus_;
  rules::Subsumption subsumption_;
  std::unordered_map<const Clause*, Written> written_;
  std::vector<Literal> literals_;  // As the search had them.
  std::vector<int32_t> assertions_;
  Written last_;                          // States the literals, unless a chain is open.
  std::optional<Derivation::Row> chain_;  // Leads to the literals.
};

}  // namespace hammer::elaborate
