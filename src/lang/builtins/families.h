#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "lang/builtins.h"

namespace cldelta::lang {

/// Collects the table's rows, one family at a time.
class BuiltinTable {
 public:
  /// The rows that follow belong to this family.
  void begin(Family family, bool is_pure = true) {
    family_ = family;
    is_pure_ = is_pure;
  }
  /// The new row, named as its operation is, for the caller to complete. Valid until the next one.
  Builtin& add(Operation operation, std::vector<std::string> overloads);
  Builtin& add(Operation operation, std::initializer_list<std::string_view> overloads) {
    return add(operation, std::vector<std::string>(overloads.begin(), overloads.end()));
  }

  std::vector<Builtin> take() { return std::move(rows_); }

 private:
  std::vector<Builtin> rows_;
  Family family_{};
  bool is_pure_ = true;
};

inline constexpr std::uint8_t all_widths[] = {1, 2, 3, 4, 8, 16};

/// What a name says for a width: nothing for a scalar.
std::string width_suffix(unsigned lanes);

/// What gives a device sub-groups at all, as an overload's condition.
inline constexpr std::string_view with_sub_groups =
    "+cl_khr_subgroups|__opencl_c_subgroups|cl_intel_subgroups";

struct RoundingSuffix {
  std::string_view text;
  std::optional<Rounding> rounding;
};
inline constexpr RoundingSuffix rounding_suffixes[] = {{"", std::nullopt},
                                                       {"_rte", Rounding::nearest_even},
                                                       {"_rtz", Rounding::toward_zero},
                                                       {"_rtp", Rounding::toward_positive},
                                                       {"_rtn", Rounding::toward_negative}};

void add_execution_builtins(BuiltinTable& table);
void add_integer_builtins(BuiltinTable& table);
void add_math_builtins(BuiltinTable& table);
void add_common_builtins(BuiltinTable& table);
void add_geometric_builtins(BuiltinTable& table);
void add_relational_builtins(BuiltinTable& table);
void add_conversion_builtins(BuiltinTable& table);
void add_memory_builtins(BuiltinTable& table);
void add_atomic_builtins(BuiltinTable& table);
void add_atomic_object_builtins(BuiltinTable& table);
void add_image_builtins(BuiltinTable& table);
void add_collective_builtins(BuiltinTable& table);

}  // namespace cldelta::lang
