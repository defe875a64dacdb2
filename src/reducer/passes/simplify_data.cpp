#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "case/arguments.h"
#include "case/data.h"
#include "reducer/editing/refit.h"
#include "reducer/editing/size.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// Up to this many values that are not zero, each is worked on by itself.
constexpr std::size_t few_cells = 8;

/// Sets those cells from `begin` up to `end` that are not zero. Another move may have cut the
/// buffer short.
Move filling(std::uint32_t argument, const cases::Shape& shape, std::uint64_t begin,
             std::uint64_t end, std::uint64_t bits, std::string part) {
  const auto adjust = [=](cases::Case& test) {
    launch::Bytes& bytes = *cases::bytes_at(test, argument);
    for (std::uint64_t cell = begin; cell < std::min(end, shape.cells_in(bytes.size())); ++cell)
      if (cases::read_scalar(bytes, shape.slot(cell)) != 0)
        cases::write_scalar(bytes, shape.slot(cell), bits);
  };
  return {.adjust = adjust, .part = std::move(part)};
}

void simplify_argument(const Subject& subject, std::uint32_t at, const launch::Bytes& bytes,
                       Moves& moves) {
  const std::string name = "data " + lang::name_of(subject.kernel->child(at));
  const cases::Shape shape = cases::shape_of(subject.test, at);
  const std::uint64_t cells = shape.cells_in(bytes.size());
  const auto value_of = [&](std::uint64_t cell) {
    return cases::read_scalar(bytes, shape.slot(cell));
  };
  std::uint64_t set = 0;
  std::set<lang::Scalar> scalars;
  for (std::uint64_t cell = 0; cell < cells; ++cell)
    if (value_of(cell) != 0) {
      ++set;
      scalars.insert(shape.slot(cell).scalar);
    }

  if (set > 1) {
    moves.push_back(filling(at, shape, 0, cells, 0, name));
    moves.back().worth = 0.5;
    if (const lang::Scalar scalar = *scalars.begin(); scalars.size() == 1)
      moves.push_back(filling(at, shape, 0, cells,
                              lang::is_float(scalar) ? cases::float_bits(scalar, 1) : 1, name));
  }
  const std::uint64_t run = (set + few_cells - 1) / few_cells;
  for (std::uint64_t first = 0; first < cells;) {
    std::uint64_t end = first + 1;
    if (value_of(first) != 0) {
      for (std::uint64_t taken = 1; taken < run && end < cells; ++end) taken += value_of(end) != 0;
      const lang::Slot slot = shape.slot(first);
      const std::string part = fmt::format("{} {} {}", name, slot.offset, run);
      for (const std::uint64_t value : run > 1
                                           ? std::vector<std::uint64_t>{0}
                                           : subject.plainer_values(slot.scalar, value_of(first)))
        moves.push_back(filling(at, shape, first, end, value, part));
    }
    first = end;
  }
}

}  // namespace

/// Zeroes an argument's values, all or some, and makes the few that are left small or round.
Moves simplify_data(const Subject& subject) {
  Moves moves;
  for (std::uint32_t at = 0; at < subject.kernel_parameters().size(); ++at) {
    if (const auto* buffer = cases::buffer_at(subject.test, at); buffer && !buffer->initialized)
      moves.push_back({.adjust =
                           [at](cases::Case& test) {
                             auto& data = *cases::buffer_at(test, at);
                             data = {launch::Bytes(data.bytes.size())};
                           },
                       .part = "argument " + lang::name_of(subject.kernel->child(at))});
    else if (const launch::Bytes* bytes = cases::bytes_at(subject.test, at))
      simplify_argument(subject, at, *bytes, moves);
  }
  return moves;
}

}  // namespace cldelta::reducer
