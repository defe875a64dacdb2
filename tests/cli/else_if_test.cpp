#include <fmt/core.h>

#include "cli/program.h"

namespace cldelta::tests {
namespace {

using ElseIfChain = ProgramTest;

/// Only the last arm writes out of bounds, and only if `n` is its number.
std::string chain_of(int arms, int n) {
  std::string text = fmt::format(
      "/* cldelta\nglobal = 1\n[args]\nout = [0]\nn = {}\n*/\n"
      "kernel void k(global int *out, int n) {{\n",
      n);
  for (int arm = 1; arm <= arms; ++arm)
    text += fmt::format("  {0}if (n == {1}) out[{2}] = {1};\n", arm > 1 ? "else " : "", arm,
                        int{arm == arms});
  return text + "}\n";
}

TEST_F(ElseIfChain, OfManyArmsIsCheckedAndReduced) {
  write("valid.cl", chain_of(1990, 1989));
  EXPECT_EQ(cldelta({"check", "valid.cl", "--device", "none"}).code, 0);
  write("invalid.cl", chain_of(1100, 1100));
  const report::Json result = json({"reduce", "invalid.cl", "-o", "out", "--device", "none"});
  EXPECT_EQ(result["verdict"].get<std::string>(), "invalid");
  EXPECT_LT(result["tokens_after"].get<std::uint64_t>(), 50u);
  write("longer.cl", chain_of(2100, 1));
  expect_error({"check", "longer.cl", "--device", "none"}, "limit of 2000 levels");
}

}  // namespace
}  // namespace cldelta::tests
