#include "reference/machine/images.h"

#include <fmt/format.h>

#include <cmath>

#include "case/images.h"

namespace cldelta::reference {
namespace {

Color any_color(lang::NodeId node, Cause cause = Cause::open_result) {
  Color color;
  color.fill(unspecified_lane(0, cause, node));
  return color;
}

/// What read_imageh gives for a channel. A normalized one may be off by 1.5 ulp of half.
Lane as_half(const PixelFormat& format, const Lane& value, lang::NodeId node) {
  const Lane narrowed = narrowed_for_image(value, node);
  std::optional<Interval> interval = finite_interval(lang::Scalar::f32, value);
  if (!format.is_normalized() || value.is_certain() || !interval) return narrowed;
  const Real slack = std::ldexp(interval->magnitude(), 1 - precision_of(lang::Scalar::f16));
  return either(lang::Scalar::f16, narrowed,
                float_range(lang::Scalar::f16,
                            {interval->nominal, interval->low - slack, interval->high + slack},
                            Cause::image, node));
}

}  // namespace

bool Images::Use::fits_format() const {
  const lang::Scalar suffix = call.builtin->scalar;
  return format.color_type() == (suffix == lang::Scalar::f16 ? lang::Scalar::f32 : suffix);
}

void Images::query(const Use& use) {
  using enum lang::Operation;
  const launch::Image& image = use.image;
  std::array<std::uint64_t, 4> answer{image.width, image.height, image.depth, 0};
  switch (use.call.builtin->operation) {
    case get_image_height: answer[0] = image.height; break;
    case get_image_depth:
    case get_image_array_size: answer[0] = image.depth; break;
    case get_image_channel_data_type: answer[0] = image.channel_type; break;
    case get_image_channel_order: answer[0] = image.channel_order; break;
    default: break;
  }
  for (std::size_t i = 0; i < use.call.result.size(); ++i)
    use.here.lane(use.call.result[i]) = exact_lane(answer[i]);
}

PixelPlace Images::place_given(const Use& use, const std::vector<Register>& coordinates) {
  const auto given = [&](unsigned axis) {
    return static_cast<std::int64_t>(choices_.pin(use.here, coordinates[axis], lang::Scalar::i32));
  };
  PixelPlace place{};
  for (unsigned axis = 0; axis < dimensions_of(use.kind); ++axis) place[axis] = given(axis);
  if (is_layered(use.kind)) place[2] = given(dimensions_of(use.kind));
  return place;
}

Location Images::locate(const Use& use, const PixelPlace& place, AccessKind kind) {
  const launch::Image& image = use.image;
  const PixelPlace size{image.width, image.height, image.depth};
  for (std::size_t axis = 0; axis < size.size(); ++axis) {
    if (place[axis] >= 0 && place[axis] < size[axis]) continue;
    const Object& object = memory_[use.pointer.object];
    const char* const part = axis == 0              ? "column"
                             : axis == 1            ? "row"
                             : is_layered(use.kind) ? "layer"
                                                    : "slice";
    reporter_.fault(use.here, FaultKind::out_of_bounds,
                    fmt::format("{} {} {} of {}, which has {}", verb_of(kind), part, place[axis],
                                describe_object(object), size[axis]),
                    &object, modifies(kind) ? Harm::certain : Harm::if_used);
    return {};
  }
  Pointer pixel = use.pointer;
  pixel.offset = ((place[2] * size[1] + place[1]) * size[0] + place[0]) * use.format.size();
  return accesses_.locate(use.here, pixel, use.format.size(), kind);
}

Color Images::read_pixel(const Use& use, const PixelPlace& place) {
  const Location at = locate(use, place, AccessKind::read);
  const lang::NodeId node = use.here.site.node->id;
  if (at.object)
    return use.format.read(at.object->contents, at.offset, job_.settings.target.embedded_profile,
                           node);
  Color unknown;
  unknown.fill(reporter_.left_by_fault(use.here, any_color(node)[0]));
  return unknown;
}

std::optional<Color> Images::read_through_sampler(const Use& use) {
  using Addressing = SamplerBits::Addressing;
  const ExecutionPoint& here = use.here;
  const lang::NodeId node = here.site.node->id;
  const SamplerBits sampler{here.lane(use.call.arguments[1][0]).bits};
  const std::vector<Register>& coordinates = use.call.arguments[2];
  const bool has_integers = here.site.node->child(2).type.is_integral();
  if (is_normalized_.try_emplace(use.pointer.object, sampler.is_normalized()).first->second !=
      sampler.is_normalized())
    reporter_.doubt(here,
                    "one image is read through samplers with and without normalized coordinates");
  if (!sampler.is_complete())
    reporter_.doubt(here, "a sampler does not name one addressing mode and one filter");
  if ((has_integers && (sampler.is_normalized() || sampler.is_linear())) ||
      (sampler.is_linear() && !is_float(use.format.color_type())) ||
      (sampler.addressing() > Addressing::clamp && !sampler.is_normalized())) {
    reporter_.doubt(here,
                    "the specification does not define a read with this sampler, these coordinates "
                    "and this image");
    return any_color(node);
  }

  const unsigned dimensions = dimensions_of(use.kind);
  std::array<Interval, 3> given;
  for (unsigned axis = 0; axis < dimensions + is_layered(use.kind); ++axis) {
    if (has_integers) {
      const auto index = static_cast<Real>(
          static_cast<std::int64_t>(choices_.pin(here, coordinates[axis], lang::Scalar::i32)));
      given[axis] = {index, index, index};
      continue;
    }
    const Lane value = order_.resolve(here.lane(coordinates[axis]), lang::Scalar::f32);
    const std::optional<Interval> interval = finite_interval(
        lang::Scalar::f32, flushable(lang::Scalar::f32, value, {.flush_float = true}, node));
    if (value.cause == Cause::fault) reporter_.note_harm(value.origin);
    if (!interval && (value.is_certain() || value.certainty == Certainty::nan))
      reporter_.fault(here, FaultKind::bad_argument,
                      "reads an image at a coordinate that is infinite or NaN");
    if (!interval)
      return any_color(node, value.cause == Cause::atomic_order ? value.cause : Cause::image);
    given[axis] = *interval;
  }
  const auto layer_at = [&](Real position) {
    return static_cast<std::int64_t>(std::clamp<Real>(std::rint(position), 0, use.image.depth - 1));
  };
  const Interval layer = is_layered(use.kind) ? given[dimensions] : Interval{};
  if (layer_at(layer.low) != layer_at(layer.high)) return any_color(node, Cause::image);
  return sample({sampler,
                 dimensions,
                 {use.image.width, use.image.height, use.image.depth},
                 given,
                 use.format,
                 node,
                 [&](PixelPlace place) {
                   if (is_layered(use.kind)) place[2] = layer_at(layer.nominal);
                   return read_pixel(use, place);
                 }});
}

void Images::read(const Use& use) {
  const ExecutionPoint& here = use.here;
  const lang::NodeId node = here.site.node->id;
  std::optional<Color> color = use.call.arguments.size() == 3
                                   ? read_through_sampler(use)
                                   : read_pixel(use, place_given(use, use.call.arguments[1]));
  if (!color) {
    const Object& object = memory_[use.pointer.object];
    reporter_.fault(here, FaultKind::out_of_bounds,
                    fmt::format("reads outside {} through a sampler with CLK_ADDRESS_NONE",
                                describe_object(object)),
                    &object, Harm::if_used);
    color.emplace().fill(reporter_.left_by_fault(here, any_color(node)[0]));
  }
  if (!use.fits_format())
    reporter_.doubt(here, "an image is read as another type than its channels have");
  if (!use.fits_format()) color = any_color(node);
  for (std::size_t i = 0; i < use.call.result.size(); ++i)
    here.lane(use.call.result[i]) = use.call.builtin->scalar == lang::Scalar::f16
                                        ? as_half(use.format, (*color)[i], node)
                                        : (*color)[i];
}

void Images::write(const Use& use) {
  const ExecutionPoint& here = use.here;
  const lang::Scalar type = use.call.builtin->scalar;
  Evaluation evaluation{.node = here.site.node->id};
  Color color{};
  for (std::size_t i = 0; i < use.call.arguments[2].size(); ++i) {
    color[i] = order_.resolve(here.lane(use.call.arguments[2][i]), type);
    if (type == lang::Scalar::f16) color[i] = half_to_float(color[i], evaluation);
  }
  if (!use.fits_format()) {
    const Object& object = memory_[use.pointer.object];
    reporter_.fault(
        here, FaultKind::bad_argument,
        fmt::format("uses {}() on {}, whose channels are {}", use.call.builtin->name,
                    describe_object(object),
                    cases::name_of_code(cases::channel_types(), use.image.channel_type)),
        &object);
    color = any_color(evaluation.node);
  }
  const Location at = locate(use, place_given(use, use.call.arguments[1]), AccessKind::write);
  if (!at.object) return;
  Contents& contents = at.object->contents;
  const auto exact_pixel = [&]() -> std::optional<launch::Bytes> {
    launch::Bytes bytes;
    for (std::uint32_t byte = at.offset; byte < at.offset + use.format.size(); ++byte) {
      if (!contents.load(byte, lang::Scalar::u8).is_certain()) return std::nullopt;
      bytes.push_back(contents.bytes()[byte]);
    }
    return bytes;
  };
  const std::optional<launch::Bytes> raced_with = at.has_raced ? exact_pixel() : std::nullopt;
  use.format.write(contents, at.offset, color, job_.settings.target.embedded_profile,
                   evaluation.node);
  if (at.has_raced && (!raced_with || raced_with != exact_pixel()))
    reporter_.note_harm(evaluation.node);
}

void Images::perform(const ExecutionPoint& here) {
  const LibraryCall& call = job_.code.calls[here.instruction.extra];
  const Pointer pointer = Pointer::of(here.lane(call.arguments[0][0]));
  const launch::Image& image = *memory_[pointer.object].image;
  const Use use{here,
                call,
                pointer,
                image,
                formats_.try_emplace(pointer.object, image).first->second,
                here.site.node->child(0).type.image_kind};
  if (call.builtin->operation == lang::Operation::read_image) return read(use);
  if (call.builtin->operation == lang::Operation::write_image) return write(use);
  query(use);
}

}  // namespace cldelta::reference
