// Tables with a row for each premise, which the trees of a ranking read.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace hammer::premises {

using Column = std::vector<float>;  // A number for each premise.

// Adds columns to a table, one row at a time. Each row must put as many numbers.
class RowWriter {
 public:
  RowWriter(std::vector<Column>& columns, size_t rows)
      : columns_(columns), first_(columns.size()), rows_(rows) {}

  void start_row(size_t row) {
    row_ = row;
    next_ = first_;
  }

  template <class... Numbers>
  void put(Numbers... values) {
    (put_one(static_cast<float>(values)), ...);
  }

 private:
  void put_one(float value) {
    if (next_ == columns_.size()) columns_.emplace_back(rows_);
    columns_[next_++][row_] = value;
  }

  std::vector<Column>& columns_;
  size_t first_;
  size_t rows_;
  size_t row_ = 0;
  size_t next_ = 0;
};

template <class Part, class Whole>
float share(Part part, Whole whole) {
  return whole > 0 ? static_cast<float>(part) / static_cast<float>(whole) : 0;
}

// The place of each value in descending order, from 0. Equal values share the first of their
// places.
inline Column places_of(const Column& values) {
  std::vector<std::pair<float, uint32_t>> sorted;
  sorted.reserve(values.size());
  for (const float value : values) sorted.emplace_back(value, sorted.size());
  std::ranges::sort(sorted, std::greater{}, [](auto entry) { return entry.first; });
  Column places(values.size());
  for (size_t place = 0, first = 0; place < sorted.size(); ++place) {
    if (sorted[place].first != sorted[first].first) first = place;
    places[sorted[place].second] = static_cast<float>(first);
  }
  return places;
}

inline void take_better_places(Column& places, const Column& others) {
  for (size_t row = 0; row < places.size(); ++row) places[row] = std::min(places[row], others[row]);
}

}  // namespace hammer::premises
