#include "interop/short_launch.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "interop/c_text.h"
#include "interop/host_program.h"

namespace cldelta::interop {
namespace {

using cases::Allowed;
using lang::Scalar;

constexpr std::size_t most_scalars = 256;
/// Each is a statement. More must all be exact, and one loop compares them.
constexpr std::size_t most_compared_singly = 8;

const char* conversion_for(Scalar scalar) {
  return scalar == Scalar::f32     ? "%.9g"
         : scalar == Scalar::f64   ? "%.17g"
         : lang::is_signed(scalar) ? "%lld"
                                   : "%llu";
}

std::string as_printed(Scalar scalar, const std::string& value) {
  return lang::is_float(scalar)
             ? value
             : fmt::format("({}long long){}", lang::is_signed(scalar) ? "" : "unsigned ", value);
}

/// The condition that `value` is not allowed, and what is in words. Nothing if C cannot say it
/// simply.
std::optional<std::pair<std::string, std::string>> c_rule(Scalar scalar, const Allowed& allowed,
                                                          const std::string& value) {
  const auto is_zero = [&](std::uint64_t bits) {
    return lang::is_float(scalar) && cases::float_value(scalar, bits) == 0;
  };
  const auto text = [&](std::uint64_t bits) { return cases::format_scalar(scalar, bits); };
  if (allowed.kind == Allowed::Kind::nan) return std::pair(fmt::format("!isnan({})", value), "nan");
  if (allowed.kind == Allowed::Kind::exact && !cases::is_nan(scalar, allowed.nominal)) {
    const std::string sign =
        !is_zero(allowed.nominal)
            ? ""
            : fmt::format(" || {}signbit({})", allowed.nominal ? "!" : "", value);
    return std::pair(fmt::format("{} != {}{}", value, c_number(scalar, allowed.nominal), sign),
                     text(allowed.nominal));
  }
  if (allowed.kind != Allowed::Kind::range || !lang::is_float(scalar) || allowed.may_be_nan ||
      is_zero(allowed.low) || is_zero(allowed.high))
    return std::nullopt;
  return std::pair(fmt::format("!({1} <= {0} && {0} <= {2})", value, c_number(scalar, allowed.low),
                               c_number(scalar, allowed.high)),
                   fmt::format("{} to {}", text(allowed.low), text(allowed.high)));
}

class ShortLaunch {
 public:
  ShortLaunch(const cases::Case& test, bool guards_buffers)
      : test_(test), guards_buffers_(guards_buffers) {}

  std::optional<std::string> text() {
    const cases::Step& step = test_.launch();
    for (cases::Passing at{0, 0}; at.argument < step.arguments.size(); ++at.argument)
      if (!std::visit([&](const auto& argument) { return add(at, argument); },
                      step.arguments[at.argument]))
        return std::nullopt;
    return fmt::format(
        "  cl_kernel kernel = clCreateKernel(program, {}, &error);\n"
        "  check(error, \"clCreateKernel\");\n"
        "  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);\n{}{}"
        "  size_t {}, wrong = 0;\n"
        "  check(clEnqueueNDRangeKernel(queue, kernel, {}, {}, global, {}, 0, NULL, NULL), "
        "\"clEnqueueNDRangeKernel\");\n{}",
        quoted_bytes(step.kernel), arguments_, c_group_check(step), c_sizes(step),
        step.global.size(), step.offset.empty() ? "NULL" : "offset",
        step.local.empty() ? "NULL" : "local",
        results_.empty() ? "  check(clFinish(queue), \"clFinish\");\n" : results_);
  }

 private:
  bool set(cases::Passing at, const std::string& size, const std::string& value) {
    arguments_ += fmt::format("  check(clSetKernelArg(kernel, {}, {}, {}), \"clSetKernelArg\");\n",
                              at.argument, size, value);
    return true;
  }

  bool add(cases::Passing, const auto&) { return false; }
  bool add(cases::Passing at, const launch::LocalBuffer& local) {
    return set(at, std::to_string(local.size), "NULL");
  }
  bool add(cases::Passing at, const launch::NullBuffer&) {
    return set(at, "sizeof(cl_mem)", "NULL");
  }

  bool add(cases::Passing at, const launch::Value& value) {
    const PlainArray array = plain_array(cases::shape_of(test_, at), value.bytes);
    const std::string type = fmt::format("cl_{}", lang::name_of(array.scalar));
    return array.values.size() <= most_scalars &&
           set(at, std::to_string(value.bytes.size()),
               fmt::format("({}[]){{{}}}", type, c_items(array)));
  }

