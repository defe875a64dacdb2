#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "case/images.h"
#include "case/packed.h"
#include "case/source.h"
#include "family/phrases.h"
#include "interop/c_text.h"
#include "interop/exporting.h"
#include "interop/host_program.h"
#include "interop/short_launch.h"

namespace cldelta::interop {
namespace {

using cases::Allowed;
using lang::Scalar;

char c_kind(Scalar scalar) {
  return lang::is_float(scalar) ? 'f' : lang::is_signed(scalar) ? 'i' : 'u';
}

std::string c_array(const std::string& name, const cases::Shape& shape,
                    const launch::Bytes& bytes) {
  const PlainArray array = plain_array(shape, bytes);
  return fmt::format("static const cl_{} {}[] = {{{}}};\n", lang::name_of(array.scalar), name,
                     c_items(array));
}

std::string c_row(const ExpectedStretch& stretch) {
  const Allowed& allowed = stretch.allowed;
  const auto value = [&](std::uint64_t bits) {
    return fmt::format("{{.{} = {}}}", c_kind(stretch.scalar), c_number(stretch.scalar, bits));
  };
  const bool is_range = allowed.kind == Allowed::Kind::range;
  const std::string_view rule = is_range ? (allowed.may_be_nan ? "BETWEEN_OR_NAN" : "BETWEEN")
                                : allowed.kind == Allowed::Kind::nan       ? "IS_NAN"
                                : allowed.kind == Allowed::Kind::unordered ? "IN_ANY_ORDER"
                                                                           : "EQUALS";
  std::string row = fmt::format("{{{}, {}, {}, .low = ", stretch.first, stretch.count, rule);
  row += value(is_range           ? allowed.low
               : rule == "IS_NAN" ? cases::float_bits(stretch.scalar, NAN)
                                  : allowed.nominal);
  if (is_range) row += ", .high = " + value(allowed.high);
  if (allowed.group) row += fmt::format(", .group = {}", allowed.group);
  return row + '}';
}

std::string c_constant(std::string_view prefix, cases::CodeTable table, std::uint32_t code) {
  std::string name(cases::name_of_code(table, code));
  const bool keeps_first = name.starts_with("srgb") || name == "sbgra";
  const bool keeps_last = name.ends_with('x');
  std::transform(name.begin() + keeps_first, name.end() - keeps_last, name.begin() + keeps_first,
                 [](char c) { return std::toupper(c); });
  return fmt::format("CL_{}{}", prefix, name);
}

std::string c_image_shape(const launch::Image& image) {
  constexpr const char* types[] = {"2D", "1D", "1D_BUFFER", "1D_ARRAY", "2D_ARRAY", "3D"};
  std::string shape =
      fmt::format(".image_type = CL_MEM_OBJECT_IMAGE{}", types[static_cast<unsigned>(image.type)]);
  for (const auto& [name, pixels] : cases::named_sides(image))
    shape += fmt::format(", .image_{} = {}", name == "layers" ? "array_size" : name, pixels);
  return shape;
}

std::string c_sub_group_checks(const cases::Case& test, const cases::Step& step) {
  std::string text;
  for (const SubGroupCheck& check : sub_group_checks(test, step))
    text += fmt::format("  need_sub_groups(kernel, device, (size_t[]){{{}}}, {}, {}, {});\n",
                        c_list(check.local), check.local.size(), check.size, check.count);
  return text;
}

/// The rows of the template's `printed_pieces`.
std::string c_printed_pieces(const cases::Printout& printout) {
  const auto bound = [](double value) {
    return c_number(Scalar::f64, cases::float_bits(Scalar::f64, value));
  };
  std::string rows;
  for (const auto& lines : printout.work_items)
    for (const cases::PrintedLine& line : lines) {
      rows += "\n   ";
      for (const cases::PrintedPiece& piece : line) {
        constexpr const char* kinds[] = {"TEXT", "NUMBER", "ANY_TEXT"};
        rows += fmt::format(" {{{}, {}, {}, {}, {}}},", kinds[static_cast<unsigned>(piece.kind)],
                            quoted_bytes(piece.text), piece.text.size(), bound(piece.low),
                            bound(piece.high));
      }
      rows += " LINE_END,";
    }
  return rows;
}

/// Larger data is slow to compile, and nobody reads it.
constexpr std::size_t most_listed_bytes = 16 << 10;
constexpr std::size_t most_listed_stretches = 4 << 10;

bool has_many_stretches(const std::vector<Allowed>& cells) {
  std::size_t changes = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) changes += cells[i] != cells[i - 1];
  return changes > most_listed_stretches;
}

/// The parts of the program that depend on the arguments.
class CLaunch {
 public:
  CLaunch(const cases::Case& test, const ExportSettings& settings)
      : test_(test), settings_(settings) {
    for (const cases::BufferId id : test.buffers.ids())
      std::visit([&](const auto& contents) { create(id, exported_name(test, id), contents); },
                 test.buffers[id].contents);
    for (std::size_t step = 0; step < test.steps.size(); ++step)
      if (test.is_sequence())
        add_step(step);
      else
        add_arguments(step);
    for (const cases::Expectation& expectation : test.expectations) add_comparison(expectation);
  }

