#include <fmt/core.h>

#include <bit>

#include "reference/code/compiler.h"

namespace cldelta::reference {
namespace {

template <class Value, std::size_t size>
Value look_up(const std::pair<std::string_view, Value> (&table)[size], std::string_view name,
              const lang::Node& call) {
  for (const auto& [key, value] : table)
    if (key == name) return value;
  refuse(call, call.as<lang::BuiltinCall>().name + "()");
}

}  // namespace

Registers Compiler::call(const Node& node, bool is_used) {
  return invoke(index_.at(node.as<lang::Call>().function), operands(node), node, is_used);
}

Registers Compiler::invoke(const Node& function, const std::vector<Registers>& arguments,
                           const Node& node, bool is_used) {
  const Callee& target = callee(function);
  last_can_retarget_ = false;
  for (std::size_t i = 0; i < target.parameters.size(); ++i)
    move(target.parameters[i], arguments[i], node);
  Registers result;
  if (function.type.is_record()) {
    result = {temporary_object(node, function.type).pointer};
    call_results_.push_back(code_.privates.size() - 1);
    emit({.op = Op::move, .out = target.result[0], .a = result[0]}, node);
  }
  const std::uint32_t loops = enclosing_loops();
  emit({.op = Op::call, .extra = static_cast<std::uint32_t>(target.entry)}, node).loops = loops;
  if (!is_used || target.result.empty()) return {};
  emit({.op = Op::check_returned, .out = target.result[0]}, node);
  if (!function.type.is_record())
    for (const Register lane : target.result)
      result.push_back(compute({.op = Op::move, .a = lane}, node));
  return result;
}

std::uint32_t Compiler::enclosing_loops() {
  if (loop_counters_.empty()) return 0;
  code_.loop_counters.push_back(loop_counters_);
  return code_.loop_counters.size() - 1;
}

Registers Compiler::builtin_call(const Node& node, bool is_used) {
  const std::string& name = node.as<lang::BuiltinCall>().name;
  const lang::Builtin* builtin = lang::find_builtin(name);
  if (!builtin) refuse(node, name + "()");
  const std::vector<Registers> arguments = operands(node);

  // What a builtin does to memory is sequenced like the body of any function.
  ++sequence_depth_;
  Registers result;
  switch (builtin->family) {
    case lang::Family::work_item: result = work_item_query(node, arguments); break;
    case lang::Family::vector_memory: result = vector_transfer(node, *builtin, arguments); break;
    case lang::Family::atomic: result = atomic(node, *builtin, arguments, is_used); break;
    case lang::Family::synchronization:
    case lang::Family::async_copy: result = collective(node, arguments); break;
    case lang::Family::print:
      result = {constant(unspecified_lane(0, Cause::open_result, node.id))};
      break;
    default: result = value_builtin(node, *builtin, arguments);
  }
  --sequence_depth_;
  return result;
}

Registers Compiler::value_builtin(const Node& node, const lang::Builtin& builtin,
                                  const std::vector<Registers>& arguments) {
  lang::Signature signature{.result = node.type};
  Registers inputs;
  std::optional<Place> second_result;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type& type = node.child(i).type;
    signature.parameters.push_back(type);
    if (type.is_pointer() && builtin.family == lang::Family::math)
      second_result = pointee(arguments[i][0], *type.element);
    else if (!type.is_numeric())
      refuse(node, builtin.name + "() on a pointer");
    else
      inputs.insert(inputs.end(), arguments[i].begin(), arguments[i].end());
  }
  ValueFunction function = node.type.is_numeric() ? bind_builtin(builtin, signature) : nullptr;
  if (!function) refuse(node, fmt::format("this overload of {}()", builtin.name));

  const std::uint32_t second_lanes = second_result ? second_result->type.lanes : 0;
  const Register first_input = gather(inputs, node);
  const Register first = temporary(node.type.lanes + second_lanes);
  emit({.op = Op::call_builtin,
        .out = first,
        .a = first_input,
        .extra = static_cast<std::uint32_t>(code_.builtins.size())},
       node);
  code_.builtins.push_back(
      {std::move(function), signature.parameters, node.type.lanes + second_lanes});
  if (second_result) store(*second_result, run_of(first + node.type.lanes, second_lanes), node);
  if (builtin.family == lang::Family::convert && node.type.is_scalar() && node.type.is_integral() &&
      node.child(0).type.is_floating())
    emit({.op = Op::settle, .type = node.type.scalar, .out = first}, node);
  return run_of(first, node.type.lanes);
}

Registers Compiler::work_item_query(const Node& node, const std::vector<Registers>& arguments) {
  static constexpr std::pair<std::string_view, Query> queries[] = {
      {"get_global_id", Query::global_id},
      {"get_local_id", Query::local_id},
      {"get_group_id", Query::group_id},
      {"get_global_size", Query::global_size},
      {"get_local_size", Query::local_size},
      {"get_enqueued_local_size", Query::local_size},
      {"get_num_groups", Query::group_count},
      {"get_global_offset", Query::global_offset},
      {"get_work_dim", Query::dimensions},
      {"get_global_linear_id", Query::global_linear_id},
      {"get_local_linear_id", Query::local_linear_id}};
  const Query query = look_up(queries, node.as<lang::BuiltinCall>().name, node);
  code_.traits.reads_grouping |= query == Query::local_id || query == Query::group_id ||
                                 query == Query::local_size || query == Query::group_count ||
                                 query == Query::local_linear_id;
  return {compute({.op = Op::query,
                   .type = node.type.scalar,
                   .detail = static_cast<std::uint8_t>(query),
                   .a = arguments.empty() ? constant(0) : arguments[0][0]},
                  node)};
}

