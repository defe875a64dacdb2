#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "case/sequence.h"
#include "reference/allowed.h"
#include "reference/explain.h"
#include "reference/judge.h"

namespace cldelta::reference {
namespace {

using AllowedKind = cases::Allowed::Kind;

/// Every cell of the results that the case's [expect] rejects.
std::vector<Difference> unexpected_cells(const cases::Case& test, const cases::Results& actual) {
  std::map<std::uint32_t, std::multiset<std::uint64_t>> unclaimed;
  for (const cases::Expectation& expectation : test.expectations)
    for (const cases::Allowed& allowed : expectation.cells)
      if (allowed.kind == AllowedKind::unordered) unclaimed[allowed.group].insert(allowed.nominal);

  std::vector<Difference> differences;
  for (const cases::Expectation& expectation : test.expectations) {
    const cases::Shape shape = cases::shape_of(test, expectation.buffer);
    for (std::uint64_t cell = 0; cell < expectation.cells.size(); ++cell) {
      const cases::Allowed& allowed = expectation.cells[cell];
      const lang::Slot slot = shape.slot(cell);
      const std::uint64_t bits = cases::read_scalar(actual[expectation.buffer], slot);
      const bool is_expected = allowed.kind == AllowedKind::unordered
                                   ? !unclaimed[allowed.group].extract(bits).empty()
                                   : accepts(slot.scalar, allowed, bits);
      if (!is_expected)
        differences.push_back({expectation.buffer, cell, slot.scalar, allowed, bits});
    }
  }
  return differences;
}

/// Without a run, every cell of [expect] counts as an output.
void measure(const cases::Case& test, const cases::Expectation& expectation,
             const launch::Bytes& actual, Judgement& judgement) {
  const cases::Shape shape = cases::shape_of(test, expectation.buffer);
  judgement.cells += expectation.cells.size();
  judgement.outputs += expectation.cells.size();
  for (std::uint64_t cell = 0; cell < expectation.cells.size(); ++cell) {
    const cases::Allowed& allowed = expectation.cells[cell];
    if (allowed.kind == AllowedKind::any) continue;
    ++judgement.judged;
    const lang::Slot slot = shape.slot(cell);
    if (is_float(slot.scalar) && allowed.kind <= AllowedKind::range)
      judgement.largest_ulp_error =
          std::max(judgement.largest_ulp_error,
                   ulp_error(slot.scalar, cases::read_scalar(actual, slot), allowed.nominal));
  }
}

/// The lane, widened to all that the tolerance allows.
Lane with_tolerance(const std::optional<Tolerance>& tolerance, lang::Scalar type,
                    const Lane& lane) {
  const auto range = tolerated_range(type, lane.bits, tolerance);
  if (!range) return lane;
  return either(type, lane,
                {.bits = lane.bits,
                 .certainty = Certainty::float_range,
                 .low = range->low,
                 .high = range->high});
}

/// Whether a parameter lets the kernel write only by casting a qualifier away, if at all.
bool is_for_reading(const lang::Type& parameter) {
  if (parameter.is_image()) return parameter.image_access == lang::ImageAccess::read_only;
  return parameter.element->is_const || parameter.element->space == lang::AddressSpace::constant;
}

/// The counters each of whose tickets stands in exactly one cell.
std::set<std::uint64_t> counters_stored_whole(const Outputs& outputs) {
  std::map<std::uint64_t, std::vector<std::uint64_t>> stored;
  for (const cases::BufferId id : outputs.buffers.ids())
    for (Cell cell{id, 0}; !outputs.counters.empty() && outputs.buffers[id] &&
                           cell.index < outputs.buffers[id]->whole_cells();
         ++cell.index)
      if (const Lane lane = outputs.nominal(cell); lane.certainty == Certainty::ticket)
        stored[lane.low].push_back(lane.bits);
  std::set<std::uint64_t> whole;
  for (const auto& [counter, tickets] : stored)
    if (tickets.size() == outputs.counters[counter].tickets &&
        std::set(tickets.begin(), tickets.end()).size() == tickets.size())
      whole.insert(counter);
  return whole;
}

}  // namespace

Judgement judge_by_expectations(const cases::Case& test, const cases::Results& actual,
                                const std::optional<Tolerance>& tolerance) {
  Judgement judgement{.differences = unexpected_cells(test, actual)};
  for (const cases::Expectation& expectation : test.expectations)
    measure(test, expectation, actual[expectation.buffer], judgement);
  std::vector<Difference>& differences = judgement.differences;
  if (differences.empty()) return judgement;
  const auto is_tolerated = [&](const Difference& difference) {
    const auto range = tolerated_range(difference.scalar, difference.expected.nominal, tolerance);
    return range && difference.expected.kind != AllowedKind::nan &&
           accepts(difference.scalar, *range, difference.actual);
  };
  const bool is_wrong = !std::all_of(differences.begin(), differences.end(), is_tolerated);
  if (is_wrong) std::erase_if(differences, is_tolerated);
  judgement.agreement = is_wrong ? Agreement::wrong : Agreement::permitted;
  judgement.differing_cells = differences.size();
  differences.resize(std::min(differences.size(), max_differences));
  judgement.message = is_wrong ? describe_difference(test, differences.front(), nullptr)
                               : explain_tolerated(test, differences.front());
  return judgement;
}

std::optional<std::string> contradiction(const cases::Case& test, const Run& run) {
  if (run.results.empty()) return std::nullopt;
  // [expect] may hold what some device gave, so it is judged as a device's result would be.
  const std::vector<Difference> differences = unexpected_cells(test, run.results);
  if (differences.empty()) return std::nullopt;
  cases::Results claimed = run.results;
  std::map<cases::BufferId, cases::Shape> shapes;
  for (const Difference& difference : differences) {
    const auto [shape, is_new] = shapes.try_emplace(difference.buffer);
    if (is_new) shape->second = cases::shape_of(test, difference.buffer);
    const cases::Allowed& expected = difference.expected;
    std::uint64_t bits = expected.nominal;
    if (!accepts(difference.scalar, expected, bits))
      bits = expected.kind == AllowedKind::nan ? canonical(difference.scalar, UINT64_MAX)
                                               : expected.low;
    cases::write_scalar(claimed[difference.buffer], shape->second.slot(difference.cell), bits);
  }
  const Judgement judgement = judge(test, run, claimed);
  if (judgement.agreement == Agreement::equal || judgement.agreement == Agreement::permitted ||
      judgement.is_implausible)
    return std::nullopt;
  const Difference& first = judgement.differences.front();
  return fmt::format("[expect] has {} for {}, but the reference computes {}",
                     cases::format_scalar(first.scalar, first.actual),
                     name_of_cell(test, {first.buffer, first.cell}),
                     describe(first.scalar, first.expected));
}

std::vector<cases::Expectation> expectations_of(const cases::Case& test, const Run& run) {
  if (!run.outputs) return {};
  const Outputs& outputs = *run.outputs;
  std::map<Cell, Lane> forked;
  for (const Alternatives& unit : outputs.alternatives)
    for (const std::vector<Lane>& path : unit.paths)
      for (std::size_t i = 0; i < unit.cells.size(); ++i) {
        const lang::Scalar type = outputs.slot(unit.cells[i]).scalar;
        const Lane lane = with_tolerance(outputs.tolerance, type, outputs.widened(type, path[i]));
        const auto [kept, is_new] = forked.try_emplace(unit.cells[i], lane);
        if (!is_new) kept->second = either(type, kept->second, lane);
      }
  const std::set<std::uint64_t> whole_counters = counters_stored_whole(outputs);

  std::vector<cases::Expectation> expectations;
  for (const cases::BufferId id : outputs.buffers.ids()) {
    if (!outputs.buffers[id] || outputs.buffers[id]->whole_cells() == 0) continue;
    if (!run.usage[id].written && is_for_reading(cases::parameter_of(test, id).type)) continue;
    cases::Expectation& expectation = expectations.emplace_back(cases::Expectation{id});
    for (Cell cell{id, 0}; cell.index < outputs.buffers[id]->whole_cells(); ++cell.index) {
      const lang::Scalar type = outputs.slot(cell).scalar;
      const auto merged = forked.find(cell);
      const Lane lane = merged != forked.end() ? merged->second : outputs.nominal(cell);
      if (lane.certainty == Certainty::ticket && whole_counters.contains(lane.low))
        expectation.cells.push_back({.kind = AllowedKind::unordered,
                                     .group = static_cast<std::uint32_t>(lane.low),
                                     .nominal = lane.bits});
      else
        expectation.cells.push_back(
            to_allowed(type, with_tolerance(outputs.tolerance, type, outputs.widened(type, lane))));
    }
  }
  return expectations;
}

}  // namespace cldelta::reference
