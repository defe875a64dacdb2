#include "reducer/editing/refit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "case/arguments.h"
#include "case/data.h"
#include "case/source.h"
#include "reducer/editing/syntax.h"

namespace cldelta::reducer {
namespace {

std::uint64_t converted_scalar(lang::Scalar from, std::uint64_t bits, lang::Scalar to) {
  if (from == to || (lang::is_integer(from) && lang::is_integer(to)))
    return lang::canonical(to, bits);
  const double value = lang::is_float(from) ? cases::float_value(from, bits)
                       : lang::is_signed(from)
                           ? static_cast<double>(static_cast<std::int64_t>(bits))
                           : static_cast<double>(bits);
  if (lang::is_float(to)) return cases::float_bits(to, value);
  const auto whole = std::abs(value) < 0x1p62 ? static_cast<std::int64_t>(value) : 0;
  return lang::canonical(to, static_cast<std::uint64_t>(whole));
}

/// What a parameter's data is a run of.
const Type& unit_of(const Node& parameter) {
  return lang::innermost_element(parameter.type.is_pointer() ? *parameter.type.element
                                                             : parameter.type);
}

class DataConverter {
 public:
  DataConverter(const lang::Program& before, const lang::Program& after)
      : old_(before), new_(after) {}

  std::optional<launch::Argument> convert(const launch::Argument& argument, const Node& from,
                                          const Node& to) {
    if (from.type.is_opaque() || to.type.is_opaque())
      return lang::same_type(from.type, to.type) || (from.type.is_image() && to.type.is_image())
                 ? std::optional(argument)
                 : std::nullopt;
    const bool wants_local =
        to.type.is_pointer() && to.type.element->space == lang::AddressSpace::local;
    if (const auto* local = std::get_if<launch::LocalBuffer>(&argument)) {
      if (!wants_local) return std::nullopt;
      return launch::LocalBuffer{count_of(local->size, from) * new_.size_of(unit_of(to))};
    }
    const launch::Bytes* bytes = cases::bytes_of(argument);
    if (wants_local || (!bytes && !to.type.is_pointer())) return std::nullopt;
    if (!bytes) return argument;

    const std::uint64_t old_size = old_.size_of(unit_of(from));
    const std::uint64_t new_size = new_.size_of(unit_of(to));
    const std::uint64_t count = to.type.is_pointer() ? count_of(bytes->size(), from) : 1;
    source_ = bytes;
    result_.assign(count * new_size, 0);
    if (unit_of(from).is_numeric() && lang::same_type(unit_of(from), unit_of(to)))
      copy_bytes(0, 0, result_.size());
    else
      for (std::uint64_t at = 0; at < count; ++at)
        copy(unit_of(from), at * old_size, unit_of(to), at * new_size);
    if (!to.type.is_pointer()) return launch::Value{std::move(result_)};
    const auto* buffer = std::get_if<launch::Buffer>(&argument);
    return launch::Buffer{std::move(result_), !buffer || buffer->initialized};
  }

 private:
  std::uint64_t count_of(std::uint64_t bytes, const Node& parameter) const {
    // A kernel may use the part of an element that a buffer ends with.
    const std::uint64_t unit = std::max<std::uint64_t>(1, old_.size_of(unit_of(parameter)));
    return std::max<std::uint64_t>(1, (bytes + unit - 1) / unit);
  }

  void copy_bytes(std::uint64_t from, std::uint64_t to, std::uint64_t size) {
    if (from < source_->size())
      std::copy_n(source_->data() + from, std::min(size, source_->size() - from),
                  result_.data() + to);
  }

  void copy(const Type& from, std::uint64_t from_at, const Type& to, std::uint64_t to_at) {
    if (from_at + old_.size_of(from) > source_->size()) return;
    if (from.is_array() && to.is_array()) {
      for (std::uint64_t at = 0; at < std::min(from.length, to.length); ++at)
        copy(*from.element, from_at + at * old_.size_of(*from.element), *to.element,
             to_at + at * new_.size_of(*to.element));
    } else if (from.is_array()) {
      copy(*from.element, from_at, to, to_at);
    } else if (from.is_record() && !old_.record(from).children.empty()) {
      copy_record(from, from_at, to, to_at);
    } else if (from.is_numeric() && to.is_numeric()) {
      for (unsigned lane = 0; lane < std::min(from.lanes, to.lanes); ++lane) {
        const std::uint64_t bits = cases::read_scalar(
            *source_, {from_at + lane * lang::byte_size(from.scalar), from.scalar});
        cases::write_scalar(result_, {to_at + lane * lang::byte_size(to.scalar), to.scalar},
                            converted_scalar(from.scalar, bits, to.scalar));
      }
    } else {
      copy_bytes(from_at, to_at, std::min(old_.size_of(from), new_.size_of(to)));
    }
  }

