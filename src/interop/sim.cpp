#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "case/arguments.h"
#include "case/data.h"
#include "case/limits.h"
#include "case/source.h"
#include "interop/readers.h"
#include "interop/words.h"

namespace cldelta::interop {
namespace {

/// What stands between `<` and `>`.
struct SimHeader {
  std::optional<std::uint64_t> size;
  std::optional<lang::Scalar> scalar;
  std::string fill;
  std::string range;
  bool uninitialized = false;
  bool is_null = false;
  bool is_hex = false;
};

/// Without comments, and with each bracket a word of its own.
std::string spaced_sim(std::string_view text) {
  std::string spaced;
  for (const std::string_view line : lines_of(text)) {
    for (const char character : line.substr(0, line.find('#')))
      spaced += character == '<' ? " < " : character == '>' ? " > " : std::string(1, character);
    spaced += '\n';
  }
  return spaced;
}

class SimArgument {
 public:
  SimArgument(Words& words, const lang::Node& parameter) : words_(words), parameter_(parameter) {
    if (!words.take_if("<"))
      words.fail(fmt::format("the parameter {} needs an entry such as <size=4>",
                             lang::name_of(parameter)));
    while (!words.take_if(">")) read_word(words.take("the closing >"));
  }

  launch::Argument read(const cases::Shape& shape, std::uint64_t& bytes_left) {
    const lang::Type& type = parameter_.type;
    if (type.is_opaque()) words_.fail("a .sim file cannot give an image or a sampler");
    const bool is_local = type.is_pointer() && type.element->space == lang::AddressSpace::local;
    if (header_.is_null && type.is_pointer() && !is_local) return launch::NullBuffer{};
    if (!header_.size) words_.fail(fmt::format("{} needs size=BYTES", lang::name_of(parameter_)));
    const std::uint64_t size = *header_.size;
    // OpenCL has no empty buffer. Every access through these is out of bounds, as in Oclgrind.
    if (size == 0 && type.is_pointer())
      return is_local ? launch::Argument(launch::LocalBuffer{1}) : launch::NullBuffer{};
    if (size > bytes_left)
      words_.fail(
          fmt::format("the arguments are past the limit of {} GiB", cases::max_data_bytes >> 30));
    bytes_left -= size;
    if (is_local) return launch::LocalBuffer{size};
    if (type.is_pointer() && header_.uninitialized)
      return launch::Buffer{launch::Bytes(size, cases::uninitialized_marker), false};
    scalar_ = header_.scalar.value_or(shape.slots.front().scalar);
    if (type.is_pointer()) return launch::Buffer{contents(size)};
    if (size != shape.element_size)
      words_.fail(fmt::format("{} has {} bytes; write size={}", lang::name_of(parameter_),
                              shape.element_size, shape.element_size));
    return launch::Value{contents(size)};
  }

 private:
  void read_word(const std::string& word) {
    const std::string value = word.substr(word.find('=') + 1);
    if (const auto type = numeric_type_named(word); type && type->is_scalar())
      header_.scalar = type->scalar;
    else if (word.starts_with("size="))
      header_.size = number(lang::Scalar::u64, value, false);
    else if (word.starts_with("fill="))
      header_.fill = value;
    else if (word.starts_with("range="))
      header_.range = value;
    else if (word == "noinit")
      header_.uninitialized = true;
    else if (word == "null")
      header_.is_null = true;
    else if (word == "hex")
      header_.is_hex = true;
    else if (word != "dump" && word != "ro" && word != "wo")
      words_.fail(
          fmt::format("unknown word '{}'; use size=, fill=, range=, noinit, null, hex, dump, ro, "
                      "wo or a scalar type",
                      word));
  }

  std::uint64_t number(lang::Scalar scalar, std::string text, bool is_hex) const {
    const std::size_t digits = text.starts_with('-');
    if (lang::is_integer(scalar) && text.find_first_of("xX") == text.npos) {
      // A leading zero does not mean octal here.
      while (text.size() > digits + 1 && text[digits] == '0') text.erase(digits, 1);
      if (is_hex) text.insert(digits, "0x");
    }
    const auto bits = cases::parse_scalar(scalar, text);
    if (!bits) words_.fail(fmt::format("'{}' is no {}", text, lang::name_of(scalar)));
    return *bits;
  }

  std::uint64_t element(const std::string& text) const {
    return number(scalar_, text, header_.is_hex);
  }

