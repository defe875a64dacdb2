#include "lang/builtins/families.h"

namespace cldelta::lang {
namespace {

/// A function's overloads for global int32, local int32 and int64, then its core ones.
struct AtomicOverloads {
  std::string_view global, local, wide, core;
};

constexpr AtomicOverloads base_unary_atomic{"int,uint 1 +cl_khr_global_int32_base_atomics : T gv*T",
                                            "int,uint 1 +cl_khr_local_int32_base_atomics : T lv*T",
                                            "long,ulong 1 +cl_khr_int64_base_atomics : T glv*T",
                                            "int,uint 1 : T glv*T"};
constexpr AtomicOverloads base_binary_atomic{
    "int,uint 1 +cl_khr_global_int32_base_atomics : T gv*T T",
    "int,uint 1 +cl_khr_local_int32_base_atomics : T lv*T T",
    "long,ulong 1 +cl_khr_int64_base_atomics : T glv*T T", "int,uint 1 : T glv*T T"};
constexpr AtomicOverloads exchange_atomic{base_binary_atomic.global, base_binary_atomic.local,
                                          base_binary_atomic.wide, "int,uint,float 1 : T glv*T T"};
constexpr AtomicOverloads compare_exchange_atomic{
    "int,uint 1 +cl_khr_global_int32_base_atomics : T gv*T T T",
    "int,uint 1 +cl_khr_local_int32_base_atomics : T lv*T T T",
    "long,ulong 1 +cl_khr_int64_base_atomics : T glv*T T T", "int,uint 1 : T glv*T T T"};
constexpr AtomicOverloads extended_atomic{
    "int,uint 1 +cl_khr_global_int32_extended_atomics : T gv*T T",
    "int,uint 1 +cl_khr_local_int32_extended_atomics : T lv*T T",
    "long,ulong 1 +cl_khr_int64_extended_atomics : T glv*T T", "int,uint 1 : T glv*T T"};

void add_both_atomic_spellings(BuiltinTable& table, Operation operation,
                               const AtomicOverloads& overloads) {
  const std::string stem(name_of(operation).substr(std::string_view("atomic_").size()));
  Builtin& core = table.add(operation, {overloads.core});
  core.stem = stem;
  core.since_version = 110;
  Builtin& extension = table.add(operation, {overloads.global, overloads.local, overloads.wide});
  extension.name = "atom_" + stem;
  extension.stem = stem;
  extension.is_extension_spelling = true;
}

}  // namespace

void add_atomic_builtins(BuiltinTable& table) {
  table.begin(Family::atomic, false);
  for (const Operation operation : {Operation::atomic_add, Operation::atomic_sub})
    add_both_atomic_spellings(table, operation, base_binary_atomic);
  for (const Operation operation : {Operation::atomic_inc, Operation::atomic_dec})
    add_both_atomic_spellings(table, operation, base_unary_atomic);
  add_both_atomic_spellings(table, Operation::atomic_xchg, exchange_atomic);
  add_both_atomic_spellings(table, Operation::atomic_cmpxchg, compare_exchange_atomic);
  for (const Operation operation :
       {Operation::atomic_min, Operation::atomic_max, Operation::atomic_and, Operation::atomic_or,
        Operation::atomic_xor})
    add_both_atomic_spellings(table, operation, extended_atomic);
}

}  // namespace cldelta::lang
