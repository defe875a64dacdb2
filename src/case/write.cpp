#include "case/write.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "case/arguments.h"
#include "case/atomic_bytes.h"
#include "case/contents.h"
#include "case/contents_text.h"
#include "case/header.h"
#include "case/header_comment.h"
#include "case/images.h"
#include "case/limits.h"
#include "case/load.h"
#include "case/packed.h"
#include "case/printout_text.h"
#include "case/recording.h"
#include "case/sequence.h"
#include "case/side_files.h"
#include "case/source.h"
#include "frontend/includes.h"
#include "process/files.h"

namespace cldelta::cases {
namespace {

constexpr std::size_t longest_saved_list = 64 << 10;
/// A finding or a corpus's case is passed around, which is easier while it is one file.
constexpr std::size_t longest_lone_file = 1 << 20;

std::string sizes_line(std::string_view key, const std::vector<std::uint64_t>& sizes) {
  std::string list;
  for (const std::uint64_t size : sizes)
    list += fmt::format("{}{}", list.empty() ? "" : ", ", size);
  return sizes.empty() ? "" : fmt::format("{} = [{}]\n", key, list);
}

std::string sizes_lines(const Step& step) {
  return sizes_line("global", step.global) + sizes_line("local", step.local) +
         sizes_line("offset", step.offset);
}

std::string queue_line(const Step& step) {
  return step.out_of_order ? "queue = \"out-of-order\"\n" : "";
}

/// All but its arguments.
std::string step_opening(const Step& step) {
  return fmt::format("\n[[step]]\n{}{}{}",
                     step.kernel.empty() ? "" : "kernel = " + quoted_setting(step.kernel) + '\n',
                     sizes_lines(step), queue_line(step));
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

std::string image_settings(const launch::Image& image) {
  std::string text;
  for (const auto& [key, pixels] : named_sides(image))
    text += fmt::format("{} = {}, ", key, pixels);
  return fmt::format("{}order = \"{}\", type = \"{}\"", text,
                     name_of_code(channel_orders(), image.channel_order),
                     name_of_code(channel_types(), image.channel_type));
}

/// For a source without a tree.
bool names_an_atomic_type(std::string_view source) {
  return std::ranges::any_of(
      std::array{"int", "uint", "long", "ulong", "half", "float", "double", "flag", "size_t",
                 "ptrdiff_t"},
      [&](const char* type) { return source.find(std::string("atomic_") + type) != source.npos; });
}

/// The `ulp` with which the cells' nominal values allow just what the cells do, if there is one.
std::optional<std::uint64_t> common_ulps(const Shape& shape, const std::vector<Allowed>& cells) {
  const auto range = std::ranges::find(cells, Allowed::Kind::range, &Allowed::kind);
  const auto steps_to = [&](std::uint64_t bound) {
    return std::max(bound, range->nominal) - std::min(bound, range->nominal);
  };
  // The bound that is nearer to zero may lie beyond it, where bits do not count steps.
  const std::uint64_t ulps =
      range == cells.end() ? 0 : std::min(steps_to(range->low), steps_to(range->high));
  if (ulps > UINT32_MAX) return std::nullopt;
  for (std::size_t i = 0; i < cells.size(); ++i)
    if (const Allowed plain = allowing(shape.slot(i).scalar, cells[i].nominal, ulps);
        plain.kind != cells[i].kind || (plain.kind == Allowed::Kind::range && plain != cells[i]))
      return std::nullopt;
  return ulps;
}

class CaseWriter {
 public:
  /// Contents whose list would be longer than `longest_list` become `bytes`, which can go to a side
  /// file.
  CaseWriter(const Case& test, std::size_t longest_list)
      : test_(test), longest_list_(longest_list) {}

  std::string text() && {
    std::string source = frontend::without_line_marks(split_case(source_of(test_)).source);
    source.erase(0, source.find_first_not_of('\n'));
    if (!source.ends_with('\n')) source += '\n';
    spend(source.size());
    const std::string all_tables = tables();
    return fmt::format("/* cldelta\nversion = {}\n{}{}*/\n{}", version_, launch_lines(), all_tables,
                       source);
  }

  std::string argument(Passing passing) {
    const Argument& given = test_.steps[passing.step].arguments[passing.argument];
    if (const auto* own = std::get_if<OwnBuffer>(&given)) return buffer_text(own->buffer);
    if (const auto* part = std::get_if<SharedBuffer>(&given)) return reference_text(*part);
    if (const auto* value = std::get_if<launch::Value>(&given))
      return value_text(shape_of(test_, passing), value->bytes);
    if (const auto* local = std::get_if<launch::LocalBuffer>(&given))
      return table_text(length_text(shape_of(test_, passing), local->size), {});
    if (const auto* sampler = std::get_if<launch::Sampler>(&given))
      return fmt::format("{{ normalized = {}, addressing = \"{}\", filter = \"{}\" }}",
                         sampler->normalized, name_of_code(addressing_modes(), sampler->addressing),
                         name_of_code(filter_modes(), sampler->filter));
    return "\"null\"";
  }

 private:
  bool has_steps() const {
    return test_.is_sequence() || (test_.unbound_header && test_.unbound_header->root.find("step"));
  }

  std::string buffer_text(BufferId id) {
    const Shape shape = shape_of(test_, id);
    if (const launch::Image* image = test_.buffers[id].image())
      return table_text(image_settings(*image), contents(shape, image->bytes, 0));
    const auto& buffer = std::get<launch::Buffer>(test_.buffers[id].contents);
    return table_text(length_text(shape, buffer.bytes.size()) +
                          (buffer.initialized ? "" : ", uninitialized = true"),
                      contents(shape, buffer.bytes, buffer.initialized ? 0 : uninitialized_marker));
  }

  std::string reference_text(const SharedBuffer& part) const {
    std::string name = quoted_setting(test_.buffers[part.buffer].name);
    if (test_.is_sequence() && part.size == 0) return name;
    return fmt::format(
        "{{ {} = {}{} }}", test_.is_sequence() ? "buffer" : "alias", name,
        part.size ? fmt::format(", offset = {}, size = {}", part.offset, part.size) : "");
  }

  void need_version(unsigned version) { version_ = std::max(version_, version); }

  void spend(std::size_t length) { room_ -= std::min(room_, length); }

  ContentsText placed(ContentsText text) {
    if (text.key != "bytes") spend(text.value.size());
    return text;
  }

  std::string value_text(const Shape& shape, const launch::Bytes& bytes) {
    constexpr std::size_t most_listed_scalars = 1024;
    const std::vector<std::uint64_t> cells = to_cells(shape, bytes);
    if (to_bytes(shape, cells) != bytes || cells.size() > most_listed_scalars)
      return table_text("", contents(shape, bytes, 0));
    std::string list;
    for (std::size_t i = 0; i < cells.size(); ++i)
      list += (i ? ", " : "") + scalar_text(shape.slot(i).scalar, cells[i]);
    return cells.size() == 1 ? list : '[' + list + ']';
  }

  ContentsText contents(const Shape& shape, const launch::Bytes& bytes, std::uint8_t blank) {
    return placed(initial_text(shape, bytes, std::min(longest_list_, room_), blank));
  }

  std::string expectation(const Expectation& expected) {
    const Shape shape = shape_of(test_, expected.buffer);
    std::vector<Allowed> cells = expected.cells;
    const bool is_unordered = std::all_of(cells.begin(), cells.end(), [&](const Allowed& cell) {
      return cell.kind == Allowed::Kind::unordered && cell.group == cells.front().group;
    });
    if (is_unordered)
      for (Allowed& cell : cells) cell = {.nominal = cell.nominal};
    const std::string order = is_unordered ? "unordered = true" : "";

    // Only a list or packed data can give each cell a rule of its own.
    const std::optional<std::uint64_t> ulps = common_ulps(shape, cells);
    if (auto list = expected_text(shape, cells, ulps ? std::min(longest_list_, room_) : room_)) {
      const ContentsText text = placed(std::move(*list));
      return text.key == "values" && !is_unordered ? text.value : table_text(order, text);
    }
    if (!ulps) {
      need_version(version_of_packed_results);
      return table_text("packed = true", raw_text(pack(shape, expected.cells)));
    }
    launch::Bytes bytes(test_.buffers[expected.buffer].bytes().size());
    for (std::size_t i = 0; i < cells.size(); ++i)
      write_scalar(bytes, shape.slot(i), cells[i].nominal);
    return table_text(*ulps ? fmt::format("ulp = {}", *ulps) : order, raw_text(bytes));
  }

  std::string launch_lines() const {
    const std::string options =
        test_.options.empty() ? "" : "options = " + quoted_setting(test_.options) + '\n';
    if (has_steps()) return options;
    const Step& launch = test_.launch();
    std::string lines;
    if (launch.global.empty())
      lines = "build_only = true\n";
    else
      lines = sizes_lines(launch);
    const auto kernels =
        std::count_if(test_.program.declarations.begin(), test_.program.declarations.end(),
                      [](const lang::NodePtr& node) {
                        return node->is<lang::Function>() && node->as<lang::Function>().is_kernel;
                      });
    if (!launch.kernel.empty() && kernels != 1)
      lines += "kernel = " + quoted_setting(launch.kernel) + '\n';
    return lines + options + queue_line(launch);
  }

  /// As it was read, but with the contents of its side file, which the new case may not lie beside.
  std::string unbound_entry(const Setting& entry) {
    const Header& header = *test_.unbound_header;
    if (entry.find("packed")) need_version(version_of_packed_results);
    if (!entry.find("file")) return setting_text(entry);
    const std::uint64_t size = *implied_size(header, entry, {});
    if (size > max_data_bytes)
      header.fail(entry,
                  fmt::format("{} is past the limit of {} GiB", entry.key, max_data_bytes >> 30));
    const ContentsText bytes = raw_text(initial_contents(header, entry, {}, size));
    std::string others;
    for (const Setting& part : entry.parts)
      if (part.key != "file")
        others += fmt::format("{}{} = {}", others.empty() ? "" : ", ", setting_key(part.key),
                              setting_text(part));
    return table_text(others, bytes);
  }

  std::string unbound_tables() {
    const Header& header = *test_.unbound_header;
    // Written in version 1, its counts of atomic objects would be read as counts of bytes.
    if (header.version() >= version_of_every_image ||
        (!header.is_written && names_an_atomic_type(source_of(test_))))
      need_version(version_of_every_image);
    std::string text = has_steps() ? unbound_steps() : "";
    for (const Setting& table : header.root.parts)
      if (table.is_table() && table.key != "buffers" && !is_recording_table(table.key))
        text += unbound_table(table.key, &table);
    return text;
  }

  std::string unbound_table(std::string_view title, const Setting* table) {
    std::string text = fmt::format("\n[{}]\n", title);
    for (std::size_t at = 0; table && at < table->parts.size(); ++at)
      text += fmt::format("{} = {}\n", setting_key(table->parts[at].key),
                          unbound_entry(table->parts[at]));
    return text;
  }

  std::string unbound_steps() {
    const Setting& root = test_.unbound_header->root;
    need_version(version_of_every_image);
    std::string text = unbound_table("buffers", root.find("buffers"));
    for (std::size_t at = 0; at < test_.steps.size(); ++at)
      text += step_opening(test_.steps[at]) +
              unbound_table("step.args", root.find("step")->parts[at].find("args")).substr(1);
    return text;
  }

  std::string argument_lines(std::size_t number) {
    const Step& step = test_.steps[number];
    std::string text;
    for (std::uint32_t i = 0; i < step.arguments.size(); ++i) {
      const lang::Node& parameter = kernel_of(test_, step)->child(i);
      if (points_to_atomics(parameter.type)) need_version(version_of_every_image);
      text +=
          fmt::format("{} = {}\n", setting_key(lang::name_of(parameter)), argument({number, i}));
    }
    return text;
  }

  std::string arguments_table() {
    for (const NamedBuffer& buffer : test_.buffers)
      if (buffer.image() && !is_of_opencl_1_1(*buffer.image()))
        need_version(version_of_every_image);
    return test_.launch().arguments.empty() ? "" : "\n[args]\n" + argument_lines(0);
  }

  std::string buffers_and_steps() {
    need_version(version_of_every_image);
    std::string text = "\n[buffers]\n";
    for (const BufferId id : test_.buffers.ids())
      text += fmt::format("{} = {}\n", setting_key(test_.buffers[id].name), buffer_text(id));
    for (std::size_t at = 0; at < test_.steps.size(); ++at)
      text += step_opening(test_.steps[at]) +
              (test_.steps[at].arguments.empty() ? "" : "[step.args]\n" + argument_lines(at));
    return text;
  }

  std::string printout_line() {
    if (!test_.expected_printout || !test_.expected_printout->obstacle.empty()) return "";
    const std::string text = printout_text(*test_.expected_printout);
    if (text.size() > room_) return "";
    spend(text.size());
    need_version(version_of_every_image);
    return fmt::format("{} = {}\n", printout_key, text);
  }

  std::string sub_groups_line() {
    if (!test_.expected_sub_groups) return "";
    need_version(version_of_every_image);
    return fmt::format("expect_sub_groups = {{ size = {}{} }}\n", test_.expected_sub_groups->size,
                       test_.expected_sub_groups->by_rows ? ", by_rows = true" : "");
  }

  std::string tables() {
    if (test_.unbound_header) return unbound_tables();
    if (!kernel_of(test_, test_.steps.front()) || test_.only_builds()) return "";
    const std::string printed = printout_line();
    const bool expects = !test_.expectations.empty() || !printed.empty();
    std::string text = expects ? sub_groups_line() : "";
    text += test_.is_sequence() ? buffers_and_steps() : arguments_table();
    if (expects) text += "\n[expect]\n" + printed;
    std::uint64_t cells = 0;
    for (const Expectation& expected : test_.expectations) {
      if (cells + expected.cells.size() > max_expected_cells) continue;
      cells += expected.cells.size();
      text += fmt::format("{} = {}\n", setting_key(test_.buffers[expected.buffer].name),
                          expectation(expected));
    }
    return text;
  }

  const Case& test_;
  const std::size_t longest_list_;
  /// What lists may still take of a case file. The rest is for keys and short values.
  std::size_t room_ = max_file_bytes - (2 << 20);
  unsigned version_ = 1;
};

}  // namespace

std::string case_text(const Case& test) { return CaseWriter(test, longest_lone_file).text(); }

void save_case(const Case& test, const std::string& path, const process::OutputFiles& files) {
  write_with_side_files(CaseWriter(test, longest_saved_list).text(), path, files);
}

bool is_saved_as(const Case& test, const std::string& path) {
  if (!is_written_case(process::beginning_of(path))) return false;
  const std::string text = CaseWriter(test, longest_saved_list).text();
  try {
    return text == with_side_files_inline(process::read_file(path),
                                          std::filesystem::path(path).parent_path());
  } catch (const std::runtime_error&) {
    return false;  // It has lost a side file.
  }
}

std::string save_case_text(const std::string& text, const std::string& path,
                           const process::OutputFiles& files) {
  if (text.size() <= longest_lone_file)
    return write_with_side_files(text, path, files, /*most_inline_digits=*/text.size());
  // The first release made lists of any length.
  const bool has_long_lists = text.size() > max_file_bytes && text.find(" bytes = \"") == text.npos;
  return write_with_side_files(has_long_lists ? case_text(parse_case(text, path)) : text, path,
                               files);
}

std::string argument_text(const Case& test, std::uint32_t argument) {
  return CaseWriter(test, longest_lone_file).argument({0, argument});
}

}  // namespace cldelta::cases
