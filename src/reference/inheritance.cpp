#include "reference/inheritance.h"

#include <algorithm>

#include "reference/memory/memory.h"
#include "reference/refusal.h"
#include "reference/state/job.h"

namespace cldelta::reference {
namespace {

bool outlives_launch(const ObjectPlan& plan) {
  return plan.type.space == lang::AddressSpace::global;
}

}  // namespace

void inherit_doubts(const Inheritance& inheritance, Run& run) {
  for (const Doubt& doubt : inheritance.doubts)
    if (std::ranges::count(run.doubts, doubt.message, &Doubt::message) == 0)
      run.doubts.push_back(doubt);
}

void inherit_variables(const Job& job, Memory& memory) {
  const Inheritance* inheritance = job.settings.inheritance.get();
  const std::vector<ObjectPlan>& statics = job.code.statics;
  for (std::uint32_t index = 0; inheritance && index < statics.size(); ++index) {
    if (!outlives_launch(statics[index])) continue;
    const lang::Node& variable = *statics[index].declaration;
    if (inheritance->are_variables_lost)
      refuse(variable, "a program-scope variable after a step that it could not run");
    const auto left = inheritance->variables.find(variable.id);
    if (left == inheritance->variables.end()) continue;
    memory[index].contents = left->second;
    change_inexact_values(memory[index].contents, [&](lang::Scalar, Lane lane) {
      if (lane.certainty != Certainty::pointer) return lane;
      const auto target = std::ranges::find(
          statics, lane.origin, [](const ObjectPlan& plan) { return plan.declaration->id; });
      if (target == statics.end())
        refuse(variable,
               "a pointer that an earlier step left, to memory that this kernel does "
               "not name");
      lane.origin = static_cast<lang::NodeId>(target - statics.begin());
      return lane;
    });
  }
}

Variables variables_in(const Job& job, const Memory& memory) {
  const std::vector<ObjectPlan>& statics = job.code.statics;
  Variables variables;
  for (std::uint32_t index = 0; index < statics.size(); ++index) {
    if (!outlives_launch(statics[index])) continue;
    Contents& contents = variables[statics[index].declaration->id] = memory[index].contents;
    change_inexact_values(contents, [&](lang::Scalar, const Lane& lane) {
      if (lane.certainty != Certainty::pointer) return lane;
      Pointer pointer = Pointer::of(lane);
      pointer.based_on = 0;
      Lane named = pointer.lane();
      const bool is_lasting = pointer.object < statics.size() &&
                              statics[pointer.object].type.space != lang::AddressSpace::local;
      named.origin = is_lasting ? statics[pointer.object].declaration->id : lang::NodeId::none;
      return named;
    });
  }
  return variables;
}

void change_inexact_values(Contents& contents,
                           const std::function<Lane(lang::Scalar, const Lane&)>& change) {
  for (std::uint32_t offset = 0; offset < contents.size();) {
    lang::Scalar type = lang::Scalar::u8;
    if (const auto part = contents.fragment_at(offset)) {
      // What is left of a value that was overwritten in part is changed byte by byte.
      if (offset + byte_size(part->type) <= contents.size() &&
          contents.load(offset, part->type).certainty == part->whole.certainty)
        type = part->type;
      contents.store(offset, type, change(type, contents.load(offset, type)));
    }
    offset += byte_size(type);
  }
}

}  // namespace cldelta::reference
