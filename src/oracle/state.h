#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "case/features.h"
#include "case/retargeter.h"
#include "device/pool.h"
#include "oracle/oracle.h"

namespace cldelta::oracle {

/// How many times the timeout a case gets before it is taken to hang.
constexpr int patience = 4;

/// A case parsed for one device, before the reference runs it.
struct View {
  cases::Case test;
  lang::Target target;
  bool has_open_macros = false;
  std::optional<std::string> missing_feature;
  bool uses_sub_groups = false;
  SubGroupBasis sub_groups;
};

/// What the files of Oracle share.
struct Oracle::State {
  device::Pool& pool;
  const Settings settings;

  cases::Retargeter retargeter;

  std::atomic<std::uint64_t> builds = 0;
  std::atomic<std::uint64_t> kernels_compiled = 0;
  std::atomic<std::uint64_t> launches = 0;

  struct Opinion {
    std::string text;  ///< Options and source.
    launch::Launch launch;
    SecondOpinion opinion;
  };
  std::once_flag looked_for_oclgrind;
  std::optional<device::Device> oclgrind;

  mutable std::mutex mutex;  ///< Guards all below.
  std::set<std::string> hung_gpus;
  /// By device, options and name: NAME=VALUE, or empty for one that is not defined.
  std::map<std::string, std::string> macros;
  std::deque<Opinion> recent_opinions;
  struct KnownShortfall {
    std::shared_ptr<const std::string> source;
    std::string options;
    std::string kernel;  ///< Of each step; empty if the source is rejected, whichever they are.
    lang::Target target;
    cases::Shortfall shortfall;
  };
  std::deque<KnownShortfall> recent_shortfalls;
  /// By a hash of device, options, local size, kernel and source.
  std::map<std::size_t, std::optional<launch::SubGroups>> sub_group_answers;
  /// The latest of those, by device and local size.
  std::map<std::string, launch::SubGroups> usual_sub_groups;
  /// By device and probe: why the sub-groups are not as the reference lays them out, if so.
  std::map<std::string, std::optional<std::string>> sub_group_probes;

  // oracle.cpp
  reference::Settings reference_settings(lang::Target target = {}) const;
  device::Request request_for(const Examined& examined, const device::Device& device,
                              const Attempt& attempt) const;
  device::Response submit(const device::Device& device, const device::Request& request,
                          std::size_t programs = 1);
  bool control_passes(const device::Device& device);
  /// The result of a case that the rules keep from the device.
  std::optional<DeviceResult> keep_from_device(const Examined& examined,
                                               const device::Device& device);
  /// For a result at a limit of time or memory. If not, the device is not blamed for it.
  bool deserves_more_time(const device::Device& device, DeviceResult& result);
  bool spares(const device::Device& device) const {
    return hang_is_costly(device) && (!settings.keep_hung_gpu || settings.hang_watcher);
  }
  bool is_left_alone(const device::Device& device) const;
  void leave_alone(const device::Device& device);
  /// Whether the device may have work now; may wait for it to recover from a hang.
  bool admits(const device::Device& device);
  void note_gpu_hang(const Examined& examined, const device::Device& device, DeviceResult& result);

  // view.cpp
  /// Throws if the launch does not fit the kernel that the device sees.
  View view_for(const cases::Case& test, const device::Device& device);
  /// The view with no device: that of a target with every feature that the source asks for.
  View widest_view(const cases::Case& test);
  Examined examine(View view, reference::Settings reference_settings) const;
  bool probe(const device::Device& device, View& view);
  cases::Shortfall shortfall_of(const View& view);
  void explain_rejection(View& view);

  // sub_groups.cpp
  /// Notes in the view whether its kernel uses sub-groups, and which the device, if any, gives it.
  void find_sub_groups(View& view, const device::Device* device);
  void find_sub_groups_of_steps(View& view, const device::Device* device);
  std::optional<launch::SubGroups> ask_sub_groups(const cases::Case& test,
                                                  const std::vector<std::uint64_t>& local,
                                                  const device::Device& device);
  /// The case examined for the device's sub-groups; null if it is already, or uses none.
  std::shared_ptr<const Examined> fit_sub_groups(const Examined& examined,
                                                 const device::Device& device,
                                                 const Attempt& attempt);
  std::shared_ptr<const Examined> examine_again(const Examined& examined,
                                                const device::Device& device,
                                                SubGroupBasis basis) const;
  /// As `interpret`, but for the sub-groups that the outcome reports, and with no blame for a
  /// device whose sub-groups may be others than the reference's.
  DeviceResult conclude(const Examined& examined, const device::Device& device,
                        launch::Outcome outcome, const std::string& prefix = {});
  std::optional<std::string> doubt_sub_groups(const Examined& examined,
                                              const device::Device& device);
};

}  // namespace cldelta::oracle
