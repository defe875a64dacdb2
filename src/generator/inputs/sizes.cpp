#include "generator/inputs/sizes.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/join.hpp>
#include <cmath>
#include <numeric>

#include "case/arguments.h"
#include "case/data.h"
#include "lang/builtin_calls.h"

namespace cldelta::generator {
namespace {

constexpr std::uint64_t largest_varied_group = 256;
/// A launch or a buffer may grow to these, and in any case to twice its own size.
constexpr std::uint64_t modest_work_items = 1 << 12;
constexpr std::uint64_t modest_bytes = 4 << 20;
/// What the user's own ranges may lead to.
constexpr std::uint64_t most_declared_work_items = 1 << 24;
constexpr std::uint64_t most_declared_bytes = 256 << 20;
/// Few programs give a shorter length.
constexpr std::uint64_t least_usual_length = 4;

/// The value of an integer argument, if it is positive.
std::optional<std::uint64_t> positive_integer(const Subject& subject, std::uint32_t index) {
  const lang::Type& type = subject.type(index);
  const launch::Bytes* bytes = cases::bytes_at(subject.kept.test, index);
  if (!bytes || !type.is_scalar() || !type.is_integral()) return std::nullopt;
  const std::uint64_t value = cases::read_scalar(*bytes, {0, type.scalar});
  return static_cast<std::int64_t>(value) > 0 ? std::optional(value) : std::nullopt;
}

bool tells_groups_apart(const Subject& subject, std::size_t dimension) {
  return std::ranges::any_of(subject.flow.nodes(), [&](const lang::Node* node) {
    if (lang::is_call_of(*node, lang::Operation::get_global_linear_id)) return true;
    if (!lang::is_call_of(*node, lang::Operation::get_global_id) &&
        !lang::is_call_of(*node, lang::Operation::get_group_id))
      return false;
    const auto* literal = lang::strip_implicit(node->child(0)).get_if<lang::Literal>();
    return !literal || literal->bits == dimension;
  });
}

std::uint64_t local_size_in(const Subject& subject, std::size_t dimension) {
  return subject.launch().local.empty() ? 1 : subject.launch().local[dimension];
}

/// The length that a dimension covers: an argument that guards the last group, else its own size.
std::uint64_t covered_length(const Subject& subject, std::size_t dimension) {
  const std::vector<std::uint64_t>& globals = subject.launch().global;
  const std::uint64_t global = globals[dimension];
  const std::uint64_t slack =
      subject.launch().local.empty() ? global / 2 : local_size_in(subject, dimension);
  std::uint64_t length = 0;
  for (std::uint32_t index = 0; index < subject.parameters(); ++index) {
    const std::uint64_t value = positive_integer(subject, index).value_or(0);
    const auto fits_better = [&](std::uint64_t other) { return value <= other && other < global; };
    if (subject.uses[index].guards_ids && value <= global && value + slack > global &&
        std::ranges::none_of(globals, fits_better))
      length = std::max(length, value);
  }
  return length > 0 ? length : global;
}

/// The global size of a dimension, when its axis has that length.
std::uint64_t global_size_for(const Subject& subject, const Axis& axis, std::size_t dimension,
                              std::uint64_t length) {
  constexpr std::uint64_t usual_padding = 64;
  const std::uint64_t own = subject.launch().global[dimension];
  if (length == axis.length) return own;
  std::uint64_t unit = local_size_in(subject, dimension);
  if (subject.launch().local.empty() && own > axis.length)
    unit = std::min(std::uint64_t{1} << std::countr_zero(own), usual_padding);
  return (length + unit - 1) / unit * unit;
}

std::uint64_t groups_for(const Subject& subject, const Axis& axis, std::size_t dimension,
                         std::uint64_t length) {
  const std::uint64_t local = local_size_in(subject, dimension);
  return (global_size_for(subject, axis, dimension, length) + local - 1) / local;
}

/// What a scalar with that value becomes at the new length; nothing unless it is tied to the axis.
std::optional<std::uint64_t> tied_value(const Subject& subject, const Axis& axis,
                                        std::uint64_t value, std::uint64_t length) {
  if (value == axis.length) return length;
  for (const std::size_t d : axis.dimensions) {
    if (value == subject.launch().global[d]) return global_size_for(subject, axis, d, length);
    if (value == groups_for(subject, axis, d, axis.length) && value > 1)
      return groups_for(subject, axis, d, length);
  }
  if (axis.dimensions.size() > 1 && value == axis.length * axis.length) return length * length;
  if (value % axis.length == 0) return value / axis.length * length;
  return std::nullopt;
}

std::vector<Axis> all_axes(const Subject& subject) {
  std::vector<Axis> axes;
  for (std::size_t d = 0; d < subject.launch().global.size(); ++d) {
    const std::uint64_t length = covered_length(subject, d);
    if (length == 1 || !tells_groups_apart(subject, d)) continue;
    const auto same = std::ranges::find(axes, length, &Axis::length);
    (same == axes.end() ? axes.emplace_back(Axis{length}) : *same).dimensions.push_back(d);
  }
  std::uint64_t all_lengths = 1;
  for (const Axis& axis : axes) all_lengths *= axis.length;

  for (std::uint32_t index = 0; index < subject.parameters(); ++index) {
    const std::optional<std::uint64_t> value = positive_integer(subject, index);
    if (!value || !subject.is_structural(index)) continue;
    // It goes with the axis that it equals, or else with the longest that explains it.
    Axis* best = nullptr;
    for (Axis& axis : axes) {
      if (!tied_value(subject, axis, *value, axis.length)) continue;
      if (*value == all_lengths && axes.size() > 1)
        axis.scalars.push_back(index);
      else if (!best ||
               (best->length != *value && (axis.length == *value || axis.length > best->length)))
        best = &axis;
    }
    if (!best) continue;
    best->scalars.push_back(index);
    best->is_guarded |= subject.uses[index].guards_ids && *value == best->length;
  }
  return axes;
}

/// A buffer's length in elements, at some length of an axis.
struct Need {
  long double elements = 0;
  bool is_explained = true;  ///< By the sizes of the case. If not, `elements` is generous.
};

Need need_of(const Subject& subject, const Axis& axis, std::uint64_t count, std::uint64_t length) {
  const cases::Step& launch = subject.launch();
  long double group_ratio = 1;
  long double padded_ratio = 1;
  std::uint64_t groups = 1;
  std::uint64_t rest = count;  // Without the other dimensions.
  std::uint64_t items = 1;
  for (std::size_t d = 0; d < launch.global.size(); ++d) {
    const std::uint64_t covered = covered_length(subject, d);
    items *= covered;
    if (std::ranges::count(axis.dimensions, d) == 0) {
      if (rest % covered == 0 && rest / covered % axis.length == 0) rest /= covered;
      continue;
    }
    const std::uint64_t own_groups = groups_for(subject, axis, d, axis.length);
    const long double ratio =
        static_cast<long double>(groups_for(subject, axis, d, length)) / own_groups;
    groups *= own_groups;
    group_ratio *= ratio;
    padded_ratio = std::max(padded_ratio, ratio);
  }
  Need need{static_cast<long double>(count)};
  const bool is_for_each_group = !launch.local.empty() && count < items && count % groups == 0;
  if (is_for_each_group) need.elements = std::max(need.elements, count * group_ratio);
  if (length <= axis.length) return need;

  // Of the readings n, n * n and so on, the one that grows fastest.
  const bool is_whole = rest % axis.length == 0;
  const bool is_padded = !is_whole && rest % launch.global[axis.dimensions.front()] == 0;
  const long double ratio = static_cast<long double>(length) / axis.length;
  long double grown = count;
  for (std::uint64_t left = is_whole ? rest : 2 * rest; left >= axis.length; left /= axis.length)
    grown *= is_whole ? ratio : std::max(ratio, padded_ratio);
  need.is_explained = is_whole || is_padded || is_for_each_group || grown == count;
  need.elements = std::max(need.elements, need.is_explained ? grown : 2 * grown);
  return need;
}

std::uint64_t elements_at(const Subject& subject, std::uint32_t index) {
  const launch::Buffer* buffer = cases::buffer_at(subject.kept.test, index);
  return buffer ? buffer->bytes.size() / cases::shape_of(subject.kept.test, index).element_size : 0;
}

bool grows_with(const Subject& subject, const Axis& axis, std::uint32_t index) {
  const std::uint64_t count = elements_at(subject, index);
  return count > 0 && need_of(subject, axis, count, 4 * axis.length).elements > count;
}

/// Whether anything that must suit the axis is not known to follow it to that length.
bool may_upset_an_argument(const Subject& subject, const Axis& axis, std::uint64_t length) {
  const std::vector<Axis> axes = all_axes(subject);
  for (std::uint32_t index = 0; index < subject.parameters(); ++index) {
    if (const std::uint64_t count = elements_at(subject, index)) {
      const Need need = need_of(subject, axis, count, length);
      if (need.elements > count && !need.is_explained) return true;
      // Indices may describe each group or each work-item.
      if (length > axis.length && subject.holds_indices(index)) return true;
    } else if (cases::image_at(subject.kept.test, index)) {
      if (length > axis.length) return true;
    } else if (subject.is_structural(index) && !subject.type(index).is_pointer()) {
      // The sizes in a vector or a struct do not follow.
      if (!subject.type(index).is_scalar()) return true;
      const std::uint64_t value = positive_integer(subject, index).value_or(0);
      const auto follows = [&](const Axis& other) {
        return std::ranges::count(other.scalars, index) > 0;
      };
      const auto divides = [&](const Axis& other) {
        return value > other.length && value % other.length == 0;
      };
      const bool is_a_length = std::ranges::count(axes, value, &Axis::length) > 0;
      const auto followed = std::ranges::count_if(axes, follows);
      if (followed == 0 ? value >= std::min(length, axis.length) || 2 * value > axis.length
                        : !is_a_length && std::ranges::count_if(axes, divides) > followed)
        return true;
    }
  }
  return false;
}

bool is_usual_length(const Subject& subject, const Axis& axis, std::uint64_t length) {
  if (axis.declared) return true;
  if (length < least_usual_length || may_upset_an_argument(subject, axis, length)) return false;
  const auto is_lone_group = [&](std::size_t d) {
    return groups_for(subject, axis, d, axis.length) == 1;
  };
  // A kernel that is launched as one group may be written for that.
  if (subject.sees_groups() && length > axis.length &&
      std::ranges::any_of(axis.dimensions, is_lone_group))
    return false;
  return axis.is_guarded || !std::has_single_bit(axis.length) || std::has_single_bit(length);
}

bool is_affordable(const Subject& subject, const Axis& axis, std::uint64_t length) {
  const auto own_items = static_cast<long double>(launch::work_items(subject.launch()));
  long double items = own_items;
  for (const std::size_t d : axis.dimensions)
    items *= static_cast<long double>(global_size_for(subject, axis, d, length)) /
             subject.launch().global[d];
  if (items > std::max<long double>(2 * own_items,
                                    axis.declared ? most_declared_work_items : modest_work_items))
    return false;
  for (std::uint32_t index = 0; index < subject.parameters(); ++index) {
    if (const std::uint64_t count = elements_at(subject, index)) {
      const auto bytes =
          static_cast<long double>(cases::bytes_at(subject.kept.test, index)->size());
      if (bytes / count * need_of(subject, axis, count, length).elements >
          std::max<long double>(2 * bytes, axis.declared ? most_declared_bytes : modest_bytes))
        return false;
    } else if (std::ranges::count(axis.scalars, index) > 0) {
      const auto value = static_cast<long double>(
          tied_value(subject, axis, positive_integer(subject, index).value(), length).value());
      if (within_type({value, value}, subject.type(index).scalar).high < value) return false;
    }
  }
  return true;
}

void lengthen(launch::Bytes& bytes, std::uint64_t element_size, long double elements) {
  // A product of ratios may be a little above the whole number that it stands for.
  const auto wanted = static_cast<std::uint64_t>(std::ceil(elements - 1e-6L)) * element_size;
  const std::size_t period = bytes.size() / element_size * element_size;
  for (std::size_t at = bytes.size(); at < wanted; ++at)
    bytes.push_back(std::uint8_t{bytes[at - period]});
}

std::string listed_sizes(const std::vector<std::uint64_t>& sizes) {
  std::vector<std::string> texts;
  for (const std::uint64_t size : sizes) texts.push_back(std::to_string(size));
  return boost::join(texts, ",");
}

bool has_sub_buffer(const cases::Step& launch) {
  return std::ranges::any_of(launch.arguments, [](const cases::Argument& argument) {
    const auto* shared = std::get_if<cases::SharedBuffer>(&argument);
    return shared && shared->size != 0;
  });
}

}  // namespace

std::vector<Axis> axes_of(const Subject& subject) {
  const InputRules& rules = subject.rules;
  if (rules.pinned.contains("global") || has_sub_buffer(subject.launch())) return {};
  std::vector<Axis> axes = all_axes(subject);
  std::erase_if(axes, [&](const Axis& axis) {
    for (std::uint32_t index = 0; index < subject.parameters(); ++index)
      if (rules.pinned.contains(subject.name(index)) &&
          (std::ranges::count(axis.scalars, index) > 0 || grows_with(subject, axis, index)))
        return true;
    return false;
  });
  for (Axis& axis : axes) {
    const auto declare = [&](const std::string& name, long double per_length) {
      const auto rule = rules.varied.find(name);
      if (rule == rules.varied.end()) return;
      const NumberRange range = rule->second.value_or(NumberRange{1, 4 * per_length * axis.length});
      axis.declared = {
          std::max(std::ceil(range.low / per_length), 1.0L),
          std::min<long double>(std::floor(range.high / per_length), most_declared_work_items)};
    };
    declare("global", 1);
    for (const std::uint32_t index : axis.scalars)
      declare(subject.name(index),
              static_cast<long double>(positive_integer(subject, index).value()) / axis.length);
  }
  return axes;
}

std::optional<NewSize> draw_length(const Subject& subject, const Axis& axis, Random& random) {
  std::uint64_t group = 1;
  for (const std::size_t d : axis.dimensions) group = std::lcm(group, local_size_in(subject, d));
  const NumberRange range = axis.declared.value_or(NumberRange{1, 4.0L * axis.length});
  if (range.low > range.high) return std::nullopt;
  const auto low = static_cast<std::uint64_t>(range.low);
  const auto high = static_cast<std::uint64_t>(range.high);
  std::uint64_t length = low + random.below(high - low + 1);
  const std::uint64_t whole_groups = (length + group - 1) / group * group;
  switch (random.weighted({30, 20, 25, 15, 10})) {
    case 0: break;
    case 1: length = std::bit_floor(length); break;
    case 2: length = whole_groups + random.below(3U) - 1; break;
    case 3: length = axis.length + random.below(5U) - 2; break;
    default: length = random.chance(70) ? low + random.below(group + 2) : high; break;
  }
  // Without a scalar that says how long the data is, a launch has no idle work-items.
  const auto says_length = [&](std::uint32_t index) {
    return positive_integer(subject, index) == axis.length;
  };
  const bool may_be_ragged =
      axis.is_guarded || (axis.declared && std::ranges::any_of(axis.scalars, says_length));
  if (!may_be_ragged) length = (length + group - 1) / group * group;
  if (length < low || length > high || length == axis.length ||
      !is_affordable(subject, axis, length))
    return std::nullopt;
  return NewSize{length, is_usual_length(subject, axis, length)};
}

std::string set_length(const Subject& subject, const Axis& axis, std::uint64_t length,
                       cases::Case& test) {
  for (const std::size_t d : axis.dimensions)
    test.launch().global[d] = global_size_for(subject, axis, d, length);
  std::string text = "global = " + listed_sizes(test.launch().global);
  for (const std::uint32_t index : axis.scalars) {
    const std::uint64_t value =
        tied_value(subject, axis, positive_integer(subject, index).value(), length).value();
    cases::write_scalar(*cases::bytes_at(test, index), {0, subject.type(index).scalar}, value);
    text += fmt::format(", {} = {}", subject.name(index), value);
  }
  for (std::uint32_t index = 0; index < subject.parameters(); ++index)
    if (const std::uint64_t count = elements_at(subject, index))
      lengthen(*cases::bytes_at(test, index), cases::shape_of(test, index).element_size,
               need_of(subject, axis, count, length).elements);
  return text;
}

std::optional<NewSize> draw_local_size(const Subject& subject, Random& random) {
  const cases::Step& launch = subject.launch();
  const bool sees_groups = subject.sees_groups();
  if (subject.rules.pinned.contains("local") || has_sub_buffer(launch) ||
      lang::find_attribute(subject.flow.kernel(), "reqd_work_group_size") ||
      (sees_groups && (launch.local.empty() || !subject.calls(lang::Operation::get_local_size))))
    return std::nullopt;
  const std::uint64_t own = local_size_in(subject, 0);
  const std::uint64_t others = launch.local.empty() ? 1 : launch::work_items(launch.local) / own;
  const std::uint64_t size = sees_groups ? random.pick({own / 4, own / 2, 2 * own})
                                         : random.pick({1U, 2U, 3U, 4U, 8U, 16U, 32U, 64U});
  if (size == 0 || size == own || launch.global[0] % size != 0 ||
      size * others > largest_varied_group)
    return std::nullopt;
  return NewSize{size, !sees_groups || subject.rules.varied.contains("local")};
}

std::string set_local_size(const Subject& subject, std::uint64_t size, cases::Case& test) {
  cases::Step& launch = test.launch();
  const long double ratio = static_cast<long double>(size) / local_size_in(subject, 0);
  launch.local.resize(launch.global.size(), 1);
  launch.local[0] = size;
  for (std::uint32_t index = 0; subject.sees_groups() && index < subject.parameters(); ++index) {
    if (auto* local = std::get_if<launch::LocalBuffer>(&launch.arguments[index]);
        local && ratio > 1)
      local->size *= 2;
    // There may be a result for each group.
    if (const std::uint64_t count = elements_at(subject, index);
        count > 0 && count < launch::work_items(launch))
      lengthen(*cases::bytes_at(test, index), cases::shape_of(test, index).element_size,
               count / ratio);
  }
  return "local = " + listed_sizes(launch.local);
}

}  // namespace cldelta::generator
