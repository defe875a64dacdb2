#include "lang/builtins.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "lang/builtin_calls.h"

namespace cldelta::lang {
namespace {

std::size_t count_overloads(std::string_view name, const Target& target = {}) {
  return signatures_of(*find_builtin(name), target).size();
}

TEST(Builtins, AreFoundByTheirOwnNamesOnly) {
  for (const Builtin& builtin : all_builtins()) EXPECT_EQ(find_builtin(builtin.name), &builtin);
  for (const char* name : {"read_pipe", "convert_float_sat", "vload1", "as_half5", ""})
    EXPECT_EQ(find_builtin(name), nullptr) << name;
}

TEST(Builtins, HoldThePartsOfTheirNames) {
  const Builtin& convert = *find_builtin("convert_ushort8_sat_rtp");
  EXPECT_EQ(convert.stem, "convert");
  EXPECT_EQ(convert.scalar, Scalar::u16);
  EXPECT_EQ(convert.lanes, 8);
  EXPECT_TRUE(convert.saturates);
  EXPECT_EQ(convert.rounding, Rounding::toward_positive);
  EXPECT_EQ(find_builtin("vstorea_half3_rtz")->stem, "vstorea_half");
  EXPECT_EQ(find_builtin("atom_cmpxchg")->stem, "cmpxchg");
  EXPECT_FALSE(find_builtin("frexp")->is_pure);
}

TEST(Builtins, ShareAnOperationAcrossSpellings) {
  EXPECT_EQ(find_builtin("work_group_barrier")->operation, Operation::barrier);
  EXPECT_EQ(find_builtin("vstorea_half3_rtz")->operation, Operation::vstorea_half);
  EXPECT_EQ(find_builtin("atom_inc")->operation, Operation::atomic_inc);
  EXPECT_TRUE(find_builtin("atom_inc")->is_extension_spelling);
  EXPECT_FALSE(find_builtin("atomic_inc")->is_extension_spelling);
  EXPECT_NE(find_builtin("atomic_min")->operation, find_builtin("min")->operation);
  for (const auto& [name, operation, precision] :
       {std::tuple("sqrt", Operation::sqrt, Precision::full),
        std::tuple("native_sqrt", Operation::sqrt, Precision::native),
        std::tuple("half_sqrt", Operation::sqrt, Precision::half),
        std::tuple("fast_length", Operation::length, Precision::fast)}) {
    EXPECT_EQ(find_builtin(name)->operation, operation) << name;
    EXPECT_EQ(find_builtin(name)->precision, precision) << name;
  }
}

TEST(Builtins, NeedTheAtomicsExtensionThatTheirOverloadsName) {
  for (const Builtin& builtin : all_builtins()) {
    if (!builtin.is_extension_spelling) continue;
    for (const Scalar scalar : {Scalar::i32, Scalar::u64})
      for (const AddressSpace space : {AddressSpace::global, AddressSpace::local}) {
        const Target target{.extensions = {atomics_extension(builtin.operation, scalar,
                                                             space == AddressSpace::local)}};
        const std::vector<Signature> signatures = signatures_of(builtin, target);
        EXPECT_TRUE(std::any_of(signatures.begin(), signatures.end(),
                                [&](const Signature& found) {
                                  return found.result.scalar == scalar &&
                                         found.parameters[0].element->space == space;
                                }))
            << builtin.name << " with " << target.extensions[0];
      }
  }
}

TEST(Builtins, HaveTheOverloadsOfTheirTarget) {
  const Target bare{.extensions = {}};
  EXPECT_EQ(count_overloads("sqrt"), 12);
  EXPECT_EQ(count_overloads("sqrt", bare), 6);
  EXPECT_EQ(count_overloads("convert_double", bare), 0);
  EXPECT_EQ(count_overloads("atom_add"), 8);
  EXPECT_EQ(count_overloads("atom_add", bare), 0);
  EXPECT_EQ(count_overloads("atomic_add", bare), 4);
  EXPECT_EQ(count_overloads("ctz"), 0);
  EXPECT_EQ(count_overloads("ctz", {.language_version = 200}), 48);
  EXPECT_EQ(count_overloads("abs", {.embedded_profile = true}), 36);
  EXPECT_EQ(count_overloads("as_short"), 4);
  EXPECT_EQ(signatures_of(*find_builtin("get_global_id"), {.address_bits = 32})[0].result.scalar,
            Scalar::u32);
}

TEST(Builtins, HaveNoTwoOverloadsWithTheSameParameters) {
  for (const Builtin& builtin : all_builtins()) {
    const std::vector<Signature> signatures = signatures_of(builtin, {.language_version = 300});
    for (auto first = signatures.begin(); first != signatures.end(); ++first)
      for (auto second = signatures.begin(); second != first; ++second)
        ASSERT_FALSE(std::equal(first->parameters.begin(), first->parameters.end(),
                                second->parameters.begin(), second->parameters.end(), same_type))
            << builtin.name;
  }
}

}  // namespace
}  // namespace cldelta::lang
