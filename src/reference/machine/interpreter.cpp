#include "reference/machine/interpreter.h"

#include "reference/checks/initialization.h"
#include "reference/checks/sequencing.h"
#include "reference/machine/ballots.h"
#include "reference/machine/plain_floats.h"
#include "reference/machine/queries.h"
#include "reference/values/rearranged.h"

namespace cldelta::reference {
namespace {

inline bool both_exact(const Lane& a, const Lane& b) {
  return (static_cast<unsigned>(a.certainty) | static_cast<unsigned>(b.certainty)) == 0;
}

inline std::int64_t as_signed(const Lane& lane) { return static_cast<std::int64_t>(lane.bits); }

inline bool fits_signed(std::int64_t value, unsigned spare_bits) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(value) << spare_bits) >> spare_bits ==
         value;
}

}  // namespace

// A fast path ends in `continue`; one that does not apply breaks out to the evaluator.
bool Interpreter::run_stretch(WorkItem& item) {
  const Code& code = job_.code;
  const Site* const sites = code.sites.data();
  const Instruction* const instructions = code.instructions.data();
  const Instruction* next = instructions + item.next;
  Lane* const registers = item.registers;
  const std::int64_t allowance = budget_.allowance(item);

  for (std::int64_t steps_left = allowance; --steps_left >= 0;) {
    const Instruction& in = *next++;
    const Lane& a = registers[in.a];
    const Lane& b = registers[in.b];
    Lane& out = registers[in.out];
    const auto here = [&] { return ExecutionPoint{in, sites[in.site], item}; };
    std::int64_t wide = 0;
    switch (in.op) {
      case Op::add_signed:
        if (!both_exact(a, b) || __builtin_add_overflow(as_signed(a), as_signed(b), &wide) ||
            !fits_signed(wide, in.spare_bits))
          break;
        set_exact(out, wide);
        continue;
      case Op::subtract_signed:
        if (!both_exact(a, b) || __builtin_sub_overflow(as_signed(a), as_signed(b), &wide) ||
            !fits_signed(wide, in.spare_bits))
          break;
        set_exact(out, wide);
        continue;
      case Op::multiply_signed:
        if (!both_exact(a, b) || __builtin_mul_overflow(as_signed(a), as_signed(b), &wide) ||
            !fits_signed(wide, in.spare_bits))
          break;
        set_exact(out, wide);
        continue;
      case Op::add_unsigned:
        if (!both_exact(a, b)) break;
        set_exact(out, (a.bits + b.bits) & UINT64_MAX >> in.spare_bits);
        continue;
      case Op::subtract_unsigned:
        if (!both_exact(a, b)) break;
        set_exact(out, (a.bits - b.bits) & UINT64_MAX >> in.spare_bits);
        continue;
      case Op::multiply_unsigned:
        if (!both_exact(a, b)) break;
        set_exact(out, (a.bits * b.bits) & UINT64_MAX >> in.spare_bits);
        continue;
      case Op::divide_or_remainder: {
        if (!both_exact(a, b) || as_signed(b) <= 0) break;
        const bool divides = static_cast<lang::BinaryOp>(in.detail) == lang::BinaryOp::divide;
        if (is_signed(in.type))
          set_exact(out, divides ? as_signed(a) / as_signed(b) : as_signed(a) % as_signed(b));
        else
          set_exact(out, divides ? a.bits / b.bits : a.bits % b.bits);
        continue;
      }
      case Op::bit_and:
        if (!both_exact(a, b)) break;
        set_exact(out, a.bits & b.bits);
        continue;
      case Op::bit_or:
        if (!both_exact(a, b)) break;
        set_exact(out, a.bits | b.bits);
        continue;
      case Op::bit_xor:
        if (!both_exact(a, b)) break;
        set_exact(out, a.bits ^ b.bits);
        continue;
      case Op::shift_left:
        if (!both_exact(a, b)) break;
        set_exact(out, canonical(in.type, a.bits << (b.bits & (63 - in.spare_bits))));
        continue;
      case Op::shift_right: {
        if (!both_exact(a, b)) break;
        const unsigned count = b.bits & (63 - in.spare_bits);
        set_exact(out, is_signed(in.type) ? static_cast<std::uint64_t>(as_signed(a) >> count)
                                          : a.bits >> count);
        continue;
      }
      case Op::less_signed:
        if (!both_exact(a, b)) break;
        set_exact(out, as_signed(a) < as_signed(b));
        continue;
      case Op::less_unsigned:
        if (!both_exact(a, b)) break;
        set_exact(out, a.bits < b.bits);
        continue;
      case Op::less_equal_signed:
        if (!both_exact(a, b)) break;
        set_exact(out, as_signed(a) <= as_signed(b));
        continue;
      case Op::less_equal_unsigned:
        if (!both_exact(a, b)) break;
        set_exact(out, a.bits <= b.bits);
        continue;
      case Op::equal:
        if (!both_exact(a, b)) break;
        set_exact(out, a.bits == b.bits);
        continue;
      case Op::not_equal:
        if (!both_exact(a, b)) break;
        set_exact(out, a.bits != b.bits);
        continue;
      case Op::add_float:
      case Op::subtract_float: {
        const Site& site = sites[in.site];
        if (!plain_floats::add(a, b, in.op == Op::add_float ? 1 : -1, site.fusing, site.node->id,
                               out))
          break;
        continue;
      }
      case Op::multiply_float:
        if (!plain_floats::multiply(a, b, sites[in.site].node->id, out)) break;
        continue;
      case Op::rearrange_floats:
        if (!values::rearranged(static_cast<lang::BinaryOp>(in.detail), values::format_of(in.type),
                                a, b, sites[in.site].node->id, out))
          break;
        continue;
      case Op::cast_integer:
        if (a.certainty != Certainty::exact) break;
        set_exact(out, canonical(in.type, a.bits));
        continue;
      case Op::binary:
      case Op::unary:
      case Op::cast:
      case Op::select:
      case Op::from_half:
      case Op::to_half: break;

      case Op::move:
        if (a.certainty == Certainty::exact)
          set_exact(out, a.bits);
        else
          out = a;
        continue;
      case Op::settle:
        if (!out.is_certain()) choices_.settle(here());
        continue;
      case Op::call_builtin:
        evaluator_.call_builtin(here());
        steps_left -= std::int64_t{4} * code.builtins[in.extra].result_lanes;
        continue;
      case Op::query:
        set_exact(out, canonical(in.type,
                                 answer_query(job_.geometry, item, static_cast<Query>(in.detail),
                                              a.is_certain() ? a.bits
                                                             : choices_.pin(here(), in.a,
                                                                            lang::Scalar::u32))));
        continue;
      case Op::forget:
        for (int i = 0; i < in.detail; ++i)
          registers[in.out + i].certainty = Certainty::uninitialized;
        continue;
      case Op::check_initialized:
      case Op::check_returned:
        if (out.certainty == Certainty::uninitialized) [[unlikely]]
          report_unwritten_register(reporter_, here(), job_.test.program);
        continue;

      case Op::enter:
        out = memory_.begin_life(item.first_object + in.extra).lane();
        steps_left -= code.privates[in.extra].size / 64;
        continue;
      case Op::leave: memory_.end_life(item.first_object + in.extra); continue;
      case Op::advance: {
        // Small enough not to overflow, and inside the bounds.
        const auto offset = static_cast<std::int64_t>(a.bits + b.bits * in.extra);
        if (a.certainty != Certainty::pointer || b.certainty != Certainty::exact || in.detail ||
            b.bits >> 31 != 0 || offset > Pointer::of(a).end) {
          pointers_.advance(here());
          continue;
        }
        out = a;
        out.bits = offset;
        continue;
      }
      case Op::narrow:
      case Op::widen: pointers_.rebound(here()); continue;
      case Op::relate_pointers: pointers_.relate(here()); continue;
      case Op::expose_address:
        set_exact(out, canonical(in.type, addresses_.expose(here(), a)));
        continue;
      case Op::recover_pointer:
        out = addresses_.recover_pointer(choices_.pin(here(), in.a, in.other));
        continue;
      case Op::load: accesses_.load(here()); continue;
      case Op::store: accesses_.store(here()); continue;
      case Op::check_access: accesses_.locate(here(), in.extra, AccessKind::read); continue;
      case Op::copy:
      case Op::clear:
        accesses_.write_aggregate(here());
        steps_left -= sites[in.site].extent / 32;
        continue;
      case Op::blur: accesses_.blur(here()); continue;
      case Op::atomic: atomics_.perform(here()); continue;
      case Op::check_space: pointers_.check_space(here()); continue;
      case Op::fence: atomics_.fence(here()); continue;
      case Op::find_space: pointers_.find_space(here()); continue;
      case Op::image:
        images_.perform(here());
        steps_left -= 32;
        continue;
      case Op::ballot: take_ballot_apart(here(), job_, order_); continue;
      case Op::print:
        prints_.print(here());
        steps_left -= 64;
        continue;

      case Op::begin_operand: item.order.begin_operand(memory_.newest_life()); continue;
      case Op::end_operands: check_operand_order(reporter_, here(), memory_); continue;
      case Op::begin_restrict:
        if (out.certainty == Certainty::pointer)
          out = item.restrictions.begin(*sites[in.site].node, Pointer::of(out)).lane();
        continue;
      case Op::end_restrict: item.restrictions.end(*sites[in.site].node); continue;

      case Op::jump: next = instructions + in.extra; continue;
      case Op::jump_if_zero:
        if (a.is_certain() ? a.bits == 0 : !choices_.decide(here())) next = instructions + in.extra;
        continue;
      case Op::jump_if_nonzero:
        if (a.is_certain() ? a.bits != 0 : choices_.decide(here())) next = instructions + in.extra;
        continue;
      case Op::dispatch:
        next =
            instructions + code.switches[in.extra].target_of(choices_.pin(here(), in.a, in.type));
        continue;
      case Op::call:
        item.calls.push_back(&in - instructions);
        next = instructions + in.extra;
        continue;
      case Op::return_:
        next = instructions + item.calls.back() + 1;
        item.calls.pop_back();
        continue;
      case Op::observe:
        tracer_.observe(here());
        ++steps_left;
        continue;

      case Op::barrier:
      case Op::async_copy:
      case Op::wait:
      case Op::collective:
      case Op::sub_group_barrier:
      case Op::sub_group_collective:
      case Op::halt:
        item.next = &in - instructions;
        budget_.spend(item, allowance - steps_left);
        return true;
    }
    evaluator_.evaluate(here());
  }
  item.next = next - instructions;
  budget_.end_stretch(item, allowance, next->site);
  return false;
}

}  // namespace cldelta::reference
