#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace scalegate {

// A Kubernetes quantity such as `500m` or `2Gi`: exact to 10^-9, and saturating at about 10^28.
class Quantity {
 public:
  using Nanos = __int128;
  static constexpr Nanos kNanosPerUnit = 1'000'000'000;

  Quantity() = default;
  static Quantity FromNanos(Nanos nanos);
  static Quantity FromInteger(int64_t units) { return FromNanos(units * kNanosPerUnit); }
  // Accepts what resource.ParseQuantity does, and like it rounds away from zero.
  static std::optional<Quantity> Parse(std::string_view text);

  Nanos nanos() const { return nanos_; }
  double ToDouble() const { return static_cast<double>(nanos_) / 1e9; }
  // The shortest exact spelling with a decimal suffix (`1500m`, `2`), or a binary one (`128Mi`) where it
  // fits.
  std::string ToString() const;

  Quantity operator+(Quantity other) const { return FromNanos(nanos_ + other.nanos_); }
  Quantity operator-(Quantity other) const { return FromNanos(nanos_ - other.nanos_); }
  Quantity operator*(int64_t factor) const;
  auto operator<=>(const Quantity&) const = default;

 private:
  Nanos nanos_ = 0;
};

}  // namespace scalegate
