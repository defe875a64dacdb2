#include "interop/guesses.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <unordered_set>

#include "case/arguments.h"
#include "case/data.h"
#include "case/images.h"
#include "case/source.h"

namespace cldelta::interop {
namespace {

using Sizes = std::vector<std::uint64_t>;

constexpr std::uint64_t short_buffer_cells = 1 << 14;
constexpr std::uint64_t long_buffer_cells = 1 << 21;
constexpr std::uint64_t local_buffer_bytes = 16 << 10;
constexpr std::uint32_t image_side = 16;

/// What the kernel and the functions that it calls reveal about its launch.
struct Hints {
  std::size_t dimensions = 1;
  bool uses_ids = false;
  bool uses_groups = false;
  Sizes tile;  ///< The lengths of the first local array, innermost first.
  std::string_view channel_type = "float";
};

void add_hint(const lang::Node& node, Hints& hints) {
  if (node.is<lang::Variable>() && node.type.space == lang::AddressSpace::local &&
      hints.tile.empty())
    for (const lang::Type* type = &node.type; type->is_array(); type = type->element.get())
      hints.tile.insert(hints.tile.begin(), type->length);
  const auto* call = node.get_if<lang::BuiltinCall>();
  if (!call) return;
  const std::string& name = call->name;
  if (name.ends_with("_imagei")) hints.channel_type = "signed_int32";
  if (name.ends_with("_imageui")) hints.channel_type = "unsigned_int32";
  hints.uses_groups |=
      name.starts_with("get_local") || name.ends_with("barrier") || name.find("group") != name.npos;
  hints.uses_ids |= name.ends_with("_id") || name.starts_with("atom");
  if (!name.starts_with("get_") || !name.ends_with("_id") || node.children.size() != 1) return;
  if (const auto* dimension = lang::strip_implicit(node.child(0)).get_if<lang::Literal>();
      dimension && dimension->bits < 3)
    hints.dimensions = std::max<std::size_t>(hints.dimensions, dimension->bits + 1);
}

Hints hints_of(const cases::Case& test) {
  Hints hints;
  const lang::NodeIndex index(test.program);
  std::vector<lang::NodeId> reached{cases::kernel_of(test)->id};
  std::unordered_set<lang::NodeId> seen;
  for (std::size_t i = 0; i < reached.size(); ++i)
    lang::walk(index.at(reached[i]), [&](const lang::Node& node) {
      add_hint(node, hints);
      if (const auto* call = node.get_if<lang::Call>(); call && seen.insert(call->function).second)
        reached.push_back(call->function);
    });
  return hints;
}

/// The length of the shortest buffer that the user gave, other than a single result; or 0.
std::uint64_t shortest_given_buffer(const cases::Case& test) {
  std::uint64_t shortest = 0;
  for (std::uint32_t i = 0; i < test.launch().arguments.size(); ++i)
    if (const auto* buffer = cases::buffer_at(test, i))
      if (const std::uint64_t count = buffer->bytes.size() / cases::shape_of(test, i).element_size;
          count > 1)
        shortest = shortest ? std::min(shortest, count) : count;
  return shortest;
}

std::vector<Guess> likely_sizes(const cases::Draft& draft) {
  const cases::Step& given = draft.test.launch();
  if (!draft.lacks_global) return {{given.global, given.local}};
  const Hints hints = hints_of(draft.test);
  std::size_t dimensions = std::max(hints.dimensions, given.offset.size());
  std::vector<Sizes> locals;
  if (!given.local.empty()) {
    locals = {given.local};
  } else if (const auto* required =
                 lang::find_attribute(*cases::kernel_of(draft.test), "reqd_work_group_size")) {
    locals = {required->arguments};
    while (locals[0].size() > dimensions && locals[0].back() == 1) locals[0].pop_back();
  } else {
    constexpr std::uint64_t largest_portable_group = 256;
    const std::uint64_t tile_items = launch::work_items(hints.tile);
    if (hints.uses_groups && hints.tile.size() == dimensions && tile_items &&
        tile_items <= largest_portable_group)
      locals.push_back(hints.tile);
    locals.emplace_back(dimensions, dimensions == 1 ? 32 : dimensions == 2 ? 8 : 2);
    if (hints.uses_groups)
      locals.emplace_back(dimensions, dimensions == 1   ? largest_portable_group
                                      : dimensions == 2 ? 16
                                                        : 4);
  }
  const bool has_local =
      hints.uses_groups || locals.size() > 1 || !given.local.empty() ||
      lang::find_attribute(*cases::kernel_of(draft.test), "reqd_work_group_size");
  if (!hints.uses_ids && !has_local) return {{Sizes(dimensions, 1)}};
  std::vector<Guess> guesses;
  if (const std::uint64_t count = shortest_given_buffer(draft.test);
      count && dimensions == 1 && locals[0].size() == 1)
    if (!has_local || count % locals[0][0] == 0)
      guesses.push_back({{count}, has_local ? locals[0] : Sizes{}});
  for (const Sizes& local : locals) {
    Guess& guess = guesses.emplace_back(Guess{local, has_local ? local : Sizes{}});
    for (std::uint64_t& size : guess.global) size *= 2;
  }
  return guesses;
}

/// Small and positive, so that a cell can serve as an index or a divisor. The period is prime, so
/// that rows differ, and short, so that the case file is.
std::uint64_t varied_cell(lang::Scalar scalar, std::uint64_t cell, std::uint32_t argument) {
  constexpr std::uint64_t period = 13;
  const std::uint64_t value = 1 + (cell * (5 + argument % 7) + 3 * argument) % period;
  if (scalar == lang::Scalar::boolean) return value & 1;
  return lang::is_float(scalar) ? cases::float_bits(scalar, 0.25 * static_cast<double>(value))
                                : value;
}

launch::Bytes guessed_bytes(const cases::Shape& shape, std::uint64_t elements,
                            std::uint32_t argument, const Guess& guess) {
  launch::Bytes bytes(elements * shape.element_size);
  for (std::uint64_t i = 0; !guess.zero_data && i < elements * shape.slots.size(); ++i)
    cases::write_scalar(bytes, shape.slot(i), varied_cell(shape.slot(i).scalar, i, argument));
  return bytes;
}

launch::Argument guessed_opaque(const cases::Case& test, std::uint32_t index, const Guess& guess) {
  const lang::Node& parameter = cases::kernel_of(test)->child(index);
  if (parameter.type.builtin_name == lang::BuiltinName::other_opaque)
    throw std::runtime_error(
        fmt::format("{}: a case cannot hold the type of {}; put build_only = true in a header",
                    test.name, lang::name_of(parameter)));
  if (parameter.type.builtin_name == lang::BuiltinName::sampler_t_)
    return launch::Sampler{false, *cases::code_named(cases::addressing_modes(), "clamp_to_edge"),
                           *cases::code_named(cases::filter_modes(), "nearest")};
  const auto side = [&](std::size_t dimension) {
    constexpr std::uint64_t longest = 2048;
    return static_cast<std::uint32_t>(
        dimension < guess.global.size() ? std::min(guess.global[dimension], longest) : image_side);
  };
  launch::Image image{side(0), side(1), *cases::code_named(cases::channel_orders(), "rgba"),
                      *cases::code_named(cases::channel_types(), hints_of(test).channel_type)};
  image.bytes =
      guessed_bytes(cases::image_shape(image), 4 * image.width * image.height, index, guess);
  return image;
}

launch::Argument guessed_argument(const cases::Case& test, std::uint32_t index,
                                  const Guess& guess) {
  const lang::Type& type = cases::kernel_of(test)->child(index).type;
  if (type.is_opaque()) return guessed_opaque(test, index, guess);
  const cases::Shape shape = cases::shape_of(test, index);
  if (!type.is_pointer()) {
    launch::Bytes bytes = guessed_bytes(shape, 1, index, guess);
    for (const lang::Slot& slot : shape.slots)
      if (lang::is_integer(slot.scalar)) cases::write_scalar(bytes, slot, guess.integer);
    return launch::Value{std::move(bytes)};
  }
  if (type.element->space == lang::AddressSpace::local)
    return launch::LocalBuffer{std::max<std::uint64_t>(local_buffer_bytes / shape.element_size, 1) *
                               shape.element_size};
  const std::uint64_t least =
      (guess.long_buffers ? long_buffer_cells : short_buffer_cells) / shape.slots.size();
  const std::uint64_t for_each_item =
      std::min(launch::work_items(test.launch()) * (guess.long_buffers ? 4 : 1),
               32 * long_buffer_cells / shape.element_size);
  return launch::Buffer{
      guessed_bytes(shape, std::max({least, for_each_item, std::uint64_t{1}}), index, guess)};
}

}  // namespace

std::vector<Guess> likely_guesses(const cases::Draft& draft) {
  const lang::Node& kernel = *cases::kernel_of(draft.test);
  const bool lacks_values =
      std::any_of(draft.lacking_arguments.begin(), draft.lacking_arguments.end(),
                  [&](std::uint32_t i) { return !kernel.child(i).type.is_pointer(); });
  std::vector<Guess> guesses;
  for (Guess guess : likely_sizes(draft))
    for (const std::uint64_t integer :
         {guess.global[0] > 1 ? guess.global[0] : 7, std::uint64_t{4}}) {
      guess.integer = integer;
      guesses.push_back(guess);
      if (!lacks_values) break;
    }
  return guesses;
}

cases::Case with_guess(const cases::Draft& draft, const Guess& guess) {
  cases::Case test = draft.test;
  test.launch().global = guess.global;
  test.launch().local = guess.local;
  cases::check_sizes(test);
  launch::Launch launch = cases::standalone_launch(test);
  for (const std::uint32_t index : draft.lacking_arguments)
    launch.arguments[index] = guessed_argument(test, index, guess);
  cases::set_launch(test, std::move(launch));
  // The buffers that were guessed may stand before those that were given.
  for (cases::Expectation& expectation : test.expectations)
    expectation.buffer = *cases::buffer_passed_by(
        test.launch().arguments[cases::owner_of(draft.test, expectation.buffer)]);
  return test;
}

}  // namespace cldelta::interop
