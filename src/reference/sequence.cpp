#include "reference/sequence.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "reference/inheritance.h"
#include "reference/judge.h"
#include "reference/machine/arguments.h"
#include "reference/outputs.h"
#include "reference/values/operations.h"

namespace cldelta::reference {
namespace {

/// The value as another launch finds it: no operation fuses with one of an earlier launch, and a
/// ticket is just a number.
Lane as_left_behind(const Outputs& outputs, lang::Scalar type, const Lane& lane) {
  if (lane.certainty == Certainty::pointer) return lane;
  return outputs.widened(type, lane.is_certain() ? exact_lane(lane.bits) : lane);
}

/// What the run allows in one of its buffers, on any path.
Contents left_in(const Run& run, cases::BufferId id) {
  const Outputs& outputs = *run.outputs;
  const OutputBuffer& buffer = *outputs.buffers[id];
  Contents contents = buffer.contents;
  if (!run.usage[id].written) return contents;
  change_inexact_values(contents, [&](lang::Scalar type, const Lane& lane) {
    return lane.certainty == Certainty::pointer
               ? unspecified_lane(lane.bits, Cause::address, lang::NodeId::none)
               : as_left_behind(outputs, type, lane);
  });
  // A store may flush a subnormal, or lose the sign of a zero.
  for (std::uint64_t cell = 0; cell < buffer.whole_cells(); ++cell)
    if (const lang::Slot slot = buffer.shape.slot(cell);
        is_float(slot.scalar) && contents.is_exact(slot.offset, slot.scalar) &&
        buffer.log.last_writer(slot.offset))
      contents.store(slot.offset, slot.scalar,
                     outputs.widened(slot.scalar, contents.load(slot.offset, slot.scalar)));

  for (const Alternatives& unit : outputs.alternatives)
    for (std::size_t at = 0; at < unit.cells.size(); ++at) {
      if (unit.cells[at].buffer != id) continue;
      const lang::Slot slot = outputs.slot(unit.cells[at]);
      Lane any_path = as_left_behind(outputs, slot.scalar, unit.paths.front()[at]);
      for (const std::vector<Lane>& path : unit.paths)
        any_path = either(slot.scalar, any_path, as_left_behind(outputs, slot.scalar, path[at]));
      if (!any_path.is_certain() && any_path.cause == Cause::none) {
        any_path.cause = unit.first_fork.value.cause;
        any_path.origin = unit.first_fork.value.origin;
      }
      contents.store(slot.offset, slot.scalar, any_path);
    }
  return contents;
}

/// The device's bytes, of which those are uninitialized that are so in `known`.
Contents observed(const launch::Bytes& returned, const Contents& known) {
  constexpr lang::Scalar byte = lang::Scalar::u8;
  Contents contents(returned, true);
  for (std::uint32_t at = 0; at < contents.size(); ++at)
    if (!known.is_exact(at, byte) && known.load(at, byte).certainty == Certainty::uninitialized)
      contents.store(at, byte, {.bits = returned[at], .certainty = Certainty::uninitialized});
  return contents;
}

void add_usage(Usage& whole, const Usage& part, std::uint64_t offset) {
  if (part.end == 0) return;
  whole = {whole.end == 0 ? offset + part.begin : std::min(whole.begin, offset + part.begin),
           std::max(whole.end, offset + part.end), whole.read || part.read,
           whole.written || part.written};
}

Fault in_step(Fault fault, const cases::Case& sequence, std::size_t step) {
  fault.step = step;
  fault.message = fmt::format("{}, {}", cases::step_label(sequence, step), fault.message);
  return fault;
}

/// Steps print one after another. To take them for more work-items allows that, and more.
void add_printout(cases::Printout& all, const cases::Printout& more) {
  all.work_items.insert(all.work_items.end(), more.work_items.begin(), more.work_items.end());
  all.has_open_lines |= more.has_open_lines;
  if (all.obstacle.empty()) all.obstacle = more.obstacle;
}

/// Adds to the sequence's run what holds whether or not the step's ended.
void add_step(Run& whole, const Run& run, const cases::Case& sequence, std::size_t step) {
  whole.status = run.status;
  if (run.fault) whole.fault = in_step(*run.fault, sequence, step);
  for (const Fault& fault : run.faults) whole.faults.push_back(in_step(fault, sequence, step));
  for (const Fault& fault : run.overlooked)
    if (std::ranges::count(whole.overlooked, fault.kind, &Fault::kind) == 0)
      whole.overlooked.push_back(in_step(fault, sequence, step));
  if (!run.reason.empty())
    whole.reason = fmt::format("{}, in {}", run.reason, cases::step_label(sequence, step));
  whole.doubts = run.doubts;
  whole.steps += run.steps;
  whole.longest_work_item = std::max(whole.longest_work_item, run.longest_work_item);
  whole.forks += run.forks;
  if (run.sub_groups) whole.sub_groups = run.sub_groups;
  add_printout(whole.printout, run.printout);
  whole.of_steps.push_back({run.chosen_local_size});
}

}  // namespace

SequenceState::SequenceState(const cases::Case& sequence)
    : sequence_(sequence), all_(std::make_unique<Inheritance>()), usage_(sequence.buffers.size()) {
  for (const cases::NamedBuffer& buffer : sequence.buffers)
    all_->buffers.add(initial_contents(buffer));
}

SequenceState::~SequenceState() = default;

SequenceState::Next SequenceState::next() const {
  Next next{cases::lone_step(sequence_, next_), next_};
  Inheritance inheritance{{}, all_->variables, all_->are_variables_lost, all_->doubts};
  for (const cases::BufferId id : next.parts.ids()) {
    const cases::SharedBuffer& part = next.parts[id];
    cases::NamedBuffer& buffer = next.test.buffers[id];
    Contents contents(std::move(buffer.bytes()), true);
    contents.copy(0, all_->buffers[part.buffer], part.offset, contents.size());
    buffer.bytes() = contents.bytes();
    if (auto* plain = std::get_if<launch::Buffer>(&buffer.contents))
      plain->initialized |= usage_[part.buffer].written;
    inheritance.buffers.add(std::move(contents));
  }
  next.inheritance = std::make_shared<const Inheritance>(std::move(inheritance));
  return next;
}

void SequenceState::take_variables_and_doubts(const Run& run) {
  all_->doubts = run.doubts;
  for (const auto& [declaration, contents] : run.outputs->variables)
    change_inexact_values(all_->variables[declaration] = contents,
                          [&](lang::Scalar type, const Lane& lane) {
                            return as_left_behind(*run.outputs, type, lane);
                          });
}

void SequenceState::advance(const Next& done, const Run& run) {
  assert(run.status == Status::ran);
  take_variables_and_doubts(run);
  for (const cases::BufferId id : done.parts.ids()) {
    const cases::SharedBuffer& part = done.parts[id];
    add_usage(usage_[part.buffer], run.usage[id], part.offset);
    if (!run.usage[id].written) continue;
    const Contents left = left_in(run, id);
    all_->buffers[part.buffer].copy(part.offset, left, 0, left.size());
  }
  ++next_;
}

void SequenceState::advance(const Next& done, const Run& run, const cases::Results& returned) {
  const bool has_run = run.status == Status::ran;
  if (has_run) {
    take_variables_and_doubts(run);
  } else if (!std::exchange(all_->are_variables_lost, true)) {
    all_->doubts.push_back({Doubt::Reach::validity,
                            {},
                            fmt::format("the reference could not run {}, which may be at fault",
                                        cases::step_label(sequence_, next_))});
  }
  for (const cases::BufferId id : done.parts.ids()) {
    const cases::SharedBuffer& part = done.parts[id];
    const Contents left =
        has_run ? observed(returned[id], left_in(run, id)) : Contents(returned[id], true);
    all_->buffers[part.buffer].copy(part.offset, left, 0, left.size());
    usage_[part.buffer].written |= !has_run || run.usage[id].written;
  }
  ++next_;
}

bool SequenceState::run_up_to(std::size_t step, Settings settings) {
  while (next_ < step) {
    const Next now = next();
    settings.inheritance = now.inheritance;
    const Run one = run(now.test, settings);
    if (one.status != Status::ran) return false;
    advance(now, one);
  }
  return true;
}

cases::ByBuffer<cases::NamedBuffer> SequenceState::buffers() const {
  cases::ByBuffer<cases::NamedBuffer> buffers = sequence_.buffers;
  for (const cases::BufferId id : buffers.ids()) {
    buffers[id].bytes() = all_->buffers[id].bytes();
    if (auto* plain = std::get_if<launch::Buffer>(&buffers[id].contents))
      plain->initialized |= usage_[id].written;
  }
  return buffers;
}

Run run_sequence(const cases::Case& sequence, const Settings& settings) {
  SequenceState state(sequence);
  Settings of_step = settings;
  of_step.trace = false;
  Run whole;
  auto outputs = std::make_shared<Outputs>();
  for (std::size_t step = 0; step < sequence.steps.size(); ++step) {
    const SequenceState::Next next = state.next();
    of_step.inheritance = next.inheritance;
    const Run one = run(next.test, of_step);
    add_step(whole, one, sequence, step);
    if (one.status != Status::ran) break;
    const Judgement own = judge(next.test, one, one.results);
    whole.of_steps.back().outputs = own.outputs;
    whole.of_steps.back().judged = own.judged;
    outputs->rules = one.outputs->rules;
    state.advance(next, one);
  }
  whole.usage = state.usage_;
  if (whole.status != Status::ran) return whole;

  outputs->tolerance = settings.tolerance;
  for (const cases::BufferId id : sequence.buffers.ids()) {
    Contents& contents = state.all_->buffers[id];
    whole.results.add(contents.bytes());
    AccessLog no_accesses(contents.size());
    outputs->buffers.add(
        OutputBuffer{cases::shape_of(sequence, id), std::move(contents), std::move(no_accesses)});
  }
  whole.outputs = std::move(outputs);
  return whole;
}

}  // namespace cldelta::reference
