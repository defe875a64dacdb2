#pragma once

#include <functional>

#include "frontend/dialect.h"
#include "frontend/frontend.h"

namespace cldelta::frontend {

/// How far Clang takes the source.
enum class Stage : std::uint8_t { find_includes, preprocess, parse };

struct ClangJob {
  Stage stage;
  std::string_view source;
  const Dialect& dialect;
};

/// Calls `work`, which does the job, on a stack that is large enough. For foreign source a helper
/// process does the job first; if that crashes or hangs, this says so and does no more. Throws for
/// source past a limit of size or memory.
std::optional<std::string> run_guarded(const ClangJob& job, Origin origin,
                                       const std::function<void()>& work);

}  // namespace cldelta::frontend
