#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

namespace cldelta::process {

/// Does work that cannot watch a Cancellation, such as Clang's or a read from a terminal. If Ctrl-C
/// comes meanwhile (see cancel_on_interrupt) and the work takes more than `patience` longer, this
/// throws Cancelled and leaves the work running, so the work must own all that it uses. Work that
/// starts after Ctrl-C is what saves the results, and is never cut short.
void run_interruptibly(std::function<void()> work, std::chrono::milliseconds patience);

/// The same, for work that gives a value.
template <class Work>
auto interruptibly(Work work, std::chrono::milliseconds patience = {}) {
  const auto result = std::make_shared<std::optional<std::invoke_result_t<Work>>>();
  run_interruptibly([result, work = std::move(work)] { result->emplace(work()); }, patience);
  return std::move(**result);
}

}  // namespace cldelta::process
