#pragma once

#include "reference/values/operations.h"

// A device may compute halves as floats, and round them only when it stores them. So a result's
// range reaches to the halves on both sides of the true value. That also covers fusing, and
// rounding toward zero.
namespace cldelta::reference::values {

Lane half_add(const Lane& left, const Lane& right, Evaluation& evaluation);
Lane half_multiply(const Lane& left, const Lane& right, Evaluation& evaluation);
Lane half_fma(const Lane& a, const Lane& b, const Lane& c, Evaluation& evaluation);

/// What is left of a lane in a buffer: one sum or product of exact halves has by then been rounded
/// correctly. Any other lane is returned as it is.
Lane rounded_by_store(const Lane& lane);

}  // namespace cldelta::reference::values
