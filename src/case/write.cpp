#include "case/write.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "case/arguments.h"
#include "case/contents_text.h"
#include "case/header.h"
#include "case/header_comment.h"
#include "case/images.h"
#include "case/includes.h"
#include "case/source.h"
#include "process/files.h"

namespace cldelta::cases {
namespace {

constexpr std::size_t longest_inline_contents = 64 << 10;

std::string sizes_line(std::string_view key, const std::vector<std::uint64_t>& sizes) {
  std::string list;
  for (const std::uint64_t size : sizes)
    list += fmt::format("{}{}", list.empty() ? "" : ", ", size);
  return sizes.empty() ? "" : fmt::format("{} = [{}]\n", key, list);
}

std::string table_text(std::string settings, const ContentsText& contents) {
  if (!contents.key.empty())
    settings +=
        fmt::format("{}{} = {}", settings.empty() ? "" : ", ", contents.key, contents.value);
  return "{ " + settings + " }";
}

std::string length_text(const Shape& shape, std::uint64_t size) {
  return size % shape.element_size ? fmt::format("size = {}", size)
                                   : fmt::format("count = {}", size / shape.element_size);
}

class CaseWriter {
 public:
  /// Without a path, it writes no side files.
  explicit CaseWriter(const Case& test, std::filesystem::path path = {})
      : test_(test), path_(std::move(path)) {}

  std::string text() const {
    std::string source = without_line_marks(split_case(source_of(test_)).source);
    source.erase(0, source.find_first_not_of('\n'));
    if (!source.ends_with('\n')) source += '\n';
    return fmt::format("/* cldelta\nversion = 1\n{}{}*/\n{}", launch_lines(), tables(), source);
  }

  std::string argument(std::uint32_t index) const {
    const Argument& given = test_.launch().arguments[index];
    const Shape shape = shape_of(test_, index);
    if (const auto* value = std::get_if<launch::Value>(&given))
      return value_text(shape, value->bytes);
    if (const auto* local = std::get_if<launch::LocalBuffer>(&given))
      return table_text(length_text(shape, local->size), {});
    if (const auto* buffer = buffer_at(test_, index))
      return table_text(
          length_text(shape, buffer->bytes.size()) +
              (buffer->initialized ? "" : ", uninitialized = true"),
          contents(index, buffer->bytes, buffer->initialized ? 0 : uninitialized_marker));
    if (const auto* alias = std::get_if<SharedBuffer>(&given))
      return fmt::format(
          "{{ alias = {}{} }}", quoted_setting(test_.buffers[alias->buffer].name),
          alias->size ? fmt::format(", offset = {}, size = {}", alias->offset, alias->size) : "");
    if (const auto* image = image_at(test_, index))
      return table_text(
          fmt::format("width = {}, height = {}, order = \"{}\", type = \"{}\"", image->width,
                      image->height, name_of_code(channel_orders(), image->channel_order),
                      name_of_code(channel_types(), image->channel_type)),
          contents(index, image->bytes, 0));
    if (const auto* sampler = std::get_if<launch::Sampler>(&given))
      return fmt::format("{{ normalized = {}, addressing = \"{}\", filter = \"{}\" }}",
                         sampler->normalized, name_of_code(addressing_modes(), sampler->addressing),
                         name_of_code(filter_modes(), sampler->filter));
    return "\"null\"";
  }

 private:
  const std::string& name(std::uint32_t index) const {
    return lang::name_of(kernel_of(test_)->child(index));
  }

  static std::string value_text(const Shape& shape, const launch::Bytes& bytes) {
    const std::vector<std::uint64_t> cells = to_cells(shape, bytes);
    if (to_bytes(shape, cells) != bytes) return table_text("", initial_text(shape, bytes));
    std::string list;
    for (std::size_t i = 0; i < cells.size(); ++i)
      list += (i ? ", " : "") + scalar_text(shape.slot(i).scalar, cells[i]);
    return cells.size() == 1 ? list : '[' + list + ']';
  }

  bool is_for_side_file(const ContentsText& text) const {
    return !path_.empty() && text.value.size() > longest_inline_contents;
  }

