#pragma once

#include <bit>
#include <cstdint>
#include <glm/gtc/packing.hpp>

namespace sdl {

/// How a file stores its numbers.
struct NumberForm {
  enum class Kind : std::uint8_t { Unsigned, Signed, Float };

  Kind kind = Kind::Unsigned;
  int bits = 8;

  bool is_known() const {
    return kind == Kind::Float ? bits == 16 || bits == 32 || bits == 64 : bits >= 1 && bits <= 64;
  }

  /// Of a whole number.
  double largest() const { return std::ldexp(1.0, kind == Kind::Signed ? bits - 1 : bits) - 1; }

  /// The number in the low bits of `word`.
  double value_of(std::uint64_t word) const {
    if (kind == Kind::Unsigned) return static_cast<double>(word);
    if (kind == Kind::Signed)
      return static_cast<double>(static_cast<std::int64_t>(word << (64 - bits)) >> (64 - bits));
    if (bits == 16) return glm::unpackHalf1x16(static_cast<std::uint16_t>(word));
    return bits == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(word)) : std::bit_cast<double>(word);
  }
};

inline std::uint64_t word_at(const char* bytes, int size, std::endian order) {
  std::uint64_t word = 0;
  for (int i = 0; i < size; ++i)
    word = word << 8 | static_cast<std::uint8_t>(bytes[order == std::endian::big ? i : size - 1 - i]);
  return word;
}

}  // namespace sdl
