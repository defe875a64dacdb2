#include "case/load.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "case/bind.h"
#include "case/header_comment.h"
#include "case/limits.h"
#include "case/pasted.h"
#include "case/sequence.h"
#include "case/side_files.h"
#include "case/source.h"
#include "case/unsafe_options.h"
#include "frontend/includes.h"
#include "frontend/source_text.h"
#include "lang/build_options.h"
#include "process/cancellation.h"
#include "process/descriptor.h"

namespace cldelta::cases {
namespace {

std::string folder_of(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  return folder.empty() ? "." : folder.string();
}

void check_keys_of_sequence(const Header& header) {
  const std::vector<std::string_view> keys_of_step = {"kernel", "global", "local",
                                                      "offset", "queue",  "args"};
  const Setting* steps = header.root.find("step");
  if (!steps)
    header.fail(*header.root.find("buffers"),
                "[buffers] is for a case with [[step]] tables; one launch has [args]");
  if (!steps->is_list() || steps->parts.empty() ||
      !std::ranges::all_of(steps->parts, &Setting::is_table))
    header.fail(*steps, "open each step with a line [[step]]");
  for (const std::string_view key : keys_of_step)
    if (const Setting* setting = header.root.find(key))
      header.fail(*setting, fmt::format("each step has its own {}; move this below a [[step]]{}",
                                        key, key == "args" ? ", as [step.args]" : ""));
  header.allow_only(header.root,
                    {"version", "options", "buffers", "step", "expect", "expect_sub_groups"});
  for (const Setting& step : steps->parts) {
    header.allow_only(step, keys_of_step);
    header.required(step, "global", "a step");
  }
}

Header header_of(const SplitCase& split, const std::string& file) {
  Header header{file};
  const auto refuse_stray_table = [&] {
    if (split.stray_table_line)
      header.fail({.line = *split.stray_table_line},
                  split.headers.empty()
                      ? "this comment looks like a header; open it with /* cldelta, or remove it"
                      : "this table stands outside the header; move it there, or remove it");
  };
  if (split.headers.empty()) {
    refuse_stray_table();
    return header;
  }
  const HeaderComment& comment = split.headers.front();
  if (split.headers.size() > 1)
    header.fail({.line = split.headers[1].line}, "this is a second cldelta header; keep one");
  if (!comment.is_closed)
    header.fail({.line = comment.line}, "the header never ends; close it with */");
  header.root = parse_settings(comment.toml, file, comment.line);
  if (const Setting* version = header.root.find("version");
      version && header.number(*version, 1) > newest_format_version)
    header.fail(*version,
                fmt::format("this cldelta reads version {} of the case format; use a newer one",
                            newest_format_version));
  // A case that cldelta saved has a version, and keeps whatever comments its source had.
  if (!header.root.find("version")) refuse_stray_table();
  if (header.root.find("step") || header.root.find("buffers")) {
    check_keys_of_sequence(header);
    return header;
  }
  header.allow_only(header.root, {"global", "local", "offset", "kernel", "options", "queue",
                                  "build_only", "version", "args", "expect", "expect_sub_groups",
                                  "recorded", "returned", "step"});
  return header;
}

std::vector<std::uint64_t> sizes_of(const Header& header, const Setting& table,
                                    std::string_view key, std::uint64_t at_least) {
  const Setting* setting = table.find(key);
  if (!setting) return {};
  if (!setting->is_list()) return {header.number(*setting, at_least)};
  if (setting->parts.empty() || setting->parts.size() > 3)
    header.fail(*setting, fmt::format("{0} has one to three dimensions: {0} = [64, 4]", key));
  std::vector<std::uint64_t> sizes;
  for (const Setting& part : setting->parts) sizes.push_back(header.number(part, at_least));
  return sizes;
}

std::string string_of(const Header& header, const Setting& table, std::string_view key) {
  return table.find(key) ? header.string(*table.find(key)) : "";
}

Step launch_of(const Header& header, const Setting& table) {
  const std::string queue = string_of(header, table, "queue");
  if (!queue.empty() && queue != "in-order" && queue != "out-of-order")
    header.fail(*table.find("queue"), "queue is \"in-order\" or \"out-of-order\"");
  if (header.flag(table, "build_only") && table.find("global"))
    header.fail(*table.find("global"),
                "a case that only builds has no global size; keep one of the two");
  return {string_of(header, table, "kernel"), sizes_of(header, table, "global", 1),
          sizes_of(header, table, "local", 1), sizes_of(header, table, "offset", 0),
          queue == "out-of-order"};
}

/// Without their arguments.
std::vector<Step> steps_of(const Header& header) {
  const Setting* tables = header.root.find("step");
  if (!tables) return {launch_of(header, header.root)};
  std::vector<Step> steps;
  for (const Setting& table : tables->parts) steps.push_back(launch_of(header, table));
  return steps;
}

/// Returns whether the header had given that argument already.
bool override_argument(Header& header, const std::string& assignment) {
  Setting parsed = parse_settings(assignment, header.file, 0);
  if (parsed.parts.size() != 1)
    header.fail(parsed, "write NAME=VALUE, as in --arg 'in={count=64}'");
  if (!header.root.find("args")) header.root.parts.push_back({.key = "args"});
  Setting& table = *std::find_if(header.root.parts.begin(), header.root.parts.end(),
                                 [](const Setting& part) { return part.key == "args"; });
  const bool replaces = std::erase_if(
      table.parts, [&](const Setting& old) { return old.key == parsed.parts[0].key; });
  table.parts.push_back(std::move(parsed.parts[0]));
  return replaces;
}

void apply_overrides(const Overrides& overrides, Header& header, Step& launch) {
  if (header.root.find("step") &&
      (overrides.global || overrides.local || overrides.kernel || !overrides.arguments.empty()))
    throw std::runtime_error(
        header.file +
        ": --global, --local, --kernel and --arg are for one launch, and this case "
        "has steps; edit its header");
  bool changes_answer = false;
  const auto replace = [&](auto& field, const auto& wanted) {
    changes_answer |= wanted && !field.empty() && field != *wanted;
    if (wanted) field = *wanted;
  };
  replace(launch.global, overrides.global);
  replace(launch.local, overrides.local);
  replace(launch.kernel, overrides.kernel);
  for (const std::string& argument : overrides.arguments)
    changes_answer |= override_argument(header, argument);
  // [expect] was the answer to another launch.
  if (changes_answer)
    std::erase_if(header.root.parts,
                  [](const Setting& part) { return part.key.starts_with("expect"); });
}

void add_side_files(const Header& header, const Setting& table, std::vector<std::string>& files) {
  for (const Setting& part : table.parts) {
    if (part.is_table() || part.key == "step") add_side_files(header, part, files);
    if (part.key == "file" && part.kind == Setting::Kind::string)
      if (const auto file = frontend::file_within(std::filesystem::path(*header.folder) / part.text,
                                                  {*header.folder}))
        files.push_back(*file);
  }
}

/// Empty unless the rejection is that of an #include.
std::optional<std::string> include_failure(Rejection rejection) {
  if (rejection.message.find(frontend::cannot_include) != 1 &&
      !rejection.message.ends_with("file not found"))
    return std::nullopt;
  std::erase(rejection.message, '"');
  const bool has_reason = rejection.message.find("; ") != std::string::npos;
  return fmt::format("line {}: {}{}", rejection.line, rejection.message,
                     has_reason ? ""
                                : ". A case reads files from its own folder, and from those given "
                                  "with --options -IDIR");
}

/// The limit is held while reading, since a pipe has no size.
std::string read_within_limit(const std::string& path) {
  const process::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) process::throw_errno("cannot read " + path);
  if (std::filesystem::is_directory(path))
    throw std::runtime_error(path + " is a folder; name one case in it");
  for (std::string bytes; bytes.size() <= max_file_bytes;)
    if (!process::read_some(file.get(), bytes)) return bytes;
  throw std::runtime_error(
      fmt::format("{}: the file is larger than the limit of {} MiB; move data to side files", path,
                  max_file_bytes >> 20));
}

void check_sizes_of(const Case& test, std::size_t step) {
  const Step& launch = test.steps[step];
  const auto fail = [&](std::string_view message) {
    throw std::runtime_error(fmt::format(
        "{}: {}{}", test.name, test.is_sequence() ? step_label(test, step) + ": " : "", message));
  };
  const std::size_t dimensions = launch.global.size();
  if (dimensions > 3 || std::count(launch.global.begin(), launch.global.end(), 0) ||
      std::count(launch.local.begin(), launch.local.end(), 0))
    fail("a launch has one to three dimensions, each of size 1 or more");
  if (launch::work_items(launch) > max_work_items)
    fail(fmt::format("the launch is past the limit of {} work-items; make global smaller",
                     max_work_items));
  if (!launch.local.empty() && launch.local.size() != dimensions)
    fail(fmt::format("global has {} dimensions and local has {}; give each as many", dimensions,
                     launch.local.size()));
  if (!launch.offset.empty() && launch.offset.size() != dimensions)
    fail(fmt::format("global has {} dimensions and offset has {}; give each as many", dimensions,
                     launch.offset.size()));
  if (lang::parse_build_options(test.options).language_version >= 200) return;
  for (std::size_t i = 0; i < launch.local.size(); ++i)
    if (launch.global[i] % launch.local[i])
      fail(fmt::format("the local size {} does not divide the global size {}; change one of them",
                       launch.local[i], launch.global[i]));
}

}  // namespace

