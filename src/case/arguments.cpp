#include "case/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/source.h"

namespace cldelta::cases {
namespace {

const NamedBuffer* owned_at(const Case& test, std::uint32_t argument) {
  const auto* own = std::get_if<OwnBuffer>(&test.launch().arguments.at(argument));
  return own ? &test.buffers[own->buffer] : nullptr;
}

/// The same kernel, sizes and queue.
template <class To, class From>
To without_arguments(const From& call) {
  return {call.kernel, call.global, call.local, call.offset, call.out_of_order};
}

launch::ImageUse use_at(const Case& test, std::uint32_t argument) {
  const lang::Node* kernel = kernel_of(test);
  if (!kernel || argument >= lang::parameters_of(*kernel).size()) return launch::ImageUse::unknown;
  return use_by(kernel->child(argument).type);
}

struct ToStandalone {
  const Case& test;

  launch::Argument operator()(const OwnBuffer& own) const {
    return std::visit(*this, test.buffers[own.buffer].contents);
  }
  launch::Argument operator()(const SharedBuffer& shared) const {
    return launch::Alias{owner_of(test, shared.buffer), shared.offset, shared.size};
  }
  launch::Argument operator()(const auto& same) const { return same; }
};

struct FromStandalone {
  ByBuffer<NamedBuffer>& buffers;

  Argument operator()(launch::Buffer& buffer) const {
    return OwnBuffer{buffers.add({.contents = std::move(buffer)})};
  }
  Argument operator()(launch::Image& image) const {
    image.use = launch::ImageUse::unknown;
    return OwnBuffer{buffers.add({.contents = std::move(image)})};
  }
  /// Its owner may come later, so set_launch fills in the buffer.
  Argument operator()(launch::Alias& alias) const {
    return SharedBuffer{.offset = alias.offset, .size = alias.size};
  }
  Argument operator()(auto& same) const { return std::move(same); }
};

}  // namespace

launch::ImageUse use_by(const lang::Type& parameter) {
  switch (parameter.image_access) {
    case lang::ImageAccess::read_only: return launch::ImageUse::read;
    case lang::ImageAccess::write_only: return launch::ImageUse::write;
    case lang::ImageAccess::read_write: break;
  }
  return launch::ImageUse::read_and_write;
}

std::optional<BufferId> buffer_passed_by(const Argument& argument) {
  if (const auto* own = std::get_if<OwnBuffer>(&argument)) return own->buffer;
  if (const auto* shared = std::get_if<SharedBuffer>(&argument)) return shared->buffer;
  return std::nullopt;
}

std::uint32_t owner_of(const Case& test, BufferId buffer) {
  const std::vector<Argument>& arguments = test.launch().arguments;
  const auto owner = std::find(arguments.begin(), arguments.end(), Argument(OwnBuffer{buffer}));
  assert(owner != arguments.end());
  return static_cast<std::uint32_t>(owner - arguments.begin());
}

const launch::Buffer* buffer_at(const Case& test, std::uint32_t argument) {
  const NamedBuffer* owned = owned_at(test, argument);
  return owned ? std::get_if<launch::Buffer>(&owned->contents) : nullptr;
}

launch::Buffer* buffer_at(Case& test, std::uint32_t argument) {
  return const_cast<launch::Buffer*>(buffer_at(std::as_const(test), argument));
}

const launch::Image* image_at(const Case& test, std::uint32_t argument) {
  const NamedBuffer* owned = owned_at(test, argument);
  return owned ? owned->image() : nullptr;
}

const launch::Bytes* bytes_at(const Case& test, std::uint32_t argument) {
  if (const NamedBuffer* owned = owned_at(test, argument)) return &owned->bytes();
  const auto* value = std::get_if<launch::Value>(&test.launch().arguments[argument]);
  return value ? &value->bytes : nullptr;
}

launch::Bytes* bytes_at(Case& test, std::uint32_t argument) {
  return const_cast<launch::Bytes*>(bytes_at(std::as_const(test), argument));
}

bool same_launch(const Case& a, const Case& b) {
  return a.steps == b.steps && a.buffers == b.buffers;
}

bool shares_a_buffer(const Step& step) {
  return std::any_of(step.arguments.begin(), step.arguments.end(), [](const Argument& argument) {
    return std::holds_alternative<SharedBuffer>(argument);
  });
}

launch::Launch standalone_launch(const Case& test) {
  auto launch = without_arguments<launch::Launch>(test.launch());
  for (const Argument& argument : test.launch().arguments)
    launch.arguments.push_back(std::visit(ToStandalone{test}, argument));
  for (std::uint32_t i = 0; i < launch.arguments.size(); ++i)
    if (auto* image = std::get_if<launch::Image>(&launch.arguments[i]))
      image->use = use_at(test, i);
  return launch;
}

void set_launch(Case& test, launch::Launch launch) {
  auto step = without_arguments<Step>(launch);
  test.buffers = {};
  for (launch::Argument& argument : launch.arguments)
    step.arguments.push_back(std::visit(FromStandalone{test.buffers}, argument));
  for (std::size_t i = 0; i < step.arguments.size(); ++i)
    if (const auto* alias = std::get_if<launch::Alias>(&launch.arguments[i]))
      std::get<SharedBuffer>(step.arguments[i]).buffer =
          std::get<OwnBuffer>(step.arguments.at(alias->argument)).buffer;
  test.steps.clear();
  test.steps.push_back(std::move(step));
  name_buffers(test);
}

void name_buffers(Case& test) {
  if (test.is_sequence()) return;
  const lang::Node* kernel = kernel_of(test);
  for (const BufferId buffer : test.buffers.ids()) {
    const std::uint32_t owner = owner_of(test, buffer);
    test.buffers[buffer].name = kernel && owner < lang::parameters_of(*kernel).size()
                                    ? lang::name_of(kernel->child(owner))
                                    : fmt::format("argument_{}", owner);
  }
}

Results results_by_buffer(const Case& test, launch::Results by_argument) {
  Results results;
  if (by_argument.empty()) return results;
  for (const BufferId buffer : test.buffers.ids())
    results.add(std::move(by_argument.at(owner_of(test, buffer))));
  return results;
}

}  // namespace cldelta::cases