Registers Compiler::vector_transfer(const Node& node, const lang::Builtin& builtin,
                                    const std::vector<Registers>& arguments) {
  const std::string_view name = builtin.stem;
  const Rounding rounding = builtin.rounding.value_or(Rounding::nearest_even);
  const bool loads = name.starts_with("vload");
  const bool is_aligned = name.ends_with("a_half");
  const bool converts = name.ends_with("_half");
  const std::size_t index = loads ? 0 : 1;
  const Type& data = loads ? node.type : node.child(0).type;
  const lang::Scalar element = converts ? lang::Scalar::f16 : data.scalar;
  const std::uint32_t stride =
      byte_size(element) * (is_aligned ? std::bit_ceil(unsigned{data.lanes}) : data.lanes);

  const Place memory{
      .type = numeric_type(element, data.lanes),
      .pointer = advance(arguments[index + 1][0], stride, node.child(index).type.scalar,
                         arguments[index][0], false, node),
      .alignment = is_aligned ? stride : byte_size(element),
      .may_alias = converts,
      .is_packed_vector = true};
  Registers lanes = loads ? load(memory, node) : arguments[0];
  if (converts)
    for (Register& lane : lanes)
      lane = compute({.op = loads ? Op::from_half : Op::to_half,
                      .other = data.scalar,
                      .detail = static_cast<std::uint8_t>(rounding),
                      .a = lane},
                     node);
  if (loads) return lanes;
  store(memory, lanes, node);
  // Libraries write an aligned 3-vector as they would a 4-vector.
  if (is_aligned && data.lanes == 3) blur(memory.pointer, {6, 2}, node);
  return {};
}

Registers Compiler::atomic(const Node& node, const lang::Builtin& builtin,
                           const std::vector<Registers>& arguments, bool is_used) {
  static constexpr std::pair<std::string_view, AtomicOp> operations[] = {
      {"add", AtomicOp::add},       {"inc", AtomicOp::add},
      {"sub", AtomicOp::subtract},  {"dec", AtomicOp::subtract},
      {"xchg", AtomicOp::exchange}, {"cmpxchg", AtomicOp::compare_exchange},
      {"min", AtomicOp::min},       {"max", AtomicOp::max},
      {"and", AtomicOp::bit_and},   {"or", AtomicOp::bit_or},
      {"xor", AtomicOp::bit_xor}};
  const AtomicOp op = look_up(operations, builtin.stem, node);
  code_.traits.has_atomics = true;
  code_.traits.has_global_atomics |= node.child(0).type.element->space != lang::AddressSpace::local;

  Registers values;
  for (std::size_t i = 1; i < arguments.size(); ++i) values.push_back(arguments[i][0]);
  if (values.empty()) values = {constant(1)};
  const Register result = compute({.op = Op::atomic,
                                   .type = node.type.scalar,
                                   .detail = static_cast<std::uint8_t>(op),
                                   .a = arguments[0][0],
                                   .b = gather(values, node)},
                                  node);
  Site& site = code_.sites.back();
  site.extent = site.alignment = byte_size(node.type.scalar);
  site.may_alias = true;
  site.is_discarded = !is_used;
  return {result};
}

Registers Compiler::collective(const Node& node, const std::vector<Registers>& arguments) {
  const std::string_view name = node.as<lang::BuiltinCall>().name;
  if (name.ends_with("mem_fence") || name == "prefetch") return {};
  Registers values;
  for (const Registers& argument : arguments) values.push_back(argument[0]);
  Instruction pause{.op = name.ends_with("barrier") ? Op::barrier : Op::wait};
  if (name.starts_with("async")) {
    // The stride belongs to the side in global memory.
    const Type& element = *node.child(0).type.element;
    const bool gathers = element.space == lang::AddressSpace::local;
    const Register one = constant(1);
    const Register stride = values.size() == 5 ? values[3] : one;
    values = {values[0],    values[1], values[2], gathers ? one : stride, gathers ? stride : one,
              values.back()};
    pause = {.op = Op::async_copy, .out = temporary()};
  }
  code_.traits.pauses = code_.traits.cooperates = true;
  pause.detail = values.size();
  pause.a = gather(values, node);
  const std::uint32_t loops = enclosing_loops();
  Site& site = emit(pause, node);
  site.loops = loops;
  if (pause.op != Op::async_copy) return {};
  site.extent = site.alignment = size_of(*node.child(0).type.element);
  site.may_alias = true;
  if (node.child(0).type.element->lanes == 3)
    site.padding = padding(*node.child(0).type.element, false);
  return {pause.out};
}

}  // namespace cldelta::reference
