#include "report/user_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "case/lines.h"

namespace cldelta::report {

std::string patch_file_name(std::size_t workaround) {
  return fmt::format("workaround-{}.patch", workaround + 1);
}

std::string place_of(const finding::SurvivingLine& line) {
  const auto text = [](const finding::FileLine& place) {
    return fmt::format("{}:{}", place.file, place.line);
  };
  return line.named == line.written ? text(line.named)
                                    : fmt::format("{} ({})", text(line.named), text(line.written));
}

std::string listing_of(const std::vector<finding::SurvivingLine>& lines) {
  constexpr std::size_t longest_text = 200;
  std::size_t width = 0;
  for (const finding::SurvivingLine& line : lines) width = std::max(width, place_of(line).size());
  std::string listing;
  for (const finding::SurvivingLine& line : lines) {
    const std::string_view text = cases::stripped(line.text);
    listing += fmt::format("{:{}}  {}{}\n", place_of(line), width, text.substr(0, longest_text),
                           text.size() > longest_text ? " ..." : "");
  }
  return listing;
}

Json to_json(const finding::UserSource& source) {
  Json json{{"kernel", source.kernel}, {"lines", Json::array()}};
  for (const finding::SurvivingLine& line : source.lines)
    json["lines"].push_back({{"file", line.named.file},
                             {"line", line.named.line},
                             {"text", line.text},
                             {"written_file", line.written.file},
                             {"written_line", line.written.line}});
  if (source.sought_workarounds) json["workarounds"] = Json::array();
  for (std::size_t at = 0; at < source.workarounds.size(); ++at) {
    const finding::Workaround& workaround = source.workarounds[at];
    Json entry{{"description", workaround.description}};
    if (workaround.patch.empty()) {
      entry["options"] = workaround.options;
    } else {
      entry["patch_file"] = patch_file_name(at);
      entry["patch"] = workaround.patch;
    }
    json["workarounds"].push_back(std::move(entry));
  }
  return json;
}

finding::UserSource user_source_from_json(const Json& json) {
  const auto place = [](const Json& line, const std::string& prefix) {
    return finding::FileLine{text_at(line, prefix + "file"),
                             static_cast<std::uint32_t>(count_at(line, prefix + "line"))};
  };
  finding::UserSource source{.kernel = text_at(json, "kernel"),
                             .sought_workarounds = json.contains("workarounds")};
  for (const Json& line : list_at(json, "lines"))
    source.lines.push_back({place(line, ""), place(line, "written_"), text_at(line, "text")});
  for (const Json& entry : list_at(json, "workarounds"))
    source.workarounds.push_back(
        {text_at(entry, "description"), text_at(entry, "patch"), text_at(entry, "options")});
  return source;
}

}  // namespace cldelta::report
