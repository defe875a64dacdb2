#pragma once

#include <string_view>

#include "generator/features.h"
#include "generator/vocabulary.h"

// The names that features.h gives to the parts of the language.
namespace cldelta::generator {

std::string_view feature_of(BinaryOp op);
std::string_view feature_of(lang::Family family);
/// Its name, without the type, width and rounding that some names hold.
std::string_view feature_of(const lang::Builtin& builtin);

/// A builtin that has that feature's name; null if there is none.
const lang::Builtin* builtin_named(std::string_view feature);
/// "sub-group" or "work-group-function" for a builtin that has that feature; else empty.
std::string_view party_feature_of(const lang::Builtin& builtin);

/// The type that a builtin is said to work on, given its first parameter or else its result.
Scalar operand_scalar(const Type& type);

/// The scalar type that a feature such as "ushort" stands for.
std::optional<lang::Scalar> type_named_by(const Feature& feature);

/// The features that all these reduced cases of a bug have, without those that most kernels have,
/// and without types and widths, of which a bug shows in many.
Features core_of(const std::vector<Features>& reduced);

/// Whether most kernels have it, so that a variant cannot be made to do without.
bool is_commonplace(const Feature& feature);

/// Whether the call has the feature "local-atomic64".
bool is_local_atomic64(const lang::Builtin& builtin, const Type& first_parameter);

}  // namespace cldelta::generator