  ContentsText side_file(const std::string& label, const launch::Bytes& bytes) const {
    const std::string file = fmt::format("{}.{}.bin", path_.stem().string(), label);
    process::write_file(path_.parent_path() / file,
                        {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return {"file", quoted_setting(file)};
  }

  ContentsText contents(std::uint32_t index, const launch::Bytes& bytes, std::uint8_t blank) const {
    const ContentsText text = initial_text(shape_of(test_, index), bytes, blank);
    return is_for_side_file(text) ? side_file(name(index), bytes) : text;
  }

  std::string expectation(const Expectation& expected) const {
    const Shape shape = shape_of(test_, expected.buffer);
    std::vector<Allowed> cells = expected.cells;
    const bool is_unordered = std::all_of(cells.begin(), cells.end(), [&](const Allowed& cell) {
      return cell.kind == Allowed::Kind::unordered && cell.group == cells.front().group;
    });
    if (is_unordered)
      for (Allowed& cell : cells) cell = {.nominal = cell.nominal};
    ContentsText text = expected_text(shape, cells);
    if (is_for_side_file(text)) {
      launch::Bytes bytes(test_.buffers[expected.buffer].bytes().size());
      bool is_plain = true;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        write_scalar(bytes, shape.slot(i), cells[i].nominal);
        is_plain &= cells[i].kind == allowing(shape.slot(i).scalar, cells[i].nominal).kind;
      }
      if (is_plain) text = side_file(test_.buffers[expected.buffer].name + ".expected", bytes);
    }
    if (text.key == "values" && !is_unordered) return text.value;
    return table_text(is_unordered ? "unordered = true" : "", text);
  }

  std::string launch_lines() const {
    const Step& launch = test_.launch();
    std::string lines;
    if (launch.global.empty())
      lines = "build_only = true\n";
    else
      lines = sizes_line("global", launch.global) + sizes_line("local", launch.local) +
              sizes_line("offset", launch.offset);
    const auto kernels =
        std::count_if(test_.program.declarations.begin(), test_.program.declarations.end(),
                      [](const lang::NodePtr& node) {
                        return node->is<lang::Function>() && node->as<lang::Function>().is_kernel;
                      });
    if (!launch.kernel.empty() && kernels != 1)
      lines += "kernel = " + quoted_setting(launch.kernel) + '\n';
    if (!test_.options.empty()) lines += "options = " + quoted_setting(test_.options) + '\n';
    if (launch.out_of_order) lines += "queue = \"out-of-order\"\n";
    return lines;
  }

  std::string unbound_tables() const {
    std::string text;
    for (const Setting& table : test_.unbound_header->root.parts) {
      if (table.is_table()) text += fmt::format("\n[{}]\n", table.key);
      for (const Setting& entry : table.parts)
        if (table.is_table())
          text += fmt::format("{} = {}\n", setting_key(entry.key), setting_text(entry));
    }
    return text;
  }

  std::string tables() const {
    if (test_.unbound_header) return unbound_tables();
    if (!kernel_of(test_) || test_.launch().global.empty()) return "";
    std::string text = test_.launch().arguments.empty() ? "" : "\n[args]\n";
    for (std::uint32_t i = 0; i < test_.launch().arguments.size(); ++i)
      text += fmt::format("{} = {}\n", setting_key(name(i)), argument(i));
    if (!test_.expectations.empty()) text += "\n[expect]\n";
    for (const Expectation& expected : test_.expectations)
      text += fmt::format("{} = {}\n", setting_key(test_.buffers[expected.buffer].name),
                          expectation(expected));
    return text;
  }

  const Case& test_;
  std::filesystem::path path_;
};

}  // namespace

std::string case_text(const Case& test) { return CaseWriter(test).text(); }

void save_case(const Case& test, const std::string& path) {
  process::write_file(path, CaseWriter(test, path).text());
}

std::string argument_text(const Case& test, std::uint32_t argument) {
  return CaseWriter(test).argument(argument);
}

}  // namespace cldelta::cases
