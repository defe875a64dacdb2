#pragma once

#include <cstdint>

#include "generator/knowledge.h"
#include "generator/random.h"
#include "lang/layout.h"

namespace cldelta::generator {

/// The canonical bits of a number within the bound, and often at an edge: a power of two or its
/// neighbour, a tie, a signed zero. An `exact` float may be infinite or NaN; an `inexact` one may
/// be subnormal too, and lies in `domain` more often than not. A `finite` one is not above it.
std::uint64_t draw_scalar(Random& random, Scalar scalar, const Bound& bound,
                          const lang::Domain& domain = {});

/// A finite float within the domain.
std::uint64_t draw_in_domain(Random& random, Scalar scalar, const lang::Domain& domain);

/// `count` elements for a parameter of that type.
launch::Bytes draw_bytes(Random& random, const lang::Layout& layout, const Type& parameter,
                         std::uint64_t count, const Facts& facts);

/// Gives each input of the kernel other data of the same kind, some of it equal or next to the
/// program's constants and to other inputs. False if it has no inputs.
bool redraw_inputs(Random& random, const lang::Program& program, const Knowledge& knowledge,
                   launch::Launch& launch);

/// The contents of a Value or Buffer; null for the other kinds.
launch::Bytes* contents_of(launch::Argument& argument);

}  // namespace cldelta::generator
