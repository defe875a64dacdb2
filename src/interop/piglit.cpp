#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "case/arguments.h"
#include "case/limits.h"
#include "case/source.h"
#include "interop/piglit_arguments.h"
#include "interop/piglit_description.h"
#include "lang/build_options.h"

namespace cldelta::interop {
namespace {

class PiglitReader {
 public:
  PiglitReader(std::string_view text, const std::string& path, PiglitRules rules)
      : path_(path), description_(read_piglit_description(text, path)), rules_(rules) {}

  cases::Case read_source(lang::Target target, const cases::Overrides& overrides) const {
    const PiglitSection& config = description_.config;
    for (Words names = value(config, "require_device_extensions"); !names.at_end();) {
      const std::string name = names.take("");
      if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != name.npos)
        names.fail(fmt::format("'{}' is no extension's name", name));
      if (!target.has(name)) target.extensions.push_back(name);
    }
    for (Words names = value(config, "require_device_features"); !names.at_end();) {
      const std::string name = "__opencl_c_" + names.take("");
      if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != name.npos)
        names.fail(fmt::format("'{}' is no feature's name", name));
      if (!target.has(name)) target.extensions.push_back(name);
    }
    std::string options = config.find("build_options") ? config.find("build_options")->value : "";
    const std::uint64_t version =
        value(config, "clc_version_min", "10").take_number("clc_version_min");
    if (version >= 20 && !lang::parse_build_options(options).language_version)
      options += version >= 30 ? " -cl-std=CL3.0" : " -cl-std=CL2.0";
    if (description_.source)
      return cases::read_program(*description_.source, path_, options, target, overrides);

    Words file = value(config, "program_source_file");
    const std::string name = file.take("[program source] or program_source_file");
    const auto source = companion_path(name, path_, overrides);
    if (!source)
      file.fail(fmt::format(
          "cannot read {}; put it beside this file, or name its folder with --options -IDIR",
          name));
    cases::Case program =
        cases::read_program(cases::read_text(*source), *source, options, target, overrides);
    program.name = path_;
    return program;
  }

  std::vector<cases::Case> read_tests(const cases::Case& program) {
    if (description_.tests.empty() || program.rejection) return {program};
    std::vector<cases::Case> tests;
    for (const PiglitSection& section : description_.tests) {
      cases::Case& test = tests.emplace_back(program);
      if (description_.tests.size() > 1) test.name += fmt::format("#{}", tests.size());
      read_sizes(section, test);
      read_arguments(section, test);
    }
    return tests;
  }

 private:
  /// The test's own value, or else that of [config], or else the default.
  Words value(const PiglitSection& section, std::string_view key,
              std::string_view otherwise = "") const {
    const PiglitEntry* entry =
        section.find(key) ? section.find(key) : description_.config.find(key);
    return entry ? Words(entry->value, path_, entry->line) : Words(otherwise, path_, section.line);
  }

  void read_sizes(const PiglitSection& section, cases::Case& test) const {
    Words given = value(section, "dimensions", "1");
    const std::uint64_t dimensions = given.take_number("dimensions");
    if (dimensions < 1 || dimensions > 3) given.fail("dimensions must be 1, 2 or 3");
    const auto sizes = [&](std::string_view key, std::string_view otherwise) {
      Words words = value(section, key, otherwise);
      std::vector<std::uint64_t> list;
      if (key != "global_size" && words.take_if("null")) return list;
      while (list.size() < dimensions) list.push_back(words.take_number(key));
      return list;
    };
    test.launch() = {value(section, "kernel_name").take("kernel_name"),
                     sizes("global_size", "1 1 1"), sizes("local_size", "1 1 1"),
                     sizes("global_offset", "null")};
    if (!cases::kernel_of(test))
      value(section, "kernel_name")
          .fail(fmt::format("there is no kernel '{}'", test.launch().kernel));
    cases::check_sizes(test);
  }

  /// As clSetKernelArg takes it: a null pointer with a size is local memory, or else no buffer.
  static launch::Argument as_passed(launch::Argument contents, const cases::Case& test,
                                    const lang::Type& type) {
    if (cases::can_pass(contents, type)) return contents;
    if (std::holds_alternative<launch::NullBuffer>(contents))
      return launch::LocalBuffer{test.program.address_bits / 8};
    if (std::holds_alternative<launch::LocalBuffer>(contents)) return launch::NullBuffer{};
    return contents;
  }