  void copy_record(const Type& from, std::uint64_t from_at, const Type& to, std::uint64_t to_at) {
    const Node& record = old_.record(from);
    if (!to.is_record()) return copy(record.child(0).type, from_at, to, to_at);
    if (record.as<lang::Record>().is_union)
      return copy_bytes(from_at, to_at, std::min(old_.size_of(from), new_.size_of(to)));
    for (const NodePtr& new_field : new_.record(to).children)
      for (const NodePtr& old_field : record.children)
        if (lang::name_of(*old_field) == lang::name_of(*new_field))
          copy(old_field->type, from_at + old_.offset_of(old_field->id), new_field->type,
               to_at + new_.offset_of(new_field->id));
  }

  lang::Layout old_;
  lang::Layout new_;
  const launch::Bytes* source_ = nullptr;
  launch::Bytes result_;
};

std::optional<std::uint32_t> position_named(const Node& kernel, const Node& parameter) {
  const auto parameters = lang::parameters_of(kernel);
  for (std::uint32_t at = 0; at < parameters.size(); ++at)
    if (lang::name_of(*parameters[at]) == lang::name_of(parameter)) return at;
  return std::nullopt;
}

}  // namespace

launch::Buffer aliased_buffer(const launch::Launch& launch, const launch::Alias& alias) {
  launch::Buffer buffer = std::get<launch::Buffer>(launch.arguments.at(alias.argument));
  // Another move may have cut it short.
  buffer.bytes.resize(std::max<std::uint64_t>(buffer.bytes.size(), alias.offset + alias.size));
  buffer.bytes.erase(buffer.bytes.begin(),
                     buffer.bytes.begin() + static_cast<std::ptrdiff_t>(alias.offset));
  if (alias.size) buffer.bytes.resize(alias.size);
  return buffer;
}

std::optional<launch::Launch> refit(const cases::Case& before, const lang::Program& program,
                                    std::span<const Input> inputs) {
  const Node* old_kernel = cases::kernel_of(before);
  const Node* kernel = lang::find_function(program, before.launch().kernel);
  if (!before.launch().kernel.empty() && (!kernel || !kernel->as<lang::Function>().is_kernel ||
                                          lang::body_of(*kernel).is<lang::Empty>()))
    return std::nullopt;
  launch::Launch launch = cases::standalone_launch(before);
  // Text that had no tree has no arguments either, and goes on being only built.
  if (!old_kernel) {
    launch.global = launch.local = launch.offset = {};
    launch.arguments.clear();
  }
  if (!kernel || !old_kernel || (launch.global.empty() && launch.arguments.empty())) return launch;

  const launch::Launch old{.arguments = std::exchange(launch.arguments, {})};
  DataConverter converter(before.program, program);
  for (const NodePtr& parameter : lang::parameters_of(*kernel)) {
    const auto input = std::find_if(inputs.begin(), inputs.end(), [&](const Input& added) {
      return lang::name_of(*added.parameter) == lang::name_of(*parameter);
    });
    if (input != inputs.end()) {
      launch.arguments.push_back(input->argument);
      continue;
    }
    const std::optional<std::uint32_t> old_at = position_named(*old_kernel, *parameter);
    if (!old_at) return std::nullopt;
    const launch::Argument* argument = &old.arguments.at(*old_at);
    launch::Argument moved;
    if (const auto* alias = std::get_if<launch::Alias>(argument)) {
      if (const auto owner = position_named(*kernel, old_kernel->child(alias->argument)))
        moved = launch::Alias{*owner, alias->offset, alias->size};
      else
        moved = aliased_buffer(old, *alias);
      argument = &moved;
    }
    auto converted = converter.convert(*argument, old_kernel->child(*old_at), *parameter);
    if (!converted) return std::nullopt;
    launch.arguments.push_back(std::move(*converted));
  }
  for (const launch::Argument& argument : launch.arguments)
    if (const auto* alias = std::get_if<launch::Alias>(&argument)) {
      const auto* owner = std::get_if<launch::Buffer>(&launch.arguments[alias->argument]);
      if (!owner || alias->offset + alias->size > owner->bytes.size()) return std::nullopt;
    }
  return launch;
}

}  // namespace cldelta::reducer
