#include <fmt/core.h>

#include "case/arguments.h"
#include "case/images.h"
#include "case/source.h"
#include "interop/exporting.h"
#include "interop/host_program.h"

namespace cldelta::interop {
namespace {

/// For Python's `struct`.
char python_code(lang::Scalar scalar) { return "BbBhHiIqQefd"[static_cast<int>(scalar)]; }

/// Python has only doubles, so a float is written exactly.
std::string python_number(lang::Scalar scalar, std::uint64_t bits) {
  if (lang::is_integer(scalar)) return cases::format_scalar(scalar, bits);
  if (cases::is_nan(scalar, bits)) return "nan";
  return cases::format_scalar(
      lang::Scalar::f64, cases::float_bits(lang::Scalar::f64, cases::float_value(scalar, bits)));
}

std::string python_bytes(const cases::Shape& shape, const launch::Bytes& bytes) {
  const launch::Bytes pattern = shortest_pattern(bytes, shape.element_size);
  const PlainArray array = plain_array(shape, pattern);
  std::vector<std::string> items;
  for (const std::uint64_t bits : array.values)
    items.push_back(array.is_raw ? fmt::format("{:#x}", bits) : python_number(array.scalar, bits));
  return fmt::format("packed(\"{}\", [{}]{})", python_code(array.scalar),
                     wrapped_list(items, "        "),
                     pattern.size() == bytes.size() ? "" : fmt::format(", {}", bytes.size()));
}

std::string python_sizes(const std::vector<std::uint64_t>& sizes) {
  std::string items;
  for (const std::uint64_t size : sizes)
    items += fmt::format("{}{}", items.empty() ? "" : ", ", size);
  return sizes.empty() ? "None" : fmt::format("({}{})", items, sizes.size() == 1 ? "," : "");
}

std::string python_image(const cases::Case& test, cases::BufferId id, const launch::Image& image,
                         const std::string& data) {
  constexpr const char* types[] = {"2D", "1D", "1D_BUFFER", "1D_ARRAY", "2D_ARRAY", "3D"};
  std::vector<std::uint64_t> sides;
  for (const auto& side : cases::named_sides(image)) sides.push_back(side.second);
  return fmt::format(
      "make_image(cl, context, \"{}\", \"IMAGE{}\", cl.ImageFormat({:#x}, {:#x}), {}, {})",
      image_flag(test, id), types[static_cast<unsigned>(image.type)], image.channel_order,
      image.channel_type, python_sizes(sides), data);
}

/// For each line a list of pieces, which are bytes, (nominal, low, high) or (nominal,).
std::string python_printed_lines(const cases::Printout& printout) {
  const auto bound = [](double value) {
    return python_number(lang::Scalar::f64, cases::float_bits(lang::Scalar::f64, value));
  };
  std::string rows;
  for (const auto& lines : printout.work_items)
    for (const cases::PrintedLine& line : lines) {
      std::vector<std::string> pieces;
      for (const cases::PrintedPiece& piece : line) {
        const std::string text = 'b' + quoted_bytes(piece.text);
        if (piece.kind == cases::PrintedPiece::Kind::number)
          pieces.push_back(fmt::format("({}, {}, {})", text, bound(piece.low), bound(piece.high)));
        else
          pieces.push_back(piece.kind == cases::PrintedPiece::Kind::any ? '(' + text + ",)" : text);
      }
      rows += fmt::format("\n    [{}],", wrapped_list(pieces, "        "));
    }
  return rows;
}

std::string python_memory(const cases::Case& test, cases::BufferId id) {
  const std::string data = python_bytes(cases::shape_of(test, id), test.buffers[id].bytes());
  if (const launch::Image* image = test.buffers[id].image())
    return python_image(test, id, *image, data);
  return fmt::format("cl.Buffer(context, flags, hostbuf={}{})", data,
                     guard_size(test, id) ? " + GUARD" : "");
}

/// Of an argument that owns no buffer.
std::string python_object(const cases::Case& test, cases::Passing passing) {
  const cases::Argument& given = test.steps[passing.step].arguments[passing.argument];
  if (const auto* value = std::get_if<launch::Value>(&given))
    return python_bytes(cases::shape_of(test, passing), value->bytes);
  if (const auto* local = std::get_if<launch::LocalBuffer>(&given))
    return fmt::format("cl.LocalMemory({})", local->size);
  if (const auto* alias = std::get_if<cases::SharedBuffer>(&given))
    return exported_name(test, alias->buffer) + "_argument" +
           (alias->size ? fmt::format(".get_sub_region({}, {})", alias->offset, alias->size) : "");
  if (const auto* sampler = std::get_if<launch::Sampler>(&given))
    return fmt::format("cl.Sampler(context, {}, {:#x}, {:#x})",
                       sampler->normalized ? "True" : "False", sampler->addressing,
                       sampler->filter);
  return "None";
}

std::string python_queue(const cases::Step& step) {
  return step.out_of_order ? "cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE" : "0";
}

std::string python_launch_sizes(const cases::Step& step) {
  return fmt::format("{}, {}, {}", python_sizes(step.global), python_sizes(step.local),
                     python_sizes(step.offset));
}

std::string python_arguments(const cases::Case& test, std::size_t step) {
  std::string text, names;
  const std::vector<cases::Argument>& given = test.steps[step].arguments;
  for (cases::Passing at{step, 0}; at.argument < given.size(); ++at.argument) {
    const std::string name = exported_name(test, at) + "_argument";
    if (!std::holds_alternative<cases::OwnBuffer>(given[at.argument]))
      text += fmt::format("    {} = {}\n", name, python_object(test, at));
    names += (names.empty() ? "" : ", ") + name;
  }
  // All at once, since newer versions of PyOpenCL refuse None in set_arg.
  text += fmt::format("    kernel.set_args({})\n", names);
  for (const SubGroupCheck& check : sub_group_checks(test, test.steps[step]))
    text += fmt::format("    need_sub_groups(cl, kernel, queue.device, {}, {}, {})\n",
                        python_sizes(check.local), check.size, check.count);
  return text;
}

std::string python_set_up(const cases::Case& test) {
  std::string text;
  for (const cases::BufferId id : test.buffers.ids())
    text += fmt::format("    {}_argument = {}\n", exported_name(test, id), python_memory(test, id));
  if (!test.is_sequence()) return text + python_arguments(test, 0);
  for (std::size_t at = 0; at < test.steps.size(); ++at) {
    const cases::Step& step = test.steps[at];
    text += fmt::format(
        "\n    kernel = cl.Kernel(program, b{}.decode())\n{}    steps.append((kernel, {}, {}))\n",
        quoted_bytes(step.kernel), python_arguments(test, at), python_queue(step),
        python_launch_sizes(step));
  }
  return text;
}

std::string python_row(const ExpectedStretch& stretch) {
  const cases::Allowed& allowed = stretch.allowed;
  const auto row = [&](std::string_view rule, const std::string& low, const std::string& last) {
    return fmt::format("({}, {}, \"{}\", {}, {})", stretch.first, stretch.count, rule, low, last);
  };
  const std::string nominal = allowed.kind == cases::Allowed::Kind::nan
                                  ? "nan"
                                  : python_number(stretch.scalar, allowed.nominal);
  if (allowed.kind == cases::Allowed::Kind::unordered)
    return row("in any order", nominal, std::to_string(allowed.group));
  if (allowed.kind != cases::Allowed::Kind::range) return row("equals", nominal, nominal);
  return row(allowed.may_be_nan ? "or nan" : "between", python_number(stretch.scalar, allowed.low),
             python_number(stretch.scalar, allowed.high));
}

std::string python_read(const std::string& object, const launch::Image* image) {
  if (!image) return fmt::format("cl.enqueue_copy(queue, actual, {})", object);
  const std::string region = python_sizes(image_region(*image));
  if (cases::named_sides(*image).size() > 1 && image->type != launch::ImageType::image1d_array)
    return fmt::format("cl.enqueue_copy(queue, actual, {}, origin=(0, 0, 0), region={})", object,
                       region);
  // Its enqueue_copy does not take 1D images in every version.
  return fmt::format("cl._cl._enqueue_read_image(queue, {}, (0, 0, 0), {}, actual)", object,
                     region);
}

std::string python_comparison(const cases::Case& test, const cases::Expectation& expectation) {
  const cases::Shape shape = cases::shape_of(test, expectation.buffer);
  std::vector<std::string> rows;
  for (const ExpectedStretch& stretch : expected_stretches(shape, expectation))
    rows.push_back(python_row(stretch));
  if (rows.empty()) return "";
  std::vector<std::string> scalars;
  for (const lang::Slot& slot : shape.slots)
    scalars.push_back(fmt::format("(\"{}\", {})", python_code(slot.scalar), slot.offset));
  const cases::NamedBuffer& buffer = test.buffers[expectation.buffer];
  const std::string name = exported_name(test, expectation.buffer);
  return fmt::format(
      "    actual = bytearray({1})\n"
      "    {2}\n"
      "    wrong += compare(\"{0}\", actual, {3}, [{4}], [{5}])\n",
      name, buffer.bytes().size(), python_read(name + "_argument", buffer.image()),
      shape.element_size, wrapped_list(scalars, "        "), wrapped_list(rows, "        "));
}

}  // namespace

std::string export_pyopencl(const cases::Case& test, const ExportSettings& settings) {
  auto values = host_values(test, settings, {"# ", "b", "    os.environb.setdefault(b{}, b{})\n"});
  const cases::Step& launch = test.steps.front();
  if (test.rejection || launch.global.empty()) return filled_template("pyopencl", values);

  std::string results;
  for (const cases::BufferId id : test.buffers.ids())
    if (guard_size(test, id))
      results += fmt::format("    wrong += is_overrun(cl, queue, {0}_argument, \"{0}\")\n",
                             exported_name(test, id));
  for (const cases::Expectation& expectation : test.expectations)
    results += python_comparison(test, expectation);
  values.insert(values.end(), {{"queue", python_queue(launch)},
                               {"kernel", quoted_bytes(launch.kernel)},
                               {"arguments", python_set_up(test)},
                               {"sizes", python_launch_sizes(launch)},
                               {"results", results}});
  if (const cases::Printout* printout = compared_printout(test))
    values.insert(values.end(), {{"printed_lines", python_printed_lines(*printout)},
                                 {"printers", std::to_string(printout->work_items.size())}});
  return filled_template("pyopencl", values);
}

}  // namespace cldelta::interop