  static launch::Argument before_writing(launch::Argument output) {
    if (auto* image = std::get_if<launch::Image>(&output))
      std::fill(image->bytes.begin(), image->bytes.end(), cases::uninitialized_marker);
    if (auto* buffer = std::get_if<launch::Buffer>(&output))
      *buffer = {launch::Bytes(buffer->bytes.size(), cases::uninitialized_marker), false};
    return output;
  }

  void read_arguments(const PiglitSection& section, cases::Case& test) {
    const auto parameters = lang::parameters_of(*cases::kernel_of(test));
    std::map<std::uint64_t, launch::Argument> inputs;
    std::map<std::uint64_t, PiglitArgument> outputs;
    for (const PiglitEntry& entry : section.entries) {
      if (!entry.key.starts_with("arg_")) continue;
      Words words(entry.value, path_, entry.line);
      PiglitArgument argument = read_piglit_argument(words, bytes_left_);
      if (argument.index >= parameters.size())
        words.fail(fmt::format("{} has {} parameters, counted from 0", test.launch().kernel,
                               parameters.size()));
      const lang::Node& parameter = *parameters[argument.index];
      argument.contents = as_passed(std::move(argument.contents), test, parameter.type);
      const auto* passed = std::get_if<launch::Value>(&argument.contents);
      if (!cases::can_pass(argument.contents, parameter.type) ||
          (passed && passed->bytes.size() != cases::shape_of(test, argument.index).element_size))
        words.fail(fmt::format("this does not fit the type of the parameter {}",
                               lang::name_of(parameter)));
      if (entry.key == "arg_in")
        inputs[argument.index] = std::move(argument.contents);
      else if (passed || !cases::bytes_of(argument.contents))
        words.fail("only a buffer or an image with contents can be an arg_out");
      else
        outputs[argument.index] = std::move(argument);
    }

    const Words place("", path_, section.line);
    launch::Launch launch = cases::standalone_launch(test);
    auto& lasting = lasting_values_[test.launch().kernel];
    const bool is_meant_to_fail =
        value(section, "expect_test_fail", "0").take_number("expect_test_fail");
    for (std::uint32_t i = 0; i < parameters.size(); ++i) {
      const std::string& name = lang::name_of(*parameters[i]);
      if (!inputs.contains(i) && !outputs.contains(i) && !lasting.contains(i))
        place.fail(fmt::format("this test has no arg_in for parameter {}, {}", i, name));
      const launch::Argument& argument =
          launch.arguments.emplace_back(inputs.contains(i)    ? inputs[i]
                                        : outputs.contains(i) ? before_writing(outputs[i].contents)
                                                              : lasting[i]);
      if (std::holds_alternative<launch::Value>(argument)) lasting[i] = argument;
      if (!outputs.contains(i) || is_meant_to_fail) continue;
      if (!cases::bytes_of(argument) ||
          cases::bytes_of(argument)->size() != cases::bytes_of(outputs[i].contents)->size())
        place.fail(fmt::format("arg_in and arg_out of {} differ in size", name));
    }
    cases::set_launch(test, std::move(launch));
    if (is_meant_to_fail) return;
    for (const auto& [index, output] : outputs) {
      const cases::BufferId buffer = *cases::buffer_passed_by(test.launch().arguments[index]);
      test.expectations.push_back(
          {buffer, piglit_expectation(output, cases::shape_of(test, buffer), rules_)});
    }
  }

  const std::string& path_;
  PiglitDescription description_;
  PiglitRules rules_;
  std::uint64_t bytes_left_ = cases::max_expected_cells;  // A cell has one byte or more.
  /// By kernel and index: a test that leaves out a by-value argument gets the last test's.
  std::map<std::string, std::map<std::uint32_t, launch::Argument>> lasting_values_;
};

}  // namespace

std::vector<cases::Case> read_piglit(std::string_view text, const std::string& path,
                                     lang::Target target, const cases::Overrides& overrides,
                                     PiglitRules rules) {
  PiglitReader reader(text, path, rules);
  return reader.read_tests(reader.read_source(std::move(target), overrides));
}

std::vector<cases::Case> piglit_tests(const cases::Case& program, std::string_view text,
                                      PiglitRules rules) {
  return PiglitReader(text, program.name, rules).read_tests(program);
}

}  // namespace cldelta::interop
