#include <boost/algorithm/string/case_conv.hpp>

#include "case/images.h"
#include "generator/grow/images.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// In the order of cases::addressing_modes.
enum class Addressing : std::uint8_t { none, clamp_to_edge, clamp, repeat, mirrored_repeat };

struct SamplerModes {
  bool is_normalized = false;
  bool is_linear = false;
  Addressing addressing = Addressing::none;
};

/// Modes with which the specification defines the overload.
SamplerModes draw_modes(Random& random, const lang::Signature& read) {
  SamplerModes modes;
  if (read.parameters.back().is_floating()) {
    modes.is_normalized = random.chance(50);
    modes.is_linear = read.result.is_floating() && random.chance(50);
  }
  const unsigned repeats = modes.is_normalized ? 3 : 0;
  // A filter at the edge takes in pixels beyond it.
  modes.addressing =
      static_cast<Addressing>(random.weighted({modes.is_linear ? 0U : 1U, 3, 3, repeats, repeats}));
  return modes;
}

/// An argument, or a constant of the program or of the kernel.
Term add_sampler(Draft& draft, Type type, const SamplerModes& modes) {
  const auto position = static_cast<unsigned>(modes.addressing);
  const cases::NamedCode addressing = cases::addressing_modes()[position];
  const std::size_t place = draft.random.weighted({3, draft.palette.weight("constant", 4), 3});
  if (place == 0)
    return draft.use(
        draft.add_parameter("sampler", type,
                            launch::Sampler{modes.is_normalized, addressing.code,
                                            cases::filter_modes()[modes.is_linear].code}));
  // The values are Clang's.
  const Term bits =
      (modes.is_normalized ? named_constant(draft, "CLK_NORMALIZED_COORDS_TRUE", 1)
                           : named_constant(draft, "CLK_NORMALIZED_COORDS_FALSE", 0)) |
      named_constant(draft, "CLK_ADDRESS_" + boost::to_upper_copy(std::string(addressing.name)),
                     2 * std::uint64_t{position}) |
      (modes.is_linear ? named_constant(draft, "CLK_FILTER_LINEAR", 0x20)
                       : named_constant(draft, "CLK_FILTER_NEAREST", 0x10));
  type.is_const = place == 2;
  if (place == 1) type.space = AddressSpace::constant;
  const NodePtr variable = draft.build.variable(draft.name("sampler"), type, bits);
  return draft.use(place == 1 ? draft.declare(variable) : draft.declare_in_kernel(variable));
}

/// It leaves the image only if the sampler deals with that. A float keeps away from the borders
/// between pixels, where rounding would decide which is read.
Term grow_coordinate(Scope& scope, const Type& type, std::uint32_t side, bool is_layer,
                     const SamplerModes& modes) {
  const Term pixel = modes.addressing == Addressing::none
                         ? grow_index(scope, side, 0)
                         : grow_variable(scope, int_type(), {side > 4 ? 4U : 3U}).term;
  if (type.is_integral()) return pixel;
  const auto number = [&](double value) { return scope.build.number(type, value); };
  const Term within =
      pixel.to(type) + number(is_layer ? 0.25 : scope.random.pick({0.25, 0.5, 0.75}));
  return modes.is_normalized && !is_layer ? within * number(1.0 / side) : within;
}

}  // namespace

/// Reads an image of any kind and format: without a sampler, or with one of any modes that the
/// specification defines the read for.
bool read_image(Draft& draft) {
  const Overload* overload =
      draft.palette.draw_overload(draft.random, draft.dialect.catalogue->image_reads);
  if (!overload || !has_room_for_input(draft)) return false;
  const Site site = draw_site(draft);
  Scope scope(draft, site);
  const lang::Signature& signature = overload->signature;
  const ImageParameter image = add_image(draft, *overload, 1);
  Nodes arguments{image.image};
  SamplerModes modes;
  if (signature.parameters[1].is_sampler()) {
    modes = draw_modes(draft.random, signature);
    arguments.push_back(add_sampler(draft, signature.parameters[1], modes));
  }
  const auto read = [&](Scope& inner) {
    const Type& type = signature.parameters.back();
    arguments.push_back(grow_coordinates(inner, type, image, [&](std::size_t axis) {
      const bool is_layer = axis == lang::dimensions_of(image.image.type().image_kind);
      return grow_coordinate(inner, lane_type(type), image.sides[axis], is_layer, modes);
    }));
    const Term color = perhaps_in_helper(
        inner, inner.build.builtin_call(overload->builtin->name, signature, arguments));
    // A compiler may fetch only the channels that are used.
    if (color.type().is_vector() && inner.random.chance(inner.palette.weight("swizzle", 30)))
      return Nodes{publish(inner, pick_lanes(inner, color, inner.random.between(1, 2), true))};
    return Nodes{publish(inner, color)};
  };
  Nodes statements = under_some_control(scope, read);
  if (draft.random.chance(35)) append(statements, grow_image_query(scope, image));
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
