#include "reference/values/integer_operation.h"

#include <optional>

namespace cldelta::reference::values {
namespace {

constexpr Wide huge_product = Wide{1} << 126;
constexpr Wide most_points_in_box = 256;

bool is_small_box(const IntegerBox& box) {
  Wide points = 1;
  for (const IntegerRange& range : box) {
    points *= range.high - range.low + 1;
    if (points > most_points_in_box) return false;
  }
  return true;
}

/// Gathers the results of a rule, box by box.
class RuleSweep {
 public:
  RuleSweep(const IntegerRule& rule, Scalar type, Scalar result_type, Wide nominal)
      : rule_(rule), type_(type), result_type_(result_type), range_{nominal, nominal} {}

  void add(const IntegerBox& box) {
    const IntegerRange corners = at_corners(box);
    if (!rule_.bound) {
      may_wrap_ |= !limits_of(result_type_).contains(corners);
      if (add_if_unbroken(corners)) return;
    }
    if (is_small_box(box)) return add_each_point(box);
    if (!rule_.bound || !add_if_unbroken(rule_.bound(type_, box))) range_ = limits_of(result_type_);
  }

  IntegerRange range() const { return range_; }
  bool may_wrap() const { return may_wrap_; }
  bool may_be_open() const { return may_be_open_; }

 private:
  IntegerRange at_corners(const IntegerBox& box) {
    std::optional<IntegerRange> range;
    for (unsigned corner = 0; corner < 8; ++corner) {
      bool repeats = false;
      Wide at[3];
      for (unsigned i = 0; i < 3; ++i) {
        const bool is_high = corner >> i & 1;
        repeats |= is_high && box[i].is_point();
        at[i] = is_high ? box[i].high : box[i].low;
      }
      if (repeats) continue;
      const auto [value, is_open] = rule_.at(type_, at[0], at[1], at[2]);
      may_be_open_ |= is_open;
      if (!range) range = {value, value};
      range->add({value, value});
    }
    return *range;
  }

  /// False if wrapping would cut the range in two.
  bool add_if_unbroken(const IntegerRange& range) {
    if (range.high >= huge_product) return false;
    const Wide low = wrapped(result_type_, range.low);
    const Wide high = wrapped(result_type_, range.high);
    if (high - low != range.high - range.low) return false;
    range_.add({low, high});
    return true;
  }

  void add_each_point(const IntegerBox& box) {
    for (Wide a = box[0].low; a <= box[0].high; ++a) {
      for (Wide b = box[1].low; b <= box[1].high; ++b) {
        for (Wide c = box[2].low; c <= box[2].high; ++c) {
          const Wide value = wrapped(result_type_, rule_.at(type_, a, b, c).value);
          range_.add({value, value});
        }
      }
    }
  }

  const IntegerRule& rule_;
  Scalar type_;
  Scalar result_type_;
  IntegerRange range_;
  bool may_wrap_ = false;
  bool may_be_open_ = false;
};

}  // namespace

Wide product_of(Wide a, Wide b) {
  Wide product = 0;
  if (!__builtin_mul_overflow(a, b, &product) && product < huge_product) return product;
  return huge_product | static_cast<std::uint64_t>(product);
}

IntegerResult apply_rule(const IntegerRule& rule, Scalar result_type,
                         std::initializer_list<IntegerOperand> operands, lang::NodeId node) {
  const Scalar type = operands.begin()->type;
  Provenance provenance(node);
  Wide at[3] = {};
  unsigned count = 0;
  for (const IntegerOperand& operand : operands) {
    provenance.take(operand.lane);
    at[count++] = value_of(operand.type, operand.lane.bits);
  }
  const auto [value, is_open] = rule.at(type, at[0], at[1], at[2]);
  const Wide nominal = wrapped(result_type, value);
  IntegerResult result{exact_lane(wrapped_bits(result_type, value)), nominal != value, is_open};

  if (provenance.has_uncertain_operand()) {
    std::array<IntegerSet, 3> sets;
    count = 0;
    for (const IntegerOperand& operand : operands)
      sets.at(count++) = integers_of(operand.type, operand.lane);
    RuleSweep sweep(rule, type, result_type, nominal);
    for (const IntegerRange& a : sets[0])
      for (const IntegerRange& b : sets[1])
        for (const IntegerRange& c : sets[2]) sweep.add({a, b, c});
    result = {integer_lane(result_type, nominal, sweep.range(), provenance), sweep.may_wrap(),
              sweep.may_be_open()};
  }
  if (result.may_be_open || provenance.is_poisoned())
    result.lane = provenance.unspecified(result.lane.bits, Cause::open_result);
  return result;
}

}  // namespace cldelta::reference::values
