#include "reducer/editing/images.h"

#include <algorithm>

#include "case/arguments.h"
#include "case/images.h"
#include "lang/builtin_calls.h"
#include "reference/machine/pixel_format.h"

namespace cldelta::reducer {
namespace {

constexpr SamplerChange plainer_sampler_modes[] = {
    {"CLK_FILTER_LINEAR", "CLK_FILTER_NEAREST", 0x10},
    {"CLK_NORMALIZED_COORDS_TRUE", "CLK_NORMALIZED_COORDS_FALSE", 0},
    {"CLK_ADDRESS_MIRRORED_REPEAT", "CLK_ADDRESS_CLAMP_TO_EDGE", 2},
    {"CLK_ADDRESS_REPEAT", "CLK_ADDRESS_CLAMP_TO_EDGE", 2},
    {"CLK_ADDRESS_CLAMP", "CLK_ADDRESS_CLAMP_TO_EDGE", 2},
    {"CLK_ADDRESS_CLAMP_TO_EDGE", "CLK_ADDRESS_NONE", 0}};

/// False if the sampler does not have that mode.
bool change_sampler(launch::Sampler& sampler, const SamplerChange& change) {
  const auto replace = [&](std::uint32_t& mode, cases::CodeTable table, std::string_view prefix) {
    if (!change.from.starts_with(prefix) ||
        mode != cases::code_named(table, change.from.substr(prefix.size())))
      return false;
    mode = *cases::code_named(table, change.to.substr(prefix.size()));
    return true;
  };
  // Only normalized coordinates can repeat.
  if (change.from.starts_with("CLK_NORMALIZED"))
    return !cases::name_of_code(cases::addressing_modes(), sampler.addressing)
                .ends_with("repeat") &&
           std::exchange(sampler.normalized, false);
  return replace(sampler.addressing, cases::addressing_modes(), "CLK_ADDRESS_") ||
         replace(sampler.filter, cases::filter_modes(), "CLK_FILTER_");
}

/// False if it has no such sampler.
bool change_sampler_arguments(std::vector<cases::Argument>& arguments,
                              const SamplerChange& change) {
  bool has_changed = false;
  for (cases::Argument& argument : arguments)
    if (auto* sampler = std::get_if<launch::Sampler>(&argument))
      has_changed |= change_sampler(*sampler, change);
  return has_changed;
}

}  // namespace

std::vector<std::uint32_t> image_arguments(const Subject& subject) {
  std::vector<std::uint32_t> positions;
  for (std::uint32_t at = 0; at < subject.kernel_parameters().size(); ++at)
    if (cases::image_at(subject.test, at)) positions.push_back(at);
  return positions;
}

Sites accesses_of(const Subject& subject, const Node& image) {
  const Syntax& syntax = subject.syntax;
  Sites accesses;
  Sites parameters = {&image};
  for (std::size_t at = 0; at < parameters.size(); ++at)
    for (const Node* use : syntax.uses(parameters[at]->id)) {
      const Node& user = *syntax.user_of(*use);
      if (lang::is_call_of(user, lang::Operation::read_image) ||
          lang::is_call_of(user, lang::Operation::write_image))
        accesses.push_back(&user);
      if (!user.is<lang::Call>()) continue;
      const Node& passed_to =
          syntax.at(lang::referent_of(user)).child(syntax.position_of(syntax.with_implicit(*use)));
      if (!std::ranges::count(parameters, &passed_to)) parameters.push_back(&passed_to);
    }
  return accesses;
}

const Node& coordinates_of(const Node& access) {
  return access.child(access.child(1).type.is_sampler() ? 2 : 1);
}

Move changing_image(const Subject& subject, std::uint32_t argument,
                    std::function<void(launch::Image&)> change) {
  const cases::BufferId id = *cases::buffer_passed_by(subject.test.launch().arguments[argument]);
  return {.adjust =
              [id, change = std::move(change)](cases::Case& test) {
                change(std::get<launch::Image>(test.buffers[id].contents));
              },
          .part = "argument " + lang::name_of(subject.kernel->child(argument))};
}

void cut_image(launch::Image& image, Sides first, Sides size) {
  const std::uint64_t pixel = reference::PixelFormat(image).size();
  launch::Bytes bytes;
  for (std::uint64_t z = first[2]; z < first[2] + size[2]; ++z)
    for (std::uint64_t y = first[1]; y < first[1] + size[1]; ++y) {
      const std::uint8_t* row =
          image.bytes.data() + ((z * image.height + y) * image.width + first[0]) * pixel;
      bytes.insert(bytes.end(), row, row + size[0] * pixel);
    }
  image.bytes = std::move(bytes);
  image.width = size[0];
  image.height = size[1];
  image.depth = size[2];
}

std::uint32_t plain_channel_type(const launch::Image& image) {
  const lang::Scalar color = reference::PixelFormat(image).color_type();
  return *cases::code_named(cases::channel_types(), lang::is_float(color)    ? "float"
                                                    : lang::is_signed(color) ? "signed_int32"
                                                                             : "unsigned_int32");
}

void reformat_image(launch::Image& image, std::uint32_t order, std::uint32_t type) {
  const reference::PixelFormat from(image);
  image.channel_order = order;
  image.channel_type = type;
  const reference::PixelFormat to(image);
  const reference::Contents old(std::move(image.bytes), true);
  const std::uint32_t pixels = old.size() / from.size();
  reference::Contents converted(launch::Bytes(std::size_t{pixels} * to.size()), true);
  for (std::uint32_t at = 0; at < pixels; ++at) {
    reference::Color color = from.read(old, at * from.size(), false, {});
    for (reference::Lane& lane : color) lane = reference::exact_lane(lane.bits);
    to.write(converted, at * to.size(), color, false, {});
  }
  image.bytes = converted.bytes();
}

std::vector<std::pair<SamplerChange, Move>> sampler_changes(const Subject& subject) {
  std::vector<std::pair<SamplerChange, Move>> changes;
  const Sites literals = subject.syntax.all<lang::Literal>();
  const bool repeats = std::ranges::any_of(literals, [](const Node* flag) {
    return flag->as<lang::Literal>().spelling.ends_with("_REPEAT");
  });
  for (const SamplerChange& change : plainer_sampler_modes) {
    Move move{.worth = 1};
    for (const Node* flag : literals)
      if (flag->as<lang::Literal>().spelling == change.from &&
          !(repeats && change.from.starts_with("CLK_NORMALIZED")))
        move.edits.push_back(lang::replace(
            *flag, lang::with_form(*flag, lang::Literal{change.bits, std::string(change.to)})));
    if (auto arguments = subject.test.launch().arguments;
        change_sampler_arguments(arguments, change)) {
      move.part = change.from;
      move.adjust = [change](cases::Case& test) {
        change_sampler_arguments(test.launch().arguments, change);
      };
    }
    if (move.adjust || !move.edits.empty()) changes.emplace_back(change, std::move(move));
  }
  return changes;
}

}  // namespace cldelta::reducer
