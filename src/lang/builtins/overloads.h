#pragma once

#include <string_view>
#include <vector>

#include "lang/builtins.h"

// One line stands for many overloads: "SCALARS WIDTHS [+EXTENSION]... : RESULT PARAMETER...".
// For each of the scalars and widths, T is the type that the two make.
//
//   SCALARS  a scalar's name, or integer, signed, real, number; several are joined by commas
//   +A|B     the overload needs the extension or feature A, or else B
//   WIDTHS   any, vector, or numbers joined by commas
//   types    T; E, its element; I and U, the signed and unsigned integers of T's shape; wide, with
//            lanes of twice the size; intT, as many ints; truth, what comparing T gives; N and UN,
//            E and U's element in each width that shuffle takes; the type in the builtin's name:
//            `named`, and E or float of that width, EW and floatW; a scalar's name; void, size,
//            flags, event, sampler, flag; atomic, T as an atomic type; a vector's name; an image's
//            kind after r., w. or rw. for its access
//   pointers SPACES*TYPE, with the letters p, g, l, c and n (generic) for the address spaces, one
//   overload for
//            each, and k for const, v for volatile

namespace cldelta::lang {

/// Appends the overloads that the line stands for and the target has.
void expand_overloads(std::string_view line, const Builtin& builtin, const Target& target,
                      std::vector<Signature>& signatures);

/// All that the line's conditions name.
std::vector<std::string_view> extensions_named_in(std::string_view line);

}  // namespace cldelta::lang
