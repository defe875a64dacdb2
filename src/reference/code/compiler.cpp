#include "reference/code/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {

void refuse(const lang::Node& node, std::string_view what) {
  throw Refusal{Status::unsupported,
                fmt::format("line {}: the reference does not run {}", node.line, what)};
}

Code compile(const lang::Program& program, const lang::Layout& layout, const lang::Node& kernel,
             const CompileSettings& settings) {
  return Compiler(program, layout, settings).compile(kernel);
}

Compiler::Compiler(const lang::Program& program, const lang::Layout& layout,
                   const CompileSettings& settings)
    : program_(program), layout_(layout), index_(program), settings_(settings) {}

Code Compiler::compile(const Node& kernel) {
  rules_ = settings_.rules;
  for (const lang::NodePtr& declaration : program_.declarations) {
    if (declaration->is<lang::Pragma>()) apply_pragma(*declaration);
    if (declaration->is<lang::Function>()) function_rules_[declaration->id] = rules_;
  }

  std::vector<Registers> arguments;
  for (const lang::NodePtr& parameter : parameters_of(kernel)) {
    const Type& type = parameter->type;
    code_.arguments.push_back(fixed(type.lanes));
    arguments.push_back(run_of(code_.arguments.back(), type.lanes));
    code_.traits.cooperates |=
        type.is_pointer() && type.element->space == lang::AddressSpace::local;
  }
  invoke(kernel, arguments, kernel, false);
  emit({.op = Op::halt}, kernel);
  // Compiling one function can add others.
  for (std::size_t done = 0; done < functions_.size();) compile_function(*functions_[done++]);

  code_.initializer_entry = code_.instructions.size();
  compile_initializers();
  emit({.op = Op::halt}, kernel);
  resolve_labels();
  return std::move(code_);
}

const Compiler::Callee& Compiler::callee(const Node& function) {
  const auto [found, is_new] = callees_.try_emplace(function.id);
  Callee& callee = found->second;
  if (!is_new) return callee;
  if (!body_of(function).is<lang::Block>())
    refuse(function, fmt::format("{}(), which is declared and not defined", name_of(function)));
  if (functions_.size() == max_functions)
    throw Refusal{Status::limit, fmt::format("the kernel reaches more than the reference's limit "
                                             "of {} functions",
                                             max_functions)};
  callee.entry = new_label();
  for (const lang::NodePtr& parameter : parameters_of(function))
    callee.parameters.push_back(run_of(fixed(parameter->type.lanes), parameter->type.lanes));
  if (!function.type.is_void())
    callee.result = run_of(fixed(function.type.lanes), function.type.lanes);
  functions_.push_back(&function);
  return callee;
}

void Compiler::compile_function(const Node& function) {
  function_ = &function;
  analysis_ = analyze(function);
  next_temporary_ = static_cast<Register>(code_.frame_registers);
  rules_ = function_rules_.at(function.id);
  if (analysis_.has_labels)
    walk(function, [&](const Node& node) {
      if (node.is<lang::Block>()) find_goto_loops(node);
    });

  const Callee& self = callee(function);
  bind(self.entry);
  observe(function, {});
  open_scope(function);
  for (std::size_t i = 0; i < self.parameters.size(); ++i) {
    const Node& parameter = function.child(i);
    if (is_checked_restrict(parameter))
      emit({.op = Op::begin_restrict, .out = self.parameters[i][0]}, parameter);
    if (home(parameter).in_memory)
      store(variable_place(parameter), self.parameters[i], parameter, true);
  }
  statement(body_of(function));
  close_scope();
  if (!self.result.empty()) emit({.op = Op::forget, .detail = 1, .out = self.result[0]}, function);
  emit({.op = Op::return_}, function);
}

void Compiler::compile_initializers() {
  analysis_ = {};
  rules_ = settings_.rules;
  next_temporary_ = static_cast<Register>(code_.frame_registers);
  // An initializer can take the address of another static, which then joins the list.
  for (std::size_t done = 0; done < code_.statics.size();) {
    const Node& node = *code_.statics[done++].declaration;
    if (node.type.space == lang::AddressSpace::local) continue;
    const Place object = variable_place(node);
    if (node.is<lang::StringLiteral>())
      initialize(object, node);
    else if (node.children.empty())
      clear(object, node);
    else
      initialize(object, node.child(0));
  }
}