  std::string data;
  std::string arguments;
  std::string results;
  bool reads_data = false;
  bool reads_expected = false;

 private:
  void add_arguments(std::size_t step) {
    const std::vector<cases::Argument>& given = test_.steps[step].arguments;
    for (cases::Passing at{step, 0}; at.argument < given.size(); ++at.argument)
      std::visit([&](const auto& argument) { add(at, exported_name(test_, at), argument); },
                 given[at.argument]);
  }

  void add_step(std::size_t number) {
    const cases::Step& step = test_.steps[number];
    const auto sizes = [](const std::vector<std::uint64_t>& list) {
      return list.empty() ? "NULL" : fmt::format("(size_t[]){{{}}}", c_list(list));
    };
    arguments += fmt::format("\n  kernel = begin_step(program, {}, {});\n", number + 1,
                             quoted_bytes(step.kernel));
    add_arguments(number);
    arguments += fmt::format("{}  run_step(context, device, {}, kernel, {}, {}, {}, {});\n",
                             c_sub_group_checks(test_, step), c_queue(step), step.global.size(),
                             sizes(step.offset), sizes(step.global), sizes(step.local));
  }

  void set(cases::Passing at, const std::string& size, const std::string& value) {
    arguments += fmt::format("  check(clSetKernelArg(kernel, {}, {}, {}), \"clSetKernelArg\");\n",
                             at.argument, size, value);
  }
  void set_object(cases::Passing at, const std::string& name) {
    set(at, "sizeof " + name + "_object", '&' + name + "_object");
  }

  void add_pattern(cases::BufferId id, const std::string& name, const launch::Bytes& bytes) {
    const cases::Shape shape = cases::shape_of(test_, id);
    const launch::Bytes pattern = shortest_pattern(bytes, shape.element_size);
    if (!settings_.on_data_file || pattern.size() <= most_listed_bytes) {
      data += c_array(name + "_data", shape, pattern);
      return;
    }
    reads_data = true;
    data += fmt::format("static char {}_data[{}];\n", name, pattern.size());
    arguments += fmt::format("  read_bytes({1}, {0}_data, sizeof {0}_data);\n", name,
                             data_file(name, pattern));
  }

  /// The expression that opens it.
  std::string data_file(const std::string& stem, const launch::Bytes& bytes) const {
    const std::string name = fmt::format("repro.{}.bin", stem);
    settings_.on_data_file(name, {bytes.begin(), bytes.end()});
    return fmt::format("open_data(\"{}\")", name);
  }

  /// Declares `NAME_expected`, and returns its length; nothing if any result will do.
  std::optional<std::string> add_expected(const std::string& name, const cases::Shape& shape,
                                          const cases::Expectation& expectation) {
    if (settings_.on_data_file && has_many_stretches(expectation.cells)) {
      reads_expected = true;
      results += fmt::format(
          "  struct expected *{0}_expected =\n"
          "      read_expected({1}, {0}_scalars, COUNT({0}_scalars), {2});\n",
          name, data_file(name + ".expected", cases::pack(shape, expectation.cells)),
          expectation.cells.size());
      return std::to_string(expectation.cells.size());
    }
    std::vector<std::string> rows;
    for (const ExpectedStretch& stretch : expected_stretches(shape, expectation))
      rows.push_back(c_row(stretch));
    if (rows.empty()) return std::nullopt;
    data += fmt::format("static const struct expected {}_expected[] = {{{}}};\n", name,
                        wrapped_list(rows, "    "));
    return fmt::format("COUNT({}_expected)", name);
  }

