#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "campaign/inputs.h"
#include "generator/generator.h"
#include "oracle/oracle.h"
#include "process/cancellation.h"

namespace cldelta::campaign {

/// Some variants to make and to run on one device.
struct Batch {
  const device::Device* device = nullptr;
  std::shared_ptr<const generator::Pool> pool;
  generator::Request request;  ///< For the first variant.
  std::uint64_t stride = 1;    ///< From one variant's index to the next.
  std::size_t size = 0;
  std::vector<cases::Case> seeds;  ///< To be run as they are, beside the variants.
  /// If set, there are no variants: each test is one input of a kept kernel.
  std::optional<InputRound> inputs;
  const process::Cancellation* cancellation = nullptr;
  /// Variants are small, so a short limit loses little; a hang is confirmed with the full one.
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
};

/// One kernel, with the gravest result of its inputs.
struct Test {
  std::shared_ptr<const generator::Variant> variant;  ///< A seed has one trial and no step.
  std::size_t trial = 0;
  oracle::DeviceResult result;
  std::uint64_t hash = 0;              ///< Of its source.
  std::vector<double> launch_seconds;  ///< For each input.
  /// Of a failure: the trial as the device got it, which on a GPU is with its limiters.
  std::optional<oracle::Examined> failed;
};

struct BatchResult {
  std::vector<Test> tests;
  double generating_seconds = 0;
  RoundResult round;  ///< Of a batch of inputs. The valid ones have become its tests.
};

/// Failures are not confirmed, and a timeout is taken for a hang.
BatchResult run_batch(oracle::Oracle& oracle, const Batch& batch);

}  // namespace cldelta::campaign
