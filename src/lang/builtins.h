#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/target.h"
#include "lang/type.h"

namespace cldelta::lang {

enum class Family : std::uint8_t {
  work_item,
  integer,
  math,  ///< native_ and half_ too.
  common,
  geometric,
  relational,
  convert,
  reinterpret,    ///< as_
  vector_memory,  ///< vload and vstore, with their half forms.
  shuffle,
  atomic,
  synchronization,  ///< Barriers and fences.
  async_copy,       ///< With wait_group_events and prefetch.
  print,
};

struct Signature {
  Type result;
  std::vector<Type> parameters;
};

/// One name of OpenCL C's library: "sqrt", "convert_int4_sat", "vstore_half2_rtz", "atom_inc".
struct Builtin {
  std::string name;
  Family family{};
  /// Touches no memory, and does not synchronize.
  bool is_pure = true;
};

/// Every builtin that the reference runs, in a fixed order.
std::span<const Builtin> all_builtins();

/// Null for a name outside the table, such as an image or sub-group function.
const Builtin* find_builtin(std::string_view name);

/// The overloads that a target has, `half` values aside, in a fixed order.
std::vector<Signature> signatures_of(const Builtin& builtin, const Target& target);

}  // namespace cldelta::lang
