#include "case/bind.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "case/argument_reader.h"
#include "case/arguments.h"
#include "case/bind_steps.h"
#include "case/printout_text.h"
#include "case/source.h"

namespace cldelta::cases {
namespace {

class LaunchReader {
 public:
  LaunchReader(const Header& header, Case& test)
      : header_(header),
        test_(test),
        reader_(header, test.program),
        parameters_(lang::parameters_of(*kernel_of(test))) {
    for (const lang::NodePtr& parameter : parameters_) names_.push_back(lang::name_of(*parameter));
  }

  /// Returns the parameters that the header gives nothing.
  std::vector<std::uint32_t> read_arguments() {
    const Setting* table = section("args");
    std::vector<std::uint32_t> lacking;
    launch::Launch launch = standalone_launch(test_);
    for (std::uint32_t i = 0; i < parameters_.size(); ++i) {
      const Setting* setting = table ? table->find(names_[i]) : nullptr;
      if (!setting) lacking.push_back(i);
      launch.arguments.push_back(setting ? argument(*setting, parameters_[i]->type)
                                         : launch::NullBuffer{});
    }
    for (std::uint32_t i = 0; i < parameters_.size(); ++i)
      if (const auto* alias = std::get_if<launch::Alias>(&launch.arguments[i]))
        check_alias(*table->find(names_[i]), *alias, launch);
    set_launch(test_, std::move(launch));
    return lacking;
  }

  void read_expectations() {
    const Setting* table = section("expect");
    for (std::uint32_t i = 0; table && i < parameters_.size(); ++i)
      if (const Setting* setting = table->find(names_[i]);
          setting && !std::holds_alternative<OwnBuffer>(test_.launch().arguments[i]))
        header_.fail(*setting,
                     fmt::format("{} cannot be expected: only a buffer or image of its own "
                                 "in [args] has final contents",
                                 names_[i]));
    reader_.read_expect(header_.root.find("args"), test_);
  }

 private:
  launch::Argument argument(const Setting& setting, const lang::Type& type) {
    if (setting.find("alias") && takes_a_buffer(type)) return alias(setting);
    return reader_.argument(setting, type);
  }

  bool is_parameter(std::string_view name) const {
    return std::find(names_.begin(), names_.end(), name) != names_.end();
  }

  const Setting* section(std::string_view name) const {
    const Setting* table = header_.root.find(name);
    if (!table) return nullptr;
    for (const std::string_view key : {"global", "local", "offset", "kernel", "options", "queue"})
      if (table->find(key) && !is_parameter(key))
        header_.fail(*table->find(key),
                     fmt::format("{} is no parameter; move it above [{}]", key, name));
    std::vector<std::string_view> keys = names_;
    if (name == "expect" && table->find(printout_key)) keys.push_back(printout_key);
    header_.allow_only(*table, keys, "parameter");
    return table;
  }

  launch::Alias alias(const Setting& setting) const {
    header_.allow_only(setting, {"alias", "offset", "size"});
    const Setting& other = *setting.find("alias");
    header_.allow_only({.parts = {{.line = other.line, .key = header_.string(other)}}}, names_,
                       "parameter");
    const auto bytes = [&](std::string_view key) {
      return setting.find(key) ? header_.number(*setting.find(key)) : 0;
    };
    return {static_cast<std::uint32_t>(std::find(names_.begin(), names_.end(), other.text) -
                                       names_.begin()),
            bytes("offset"), bytes("size")};
  }

  void check_alias(const Setting& setting, const launch::Alias& alias,
                   const launch::Launch& launch) const {
    const auto* buffer = std::get_if<launch::Buffer>(&launch.arguments[alias.argument]);
    if (!buffer)
      header_.fail(setting, fmt::format("{} must be given a buffer of its own for {} to share it",
                                        names_[alias.argument], setting.key));
    const std::uint64_t size = buffer->bytes.size();
    if ((alias.offset && !alias.size) || alias.size > size || alias.offset > size - alias.size)
      header_.fail(setting,
                   fmt::format("{} needs an offset and a size that lie within the {} bytes of {}",
                               setting.key, size, names_[alias.argument]));
  }

