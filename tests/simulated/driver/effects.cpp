#include "simulated/driver/effects.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace cldelta::simulated {

void suffer(const Effect& effect) {
  if (effect.mishap == Mishap::refuse) return;
  if (!effect.message.empty()) std::fprintf(stderr, "%s\n", effect.message.c_str());
  if (effect.mishap == Mishap::segfault) raise(SIGSEGV);
  while (effect.mishap == Mishap::hang) pause();
  // Untouched pages count against the cap, and cost nothing where there is none.
  std::vector<std::unique_ptr<char[]>> hoard;
  while (effect.mishap == Mishap::exhaust_memory && hoard.size() < 4096)
    hoard.emplace_back(new char[256 << 20]);
  std::abort();
}

std::vector<Cell> far_consecutive_atomics(std::span<const std::uint64_t> log) {
  const auto bases = log.first(logged_arguments), touched = log.subspan(logged_arguments);
  std::vector<Cell> cells;
  for (std::size_t item = 0; item + 1 < touched.size(); ++item) {
    const std::uint64_t address = touched[item];
    if (address == 0 || touched[item + 1] != address + sizeof(std::uint32_t)) continue;
    // A base above the address wraps around to a huge distance.
    const auto base = std::min_element(bases.begin(), bases.end(),
                                       [&](auto a, auto b) { return address - a < address - b; });
    if (*base != 0 && address - *base >= 131072)
      cells.push_back({static_cast<std::uint32_t>(base - bases.begin()), address - *base});
  }
  return cells;
}

}  // namespace cldelta::simulated
