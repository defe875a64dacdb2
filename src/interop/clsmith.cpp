#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "case/limits.h"
#include "case/source.h"
#include "interop/readers.h"
#include "interop/words.h"

namespace cldelta::interop {
namespace {

/// What the first line of a kernel says.
struct ClsmithLaunch {
  std::vector<std::uint64_t> global;
  std::vector<std::uint64_t> local;
  std::uint64_t atomics = 0;
  bool atomic_reductions = false;
  bool emi = false;
  bool fake_divergence = false;
  bool inter_thread_comm = false;
};

std::string_view first_line(std::string_view text) {
  text = trimmed(text);
  return text.substr(0, text.find('\n'));
}

ClsmithLaunch read_clsmith_launch(Words& words) {
  ClsmithLaunch launch;
  const auto sizes = [&] {
    return std::vector{words.take_number("a size"), words.take_number("a size"),
                       words.take_number("a size")};
  };
  while (!words.at_end()) {
    const std::string word = words.take("");
    if (word == "-g") launch.global = sizes();
    if (word == "-l") launch.local = sizes();
    if (word == "--atomics") launch.atomics = words.take_number("the number of atomics");
    launch.atomic_reductions |= word == "---atomic_reductions";
    launch.emi |= word == "---emi";
    launch.fake_divergence |= word == "---fake_divergence";
    launch.inter_thread_comm |= word == "---inter_thread_comm";
  }
  if (launch.global.empty() || launch.local.empty())
    words.fail("-g X,Y,Z and -l X,Y,Z are both needed");
  return launch;
}

}  // namespace

bool is_clsmith(std::string_view text) {
  const std::string_view line = first_line(text);
  const auto has_sizes = [&](std::string_view flag) {
    const std::size_t at = line.find(flag);
    return at != line.npos && line.find_first_of("123456789", at) == at + flag.size();
  };
  return line.starts_with("//") && has_sizes("-g ") && has_sizes(" -l ");
}

cases::Case read_clsmith(std::string_view text, const std::string& path, const lang::Target& target,
                         const cases::Overrides& overrides) {
  std::string line(first_line(text).substr(2));
  std::replace(line.begin(), line.end(), ',', ' ');
  Words words(line, path, 1);
  const ClsmithLaunch given = read_clsmith_launch(words);
  cases::Case test = cases::read_program(text, path, "", target, overrides);
  test.launch() = {"entry", given.global, given.local};
  cases::check_sizes(test);

  launch::Launch launch = cases::standalone_launch(test);
  std::vector<launch::Argument>& arguments = launch.arguments;
  const auto add = [&](lang::Scalar scalar, std::uint64_t count, std::uint64_t start = 0,
                       std::uint64_t step = 0) {
    const cases::Shape shape{lang::byte_size(scalar), {{0, scalar}}};
    if (count > cases::max_data_bytes / 32)
      words.fail("the buffers of this launch are past the limit");
    launch::Bytes bytes(count * shape.element_size);
    for (std::uint64_t i = 0; i < count; ++i)
      cases::write_scalar(bytes, shape.slot(i), start + i * step);
    arguments.push_back(launch::Buffer{std::move(bytes)});
  };
  const std::uint64_t work_items = launch::work_items(test.launch());
  const std::uint64_t groups = work_items / launch::work_items(given.local);
  add(lang::Scalar::u64, work_items);
  for (int i = 0; given.atomics && i < 2; ++i)
    add(lang::Scalar::u32, std::min(given.atomics, cases::max_data_bytes) * groups);
  if (given.atomic_reductions) add(lang::Scalar::i32, groups);
  if (given.emi) add(lang::Scalar::i32, 1024, 1024, -1);
  if (given.fake_divergence)
    add(lang::Scalar::i32, *std::max_element(given.global.begin(), given.global.end()), 10, 1);
  if (given.inter_thread_comm) add(lang::Scalar::i64, work_items, 1);

  const lang::Node* kernel = cases::kernel_of(test);
  if (!test.rejection &&
      (!kernel || !std::equal(arguments.begin(), arguments.end(), kernel->children.begin(),
                              kernel->children.end() - 1,
                              [](const launch::Argument& argument, const lang::NodePtr& parameter) {
                                return cases::can_pass(argument, parameter->type);
                              })))
    words.fail(fmt::format(
        "by this line there is a kernel `entry` that takes {} buffers, and the source has none",
        arguments.size()));
  cases::set_launch(test, std::move(launch));
  return test;
}

}  // namespace cldelta::interop
