#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generator/dialect.h"
#include "generator/features.h"
#include "generator/variant.h"
#include "lang/target.h"
#include "reference/reference.h"

namespace cldelta::generator {

struct Seed;

/// What variants are made from. Cheap to copy, and safe to read from several threads.
struct Pool {
  lang::Target target;
  Dialect usual;                 ///< Without options.
  std::optional<Dialect> later;  ///< Under the -cl-std of OpenCL C 2.0 or 3.0, if it has either.
  std::vector<std::shared_ptr<const Seed>> seeds;  ///< Those given come first, then those kept.
  std::size_t given = 0;
  /// For each row of the table of mutations, its weight in percent of the usual one.
  std::vector<unsigned> favour;
  std::vector<std::string> refusals;  ///< For the user: each case that was left out, and why.
  reference::Settings allowing;       ///< Which faults a seed may have.
};

/// Runs the reference on cases parsed for the target, and leaves out those that cannot be mutated:
/// invalid, unsupported or slow ones. Throws, with the reasons, if none is left. A seed may have
/// the faults that `allowing` overlooks. They are cured if they can be, and else its variants keep
/// them.
Pool make_pool(const std::vector<cases::Case>& seeds, const lang::Target& target,
               const reference::Settings& allowing = {});

/// The case with each of its faults cured by a small edit, which may change its results. Nothing if
/// one has no known cure. What `settings` overlooks is cured too.
std::optional<cases::Case> without_faults(cases::Case test, reference::Settings settings);

/// Which variant to make. Shard I of N takes the indices I, I + N, I + 2N...
struct Request {
  std::uint64_t random_seed = 0;
  std::uint64_t index = 0;
  Features wanted;   ///< If there are any, the variant has at least one of them.
  Features without;  ///< It has none of these.
  /// Known triggers: it lacks at least one feature of each. One that nearly every kernel has cannot
  /// be avoided and is given up, so test the variant's features before running it.
  std::vector<Features> avoided;
  unsigned inputs = 3;  ///< At most this many trials.
};

/// Throws, for the user, if the request wants a feature that it also rules out.
void check_request(const Request& request);

/// The same variant for the same pool and request, on any machine. Nothing if many tries gave none
/// that fits the request: go on with the next index.
std::optional<Variant> make_variant(const Pool& pool, const Request& request);

}  // namespace cldelta::generator
