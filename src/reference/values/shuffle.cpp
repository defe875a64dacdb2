#include "reference/values/arithmetic.h"
#include "reference/values/families.h"
#include "reference/values/integer_set.h"

namespace cldelta::reference::values {

ValueFunction bind_shuffle(const lang::Signature& signature) {
  const Scalar type = signature.result.scalar;
  const Scalar mask_type = signature.parameters.back().scalar;
  return [=](std::span<const Lane> arguments, std::span<Lane> results, Evaluation&) {
    const std::size_t choices = arguments.size() - results.size();
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Lane index =
          with_constant(lang::BinaryOp::bit_and, mask_type, arguments[choices + i], choices - 1);
      Lane lane = arguments[index.bits];
      if (!index.is_certain()) {
        for (std::size_t choice = 0; choice < choices; ++choice)
          if (allows(mask_type, index, choice)) lane = either(type, lane, arguments[choice]);
        lane = chosen_by(index, lane);
      }
      results[i] = lane;
    }
  };
}

}  // namespace cldelta::reference::values
