#include "interop/guesses.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "case/arguments.h"
#include "case/data.h"
#include "case/images.h"
#include "case/source.h"

namespace cldelta::interop {
namespace {

/// By growth.
constexpr std::array<std::uint64_t, most_growth + 1> buffer_cells = {1 << 14, 1 << 17, 1 << 21};
constexpr std::uint64_t most_buffer_bytes = 64 << 20;
constexpr std::uint64_t local_buffer_bytes = 16 << 10;
/// Prime, so that rows differ, and short, so that the case file is.
constexpr std::uint64_t data_period = 13;

std::uint64_t guessed_cell(lang::Scalar scalar, std::uint64_t cell, std::uint32_t argument,
                           Fill fill) {
  auto value =
      static_cast<std::int64_t>(1 + (cell * (5 + argument % 7) + 3 * argument) % data_period);
  if (fill == Fill::counting) value = static_cast<std::int64_t>(cell);
  if (fill == Fill::mixed) value = (value - 7) * (value % 3 == 0 ? 51 : 1);
  if (scalar == lang::Scalar::boolean) return value & 1;
  return lang::is_float(scalar) ? cases::float_bits(scalar, 0.25 * static_cast<double>(value))
                                : lang::canonical(scalar, value);
}

launch::Bytes guessed_bytes(const cases::Shape& shape, std::uint64_t elements,
                            std::uint32_t argument, const Guess& guess) {
  const Fill fill = guess.fills.contains(argument) ? guess.fills.at(argument) : Fill::varied;
  launch::Bytes bytes(elements * shape.element_size);
  if (fill == Fill::zeros) return bytes;
  const std::uint64_t distinct =
      fill == Fill::counting ? elements : std::min(elements, data_period);
  for (std::uint64_t i = 0; i < distinct * shape.slots.size(); ++i)
    cases::write_scalar(bytes, shape.slot(i),
                        guessed_cell(shape.slot(i).scalar, i, argument, fill));
  for (std::uint64_t done = distinct * shape.element_size; done < bytes.size(); done *= 2)
    std::copy_n(bytes.data(), std::min(done, bytes.size() - done), bytes.data() + done);
  return bytes;
}

unsigned growth_of(const Guess& guess, std::uint32_t index) {
  return guess.growth.contains(index) ? guess.growth.at(index) : 0;
}

/// One that every call on the image may use.
std::string_view channel_type_for(const lang::ParameterUse& use) {
  constexpr std::pair<std::string_view, std::string_view> by_suffix[] = {
      {"_imagei", "signed_int32"}, {"_imageui", "unsigned_int32"}, {"_imageh", "half_float"}};
  for (const auto& [suffix, type] : by_suffix)
    for (const std::string& call : use.image_calls)
      if (call.ends_with(suffix)) return type;
  return "float";
}

launch::ImageType image_type_for(lang::ImageKind kind) {
  switch (kind) {
    case lang::ImageKind::image1d: return launch::ImageType::image1d;
    case lang::ImageKind::image1d_buffer: return launch::ImageType::image1d_buffer;
    case lang::ImageKind::image1d_array: return launch::ImageType::image1d_array;
    case lang::ImageKind::image3d: return launch::ImageType::image3d;
    default:
      return lang::is_layered(kind) ? launch::ImageType::image2d_array : launch::ImageType::image2d;
  }
}

launch::Image guessed_image(const Gaps& gaps, std::uint32_t index, const Guess& guess) {
  const lang::ImageKind kind = gaps.parameter(index).type.image_kind;
  const unsigned dimensions = lang::dimensions_of(kind);
  const unsigned axes = dimensions + lang::is_layered(kind);
  const std::vector<std::uint64_t>& global = guess.sizes.global;
  // Each growth gives about 16 times the pixels. No side passes what every device allows.
  const auto side = [&](std::size_t axis) {
    constexpr std::uint64_t unasked_side[] = {16, 16, 4};
    const std::uint64_t longest = kind == lang::ImageKind::image1d_buffer ? 65536
                                  : axis == dimensions || axes == 3       ? 256
                                                                          : 2048;
    const std::uint64_t least = axes == 1              ? launch::work_items(global)
                                : axis < global.size() ? global[axis]
                                                       : unasked_side[axis];
    const unsigned doublings = axes == 1 ? 5 : axes == 2 ? 2 : 1;
    return static_cast<std::uint32_t>(
        std::min(least << (doublings * growth_of(guess, index)), longest));
  };
  launch::Image image{
      .width = side(0),
      .height = dimensions > 1 ? side(1) : 1,
      .channel_order =
          cases::code_named(cases::channel_orders(), lang::is_depth(kind) ? "depth" : "rgba")
              .value(),
      .channel_type =
          cases::code_named(cases::channel_types(), channel_type_for(gaps.uses[index])).value(),
      .type = image_type_for(kind),
      .depth = axes > std::min(dimensions, 2U) ? side(axes - 1) : 1};
  const std::uint64_t pixels = std::uint64_t{image.width} * image.height * image.depth;
  image.bytes = guessed_bytes(cases::image_shape(image), pixels * cases::scalars_in_pixel(image),
                              index, guess);
  return image;
}

launch::Value guessed_value(const Gaps& gaps, const cases::Shape& shape, std::uint32_t index,
                            const Guess& guess) {
  launch::Bytes bytes = guessed_bytes(shape, 1, index, guess);
  const std::int64_t number = number_for(gaps, guess, index);
  for (const lang::Slot& slot : shape.slots)
    if (lang::is_integer(slot.scalar))
      cases::write_scalar(bytes, slot, slot.scalar == lang::Scalar::boolean ? number != 0 : number);
    else if (guess.numbers.contains(index) && gaps.parameter(index).type.is_floating())
      cases::write_scalar(bytes, slot, cases::float_bits(slot.scalar, static_cast<double>(number)));
  return {std::move(bytes)};
}

launch::Argument guessed_argument(const Gaps& gaps, const cases::Case& test, std::uint32_t index,
                                  const Guess& guess) {
  const lang::Type& type = gaps.parameter(index).type;
  if (type.is_image()) return guessed_image(gaps, index, guess);
  if (type.is_sampler())
    return launch::Sampler{false,
                           cases::code_named(cases::addressing_modes(), "clamp_to_edge").value(),
                           cases::code_named(cases::filter_modes(), "nearest").value()};
  if (type.is_opaque())
    throw std::runtime_error(
        fmt::format("{}: a case cannot hold the type of {}; put build_only = true in a header",
                    test.name, lang::name_of(gaps.parameter(index))));
  cases::Shape shape = cases::shape_of(test, index);
  if (!type.is_pointer()) return guessed_value(gaps, shape, index, guess);
  if (type.element->space == lang::AddressSpace::local)
    return launch::LocalBuffer{std::max<std::uint64_t>(local_buffer_bytes / shape.element_size, 1) *
                               shape.element_size};
  if (const auto view = gaps.uses[index].viewed_as; view && shape.element_size == 1)
    shape = {lang::byte_size(*view), {{0, *view}}};
  const unsigned growth = growth_of(guess, index);
  const std::uint64_t least =
      buffer_cells.at(growth) / std::max<std::size_t>(shape.slots.size(), 1);
  const std::uint64_t for_each_item = std::min(launch::work_items(test.launch()) << (2 * growth),
                                               most_buffer_bytes / shape.element_size);
  return launch::Buffer{
      guessed_bytes(shape, std::max({least, for_each_item, std::uint64_t{1}}), index, guess)};
}

}  // namespace

Gaps::Gaps(const cases::Draft& unfinished)
    : draft(unfinished),
      flow(draft.test.program, *cases::kernel_of(draft.test)),
      uses(lang::parameter_uses(flow)),
      sizes(likely_sizes(draft, flow)) {}

bool Gaps::lacks(std::uint32_t index) const {
  return std::ranges::count(draft.lacking_arguments, index) > 0;
}

bool Gaps::is_value(std::uint32_t index) const {
  return !parameter(index).type.is_pointer() && !parameter(index).type.is_opaque();
}

bool Gaps::is_memory(std::uint32_t index) const {
  const lang::Type& type = parameter(index).type;
  return type.is_image() || (type.is_pointer() && type.element->space != lang::AddressSpace::local);
}

Guess with_sizes(Guess guess, const LaunchSizes& sizes) {
  guess.sizes = sizes;
  std::vector<std::uint64_t>& global = guess.sizes.global;
  for (std::size_t d = 0; guess.brevity > 0 && d < global.size(); ++d) {
    const bool keeps_several = guess.brevity < most_brevity;
    if (sizes.local.empty())
      global[d] = std::min<std::uint64_t>(global[d], keeps_several ? 4 : 2);
    else if (d > 0 || !keeps_several)
      global[d] = sizes.local[d];
  }
  auto longest = static_cast<std::int64_t>(std::ranges::max(global));
  if (guess.brevity > 0) longest = std::min<std::int64_t>(longest, 64 >> guess.brevity);
  // Few work-items loop over the data, and need some.
  guess.extent = longest == 1 ? 7 : longest < 4 && !sizes.local.empty() ? 16 : longest;
  return guess;
}

std::int64_t number_for(const Gaps& gaps, const Guess& guess, std::uint32_t index) {
  if (guess.numbers.contains(index)) return guess.numbers.at(index);
  // A multiple of the widest type, so that no address is misaligned.
  constexpr std::int64_t byte_stride = 128;
  constexpr std::int64_t few_rows = 8;
  const lang::ParameterUse& use = gaps.uses[index];
  const auto granule = static_cast<std::int64_t>(use.granule);
  const std::int64_t extent = (guess.extent + granule - 1) / granule * granule;
  if (use.is_bound) return extent;
  if (use.is_stride && use.steers)
    return use.counts_bytes && !use.is_divisor
               ? (extent + byte_stride - 1) / byte_stride * byte_stride
               : extent;
  if (use.is_outer_factor && (use.steers || use.decides)) return granule > 1 ? extent : few_rows;
  if (use.is_divisor) return 2;
  if (use.is_offset && (use.steers || use.decides)) return 0;
  return use.constants.empty() || use.steers ? extent : *use.constants.rbegin();
}

cases::Case with_guess(const Gaps& gaps, const Guess& guess) {
  const cases::Draft& draft = gaps.draft;
  cases::Case test = draft.test;
  test.launch().global = guess.sizes.global;
  test.launch().local = guess.sizes.local;
  cases::check_sizes(test);
  launch::Launch launch = cases::standalone_launch(test);
  for (const std::uint32_t index : draft.lacking_arguments)
    launch.arguments[index] = guessed_argument(gaps, test, index, guess);
  cases::set_launch(test, std::move(launch));
  // The buffers that were guessed may stand before those that were given.
  for (cases::Expectation& expectation : test.expectations)
    expectation.buffer = *cases::buffer_passed_by(
        test.launch().arguments[cases::owner_of(draft.test, expectation.buffer)]);
  return test;
}

}  // namespace cldelta::interop
