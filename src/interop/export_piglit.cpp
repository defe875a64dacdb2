#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <stdexcept>

#include "case/arguments.h"
#include "case/images.h"
#include "case/source.h"
#include "interop/exporting.h"
#include "interop/piglit_arguments.h"
#include "lang/build_options.h"
#include "reference/reference.h"

namespace cldelta::interop {
namespace {

using cases::Allowed;
using lang::Scalar;

constexpr std::uint64_t largest_piglit_value = 128;

std::string upper_case(std::string_view text) {
  std::string upper;
  for (const unsigned char character : text) upper += static_cast<char>(std::toupper(character));
  return upper;
}

std::string piglit_type(Scalar scalar, std::uint64_t lanes) {
  return fmt::format("{}{}", lang::name_of(scalar), lanes == 1 ? "" : std::to_string(lanes));
}

/// A type of that many bytes, which is a power of two.
std::string piglit_type_of_size(std::uint64_t size) {
  return size <= 16 ? piglit_type(Scalar::u8, size) : piglit_type(Scalar::u64, size / 8);
}

/// The values, each after a blank. piglit reads a float as a double and then rounds it.
std::string piglit_values(const PlainArray& array) {
  constexpr std::size_t values_on_a_line = 8;
  std::string text;
  for (std::size_t i = 0; i < array.values.size(); ++i) {
    const std::uint64_t bits = array.values[i];
    text += i && i % values_on_a_line == 0 ? " \\\n    " : " ";
    if (array.is_raw)
      text += fmt::format("{:#x}", bits);
    else if (lang::is_float(array.scalar))
      text += cases::format_scalar(
          Scalar::f64, cases::float_bits(Scalar::f64, cases::float_value(array.scalar, bits)));
    else
      text += cases::format_scalar(array.scalar, bits);
  }
  return text;
}

/// The same with `repeat`, where that is shorter.
std::string piglit_data(PlainArray array) {
  constexpr std::size_t longest_period = 64;
  const std::vector<std::uint64_t>& values = array.values;
  for (std::size_t period = 1; period <= longest_period && 3 * period <= values.size(); ++period)
    if (std::equal(values.begin() + period, values.end(), values.begin())) {
      array.values.resize(period);
      return " repeat" + piglit_values(array);
    }
  return piglit_values(array);
}

std::string piglit_sizes(std::vector<std::uint64_t> sizes) {
  if (sizes.empty()) return "NULL";
  sizes.resize(3);
  return fmt::format("{} {} {}", sizes[0], sizes[1], sizes[2]);
}

class PiglitWriter {
 public:
  explicit PiglitWriter(const cases::Case& test) : test_(test) {}

  std::string config() const {
    std::string name = std::filesystem::path(test_.name).stem();
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return !std::isalnum(c) && c != '_'; },
        '-');
    std::string text = fmt::format("[config]\nname: {}\n", name.empty() ? "case" : name);
    // Without a cap the tester asks for OpenCL C 2.0, where a driver would choose 1.x.
    const unsigned version = lang::parse_build_options(test_.options).language_version;
    text += version ? fmt::format("clc_version_min: {}\n", version / 10) : "clc_version_max: 12\n";
    const std::string& options = test_.options;
    if (options.find_first_of("#\n") != options.npos || options.find("*/") != options.npos ||
        options.ends_with('\\'))
      cannot_hold("build options with #, */ or a last backslash");
    if (!options.empty()) text += "build_options: " + options + '\n';
    if (is_ill_formed(test_)) text += "expect_build_fail: true\n";
    std::string extensions;
    for (const std::string& extension : needed_extensions(test_))
      if (extension.starts_with("cl_")) extensions += ' ' + extension;
    if (!extensions.empty()) text += "require_device_extensions:" + extensions + '\n';
    if (std::any_of(test_.buffers.begin(), test_.buffers.end(),
                    [](const cases::NamedBuffer& buffer) { return buffer.image(); }))
      text += "need_image_support: true\n";
    return text;
  }

  std::string test() const {
    const cases::Step& launch = test_.launch();
    if (test_.rejection || launch.global.empty()) return "";
    if (launch.out_of_order) cannot_hold("an out-of-order queue");
    if (test_.expected_sub_groups) cannot_hold("results that depend on the device's sub-groups");
    for (std::uint32_t i = 0; i < launch.arguments.size(); ++i)
      if (const launch::Image* given = cases::image_at(test_, i)) check_image(i, *given);
    if (launch.kernel != exported_word(launch.kernel)) cannot_hold("this kernel's name");
    std::string text = fmt::format(
        "\n[test]\nname: {0}\nkernel_name: {0}\ndimensions: {1}\nglobal_size: {2}\nlocal_size: "
        "{3}\n",
        launch.kernel, launch.global.size(), piglit_sizes(launch.global),
        piglit_sizes(launch.local));
    if (!launch.offset.empty()) text += "global_offset: " + piglit_sizes(launch.offset) + '\n';
    std::string outputs;
    for (const cases::Expectation& expectation : test_.expectations) outputs += output(expectation);
    for (std::uint32_t i = 0; i < launch.arguments.size(); ++i) {
      const bool is_output = outputs.find(fmt::format("arg_out: {} image", i)) != outputs.npos;
      if (!is_output) text += fmt::format("arg_in: {} {}\n", i, input(i));
    }
    return text + outputs +
           (compared_printout(test_) ? "# piglit does not compare what the kernel prints.\n" : "");
  }

