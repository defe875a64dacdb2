#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "case/case.h"
#include "lang/target.h"

// Source that one target rejects and a richer one accepts is not ill-formed: the first target lacks
// something.
namespace cldelta::cases {

/// The extensions that the source enables by pragma, in whichever branch.
std::vector<std::string> enabled_extensions(std::string_view source);

/// The target with those, and with every optional feature of the language. If a rejected case
/// parses only with fewer of them, since some lead into branches that Clang rejects, it has those.
lang::Target with_every_feature(lang::Target target, const Case& test);

/// Why a target rejects a case's source, or does not see its kernel.
struct Shortfall {
  /// What the target would need, by name: "cl_khr_fp16", "images", "OpenCL C 1.2".
  std::vector<std::string> features;
  /// If no feature helps: of the errors with and without them, the one that comes last.
  std::optional<Rejection> error;
  /// With an `error` about an unknown name: the extensions that the source enables, the target
  /// lacks, and Clang has no declarations for.
  std::vector<std::string> foreign_extensions;
};

/// Empty if the target accepts the source and sees the kernel. Costs several parses.
Shortfall shortfall_of(const lang::Target& target, const Case& test);

}  // namespace cldelta::cases
