#include "reference/code/builtin_calls.h"

#include <fmt/core.h>

#include <bit>

#include "reference/code/atomic_calls.h"
#include "reference/code/expressions.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

Query query_of(const lang::Builtin& builtin, const lang::Node& call) {
  using enum lang::Operation;
  switch (builtin.operation) {
    case get_global_id: return Query::global_id;
    case get_local_id: return Query::local_id;
    case get_group_id: return Query::group_id;
    case get_global_size: return Query::global_size;
    case get_local_size: return Query::local_size;
    case get_enqueued_local_size: return Query::enqueued_local_size;
    case get_sub_group_size: return Query::sub_group_size;
    case get_max_sub_group_size: return Query::max_sub_group_size;
    case get_num_sub_groups: return Query::sub_group_count;
    case get_enqueued_num_sub_groups: return Query::enqueued_sub_group_count;
    case get_sub_group_id: return Query::sub_group_id;
    case get_sub_group_local_id: return Query::sub_group_local_id;
    case get_num_groups: return Query::group_count;
    case get_global_offset: return Query::global_offset;
    case get_work_dim: return Query::dimensions;
    case get_global_linear_id: return Query::global_linear_id;
    case get_local_linear_id: return Query::local_linear_id;
    default: refuse(call, builtin.name + "()");
  }
}

Registers compile_value_builtin(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                                const std::vector<Registers>& arguments) {
  lang::Signature signature{.result = node.type};
  Registers inputs;
  std::optional<Place> second_result;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const lang::Type& type = node.child(i).type;
    signature.parameters.push_back(type);
    if (type.is_pointer() && builtin.family == lang::Family::math)
      second_result = pointee(cx.sizes, arguments[i][0], *type.element);
    else if (!type.is_numeric())
      refuse(node, builtin.name + "() on a pointer");
    else
      inputs.insert(inputs.end(), arguments[i].begin(), arguments[i].end());
  }
  ValueFunction function = node.type.is_numeric() ? bind_builtin(builtin, signature) : nullptr;
  if (!function) refuse(node, fmt::format("this overload of {}()", builtin.name));

  const std::uint32_t second_lanes = second_result ? second_result->type.lanes : 0;
  const Register first_input = cx.emitter.gather(inputs, node);
  const Register first = cx.emitter.temporary(node.type.lanes + second_lanes);
  cx.emitter.emit({.op = Op::call_builtin,
                   .out = first,
                   .a = first_input,
                   .extra = static_cast<std::uint32_t>(cx.emitter.code().builtins.size())},
                  node);
  const bool is_plain =
      (builtin.operation == lang::Operation::mad || builtin.operation == lang::Operation::fma) &&
      has_plain_floats(node.type.scalar, cx.emitter.rules());
  cx.emitter.code().builtins.push_back(
      {std::move(function), signature.parameters, node.type.lanes + second_lanes,
       is_plain ? std::optional(builtin.operation) : std::nullopt});
  if (second_result)
    cx.memory.store(*second_result, run_of(first + node.type.lanes, second_lanes), node);
  if (builtin.family == lang::Family::convert && node.type.is_scalar() && node.type.is_integral() &&
      node.child(0).type.is_floating())
    cx.emitter.emit({.op = Op::settle, .type = node.type.scalar, .out = first}, node);
  return run_of(first, node.type.lanes);
}

Registers compile_query(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                        const std::vector<Registers>& arguments) {
  const Query query = query_of(builtin, node);
  cx.emitter.code().traits.reads_grouping |=
      query == Query::local_id || query == Query::group_id || query == Query::local_size ||
      query == Query::group_count || query >= Query::local_linear_id;
  return {cx.emitter.compute({.op = Op::query,
                              .type = node.type.scalar,
                              .detail = static_cast<std::uint8_t>(query),
                              .a = arguments.empty() ? cx.emitter.constant(0) : arguments[0][0]},
                             node)};
}

