#include "reference/code/calls.h"

#include "reference/code/statements.h"

namespace cldelta::reference {

Registers compile_call(Context& cx, const lang::Node& function,
                       const std::vector<Registers>& arguments, const lang::Node& node,
                       bool is_used) {
  const Callee& target = cx.functions.callee(function);
  cx.emitter.keep_last_result();
  for (std::size_t i = 0; i < target.parameters.size(); ++i)
    cx.emitter.move(target.parameters[i], arguments[i], node);
  Registers result;
  if (function.type.is_record()) {
    result = {cx.scopes.temporary_object(node, function.type, Scopes::Lifetime::statement).pointer};
    cx.emitter.emit({.op = Op::move, .out = target.result[0], .a = result[0]}, node);
  }
  const std::uint32_t loops = cx.loops.enclosing();
  cx.emitter.emit({.op = Op::call, .extra = static_cast<std::uint32_t>(target.entry)}, node).loops =
      loops;
  if (!is_used || target.result.empty()) return {};
  cx.emitter.emit({.op = Op::check_returned, .out = target.result[0]}, node);
  if (!function.type.is_record())
    for (const Register lane : target.result)
      result.push_back(cx.emitter.compute({.op = Op::move, .a = lane}, node));
  return result;
}

void compile_function_body(Context& cx) {
  const lang::Node& function = *cx.function;
  if (cx.analysis.has_labels)
    walk(function, [&](const lang::Node& node) {
      if (node.is<lang::Block>()) cx.loops.find_goto_loops(node);
    });

  const Callee& self = cx.functions.callee(function);
  cx.emitter.bind(self.entry);
  cx.emitter.observe(function, {});
  cx.scopes.open(function);
  for (std::size_t i = 0; i < self.parameters.size(); ++i) {
    const lang::Node& parameter = function.child(i);
    if (cx.scopes.is_checked_restrict(parameter))
      cx.emitter.emit({.op = Op::begin_restrict, .out = self.parameters[i][0]}, parameter);
    if (const Place home = cx.scopes.place_of(parameter); !home.in_registers())
      cx.memory.store(home, self.parameters[i], parameter, true);
  }
  compile_statement(cx, body_of(function));
  cx.scopes.close();
  if (!self.result.empty())
    cx.emitter.emit({.op = Op::forget, .detail = 1, .out = self.result[0]}, function);
  cx.emitter.emit({.op = Op::return_}, function);
}

}  // namespace cldelta::reference
