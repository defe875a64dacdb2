#pragma once

#include <string>

#include "frontend/guard.h"

// The helper is the process in which foreign source meets Clang first. It is the running program,
// started again with `helper_option`, so that Clang is linked and installed only once. It reads
// jobs from its input until that ends, and writes a Reply before and after each.
namespace cldelta::frontend {

constexpr const char* helper_option = "--guard-clang";

enum class Reply : char { started = 's', survived = 'y' };

/// With these it exits in the middle of a job.
enum HelperExit : int { too_slow = 10, too_large = 11 };

/// What the helper reads.
std::string encode_job(const ClangJob& job);

}  // namespace cldelta::frontend
