// One easy way to get each kind of failure: a call of one builtin.

#include <random>

#include "simulated/rewriter/planter.h"

namespace cldelta::simulated {

std::vector<Fault> simple_faults() {
  using lang::Node;
  return {
      {"build-crash", "lgamma fails an assertion in the build",
       [](Planter& planter, const Node& node) {
         if (calls(node, {"lgamma"}))
           planter.in_build(Mishap::abort,
                            "simulated: Lower.cpp:88: void lowerCall(): Assertion `Callee && \"no "
                            "such libcall\"' failed.");
       }},
      {"late-build-crash", "logb crashes a compiler that runs at the launch",
       [](Planter& planter, const Node& node) {
         if (calls(node, {"logb"}))
           planter.at_launch(node, Mishap::abort, "LLVM ERROR: Cannot select: flogb");
       }},
      {"kernel-crash", "mad_hi crashes the launch",
       [](Planter& planter, const Node& node) {
         if (calls(node, {"mad_hi"})) planter.at_launch(node, Mishap::segfault);
       }},
      {"build-hang", "tgamma hangs the build",
       [](Planter& planter, const Node& node) {
         if (calls(node, {"tgamma"})) planter.in_build(Mishap::hang);
       }},
      {"launch-hang", "rhadd hangs the launch",
       [](Planter& planter, const Node& node) {
         if (calls(node, {"rhadd"})) planter.at_launch(node, Mishap::hang);
       }},
      {"atomic-hang", "a 64-bit atom_and or atom_or on local memory in a loop hangs the launch",
       [](Planter& planter, const Node& node) {
         if (!calls(node, {"atom_and", "atom_or"})) return;
         const lang::Type& cell = *node.child(0).type.element;
         if (cell.space == lang::AddressSpace::local && lang::byte_size(cell.scalar) == 8 &&
             planter.loop_depth(node) > 0)
           planter.at_launch(node, Mishap::hang);
       }},
      {"build-blow-up", "erfc makes the build take all memory",
       [](Planter& planter, const Node& node) {
         if (calls(node, {"erfc"})) planter.in_build(Mishap::exhaust_memory);
       }},
      {"wrong-hadd", "hadd is one too high",
       [](Planter& planter, const Node& node) {
         if (calls(node, {"hadd"})) planter.miscompute(node, "F(a, b) + (T)(1)");
       }},
      {"flaky-popcount", "popcount is one too high in half of all builds, at random",
       [](Planter& planter, const Node& node) {
         if (calls(node, {"popcount"}) && std::random_device()() % 2 == 0)
           planter.miscompute(node, "F(a) + (T)(1)");
       }},
  };
}

}  // namespace cldelta::simulated
