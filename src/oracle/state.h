#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "case/retargeter.h"
#include "device/pool.h"
#include "oracle/oracle.h"

namespace cldelta::oracle {

/// A case parsed for one device, before the reference runs it.
struct View {
  cases::Case test;
  lang::Target target;
  bool has_open_macros = false;
  std::optional<std::string> missing_feature;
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

  // oracle.cpp
  device::Request request_for(const Examined& examined, const device::Device& device,
                              const Attempt& attempt) const;
  device::Response submit(const device::Device& device, const device::Request& request,
                          std::size_t programs = 1);
  bool control_passes(const device::Device& device);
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
  static View widest_view(const cases::Case& test);
  Examined examine(View view, reference::Settings reference_settings) const;
  bool probe(const device::Device& device, View& view);
};

}  // namespace cldelta::oracle
