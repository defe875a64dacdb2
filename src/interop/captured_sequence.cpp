#include "interop/captured_sequence.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "case/arguments.h"
#include "case/sequence.h"
#include "interop/linked_source.h"

namespace cldelta::interop {
namespace {

/// With a few dozen arguments each, these still fit in a case file.
constexpr std::size_t most_captured_steps = 10'000;

bool holds(const launch::Argument& returned, const cases::NamedBuffer& found) {
  if (const auto* image = std::get_if<launch::Image>(&returned))
    return found.image() && *found.image() == *image;
  const auto* before = std::get_if<launch::Buffer>(&returned);
  const auto* now = std::get_if<launch::Buffer>(&found.contents);
  return before && now && now->initialized && before->bytes == now->bytes;
}

}  // namespace

std::optional<cases::BufferId> CapturedSequence::continued(const capture::MemoryObject& object,
                                                           const cases::NamedBuffer& found) const {
  const auto known = tracked_.find(object.handle);
  if (known == tracked_.end() || !known->second.returned || !holds(*known->second.returned, found))
    return std::nullopt;
  // The host may have initialized bytes to just what they happened to hold.
  const auto* first =
      std::get_if<launch::Buffer>(&sequence_.buffers[known->second.buffer].contents);
  if (object.host_had_access && first && !first->initialized) return std::nullopt;
  return known->second.buffer;
}

void CapturedSequence::add_program(const cases::Case& launch, std::uint64_t number,
                                   const lang::Target& target) {
  if (std::ranges::count(program_numbers_, number) > 0) return;
  std::vector<cases::Case> programs = programs_;
  programs.push_back(cases::program_of(launch));
  if (options_of_all({programs.front()}) != options_of_all({programs.back()}))
    throw std::runtime_error("its program has other build options");
  cases::Case joined = programs.back();
  try {
    if (programs.size() > 1) joined = linked_program(programs, "", target);
  } catch (const std::runtime_error&) {
    throw std::runtime_error("its program and the earlier ones do not make one source");
  }
  joined.buffers = std::move(sequence_.buffers);
  joined.steps = std::move(sequence_.steps);
  sequence_ = std::move(joined);
  programs_ = std::move(programs);
  program_numbers_.push_back(number);
}

void CapturedSequence::add(const cases::Case& launch, const capture::Snapshot& snapshot,
                           const lang::Target& target, std::uint64_t most_bytes) {
  if (launches_.size() == most_captured_steps)
    throw std::runtime_error(
        fmt::format("a captured case has at most {} steps", most_captured_steps));
  cases::ByBuffer<std::optional<cases::BufferId>> shared;
  std::uint64_t bytes = bytes_;
  for (const cases::BufferId own : launch.buffers.ids()) {
    shared.add(continued(snapshot.objects.at(cases::owner_of(launch, own)), launch.buffers[own]));
    if (!shared[own]) bytes += launch.buffers[own].bytes().size();
  }
  if (!empty() && bytes > most_bytes)
    throw std::runtime_error(
        fmt::format("the buffers would be larger than {} MiB; raise --max-mib", most_bytes >> 20));
  add_program(launch, snapshot.program, target);

  for (const cases::BufferId own : launch.buffers.ids()) {
    if (!shared[own]) shared[own] = cases::add_buffer(sequence_, launch.buffers[own]);
    const std::uint32_t argument = cases::owner_of(launch, own);
    tracked_[snapshot.objects[argument].handle] = {*shared[own], snapshot.number, argument};
  }
  for (cases::Argument& argument : sequence_.steps.emplace_back(launch.launch()).arguments)
    if (const auto* own = std::get_if<cases::OwnBuffer>(&argument))
      argument = cases::SharedBuffer{*shared[own->buffer]};
    else if (auto* part = std::get_if<cases::SharedBuffer>(&argument))
      part->buffer = *shared[part->buffer];
  launches_.push_back(snapshot.number);
  bytes_ = bytes;
}

void CapturedSequence::note_returned(const capture::Returned& returned) {
  // With a doubt, the bytes may hold more than the launch wrote.
  if (!returned.doubt.empty()) return;
  for (auto& [handle, tracked] : tracked_)
    if (tracked.launch == returned.number && tracked.argument < returned.arguments.size())
      tracked.returned = returned.arguments[tracked.argument];
}

cases::Case CapturedSequence::to_case() && { return cases::tidied(std::move(sequence_)); }

}  // namespace cldelta::interop
