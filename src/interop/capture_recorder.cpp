#include "interop/capture_recorder.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "case/arguments.h"
#include "case/data.h"
#include "case/images.h"
#include "case/load.h"
#include "case/side_files.h"
#include "case/source.h"
#include "case/write.h"
#include "frontend/includes.h"
#include "frontend/source_text.h"
#include "interop/linked_source.h"
#include "lang/build_options.h"
#include "lang/layout.h"
#include "oracle/driver_log.h"
#include "process/files.h"

namespace cldelta::interop {
namespace {

lang::Target captured_target(const capture::DeviceFacts& device) {
  lang::Target target = recording_on(device).target;
  // A compiler may take more than its device lists, and the launch must be saved all the same.
  for (const std::string& extension : lang::Target().extensions)
    if (!target.has(extension)) target.extensions.push_back(extension);
  return target;
}

void check_format(const launch::Image& image) {
  if (const auto error = cases::format_error(image)) throw std::runtime_error(*error);
  if (image.bytes.size() != cases::pixels_in(image) * cases::scalars_in_pixel(image) *
                                cases::image_shape(image).element_size)
    throw std::runtime_error("the driver gives the pixels of an image a size of its own");
}

/// Settles what the layer could not know without the parameters' types. Throws if they do not fit.
void fit_to_parameters(launch::Launch& launch, const cases::Case& test) {
  const lang::Node* const kernel = cases::kernel_of(test);
  if (!kernel || parameters_of(*kernel).size() != launch.arguments.size())
    throw std::runtime_error("its declaration depends on a macro of the driver");
  const lang::Layout layout(test.program);
  for (std::size_t index = 0; launch::Argument & argument : launch.arguments) {
    const lang::Node& parameter = kernel->child(index++);
    if (auto* buffer = std::get_if<launch::Buffer>(&argument); buffer && !buffer->initialized)
      buffer->bytes.assign(buffer->bytes.size(), cases::uninitialized_marker);
    if (const auto* image = std::get_if<launch::Image>(&argument)) check_format(*image);
    const auto* value = std::get_if<launch::Value>(&argument);
    const bool is_null = std::holds_alternative<launch::LocalBuffer>(argument) ||
                         (value && value->bytes == launch::Bytes(value->bytes.size()));
    if (is_null && parameter.type.is_pointer() &&
        parameter.type.element->space != lang::AddressSpace::local)
      argument = launch::NullBuffer{};
    else if (!cases::can_pass(argument, parameter.type) ||
             (value && value->bytes.size() != layout.size_of(parameter.type)))
      throw std::runtime_error(
          fmt::format("a case cannot hold what was passed for '{}'", name_of(parameter)));
  }
}

std::size_t hash_of_launch(const capture::Snapshot& snapshot) {
  std::string bytes = std::to_string(snapshot.program) + ' ';
  launch::wire::Writer(bytes).put(snapshot.launch);
  return std::hash<std::string>()(bytes);
}

}  // namespace

CaptureRecorder::CaptureRecorder(const CaptureSettings& settings, std::string scratch)
    : settings_(settings), scratch_(std::move(scratch)) {}

std::string CaptureRecorder::take(capture::Record record) {
  return std::visit([this](auto& kind) { return fmt::format("{}", answer(kind)); }, record);
}

std::uint64_t CaptureRecorder::answer(const capture::Attached&) {
  capture_.was_attached = true;
  return 0;
}

// The program is waiting, so its headers are still as its driver will find them.
std::string CaptureRecorder::resolved_source(const capture::Building& building) const {
  namespace fs = std::filesystem;
  const fs::path embedded = fs::path(scratch_) / "headers";
  remove_all(embedded);
  for (const capture::EmbeddedHeader& header : building.headers) {
    const fs::path name = fs::path(header.name).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..") continue;
    create_directories((embedded / name).parent_path());
    process::write_file(embedded / name, header.text);
  }
  // The user ran this program, so it may include whatever the user can read.
  frontend::IncludeFolders folders{.own = embedded, .readable = {"/"}};
  for (const std::string& folder : lang::parse_build_options(building.options).include_folders)
    folders.searched.push_back(fs::path(building.folder) / folder);
  folders.searched.push_back(building.folder);
  const std::optional<std::string> source = frontend::plain_text(building.source);
  if (!source) throw std::runtime_error("its source holds a NUL byte before its end");
  return frontend::resolve_includes(*source, folders, building.options,
                                    captured_target(building.device))
      .source;
}

std::uint64_t CaptureRecorder::answer(const capture::Building& building) {
  Program program{.test = {.options = lang::without_include_folders(building.options)},
                  .device = building.device,
                  .units = {programs_.size() + 1}};
  try {
    std::string source = resolved_source(building);
    const auto [known, is_new] = program_numbers_.try_emplace(
        building.device.extensions + '\n' + program.test.options + '\n' + source,
        programs_.size() + 1);
    if (!is_new) return known->second;
    program.test =
        cases::with_parsed_source(program.test, std::move(source), captured_target(program.device),
                                  frontend::Origin::foreign);
    if (const auto& rejection = program.test.rejection)
      program.problem = fmt::format("cldelta cannot parse line {} of its source: {}",
                                    rejection->line, rejection->message);
    save_build(program);
  } catch (const std::runtime_error& error) {
    program.problem = error.what();
  }
  programs_.push_back(std::move(program));
  return programs_.size();
}

std::uint64_t CaptureRecorder::answer(const capture::Linking& linking) {
  std::string key = "linked with " + linking.options + " from";
  for (const std::uint64_t input : linking.programs) {
    if (input - 1 >= programs_.size()) return 0;
    key += fmt::format(" {}", input);
  }
  if (linking.programs.empty()) return 0;
  const auto [known, is_new] = program_numbers_.try_emplace(key, programs_.size() + 1);
  if (!is_new) return known->second;

  Program program{.device = programs_[linking.programs[0] - 1].device};
  std::vector<cases::Case> units;
  for (const std::uint64_t input : linking.programs)
    for (const std::uint64_t unit : programs_[input - 1].units) {
      if (program.problem.empty()) program.problem = programs_[unit - 1].problem;
      program.units.push_back(unit);
      units.push_back(programs_[unit - 1].test);
    }
  try {
    if (program.problem.empty()) {
      program.test = linked_program(units, linking.options, captured_target(program.device));
      save_build(program);
    }
  } catch (const std::runtime_error& error) {
    program.problem = error.what();
  }
  programs_.push_back(std::move(program));
  return programs_.size();
}

std::uint64_t CaptureRecorder::answer(const capture::BinaryTaken& binary) {
  program_of_binary_[binary.digest] = binary.program;
  return 0;
}

std::uint64_t CaptureRecorder::answer(const capture::BinaryGiven& binary) const {
  const auto known = program_of_binary_.find(binary.digest);
  return known == program_of_binary_.end() ? 0 : known->second;
}

std::uint64_t CaptureRecorder::answer(const capture::Built& built) {
  if (built.program - 1 >= programs_.size()) return 0;
  Program& program = programs_[built.program - 1];
  if (built.refusal)
    program.refusal = oracle::first_error(*built.refusal);
  else
    program.has_built = true;
  return 0;
}

std::uint64_t CaptureRecorder::answer(const capture::Offer& offer) {
  const std::uint64_t number = ++capture_.launches;
  const auto passes = [](const auto& filters, auto matches) {
    return filters.empty() || std::any_of(filters.begin(), filters.end(), matches);
  };
  if (!passes(settings_.kernels,
              [&](const std::string& pattern) {
                return fnmatch(pattern.c_str(), offer.kernel.c_str(), 0) == 0;
              }) ||
      !passes(settings_.launches,
              [&](auto range) { return range.first <= number && number <= range.second; }))
    return 0;

  std::string reason = offer.obstacle;
  if (reason.empty())
    reason = offer.program - 1 < programs_.size() ? programs_[offer.program - 1].problem
                                                  : "its build was not seen";
  if (reason.empty() && offer.bytes > settings_.bytes_per_launch)
    reason = fmt::format("its buffers are larger than {} MiB; raise --max-mib",
                         settings_.bytes_per_launch >> 20);
  const std::uint64_t awaited = std::ranges::count_if(awaited_, [&](const auto& other) {
    return other.second.program == offer.program && other.second.kernel == offer.kernel;
  });
  if (reason.empty() && settings_.launches.empty() &&
      saved_of_kernel_[{offer.program, offer.kernel}] + awaited >= settings_.cases_per_kernel)
    reason =
        fmt::format("the limit is {} for each kernel; raise --limit, or pick one with --launch",
                    settings_.cases_per_kernel);
  if (reason.empty()) return awaited_.emplace(number, offer).first->first;
  note_uncaptured(offer.kernel, number, reason);
  return 0;
}

std::uint64_t CaptureRecorder::answer(capture::Snapshot& snapshot) {
  const std::string kernel = snapshot.launch.kernel;
  awaited_.erase(snapshot.number);
  try {
    if (!snapshot.obstacle.empty()) throw std::runtime_error(snapshot.obstacle);
    const std::size_t hash = hash_of_launch(snapshot);
    if (settings_.launches.empty() && launch_hashes_.contains(hash)) {
      ++capture_.repeats;
      return 0;
    }
    Program& program = programs_.at(snapshot.program - 1);
    cases::Case test = program.test;
    test.name = "its sizes";
    launch::Launch& launch = snapshot.launch;
    test.launch().kernel = kernel;
    if (launch.offset == std::vector<std::uint64_t>(launch.offset.size())) launch.offset.clear();
    fit_to_parameters(launch, test);
    cases::set_launch(test, std::move(launch));
    cases::check_sizes(test);
    if (settings_.as_sequence) {
      add_step(test, snapshot, captured_target(program.device));
      drop_build_file(program);
      return 1;
    }
    const std::string stem = fmt::format("{:04}-{:.100}", snapshot.number, kernel);
    cases::Recording recording = recording_on(snapshot.device);
    recording.launch = snapshot.number;
    capture_.cases.push_back({save(test, recording, stem), kernel, snapshot.number});
    // A launch that could not be waited for never returns, and must not hold its data for ever.
    constexpr std::size_t most_running = 16;
    if (running_.size() == most_running) running_.erase(running_.begin());
    running_.try_emplace(snapshot.number, std::move(test), std::move(recording), known_macros_);
    launch_hashes_.insert(hash);
    ++saved_of_kernel_[{snapshot.program, kernel}];
    drop_build_file(program);
    return 1;
  } catch (const std::runtime_error& error) {
    note_uncaptured(kernel, snapshot.number, error.what());
    return 0;
  }
}

std::string CaptureRecorder::answer(const capture::Probed& probed) {
  std::string bytes;
  if (const auto running = running_.find(probed.number); running != running_.end())
    if (const auto probe = running->second.next_probe(probed.output))
      launch::wire::Writer(bytes).put(*probe);
  return bytes;
}

std::uint64_t CaptureRecorder::answer(capture::Returned& returned) {
  sequence_.note_returned(returned);
  auto running = running_.extract(returned.number);
  if (!running) return 0;
  const auto saved = std::ranges::find(capture_.cases, returned.number, &CapturedCase::launch);
  try {
    cases::save_recording(std::move(running.mapped()).finish(std::move(returned)), saved->file);
    if (!settings_.keeps || settings_.keeps(*saved)) return 0;
    cases::remove_case(saved->file, process::OutputFiles());
    capture_.cases.erase(saved);
  } catch (const std::runtime_error& error) {
    note_uncaptured(saved->kernel, saved->launch, fmt::format("its results: {}", error.what()));
  }
  return 0;
}

void CaptureRecorder::save_build(Program& program) const {
  program.build_file = save(program.test, recording_on(program.device),
                            fmt::format("build-{}", programs_.size() + 1));
}

void CaptureRecorder::add_step(const cases::Case& launch, const capture::Snapshot& snapshot,
                               const lang::Target& target) {
  try {
    sequence_.add(launch, snapshot, target, settings_.bytes_per_launch);
  } catch (const std::runtime_error& error) {
    save_sequence(fmt::format("launch {} starts another case: {}", snapshot.number, error.what()));
    sequence_.add(launch, snapshot, target, settings_.bytes_per_launch);
  }
}

void CaptureRecorder::save_sequence(std::string ending) {
  if (sequence_.empty()) return;
  const std::vector<std::uint64_t> launches = sequence_.launches();
  const cases::Case test = std::exchange(sequence_, {}).to_case();
  const std::string& kernel = test.steps.front().kernel;
  try {
    const std::string path =
        unused_path(fmt::format("{:04}-to-{:04}", launches.front(), launches.back()));
    cases::save_case(test, path);
    capture_.cases.push_back({path, kernel, launches.front(), {}, launches, std::move(ending)});
  } catch (const std::runtime_error& error) {
    note_uncaptured(kernel, launches.front(), fmt::format("its sequence: {}", error.what()));
  }
}

std::string CaptureRecorder::unused_path(const std::string& stem) const {
  const std::filesystem::path folder = settings_.folder;
  // An earlier capture's cases stay.
  std::filesystem::path path = folder / (stem + ".cl");
  for (int copy = 2; exists(path); ++copy) path = folder / fmt::format("{}-{}.cl", stem, copy);
  return path;
}

std::string CaptureRecorder::save(const cases::Case& test, const cases::Recording& recording,
                                  const std::string& stem) const {
  std::string path = unused_path(stem);
  cases::save_case(test, path);
  cases::save_recording(recording, path);
  return path;
}

void CaptureRecorder::note_uncaptured(const std::string& kernel, std::uint64_t launch,
                                      const std::string& reason) {
  std::vector<Uncaptured>& list = capture_.uncaptured;
  const auto known = std::find_if(list.begin(), list.end(), [&](const Uncaptured& entry) {
    return entry.kernel == kernel && entry.reason == reason;
  });
  if (known == list.end())
    list.push_back({kernel, reason, launch, 1});
  else
    ++known->count;
}

void CaptureRecorder::drop_build_file(Program& program) {
  if (!program.build_file.empty()) std::filesystem::remove(std::exchange(program.build_file, {}));
}

Capture CaptureRecorder::finish(bool has_program_crashed) {
  save_sequence("");
  for (const auto& [number, offer] : awaited_)
    note_uncaptured(offer.kernel, number, "the program ended before its inputs were read");
  for (Program& program : programs_) {
    if (program.has_built && program.problem.empty() && !has_program_crashed)
      drop_build_file(program);
    if (!program.build_file.empty())
      capture_.cases.push_back({.file = program.build_file, .refusal = program.refusal});
  }
  return std::move(capture_);
}

}  // namespace cldelta::interop
