#include "interop/exporting.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>
#include <stdexcept>

#include "case/arguments.h"
#include "case/features.h"
#include "case/source.h"
#include "frontend/includes.h"
#include "interop/words.h"
#include "oracle/examine.h"
#include "oracle/features.h"

namespace cldelta::interop {
namespace {

bool is_plain_name(const std::string& name) {
  return !name.empty() && !std::isdigit(static_cast<unsigned char>(name[0])) &&
         std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) || c == '_'; });
}

}  // namespace

cases::Case with_right_answer(cases::Case test, const reference::Settings& settings) {
  if (test.rejection || test.only_builds()) return test;
  return with_right_answer(oracle::examine(std::move(test), settings));
}

cases::Case with_right_answer(oracle::Examined examined) {
  cases::Case& test = examined.test;
  const reference::Run& run = examined.run;
  if (test.rejection || test.only_builds()) return std::move(test);
  if (run.fault)
    throw std::runtime_error(fmt::format("{}: the kernel is invalid, so it has no right answer: {}",
                                         test.name, run.fault->message));
  if (examined.contradiction)
    throw std::runtime_error(
        fmt::format("{}: {}; correct [expect], or remove it", test.name, *examined.contradiction));
  if (run.status == reference::Status::ran && run.doubts.empty()) oracle::set_expect(test, run);
  return std::move(test);
}

std::string exported_source(const cases::Case& test) {
  const std::string source = frontend::without_line_marks(cases::source_of(test));
  return source.substr(std::min(source.find_first_not_of('\n'), source.size()));
}

std::vector<std::string> needed_extensions(const cases::Case& test) {
  std::set<std::string> names;
  lang::walk(test.program, [&](const lang::Node& node) {
    // An unsuffixed literal needs no doubles: without them it is a float.
    if (node.type.is_floating() && node.type.scalar == lang::Scalar::f64 &&
        !lang::is_expression(node))
      names.insert("cl_khr_fp64");
    if (const lang::Type* target = node.type.element.get();
        target && target->is_floating() && target->scalar == lang::Scalar::f64)
      names.insert("cl_khr_fp64");
    if (node.is<lang::Load>() && node.type.is_floating() && node.type.scalar == lang::Scalar::f16)
      names.insert("cl_khr_fp16");
    const auto* pragma = node.get_if<lang::Pragma>();
    constexpr std::string_view opening = "OPENCL EXTENSION ";
    if (!pragma || !pragma->text.starts_with(opening) || !pragma->text.ends_with("enable")) return;
    const std::string name = pragma->text.substr(
        opening.size(), pragma->text.find(' ', opening.size()) - opening.size());
    if (name == "cl_khr_fp16" || name.starts_with("cl_khr_int64")) names.insert(name);
  });
  if (test.rejection) return {names.begin(), names.end()};

  // What a plain OpenCL 3.0 device lacks: first to parse the source, and then to run it.
  device::Device plain{.target = {.opencl_version = 300}};
  const auto add = [&](const std::string& name) {
    if (!name.starts_with("cl_") && !name.starts_with("__opencl_c_")) return false;
    plain.target.extensions.push_back(name);
    return names.insert(name).second;
  };
  for (const std::string& name : cases::shortfall_of(plain.target, test).features) add(name);
  plain.target.extensions.insert(plain.target.extensions.end(), names.begin(), names.end());
  while (const auto name = oracle::lacked_feature(test, plain, oracle::Extent::launched_code))
    if (!add(*name)) break;
  return {names.begin(), names.end()};
}

const cases::Printout* compared_printout(const cases::Case& test) {
  const auto& printout = test.expected_printout;
  return printout && printout->obstacle.empty() ? &*printout : nullptr;
}

std::string exported_name(const cases::Case& test, cases::Passing passing) {
  const lang::Node* kernel = cases::kernel_of(test, test.steps[passing.step]);
  std::string name = kernel ? lang::name_of(kernel->child(passing.argument)) : "";
  if (!is_plain_name(name)) name = fmt::format("argument_{}", passing.argument);
  return test.is_sequence() ? fmt::format("step{}_{}", passing.step + 1, name) : name;
}

std::string exported_name(const cases::Case& test, cases::BufferId buffer) {
  if (!test.is_sequence()) return exported_name(test, cases::typing_argument(test, buffer));
  const std::string& name = test.buffers[buffer].name;
  return is_plain_name(name) && !name.starts_with("step") && !name.starts_with("buffer_")
             ? name
             : fmt::format("buffer_{}", static_cast<unsigned>(buffer));
}

launch::Bytes shortest_pattern(const launch::Bytes& bytes, std::uint64_t unit) {
  constexpr std::uint64_t most_units = 64;
  for (std::uint64_t size = unit; size <= most_units * unit && 2 * size <= bytes.size();
       size += unit)
    if (std::equal(bytes.begin() + size, bytes.end(), bytes.begin()))
      return {bytes.begin(), bytes.begin() + size};
  return bytes;
}

PlainArray plain_array(const cases::Shape& shape, const launch::Bytes& bytes) {
  const auto as = [&](lang::Scalar scalar, bool is_raw) {
    return PlainArray{scalar, cases::to_cells({lang::byte_size(scalar), {{0, scalar}}}, bytes),
                      is_raw};
  };
  const lang::Scalar scalar = shape.slots[0].scalar;
  const unsigned size = lang::byte_size(scalar);
  const bool is_uniform = std::all_of(shape.slots.begin(), shape.slots.end(), [&](lang::Slot slot) {
    return slot.scalar == scalar && slot.offset % size == 0;
  });
  if (!is_uniform || bytes.size() % size || scalar == lang::Scalar::boolean)
    return as(lang::Scalar::u8, true);
  PlainArray typed = as(scalar, false);
  const bool has_odd_nan =
      std::any_of(typed.values.begin(), typed.values.end(), [&](std::uint64_t bits) {
        return cases::is_nan(scalar, bits) && bits != cases::float_bits(scalar, NAN);
      });
  return has_odd_nan || scalar == lang::Scalar::f16 ? as(lang::integer_scalar(size, false), true)
                                                    : typed;
}

std::vector<ExpectedStretch> expected_stretches(const cases::Shape& shape,
                                                const cases::Expectation& expectation) {
  std::vector<ExpectedStretch> stretches;
  for (std::uint64_t i = 0; i < expectation.cells.size(); ++i) {
    cases::Allowed allowed = expectation.cells[i];
    const lang::Scalar scalar = shape.slot(i).scalar;
    if (allowed.kind == cases::Allowed::Kind::any) continue;
    if (allowed.kind == cases::Allowed::Kind::exact)
      allowed = cases::allowing(scalar, allowed.nominal);
    ExpectedStretch* last = stretches.empty() ? nullptr : &stretches.back();
    if (last && last->first + last->count == i && last->scalar == scalar &&
        last->allowed == allowed)
      ++last->count;
    else
      stretches.push_back({i, 1, scalar, allowed});
  }
  return stretches;
}

std::string commented(std::string_view text, std::string_view opening) {
  std::string comment;
  for (const std::string_view line : lines_of(text)) {
    comment += opening;
    for (const unsigned char character : line) {
      const std::string pair{comment.back(), static_cast<char>(character)};
      if (pair == "*/" || pair == "/*" || pair == "?\?") comment += ' ';
      comment += character < ' ' || character > '~' ? '.' : static_cast<char>(character);
    }
    comment.erase(comment.find_last_not_of(" \\") + 1);
    comment += '\n';
  }
  return comment;
}

}  // namespace cldelta::interop
