#include <fmt/core.h>

#include <algorithm>

#include "reference/allowed.h"
#include "reference/limits.h"
#include "reference/machine/machine.h"
#include "reference/machine/plain_floats.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

/// Leaves `low` and `high`, which mean nothing in an exact lane, unwritten.
inline void set_exact(Lane& lane, std::uint64_t bits) {
  lane.bits = bits;
  lane.certainty = Certainty::exact;
  lane.cause = Cause::none;
  lane.may_be_nan = false;
  lane.origin = lang::NodeId::none;
}

inline bool both_exact(const Lane& a, const Lane& b) {
  return (static_cast<unsigned>(a.certainty) | static_cast<unsigned>(b.certainty)) == 0;
}

inline std::int64_t as_signed(const Lane& lane) { return static_cast<std::int64_t>(lane.bits); }

inline bool fits_signed(std::int64_t value, unsigned spare_bits) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(value) << spare_bits) >> spare_bits ==
         value;
}

}  // namespace

Machine::Location Machine::locate(const Instruction& instruction, Pointer pointer,
                                  std::uint32_t size, AccessKind kind) {
  const Site& site = site_of(instruction);
  Object& object = objects_[pointer.object];
  const bool is_aligned = ((pointer.offset | object.alignment) & (site.alignment - 1)) == 0;
  if (!pointer.covers(size) || pointer.life != object.life || !is_aligned ||
      (modifies(kind) && object.is_read_only && !site.initializes)) [[unlikely]] {
    if (report_bad_access(instruction, pointer, size, kind)) return {};
  }
  const auto offset = static_cast<std::uint32_t>(pointer.offset);
  if (object.space != lang::AddressSpace::private_ && !site.initializes && size != 0) {
    Usage& usage = object.usage;
    usage.begin = std::min<std::uint64_t>(usage.begin, offset);
    usage.end = std::max<std::uint64_t>(usage.end, offset + size);
    usage.read |= kind != AccessKind::write;
    usage.written |= modifies(kind);
    if (object.can_race) check_race(instruction, object, {offset, size}, kind);
  }
  if (checks_aliasing_ || writes_ || item_->order.is_watching() ||
      item_->restrictions.is_watching() || !transfers_.empty())
    watch(instruction, pointer, size, kind);
  return {&object, offset};
}

Machine::Location Machine::locate(const Instruction& instruction, Register address,
                                  std::uint32_t displacement, AccessKind kind) {
  if (lane(address).certainty != Certainty::pointer) [[unlikely]] {
    report_bad_address(instruction, lane(address), kind);
    return {};
  }
  Pointer pointer = Pointer::of(lane(address));
  pointer.offset += displacement;
  return locate(instruction, pointer, site_of(instruction).extent, kind);
}

void Machine::load(const Instruction& instruction) {
  const Site& site = site_of(instruction);
  // The ledger follows whole words, so a narrower read races with an atomic like any other.
  const bool may_race_atomics = site.is_volatile && byte_size(instruction.type) >= 4;
  Location at = locate(instruction, instruction.a, instruction.extra,
                       may_race_atomics ? AccessKind::volatile_read : AccessKind::read);
  for (int i = 0; i < instruction.detail; ++i, at.offset += byte_size(instruction.type)) {
    if (!(site.lane_mask >> i & 1)) continue;
    Lane& out = lane(instruction.out + i);
    if (at.object && !site.is_pointer && !site.is_volatile &&
        instruction.type != lang::Scalar::boolean &&
        at.object->contents.is_exact(at.offset, instruction.type)) [[likely]]
      set_exact(out, at.object->contents.nominal(at.offset, instruction.type));
    else
      out = load_lane(instruction, at);
  }
}

void Machine::store(const Instruction& instruction) {
  const Location at = locate(instruction, instruction.a, instruction.extra, AccessKind::write);
  if (!at.object) return;
  const unsigned mask = site_of(instruction).lane_mask;
  for (int i = 0; i < instruction.detail; ++i)
    if (mask >> i & 1)
      at.object->contents.store(at.offset + i * byte_size(instruction.type), instruction.type,
                                lane(instruction.b + i));
}

void Machine::observe(const Instruction& instruction) {
  const auto& only = job_.settings.traced_work_item;
  if (route_ || (only && *only != item_->global_id)) return;
  Observation& seen = observations_[instruction.extra];
  seen.count += instruction.detail == 0;
  const std::uint32_t lanes = site_of(instruction).extent;
  if (lanes == 0) return;
  const Lane& value = lane(instruction.a);
  if (seen.first.empty()) {
    seen.first.resize(lanes);
    seen.last.resize(lanes);
    seen.lowest = seen.highest = value.bits;
  }
  if (seen.count == 1) seen.first[instruction.detail] = value.bits;
  seen.last[instruction.detail] = value.bits;
  seen.varied |= seen.first[instruction.detail] != value.bits;
  seen.uncertain |= !value.is_certain();
  const std::uint64_t key = order_key(instruction.type, value.bits);
  if (key < order_key(instruction.type, seen.lowest)) seen.lowest = value.bits;
  if (key > order_key(instruction.type, seen.highest)) seen.highest = value.bits;
}

