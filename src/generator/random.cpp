#include "generator/random.h"

#include <numeric>

namespace cldelta::generator {

std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
  return Random(Random(first).bits() ^ second).bits();
}

std::uint64_t mix(std::uint64_t first, std::string_view second) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : second)
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return mix(first, hash);
}

std::uint64_t Random::bits() {
  std::uint64_t value = state_ += 0x9e3779b97f4a7c15;
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

std::size_t Random::weighted(std::span<const unsigned> weights) {
  const unsigned total = std::accumulate(weights.begin(), weights.end(), 0U);
  if (total == 0) return weights.size();
  std::size_t position = 0;
  for (unsigned left = below(total); left >= weights[position]; ++position)
    left -= weights[position];
  return position;
}

}  // namespace cldelta::generator
