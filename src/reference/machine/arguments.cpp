#include "reference/machine/arguments.h"

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "reference/inheritance.h"
#include "reference/limits.h"
#include "reference/machine/sampling.h"

namespace cldelta::reference {
namespace {

/// What every device gives a buffer: the size of long16.
constexpr std::uint32_t buffer_alignment = 128;

std::optional<std::uint32_t> object_for(const Job& job, Memory& memory, BoundArguments& bound,
                                        std::uint32_t argument) {
  const cases::Argument& given = job.test.launch().arguments[argument];
  const lang::Node& parameter = job.kernel.child(argument);
  std::uint32_t index = 0;
  if (const auto* shared = std::get_if<cases::SharedBuffer>(&given))
    return object_for(job, memory, bound, cases::owner_of(job.test, shared->buffer));
  if (const auto* own = std::get_if<cases::OwnBuffer>(&given)) {
    const cases::BufferId id = own->buffer;
    const cases::NamedBuffer& buffer = job.test.buffers[id];
    if (bound.buffer_objects[id]) return bound.buffer_objects[id];
    checked_object_size(buffer.bytes().size());
    index = memory.add(parameter, lang::AddressSpace::global, initial_contents(job, id),
                       buffer_alignment);
    bound.buffer_objects[id] = index;
    memory[index].can_race = false;
    memory[index].buffer = id;
    memory[index].image = buffer.image();
  } else if (const auto* local = std::get_if<launch::LocalBuffer>(&given)) {
    const lang::Type& type = parameter.type;
    index = memory.add(parameter, lang::AddressSpace::local, uninitialized_contents(local->size),
                       job.layout.alignment_of(type.is_pointer() ? *type.element : type));
  } else if (const auto* value = std::get_if<launch::Value>(&given)) {
    index =
        memory.add(parameter, lang::AddressSpace::private_, {value->bytes, true}, buffer_alignment);
  } else {
    return std::nullopt;
  }
  memory[index].argument = argument;
  return index;
}

Lane bind_memory(const Job& job, Memory& memory, BoundArguments& bound, std::uint32_t argument) {
  const std::optional<std::uint32_t> index = object_for(job, memory, bound, argument);
  if (!index) {
    const auto* sampler = std::get_if<launch::Sampler>(&job.test.launch().arguments[argument]);
    return exact_lane(sampler ? SamplerBits::of(*sampler).bits : 0);
  }
  const lang::Node& parameter = job.kernel.child(argument);
  Pointer pointer{.object = *index};
  Object& object = memory[pointer.object];
  pointer.end = object.contents.size();
  if (parameter.type.is_pointer()) {
    const lang::Type& target = *parameter.type.element;
    const bool is_const = target.is_const || target.space == lang::AddressSpace::constant;
    object.is_restricted |= parameter.type.is_restrict;
    object.can_race |= !is_const || job.code.traits.drops_const;
  }
  object.can_race |=
      parameter.type.is_image() && parameter.type.image_access != lang::ImageAccess::read_only;
  const auto* alias = std::get_if<cases::SharedBuffer>(&job.test.launch().arguments[argument]);
  if (alias && alias->size != 0) {
    pointer.offset = pointer.begin = std::min<std::uint64_t>(alias->offset, pointer.end);
    pointer.end = std::min<std::uint64_t>(alias->offset + alias->size, pointer.end);
  }
  return pointer.lane();
}

}  // namespace

Contents initial_contents(const cases::NamedBuffer& buffer) {
  return {buffer.bytes(), buffer.image() || std::get<launch::Buffer>(buffer.contents).initialized};
}

Contents initial_contents(const Job& job, cases::BufferId buffer) {
  const auto& inheritance = job.settings.inheritance;
  return inheritance ? inheritance->buffers[buffer] : initial_contents(job.test.buffers[buffer]);
}

BoundArguments bind_arguments(const Job& job, Memory& memory) {
  const std::vector<cases::Argument>& arguments = job.test.launch().arguments;
  BoundArguments bound;
  bound.buffer_objects = cases::ByBuffer<std::optional<std::uint32_t>>(job.test.buffers.size());
  for (std::uint32_t i = 0; i < arguments.size(); ++i) {
    const lang::Type& type = job.kernel.child(i).type;
    const auto* value = std::get_if<launch::Value>(&arguments[i]);
    if (!value || !type.is_numeric()) {
      bound.registers.emplace_back(job.code.arguments[i], bind_memory(job, memory, bound, i));
      continue;
    }
    for (unsigned lane = 0; lane < type.lanes; ++lane)
      bound.registers.emplace_back(
          job.code.arguments[i] + lane,
          exact_lane(
              cases::read_scalar(value->bytes, {lane * byte_size(type.scalar), type.scalar})));
  }
  return bound;
}

}  // namespace cldelta::reference