Registers compile_vector_transfer(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                                  const std::vector<Registers>& arguments) {
  const lang::Operation what = builtin.operation;
  const Rounding rounding = builtin.rounding.value_or(Rounding::nearest_even);
  const bool loads = is_vector_load(what);
  const bool is_aligned = is_vector_aligned(what);
  const bool converts = what != lang::Operation::vload && what != lang::Operation::vstore;
  const std::size_t index = loads ? 0 : 1;
  const lang::Type& data = loads ? node.type : node.child(0).type;
  const lang::Scalar element = converts ? lang::Scalar::f16 : data.scalar;
  const std::uint32_t stride = byte_size(element) * stride_of(builtin);

  const Place memory{.type = numeric_type(element, data.lanes),
                     .pointer = cx.operators.advance(arguments[index + 1][0], stride,
                                                     node.child(index).type.scalar,
                                                     arguments[index][0], false, node),
                     .alignment = is_aligned ? stride : byte_size(element),
                     .is_by_builtin = converts,
                     .copies = cx.analysis.byte_copies.contains(node.id),
                     .is_packed_vector = true};
  Registers lanes = loads ? cx.memory.load(memory, node) : arguments[0];
  if (converts)
    for (Register& lane : lanes)
      lane = cx.emitter.compute({.op = loads ? Op::from_half : Op::to_half,
                                 .other = data.scalar,
                                 .detail = static_cast<std::uint8_t>(rounding),
                                 .a = lane},
                                node);
  if (loads) return lanes;
  cx.memory.store(memory, lanes, node);
  // Libraries write an aligned 3-vector as they would a 4-vector.
  if (is_aligned && data.lanes == 3) cx.memory.blur(memory.pointer, {6, 2}, node);
  return {};
}

/// Emits an instruction that runs a LibraryCall, and returns the registers of its result.
Registers emit_library_call(Context& cx, Op op, const lang::Node& node,
                            const lang::Builtin& builtin, const std::vector<Registers>& arguments) {
  std::vector<LibraryCall>& calls = cx.emitter.code().calls;
  const std::size_t lanes = node.type.is_void() ? 0 : node.type.lanes;
  calls.push_back({&builtin, arguments, run_of(cx.emitter.temporary(lanes), lanes)});
  cx.emitter.emit({.op = op, .extra = static_cast<std::uint32_t>(calls.size() - 1)}, node);
  return calls.back().result;
}

Registers compile_group_function(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                                 const std::vector<Registers>& arguments) {
  if (builtin.party == lang::Party::work_item)
    return emit_library_call(cx, Op::ballot, node, builtin, arguments);
  if (!node.children.empty() && node.child(0).type.is_image())
    refuse(node, builtin.name + "() on an image");
  cx.emitter.code().traits.pauses = cx.emitter.code().traits.cooperates = true;
  const std::uint32_t loops = cx.loops.enclosing();
  Registers result = emit_library_call(
      cx, builtin.party == lang::Party::work_group ? Op::collective : Op::sub_group_collective,
      node, builtin, arguments);
  cx.emitter.last_site().loops = loops;
  cx.emitter.last_site().is_by_builtin = true;
  return result;
}

Registers compile_image_call(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                             const std::vector<Registers>& arguments) {
  // Mipmaps and multi-sample images have overloads of the same names.
  const bool has_sampler = arguments.size() > 1 && node.child(1).type.is_sampler();
  const std::size_t expected = builtin.operation == lang::Operation::write_image  ? 3
                               : builtin.operation == lang::Operation::read_image ? 2 + has_sampler
                                                                                  : 1;
  if (!node.child(0).type.is_image() || arguments.size() != expected)
    refuse(node, fmt::format("this overload of {}()", builtin.name));
  return emit_library_call(cx, Op::image, node, builtin, arguments);
}

/// Emits an instruction at which the work-item waits for its group.
Site& emit_pause(Context& cx, Instruction pause, const Registers& values, const lang::Node& node) {
  cx.emitter.code().traits.pauses = cx.emitter.code().traits.cooperates = true;
  pause.detail = values.size();
  pause.a = cx.emitter.gather(values, node);
  const std::uint32_t loops = cx.loops.enclosing();
  Site& site = cx.emitter.emit(pause, node);
  site.loops = loops;
  return site;
}

