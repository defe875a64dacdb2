#pragma once

#include "reference/values/real_function.h"

namespace cldelta::reference::values {

// What lies between the corners of a box, for the functions that are not monotonic in each box.

/// Defined from -1 to 1, from 1 on, and from -1 on.
void add_unit_domain_interior(const Approximation& at, const Box& box, Image& image);
void add_acosh_interior(const Approximation& at, const Box& box, Image& image);
void add_log1p_interior(const Approximation& at, const Box& box, Image& image);

void add_sin_interior(const Approximation& at, const Box& box, Image& image);
void add_cos_interior(const Approximation& at, const Box& box, Image& image);
void add_tan_interior(const Approximation& at, const Box& box, Image& image);
void add_sinpi_interior(const Approximation& at, const Box& box, Image& image);
void add_cospi_interior(const Approximation& at, const Box& box, Image& image);
void add_tanpi_interior(const Approximation& at, const Box& box, Image& image);

void add_tgamma_interior(const Approximation& at, const Box& box, Image& image);
void add_pow_interior(const Approximation& at, const Box& box, Image& image);
void add_powr_interior(const Approximation& at, const Box& box, Image& image);

}  // namespace cldelta::reference::values
