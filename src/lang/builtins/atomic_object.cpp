#include <fmt/format.h>

#include "lang/builtins/families.h"

namespace cldelta::lang {
namespace {

constexpr std::string_view wide_atomics =
    "+cl_khr_int64_base_atomics +cl_khr_int64_extended_atomics";

/// The scalars that a function takes, with their conditions.
using Operands = std::vector<std::string>;

/// Adds the plain name, and the one with `_explicit`, which takes `orders` and perhaps a scope.
void add_with_explicit_form(BuiltinTable& table, Operation operation, const std::string& name,
                            const Operands& operands, std::string_view types,
                            std::string_view orders = "uint") {
  for (const bool is_explicit : {false, true}) {
    std::vector<std::string> overloads;
    for (const std::string& scalars : operands) {
      if (!is_explicit) {
        overloads.push_back(
            fmt::format("{} +__opencl_c_atomic_order_seq_cst +__opencl_c_atomic_scope_device : {}",
                        scalars, types));
        continue;
      }
      overloads.push_back(
          fmt::format("{} +__opencl_c_atomic_scope_device : {} {}", scalars, types, orders));
      overloads.push_back(fmt::format("{} : {} {} uint", scalars, types, orders));
    }
    Builtin& row = table.add(operation, std::move(overloads));
    row.stem = name;
    row.name = is_explicit ? name + "_explicit" : name;
    row.since_version = 200;
  }
}

}  // namespace

void add_atomic_object_builtins(BuiltinTable& table) {
  using enum Operation;
  const Operands integers{"int,uint 1", fmt::format("long,ulong 1 {}", wide_atomics)};
  const Operands values{"int,uint,float 1", fmt::format("long,ulong,double 1 {}", wide_atomics)};
  const auto with_floats = [&](std::string_view feature) {
    Operands operands = integers;
    for (const auto& [scalar, width] : {std::pair("float", 32), std::pair("double", 64)})
      operands.push_back(
          fmt::format("{0} 1 +cl_ext_float_atomics +__opencl_c_ext_fp{1}_global_atomic_{2} "
                      "+__opencl_c_ext_fp{1}_local_atomic_{2}",
                      scalar, width, feature));
    return operands;
  };

  table.begin(Family::atomic_object, false);
  table.add(atomic_init, {values[0] + " : void glv*atomic T", values[1] + " : void glv*atomic T"})
      .since_version = 200;
  add_with_explicit_form(table, atomic_load, "atomic_load", values, "T glv*atomic");
  add_with_explicit_form(table, atomic_store, "atomic_store", values, "void glv*atomic T");
  add_with_explicit_form(table, atomic_xchg, "atomic_exchange", values, "T glv*atomic T");
  for (const Operation operation : {atomic_compare_exchange_strong, atomic_compare_exchange_weak})
    add_with_explicit_form(table, operation, std::string(name_of(operation)), values,
                           "bool glv*atomic p*T T", "uint uint");
  add_with_explicit_form(table, atomic_flag_test_and_set, "atomic_flag_test_and_set", {"int 1"},
                         "bool glv*flag");
  add_with_explicit_form(table, atomic_flag_clear, "atomic_flag_clear", {"int 1"}, "void glv*flag");
  for (const Operation operation :
       {atomic_add, atomic_sub, atomic_min, atomic_max, atomic_and, atomic_or, atomic_xor})
    add_with_explicit_form(table, operation,
                           fmt::format("atomic_fetch_{}", name_of(operation).substr(
                                                              std::string_view("atomic_").size())),
                           operation <= atomic_sub   ? with_floats("add")
                           : operation <= atomic_max ? with_floats("min_max")
                                                     : integers,
                           "T glv*atomic T");
}

}  // namespace cldelta::lang