  void create(cases::BufferId id, const std::string& name, const launch::Buffer& buffer) {
    add_pattern(id, name, buffer.bytes);
    arguments += fmt::format(
        "  cl_mem {0}_object = create_buffer(context, {0}_data, sizeof {0}_data, {1}, {2});\n",
        name, buffer.bytes.size(), guard_size(test_, id));
    if (settings_.guards_buffers && guard_size(test_, id))
      results += fmt::format("  wrong += is_overrun(queue, {0}_object, {1}, \"{0}\");\n", name,
                             buffer.bytes.size());
  }
  void create(cases::BufferId id, const std::string& name, const launch::Image& image) {
    add_pattern(id, name, image.bytes);
    arguments += fmt::format(
        "  cl_mem {0}_object = create_image(\n"
        "      context, CL_MEM_{1}, (cl_image_format){{{2}, {3}}},\n"
        "      (cl_image_desc){{{4}}},\n"
        "      {0}_data, sizeof {0}_data, {5});\n",
        name, image_flag(test_, id), c_constant("", cases::channel_orders(), image.channel_order),
        c_constant("", cases::channel_types(), image.channel_type), c_image_shape(image),
        image.bytes.size());
  }

  void add(cases::Passing at, const std::string& name, const launch::Value& value) {
    data += c_array(name + "_data", cases::shape_of(test_, at), value.bytes);
    set(at, "sizeof " + name + "_data", name + "_data");
  }
  void add(cases::Passing at, const std::string& name, const cases::OwnBuffer&) {
    set_object(at, name);
  }
  void add(cases::Passing at, const std::string&, const launch::LocalBuffer& local) {
    set(at, std::to_string(local.size), "NULL");
  }
  void add(cases::Passing at, const std::string&, const launch::NullBuffer&) {
    set(at, "sizeof(cl_mem)", "NULL");
  }
  void add(cases::Passing at, const std::string& name, const cases::SharedBuffer& alias) {
    const std::string whole = exported_name(test_, alias.buffer);
    if (!alias.size) return set_object(at, whole);
    arguments += fmt::format(
        "  cl_mem {}_object = clCreateSubBuffer({}_object, CL_MEM_READ_WRITE, "
        "CL_BUFFER_CREATE_TYPE_REGION,\n"
        "                                       &(cl_buffer_region){{{}, {}}}, &error);\n"
        "  check(error, \"clCreateSubBuffer\");\n",
        name, whole, alias.offset, alias.size);
    set_object(at, name);
  }
  void add(cases::Passing at, const std::string& name, const launch::Sampler& sampler) {
    arguments += fmt::format(
        "  cl_sampler {}_object = clCreateSampler(context, {}, {}, {}, &error);\n"
        "  check(error, \"clCreateSampler\");\n",
        name, sampler.normalized ? "CL_TRUE" : "CL_FALSE",
        c_constant("ADDRESS_", cases::addressing_modes(), sampler.addressing),
        c_constant("FILTER_", cases::filter_modes(), sampler.filter));
    set_object(at, name);
  }

