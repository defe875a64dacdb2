#pragma once

#include <optional>
#include <span>

#include "case/case.h"
#include "reducer/editing/move.h"

namespace cldelta::reducer {

/// The launch of `before` for its kernel as `program` has it. Arguments follow their parameters'
/// names, and data follows their types, field by field and lane by lane. Nothing if the kernel is
/// gone, or has a parameter that no argument fits.
std::optional<launch::Launch> refit(const cases::Case& before, const lang::Program& program,
                                    std::span<const Input> inputs = {});

/// A buffer of its own, with what the alias sees.
launch::Buffer aliased_buffer(const launch::Launch& launch, const launch::Alias& alias);

}  // namespace cldelta::reducer
