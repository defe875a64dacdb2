#pragma once

#include "reference/code/emitter.h"
#include "reference/code/sizes.h"

namespace cldelta::reference {

/// Emits the language's operators and conversions, on values that are in registers already.
class Operators {
 public:
  Operators(Emitter& emitter, const Sizes& sizes) : emitter_(emitter), sizes_(sizes) {}

  /// On scalars, vectors or pointers. Both operands of && and || have been evaluated.
  Registers operation(lang::BinaryOp op, const lang::Type& left_type, const Registers& left,
                      const lang::Type& right_type, const Registers& right, const lang::Node& node);
  Register lane_operation(lang::BinaryOp op, lang::Scalar type, Register left,
                          lang::Scalar right_type, Register right, const lang::Node& node);
  Register compare_with_zero(lang::BinaryOp op, const lang::Type& type, Register value,
                             const lang::Node& node);
  /// From 1 to all bits set, which is true in a vector's lane.
  Register lane_mask(Register truth, const lang::Node& node);
  /// Moves a pointer by `index` times `stride` bytes.
  Register advance(Register pointer, std::uint32_t stride, lang::Scalar index_type, Register index,
                   bool backwards, const lang::Node& node);
  Registers convert(const lang::Type& from, const lang::Type& to, const Registers& values,
                    const lang::Node& node);

 private:
  Register convert_lane(lang::Scalar from, lang::Scalar to, Register value, const lang::Node& node);
  Register convert_pointer(const lang::Type& from, const lang::Type& to, Register value,
                           const lang::Node& node);

  Emitter& emitter_;
  const Sizes& sizes_;
};

}  // namespace cldelta::reference