  bool add(cases::Passing at, const cases::OwnBuffer& own) {
    const cases::NamedBuffer& buffer = test_.buffers[own.buffer];
    const cases::Shape shape = cases::shape_of(test_, own.buffer);
    if (buffer.image() || buffer.bytes().empty() ||
        buffer.bytes().size() > most_scalars * sizeof(double))
      return false;
    PlainArray array = plain_array(shape, buffer.bytes());
    const std::size_t length = array.values.size();
    while (array.values.size() > 1 && array.values.back() == 0) array.values.pop_back();
    const std::string name = exported_name(test_, at), host = name + "_data";
    const std::uint64_t guard = guards_buffers_ ? guard_size(test_, own.buffer) : 0;
    const std::string type = fmt::format("cl_{}", lang::name_of(array.scalar));
    arguments_ +=
        guard ? fmt::format(
                    "  struct {{ {} at[{}]; char guard[{} + 1]; }} {} = {{{{{}}}, \"\"}};\n"
                    "  memset({}.guard, 'Z', {}); /* The kernel must leave these alone. */\n",
                    type, length, guard, host, c_items(array), host, guard)
              : fmt::format("  {} {}[{}] = {{{}}};\n", type, host, length, c_items(array));
    arguments_ += fmt::format(
        "  cl_mem {}_buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof {}, &{}, "
        "NULL);\n",
        name, host, host);
    set(at, "sizeof(cl_mem)", fmt::format("&{}_buffer", name));

    std::string comparisons;
    if (guard)
      comparisons = fmt::format(
          "  if (strspn({0}.guard, \"Z\") < {1})\n"
          "    wrong += printf(\"  {2}: expected no write past its {3} bytes, actual write at byte "
          "%zu\\n\", {3} + strspn({0}.guard, \"Z\"));\n",
          host, guard, name, buffer.bytes().size());
    if (const auto expected =
            std::ranges::find(test_.expectations, own.buffer, &cases::Expectation::buffer);
        expected != test_.expectations.end()) {
      const std::optional<std::string> more =
          compare(name, guard ? host + ".at" : host, shape, array, expected->cells);
      if (!more) return false;
      comparisons += *more;
    }
    if (!comparisons.empty())
      results_ += fmt::format(
          "  check(clEnqueueReadBuffer(queue, {}_buffer, CL_TRUE, 0, sizeof {}, &{}, 0, NULL, "
          "NULL), \"clEnqueueReadBuffer\");\n{}",
          name, host, host, comparisons);
    return true;
  }

  static std::optional<std::string> compare(const std::string& name, const std::string& host,
                                            const cases::Shape& shape, const PlainArray& array,
                                            const std::vector<Allowed>& cells) {
    const auto is_compared = [](const Allowed& allowed) {
      return allowed.kind != Allowed::Kind::any;
    };
    const auto compared = static_cast<std::size_t>(std::ranges::count_if(cells, is_compared));
    if (compared == 0) return "";
    const Scalar scalar = array.scalar;
    if (array.is_raw || scalar == Scalar::f16) return std::nullopt;
    if (compared > most_compared_singly) return compare_in_a_loop(name, host, shape, scalar, cells);
    std::string text;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (!is_compared(cells[cell])) continue;
      const std::string value =
          fmt::format("{}[{}]", host, shape.slot(cell).offset / lang::byte_size(scalar));
      const auto rule = c_rule(scalar, cells[cell], value);
      if (!rule) return std::nullopt;
      text += fmt::format(
          "  if ({}) wrong += printf(\"  {}[{}]: expected {}, actual {}  <-- wrong\\n\", {});\n",
          rule->first, name, cell, rule->second, conversion_for(scalar), as_printed(scalar, value));
    }
    return text;
  }

  static std::optional<std::string> compare_in_a_loop(const std::string& name,
                                                      const std::string& host,
                                                      const cases::Shape& shape, Scalar scalar,
                                                      const std::vector<Allowed>& cells) {
    PlainArray expected{scalar};
    for (const Allowed& allowed : cells) {
      if (allowed.kind != Allowed::Kind::exact || cases::is_nan(scalar, allowed.nominal))
        return std::nullopt;
      expected.values.push_back(allowed.nominal);
    }
    if (shape.element_size != shape.slots.size() * lang::byte_size(scalar)) return std::nullopt;
    const std::string wanted = name + "_expected[i]", actual = host + "[i]";
    return fmt::format(
        "  const cl_{} {}_expected[] = {{{}}};\n"
        "  for (int i = 0; i < {}; i++)\n"
        "    if (memcmp(&{}, &{}, sizeof {}))\n"
        "      wrong += printf(\"  {}[%d]: expected {}, actual {}  <-- wrong\\n\", i, {}, {});\n",
        lang::name_of(scalar), name, c_items(expected), cells.size(), actual, wanted, actual, name,
        conversion_for(scalar), conversion_for(scalar), as_printed(scalar, wanted),
        as_printed(scalar, actual));
  }

  const cases::Case& test_;
  const bool guards_buffers_;
  std::string arguments_;
  std::string results_;
};

}  // namespace

std::optional<std::string> short_launch(const cases::Case& test, bool guards_buffers) {
  if (test.is_sequence() || test.launch().out_of_order || compared_printout(test) ||
      test.expected_sub_groups)
    return std::nullopt;
  return ShortLaunch(test, guards_buffers).text();
}

}  // namespace cldelta::interop
