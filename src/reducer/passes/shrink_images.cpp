#include <algorithm>
#include <cmath>
#include <utility>

#include "case/arguments.h"
#include "case/data.h"
#include "reducer/editing/images.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

Sides sides_of(const launch::Image& image) { return {image.width, image.height, image.depth}; }

/// The pixel that an access used first, if its coordinates count pixels and lie inside.
std::optional<Sides> pixel_used_by(const Subject& subject, const Node& access,
                                   const launch::Image& image) {
  const Node& coordinates = coordinates_of(access);
  const reference::Observation* seen = subject.sample(coordinates);
  if (!seen) return std::nullopt;
  Sides pixel{};
  for (std::size_t lane = 0; lane < std::min<std::size_t>(seen->first.size(), 3); ++lane) {
    const std::size_t side = lane == 1 && image.type == launch::ImageType::image1d_array ? 2 : lane;
    const double place = coordinates.type.is_floating()
                             ? cases::float_value(coordinates.type.scalar, seen->first[lane])
                             : static_cast<std::int32_t>(seen->first[lane]);
    if (!(place >= 0 && place < sides_of(image)[side])) return std::nullopt;
    pixel[side] = static_cast<std::uint32_t>(place);
  }
  return pixel;
}

Move with_box(const Subject& subject, std::uint32_t argument, Sides first, Sides size) {
  const launch::Image& image = *cases::image_at(subject.test, argument);
  Move move =
      changing_image(subject, argument, [=](launch::Image& cut) { cut_image(cut, first, size); });
  move.worth =
      std::log2(1.0 * image.width * image.height * image.depth / size[0] / size[1] / size[2]);
  return move;
}

/// Keeps one or two lanes of a vector, in as few tokens as it can.
Edit with_first_lanes(const Subject& subject, const Node& vector, std::uint8_t lanes) {
  const Type narrow = lang::numeric_type(vector.type.scalar, lanes);
  if (const Node* named = subject.syntax.find(lang::referent_of(lang::strip_implicit(vector)));
      named && named->is<lang::Parameter>() && subject.is_in_kernel(*named))
    return lang::replace(*named, lang::with_type(*named, narrow));

  Nodes parts = vector.children;
  parts.resize(std::min<std::size_t>(parts.size(), lanes));
  const bool has_scalars = (vector.is<lang::VectorLiteral>() || vector.is<lang::Cast>()) &&
                           parts.front()->type.is_scalar() && parts.back()->type.is_scalar();
  if (has_scalars)
    return lang::replace(vector,
                         lanes == 1 ? parts[0] : subject.builder.make(vector.form, narrow, parts));
  std::vector<std::uint8_t> kept = {0, 1};
  kept.resize(lanes);
  return lang::replace(vector, subject.builder.swizzle(share(vector), kept));
}

/// An array of one layer becomes that layer, and a 3D image of one slice a 2D image.
std::optional<Move> without_layers(const Subject& subject, std::uint32_t argument) {
  const Node& parameter = subject.kernel->child(argument);
  const lang::ImageKind kind = parameter.type.image_kind;
  if (cases::image_at(subject.test, argument)->depth > 1 ||
      (!lang::is_layered(kind) && kind != lang::ImageKind::image3d))
    return std::nullopt;
  const bool is_row = kind == lang::ImageKind::image1d_array;
  Move move = changing_image(subject, argument, [is_row](launch::Image& image) {
    image.type = is_row ? launch::ImageType::image1d : launch::ImageType::image2d;
  });
  Type flat = parameter.type;
  flat.alias = NodeId::none;
  flat.image_kind = is_row                 ? lang::ImageKind::image1d
                    : lang::is_depth(kind) ? lang::ImageKind::image2d_depth
                                           : lang::ImageKind::image2d;
  move.edits = {lang::replace(parameter, lang::with_type(parameter, flat))};
  move.worth = 1;
  for (const Node* access : accesses_of(subject, parameter))
    move.edits.push_back(with_first_lanes(subject, coordinates_of(*access), is_row ? 1 : 2));
  return move;
}

}  // namespace

/// Cuts an image to one pixel, to the pixel that an access uses, or by half on one side; drops a
/// side of length 1.
Moves shrink_images(const Subject& subject) {
  Moves moves;
  for (const std::uint32_t at : image_arguments(subject)) {
    const launch::Image& image = *cases::image_at(subject.test, at);
    const Sides sides = sides_of(image);
    constexpr Sides one = {1, 1, 1};
    if (std::optional<Move> move = without_layers(subject, at)) moves.push_back(std::move(*move));
    if (sides == one) continue;

    moves.push_back(with_box(subject, at, {}, one));
    for (std::size_t side = 0; side < sides.size(); ++side) {
      Sides shorter = sides;
      for (const std::uint32_t length : {1u, (sides[side] + 1) / 2, sides[side] - 1}) {
        if (length == 0 || length >= sides[side] || length == std::exchange(shorter[side], length))
          continue;
        // One at a time would take too long for a large image.
        if (length <= (sides[side] + 1) / 2 || length < 8)
          moves.push_back(with_box(subject, at, {}, shorter));
      }
    }

    const Sites accesses = accesses_of(subject, subject.kernel->child(at));
    for (const Node* access : accesses) {
      const std::optional<Sides> pixel = pixel_used_by(subject, *access, image);
      if (!pixel) continue;
      const Sides up_to = {(*pixel)[0] + 1, (*pixel)[1] + 1, (*pixel)[2] + 1};
      if (up_to != sides && up_to != one) moves.push_back(with_box(subject, at, {}, up_to));
      Move& move = moves.emplace_back(with_box(subject, at, *pixel, one));
      for (const Node* each : accesses)
        move.edits.push_back(lang::replace(coordinates_of(*each),
                                           subject.builder.literal(coordinates_of(*each).type, 0)));
    }
  }
  return moves;
}

}  // namespace cldelta::reducer
