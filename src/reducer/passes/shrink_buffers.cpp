#include <algorithm>
#include <cmath>

#include "case/data.h"
#include "reducer/pass.h"
#include "reducer/refit.h"

namespace cldelta::reducer {

/// Cuts a buffer to what the kernel used of it, or by half, and gives an alias a buffer of its own.
Moves shrink_buffers(const Subject& subject) {
  Moves moves;
  const launch::Launch& launch = subject.test.launch;
  for (std::uint32_t at = 0; at < subject.kernel_parameters().size(); ++at) {
    const std::string part = "argument " + lang::name_of(subject.kernel->child(at));
    if (const auto* alias = std::get_if<launch::Alias>(&launch.arguments[at]))
      moves.push_back({.adjust = [at, own = aliased_buffer(launch, *alias)](
                                     cases::Case& test) { test.launch.arguments[at] = own; },
                       .part = part});
    const auto* buffer = std::get_if<launch::Buffer>(&launch.arguments[at]);
    const auto* local = std::get_if<launch::LocalBuffer>(&launch.arguments[at]);
    if (!buffer && !local) continue;

    const std::uint64_t element = cases::shape_of(subject.test, at).element_size;
    const std::uint64_t count = (buffer ? buffer->bytes.size() : local->size) / element;
    const std::uint64_t used = at < subject.run.usage.size() ? subject.run.usage[at].end : 0;
    const std::uint64_t needed = std::max<std::uint64_t>(1, (used + element - 1) / element);
    std::uint64_t previous = 0;
    for (const std::uint64_t shorter : {needed, count / 2}) {
      if (shorter >= count || shorter <= previous) continue;
      previous = shorter;
      const auto adjust = [at, size = shorter * element](cases::Case& test) {
        launch::Argument& argument = test.launch.arguments[at];
        if (auto* data = std::get_if<launch::Buffer>(&argument))
          data->bytes.resize(size);
        else
          argument = launch::LocalBuffer{size};
      };
      const double halvings = std::log2(static_cast<double>(count) / static_cast<double>(shorter));
      moves.push_back({.adjust = adjust, .part = part, .worth = halvings});
    }
  }
  return moves;
}

}  // namespace cldelta::reducer