  const Header& header_;
  Case& test_;
  ArgumentReader reader_;
  std::span<const lang::NodePtr> parameters_;
  std::vector<std::string_view> names_;
};

std::vector<std::string> kernel_names(const lang::Program& program) {
  std::vector<std::string> names;
  for (const lang::NodePtr& declaration : program.declarations)
    if (const auto* function = declaration->get_if<lang::Function>();
        function && function->is_kernel && !lang::body_of(*declaration).is<lang::Empty>())
      names.push_back(function->name);
  return names;
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return text;
}

void require_kernel(const Case& test, const std::vector<std::string>& kernels,
                    const std::string& kernel) {
  if (kernels.empty())
    throw std::runtime_error(fmt::format(
        "{}: there is no kernel; add one, or put build_only = true in the header", test.name));
  if (!kernel.empty() && !std::count(kernels.begin(), kernels.end(), kernel))
    throw std::runtime_error(fmt::format("{}: there is no kernel '{}'; use one of: {}", test.name,
                                         kernel, listed(kernels)));
}

void apply_required_group_size(const Case& test, Step& launch) {
  const lang::Attribute* required =
      lang::find_attribute(*kernel_of(test, launch), "reqd_work_group_size");
  if (!required || required->arguments.size() != 3 || launch.global.empty()) return;
  std::vector<std::uint64_t> local = launch.local;
  if (local.empty())
    local.assign(required->arguments.begin(), required->arguments.begin() + launch.global.size());
  launch.local = local;
  local.resize(3, 1);
  if (local != required->arguments)
    throw std::runtime_error(fmt::format(
        "{}: {} requires the local size [{}, {}, {}]; launch it so", test.name, launch.kernel,
        required->arguments[0], required->arguments[1], required->arguments[2]));
}

/// Nothing of a sequence is inferred, but for the name of a program's only kernel.
Case bind_sequence(Case test, const Header& header, const std::vector<std::string>& kernels) {
  for (std::size_t at = 0; at < test.steps.size(); ++at) {
    Step& step = test.steps[at];
    require_kernel(test, kernels, step.kernel);
    if (step.kernel.empty() && kernels.size() > 1)
      header.fail(header.root.find("step")->parts[at],
                  fmt::format("this step needs kernel = \"...\"; use one of: {}", listed(kernels)));
    if (step.kernel.empty()) step.kernel = kernels.front();
    apply_required_group_size(test, step);
  }
  check_sizes(test);
  return with_arguments_of_steps(std::move(test), header);
}

}  // namespace

Draft bind_header(Case unbound, const Header& header) {
  Draft draft{std::move(unbound)};
  Case& test = draft.test;
  const bool only_builds = header.flag(header.root, "build_only") && test.only_builds();
  if (test.rejection) {
    test.unbound_header = std::make_shared<const Header>(header);
    return draft;
  }
  test.unbound_header = nullptr;
  const std::vector<std::string> kernels = kernel_names(test.program);
  if (header.root.find("step")) return {bind_sequence(std::move(test), header, kernels)};
  std::string& kernel = test.launch().kernel;
  if (kernel.empty() && kernels.size() == 1) kernel = kernels.front();
  if (only_builds && kernel.empty()) return draft;
  require_kernel(test, kernels, kernel);
  if (kernel.empty()) {
    draft.kernels = kernels;
    draft.header = std::make_shared<const Header>(header);
    return draft;
  }
  if (only_builds) return draft;

  draft.lacks_global = test.launch().global.empty();
  apply_required_group_size(test, test.launch());
  if (!draft.lacks_global) check_sizes(test);
  LaunchReader reader(header, test);
  draft.lacking_arguments = reader.read_arguments();
  reader.read_expectations();
  return draft;
}

Case completed(Draft draft) {
  const Case& test = draft.test;
  if (!draft.kernels.empty())
    throw std::runtime_error(
        fmt::format("{}: there are several kernels ({}); name one with "
                    "kernel = \"...\" or --kernel",
                    test.name, listed(draft.kernels)));
  if (draft.lacks_global)
    throw std::runtime_error(test.name +
                             ": there is no global size; give global = [64] or --global");
  if (!draft.lacking_arguments.empty())
    throw std::runtime_error(fmt::format(
        "{}: the parameter {} has no argument; give it under [args] or with --arg", test.name,
        lang::name_of(kernel_of(test)->child(draft.lacking_arguments.front()))));
  return std::move(draft.test);
}

}  // namespace cldelta::cases
