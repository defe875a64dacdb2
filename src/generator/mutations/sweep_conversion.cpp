#include <cmath>

#include "generator/data.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/sweep.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

Scalar draw_converted_scalar(Draft& draft) {
  if (draft.random.chance(35)) return draft.palette.draw_scalar(draft.random);
  if (draft.dialect.target.has("cl_khr_fp16") && draft.random.chance(15)) return Scalar::f16;
  if (draft.random.chance(40)) return draft.random.pick({Scalar::f32, Scalar::f32, Scalar::f64});
  return static_cast<Scalar>(
      draft.random.between(static_cast<unsigned>(Scalar::i8), static_cast<unsigned>(Scalar::u64)));
}

/// A float that an integer type can hold however it is rounded.
Term operand_that_fits(Sweep& sweep, const Type& from, Scalar to) {
  const double most = std::ldexp(0.99, static_cast<int>(usual_bound(to).bits));
  return sweep.operand(from, finite_bound, {lang::is_signed(to) ? -most : 0, most});
}

}  // namespace

/// Converts many values from one type to another: by a cast, by `as_`, or by `convert_` with any
/// rounding and saturation.
bool sweep_conversion(Draft& draft) {
  const unsigned lanes = draft.random.chance(50) ? 1 : draft.random.pick({2U, 3U, 4U, 8U, 16U});
  const Type from = numeric_type(draw_converted_scalar(draft), lanes);
  const Type to = numeric_type(draw_converted_scalar(draft), lanes);
  const Palette& palette = draft.palette;
  if (!palette.permits(from) || !palette.permits(to) || !has_room_for_input(draft)) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  Sweep sweep(scope, lanes);
  const bool same_size = lang::byte_size(from.scalar) == lang::byte_size(to.scalar);
  enum Way : std::uint8_t { saturating, plain, cast, bits };
  const std::size_t way =
      draft.random.weighted({to.is_integral() && palette.permits("convert_sat", from) ? 5U : 0U,
                             palette.permits("convert", from) ? 4U : 0U, lanes == 1 ? 3U : 0U,
                             same_size && !draft.relaxes_math() ? 1U : 0U});
  if (way > bits) return false;
  const bool must_fit = from.is_floating() && to.is_integral() && (way == plain || way == cast);
  const Term operand =
      must_fit ? operand_that_fits(sweep, from, to.scalar) : sweep.operand(from, inexact_bound);
  NodePtr result = way == bits ? operand.as(to) : operand.to(to);
  if (way <= plain) {
    const std::string rounding = draft.random.pick({"", "_rte", "_rtz", "_rtp", "_rtn"});
    const std::string name =
        "convert_" + lang::numeric_name(to) + (way == saturating ? "_sat" : "") + rounding;
    result = draft.build.builtin_call(name, to, {operand});
  }
  const NodePtr store = sweep.result(to).set(result);
  draft.insert(site, sweep.finish({store}));
  return true;
}

}  // namespace cldelta::generator::mutations
