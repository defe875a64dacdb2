#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interop/export.h"

// Filling in the host programs of templates/.
namespace cldelta::interop {

using TemplateValues = std::vector<std::pair<std::string_view, std::string>>;

/// The template of that name, with `@NAME@` replaced, and each part between the lines `@if NAME`
/// and `@end` kept only if NAME has a value.
std::string filled_template(std::string_view name, const TemplateValues& values);

struct HostSyntax {
  std::string_view comment;        ///< Opens each line of the description.
  std::string_view string_prefix;  ///< Of a literal of bytes.
  std::string_view set_variable;   ///< A statement, with `{}` for the name and the value.
};

/// The values that do not depend on the arguments, and one for each part that the case needs.
TemplateValues host_values(const cases::Case& test, const ExportSettings& settings,
                           const HostSyntax& syntax);

/// How many bytes follow a buffer to catch stray writes; 0 for an image, and for a constant buffer,
/// whose size is limited.
std::uint64_t guard_size(const cases::Case& test, cases::BufferId buffer);

/// The cl_mem_flags, without their prefix, for what the kernels do with an image.
std::string_view image_flag(const cases::Case& test, cases::BufferId image);

/// A string literal that C and Python both read as these bytes.
std::string quoted_bytes(std::string_view text);

/// The items, separated by commas; on lines of their own if they are many.
std::string wrapped_list(const std::vector<std::string>& items, std::string_view indent);

/// What a device must say of a kernel's sub-groups in a work-group of size `local`.
struct SubGroupCheck {
  std::vector<std::uint64_t> local;
  std::uint64_t size = 0;  ///< 0 for any.
  std::uint64_t count = 0;
};

/// Those that together tell the sub-groups for which the case's expectations hold.
std::vector<SubGroupCheck> sub_group_checks(const cases::Case& test, const cases::Step& step);

/// The sizes that clEnqueueReadImage takes for all of the image.
std::vector<std::uint64_t> image_region(const launch::Image& image);

}  // namespace cldelta::interop
