#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/builtins/operation.h"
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
  atomic_object,  ///< C11's functions on atomic_int and its kin.
  address_space,  ///< to_global and its kin.
  image,
  collective,  ///< What a work-group or a sub-group computes together, and ballots.
};

/// The work-items that must reach a call together.
enum class Party : std::uint8_t {
  work_item,
  active_in_sub_group,  ///< Whichever of a sub-group are there.
  sub_group,
  work_group,
};

/// How a reduction or a scan joins two values.
enum class Combiner : std::uint8_t {
  add,
  multiply,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  logical_and,
  logical_or,
  logical_xor
};

enum class Rounding : std::uint8_t { nearest_even, toward_zero, toward_positive, toward_negative };

/// Which version of an operation a name asks for: the plain one, or native_, half_ or fast_.
enum class Precision : std::uint8_t { full, native, half, fast };

struct Signature {
  Type result;
  std::vector<Type> parameters;
};

/// How far a result may lie from the true one, without math options.
struct Accuracy {
  enum class Kind : std::uint8_t {
    exact,      ///< Exact or correctly rounded: one right answer.
    ulp,        ///< Within the bounds below, where 0 is correctly rounded.
    composite,  ///< Bounded by a rule of its own: mad, mix, smoothstep, geometric functions.
    unbounded,  ///< Any result conforms: native_, lgamma.
  };
  Kind kind = Kind::exact;
  double float_ulp = 0;
  double double_ulp = 0;
  double embedded_float_ulp = 0;
  double half_ulp = 0;
  double embedded_half_ulp = 0;
};

/// The values of one argument, ends included.
struct Domain {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

/// What the arguments must meet for the specification to define the result at all.
enum class Precondition : std::uint8_t {
  none,
  in_domain,       ///< Each lies in its domain: mix, half_sin.
  finite,          ///< min and max, on floats.
  ordered_bounds,  ///< clamp: the second is at most the third.
  ordered_edges,   ///< smoothstep: the first is below the second, and none is NaN.
  fits_24_bits,    ///< mul24, mad24: the first two.
  fits_result,     ///< convert_ without _sat, from a float to an integer.
};

/// One name of OpenCL C's library: "sqrt", "convert_int4_sat", "vstore_half2_rtz", "atom_inc".
struct Builtin {
  std::string name;
  Family family{};
  Operation operation{};
  Precision precision = Precision::full;
  /// An extension's name for an operation that the core has too: atom_inc.
  bool is_extension_spelling = false;
  /// Touches no memory, and does not synchronize.
  bool is_pure = true;
  Party party = Party::work_item;
  Combiner combiner{};  ///< Of a reduction or a scan.
  /// Its result means something only in a sub-group, whose size is the device's choice.
  bool uses_sub_groups = false;

  /// What reports call it: the name without the parts that the next four fields hold, and without
  /// `native_`, `half_`, `atom_` or `atomic_`: "sqrt", "convert", "vloada_half", "inc". Decisions
  /// go by `operation`.
  std::string stem;
  Scalar scalar{};         ///< The result's, of convert_ and as_.
  std::uint8_t lanes = 1;  ///< The number in the name of convert_, as_, vload and vstore.
  bool saturates = false;
  std::optional<Rounding> rounding;

  unsigned since_version = 100;  ///< Of OpenCL C.
  Accuracy accuracy;
  Precondition precondition = Precondition::none;
  /// For the first parameters, or none: values for which the result is defined and, in float,
  /// finite but at isolated points. Outside it a result is still defined, as an infinity or NaN,
  /// unless `precondition` says otherwise.
  std::vector<Domain> domains;

  /// The overloads, in the notation of builtins/overloads.h. Read them through signatures_of.
  std::vector<std::string> overloads;
};

/// Of a vload or a vstore: how many scalars lie between one offset and the next.
inline unsigned stride_of(const Builtin& builtin) {
  return builtin.lanes == 3 && is_vector_aligned(builtin.operation) ? 4 : builtin.lanes;
}

/// Every builtin that the reference runs, in a fixed order.
std::span<const Builtin> all_builtins();

/// Null for a name outside the table, such as a pipe function.
const Builtin* find_builtin(std::string_view name);

/// The overloads that a target has, in a fixed order; none if its language version or extensions
/// lack the builtin. Pointers are to named address spaces, unless the builtin takes only generic
/// ones. printf's lists the format alone.
std::vector<Signature> signatures_of(const Builtin& builtin, const Target& target);

/// The extension or optional feature that its first overload needs; empty if there is none.
std::string_view extension_of(const Builtin& builtin);

/// Every extension and optional feature that some overload needs.
std::vector<std::string> extensions_with_builtins();

}  // namespace cldelta::lang
