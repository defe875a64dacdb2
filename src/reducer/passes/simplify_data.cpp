#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "reducer/editing/refit.h"
#include "reducer/editing/size.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// Up to this many values that are not zero, each is worked on by itself.
constexpr std::size_t few_cells = 8;

/// Another move may have cut the buffer short, so cells past its end are left out.
Move filling(std::uint32_t argument, std::vector<lang::Slot> cells, std::uint64_t bits,
             std::string part) {
  return {.adjust =
              [argument, cells = std::move(cells), bits](cases::Case& test) {
                launch::Bytes& bytes = *cases::bytes_at(test, argument);
                for (const lang::Slot& cell : cells)
                  if (cell.offset + lang::byte_size(cell.scalar) <= bytes.size())
                    cases::write_scalar(bytes, cell, bits);
              },
          .part = std::move(part)};
}

void simplify_argument(const Subject& subject, std::uint32_t at, const launch::Bytes& bytes,
                       Moves& moves) {
  const std::string name = "data " + lang::name_of(subject.kernel->child(at));
  const cases::Shape shape = cases::shape_of(subject.test, at);
  std::vector<lang::Slot> cells;
  for (std::uint64_t cell = 0; cell < shape.cells_in(bytes.size()); ++cell)
    if (cases::read_scalar(bytes, shape.slot(cell)) != 0) cells.push_back(shape.slot(cell));

  if (cells.size() > 1) {
    moves.push_back(filling(at, cells, 0, name));
    moves.back().worth = 0.5;
    const lang::Scalar scalar = cells[0].scalar;
    if (std::all_of(cells.begin(), cells.end(),
                    [&](const lang::Slot& cell) { return cell.scalar == scalar; }))
      moves.push_back(
          filling(at, cells, lang::is_float(scalar) ? cases::float_bits(scalar, 1) : 1, name));
  }
  const std::size_t run = (cells.size() + few_cells - 1) / few_cells;
  for (std::size_t first = 0; first < cells.size(); first += run) {
    const std::vector<lang::Slot> some(cells.data() + first,
                                       cells.data() + std::min(first + run, cells.size()));
    const std::string part = fmt::format("{} {} {}", name, some[0].offset, run);
    const std::vector<std::uint64_t> values =
        run > 1 ? std::vector<std::uint64_t>{0}
                : plainer_values(some[0].scalar, cases::read_scalar(bytes, some[0]));
    for (const std::uint64_t value : values) moves.push_back(filling(at, some, value, part));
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
