#include <algorithm>
#include <cmath>

#include "case/arguments.h"
#include "case/data.h"
#include "reducer/editing/refit.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Cuts a buffer to what the kernel used of it, or by half, and gives an alias a buffer of its own.
Moves shrink_buffers(const Subject& subject) {
  Moves moves;
  const std::vector<cases::Argument>& arguments = subject.test.launch().arguments;
  for (std::uint32_t at = 0; at < subject.kernel_parameters().size(); ++at) {
    const std::string part = "argument " + lang::name_of(subject.kernel->child(at));
    if (std::holds_alternative<cases::SharedBuffer>(arguments[at]))
      moves.push_back({.adjust =
                           [at](cases::Case& test) {
                             launch::Launch changed = cases::standalone_launch(test);
                             changed.arguments[at] = aliased_buffer(
                                 changed, std::get<launch::Alias>(changed.arguments[at]));
                             cases::set_launch(test, std::move(changed));
                           },
                       .part = part});
    const auto* buffer = cases::buffer_at(subject.test, at);
    const auto* local = std::get_if<launch::LocalBuffer>(&arguments[at]);
    if (!buffer && !local) continue;

    const std::uint64_t element = cases::shape_of(subject.test, at).element_size;
    const std::uint64_t count = (buffer ? buffer->bytes.size() : local->size) / element;
    const std::uint64_t used = reference::usage_at(subject.test, subject.run, at).end;
    const std::uint64_t needed = std::max<std::uint64_t>(1, (used + element - 1) / element);
    std::uint64_t previous = 0;
    for (const std::uint64_t shorter : {needed, count / 2}) {
      if (shorter >= count || shorter <= previous) continue;
      previous = shorter;
      const auto adjust = [at, size = shorter * element](cases::Case& test) {
        if (launch::Buffer* data = cases::buffer_at(test, at))
          data->bytes.resize(size);
        else
          test.launch().arguments[at] = launch::LocalBuffer{size};
      };
      const double halvings = std::log2(static_cast<double>(count) / static_cast<double>(shorter));
      moves.push_back({.adjust = adjust, .part = part, .worth = halvings});
    }
  }
  return moves;
}

}  // namespace cldelta::reducer