 private:
  static std::string exported_word(std::string name) {
    std::erase_if(name, [](unsigned char c) { return !std::isalnum(c) && c != '_'; });
    return name;
  }

  [[noreturn]] void cannot_hold(std::string_view what) const {
    throw std::runtime_error(
        fmt::format("{}: a piglit test cannot hold {}; use --format c", test_.name, what));
  }

  void check_image(std::uint32_t index, const launch::Image& given) const {
    const std::string name = exported_name(test_, {0, index});
    const lang::ImageAccess access = cases::kernel_of(test_)->child(index).type.image_access;
    if (!cases::is_of_opencl_1_1(given))
      cannot_hold(name + ", since its images are 2D, in the formats of OpenCL 1.1");
    if (access == lang::ImageAccess::read_write)
      cannot_hold(name + ", an image that is read and written");
    if (access == lang::ImageAccess::write_only && keeps_some_pixels(index))
      cannot_hold(fmt::format("the pixels of {} that the kernel leaves as they were", name));
  }

  /// piglit gives an output image no contents.
  bool keeps_some_pixels(std::uint32_t index) const {
    const cases::BufferId image = *cases::buffer_passed_by(test_.launch().arguments[index]);
    cases::Case other = test_;
    for (std::uint8_t& byte : other.buffers[image].bytes()) byte = ~byte;
    const reference::Run first = reference::run(test_, {}), second = reference::run(other, {});
    return first.status == reference::Status::ran && second.status == reference::Status::ran &&
           first.results[image] != second.results[image];
  }

  std::string image(const launch::Image& given, const PlainArray& array) const {
    return fmt::format(
        "image {}{} \\\n    image_type 2d image_width {} image_height {} image_channel_order {} "
        "image_channel_data_type {}",
        piglit_type(array.scalar, cases::scalars_in_pixel(given)), piglit_data(array), given.width,
        given.height, upper_case(cases::name_of_code(cases::channel_orders(), given.channel_order)),
        upper_case(cases::name_of_code(cases::channel_types(), given.channel_type)));
  }

  std::string value(std::uint32_t index, const launch::Bytes& bytes) const {
    if (!std::has_single_bit(bytes.size()) || bytes.size() > largest_piglit_value)
      cannot_hold(fmt::format("{}, since no vector has its {} bytes",
                              exported_name(test_, {0, index}), bytes.size()));
    PlainArray array = plain_array(cases::shape_of(test_, index), bytes);
    if (array.values.size() > 16)
      array = {Scalar::u64, cases::to_cells({8, {{0, Scalar::u64}}}, bytes), true};
    return piglit_type(array.scalar, array.values.size()) + piglit_values(array);
  }

  std::string input(std::uint32_t index) const {
    const cases::Argument& given = test_.launch().arguments[index];
    const std::string name = exported_name(test_, {0, index});
    if (const auto* passed = std::get_if<launch::Value>(&given)) return value(index, passed->bytes);
    if (const auto* local = std::get_if<launch::LocalBuffer>(&given)) {
      if (local->size > largest_piglit_value)
        cannot_hold(fmt::format(
            "{}, a local argument of more than 128 bytes (declare it in the kernel)", name));
      return piglit_type_of_size(std::bit_ceil(local->size)) + " NULL";
    }
    if (std::holds_alternative<launch::NullBuffer>(given)) return "buffer int[1] NULL";
    if (std::holds_alternative<cases::SharedBuffer>(given))
      cannot_hold(name + ", which shares another argument's buffer");
    if (const auto* sampler = std::get_if<launch::Sampler>(&given)) {
      const std::string_view addressing =
          cases::name_of_code(cases::addressing_modes(), sampler->addressing);
      if (addressing.ends_with("repeat")) cannot_hold(name + ", a sampler that repeats");
      return fmt::format("sampler normalized_coords {:d} addressing_mode {} filter_mode {}",
                         sampler->normalized, addressing,
                         cases::name_of_code(cases::filter_modes(), sampler->filter));
    }
    const PlainArray array =
        plain_array(cases::shape_of(test_, index), *cases::bytes_at(test_, index));
    if (const auto* pixels = cases::image_at(test_, index)) return image(*pixels, array);
    return fmt::format("buffer {}[{}]{}", lang::name_of(array.scalar), array.values.size(),
                       piglit_data(array));
  }

