#include "case/bind.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "case/arguments.h"
#include "case/atomic_bytes.h"
#include "case/contents.h"
#include "case/images.h"
#include "case/limits.h"
#include "case/printout_text.h"
#include "case/source.h"

namespace cldelta::cases {
namespace {

class ArgumentReader {
 public:
  ArgumentReader(const Header& header, Case& test)
      : header_(header),
        test_(test),
        layout_(test.program),
        parameters_(lang::parameters_of(*kernel_of(test))) {
    for (const lang::NodePtr& parameter : parameters_) names_.push_back(lang::name_of(*parameter));
  }

  /// Returns the parameters that the header gives nothing.
  std::vector<std::uint32_t> read_arguments() {
    const Setting* table = section("args");
    std::vector<std::uint32_t> lacking;
    launch::Launch launch = standalone_launch(test_);
    for (std::uint32_t i = 0; i < parameters_.size(); ++i) {
      const Setting* setting = table ? table->find(names_[i]) : nullptr;
      if (!setting) lacking.push_back(i);
      launch.arguments.push_back(setting ? argument(*setting, parameters_[i]->type)
                                         : launch::NullBuffer{});
    }
    for (std::uint32_t i = 0; i < parameters_.size(); ++i)
      if (const auto* alias = std::get_if<launch::Alias>(&launch.arguments[i]))
        check_alias(*table->find(names_[i]), *alias, launch);
    set_launch(test_, std::move(launch));
    return lacking;
  }

  void read_expectations() {
    const Setting* table = section("expect");
    if (const Setting* printed = table ? table->find(printout_key) : nullptr;
        printed && !is_parameter(printout_key))
      test_.expected_printout = read_printout(header_, *printed);
    if (const Setting* sub_groups = header_.root.find("expect_sub_groups")) {
      header_.allow_only(*sub_groups, {"size", "by_rows"});
      const std::uint64_t size =
          header_.number(header_.required(*sub_groups, "size", sub_groups->key), 1);
      test_.expected_sub_groups =
          launch::SubGroups{static_cast<std::uint32_t>(std::min<std::uint64_t>(size, UINT32_MAX)),
                            header_.flag(*sub_groups, "by_rows")};
    }
    std::uint64_t cells = 0;
    for (std::uint32_t i = 0; table && i < parameters_.size(); ++i) {
      const Setting* setting = table->find(names_[i]);
      if (!setting) continue;
      const auto* own = std::get_if<OwnBuffer>(&test_.launch().arguments[i]);
      if (!own)
        header_.fail(*setting,
                     fmt::format("{} cannot be expected: only a buffer or image of its own "
                                 "in [args] has final contents",
                                 names_[i]));
      if (setting->is_table())
        header_.allow_only(*setting, content_keys({"count", "ulp", "unordered", "packed"}));
      const Shape typed = shape_of(test_, i);
      const std::uint64_t size = test_.buffers[own->buffer].bytes().size();
      const bool is_in_bytes =
          is_given_as_bytes(*header_.root.find("args")->find(names_[i]), parameters_[i]->type) &&
          !lists_typed_cells(header_, *setting, typed, size);
      const Shape shape = is_in_bytes ? byte_shape() : typed;
      if (const Setting* count = setting->find("count");
          count && header_.number(*count) != size / shape.element_size)
        header_.fail(*count, fmt::format("{} has {} elements in [args]; expect as many", names_[i],
                                         size / shape.element_size));
      if ((cells += shape.cells_in(size)) > max_expected_cells)
        header_.fail(*setting,
                     fmt::format("[expect] is past the limit of {} scalars", max_expected_cells));
      std::vector<Allowed> allowed = expected_contents(header_, *setting, shape, size);
      test_.expectations.push_back(
          {own->buffer, is_in_bytes ? joined_bytes(allowed, typed) : std::move(allowed)});
    }
  }

 private:
  bool is_parameter(std::string_view name) const {
    return std::find(names_.begin(), names_.end(), name) != names_.end();
  }

  bool is_given_as_bytes(const Setting& setting, const lang::Type& type) const {
    return points_to_atomics(type) &&
           gives_atomics_as_bytes(header_, setting, shape_of(layout_, type));
  }