std::string read_text(const std::string& path) {
  const std::string bytes = read_within_limit(path);
  if (const auto message = compiled_format_message(bytes))
    throw std::runtime_error(fmt::format("{}: {}", path, *message));
  std::optional<std::string> text = frontend::plain_text(bytes);
  if (!text)
    throw std::runtime_error(
        path + ": it holds NUL bytes, so it is not UTF-8 text; if it is UTF-16, save it as UTF-8");
  return unwrapped(std::move(*text));
}

bool has_header(std::string_view text) { return !split_case(text).headers.empty(); }

void check_sizes(const Case& test) {
  for (std::size_t step = 0; step < test.steps.size(); ++step) check_sizes_of(test, step);
}

Case read_program(std::string_view source, const std::string& path, std::string_view options,
                  const lang::Target& target, const Overrides& overrides) try {
  const std::string given = overrides.options.value_or("");
  frontend::IncludeFolders folders{.own = folder_of(path),
                                   .searched = lang::parse_build_options(given).include_folders};
  Case test{.name = path, .options = lang::without_include_folders(given)};
  const bool keeps_own = !overrides.options || (test.options.empty() && !folders.searched.empty());
  folders.readable = folders.searched;
  folders.readable.push_back(folders.own);
  for (const std::string& folder : lang::parse_build_options(options).include_folders)
    folders.searched.push_back(std::filesystem::path(folders.own) / folder);
  if (keeps_own) {
    test.options = lang::without_include_folders(options);
    if (const auto option = unsafe_option(test.options))
      throw std::runtime_error(
          fmt::format("the build option {} could read a file or load code; if "
                      "you trust it, give the options with --options",
                      *option));
  }
  frontend::SelfContained whole = frontend::resolve_includes(source, folders, test.options, target);
  test.files = {path};
  test.files.insert(test.files.end(), whole.files.begin(), whole.files.end());
  test = with_parsed_source(std::move(test), std::move(whole.source), target,
                            frontend::Origin::foreign);
  if (!test.rejection) return test;
  if (const auto mishap = pasting_mishap(source, *test.rejection))
    throw std::runtime_error(*mishap);
  if (const auto failure = include_failure(*test.rejection)) throw std::runtime_error(*failure);
  return test;
} catch (const process::Cancelled&) {
  throw;
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
}

