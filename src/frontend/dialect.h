#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lang/target.h"

namespace cldelta::frontend {

/// How Clang is made to read source as one target does, under one set of build options.
struct Dialect {
  std::vector<std::string> arguments;  ///< For `clang -cc1`.
  std::string prelude;                 ///< The target's macros, then OpenCL C's types and macros.
  std::vector<std::string> given_macros;  ///< The names that the options and the target define.
  unsigned address_bits = 64;
  bool double_literals = true;  ///< False: `1.0` is a float.
  bool is_cxx = false;          ///< C++ for OpenCL, of which only the kernels' signatures are kept.
  /// Only for resolving includes: where the source seems to lie, and where Clang may read.
  std::string source_path;
  std::vector<std::string> readable_folders;
};

constexpr char prelude_path[] = "/prelude.h";

Dialect dialect_for(std::string_view options, const lang::Target& target);

/// Adds the functions of the extensions that the target has and Clang does not know.
void declare_other_builtins(Dialect& dialect, std::string_view source, const lang::Target& target);

/// Makes as_int and its kin expand to themselves, for text that is only preprocessed.
void keep_reinterpretations(Dialect& dialect);

/// Whether the specification, with a device's list of extensions, says if this macro is defined.
bool is_specified_macro(std::string_view name);

}  // namespace cldelta::frontend
