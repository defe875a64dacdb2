#include "reference/machine/fast_paths.h"

#include <functional>
#include <type_traits>

#include "reference/machine/plain_floats.h"
#include "reference/machine/queries.h"

namespace cldelta::reference {
namespace fast {
namespace {

using Decoded = FastPaths::Decoded;
using Handler = FastPaths::Handler;
using Context = FastPaths::Context;

/// What one fast path works on. A path returns false, with no register changed, if it does not
/// apply.
struct Operands {
  const Decoded& in;
  Lane* registers;
  const Context& context;

  Lane& at(std::int64_t distance) const {
    return *reinterpret_cast<Lane*>(reinterpret_cast<std::byte*>(registers) + distance);
  }
  const Lane& a() const { return at(in.a); }
  const Lane& b() const { return at(in.b); }
  Lane& out() const { return at(in.out); }
  ExecutionPoint here() const { return {*in.instruction, *in.site, context.item}; }
  bool are_exact() const {
    return (static_cast<unsigned>(a().certainty) | static_cast<unsigned>(b().certainty)) == 0;
  }
  bool give(std::uint64_t bits) const {
    set_exact(out(), bits);
    return true;
  }
};

std::int64_t stop(const Decoded* next, std::int64_t steps_left, Context& context) {
  context.next = next;
  return steps_left;
}

std::int64_t go_on(const Decoded* next, Lane* registers, std::int64_t steps_left,
                   Context& context) {
  if (--steps_left == 0) [[unlikely]]
    return stop(next, 0, context);
  return next->handler(next, registers, steps_left, context);
}

template <bool (*Path)(const Operands&)>
[[gnu::flatten]] std::int64_t handle(const Decoded* in, Lane* registers, std::int64_t steps_left,
                                     Context& context) {
  if (!Path({*in, registers, context})) [[unlikely]]
    return stop(in, steps_left, context);
  return go_on(in + 1, registers, steps_left, context);
}

std::int64_t jump(const Decoded* in, Lane* registers, std::int64_t steps_left, Context& context) {
  return go_on(in->target, registers, steps_left, context);
}

template <bool When>
std::int64_t jump_if(const Decoded* in, Lane* registers, std::int64_t steps_left,
                     Context& context) {
  const Lane& condition = Operands{*in, registers, context}.a();
  if (!condition.is_certain()) [[unlikely]]
    return stop(in, steps_left, context);
  if ((condition.bits != 0) == When) return jump(in, registers, steps_left, context);
  return go_on(in + 1, registers, steps_left, context);
}

std::int64_t call(const Decoded* in, Lane* registers, std::int64_t steps_left, Context& context) {
  context.item.calls.push_back(in - context.first);
  return jump(in, registers, steps_left, context);
}

std::int64_t return_from_call(const Decoded* /*in*/, Lane* registers, std::int64_t steps_left,
                              Context& context) {
  const Decoded* const caller = context.first + context.item.calls.back();
  context.item.calls.pop_back();
  return go_on(caller + 1, registers, steps_left, context);
}

bool never(const Operands& /*x*/) { return false; }

// Integers. T is the instruction's type, and a T converts to its canonical bits.

template <class T, lang::BinaryOp Operator>
bool integer_arithmetic(const Operands& x) {
  if (!x.are_exact()) return false;
  const auto a = static_cast<T>(x.a().bits);
  const auto b = static_cast<T>(x.b().bits);
  T result{};
  const bool overflows = Operator == lang::BinaryOp::add ? __builtin_add_overflow(a, b, &result)
                         : Operator == lang::BinaryOp::subtract
                             ? __builtin_sub_overflow(a, b, &result)
                             : __builtin_mul_overflow(a, b, &result);
  return !(overflows && std::is_signed_v<T>)&&x.give(result);
}

template <class T>
bool integer_unary(const Operands& x) {
  if (x.a().certainty != Certainty::exact) return false;
  if (static_cast<lang::UnaryOp>(x.in.instruction->detail) == lang::UnaryOp::bit_not)
    return x.give(static_cast<T>(~x.a().bits));
  T result{};
  const bool overflows = __builtin_sub_overflow(T{}, static_cast<T>(x.a().bits), &result);
  return !(overflows && std::is_signed_v<T>)&&x.give(result);
}

template <class T, class Operator>
bool division(const Operands& x) {
  const auto divisor = static_cast<T>(x.b().bits);
  return x.are_exact() && divisor > 0 && x.give(Operator()(static_cast<T>(x.a().bits), divisor));
}

template <class T, bool IsLeft>
bool shift(const Operands& x) {
  const unsigned count = x.b().bits % (8 * sizeof(T));
  return x.are_exact() &&
         x.give(IsLeft ? static_cast<T>(x.a().bits << count) : static_cast<T>(x.a().bits) >> count);
}

/// For the operators that work on canonical bits of any width.
template <class Operator>
bool on_bits(const Operands& x) {
  return x.are_exact() && x.give(Operator()(x.a().bits, x.b().bits));
}

template <class T>
bool integer_cast(const Operands& x) {
  return x.a().certainty == Certainty::exact && x.give(static_cast<T>(x.a().bits));
}

template <class T>
bool query(const Operands& x) {
  return x.a().is_certain() && x.give(static_cast<T>(answer_query(
                                   x.context.geometry, x.context.item,
                                   static_cast<Query>(x.in.instruction->detail), x.a().bits)));
}

// Floats.

template <int Sign>
bool float_sum(const Operands& x) {
  return plain_floats::add(x.a(), x.b(), Sign, *x.in.site, x.out());
}

bool float_product(const Operands& x) {
  return plain_floats::multiply(x.a(), x.b(), *x.in.site, x.out());
}

template <bool OrEqual>
bool float_less(const Operands& x) {
  return plain_floats::is_less(x.a(), x.b(), OrEqual, x.out());
}

Handler handler_for_binary(const Instruction& in, const Site& site) {
  if (!has_plain_floats(in.type, site.rules)) return handle<never>;
  switch (static_cast<lang::BinaryOp>(in.detail)) {
    case lang::BinaryOp::less: return handle<float_less<false>>;
    case lang::BinaryOp::less_equal: return handle<float_less<true>>;
    default: return handle<never>;
  }
}

bool float_from_integer(const Operands& x) {
  return plain_floats::from_integer(x.a(), x.in.instruction->other, x.out());
}

// Registers and pointers.

bool copy_register(const Operands& x) {
  if (x.a().certainty == Certainty::exact) return x.give(x.a().bits);
  x.out() = x.a();
  return true;
}

bool is_settled(const Operands& x) { return x.out().is_certain(); }
bool is_initialized(const Operands& x) { return x.out().certainty != Certainty::uninitialized; }

bool give_pointer(const Operands& x, const Pointer& pointer) {
  const Lane lane = pointer.lane();
  set_lane(x.out(), lane.bits, lane.certainty, lane.cause, lane.origin, lane.low, lane.high);
  return true;
}

/// Forwards, by so little that it cannot overflow, and inside the bounds.
bool advance(const Operands& x) {
  if (x.a().certainty != Certainty::pointer || x.b().certainty != Certainty::exact ||
      x.b().bits >> 31 != 0)
    return false;
  Pointer pointer = Pointer::of(x.a());
  pointer.offset = static_cast<std::int64_t>(x.a().bits + x.b().bits * x.in.extra);
  return pointer.offset <= pointer.end && give_pointer(x, pointer);
}

bool narrow(const Operands& x) {
  if (x.a().certainty != Certainty::pointer) return false;
  Pointer pointer = Pointer::of(x.a());
  pointer.offset += static_cast<std::int64_t>(x.in.extra);
  if (!pointer.covers(x.in.site->extent)) return false;
  pointer.begin = pointer.offset;
  pointer.end = pointer.begin + x.in.site->extent;
  return give_pointer(x, pointer);
}

// Memory. T is an integer that is as large as the scalar, and signed if that is.

template <class T>
constexpr lang::Scalar unsigned_scalar = sizeof(T) == 1   ? lang::Scalar::u8
                                         : sizeof(T) == 2 ? lang::Scalar::u16
                                         : sizeof(T) == 4 ? lang::Scalar::u32
                                                          : lang::Scalar::u64;

template <class T>
constexpr lang::Scalar float_scalar = sizeof(T) == 4 ? lang::Scalar::f32 : lang::Scalar::f64;

/// An access that is noted here and then given up is noted again, which changes nothing.
template <AccessKind Kind, bool TracksTypes>
Location locate(const Operands& x, std::uint32_t size) {
  if (x.context.is_watched || x.a().certainty != Certainty::pointer) return {};
  Pointer pointer = Pointer::of(x.a());
  pointer.offset += static_cast<std::int64_t>(x.in.extra);
  const Location at = x.context.accesses.locate_quietly<Kind>(x.here(), pointer, size);
  if (TracksTypes && at.object &&
      at.object->types.access(at.offset, size, alias_class(x.in.instruction->type), modifies(Kind),
                              x.in.site->is_by_builtin))
    return {};
  return at;
}

bool is_inexact_float(const Lane& lane) {
  return lane.certainty == Certainty::product || lane.certainty == Certainty::float_range;
}

template <class T, bool IsFloat, bool TracksTypes>
bool load(const Operands& x) {
  const Location at = locate<AccessKind::read, TracksTypes>(x, sizeof(T));
  if (!at.object) return false;
  const Contents& contents = at.object->contents;
  if (contents.is_exact(at.offset, unsigned_scalar<T>))
    return x.give(static_cast<T>(contents.nominal(at.offset, unsigned_scalar<T>)));
  const Lane* whole = IsFloat ? contents.whole_value(at.offset, float_scalar<T>) : nullptr;
  if (!whole || !is_inexact_float(*whole)) return false;
  x.out() = *whole;
  return true;
}

template <class T, bool IsFloat, bool TracksTypes>
bool store(const Operands& x) {
  const bool is_exact = x.b().certainty == Certainty::exact;
  if (!is_exact && !(IsFloat && is_inexact_float(x.b()))) return false;
  const Location at = locate<AccessKind::write, TracksTypes>(x, sizeof(T));
  if (!at.object) return false;
  if (is_exact)
    at.object->contents.store_exact(at.offset, unsigned_scalar<T>, x.b().bits);
  else
    at.object->contents.store(at.offset, float_scalar<T>, x.b());
  return true;
}

template <class T, bool IsFloat>
Handler load_or_store(Op op, bool tracks_types) {
  if (op == Op::load)
    return tracks_types ? handle<load<T, IsFloat, true>> : handle<load<T, IsFloat, false>>;
  return tracks_types ? handle<store<T, IsFloat, true>> : handle<store<T, IsFloat, false>>;
}

template <class T>
Handler handler_for_access(const Instruction& in, const Site& site, bool tracks_types) {
  if (in.detail != 1 || !(site.lane_mask & 1) || site.extent != sizeof(T) || site.is_pointer ||
      site.is_volatile || site.may_alias || in.type == lang::Scalar::boolean)
    return handle<never>;
  if constexpr (std::is_unsigned_v<T> && sizeof(T) >= 4)
    if (is_float(in.type)) return load_or_store<T, true>(in.op, tracks_types);
  return load_or_store<T, false>(in.op, tracks_types);
}

template <class T>
Handler handler_for(const Instruction& in, const Site& site, bool tracks_types) {
  using enum lang::BinaryOp;
  using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
  switch (in.op) {
    case Op::add_integer: return handle<integer_arithmetic<T, add>>;
    case Op::subtract_integer: return handle<integer_arithmetic<T, subtract>>;
    case Op::multiply_integer: return handle<integer_arithmetic<T, multiply>>;
    case Op::divide: return handle<division<T, std::divides<T>>>;
    case Op::remainder: return handle<division<T, std::modulus<T>>>;
    case Op::bit_and: return handle<on_bits<std::bit_and<>>>;
    case Op::bit_or: return handle<on_bits<std::bit_or<>>>;
    case Op::bit_xor: return handle<on_bits<std::bit_xor<>>>;
    case Op::shift_left: return handle<shift<T, true>>;
    case Op::shift_right: return handle<shift<T, false>>;
    case Op::less: return handle<on_bits<std::less<Wide>>>;
    case Op::less_equal: return handle<on_bits<std::less_equal<Wide>>>;
    case Op::equal: return handle<on_bits<std::equal_to<>>>;
    case Op::not_equal: return handle<on_bits<std::not_equal_to<>>>;
    case Op::add_float: return handle<float_sum<1>>;
    case Op::subtract_float: return handle<float_sum<-1>>;
    case Op::multiply_float: return handle<float_product>;
    case Op::binary: return handler_for_binary(in, site);
    case Op::unary: return is_integer(in.type) ? handle<integer_unary<T>> : handle<never>;
    case Op::move: return handle<copy_register>;
    case Op::cast:
      return in.type == lang::Scalar::f32 && is_integer(in.other) ? handle<float_from_integer>
                                                                  : handle<never>;
    case Op::cast_integer: return handle<integer_cast<T>>;
    case Op::settle: return handle<is_settled>;
    case Op::query: return handle<query<T>>;
    case Op::check_initialized:
    case Op::check_returned: return handle<is_initialized>;
    case Op::advance: return in.detail ? handle<never> : handle<advance>;
    case Op::narrow: return handle<narrow>;
    case Op::load:
    case Op::store: return handler_for_access<T>(in, site, tracks_types);
    case Op::jump: return jump;
    case Op::call: return call;
    case Op::return_: return return_from_call;
    case Op::jump_if_zero: return jump_if<false>;
    case Op::jump_if_nonzero: return jump_if<true>;
    default: return handle<never>;
  }
}

template <class Signed>
Handler handler_by_sign(const Instruction& in, const Site& site, bool tracks_types) {
  return is_signed(in.type) ? handler_for<Signed>(in, site, tracks_types)
                            : handler_for<std::make_unsigned_t<Signed>>(in, site, tracks_types);
}

Handler handler_of(const Instruction& in, const Site& site, bool tracks_types) {
  switch (byte_size(in.type)) {
    case 1: return handler_by_sign<std::int8_t>(in, site, tracks_types);
    case 2: return handler_by_sign<std::int16_t>(in, site, tracks_types);
    case 4: return handler_by_sign<std::int32_t>(in, site, tracks_types);
    default: return handler_by_sign<std::int64_t>(in, site, tracks_types);
  }
}

}  // namespace
}  // namespace fast

FastPaths::FastPaths(const Job& job, Accesses& accesses)
    : geometry_(job.geometry), accesses_(accesses), decoded_(job.code.instructions.size()) {
  constexpr std::int64_t lane = sizeof(Lane);
  for (std::size_t i = 0; i < decoded_.size(); ++i) {
    const Instruction& in = job.code.instructions[i];
    const Site& site = job.code.sites[in.site];
    decoded_[i] = {.handler = fast::handler_of(in, site, accesses.tracks_types()),
                   .out = in.out * lane,
                   .a = in.a * lane,
                   .b = in.b * lane,
                   .extra = in.extra,
                   .target = in.extra < decoded_.size() ? &decoded_[in.extra] : nullptr,
                   .instruction = &in,
                   .site = &site};
  }
}

}  // namespace cldelta::reference