Draft read_draft(std::string_view text, const std::string& path, const lang::Target& target,
                 const Overrides& overrides) {
  const SplitCase split = split_case(text);
  Header header = header_of(split, path);
  header.is_written = is_written_case(text);
  header.folder = folder_of(path);
  std::vector<Step> steps = steps_of(header);
  apply_overrides(overrides, header, steps.front());
  Case test = read_program(split.source, path, string_of(header, header.root, "options"), target,
                           overrides);
  test.steps = std::move(steps);
  add_side_files(header, header.root, test.files);
  return bind_header(std::move(test), header);
}

Draft with_kernel(const Draft& undecided, const std::string& kernel) {
  Case test = undecided.test;
  test.launch().kernel = kernel;
  return bind_header(std::move(test), *undecided.header);
}

Case load_case(const std::string& path, const lang::Target& target, const Overrides& overrides) {
  return completed(read_draft(read_text(path), path, target, overrides));
}

Case parse_case(std::string_view text, std::string name, const lang::Target& target) {
  SplitCase split = split_case(text);
  Header header = header_of(split, name);
  header.is_written = is_written_case(text);
  Case test{.name = std::move(name),
            .options = string_of(header, header.root, "options"),
            .steps = steps_of(header)};
  test = with_parsed_source(std::move(test), std::move(split.source), target,
                            frontend::Origin::printed);
  return completed(bind_header(std::move(test), header));
}

}  // namespace cldelta::cases
