// Exact fractions of 64-bit integers. The search leaves a term as it is if they cannot hold its
// value.
#pragma once

#include <compare>
#include <cstdint>
#include <exception>
#include <numeric>

namespace hammer::arithmetic {

// A number or a polynomial is past what the search computes with.
struct TooLarge : std::exception {};
inline constexpr uint64_t kWorkPerThrow = 4000;

class Rational {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): an integer is a rational.
  Rational(int64_t whole = 0) : numerator_(whole) {
    if (whole == INT64_MIN) throw TooLarge();  // It has no negation.
  }
  // The denominator must not be 0.
  Rational(int64_t numerator, int64_t denominator) : Rational(numerator) {
    const int64_t divisor = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
    numerator_ /= divisor;
    denominator_ = denominator / divisor;
  }

  [[nodiscard]] int64_t numerator() const { return numerator_; }
  [[nodiscard]] int64_t denominator() const { return denominator_; }
  [[nodiscard]] bool is_whole() const { return denominator_ == 1; }

  [[nodiscard]] Rational abs() const { return numerator_ < 0 ? -*this : *this; }
  [[nodiscard]] Rational floor() const {
    return (numerator_ / denominator_) - (numerator_ % denominator_ < 0 ? 1 : 0);
  }
  [[nodiscard]] Rational ceiling() const { return -(-*this).floor(); }
  [[nodiscard]] Rational truncate() const { return numerator_ / denominator_; }
  // A half goes to the even neighbour.
  [[nodiscard]] Rational round() const {
    const Rational up = (*this + Rational(1, 2)).floor();
    return denominator_ == 2 && up.numerator_ % 2 != 0 ? up - 1 : up;
  }

  Rational operator-() const { return {-numerator_, denominator_}; }
  friend Rational operator+(Rational a, Rational b) {
    int64_t sum = 0;
    if (__builtin_add_overflow(times(a.numerator_, b.denominator_),
                               times(b.numerator_, a.denominator_), &sum)) {
      throw TooLarge();
    }
    return {sum, times(a.denominator_, b.denominator_)};
  }
  friend Rational operator-(Rational a, Rational b) { return a + -b; }
  friend Rational operator*(Rational a, Rational b) {
    return {times(a.numerator_, b.numerator_), times(a.denominator_, b.denominator_)};
  }
  // The divisor must not be 0.
  friend Rational operator/(Rational a, Rational b) {
    return a * Rational(b.denominator_, b.numerator_);
  }

  friend bool operator==(Rational, Rational) = default;
  friend std::strong_ordering operator<=>(Rational a, Rational b) {
    return times(a.numerator_, b.denominator_) <=> times(b.numerator_, a.denominator_);
  }

 private:
  static int64_t times(int64_t one, int64_t other) {
    int64_t product = 0;
    if (__builtin_mul_overflow(one, other, &product) || product == INT64_MIN) throw TooLarge();
    return product;
  }

  int64_t numerator_;
  int64_t denominator_ = 1;  // Positive, and coprime with the numerator.
};

}  // namespace hammer::arithmetic
