#include "prover/elaborate/elaborate.hpp"

#include "prover/elaborate/ancestry.hpp"
#include "prover/elaborate/step_writer.hpp"

namespace hammer::elaborate {
namespace {

uint32_t write_split(saturation::Saturation& search, Transcript& transcript, const Clause& clause,
                     const Written& whole) {
  Derivation::Row row{.rule = "split", .source = static_cast<int32_t>(whole.row)};
  splitting::Components components(search.space());
  const size_t count = components.partition(clause.literals());
  for (size_t number = 0; number < count; ++number) {
    const std::vector<Literal>& part = components.part(number);
    const std::vector<Literal>& renamed = components.renamed();
    std::unordered_map<const Term*, Term*> originals;
    for (const Literal literal : part) {
      for_each_variable(literal.atom(), [&](uint32_t variable) {
        Term* original = search.space().bank.variable(variable);
        originals[components.renamed(original)] = original;
      });
    }
    const int32_t name = search.splitter().name_of(renamed);
    row.parts.emplace_back(
        name, transcript.substitution(renamed, [&](Term* own) { return originals.at(own); }));
    const auto literal = transcript.proposition(name);
    if (std::ranges::count(row.literals, literal) == 0 &&
        std::ranges::count(whole.assertions, -name) == 0) {
      row.literals.push_back(literal);
    }
  }
  return transcript.write(std::move(row), {}, whole.assertions).row;
}

}  // namespace

Derivation elaborate(saturation::Saturation& search, std::span<const size_t> core,
                     const Control& control) {
  const std::vector<Clause*> roots = refutation_roots(search, core);
  rules::Workspace& space = search.space();
  const WorkCounter::Uncounted uncounted(space.work, control);
  Transcript transcript(space, search.splitter());
  StepWriter writer(space, search.calculus(), transcript);
  for (const Clause* clause : ancestors(roots)) writer.write(*clause);
  for (const Clause* root : roots) {
    const Written& written = writer.written(root);
    const uint32_t row =
        root->size == 0 ? written.row : write_split(search, transcript, *root, written);
    transcript.derivation().roots.push_back(row);
  }
  return std::move(transcript.derivation());
}

}  // namespace hammer::elaborate
