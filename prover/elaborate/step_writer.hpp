// Writes the proof steps that derive a clause. The rules that made and simplified the clause replay
// their records, and this turns what they say into rows of the derivation.
#pragma once

#include <optional>

#include "prover/elaborate/name_paths.hpp"
#include "prover/rules/calculus.hpp"

namespace hammer::elaborate {

class StepWriter final : private rules::Replay {
 public:
  StepWriter(rules::Workspace& space, rules::Calculus& calculus, Transcript& transcript)
      : bank_(space.bank), calculus_(calculus), transcript_(transcript) {
    if (transcript.moves_arguments()) paths_.emplace(space, transcript);
  }

  // The clause's ancestors must have been written.
  void write(const Clause& clause);
  // A lemma is written when it is first asked for.
  const Written& written(const Clause* clause);

 private:
  using Link = Derivation::Link;

  void start_from(const Clause& premise) override;
  void begin_step(std::string_view name, const Clause& premise,
                  const Substitution& substitution) override;
  void begin_step(std::string_view name, const Substitution& substitution) override;
  void continue_step(std::string_view name) override;
  void end_step() override;
  [[nodiscard]] std::span<const Literal> stated() const override { return start_->literals; }
  size_t place_of(Literal literal) override { return place_in(*start_, literal); }
  void resolve(const Clause& premise, Literal pivot, const Substitution& substitution) override;
  void rewrite(const Clause& premise, Literal equation, uint32_t side,
               const Substitution& substitution, size_t place, Path path) override;
  void rewrite_next(const Clause& premise, Literal equation, uint32_t side, size_t place, size_t up,
                    Path path) override;
  void rewrite_assuming(const Term* term, uint32_t sort, size_t place, Path path) override;
  void drop_reflexive() override { open_step_->links.push_back({.kind = Link::Kind::reflexivity}); }
  void remove_trivial_literals() override;

  void replay(const Clause& clause);
  void begin_from(std::string_view name, const Written& start, const Substitution& substitution);
  void ensure_open_step();
  Link& cite(Link::Kind kind, const Written& premise, const Substitution& substitution);
  size_t place_in(const Written& step, Literal literal);

  Bank& bank_;
  rules::Calculus& calculus_;
  Transcript& transcript_;
  std::optional<NamePaths> paths_;
  std::unordered_map<const Clause*, Written> written_;
  std::vector<int32_t> assertions_;
  Written last_;                              // It states `literals`, unless a step is open.
  std::optional<Derivation::Row> open_step_;  // It leads to `literals`.
  const Written* start_ = nullptr;            // The open step began with an instance of this.
};

}  // namespace hammer::elaborate