  const Setting* section(std::string_view name) const {
    const Setting* table = header_.root.find(name);
    if (!table) return nullptr;
    for (const std::string_view key : {"global", "local", "offset", "kernel", "options", "queue"})
      if (table->find(key) && !is_parameter(key))
        header_.fail(*table->find(key),
                     fmt::format("{} is no parameter; move it above [{}]", key, name));
    std::vector<std::string_view> keys = names_;
    if (name == "expect" && table->find(printout_key)) keys.push_back(printout_key);
    header_.allow_only(*table, keys, "parameter");
    return table;
  }

  std::uint64_t reserve(const Setting& setting, std::uint64_t count, std::uint64_t each) {
    if (count > max_data_bytes || (total_bytes_ += count * each) > max_data_bytes)
      header_.fail(
          setting,
          fmt::format("with {} the arguments are past the limit of {} GiB; use fewer elements",
                      setting.key, max_data_bytes >> 30));
    return count * each;
  }

  std::uint64_t buffer_size(const Setting& setting, const Shape& shape) {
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

  std::uint32_t code(const Setting& setting, CodeTable table) const {
    if (const auto found = code_named(table, header_.string(setting))) return *found;
    std::string names;
    for (const NamedCode& row : table)
      names += fmt::format("{}{}", names.empty() ? "" : ", ", row.name);
    header_.fail(setting, fmt::format("{} must be one of: {}", setting.key, names));
  }

  launch::Sampler sampler(const Setting& setting) const {
    header_.allow_only(setting, {"normalized", "addressing", "filter"});
    return {header_.flag(setting, "normalized"),
            code(header_.required(setting, "addressing", "a sampler"), addressing_modes()),
            code(header_.required(setting, "filter", "a sampler"), filter_modes())};
  }

  /// Its type and sizes. A size that the kind lacks may be given as 1.
  launch::Image empty_image(const Setting& setting, lang::ImageKind kind) const {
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

  launch::Image image(const Setting& setting, lang::ImageKind kind) {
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
          fmt::format(
              "{} is an {}; the order \"depth\" is for depth images, and they have no other",
              setting.key, lang::name_of(kind)));
    if (const auto error = format_error(result)) header_.fail(setting, *error);
    const Shape shape = image_shape(result);
    const std::uint64_t size =
        reserve(setting, pixels_in(result), scalars_in_pixel(result) * shape.element_size);
    result.bytes = initial_contents(header_, setting, shape, size);
    return result;
  }

  launch::Alias alias(const Setting& setting) const {
    header_.allow_only(setting, {"alias", "offset", "size"});
    const Setting& other = *setting.find("alias");
    header_.allow_only({.parts = {{.line = other.line, .key = header_.string(other)}}}, names_,
                       "parameter");
    const auto bytes = [&](std::string_view key) {
      return setting.find(key) ? header_.number(*setting.find(key)) : 0;
    };
    return {static_cast<std::uint32_t>(std::find(names_.begin(), names_.end(), other.text) -
                                       names_.begin()),
            bytes("offset"), bytes("size")};
  }

  void check_alias(const Setting& setting, const launch::Alias& alias,
                   const launch::Launch& launch) const {
    const auto* buffer = std::get_if<launch::Buffer>(&launch.arguments[alias.argument]);
    if (!buffer)
      header_.fail(setting, fmt::format("{} must be given a buffer of its own for {} to share it",
                                        names_[alias.argument], setting.key));
    const std::uint64_t size = buffer->bytes.size();
    if ((alias.offset && !alias.size) || alias.size > size || alias.offset > size - alias.size)
      header_.fail(setting,
                   fmt::format("{} needs an offset and a size that lie within the {} bytes of {}",
                               setting.key, size, names_[alias.argument]));
  }

  launch::Value value(const Setting& setting, const Shape& shape) {
    if (setting.find("count"))
      header_.fail(setting,
                   fmt::format("{0} is passed by value; write {0} = 1, or a list", setting.key));
    if (setting.is_table()) header_.allow_only(setting, content_keys({}));
    return {initial_contents(header_, setting, shape, reserve(setting, 1, shape.element_size))};
  }

  launch::Argument argument(const Setting& setting, const lang::Type& type) {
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
        header_.fail(
            setting,
            fmt::format("{0} is local, and has only a size: {0} = {{ count = 64 }}", setting.key));
      header_.allow_only(setting, {"count", "size"});
      return launch::LocalBuffer{buffer_size(setting, shape)};
    }
    if (setting.is_word("null")) return launch::NullBuffer{};
    if (setting.find("alias")) return alias(setting);
    if (setting.is_table())
      header_.allow_only(setting, content_keys({"count", "size", "uninitialized", "alias"}));
    const bool initialized = !header_.flag(setting, "uninitialized");
    return launch::Buffer{initial_contents(header_, setting, shape, buffer_size(setting, shape),
                                           initialized ? 0 : uninitialized_marker),
                          initialized};
  }