Register Compiler::fixed(std::size_t count) {
  code_.fixed_registers += count;
  return -static_cast<Register>(code_.fixed_registers);
}

Register Compiler::temporary(std::size_t count) {
  const Register first = next_temporary_;
  next_temporary_ += static_cast<Register>(count);
  code_.frame_registers = std::max<std::uint32_t>(code_.frame_registers, next_temporary_);
  return first;
}

Registers Compiler::run_of(Register first, std::size_t count) {
  Registers registers(count);
  std::iota(registers.begin(), registers.end(), first);
  return registers;
}

Register Compiler::constant(const Lane& lane) {
  return code_.constants.emplace_back(fixed(1), lane).first;
}

Register Compiler::constant(std::uint64_t bits) {
  const auto [found, is_new] = constants_.try_emplace(bits);
  if (is_new) {
    found->second = constant(exact_lane(bits));
    constant_bits_[found->second] = bits;
  }
  return found->second;
}

Site& Compiler::emit(Instruction instruction, const Node& node) {
  last_can_retarget_ = false;
  instruction.spare_bits = 64 - bit_width(instruction.type);
  instruction.site = code_.sites.size();
  code_.instructions.push_back(instruction);
  return code_.sites.emplace_back(
      Site{.node = &node, .rules = rules_, .sequence_depth = sequence_depth_});
}

Register Compiler::compute(Instruction instruction, const Node& node) {
  instruction.out = temporary();
  emit(instruction, node);
  last_can_retarget_ = true;
  return instruction.out;
}

void Compiler::move(const Registers& to, const Registers& from, const Node& node) {
  if (to.size() == 1 && last_can_retarget_ && code_.instructions.back().out == from[0]) {
    code_.instructions.back().out = to[0];
    last_can_retarget_ = false;
    return;
  }
  // As in `v = v.yx`.
  const bool overlap = to.size() > 1 && std::find_first_of(to.begin(), to.end(), from.begin(),
                                                           from.end()) != to.end();
  Registers source = from;
  if (overlap)
    for (Register& lane : source) lane = compute({.op = Op::move, .a = lane}, node);
  for (std::size_t i = 0; i < to.size(); ++i)
    emit({.op = Op::move, .out = to[i], .a = source[i]}, node);
}

Register Compiler::gather(const Registers& values, const Node& node) {
  if (values.empty()) return 0;
  if (values == run_of(values[0], values.size())) return values[0];
  const Register first = temporary(values.size());
  move(run_of(first, values.size()), values, node);
  return first;
}

Compiler::Label Compiler::new_label() {
  label_places_.push_back(0);
  return static_cast<Label>(label_places_.size() - 1);
}

void Compiler::bind(Label label) {
  label_places_[static_cast<std::size_t>(label)] = code_.instructions.size();
  last_can_retarget_ = false;
}

void Compiler::jump(Label label, const Node& node) {
  emit({.op = Op::jump, .extra = static_cast<std::uint32_t>(label)}, node);
}

void Compiler::resolve_labels() {
  for (Instruction& instruction : code_.instructions)
    if (instruction.op == Op::jump || instruction.op == Op::jump_if_zero ||
        instruction.op == Op::jump_if_nonzero || instruction.op == Op::call)
      instruction.extra = label_places_[instruction.extra];
}

void Compiler::observe(const Node& node, const Registers& values) {
  if (!settings_.trace) return;
  const std::uint32_t slot = code_.observed.size();
  code_.observed.push_back(&node);
  if (values.empty() || !node.type.is_numeric()) {
    emit({.op = Op::observe, .extra = slot}, node);
    return;
  }
  for (std::size_t lane = 0; lane < values.size(); ++lane)
    emit({.op = Op::observe,
          .type = node.type.scalar,
          .detail = static_cast<std::uint8_t>(lane),
          .a = values[lane],
          .extra = slot},
         node)
        .extent = values.size();
}

lang::Scalar Compiler::scalar_of(const Type& type) const {
  return type.is_numeric() ? type.scalar : size_type(program_).scalar;
}

std::uint32_t Compiler::size_of(const Type& type) const {
  return checked_object_size(layout_.size_of(type));
}

}  // namespace cldelta::reference