// A fast path ends in `continue`; one that does not apply breaks out to evaluate().
void Machine::resume(WorkItem& item) {
  item_ = &item;
  global_accessor_.work_item = local_accessor_.work_item = item.number;
  const Instruction* const instructions = code_.instructions.data();
  const Instruction* next = instructions + item.next;
  Lane* const registers = item.registers;
  const std::uint64_t left_in_all = step_limit_ - std::min(steps_, step_limit_);
  const std::uint64_t left_for_item =
      max_work_item_steps - std::min(item.steps, max_work_item_steps);
  const auto allowance = static_cast<std::int64_t>(std::min(left_in_all, left_for_item));

  for (std::int64_t steps_left = allowance; --steps_left >= 0;) {
    const Instruction& in = *next++;
    const Lane& a = registers[in.a];
    const Lane& b = registers[in.b];
    Lane& out = registers[in.out];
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
        const Site& site = site_of(in);
        if (!plain_floats::add(a, b, in.op == Op::add_float ? 1 : -1, site.fusing, site.node->id,
                               out))
          break;
        continue;
      }
      case Op::multiply_float:
        if (!plain_floats::multiply(a, b, site_of(in).node->id, out)) break;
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
        if (!out.is_certain()) settle(in);
        continue;
      case Op::call_builtin:
        call_builtin(in);
        steps_left -= std::int64_t{4} * code_.builtins[in.extra].result_lanes;
        continue;
      case Op::query:
        set_exact(
            out,
            canonical(in.type, query(static_cast<Query>(in.detail),
                                     a.is_certain() ? a.bits : pin(in, in.a, lang::Scalar::u32))));
        continue;
      case Op::forget:
        for (int i = 0; i < in.detail; ++i)
          registers[in.out + i].certainty = Certainty::uninitialized;
        continue;
      case Op::check_initialized:
      case Op::check_returned:
        if (out.certainty == Certainty::uninitialized) [[unlikely]]
          report_uninitialized(in);
        continue;

      case Op::enter:
        enter(in);
        steps_left -= code_.privates[in.extra].size / 64;
        continue;
      case Op::leave: objects_[item.first_object + in.extra].life = ++newest_life_; continue;
      case Op::advance: {
        // Small enough not to overflow, and inside the bounds.
        const auto offset = static_cast<std::int64_t>(a.bits + b.bits * in.extra);
        if (a.certainty != Certainty::pointer || b.certainty != Certainty::exact || in.detail ||
            b.bits >> 31 != 0 || offset > Pointer::of(a).end) {
          advance(in);
          continue;
        }
        out = a;
        out.bits = offset;
        continue;
      }
      case Op::narrow:
      case Op::widen: rebound(in); continue;
      case Op::relate_pointers: relate_pointers(in); continue;
      case Op::expose_address: set_exact(out, canonical(in.type, expose(in, a))); continue;
      case Op::recover_pointer: out = recover_pointer(pin(in, in.a, in.other)); continue;
      case Op::load: load(in); continue;
      case Op::store: store(in); continue;
      case Op::check_access: locate(in, in.a, in.extra, AccessKind::read); continue;
      case Op::copy:
      case Op::clear:
        write_aggregate(in);
        steps_left -= site_of(in).extent / 32;
        continue;
      case Op::blur: blur(in); continue;
      case Op::atomic: atomic(in); continue;

      case Op::begin_operand: item.order.begin_operand(newest_life_); continue;
      case Op::end_operands: end_operands(in); continue;
      case Op::begin_restrict:
        if (out.certainty == Certainty::pointer)
          out = item.restrictions.begin(*site_of(in).node, Pointer::of(out)).lane();
        continue;
      case Op::end_restrict: item.restrictions.end(*site_of(in).node); continue;

      case Op::jump: next = instructions + in.extra; continue;
      case Op::jump_if_zero:
        if (a.is_certain() ? a.bits == 0 : !decide(in)) next = instructions + in.extra;
        continue;
      case Op::jump_if_nonzero:
        if (a.is_certain() ? a.bits != 0 : decide(in)) next = instructions + in.extra;
        continue;
      case Op::dispatch:
        next = instructions + code_.switches[in.extra].target_of(pin(in, in.a, in.type));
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
        observe(in);
        ++steps_left;
        continue;

      case Op::barrier:
      case Op::async_copy:
      case Op::wait:
      case Op::halt:
        item.next = &in - instructions;
        item.steps += allowance - steps_left;
        steps_ += allowance - steps_left;
        if (route_) return;
        run_.steps = steps_;
        run_.longest_work_item = std::max(run_.longest_work_item, item.steps);
        return;
    }
    evaluate(in);
  }
  if (!route_) run_.steps = steps_ + allowance;
  throw Refusal{Status::limit,
                fmt::format("{} was still running{} when the reference reached its limit of {}",
                            job_.geometry.describe(item.global_id), describe_place(next->site),
                            left_for_item < left_in_all
                                ? fmt::format("{} steps for one work-item", max_work_item_steps)
                                : fmt::format("{} steps", step_limit_))};
}

}  // namespace cldelta::reference
