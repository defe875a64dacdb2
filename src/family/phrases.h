#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace cldelta::family {

/// The fragments by which something is recognized in what a driver prints. They must be literals.
class Phrases {
 public:
  Phrases() = default;
  Phrases(std::initializer_list<std::string_view> phrases) : phrases_(phrases) {}

  /// Whether the text holds one of them.
  bool found_in(std::string_view text) const;
  /// The same, in any letter case. The phrases must be in lower case.
  bool found_in_any_case(std::string_view text) const;

 private:
  std::vector<std::string_view> phrases_;
};

}  // namespace cldelta::family
