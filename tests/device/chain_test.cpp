#include "device/chain.h"

#include <gtest/gtest.h>

namespace cldelta::device {
namespace {

using Commands = std::vector<launch::Words>;

TEST(Chain, OptionsBecomeWordsOrText) {
  const Chain chain{{{"cc", "{options}", "{source}", "-o", "{temporary}.bc"},
                     {"link", "--flags={options}", "{output}"}}};
  EXPECT_EQ(commands_of(chain, R"(-D "A=1 + 2" -I inc -cl-mad-enable)"),
            (Commands{{"cc", "-DA=1 + 2", "-cl-mad-enable", "kernel.cl", "-o", "kernel.tmp.bc"},
                      {"link", R"(--flags=-D "A=1 + 2" -cl-mad-enable)", "kernel.out"}}));
}

TEST(Chain, ADefinitionIsNeverAnArgumentOfItsOwnOrAPlaceholder) {
  EXPECT_EQ(commands_of({{{"cc", "{options}"}}}, "-D @list -D -o -DX={output}"),
            (Commands{{"cc", "-D@list", "-D-o", "-DX={output}"}}));
}

TEST(Chain, OptDisableWinsOverClangsOwnLevel) {
  EXPECT_EQ(commands_of({{{"/opt/bin/clang-23", "-O2", "{options}"}}}, "-cl-opt-disable"),
            (Commands{{"/opt/bin/clang-23", "-O2", "-cl-opt-disable", "-O0"}}));
}

TEST(Chain, AToolIsNamedWithoutItsFolderAndVersion) {
  EXPECT_EQ(tool_name("/usr/lib/llvm-15/bin/llvm-spirv-15"), "llvm-spirv");
  EXPECT_EQ(tool_name("spirv-val"), "spirv-val");
  EXPECT_EQ(tool_name("cc1"), "cc1");
}

TEST(Chain, AMistypedPlaceholderIsFoundAndAShellsBracesAreNot) {
  EXPECT_EQ(unknown_placeholder("-o{ouput}"), "{ouput}");
  EXPECT_EQ(unknown_placeholder("f() { cat ${file} {source}; }"), "");
}

}  // namespace
}  // namespace cldelta::device
