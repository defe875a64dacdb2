#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "oracle/examine.h"
#include "reducer/editing/provenance.h"

namespace cldelta::reducer {

/// Of all its buffers and images.
std::uint64_t bytes_of_data(const cases::Case& test);

/// Whether its data or its launch makes each copy or run of it costly.
bool is_large(const oracle::Examined& examined);

/// A part of a launch, and how much of the data goes with it.
struct Crop {
  std::vector<std::uint64_t>
      first;  ///< For each dimension, in work-items from the launch's offset.
  std::vector<std::uint64_t> size;
  /// Buffers lose their unused beginnings, as well as their ends. That changes their subscripts.
  bool rebases = true;
};

struct CroppedCase {
  cases::Case test;
  Provenance provenance;
  bool is_rebased = false;
  reference::Run
      run;  ///< Before its buffers were cut, without results. Its nodes are the original's.
};

/// The case for just those work-items, which compute what they did in the whole launch, with just
/// the data that they use. It keeps its text unless that must change. Nothing if it does not parse.
std::optional<CroppedCase> cropped(cases::Case test, const Provenance& provenance, const Crop& crop,
                                   reference::Settings settings);

}  // namespace cldelta::reducer
