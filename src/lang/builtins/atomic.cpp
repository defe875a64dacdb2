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

void add_both_atomic_spellings(BuiltinTable& table, const std::string& stem,
                               const AtomicOverloads& overloads) {
  Builtin& core = table.add("atomic_" + stem, {overloads.core});
  core.stem = stem;
  core.since_version = 110;
  table.add("atom_" + stem, {overloads.global, overloads.local, overloads.wide}).stem = stem;
}

}  // namespace

void add_atomic_builtins(BuiltinTable& table) {
  table.begin(Family::atomic, false);
  for (const char* stem : {"add", "sub"})
    add_both_atomic_spellings(table, stem, base_binary_atomic);
  for (const char* stem : {"inc", "dec"}) add_both_atomic_spellings(table, stem, base_unary_atomic);
  add_both_atomic_spellings(table, "xchg", exchange_atomic);
  add_both_atomic_spellings(table, "cmpxchg", compare_exchange_atomic);
  for (const char* stem : {"min", "max", "and", "or", "xor"})
    add_both_atomic_spellings(table, stem, extended_atomic);
}

}  // namespace cldelta::lang
