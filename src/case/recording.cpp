#include "case/recording.h"

#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>
#include <boost/crc.hpp>
#include <filesystem>

#include "case/contents.h"
#include "case/contents_text.h"
#include "case/header.h"
#include "case/header_comment.h"
#include "case/limits.h"
#include "case/side_files.h"
#include "process/files.h"

namespace cldelta::cases {
namespace {

constexpr std::string_view recorded_heading = "\n[recorded]\n";

/// Calls `visit(key, member)` for each plain setting of [recorded].
void for_each_recorded(auto& recording, auto visit) {
  visit("launch", recording.launch);
  visit("platform", recording.platform);
  visit("device", recording.device);
  visit("driver", recording.driver_version);
  auto& target = recording.target;
  visit("opencl_version", target.opencl_version);
  visit("language_version", target.language_version);
  visit("address_bits", target.address_bits);
  visit("embedded_profile", target.embedded_profile);
  visit("images", target.images);
  visit("float_denormals", target.float_denormals);
  visit("correctly_rounded_divide_sqrt", target.correctly_rounded_divide_sqrt);
  visit("half_denormals", target.half_denormals);
  visit("half_rounds_to_nearest", target.half_rounds_to_nearest);
  visit("extensions", target.extensions);
  visit("macros", target.macros);
  visit("undefined_macros", recording.undefined_macros);
  visit("read_only", recording.read_only);
  visit("write_only", recording.write_only);
  visit("doubt", recording.doubt);
}

/// Empty for a value that is left out.
std::string recorded_value(const std::string& text) {
  return text.empty() ? "" : quoted_setting(text);
}
std::string recorded_value(const std::vector<std::string>& words) {
  std::string list;
  for (const std::string& word : words) list += (list.empty() ? "[" : ", ") + quoted_setting(word);
  return list.empty() ? "" : list + ']';
}
std::string recorded_value(std::integral auto value) {
  return value ? fmt::format("{}", value) : "";
}

template <class T>
void read_recorded(const Header& header, const Setting& table, std::string_view key, T& value) {
  value = {};
  const Setting* setting = table.find(key);
  if (!setting) return;
  if constexpr (std::is_same_v<T, bool>) {
    value = header.flag(table, key);
  } else if constexpr (std::is_integral_v<T>) {
    value = static_cast<T>(header.number(*setting));
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = header.string(*setting);
  } else {
    if (!setting->is_list()) header.fail(*setting, fmt::format("{} must be a list", key));
    for (const Setting& word : setting->parts) value.push_back(header.string(word));
  }
}

launch::Bytes raw_contents(const Header& header, const Setting& entry) {
  const std::uint64_t size = implied_size(header, entry, {}).value_or(0);
  if (size > max_data_bytes)
    header.fail(entry,
                fmt::format("{} is past the limit of {} GiB", entry.key, max_data_bytes >> 30));
  return initial_contents(header, entry, {}, size);
}

/// A case file's header and source.
struct RecordedFile {
  Header header;
  std::string source;

  RecordedFile(SplitCase split, const std::string& path)
      : header{path, std::filesystem::absolute(path).parent_path(),
               parse_settings(split.headers.at(0).toml, path, split.headers.at(0).line)},
        source(boost::trim_copy(split.source)) {}

  /// Of all that decides the results.
  std::string checksum() const {
    boost::crc_32_type sum;
    const auto add = [&](const auto& bytes) { sum.process_bytes(bytes.data(), bytes.size()); };
    add(source);
    const auto add_setting = [&](const auto& self, const Setting& setting) -> void {
      add(setting.key);
      add(setting.is_table() || setting.is_list() ? " " : setting.text + ' ');
      if (setting.find("file")) add(raw_contents(header, setting));
      for (const Setting& part : setting.parts)
        if (part.key != "file") self(self, part);
    };
    for (const Setting& part : header.root.parts)
      if (!is_recording_table(part.key) && part.key != "version" && !part.key.starts_with("expect"))
        add_setting(add_setting, part);
    return fmt::format("{:08x}", sum.checksum());
  }
};

std::string recording_text(const Recording& recording, const std::string& checksum) {
  std::string text(recorded_heading);
  for_each_recorded(recording, [&](std::string_view key, const auto& member) {
    if (const std::string value = recorded_value(member); !value.empty())
      text += fmt::format("{} = {}\n", key, value);
  });
  if (const auto& sub_groups = recording.sub_groups)
    text += fmt::format("sub_groups = {{ size = {}, by_rows = {} }}\n", sub_groups->size,
                        sub_groups->by_rows);
  if (!recording.returned) return text;
  text += fmt::format("checksum = \"{}\"\n\n[returned]\n", checksum);
  for (const auto& [name, bytes] : *recording.returned)
    text += fmt::format("{} = {{ bytes = {} }}\n", setting_key(name), raw_text(bytes).value);
  return text;
}

}  // namespace

bool is_recording_table(std::string_view key) { return key == "recorded" || key == "returned"; }

void save_recording(const Recording& recording, const std::string& path) {
  std::string text = process::read_file(path);
  const RecordedFile file(split_case(text), path);
  const std::size_t end = text.find("\n*/") + 1;
  const std::size_t start = std::min(end, text.find(recorded_heading));
  text.replace(start, end - start,
               recording_text(recording, recording.returned ? file.checksum() : ""));
  if (file.header.version() < version_of_every_image)
    text.replace(text.find("= ") + 2, 1, std::to_string(version_of_every_image));
  write_with_side_files(text, path, process::OutputFiles());
}

std::optional<Recording> read_recording(std::string_view text, const std::string& path) {
  if (text.find("[recorded]") == text.npos) return std::nullopt;
  SplitCase split = split_case(text);
  if (split.headers.empty()) return std::nullopt;
  const RecordedFile file(std::move(split), path);
  const Header& header = file.header;
  const Setting* table = header.root.find("recorded");
  if (!table) return std::nullopt;

  Recording recording;
  std::vector<std::string_view> keys = {"sub_groups", "checksum"};
  for_each_recorded(recording, [&](std::string_view key, auto& member) {
    keys.push_back(key);
    read_recorded(header, *table, key, member);
  });
  header.allow_only(*table, keys);
  if (recording.target.address_bits != 32 && recording.target.address_bits != 64)
    header.fail(*table, "[recorded] needs address_bits = 32 or 64");
  if (const Setting* sub_groups = table->find("sub_groups")) {
    header.allow_only(*sub_groups, {"size", "by_rows"});
    const std::uint64_t size = header.number(header.required(*sub_groups, "size", "sub_groups"), 1);
    recording.sub_groups = {static_cast<std::uint32_t>(std::min<std::uint64_t>(size, UINT32_MAX)),
                            header.flag(*sub_groups, "by_rows")};
  }
  const Setting* returned = header.root.find("returned");
  if (!returned) return recording;
  recording.is_outdated =
      header.string(header.required(*table, "checksum", "[recorded]")) != file.checksum();
  if (recording.is_outdated) return recording;
  recording.returned.emplace();
  for (const Setting& entry : returned->parts) {
    header.allow_only(entry, {"bytes", "file"});
    (*recording.returned)[entry.key] = raw_contents(header, entry);
  }
  return recording;
}

}  // namespace cldelta::cases