/// Returns the copy's event.
Register compile_async_copy(Context& cx, const lang::Node& node, const Registers& values,
                            bool is_strided) {
  // The stride belongs to the side in global memory.
  const lang::Type& element = *node.child(0).type.element;
  const bool gathers = element.space == lang::AddressSpace::local;
  const Register one = cx.emitter.constant(1);
  const Register stride = is_strided ? values[3] : one;
  const Register event = cx.emitter.temporary();
  Site& site =
      emit_pause(cx, {.op = Op::async_copy, .type = cx.sizes.scalar_of(element), .out = event},
                 {values[0], values[1], values[2], gathers ? one : stride, gathers ? stride : one,
                  values.back()},
                 node);
  site.extent = site.alignment = cx.sizes.size_of(element);
  site.is_by_builtin = true;
  if (element.lanes == 3) site.padding = cx.memory.padding(element, false);
  return event;
}

Registers compile_synchronization(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                                  const std::vector<Registers>& arguments) {
  using enum lang::Operation;
  Registers values;
  for (const Registers& argument : arguments) values.push_back(argument[0]);
  switch (builtin.operation) {
    case mem_fence:
    case read_mem_fence:
    case write_mem_fence:
    case atomic_work_item_fence:
      cx.emitter.code().traits.synchronizes = true;
      return emit_library_call(cx, Op::fence, node, builtin, arguments);
    case prefetch: return {};
    case barrier:
    case sub_group_barrier: {
      const bool is_of_group = builtin.operation == barrier;
      if (values.size() == 1)
        values.push_back(cx.emitter.constant(static_cast<std::uint64_t>(
            is_of_group ? MemoryScope::work_group : MemoryScope::sub_group)));
      else
        cx.emitter.code().traits.synchronizes = true;
      emit_pause(cx, {.op = is_of_group ? Op::barrier : Op::sub_group_barrier}, values, node);
      return {};
    }
    case wait_group_events: emit_pause(cx, {.op = Op::wait}, values, node); return {};
    case async_work_group_copy: return {compile_async_copy(cx, node, values, false)};
    case async_work_group_strided_copy: return {compile_async_copy(cx, node, values, true)};
    default: refuse(node, builtin.name + "()");
  }
}

}  // namespace

Registers compile_builtin_call(Context& cx, const lang::Node& node, bool is_used) {
  const std::string& name = node.as<lang::BuiltinCall>().name;
  const lang::Builtin* builtin = lang::find_builtin(name);
  if (!builtin) refuse(node, name + "()");
  const std::vector<Registers> arguments = compile_operands(cx, node);

  cx.emitter.code().traits.uses_sub_groups |= builtin->uses_sub_groups;
  cx.emitter.code().traits.reads_grouping |= builtin->uses_sub_groups;
  // What a builtin does to memory is sequenced like the body of any function.
  cx.emitter.begin_sequenced();
  Registers result;
  switch (builtin->family) {
    case lang::Family::work_item: result = compile_query(cx, node, *builtin, arguments); break;
    case lang::Family::vector_memory:
      result = compile_vector_transfer(cx, node, *builtin, arguments);
      break;
    case lang::Family::atomic:
    case lang::Family::atomic_object:
      result = compile_atomic_call(cx, node, *builtin, arguments, is_used);
      break;
    case lang::Family::synchronization:
    case lang::Family::async_copy:
      result = compile_synchronization(cx, node, *builtin, arguments);
      break;
    case lang::Family::address_space:
      result = emit_library_call(cx, Op::find_space, node, *builtin, arguments);
      break;
    case lang::Family::image: result = compile_image_call(cx, node, *builtin, arguments); break;
    case lang::Family::collective:
      result = compile_group_function(cx, node, *builtin, arguments);
      break;
    case lang::Family::print:
      cx.emitter.code().traits.prints = true;
      result = emit_library_call(cx, Op::print, node, *builtin, arguments);
      break;
    default: result = compile_value_builtin(cx, node, *builtin, arguments);
  }
  cx.emitter.end_sequenced();
  return result;
}

}  // namespace cldelta::reference
