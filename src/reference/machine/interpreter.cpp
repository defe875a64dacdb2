#include "reference/machine/interpreter.h"

#include <algorithm>

#include "reference/checks/initialization.h"
#include "reference/checks/sequencing.h"
#include "reference/machine/ballots.h"
#include "reference/machine/queries.h"
#include "reference/values/rearranged.h"

namespace cldelta::reference {

bool Interpreter::run_stretch(WorkItem& item) {
  const Code& code = job_.code;
  const std::int64_t allowance = budget_.allowance(item);
  for (std::int64_t steps_left = allowance;;) {
    steps_left -= fast_paths_.run(item, steps_left);
    if (--steps_left < 0) break;
    const Instruction& in = code.instructions[item.next];
    if (pauses(in.op)) {
      budget_.spend(item, allowance - steps_left);
      return true;
    }
    ++item.next;
    perform({in, code.sites[in.site], item}, steps_left);
  }
  budget_.end_stretch(item, allowance, code.instructions[item.next].site);
  return false;
}

void Interpreter::perform(const ExecutionPoint& here, std::int64_t& steps_left) {
  const Code& code = job_.code;
  const auto& [in, site, item] = here;
  const Lane& a = here.lane(in.a);
  Lane& out = here.lane(in.out);
  switch (in.op) {
    case Op::rearrange_floats:
      if (!values::rearranged(static_cast<lang::BinaryOp>(in.detail), values::format_of(in.type), a,
                              here.lane(in.b), site.node->id, out))
        evaluator_.evaluate(here);
      break;
    case Op::settle: choices_.settle(here); break;
    case Op::call_builtin:
      evaluator_.call_builtin(here);
      steps_left -= std::int64_t{4} * code.builtins[in.extra].result_lanes;
      break;
    case Op::query:
      set_exact(out,
                canonical(in.type, answer_query(job_.geometry, item, static_cast<Query>(in.detail),
                                                choices_.pin(here, in.a, lang::Scalar::u32))));
      break;
    case Op::forget:
      std::fill_n(&out, in.detail, Lane{.certainty = Certainty::uninitialized});
      break;
    case Op::check_initialized:
    case Op::check_returned: report_unwritten_register(reporter_, here, job_.test.program); break;

    case Op::enter:
      out = memory_.begin_life(item.first_object + in.extra).lane();
      steps_left -= code.privates[in.extra].size / 64;
      break;
    case Op::leave: memory_.end_life(item.first_object + in.extra); break;
    case Op::advance: pointers_.advance(here); break;
    case Op::narrow:
    case Op::widen: pointers_.rebound(here); break;
    case Op::relate_pointers: pointers_.relate(here); break;
    case Op::expose_address: set_exact(out, canonical(in.type, addresses_.expose(here, a))); break;
    case Op::recover_pointer:
      out = addresses_.recover_pointer(choices_.pin(here, in.a, in.other));
      break;
    case Op::load: accesses_.load(here); break;
    case Op::store: accesses_.store(here); break;
    case Op::check_access: accesses_.locate(here, in.extra, AccessKind::read); break;
    case Op::copy:
    case Op::clear:
      accesses_.write_aggregate(here);
      steps_left -= site.extent / 32;
      break;
    case Op::blur: accesses_.blur(here); break;
    case Op::atomic: atomics_.perform(here); break;
    case Op::check_space: pointers_.check_space(here); break;
    case Op::fence: atomics_.fence(here); break;
    case Op::find_space: pointers_.find_space(here); break;
    case Op::image:
      images_.perform(here);
      steps_left -= 32;
      break;
    case Op::ballot: take_ballot_apart(here, job_, order_); break;
    case Op::print:
      prints_.print(here);
      steps_left -= 64;
      break;

    case Op::begin_operand: item.order.begin_operand(memory_.newest_life()); break;
    case Op::end_operands: check_operand_order(reporter_, here, memory_); break;
    case Op::begin_restrict:
      if (out.certainty == Certainty::pointer && memory_[Pointer::of(out).object].can_change())
        out = item.restrictions.begin(*site.node, Pointer::of(out)).lane();
      break;
    case Op::end_restrict: item.restrictions.end(*site.node); break;

    case Op::jump_if_zero:
    case Op::jump_if_nonzero:
      if (choices_.decide(here) == (in.op == Op::jump_if_nonzero)) item.next = in.extra;
      break;
    case Op::dispatch:
      item.next = code.switches[in.extra].target_of(choices_.pin(here, in.a, in.type));
      break;
    case Op::observe:
      tracer_.observe(here);
      ++steps_left;
      break;

    default: evaluator_.evaluate(here);
  }
}

}  // namespace cldelta::reference
