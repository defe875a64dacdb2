#include "case/argument_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/atomic_bytes.h"
#include "case/contents.h"
#include "case/limits.h"
#include "case/printout_text.h"
#include "case/sequence.h"

namespace cldelta::cases {

bool ArgumentReader::is_given_as_bytes(const Setting& setting, const lang::Type& type) const {
  return points_to_atomics(type) &&
         gives_atomics_as_bytes(header_, setting, shape_of(layout_, type));
}

std::uint64_t ArgumentReader::reserve(const Setting& setting, std::uint64_t count,
                                      std::uint64_t each) {
  if (count > max_data_bytes || (total_bytes_ += count * each) > max_data_bytes)
    header_.fail(
        setting,
        fmt::format("with {} the arguments are past the limit of {} GiB; use fewer elements",
                    setting.key, max_data_bytes >> 30));
  return count * each;
}

std::uint64_t ArgumentReader::buffer_size(const Setting& setting, const Shape& shape) {
  const Setting* count = setting.find("count");
  const Setting* size = setting.find("size");
  if (count && size)
    header_.fail(setting, fmt::format("{} has both count and size; keep one", setting.key));
  if (count) return reserve(setting, header_.number(*count, 1), shape.element_size);
  if (size) return reserve(setting, header_.number(*size, 1), 1);
  const std::uint64_t implied = implied_size(header_, setting, shape).value_or(0);
  if (!implied)
    header_.fail(
        setting,
        fmt::format("{0} is a pointer, and needs a length: {0} = {{ count = 64 }}", setting.key));
  return reserve(setting, implied, 1);
}

std::uint32_t ArgumentReader::code(const Setting& setting, CodeTable table) const {
  if (const auto found = code_named(table, header_.string(setting))) return *found;
  std::string names;
  for (const NamedCode& row : table)
    names += fmt::format("{}{}", names.empty() ? "" : ", ", row.name);
  header_.fail(setting, fmt::format("{} must be one of: {}", setting.key, names));
}

launch::Sampler ArgumentReader::sampler(const Setting& setting) const {
  header_.allow_only(setting, {"normalized", "addressing", "filter"});
  return {header_.flag(setting, "normalized"),
          code(header_.required(setting, "addressing", "a sampler"), addressing_modes()),
          code(header_.required(setting, "filter", "a sampler"), filter_modes())};
}

/// Its type and sizes. A size that the kind lacks may be given as 1.
launch::Image ArgumentReader::empty_image(const Setting& setting, lang::ImageKind kind) const {
  launch::Image result{.type = image_type_for(kind)};
  const auto sides = named_sides(result);
  const auto side = [&](std::string_view key) {
    const bool has_it = std::any_of(sides.begin(), sides.end(),
                                    [&](const auto& named) { return named.first == key; });
    if (!has_it && !setting.find(key)) return std::uint32_t{1};
    const Setting& given =
        header_.required(setting, key, fmt::format("an {}", lang::name_of(kind)));
    const std::uint64_t pixels = header_.number(given, 1);
    if (!has_it && pixels != 1)
      header_.fail(given, fmt::format("{} is an {}, which has no '{}'; remove that", setting.key,
                                      lang::name_of(kind), key));
    return static_cast<std::uint32_t>(std::min(pixels, max_data_bytes + 1));
  };
  result.width = side("width");
  result.height = side("height");
  result.depth = std::max({side("depth"), side("layers")});
  return result;
}

launch::Image ArgumentReader::image(const Setting& setting, lang::ImageKind kind) {
  header_.allow_only(setting,
                     content_keys({"width", "height", "depth", "layers", "order", "type"}));
  launch::Image result = empty_image(setting, kind);
  result.channel_order =
      lang::is_depth(kind) && !setting.find("order")
          ? *code_named(channel_orders(), "depth")
          : code(header_.required(setting, "order", "an image"), channel_orders());
  result.channel_type = code(header_.required(setting, "type", "an image"), channel_types());
  if (!is_of_kind(result, kind))
    header_.fail(
        setting,
        fmt::format("{} is an {}; the order \"depth\" is for depth images, and they have no other",
                    setting.key, lang::name_of(kind)));
  if (const auto error = format_error(result)) header_.fail(setting, *error);
  const Shape shape = image_shape(result);
  const std::uint64_t size =
      reserve(setting, pixels_in(result), scalars_in_pixel(result) * shape.element_size);
  result.bytes = initial_contents(header_, setting, shape, size);
  return result;
}

launch::Value ArgumentReader::value(const Setting& setting, const Shape& shape) {
  if (setting.find("count"))
    header_.fail(setting,
                 fmt::format("{0} is passed by value; write {0} = 1, or a list", setting.key));
  if (setting.is_table()) header_.allow_only(setting, content_keys({}));
  return {initial_contents(header_, setting, shape, reserve(setting, 1, shape.element_size))};
}

launch::Argument ArgumentReader::argument(const Setting& setting, const lang::Type& type) {
  if (type.builtin_name == lang::BuiltinName::sampler_t_) return sampler(setting);
  if (type.is_image()) return image(setting, type.image_kind);
  if (type.is_opaque())
    header_.fail(setting, fmt::format("a case cannot hold the type of {}, nor any pipe, queue or "
                                      "multi-sample image. Use build_only = true",
                                      setting.key));
  const Shape shape = is_given_as_bytes(setting, type) ? byte_shape() : shape_of(layout_, type);
  if (!type.is_pointer()) return value(setting, shape);
  if (type.element->space == lang::AddressSpace::local) {
    if (!setting.is_table())
      header_.fail(setting, fmt::format("{0} is local, and has only a size: {0} = {{ count = 64 }}",
                                        setting.key));
    header_.allow_only(setting, {"count", "size"});
    return launch::LocalBuffer{buffer_size(setting, shape)};
  }
  if (setting.is_word("null")) return launch::NullBuffer{};
  if (setting.is_table())
    header_.allow_only(setting, content_keys({"count", "size", "uninitialized", "alias"}));
  const bool initialized = !header_.flag(setting, "uninitialized");
  return launch::Buffer{initial_contents(header_, setting, shape, buffer_size(setting, shape),
                                         initialized ? 0 : uninitialized_marker),
                        initialized};
}

void ArgumentReader::read_expect(const Setting* given, Case& test) const {
  const Setting* table = header_.root.find("expect");
  if (const Setting* printed = table ? table->find(printout_key) : nullptr;
      printed && !(given && given->find(printout_key)))
    test.expected_printout = read_printout(header_, *printed);
  if (const Setting* sub_groups = header_.root.find("expect_sub_groups")) {
    header_.allow_only(*sub_groups, {"size", "by_rows"});
    const std::uint64_t size =
        header_.number(header_.required(*sub_groups, "size", sub_groups->key), 1);
    test.expected_sub_groups =
        launch::SubGroups{static_cast<std::uint32_t>(std::min<std::uint64_t>(size, UINT32_MAX)),
                          header_.flag(*sub_groups, "by_rows")};
  }
  std::uint64_t cells = 0;
  for (const BufferId buffer : test.buffers.ids()) {
    const std::string& name = test.buffers[buffer].name;
    const Setting* setting = table ? table->find(name) : nullptr;
    if (!setting) continue;
    if (setting->is_table())
      header_.allow_only(*setting, content_keys({"count", "ulp", "unordered", "packed"}));
    const Shape typed = shape_of(test, buffer);
    const std::uint64_t size = test.buffers[buffer].bytes().size();
    const bool is_in_bytes =
        is_given_as_bytes(*given->find(name), parameter_of(test, buffer).type) &&
        !lists_typed_cells(header_, *setting, typed, size);
    const Shape shape = is_in_bytes ? byte_shape() : typed;
    if (const Setting* count = setting->find("count");
        count && header_.number(*count) != size / shape.element_size)
      header_.fail(*count, fmt::format("{} has {} elements in [{}]; expect as many", name,
                                       size / shape.element_size, given->key));
    if ((cells += shape.cells_in(size)) > max_expected_cells)
      header_.fail(*setting,
                   fmt::format("[expect] is past the limit of {} scalars", max_expected_cells));
    std::vector<Allowed> allowed = expected_contents(header_, *setting, shape, size);
    test.expectations.push_back(
        {buffer, is_in_bytes ? joined_bytes(allowed, typed) : std::move(allowed)});
  }
}

}  // namespace cldelta::cases
