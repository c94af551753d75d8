#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace emden {

/// 64-bit FNV-1a. Stored results depend on it, so it never changes.
[[nodiscard]] constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

/// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard distributions, its numbers are
/// the same with every standard library.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
    return z ^ (z >> 31U);
  }
  /// Uniform in [low, high).
  constexpr double uniform(double low = 0, double high = 1) {
    return low + (high - low) * static_cast<double>(next() >> 11U) * 0x1p-53;
  }
  constexpr void fill(std::span<double> values, double low, double high) {
    for (double& value : values) value = uniform(low, high);
  }

  /// Uniform in 0, ..., count - 1.
  constexpr std::size_t below(std::size_t count) { return next() % count; }

 private:
  std::uint64_t state_;
};

/// The root of a tree of independent random streams, each named by its purpose.
struct Seed {
  std::uint64_t value = 0;

  [[nodiscard]] constexpr Seed derive(std::uint64_t index) const {
    return {Random(Random(value).next() ^ index).next()};
  }
  [[nodiscard]] constexpr Seed derive(std::string_view purpose) const {
    return derive(hash_text(purpose));
  }
};

}  // namespace emden