  /// The least that covers every cell: piglit has one tolerance for a whole buffer.
  double tolerance(const std::string& name, Scalar scalar,
                   const std::vector<Allowed>& cells) const {
    double widest = 0;
    for (const Allowed& cell : cells) {
      const bool is_range = cell.kind == Allowed::Kind::range;
      if (lang::is_integer(scalar)) {
        if (is_range)
          widest =
              std::max<double>(widest, std::max(cell.nominal - cell.low, cell.high - cell.nominal));
        continue;
      }
      const auto real = [&](std::uint64_t bits) { return cases::float_value(scalar, bits); };
      if (scalar == Scalar::f16 || !std::isfinite(real(cell.nominal + 1)) ||
          !std::isfinite(real(cell.nominal)))
        cannot_hold(fmt::format("a tolerance for {} beside halves or infinities", name));
      if (is_range)
        widest = std::max(widest, std::ceil(std::max(real(cell.nominal) - real(cell.low),
                                                     real(cell.high) - real(cell.nominal)) /
                                            piglit_ulp(scalar, cell.nominal)));
    }
    if (!(widest < 0x1p24))
      cannot_hold(fmt::format("a range of {} that is too wide for a tolerance", name));
    return widest;
  }

  std::string output(const cases::Expectation& expectation) const {
    const std::uint32_t index = cases::owner_of(test_, expectation.buffer);
    const std::string name = exported_name(test_, {0, index});
    const std::vector<Allowed>& cells = expectation.cells;
    const auto count = [&](Allowed::Kind kind) {
      return static_cast<std::size_t>(std::count_if(
          cells.begin(), cells.end(), [&](const Allowed& cell) { return cell.kind == kind; }));
    };
    if (count(Allowed::Kind::any) == cells.size()) return "";
    if (count(Allowed::Kind::any))
      cannot_hold(fmt::format("cells of {} that may have any value", name));
    if (count(Allowed::Kind::unordered))
      cannot_hold(fmt::format("results of {} in any order", name));
    if (count(Allowed::Kind::nan) ||
        std::any_of(cells.begin(), cells.end(),
                    [](const Allowed& cell) { return cell.may_be_nan; }))
      cannot_hold(fmt::format("a NaN in {}, for which it would pass any value", name));

    const cases::Shape shape = cases::shape_of(test_, index);
    std::vector<std::uint64_t> nominal;
    std::uint64_t used_bytes = 0;
    for (const Allowed& cell : cells) nominal.push_back(cell.nominal);
    for (const lang::Slot& slot : shape.slots) used_bytes += lang::byte_size(slot.scalar);
    const launch::Bytes bytes = cases::to_bytes(shape, nominal);
    PlainArray array = plain_array(shape, bytes);
    const Scalar scalar = shape.slots[0].scalar;
    const unsigned size = lang::byte_size(scalar);
    const bool is_triple = shape.slots.size() == 3 && shape.element_size == 4 * size &&
                           shape.slots[2].offset == 2 * size &&
                           array.values.size() == cells.size() / 3 * 4;
    if ((used_bytes != shape.element_size && !is_triple) ||
        bytes.size() != cases::bytes_at(test_, index)->size())
      cannot_hold(fmt::format("the padding in {}, which must not be compared", name));
    if (is_triple) array.values = nominal;

    std::string within;
    if (count(Allowed::Kind::range)) {
      if (array.is_raw)
        cannot_hold(fmt::format("a tolerance for {}, whose scalars differ in type", name));
      within = fmt::format(" tolerance {}{}", tolerance(name, scalar, cells),
                           lang::is_float(scalar) ? " ulp" : "");
    } else if (lang::is_float(array.scalar)) {
      // piglit compares floats loosely, and bits exactly.
      array = {lang::integer_scalar(size, false), std::move(array.values), true};
    }
    if (const auto* pixels = cases::image_at(test_, index))
      return fmt::format("arg_out: {} {}{}\n", index, image(*pixels, array), within);
    const std::uint64_t lanes = is_triple ? 3 : 1;
    return fmt::format("arg_out: {} buffer {}[{}]{}{}\n", index, piglit_type(array.scalar, lanes),
                       array.values.size() / lanes, piglit_data(array), within);
  }

  const cases::Case& test_;
};

}  // namespace

std::string export_piglit(const cases::Case& test, const ExportSettings& settings) {
  if (test.is_sequence())
    throw std::runtime_error(
        fmt::format("{}: piglit's tests cannot share buffers, and this case has {} steps; use "
                    "--format c or pyopencl",
                    test.name, test.steps.size()));
  const PiglitWriter writer(test);
  std::string source = exported_source(test);
  // The tester's description runs to the last `!*/` of the file. A line splice changes no token.
  for (std::size_t at = 0; (at = source.find("!*/", at)) != source.npos;)
    source.insert(++at, "\\\n");
  return fmt::format("/*!\n{}{}{}!*/\n\n{}", commented(settings.description, "# "), writer.config(),
                     writer.test(), source);
}

}  // namespace cldelta::interop