  void fill_range(launch::Bytes& bytes, const cases::Shape& shape) const {
    const std::string& range = header_.range;
    if (std::count(range.begin(), range.end(), ':') != 2)
      words_.fail("write range=FIRST:STEP:LAST");
    const std::size_t first = range.find(':');
    const std::size_t second = range.rfind(':');
    const std::string step_text = range.substr(first + 1, second - first - 1);
    const std::uint64_t step = lang::is_integer(scalar_) && step_text.starts_with('-')
                                   ? number(lang::Scalar::i64, step_text, header_.is_hex)
                                   : element(step_text);
    const std::uint64_t last = element(range.substr(second + 1));
    const auto real = [&](std::uint64_t bits) { return cases::float_value(scalar_, bits); };
    std::uint64_t value = element(range.substr(0, first));
    const std::uint64_t cells = shape.cells_in(bytes.size());
    for (std::uint64_t i = 0; i < cells; ++i) {
      if (i)
        value = lang::is_float(scalar_) ? cases::float_bits(scalar_, real(value) + real(step))
                                        : lang::canonical(scalar_, value + step);
      cases::write_scalar(bytes, shape.slot(i), value);
    }
    const bool ends_there = lang::is_float(scalar_)
                                ? std::abs(real(last) - real(value)) <= std::abs(real(step)) / 2
                                : value == last;
    if (!ends_there)
      words_.fail(fmt::format("the range must give the {} elements of its size, and so end at {}",
                              cells, cases::format_scalar(scalar_, value)));
  }

  launch::Bytes contents(std::uint64_t size) {
    const cases::Shape shape{lang::byte_size(scalar_), {{0, scalar_}}};
    if (size % shape.element_size)
      words_.fail(
          fmt::format("the size must be a multiple of that of a {}", lang::name_of(scalar_)));
    launch::Bytes bytes(size);
    if (!header_.range.empty()) {
      fill_range(bytes, shape);
      return bytes;
    }
    const std::uint64_t fill = header_.fill.empty() ? 0 : element(header_.fill);
    for (std::uint64_t i = 0; i < shape.cells_in(bytes.size()); ++i) {
      if (header_.fill.empty() && (words_.at_end() || words_.peek() == "<"))
        words_.fail(fmt::format("{} needs {} values, and has {}", lang::name_of(parameter_),
                                shape.cells_in(bytes.size()), i));
      cases::write_scalar(bytes, shape.slot(i),
                          header_.fill.empty() ? element(words_.take("")) : fill);
    }
    return bytes;
  }

  Words& words_;
  const lang::Node& parameter_;
  SimHeader header_;
  lang::Scalar scalar_{};
};

}  // namespace

cases::Case read_sim(std::string_view text, const std::string& path, const lang::Target& target,
                     const cases::Overrides& overrides) {
  Words words(spaced_sim(text), path, 1);
  const std::string name = words.take("the program's file");
  const auto program = companion_path(name, path, overrides);
  if (!program)
    words.fail(fmt::format(
        "cannot read {}; put it beside this file, or name its folder with --options -IDIR", name));
  cases::Case test =
      cases::read_program(cases::read_text(*program), *program, "", target, overrides);
  test.name = path;
  return with_sim_launch(std::move(test), text);
}

cases::Case with_sim_launch(cases::Case test, std::string_view text) {
  Words words(spaced_sim(text), test.name, 1);
  const std::string name = words.take("the program's file");
  test.launch().kernel = words.take("the kernel's name");
  if (test.rejection) return test;
  const lang::Node* kernel = cases::kernel_of(test);
  if (!kernel) words.fail(fmt::format("{} has no kernel '{}'", name, test.launch().kernel));
  for (int i = 0; i < 6; ++i)
    (i < 3 ? test.launch().global : test.launch().local)
        .push_back(words.take_number(i < 3 ? "a global size" : "a local size"));
  cases::check_sizes(test);

  const lang::Layout layout(test.program);
  std::uint64_t bytes_left = cases::max_data_bytes;
  launch::Launch launch = cases::standalone_launch(test);
  for (const lang::NodePtr& parameter : lang::parameters_of(*kernel))
    launch.arguments.push_back(
        SimArgument(words, *parameter).read(cases::shape_of(layout, parameter->type), bytes_left));
  words.expect_end();
  cases::set_launch(test, std::move(launch));
  return test;
}

}  // namespace cldelta::interop
