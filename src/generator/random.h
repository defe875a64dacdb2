#pragma once

#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

namespace cldelta::generator {

/// A hash of two numbers, or of a number and a text, that is the same on every machine.
std::uint64_t mix(std::uint64_t first, std::uint64_t second);
std::uint64_t mix(std::uint64_t first, std::string_view second);

/// SplitMix64, with distributions of its own: the standard ones differ between libraries. Compilers
/// evaluate arguments and operands in different orders, so no expression may draw in two of them.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits();
  /// From 0 to `limit` - 1.
  template <class Number>
  Number below(Number limit) {
    assert(limit > 0);
    return static_cast<Number>(bits() % static_cast<std::uint64_t>(limit));
  }
  /// Both ends included.
  unsigned between(unsigned low, unsigned high) { return low + below(high - low + 1); }
  bool chance(unsigned percent) { return below(100U) < percent; }

  /// A position, in proportion to the weights; their count if all are 0.
  std::size_t weighted(std::span<const unsigned> weights);
  std::size_t weighted(std::initializer_list<unsigned> weights) {
    return weighted(std::span(weights.begin(), weights.size()));
  }

  template <class Items>
  auto pick(const Items& items) {
    return std::data(items)[below(std::size(items))];
  }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace cldelta::generator
