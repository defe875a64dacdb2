#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "generator/inputs/input_space.h"
#include "history/campaign.h"
#include "oracle/examine.h"

// Campaigns that keep the source of their seeds, and vary what it is run on.
namespace cldelta::campaign {

/// Runs the reference on a case, for a device or for none. The settings give the step limit.
using Examiner = std::function<oracle::Examined(const cases::Case&, reference::Settings)>;

/// The examiner without a device. Of `base`, all but the step limit counts.
Examiner reference_alone(reference::Settings base);

struct KeptKernel {
  generator::InputSpace space;
  std::uint64_t step_limit = 0;  ///< An input that takes longer is reported as a doubt.
};
using KeptKernels = std::vector<std::shared_ptr<const KeptKernel>>;

/// Tells what will vary in each case, or why it is left out. Throws if none is left.
KeptKernels kept_kernels(const std::vector<generator::KeptCase>& kept,
                         const generator::InputRules& rules, const Examiner& examine,
                         const std::function<void(const std::string&)>& tell);

/// Some inputs of one kernel, which share its build.
struct InputRound {
  std::shared_ptr<const KeptKernel> kernel;
  std::string options;
  bool starts_as_it_is = false;  ///< Its first input is the case's own.
  std::uint64_t random_seed = 0;
  std::uint64_t index = 0;   ///< Of the first input.
  std::uint64_t stride = 1;  ///< From one input's index to the next.
  std::size_t size = 0;
  bool shares_sizes = false;  ///< Draw few sizes, since a driver may build again for each.
};

/// The kernel, options and start of a round; each kernel has its turn.
InputRound round_numbered(std::uint64_t number, const KeptKernels& kernels,
                          const lang::Target& target);

struct ExaminedInput {
  oracle::Examined examined;
  std::vector<std::string> changes;
};

struct RoundResult {
  /// Those without a fault. One with a doubt is here too, since it may still crash a compiler.
  std::vector<ExaminedInput> valid;
  /// The others, and the doubts, by id. Hits are under the empty shard.
  std::map<std::string, history::KernelFault> faults;
  std::uint64_t faulty = 0;  ///< How many inputs are not among the valid.
};

/// Makes and examines the inputs. A round of slow or large ones ends early.
RoundResult examine_round(const InputRound& round, const Examiner& examine);

/// Adds the hits to that shard's, and takes the input if it is plainer. Returns whether it did.
bool note_fault(history::Campaign& campaign, const history::KernelFault& fault,
                const std::string& shard);

}  // namespace cldelta::campaign