  void add_comparison(const cases::Expectation& expectation) {
    const std::string name = exported_name(test_, expectation.buffer);
    const cases::Shape shape = cases::shape_of(test_, expectation.buffer);
    const std::optional<std::string> rows = add_expected(name, shape, expectation);
    if (!rows) return;
    std::vector<std::string> scalars;
    for (const lang::Slot& slot : shape.slots)
      scalars.push_back(fmt::format("{{'{}', {}, {}}}", c_kind(slot.scalar),
                                    lang::byte_size(slot.scalar), slot.offset));
    data += fmt::format("static const struct scalar {}_scalars[] = {{{}}};\n", name,
                        wrapped_list(scalars, "    "));

    const cases::NamedBuffer& buffer = test_.buffers[expectation.buffer];
    const std::size_t size = buffer.bytes().size();
    results += fmt::format("  char *{}_actual = malloc({});\n", name, size);
    if (const auto* image = buffer.image())
      results += fmt::format(
          "  check(clEnqueueReadImage(queue, {0}_object, CL_TRUE, (size_t[]){{0, 0, 0}}, "
          "(size_t[]){{{1}}}, 0, 0,\n"
          "                           {0}_actual, 0, NULL, NULL), \"clEnqueueReadImage\");\n",
          name, c_list(image_region(*image)));
    else
      results += fmt::format(
          "  check(clEnqueueReadBuffer(queue, {0}_object, CL_TRUE, 0, {1}, {0}_actual, 0, NULL, "
          "NULL),\n"
          "        \"clEnqueueReadBuffer\");\n",
          name, size);
    results += fmt::format(
        "  wrong += compare(\"{0}\", {0}_actual, {1}, {0}_scalars, COUNT({0}_scalars),\n"
        "                   {0}_expected, {2});\n  free({0}_actual);\n",
        name, shape.element_size, *rows);
  }

  const cases::Case& test_;
  const ExportSettings& settings_;
};

}  // namespace

std::string export_c(const cases::Case& test, const ExportSettings& settings) {
  TemplateValues values = host_values(test, settings, {" * ", "", "setenv({}, {}, 0), "});
  const auto set = [&](std::string_view name, bool holds = true) {
    values.emplace_back(name, holds ? "yes" : "");
  };
  if (settings.module_file.empty())
    set("from_source");
  else
    values.emplace_back("module", quoted_bytes(settings.module_file));
  set(settings.shows_build_log || is_ill_formed(test) ? "build_log" : "no_build_log");
  values.insert(values.end(), {{"needs", c_needs(test)}, {"is_limit", c_limit_errors(test)}});
  const cases::Step& launch = test.steps.front();
  if (test.rejection || test.only_builds()) {
    if (!test.rejection && !launch.kernel.empty())
      values.emplace_back("unlaunched_kernel", quoted_bytes(launch.kernel));
    values.emplace_back("ending", "PASSED");
    set("short_check");
    return filled_template("c", values);
  }

  if (std::optional<std::string> statements = short_launch(test, settings.guards_buffers)) {
    for (const char* table : {"memory", "buffer", "expectations", "half"})
      std::erase_if(values, [&](const auto& value) { return value.first == table; });
    set("short_check");
    set("math", family::Phrases{"isnan(", "signbit(", "NAN", "INFINITY"}.found_in(*statements));
    values.insert(values.end(), {{"short_launch", std::move(*statements)},
                                 {"ending", "wrong ? FAILED : PASSED"}});
    return filled_template("c", values);
  }

  const CLaunch parts(test, settings);
  set("math");
  set("long_launch");
  set("overrun_check", parts.results.find("is_overrun(") != std::string::npos);
  set("data_files", parts.reads_data || parts.reads_expected);
  set("expected_files", parts.reads_expected);
  values.insert(values.end(),
                {{"data", parts.data.empty() ? "" : parts.data + '\n'},
                 {"queue", c_queue(launch)},
                 {"kernel", quoted_bytes(launch.kernel)},
                 {"arguments", parts.arguments},
                 {"sizes", c_sizes(launch)},
                 {"offset", launch.offset.empty() ? "NULL" : "offset"},
                 {"local_size", launch.local.empty() ? "NULL" : "local"},
                 {"sub_group_checks", c_sub_group_checks(test, launch)},
                 {"group_check", c_group_check(launch)},
                 {"results", parts.results},
                 {"ending", "run_kernel(context, device, program) ? FAILED : PASSED"}});
  if (const cases::Printout* printout = compared_printout(test))
    values.insert(values.end(), {{"printed_pieces", c_printed_pieces(*printout)},
                                 {"printers", std::to_string(printout->work_items.size())}});
  return filled_template("c", values);
}

}  // namespace cldelta::interop
