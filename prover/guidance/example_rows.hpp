// The clauses of a refuted search as rows of a sparse matrix, for training.
//
// Every block is recorded, with its keys unreduced, so one search serves any choice of features.
#pragma once

#include "prover/guidance/features.hpp"

namespace hammer::guidance {

// hammer/training/clauses/examples.py describes the arrays.
struct ExampleRows {
  std::vector<uint8_t> blocks;
  std::vector<uint64_t> keys;
  std::vector<uint32_t> starts{0};
  std::vector<uint32_t> indices;
  std::vector<uint16_t> values;
  std::vector<uint8_t> labels;
  std::vector<uint64_t> identities;
  std::vector<uint16_t> outlines;
  std::vector<int32_t> parents;
};

// Takes at most `negative_limit` given clauses from outside the proof, evenly spread; 0 takes all.
ExampleRows example_rows(const TrainingExamples& examples, SymbolNaming naming, bool decoded,
                         bool as_processed, size_t negative_limit);

}  // namespace hammer::guidance
