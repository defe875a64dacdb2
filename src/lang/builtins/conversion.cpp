#include "lang/builtins/families.h"

namespace cldelta::lang {
namespace {

constexpr Scalar convertible_scalars[] = {Scalar::i8,  Scalar::u8,  Scalar::i16, Scalar::u16,
                                          Scalar::i32, Scalar::u32, Scalar::i64, Scalar::u64,
                                          Scalar::f16, Scalar::f32, Scalar::f64};

void add_converts_to(BuiltinTable& table, Scalar scalar, std::uint8_t lanes,
                     std::string_view overloads) {
  for (const bool saturates : {false, true}) {
    if (saturates && is_float(scalar)) continue;
    for (const auto& [suffix, rounding] : rounding_suffixes) {
      std::string name = "convert_";
      name.append(name_of(scalar)).append(width_suffix(lanes));
      name.append(saturates ? "_sat" : "").append(suffix);
      Builtin& row = table.add(Operation::convert, {overloads});
      row.name = name;
      row.scalar = scalar;
      row.lanes = lanes;
      row.saturates = saturates;
      row.rounding = rounding;
      if (is_integer(scalar) && !saturates) row.precondition = Precondition::fits_result;
    }
  }
}

}  // namespace

void add_conversion_builtins(BuiltinTable& table) {
  constexpr std::string_view overloads_by_width[] = {"number 1 : named T", "number 2 : named T",
                                                     "number 3 : named T", "number 4 : named T",
                                                     "number 8 : named T", "number 16 : named T"};
  table.begin(Family::convert);
  for (const Scalar scalar : convertible_scalars)
    for (std::size_t i = 0; i < std::size(all_widths); ++i)
      add_converts_to(table, scalar, all_widths[i], overloads_by_width[i]);

  table.begin(Family::reinterpret);
  for (const Scalar scalar : convertible_scalars) {
    for (const std::uint8_t lanes : all_widths) {
      Builtin& row = table.add(Operation::as, {"number any : named T"});
      row.name = "as_" + std::string(name_of(scalar)) + width_suffix(lanes);
      row.scalar = scalar;
      row.lanes = lanes;
    }
  }
}

}  // namespace cldelta::lang
