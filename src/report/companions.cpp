#include "report/companions.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "interop/exported.h"
#include "process/files.h"
#include "report/user_source.h"

namespace cldelta::report {
namespace {

/// The names that follow `opening` and end at a quote, and that start with `stem`.
std::vector<std::string> quoted_file_names(std::string_view text, const std::string& opening,
                                           const std::string& stem) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) || c == '_' || c == '.' || c == '-';
  };
  std::vector<std::string> names;
  for (std::size_t at = 0; (at = text.find(opening + stem, at)) != text.npos;) {
    at += opening.size();
    const std::string_view name = text.substr(at, text.find('"', at) - at);
    if (std::ranges::all_of(name, is_plain)) names.emplace_back(name);
  }
  return names;
}

std::vector<std::string> data_files_of(std::string_view reproducer) {
  return quoted_file_names(reproducer, "open_data(\"", "repro.");
}

}  // namespace

std::vector<std::string> companions_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  if (interop::is_exported(process::beginning_of(folder / "repro.c")))
    names = data_files_of(process::read_file(folder / "repro.c"));
  for (std::string& name : quoted_file_names(process::beginning_of(folder / "finding.json"),
                                             "\"patch_file\": \"", "workaround-"))
    names.push_back(std::move(name));
  return names;
}

void replace_companions(const std::filesystem::path& folder, const finding::Finding& finding,
                        const process::OutputFiles& files) {
  std::map<std::string, std::string_view> wanted(finding.reproducer_files.begin(),
                                                 finding.reproducer_files.end());
  const std::vector<finding::Workaround>& workarounds = finding.user_source.workarounds;
  for (std::size_t at = 0; at < workarounds.size(); ++at)
    if (!workarounds[at].patch.empty()) wanted[patch_file_name(at)] = workarounds[at].patch;

  const process::OutputFiles::Recognizer is_own = [](std::string_view) { return true; };
  const process::OutputFiles::Recognizer is_foreign = [](std::string_view) { return false; };
  const std::vector<std::string> earlier = companions_in(folder);
  for (const std::string& name : earlier)
    if (!wanted.contains(name)) files.remove(folder / name, is_own);
  for (const auto& [name, contents] : wanted)
    if (!process::file_holds(folder / name, contents))
      files.write(folder / name, contents, std::ranges::count(earlier, name) ? is_own : is_foreign);
}

void read_reproducer_files(const std::filesystem::path& folder, finding::Finding& finding) {
  for (const std::string& name : data_files_of(finding.reproducer))
    if (std::filesystem::is_regular_file(folder / name))
      finding.reproducer_files[name] = process::read_file(folder / name);
}

}  // namespace cldelta::report
