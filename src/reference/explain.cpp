#include "reference/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <variant>

#include "case/images.h"
#include "case/sequence.h"
#include "lang/build_options.h"
#include "lang/builtin_calls.h"
#include "lang/printer.h"
#include "reference/allowed.h"
#include "reference/values/bounded_function.h"

namespace cldelta::reference {
namespace {

/// The members, indices and lane that lead to the scalar at an offset in a type.
std::string path_to(const lang::Layout& layout, const lang::Type& type, std::uint64_t offset,
                    bool uses_letters) {
  if (type.is_vector()) {
    const std::uint64_t lane = offset / byte_size(type.scalar);
    return uses_letters && type.lanes <= 4 ? fmt::format(".{}", "xyzw"[lane])
                                           : fmt::format(".s{:x}", lane);
  }
  if (type.is_array()) {
    const std::uint64_t stride = layout.size_of(*type.element);
    return fmt::format("[{}]{}", offset / stride,
                       path_to(layout, *type.element, offset % stride, uses_letters));
  }
  if (type.is_record())
    for (const lang::NodePtr& field : layout.record(type).children)
      if (const std::uint64_t inside = offset - layout.offset_of(field->id);
          inside < layout.size_of(field->type))
        return fmt::format("{}{}{}", name_of(*field).empty() ? "" : ".", name_of(*field),
                           path_to(layout, field->type, inside, uses_letters));
  return {};
}

bool names_lanes_by_letters(const lang::Program& program) {
  bool found = false;
  lang::walk(program, [&](const lang::Node& node) {
    if (const auto* swizzle = node.get_if<lang::Swizzle>())
      found |= !swizzle->spelling.empty() &&
               swizzle->spelling.find_first_not_of("xyzw") == std::string::npos;
  });
  return found;
}

/// "(3, 1).g"; the pixel alone if it is one scalar.
std::string path_in_image(const launch::Image& image, std::uint64_t cell) {
  using enum launch::ImageType;
  const unsigned scalars = cases::scalars_in_pixel(image);
  const std::uint64_t pixel = cell / scalars;
  const std::uint64_t row = pixel / image.width;
  std::string path = fmt::format("({}", pixel % image.width);
  if (image.type == image2d || image.type == image1d_array) path += fmt::format(", {}", row);
  if (image.type == image2d_array || image.type == image3d)
    path += fmt::format(", {}, {}", row % image.height, row / image.height);
  // An order is named after its channels, with a prefix for sRGB.
  const std::string_view order = cases::name_of_code(cases::channel_orders(), image.channel_order);
  if (scalars == 1 || order.size() < scalars) return path + ")";
  return fmt::format("{}).{}", path, order[order.size() - scalars + cell % scalars]);
}

/// ": off by 12 ulp", and from where that says little, the relative error too.
std::string describe_error(const Difference& difference) {
  constexpr double worth_a_percentage = 1e-3;
  const lang::Scalar type = difference.scalar;
  const std::uint64_t nominal = difference.expected.nominal;
  const std::uint64_t error =
      is_float(type) ? ulp_error(type, difference.actual, nominal).value_or(0) : 0;
  if (error == 0) return {};
  const double relative = std::fabs(
      cases::float_value(type, difference.actual) / cases::float_value(type, nominal) - 1);
  return fmt::format(": off by {} ulp{}", error,
                     relative >= worth_a_percentage && relative < 9.99
                         ? fmt::format(" ({:.3g}%)", 100 * relative)
                         : "");
}

/// "out[3] is 7, not 8".
std::string describe_deviation(const cases::Case& test, const Difference& difference) {
  return fmt::format("{} is {}, not {}{}", name_of_cell(test, {difference.buffer, difference.cell}),
                     cases::format_scalar(difference.scalar, difference.actual),
                     cases::format_scalar(difference.scalar, difference.expected.nominal),
                     describe_error(difference));
}

std::string excerpt(const lang::Program& program, const lang::Node& node) {
  constexpr std::size_t longest = 60;
  const std::string text = print(program, node);
  return text.size() <= longest ? text : text.substr(0, longest - 3) + "...";
}

/// Whether -cl-fp32-correctly-rounded-divide-sqrt would make the operation exact.
bool is_float_division_or_root(const lang::Node& node) {
  return node.type.scalar == lang::Scalar::f32 &&
         ((lang::is_call_of(node, lang::Operation::sqrt) &&
           lang::builtin_of(node)->precision == lang::Precision::full) ||
          node.is<lang::Binary>() || node.is<lang::Assign>());
}

std::string describe_accuracy(const lang::Node& node, const FloatRules& rules) {
  const lang::Builtin* builtin = lang::builtin_of(node);
  if (!builtin) return is_float_division_or_root(node) ? "may be off by 2.5 ulp" : "may be inexact";
  const lang::Accuracy& accuracy = builtin->accuracy;
  if (accuracy.kind == lang::Accuracy::Kind::unbounded) return "has no bound on its error";
  if (accuracy.kind != lang::Accuracy::Kind::ulp) return "need not be correctly rounded";
  return fmt::format("may be off by {} ulp",
                     values::ulp_bound(accuracy, node.type.scalar, rules.embedded_profile));
}

std::string math_options_of(const cases::Case& test) {
  std::string found;
  for (const std::string& word : lang::split_options(test.options))
    if (const lang::BuildOptions one = lang::parse_build_options(word);
        one.mad_enable || one.finite_math_only)
      found += (found.empty() ? "" : " ") + word;
  return found.empty() ? "the math options" : found;
}

struct Freedom {
  std::string what;
  std::string cure;
};

Freedom freedom_of(const cases::Case& test, const FloatRules& rules, Cause cause,
                   const lang::Node* origin) {
  const std::string no_fusing = "add `#pragma OPENCL FP_CONTRACT OFF`";
  switch (cause) {
    case Cause::accuracy:
      if (!origin) return {"may be inexact"};
      return {describe_accuracy(*origin, rules),
              is_float_division_or_root(*origin)
                  ? "build with -cl-fp32-correctly-rounded-divide-sqrt"
                  : ""};
    case Cause::contraction:
      if (origin && lang::is_call_of(*origin, lang::Operation::mad))
        return {"may be fused or not", "use fma()"};
      return {"may be fused into one multiply-add", no_fusing};
    case Cause::contraction_across_statements:
      return {
          "may be fused into a multiply-add across statements, which C does not allow but "
          "drivers do",
          no_fusing};
    case Cause::denormal:
      return {"may have a subnormal number flushed to zero",
              test.options.find("-cl-") == std::string::npos
                  ? ""
                  : "build without -cl-denorms-are-zero and the options that imply it"};
    case Cause::signed_zero: return {"may give a zero of either sign"};
    case Cause::nan_bits: return {"gives a NaN, whose sign and payload are unspecified"};
    case Cause::math_option:
      return {"need not follow IEEE 754 under these build options",
              "build without " + math_options_of(test)};
    case Cause::atomic_order: return {"depends on the order in which the work-items run"};
    case Cause::any_order: return {"may add or multiply its values in any order"};
    case Cause::image: return {"may convert, address or filter its pixels inexactly"};
    case Cause::excess_precision: return {"may be computed as a float, and rounded to half later"};
    case Cause::address: return {"depends on an address"};
    default: return {"has a result that the specification leaves open"};
  }
}

std::string describe_fork(const cases::Case& test, const lang::NodeIndex& index,
                          const Geometry& geometry, const Fork& fork) {
  std::string outcomes;
  Bits values = fork.outcomes;
  std::sort(values.begin(), values.end(), [&](std::uint64_t a, std::uint64_t b) {
    return order_key(fork.type, a) < order_key(fork.type, b);
  });
  for (const std::uint64_t value : values)
    outcomes += (outcomes.empty() ? "" : " or ") + cases::format_scalar(fork.type, value);
  return fmt::format(", so `{}` may {} for {}", excerpt(test.program, index.at(fork.node)),
                     fork.is_branch ? "go either way" : "give " + outcomes,
                     geometry.describe(fork.work_item));
}

}  // namespace

std::string name_of_cell(const cases::Case& test, const Cell& cell) {
  const lang::Node& parameter = cases::parameter_of(test, cell.buffer);
  const std::string& name = test.buffers[cell.buffer].name;
  if (const auto* image = std::get_if<launch::Image>(&test.buffers[cell.buffer].contents))
    return name + path_in_image(*image, cell.index);
  if (!parameter.type.is_pointer()) return fmt::format("byte {} of {}", cell.index, name);
  const lang::Layout layout(test.program);
  return name + path_to(layout, array_of(*parameter.type.element, 1),
                        cases::shape_of(layout, parameter.type).slot(cell.index).offset,
                        names_lanes_by_letters(test.program));
}

std::string describe_difference(const cases::Case& test, const Difference& difference,
                                const Geometry* geometry) {
  const lang::Scalar type = difference.scalar;
  const cases::Allowed& expected = difference.expected;
  std::string text = fmt::format(
      "{} is {}, and should be {}", name_of_cell(test, {difference.buffer, difference.cell}),
      cases::format_scalar(type, difference.actual), describe(type, expected));
  if (is_float(type) && !is_nan(type, difference.actual) && !is_nan(type, expected.nominal)) {
    const bool is_above = order_key(type, difference.actual) > order_key(type, expected.nominal);
    // A bound counts from the true value, so it reaches less far on one side of the rounded one.
    const bool is_range = expected.kind == cases::Allowed::Kind::range;
    const std::uint64_t edge = !is_range  ? expected.nominal
                               : is_above ? expected.high
                                          : expected.low;
    if (const std::uint64_t error = ulp_distance(type, difference.actual, expected.nominal))
      text +=
          fmt::format(": off by {} ulp, of {} allowed{}", error,
                      ulp_distance(type, edge, expected.nominal), is_range ? " on that side" : "");
  }
  if (!geometry) return text;
  if (!difference.work_item) return text + " (the kernel does not write it)";
  const std::uint32_t line = lang::NodeIndex(test.program).at(difference.writer).line;
  return fmt::format("{} (stored{} by {})", text, line ? fmt::format(" on line {}", line) : "",
                     geometry->describe(*difference.work_item));
}

std::string explain_freedom(const cases::Case& test, const Outputs& outputs, const Lane& lane,
                            const Fork* fork) {
  const lang::NodeIndex index(test.program);
  const lang::Node* origin = index.find(lane.origin);
  const Freedom freedom = freedom_of(test, outputs.rules, lane.cause, origin);
  std::string text = origin && origin->line ? fmt::format("line {}: ", origin->line) : "";
  text += origin ? fmt::format("`{}` ", excerpt(test.program, *origin)) : "the value ";
  text += freedom.what;
  if (fork) text += describe_fork(test, index, outputs.geometry, *fork);
  if (!freedom.cure.empty()) text += "\nto rule it out, " + freedom.cure;
  return text;
}

std::string explain_implausible(const cases::Case& test, const Outputs& outputs,
                                const Difference& difference, const Lane& lane) {
  const lang::Scalar type = difference.scalar;
  return fmt::format("{}\nthe specification sets no bound here, but {} is {} to {}\n{}",
                     describe_deviation(test, difference),
                     outputs.tolerance && is_float(type) ? "the tolerance" : "a plausible result",
                     cases::format_scalar(type, difference.expected.low),
                     cases::format_scalar(type, difference.expected.high),
                     explain_freedom(test, outputs, lane, nullptr));
}

std::string explain_tolerated(const cases::Case& test, const Difference& difference) {
  return describe_deviation(test, difference) + ", which is within the tolerance";
}

}  // namespace cldelta::reference