  const Header& header_;
  Case& test_;
  lang::Layout layout_;
  std::span<const lang::NodePtr> parameters_;
  std::vector<std::string_view> names_;
  std::uint64_t total_bytes_ = 0;
};

std::vector<std::string> kernel_names(const lang::Program& program) {
  std::vector<std::string> names;
  for (const lang::NodePtr& declaration : program.declarations)
    if (const auto* function = declaration->get_if<lang::Function>();
        function && function->is_kernel && !lang::body_of(*declaration).is<lang::Empty>())
      names.push_back(function->name);
  return names;
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return text;
}

void apply_required_group_size(Case& test) {
  const lang::Attribute* required = lang::find_attribute(*kernel_of(test), "reqd_work_group_size");
  Step& launch = test.launch();
  if (!required || required->arguments.size() != 3 || launch.global.empty()) return;
  std::vector<std::uint64_t> local = launch.local;
  if (local.empty())
    local.assign(required->arguments.begin(), required->arguments.begin() + launch.global.size());
  launch.local = local;
  local.resize(3, 1);
  if (local != required->arguments)
    throw std::runtime_error(fmt::format(
        "{}: {} requires the local size [{}, {}, {}]; launch it so", test.name, launch.kernel,
        required->arguments[0], required->arguments[1], required->arguments[2]));
}

}  // namespace

Draft bind_header(Case unbound, const Header& header) {
  Draft draft{std::move(unbound)};
  Case& test = draft.test;
  const bool only_builds = header.flag(header.root, "build_only") && test.launch().global.empty();
  if (test.rejection) {
    test.unbound_header = std::make_shared<const Header>(header);
    return draft;
  }
  test.unbound_header = nullptr;
  const std::vector<std::string> kernels = kernel_names(test.program);
  std::string& kernel = test.launch().kernel;
  if (kernel.empty() && kernels.size() == 1) kernel = kernels.front();
  if (only_builds && kernel.empty()) return draft;
  if (kernels.empty())
    throw std::runtime_error(fmt::format(
        "{}: there is no kernel; add one, or put build_only = true in the header", test.name));
  if (kernel.empty()) {
    draft.kernels = kernels;
    draft.header = std::make_shared<const Header>(header);
    return draft;
  }
  if (!std::count(kernels.begin(), kernels.end(), kernel))
    throw std::runtime_error(fmt::format("{}: there is no kernel '{}'; use one of: {}", test.name,
                                         kernel, listed(kernels)));
  if (only_builds) return draft;

  draft.lacks_global = test.launch().global.empty();
  apply_required_group_size(test);
  if (!draft.lacks_global) check_sizes(test);
  ArgumentReader reader(header, test);
  draft.lacking_arguments = reader.read_arguments();
  reader.read_expectations();
  return draft;
}

Case completed(Draft draft) {
  const Case& test = draft.test;
  if (!draft.kernels.empty())
    throw std::runtime_error(
        fmt::format("{}: there are several kernels ({}); name one with "
                    "kernel = \"...\" or --kernel",
                    test.name, listed(draft.kernels)));
  if (draft.lacks_global)
    throw std::runtime_error(test.name +
                             ": there is no global size; give global = [64] or --global");
  if (!draft.lacking_arguments.empty())
    throw std::runtime_error(fmt::format(
        "{}: the parameter {} has no argument; give it under [args] or with --arg", test.name,
        lang::name_of(kernel_of(test)->child(draft.lacking_arguments.front()))));
  return std::move(draft.test);
}

}  // namespace cldelta::cases
