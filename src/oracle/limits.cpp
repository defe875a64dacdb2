#include "oracle/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "case/arguments.h"
#include "case/features.h"
#include "case/sequence.h"
#include "case/source.h"
#include "family/phrases.h"
#include "lang/build_options.h"
#include "lang/builtins.h"
#include "lang/layout.h"
#include "lang/validate.h"
#include "oracle/chain_needs.h"
#include "oracle/driver_log.h"
#include "oracle/features.h"

namespace cldelta::oracle {
namespace {

using Limit = std::optional<std::string>;

/// What a case asks of a device's memories, in bytes.
struct Footprint {
  std::uint64_t private_ = 0;  ///< Of one work-item, if all functions were live at once.
  std::uint64_t local = 0;
  std::uint64_t constant = 0;
  std::uint64_t constant_objects = 0;
  std::uint64_t parameters = 0;
  std::uint64_t largest_buffer = 0;
  std::array<std::uint64_t, 3> images{};  ///< How many, by lang::ImageAccess.
  std::uint64_t samplers = 0;
};

/// Whether the node is an object, or a value that a compiler may have to keep in memory.
bool takes_room(const lang::Node& node) {
  if (node.is<lang::Variable>()) return !node.type.is_opaque();
  return node.type.is_aggregate() &&
         (node.is<lang::Parameter>() || node.is<lang::CompoundLiteral>() || node.is<lang::Call>() ||
          node.is<lang::Conditional>() || node.is<lang::Load>());
}

Footprint footprint_of(const cases::Case& test) {
  Footprint footprint;
  const lang::Node* kernel = cases::kernel_of(test);
  const lang::Layout layout(test.program);
  for (const lang::NodePtr& declaration : test.program.declarations) {
    lang::walk(*declaration, [&](const lang::Node& node) {
      if (!takes_room(node)) return;
      const std::uint64_t size = std::min(layout.size_of(node.type), std::uint64_t{1} << 40);
      const lang::AddressSpace space = lang::innermost_element(node.type).space;
      if (space == lang::AddressSpace::private_) footprint.private_ += size;
      if (space == lang::AddressSpace::local && declaration.get() == kernel)
        footprint.local += size;
      if (space == lang::AddressSpace::constant) {
        footprint.constant += size;
        ++footprint.constant_objects;
      }
    });
  }
  if (!kernel) return footprint;
  const std::span<const lang::NodePtr> parameters = lang::parameters_of(*kernel);
  for (std::size_t i = 0; i < std::min(parameters.size(), test.launch().arguments.size()); ++i) {
    const lang::Type& type = parameters[i]->type;
    const cases::Argument& argument = test.launch().arguments[i];
    footprint.parameters += type.is_opaque() ? 8 : layout.size_of(type);
    if (const auto* local = std::get_if<launch::LocalBuffer>(&argument))
      footprint.local += local->size;
    const launch::Buffer* buffer = cases::buffer_at(test, i);
    if (const launch::Image* image = cases::image_at(test, i))
      footprint.largest_buffer = std::max(footprint.largest_buffer, image->bytes.size());
    if (type.is_image()) ++footprint.images[static_cast<std::size_t>(type.image_access)];
    footprint.samplers += type.is_sampler();
    if (!buffer) continue;
    footprint.largest_buffer = std::max(footprint.largest_buffer, buffer->bytes.size());
    if (type.element->space == lang::AddressSpace::constant) {
      footprint.constant += buffer->bytes.size();
      ++footprint.constant_objects;
    }
  }
  return footprint;
}

/// A device that states no limit has none.
Limit exceeds(std::uint64_t needed, std::uint64_t limit, std::string_view what) {
  if (limit == 0 || needed <= limit) return std::nullopt;
  return fmt::format("needs {} {}, and the device allows {}", needed, what, limit);
}

Limit first_of(std::initializer_list<Limit> limits) {
  for (const Limit& limit : limits)
    if (limit) return limit;
  return std::nullopt;
}

std::uint64_t group_size(const cases::Step& launch) {
  return launch.local.empty() ? 0 : launch::work_items(launch.local);
}

Limit missing_feature(const cases::Case& test, const device::Device& device, Extent extent) {
  const std::optional<std::string> feature = lacked_feature(test, device, extent);
  return feature ? Limit("needs " + *feature) : std::nullopt;
}

Limit unmet_option(const lang::BuildOptions& options, const device::Device& device) {
  const std::vector<std::uint32_t>& versions = device.limits.language_versions;
  if (options.is_cxx && !device.target.has("cl_ext_cxx_for_opencl"))
    return "needs cl_ext_cxx_for_opencl";
  if (const unsigned version = options.language_version;
      version != 0 && !options.is_cxx &&
      std::find(versions.begin(), versions.end(), version) == versions.end())
    return fmt::format("needs OpenCL C {}.{}", version / 100, version / 10 % 10);
  if (options.correctly_rounded_divide_sqrt && !device.target.correctly_rounded_divide_sqrt)
    return "needs -cl-fp32-correctly-rounded-divide-sqrt, which the device does not offer";
  return std::nullopt;
}

Limit unmet_uneven_groups(const cases::Case& test, const device::Device& device) {
  if (!device.limits.non_uniform_work_groups) return "needs work-groups of unequal size";
  if (language_version_of(test, device.target) < 200 ||
      lang::parse_build_options(test.options).uniform_work_group_size)
    return "needs work-groups of unequal size\n"
           "they take -cl-std=CL2.0 or later, without -cl-uniform-work-group-size";
  return std::nullopt;
}

Limit unmet_alignment(const cases::SharedBuffer& part, const launch::Limits& limits) {
  if (!limits.sub_buffer_alignment || part.offset % limits.sub_buffer_alignment == 0)
    return std::nullopt;
  return fmt::format("needs a sub-buffer at byte {}, and the device aligns them to {}", part.offset,
                     limits.sub_buffer_alignment);
}

Limit unmet_launch(const cases::Case& test, const device::Device& device) {
  const launch::Limits& limits = device.limits;
  const cases::Step& launch = test.launch();
  if (launch.out_of_order && !limits.out_of_order_queues) return "needs an out-of-order queue";
  for (std::size_t d = 0; d < std::min(launch.local.size(), launch.global.size()); ++d) {
    if (launch.global[d] % launch.local[d] != 0)
      if (Limit limit = unmet_uneven_groups(test, device)) return limit;
    if (d >= limits.work_item_sizes.size()) continue;
    if (Limit limit = exceeds(launch.local[d], limits.work_item_sizes[d],
                              fmt::format("work-items in dimension {} of a group", d)))
      return limit;
  }
  for (std::uint32_t i = 0; i < launch.arguments.size(); ++i) {
    const launch::Image* image = cases::image_at(test, i);
    if (image && !can_hold(limits, *image))
      return fmt::format("needs an image of {} by {}{}", image->width, image->height,
                         image->depth > 1 ? fmt::format(" by {}", image->depth) : "");
    if (const auto* alias = std::get_if<cases::SharedBuffer>(&launch.arguments[i]))
      if (Limit limit = unmet_alignment(*alias, limits)) return limit;
  }
  return exceeds(group_size(launch), limits.work_group_size, "work-items in a group");
}

/// The builtin that a log of Clang's says is not declared, if any.
const lang::Builtin* undeclared_builtin(std::string_view log) {
  for (const std::string_view opening :
       {"use of undeclared identifier '", "implicit declaration of function '"})
    if (const std::size_t found = log.find(opening); found != log.npos) {
      const std::string_view rest = log.substr(found + opening.size());
      return lang::find_builtin(rest.substr(0, rest.find('\'')));
    }
  return nullptr;
}

Limit excuse_refusal(const cases::Case& test, const device::Device& device, std::string_view log) {
  const family::Phrases exhaustion = {"too much",
                                      "too many registers",
                                      "out of registers",
                                      "insufficient private",
                                      "memory limit exceeded",
                                      "exceeds limit",
                                      "stack size limit",
                                      "out of resources",
                                      "nesting level exceeded"};
  if (exhaustion.found_in_any_case(first_error(log))) return std::string(first_error(log));
  // The SPIR-V translator's words for what it could do only with an extension that is not enabled.
  if (boost::contains(log, "RequiresExtension:")) return "needs an extension of SPIR-V";
  if (boost::icontains(test.options, "-Werror"))
    return "-Werror lets a driver refuse what it warns of";
  for (const std::string& extension : cases::enabled_extensions(cases::source_of(test)))
    if (!device.target.has(extension)) return "needs " + extension;
  if (Limit limit = missing_feature(test, device, Extent::whole_program)) return limit;
  if (const auto extension = extension_without_pragma(test, device.target))
    return fmt::format("needs `#pragma OPENCL EXTENSION {} : enable`", *extension);
  // The extensions name no version of OpenCL C, and Clang declares their functions from 2.0 on.
  if (const lang::Builtin* builtin = undeclared_builtin(log);
      builtin && builtin->uses_sub_groups && language_version_of(test, device.target) < 200)
    return "needs -cl-std=CL2.0 or later for the functions of sub-groups";
  const lang::BuildOptions options = lang::parse_build_options(test.options);
  if (!options.unknown.empty())
    return fmt::format("the driver need not know the option {}", options.unknown.front());
  if (const auto& [option, version] = options.newest; version > device.target.opencl_version)
    return fmt::format("needs OpenCL {}.{} for the option {}", version / 100, version / 10 % 10,
                       option);
  for (const lang::Violation& violation : lang::validate(test.program))
    if (violation.kind == lang::Violation::Kind::extension ||
        violation.kind == lang::Violation::Kind::unportable)
      return fmt::format("refused an extension of Clang's\n{}", violation.message);
    else if (violation.kind == lang::Violation::Kind::misused_printf)
      return fmt::format("refused a kernel that misuses printf\n{}", violation.message);
  return std::nullopt;
}

Limit excuse_error(const launch::Outcome& failed) {
  const std::string error = launch::error_name(failed.error);
  // Once the kernel has started, CL_OUT_OF_RESOURCES is how some drivers report a fault.
  if (error == "CL_OUT_OF_RESOURCES" && failed.phase >= launch::Phase::run &&
      failed.call != "clEnqueueNDRangeKernel")
    return std::nullopt;
  for (const std::string_view limit :
       {"CL_OUT_OF_RESOURCES", "CL_OUT_OF_HOST_MEMORY", "CL_MEM_OBJECT_ALLOCATION_FAILURE",
        "CL_COMPILER_NOT_AVAILABLE", "CL_INVALID_BUILD_OPTIONS", "CL_INVALID_BUFFER_SIZE",
        "CL_INVALID_WORK_GROUP_SIZE", "CL_INVALID_WORK_ITEM_SIZE", "CL_INVALID_GLOBAL_WORK_SIZE",
        "CL_INVALID_GLOBAL_OFFSET", "CL_INVALID_QUEUE_PROPERTIES", "CL_INVALID_IMAGE_SIZE",
        "CL_IMAGE_FORMAT_NOT_SUPPORTED", "CL_MISALIGNED_SUB_BUFFER_OFFSET"})
    if (error == limit) return launch::describe(failed);
  return std::nullopt;
}

/// No query tells how much private memory there is, and CPU drivers keep a whole group's on one
/// thread's stack.
Limit excuse_private(const cases::Case& test, const device::Device& device, std::uint64_t bytes) {
  const std::uint64_t group =
      test.launch().local.empty()
          ? std::min(launch::work_items(test.launch()), device.limits.work_group_size)
          : group_size(test.launch());
  if (bytes < (64 << 10) && bytes * group < (1 << 20)) return std::nullopt;
  return fmt::format(
      "failed with {} bytes of private memory for each of {} work-items in a group\n"
      "a device need not have that much",
      bytes, group);
}

/// Only Intel's own query lists the sizes that a device has.
Limit excuse_sub_group_size(const cases::Case& test, const launch::Outcome& failed) {
  const std::optional<std::uint32_t> size = required_sub_group_size(test);
  const family::Phrases sub_groups = {"subgroup", "sub-group", "sub group", "sub_group", "simd"};
  if (!size || !sub_groups.found_in_any_case(failed.log)) return std::nullopt;
  return fmt::format("needs sub-groups of {}\n{}", *size, first_error(failed.log));
}

Limit unmet_need_of_steps(const cases::Case& sequence, const device::Device& device) {
  for (std::size_t step = 0; step < sequence.steps.size(); ++step) {
    const cases::LoneStep lone = cases::lone_step(sequence, step);
    Limit limit = unmet_need(lone.test, device);
    for (const cases::SharedBuffer& part : lone.parts)
      if (!limit) limit = unmet_alignment(part, device.limits);
    if (limit) return fmt::format("{}: {}", cases::step_label(sequence, step), *limit);
  }
  return std::nullopt;
}

}  // namespace

MemoryNeeds memory_needs_of(const cases::Case& test) {
  MemoryNeeds needs;
  for (std::size_t step = 0; step < test.steps.size(); ++step) {
    const Footprint footprint =
        test.is_sequence() ? footprint_of(cases::lone_step(test, step).test) : footprint_of(test);
    needs = {std::max(needs.local, footprint.local), std::max(needs.constant, footprint.constant)};
  }
  return needs;
}

std::optional<std::string> extension_lacked_by_tool(const launch::Outcome& failed) {
  if (failed.tool.empty()) return std::nullopt;
  const std::string printed = failed.log + failed.diagnostics;
  if (boost::contains(printed, "requires the following SPIR-V extension"))
    return "needs an extension of SPIR-V";
  // For SPIR targets Clang defines the macro of every extension, and declares the functions of
  // some.
  const lang::Builtin* builtin = undeclared_builtin(printed);
  if (!builtin || extension_of(*builtin).empty()) return std::nullopt;
  return fmt::format("needs {}", extension_of(*builtin));
}

std::optional<std::string> unmet_need(const cases::Case& test, const device::Device& device) {
  if (Limit limit = unmet_option(lang::parse_build_options(test.options), device)) return limit;
  if (Limit limit = unmet_by_chain(test, device)) return limit;
  if (test.rejection) return std::nullopt;
  if (test.is_sequence()) return unmet_need_of_steps(test, device);
  const Footprint footprint = footprint_of(test);
  const launch::Limits& limits = device.limits;
  return first_of({missing_feature(test, device, Extent::launched_code), unmet_launch(test, device),
                   exceeds(footprint.local, limits.local_memory, "bytes of local memory"),
                   exceeds(footprint.largest_buffer, limits.allocation, "bytes in one buffer"),
                   exceeds(footprint.parameters, limits.parameter_bytes, "bytes of arguments"),
                   exceeds(footprint.images[0], limits.read_images, "read_only images"),
                   exceeds(footprint.images[1], limits.write_images, "write_only images"),
                   exceeds(footprint.images[2], limits.read_write_images, "read_write images"),
                   exceeds(footprint.samplers, limits.samplers, "samplers")});
}

std::optional<std::string> excuse(const cases::Case& test, const device::Device& device,
                                  const launch::Outcome& failed) {
  const Footprint footprint = footprint_of(test);
  const launch::Limits& limits = device.limits;
  const bool is_refusal = failed.status == launch::Status::refused;
  const bool is_error = failed.status == launch::Status::api_error;
  return first_of(
      {exceeds(group_size(test.launch()), failed.kernel_work_group_size,
               "work-items in a group of this kernel"),
       exceeds(failed.kernel_local_memory, limits.local_memory, "bytes of local memory"),
       exceeds(footprint.constant, limits.constant_buffer, "bytes of constant memory"),
       is_refusal || is_error
           ? exceeds(footprint.constant_objects, limits.constant_arguments, "constant objects")
           : Limit(),
       is_refusal || is_error ? excuse_sub_group_size(test, failed) : Limit(),
       is_refusal ? excuse_refusal(test, device, failed.log) : Limit(),
       is_error ? excuse_error(failed) : Limit(),
       failed.ok() ? Limit() : excuse_private(test, device, footprint.private_)});
}

}  // namespace cldelta::oracle
