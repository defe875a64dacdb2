#include "reference/checks/reporter.h"

#include <fmt/core.h>

#include <algorithm>

namespace cldelta::reference {
namespace {

std::string line_prefix(const lang::Node& node) {
  return node.line == 0 ? "" : fmt::format("line {}: ", node.line);
}

}  // namespace

void Reporter::fault(const ExecutionPoint& here, FaultKind kind, const std::string& what,
                     const Object* object, Harm harm) {
  const lang::Node& node = *here.site.node;
  if (kind == FaultKind::strict_aliasing && job_.has_may_alias)
    return doubt(here, fmt::format("the kernel {}, which may_alias perhaps allows", what));
  const auto& overlooked = job_.settings.overlooked;
  const bool is_overlooked =
      std::find(overlooked.begin(), overlooked.end(), kind) != overlooked.end();
  weighs_latest_ = job_.weighs_faults && !is_overlooked;
  if (weighs_latest_ && repeats_fault(here, kind)) {
    if (harm == Harm::certain) note_harm(node.id);
    return;
  }
  if (is_overlooked && has_overlooked(kind)) return;
  const std::string who = job_.geometry.describe(here.item.global_id);
  const bool is_of_a_value =
      kind == FaultKind::signed_overflow || kind == FaultKind::conversion_overflow;
  Fault found{.kind = kind,
              .node = node.id,
              .line = node.line,
              .work_item = here.item.global_id,
              .message = line_prefix(node) + (is_of_a_value ? fmt::format("{} in {}", what, who)
                                                            : fmt::format("{} {}", who, what)),
              .argument = object ? object->argument : std::nullopt,
              .is_harmless = weighs_latest_ && harm == Harm::if_used};
  if (!is_overlooked && !weighs_latest_) throw Fault(std::move(found));
  (is_overlooked ? run_.overlooked : run_.faults).push_back(std::move(found));
}

bool Reporter::repeats_fault(const ExecutionPoint& here, FaultKind kind) {
  const bool repeats = std::any_of(run_.faults.begin(), run_.faults.end(), [&](const Fault& other) {
    return other.node == here.site.node->id && other.kind == kind;
  });
  weighs_latest_ |= repeats;
  return repeats;
}

void Reporter::mark_harmful(Run& run, lang::NodeId fault) {
  for (Fault& noted : run.faults) noted.is_harmless = noted.is_harmless && noted.node != fault;
}

bool Reporter::has_overlooked(FaultKind kind) const {
  return std::ranges::count(run_.overlooked, kind, &Fault::kind) != 0;
}

bool Reporter::lacks_doubt_at(lang::NodeId node) const {
  constexpr std::size_t most_doubts = 8;
  return run_.doubts.size() < most_doubts &&
         std::ranges::count(run_.doubts, node, &Doubt::node) == 0;
}

void Reporter::absorb(const Reporter& later) {
  for (const Doubt& doubt : later.run_.doubts)
    if (lacks_doubt_at(doubt.node)) run_.doubts.push_back(doubt);
  for (const Fault& fault : later.run_.overlooked)
    if (!has_overlooked(fault.kind)) run_.overlooked.push_back(fault);
}

void Reporter::doubt(const ExecutionPoint& here, std::string_view what) {
  const lang::Node& node = *here.site.node;
  if (!lacks_doubt_at(node.id)) return;
  run_.doubts.push_back({Doubt::Reach::validity, node.id,
                         fmt::format("{}{} ({}{})", line_prefix(node), what,
                                     job_.geometry.describe(here.item.global_id),
                                     is_replay_ ? ", on a path that a device may take" : "")});
}

std::string describe_object(const Object& object) {
  const lang::Node& declaration = *object.declaration;
  if (is_named(declaration) && !declaration.is<lang::Function>())
    return fmt::format("`{}`", name_of(declaration));
  return declaration.is<lang::StringLiteral>() ? "a string" : "a temporary";
}

std::string describe_place(const Code& code, std::uint32_t site) {
  const std::uint32_t line = code.sites[site].node->line;
  return line == 0 ? "" : fmt::format(" on line {}", line);
}

std::string_view verb_of(AccessKind kind) {
  return kind == AccessKind::write ? "writes" : modifies(kind) ? "atomically updates" : "reads";
}

std::string describe_bytes(std::int64_t offset, std::uint32_t size) {
  if (size == 1) return fmt::format("byte {}", offset);
  return fmt::format("bytes {} to {}", offset, offset + size - 1);
}

std::string describe_access(const MemoryAccess& access) {
  if (const launch::Image* image = access.object.image) {
    const GlobalId at =
        coordinates(access.pointer.offset / access.size, {image->width, image->height, 1});
    return fmt::format("{} pixel ({}, {}{}) of {}", verb_of(access.kind), at[0], at[1],
                       image->depth > 1 ? fmt::format(", {}", at[2]) : "",
                       describe_object(access.object));
  }
  return fmt::format("{} {} of {}", verb_of(access.kind),
                     describe_bytes(access.pointer.offset, access.size),
                     describe_object(access.object));
}

}  // namespace cldelta::reference
