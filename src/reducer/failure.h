#pragma once

#include <optional>
#include <span>

#include "device/device.h"
#include "oracle/oracle.h"
#include "reducer/editing/provenance.h"

namespace cldelta::reducer {

/// A case with the one way of failing that a reduction holds on to.
struct Failure {
  oracle::Examined examined;
  /// Null for an invalid kernel, which the reference alone judges. Devices must outlive a Failure.
  const device::Device* device = nullptr;
  oracle::DeviceResult result;  ///< Its verdict and signature are what must stay.
  /// Where the reference cannot run the kernel and the failure is in its results: the device whose
  /// results are taken for right.
  const device::Device* witness = nullptr;
  Provenance provenance;  ///< Set it with provenance_of() to have a reduction keep track.
};

/// Checks the case, and picks its gravest failure; of equal ones, that of the first device.
/// `permitted`, `undecided` and `invalid` count too. Nothing if all is `ok` or `unsupported`. A
/// case that passes is run up to `tries` times, since it may fail only at times.
std::optional<Failure> pin_failure(oracle::Oracle& oracle, const cases::Case& test,
                                   std::span<const device::Device> devices, unsigned tries = 1);

}  // namespace cldelta::reducer
