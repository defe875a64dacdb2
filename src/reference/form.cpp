#include "reference/form.h"

#include <fmt/format.h>

#include "case/arguments.h"
#include "lang/queries.h"
#include "lang/unmodelled.h"
#include "lang/validate.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

std::string at_line(std::uint32_t line, const std::string& message) {
  return line == 0 ? message : fmt::format("line {}: {}", line, message);
}

/// Why passing one buffer to both parameters, and writing it, is a doubt; nothing if it is none.
std::optional<std::string> doubt_of_sharing(const cases::Case& test, const lang::Node& kernel,
                                            std::uint32_t first, std::uint32_t second) {
  const lang::Node& a = kernel.child(first);
  const lang::Node& b = kernel.child(second);
  if (references_to(test.program, a.id).empty() || references_to(test.program, b.id).empty())
    return std::nullopt;
  if (!a.type.is_pointer() || !b.type.is_pointer()) return "are one image";
  const auto part_passed = [&](std::uint32_t argument) {
    const auto* shared = std::get_if<cases::SharedBuffer>(&test.launch().arguments[argument]);
    return shared && shared->size != 0 ? std::pair(shared->offset, shared->offset + shared->size)
                                       : std::pair<std::uint64_t, std::uint64_t>(0, UINT64_MAX);
  };
  const auto [a_begin, a_end] = part_passed(first);
  const auto [b_begin, b_end] = part_passed(second);
  if (a_begin >= b_end || b_begin >= a_end) return std::nullopt;
  if (a_end != UINT64_MAX || b_end != UINT64_MAX)
    return "overlap as different memory objects, for which only reading is defined";
  if (a.type.element->space == lang::AddressSpace::constant ||
      b.type.element->space == lang::AddressSpace::constant)
    return "are one buffer, of which a device may keep its own constant copy";
  const lang::Type& a_target = innermost_element(*a.type.element);
  const lang::Type& b_target = innermost_element(*b.type.element);
  if (a_target.is_record() && b_target.is_record() && a_target.record != b_target.record)
    return "see one buffer as two struct types";
  return std::nullopt;
}

}  // namespace

void check_form(const cases::Case& test, Run& run) {
  const auto fault_of = [](FaultKind kind, lang::NodeId node, std::uint32_t line,
                           const std::string& message) {
    return Fault{.kind = kind, .node = node, .line = line, .message = at_line(line, message)};
  };
  if (const auto& rejection = test.rejection) {
    if (rejection->crashed_clang) throw Refusal{Status::unsupported, rejection->message};
    throw fault_of(FaultKind::ill_formed, {}, rejection->line, rejection->message);
  }
  constexpr std::size_t most_doubts = 4;
  const auto doubt = [&](lang::NodeId node, std::string message) {
    if (run.doubts.size() < most_doubts)
      run.doubts.push_back({Doubt::Reach::source, node, std::move(message)});
  };
  for (const lang::Violation& violation : lang::validate(test.program)) switch (violation.kind) {
      using enum lang::Violation::Kind;
      case unportable: break;
      case extension:
        doubt(violation.node,
              at_line(violation.line, violation.message + ", which OpenCL C does not define"));
        break;
      case misused_printf: doubt(violation.node, at_line(violation.line, violation.message)); break;
      default:
        throw fault_of(violation.kind == recursion ? FaultKind::recursion : FaultKind::ill_formed,
                       violation.node, violation.line, violation.message);
    }
  for (const lang::Unmodelled& part : lang::find_unmodelled(test.program))
    doubt(part.node, at_line(part.line, part.what));
  for (const std::string& part : test.unmodelled) doubt({}, part);
}

void doubt_shared_buffers(const cases::Case& test, const lang::Node& kernel, Run& run) {
  const std::vector<cases::Argument>& arguments = test.launch().arguments;
  for (std::uint32_t second = 0; second < arguments.size(); ++second) {
    const std::optional<cases::BufferId> buffer = cases::buffer_passed_by(arguments[second]);
    for (std::uint32_t first = 0; first < second && buffer && run.usage[*buffer].written; ++first)
      if (cases::buffer_passed_by(arguments[first]) == buffer)
        if (const auto why = doubt_of_sharing(test, kernel, first, second))
          run.doubts.push_back(
              {Doubt::Reach::values, kernel.child(second).id,
               fmt::format("`{}` and `{}` {}, and the kernel writes there",
                           name_of(kernel.child(first)), name_of(kernel.child(second)), *why)});
  }
}

}  // namespace cldelta::reference
