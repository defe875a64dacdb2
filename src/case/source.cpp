#include "case/source.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "case/arguments.h"
#include "case/bind.h"
#include "case/data.h"
#include "case/images.h"
#include "case/retargeter.h"
#include "case/sequence.h"
#include "lang/printer.h"
#include "process/cancellation.h"

namespace cldelta::cases {
namespace {

using lang::Scalar;

bool same_shape(const Shape& a, const Shape& b) {
  return a.element_size == b.element_size &&
         std::equal(a.slots.begin(), a.slots.end(), b.slots.begin(), b.slots.end(),
                    [](lang::Slot x, lang::Slot y) {
                      return x.offset == y.offset && x.scalar == y.scalar;
                    });
}

std::uint64_t converted_cell(std::uint64_t bits, Scalar from, Scalar to) {
  if (from == to) return bits;
  if (lang::is_integer(from) && lang::is_integer(to)) return lang::canonical(to, bits);
  const double value = lang::is_float(from) ? float_value(from, bits)
                       : lang::is_signed(from)
                           ? static_cast<double>(static_cast<std::int64_t>(bits))
                           : static_cast<double>(bits);
  if (lang::is_float(to)) return float_bits(to, value);
  return std::fabs(value) < 0x1p63 ? lang::canonical(to, static_cast<std::int64_t>(value)) : 0;
}

launch::Bytes converted_bytes(const launch::Bytes& bytes, const Shape& from, const Shape& to) {
  std::vector<std::uint64_t> cells = to_cells(from, bytes);
  cells.resize(std::max<std::size_t>(cells.size(), 1));
  for (std::size_t i = 0; i < cells.size(); ++i)
    cells[i] = converted_cell(cells[i], from.slot(i).scalar, to.slot(i).scalar);
  return to_bytes(to, cells);
}

void convert_argument(launch::Argument& argument, const Shape& from, const Shape& to) {
  if (auto* buffer = std::get_if<launch::Buffer>(&argument)) {
    buffer->bytes = converted_bytes(buffer->bytes, from, to);
  } else if (auto* value = std::get_if<launch::Value>(&argument)) {
    value->bytes = converted_bytes(value->bytes, from, to);
    value->bytes.resize(to.element_size);
  } else if (auto* local = std::get_if<launch::LocalBuffer>(&argument)) {
    local->size = std::max<std::uint64_t>(local->size / from.element_size, 1) * to.element_size;
  }
}

std::optional<Case> with_arguments_of(const Case& old, Case fresh);

std::optional<Case> with_steps_of(const Case& old, const Case& fresh) {
  std::optional<Case> joined = with_edited_steps(old, [&](std::size_t, const Case& lone) {
    Case launched = program_of(fresh);
    launched.steps = lone.steps;
    return with_arguments_of(lone, std::move(launched));
  });
  if (!joined) return joined;
  joined->expected_printout = old.expected_printout;
  joined->expected_sub_groups = old.expected_sub_groups;
  for (const Expectation& expectation : old.expectations)
    for (const BufferId buffer : joined->buffers.ids())
      if (joined->buffers[buffer] == old.buffers[expectation.buffer] &&
          same_shape(shape_of(*joined, buffer), shape_of(old, expectation.buffer)))
        joined->expectations.push_back({buffer, expectation.cells});
  return joined;
}

/// The arguments of one case on the parameters of the same names in another.
std::optional<Case> with_arguments_of(const Case& old, Case fresh) {
  if (fresh.rejection || old.only_builds()) return fresh;
  if (old.is_sequence()) return old.rejection ? fresh : with_steps_of(old, fresh);
  const lang::Node* kernel = kernel_of(fresh);
  if (!kernel) return std::nullopt;
  const auto parameters = lang::parameters_of(*kernel);
  const lang::Node* old_kernel = kernel_of(old);
  if (!old_kernel)
    return parameters.size() == old.launch().arguments.size() ? std::optional(fresh) : std::nullopt;

  const auto position = [](std::span<const lang::NodePtr> among, const lang::Node& parameter) {
    return static_cast<std::uint32_t>(std::find_if(among.begin(), among.end(),
                                                   [&](const lang::NodePtr& other) {
                                                     return lang::name_of(*other) ==
                                                            lang::name_of(parameter);
                                                   }) -
                                      among.begin());
  };
  const lang::Layout layout(fresh.program);
  const auto old_parameters = lang::parameters_of(*old_kernel);
  launch::Launch launch = standalone_launch(old);
  const std::vector<launch::Argument> old_arguments = std::exchange(launch.arguments, {});
  std::vector<std::pair<std::uint32_t, const Expectation*>> still_expected;
  for (std::uint32_t i = 0; i < parameters.size(); ++i) {
    const std::uint32_t before = position(old_parameters, *parameters[i]);
    if (before == old_parameters.size() || !can_pass(old_arguments.at(before), parameters[i]->type))
      return std::nullopt;
    launch::Argument& argument = launch.arguments.emplace_back(old_arguments[before]);
    if (auto* alias = std::get_if<launch::Alias>(&argument)) {
      alias->argument = position(parameters, *old_parameters[alias->argument]);
      if (alias->argument == parameters.size()) return std::nullopt;
    }
    const Shape from = shape_of(old, before);
    const Shape to = image_at(old, before) ? from : shape_of(layout, parameters[i]->type);
    if (!same_shape(from, to)) {
      convert_argument(argument, from, to);
      continue;
    }
    for (const Expectation& expectation : old.expectations)
      if (owner_of(old, expectation.buffer) == before) still_expected.emplace_back(i, &expectation);
  }
  set_launch(fresh, std::move(launch));
  fresh.expectations.clear();
  for (const auto& [argument, expectation] : still_expected)
    fresh.expectations.push_back(
        {*buffer_passed_by(fresh.launch().arguments[argument]), expectation->cells});
  return fresh;
}

Case with_tree(Case test, std::shared_ptr<const std::string> source, frontend::Parsed parsed) {
  test.program = std::move(parsed.program);
  test.open_macros = std::move(parsed.open_macros);
  test.unmodelled = std::move(parsed.unmodelled);
  test.source = std::move(source);
  test.rejection.reset();
  name_buffers(test);
  if (const auto& error = parsed.error)
    test.rejection = Rejection{error->crashed_clang, error->line, error->message};
  return test;
}

}  // namespace

std::string source_of(const Case& test) {
  return test.source ? *test.source : lang::print(test.program);
}

const lang::Node* kernel_of(const Case& test) { return kernel_of(test, test.launch()); }

const lang::Node* kernel_of(const Case& test, const Step& step) {
  const lang::Node* function = lang::find_function(test.program, step.kernel);
  return function && function->as<lang::Function>().is_kernel ? function : nullptr;
}

bool takes_a_buffer(const lang::Type& parameter) {
  return parameter.is_pointer() && parameter.element->space != lang::AddressSpace::local;
}

bool can_pass(const launch::Argument& argument, const lang::Type& parameter) {
  const bool is_local = parameter.is_pointer() && !takes_a_buffer(parameter);
  const bool is_sampler = parameter.builtin_name == lang::BuiltinName::sampler_t_;
  if (std::holds_alternative<launch::Value>(argument))
    return !parameter.is_pointer() && !parameter.is_opaque();
  if (std::holds_alternative<launch::LocalBuffer>(argument)) return is_local;
  if (std::holds_alternative<launch::Sampler>(argument)) return is_sampler;
  if (const auto* image = std::get_if<launch::Image>(&argument))
    return parameter.is_image() && is_of_kind(*image, parameter.image_kind);
  return takes_a_buffer(parameter);
}

Case with_program(Case test, lang::Program program) {
  test.program = std::move(program);
  test.source = nullptr;
  test.open_macros.clear();
  test.unmodelled.clear();
  name_buffers(test);
  return test;
}

Case with_parsed_source(Case test, std::string source, const lang::Target& target,
                        frontend::Origin origin) {
  frontend::Parsed parsed = frontend::parse(source, test.options, target, origin);
  return with_tree(std::move(test), std::make_shared<const std::string>(std::move(source)),
                   std::move(parsed));
}

Case reparse(const Case& test, const lang::Target& target) {
  return with_parsed_source(test, lang::print(test.program), target, frontend::Origin::printed);
}

Case retarget(const Case& test, const lang::Target& target) {
  const auto source =
      test.source ? test.source : std::make_shared<const std::string>(source_of(test));
  return with_parse(test, source, parse_for(test, *source, target));
}

frontend::Parsed parse_for(const Case& test, const std::string& source,
                           const lang::Target& target) {
  // Without directives, this target reads the same tokens as the one that Clang survived.
  const bool is_new_to_clang = test.rejection || (test.source && source.find('#') != source.npos);
  return frontend::parse(source, test.options, target,
                         is_new_to_clang ? frontend::Origin::foreign : frontend::Origin::printed);
}

Case with_parse(const Case& test, std::shared_ptr<const std::string> source,
                frontend::Parsed parsed) {
  Case fresh = with_tree(test, std::move(source), std::move(parsed));
  if (test.unbound_header) return completed(bind_header(std::move(fresh), *test.unbound_header));
  if (auto fitted = with_arguments_of(test, std::move(fresh))) return std::move(*fitted);
  throw std::runtime_error(
      fmt::format("{}: for this device the kernel {} is missing or has other parameters; check its "
                  "conditionals",
                  test.name, test.is_sequence() ? "of a step" : test.launch().kernel));
}

std::optional<Case> with_source(const Case& test, std::string source,
                                const lang::Target& target) try {
  Case fresh = with_parsed_source(test, std::move(source), target, frontend::Origin::foreign);
  if (test.unbound_header) return completed(bind_header(std::move(fresh), *test.unbound_header));
  return with_arguments_of(test, std::move(fresh));
} catch (const process::Cancelled&) {
  throw;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

std::size_t count_tokens(const Case& test, const lang::Target& target) {
  const bool crashed = test.rejection && test.rejection->crashed_clang;
  const auto text =
      frontend::preprocess(source_of(test), test.options, target,
                           crashed ? frontend::Origin::foreign : frontend::Origin::printed);
  return text ? text->tokens : 0;
}

}  // namespace cldelta::cases
