#include "device/compilers.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <optional>

#include "device/chain_probe.h"

namespace cldelta::device {
namespace {

struct BuiltIn {
  std::string_view name;
  /// In a program's name, "-N" stands for the version of LLVM, which all of them share.
  std::vector<launch::Words> tools;
  bool makes_spirv = false;
  /// Before that version, the target is missing from distributions' builds, or unfinished.
  unsigned oldest = 15;
};

launch::Words clang_for(launch::Words target, const char* output) {
  launch::Words words = {"clang-N"};
  words.insert(words.end(), target.begin(), target.end());
  words.insert(words.end(), {"-O2", "-fno-crash-diagnostics", "-fverify-intermediate-code",
                             "{options}", "{source}", "-o", output});
  return words;
}

std::vector<BuiltIn> built_ins() {
  const auto verified = [](launch::Words target, const char* output) {
    target.insert(target.end(), {"-mllvm", "-verify-machineinstrs"});
    return clang_for(std::move(target), output);
  };
  const launch::Words nvptx =
      verified({"--target=nvptx64-nvidia-cuda", "-march=sm_80", "-S"}, "{temporary}.ptx");
  const launch::Words validator = {"spirv-val", "{output}"};
  return {
      {"clang-amdgpu",
       {verified({"--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-nogpulib", "-c"}, "{output}")}},
      {"clang-nvptx", {nvptx}},
      {"ptxas", {nvptx, {"ptxas", "-c", "-arch=sm_80", "{temporary}.ptx", "-o", "{output}"}}},
      {"clang-spirv",
       {verified({"--target=spirv64", "-fintegrated-objemitter", "-c"}, "{output}"), validator},
       true,
       19},
      {"llvm-spirv",
       {clang_for({"--target=spir64", "-emit-llvm", "-c"}, "{temporary}.bc"),
        {"llvm-spirv-N", "{temporary}.bc", "-o", "{output}"},
        validator},
       true},
      {"ocloc",
       {{"ocloc", "compile", "-file", "{source}", "-device", "dg2", "-options", " {options}"}}}};
}

/// The versions to look for, best first. 0 stands for programs without a number.
std::vector<unsigned> versions_to_try(const BuiltIn& row, std::string_view asked) {
  // Well past the newest release, so that a later one is found too.
  constexpr unsigned newest = 32;
  std::vector<unsigned> versions;
  for (unsigned version = newest; version >= row.oldest; --version)
    if (asked.empty() || asked == std::to_string(version)) versions.push_back(version);
  if (asked.empty()) versions.push_back(0);
  if (versions.empty())
    throw std::runtime_error(fmt::format("{} takes a version of LLVM from {} to {}, not '{}'",
                                         row.name, row.oldest, newest, asked));
  return versions;
}

Chain in_version(const BuiltIn& row, unsigned version) {
  // The first Clang whose driver knows that flag.
  constexpr unsigned first_with_verifier_flag = 17;
  Chain chain{row.tools, std::string(row.name)};
  for (launch::Words& tool : chain.tools) {
    boost::replace_last(tool[0], "-N", version == 0 ? "" : fmt::format("-{}", version));
    if (version < first_with_verifier_flag) std::erase(tool, "-fverify-intermediate-code");
  }
  return chain;
}

/// Nothing if a tool is missing, whose name is then in `missing`.
std::optional<Chain> find_installed(Pool& pool, const Device& place, const BuiltIn& row,
                                    std::string_view asked, std::string& missing) {
  for (const unsigned version : versions_to_try(row, asked)) {
    const Chain chain = in_version(row, version);
    const auto lacking = std::ranges::find_if(chain.tools, [&](const launch::Words& tool) {
      return !is_installed(pool, place, tool[0]);
    });
    if (lacking == chain.tools.end()) return chain;
    missing = lacking->front();
    if (!row.tools[lacking - chain.tools.begin()][0].ends_with("-N")) break;
  }
  return std::nullopt;
}

Chain named_chain(Pool& pool, const Device& place, std::string_view name, bool must_make_spirv) {
  const std::size_t at = std::min(name.find('@'), name.size());
  std::vector<std::string_view> names;
  for (const BuiltIn& row : built_ins()) {
    if (must_make_spirv && !row.makes_spirv) continue;
    names.push_back(row.name);
    if (row.name != name.substr(0, at)) continue;
    std::string missing;
    if (auto chain =
            find_installed(pool, place, row, name.substr(std::min(at + 1, name.size())), missing))
      return std::move(*chain);
    throw std::runtime_error(
        fmt::format("{} needs {}, which is not on PATH; install it", name, missing));
  }
  throw std::runtime_error(fmt::format("there is no {} '{}'; choose from {}",
                                       must_make_spirv ? "producer" : "built-in compiler", name,
                                       fmt::join(names, ", ")));
}

/// What GPUs commonly allow. A compiler that allows less says so, and is excused.
launch::Limits limits_of_a_compiler() {
  return {.work_group_size = 1024,
          .work_item_sizes = {1024, 1024, 1024},
          .local_memory = 32 << 10,
          .constant_buffer = 64 << 10,
          .parameter_bytes = 1024,
          .out_of_order_queues = true,
          .non_uniform_work_groups = true};
}

}  // namespace

bool selects_compilers(std::string_view selector) {
  return selector == "compilers" || selector.starts_with("compiler:");
}

std::vector<Device> built_in_compilers(Pool& pool, const Driver& setting,
                                       std::string_view selector) {
  Driver driver = setting;
  // A distribution's LLVM has no more names for a symbolizer to find, which would take a second.
  driver.environment.insert(driver.environment.begin(), "LLVM_DISABLE_SYMBOLIZATION=1");
  const Device place{.driver = driver};
  std::vector<Device> devices;
  if (selector != "compilers") {
    devices = {compiler_device(
        driver, named_chain(pool, place, selector.substr(selector.find(':') + 1), false))};
    devices[0].selector = selector;
    return devices;
  }
  std::string missing;
  for (const BuiltIn& row : built_ins())
    if (std::optional<Chain> chain = find_installed(pool, place, row, "", missing))
      devices.emplace_back(compiler_device(driver, std::move(*chain))).selector =
          fmt::format("compiler:{}", row.name);
  if (devices.empty())
    throw std::runtime_error("no compiler is on PATH; install clang, llvm-spirv or ocloc");
  return devices;
}

Chain built_in_producer(Pool& pool, const Device& consumer, std::string_view name) {
  Chain chain = named_chain(pool, consumer, name, true);
  // Drivers list their versions in either order.
  std::string newest;
  for (char minor = '0'; minor <= '9'; ++minor)
    if (consumer.il_versions.find(std::string("SPIR-V_1.") + minor) != std::string::npos)
      newest = std::string("1.") + minor;
  // Each translator knows the versions up to this one, and makes a later one only if it is told to.
  constexpr std::string_view translators_default = "1.4";
  for (launch::Words& tool : chain.tools)
    if (tool_name(tool[0]) == "llvm-spirv" && !newest.empty() && newest < translators_default)
      tool.push_back("--spirv-max-version=" + newest);
  return chain;
}

Chain chain_of(std::vector<launch::Words> tools) {
  std::vector<std::string> names;
  for (const launch::Words& tool : tools)
    if (const std::string name = tool_name(tool[0]); name != "spirv-val" || names.empty())
      names.push_back(name);
  return {std::move(tools), fmt::format("{}", fmt::join(names, "+"))};
}

Device compiler_device(const Driver& setting, Chain chain) {
  const std::string family = chain.family;
  return {.id = family,
          .family = family,
          .platform = family,
          .type = Type::compiler,
          .target = {.opencl_version = 300},
          .limits = limits_of_a_compiler(),
          .driver = setting,
          .chain = std::move(chain)};
}

void feed_with_spirv(Pool& pool, Device& consumer, Chain chain) {
  if (!consumer.problem.empty()) return;
  if (consumer.il_versions.find("SPIR-V") == std::string::npos)
    consumer.problem = "its driver takes no SPIR-V";
  else if (tool_name(chain.tools.back()[0]) != "spirv-val" &&
           is_installed(pool, consumer, "spirv-val"))
    chain.tools.push_back({"spirv-val", "{output}"});
  chain.consumer = consumer.family;
  consumer.family = chain.family + "+" + consumer.family;
  consumer.chain = std::move(chain);
}

}  // namespace cldelta::device
