#include "interop/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <stdexcept>

#include "case/features.h"
#include "case/source.h"
#include "case/write.h"
#include "frontend/includes.h"
#include "interop/infer.h"
#include "interop/words.h"
#include "lang/build_options.h"
#include "process/cancellation.h"
#include "process/interruptible.h"

namespace cldelta::interop {
namespace {

namespace fs = std::filesystem;

/// Empty for OpenCL C that is not another tool's.
std::vector<cases::Case> read_foreign(std::string_view text, const std::string& path,
                                      const lang::Target& target, const cases::Overrides& overrides,
                                      PiglitRules rules) {
  if (has_extension(path, ".sim")) return {read_sim(text, path, target, overrides)};
  if (cases::has_header(text)) return {};
  if (has_extension(path, ".program_test") || is_piglit(text))
    return read_piglit(text, path, target, overrides, rules);
  if (is_clsmith(text)) return {read_clsmith(text, path, target, overrides)};
  return {};
}

bool has_parameters_for(const lang::Node& kernel, const cases::Overrides& overrides) {
  const auto parameters = lang::parameters_of(kernel);
  return std::all_of(
      overrides.arguments.begin(), overrides.arguments.end(), [&](const std::string& given) {
        return std::any_of(
            parameters.begin(), parameters.end(), [&](const lang::NodePtr& parameter) {
              return given.substr(0, given.find_first_of("= ")) == lang::name_of(*parameter);
            });
      });
}

/// A kernel for which there is no launch is still built.
Loaded without_launch(cases::Case test, const std::string& kernel, std::string_view error) {
  if (error.starts_with(test.name + ": ")) error.remove_prefix(test.name.size() + 2);
  test.steps = {{.kernel = kernel}};
  test.buffers = {};
  test.expectations.clear();
  return {.test = std::move(test), .shortfall = fmt::format("it was not launched: {}", error)};
}

std::vector<Loaded> load_each(const cases::Draft& draft, const std::vector<std::string>& kernels,
                              const lang::Target& target) {
  std::vector<Loaded> loaded;
  std::vector<std::exception_ptr> errors;
  for (const std::string& name : kernels) {
    try {
      loaded.push_back(infer_launch(cases::with_kernel(draft, name), target));
    } catch (const process::Cancelled&) {
      throw;
    } catch (const std::runtime_error& error) {
      errors.push_back(std::current_exception());
      loaded.push_back(without_launch(draft.test, name, error.what()));
    }
    Loaded& one = loaded.back();
    if (kernels.size() > 1) one.test.name += '#' + name;
    one.assumptions.insert(one.assumptions.begin(), "--kernel " + name);
  }
  // Flags that suit no kernel are bad usage.
  if (errors.size() == kernels.size()) std::rethrow_exception(errors.front());
  return loaded;
}

std::vector<Loaded> load_own(std::string_view text, const std::string& path,
                             const lang::Target& target, const cases::Overrides& overrides) {
  cases::Draft draft = cases::read_draft(text, path, target, overrides);
  if (draft.kernels.empty()) return {infer_launch(std::move(draft), target)};

  // A launch, or a part of one, is meant for one kernel; without any, each kernel is tried.
  std::vector<std::string> kernels = draft.kernels;
  std::erase_if(kernels, [&](const std::string& name) {
    return !has_parameters_for(*lang::find_function(draft.test.program, name), overrides);
  });
  if (kernels.empty() || cases::has_header(text)) return {{cases::completed(std::move(draft))}};
  return load_each(draft, kernels, target);
}

std::vector<Loaded> load_text(std::string_view text, const std::string& path,
                              const lang::Target& target, const cases::Overrides& overrides,
                              PiglitRules rules) {
  std::vector<cases::Case> foreign = read_foreign(text, path, target, overrides, rules);
  if (foreign.empty()) return load_own(text, path, target, overrides);

  std::vector<Loaded> loaded;
  for (cases::Case& test : foreign) {
    if (overrides.kernel && !test.rejection && *overrides.kernel != test.launch().kernel) continue;
    if (!test.rejection && (overrides.global || overrides.local || !overrides.arguments.empty())) {
      cases::Overrides launch = overrides;
      launch.options = test.options;
      cases::Case changed =
          cases::completed(cases::read_draft(cases::case_text(test), test.name, target, launch));
      test.buffers = std::move(changed.buffers);
      test.steps = std::move(changed.steps);
      test.expectations = std::move(changed.expectations);
      // The first is the case's name; side files that --arg gave follow it.
      test.files.insert(test.files.end(), changed.files.begin() + 1, changed.files.end());
    }
    if (test.files.front() != path) test.files.insert(test.files.begin(), path);
    loaded.push_back({std::move(test)});
  }
  if (loaded.empty())
    throw std::runtime_error(
        fmt::format("{}: nothing here launches '{}'; leave out --kernel", path, *overrides.kernel));
  return loaded;
}

std::vector<Loaded> load_with_features(std::string_view text, const std::string& path,
                                       const lang::Target& target,
                                       const cases::Overrides& overrides, PiglitRules rules) {
  std::vector<Loaded> loaded = load_text(text, path, target, overrides, rules);
  const cases::Case& first = loaded.front().test;
  if (!first.rejection || first.rejection->crashed_clang) return loaded;
  std::vector<Loaded> wider =
      load_text(text, path, cases::with_every_feature(target, first), overrides, rules);
  return wider.front().test.rejection ? loaded : wider;
}

std::vector<Loaded> load_file(const std::string& path, const lang::Target& target,
                              const cases::Overrides& overrides, PiglitRules rules) {
  const std::string text = cases::read_text(path);
  std::optional<cases::Recording> recording = cases::read_recording(text, path);
  // A captured case's arguments have the types that its device saw.
  std::vector<Loaded> loaded = load_with_features(
      text, path, recording && target == lang::Target() ? recording->target : target, overrides,
      rules);
  if (recording && recording->returned &&
      (overrides.global || overrides.local || overrides.kernel || overrides.options ||
       !overrides.arguments.empty())) {
    recording->returned.reset();
    recording->is_outdated = true;
  }
  if (recording && recording->is_outdated)
    loaded.front().notes.push_back(
        "the case differs from the launch that was recorded, so [returned] is not judged");
  loaded.front().recording = std::move(recording);
  return loaded;
}

}  // namespace

std::optional<std::string> companion_path(const std::string& name, const std::string& path,
                                          const cases::Overrides& overrides) {
  std::vector<std::string> folders =
      lang::parse_build_options(overrides.options.value_or("")).include_folders;
  folders.insert(folders.begin(), fs::absolute(path).parent_path());
  // Oclgrind looks from the working directory, which is seldom the one that the file was made in.
  for (const std::string& folder : folders)
    for (const fs::path& place :
         {fs::path(folder) / name, fs::path(name), folder / fs::path(name).filename()})
      if (auto file = frontend::file_within(place, folders)) return file;
  return std::nullopt;
}

std::vector<Loaded> load_cases(const std::string& path, const lang::Target& target,
                               const cases::Overrides& overrides, PiglitRules rules) {
  return process::interruptibly([=] { return load_file(path, target, overrides, rules); });
}

bool has_case_extension(const std::string& path) {
  return has_extension(path, ".cl") || has_extension(path, ".sim") ||
         has_extension(path, ".program_test");
}

std::vector<std::string> case_files(const std::string& path) {
  std::error_code unlisted;
  const fs::directory_iterator entries(path, unlisted);
  if (unlisted) return {path};
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : entries) {
    const std::string file = entry.path();
    std::error_code unknown;
    if (entry.is_directory(unknown) && !entry.is_symlink(unknown)) {
      const std::vector<std::string> below = case_files(file);
      files.insert(files.end(), below.begin(), below.end());
    } else if (has_case_extension(file) &&
               (entry.is_regular_file(unknown) || unknown == std::errc::permission_denied)) {
      files.push_back(file);
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace cldelta::interop
