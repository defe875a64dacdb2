#include "generator/inputs/subject.h"

#include <algorithm>

#include "case/source.h"
#include "lang/builtin_calls.h"

namespace cldelta::generator {

Subject::Subject(KeptCase given, InputRules input_rules, const reference::Run& run)
    : kept(std::move(given)),
      rules(std::move(input_rules)),
      flow(kept.test.program, *cases::kernel_of(kept.test)),
      uses(lang::parameter_uses(flow)) {
  if (!run.chosen_local_size.empty()) kept.test.launch().local = run.chosen_local_size;
  kept.test.drop_expect();
  for (std::uint32_t index = 0; index < parameters(); ++index) {
    usage.push_back(reference::usage_at(kept.test, run, index));
    // Other data may lead the kernel to a buffer that this run left alone.
    usage.back().read |= run.fault || !usage.back().written;
  }
}

bool Subject::is_structural(std::uint32_t index) const {
  const lang::ParameterUse& use = uses[index];
  const bool is_integer_value = !type(index).is_pointer() && !type(index).is_floating();
  return use.steers || (is_integer_value && use.decides &&
                        (use.is_bound || use.is_offset || use.is_outer_factor || use.is_stride));
}

bool Subject::holds_indices(std::uint32_t index) const {
  if (!type(index).is_pointer() || !uses[index].steers) return false;
  const lang::Type& element = *type(index).element;
  if (!element.is_numeric() && !uses[index].viewed_as) return true;
  const lang::Scalar scalar = uses[index].viewed_as.value_or(element.scalar);
  return lang::is_integer(scalar) && lang::byte_size(scalar) > 1;
}

bool Subject::calls(lang::Operation operation) const {
  return std::ranges::any_of(
      flow.nodes(), [&](const lang::Node* node) { return lang::is_call_of(*node, operation); });
}

bool Subject::sees_groups() const {
  using lang::Operation;
  return std::ranges::any_of(flow.nodes(), [](const lang::Node* node) {
    const lang::Builtin* builtin = lang::builtin_of(*node);
    if (!builtin) return node->type.space == lang::AddressSpace::local;
    if (builtin->family != lang::Family::work_item)
      return builtin->party != lang::Party::work_item || builtin->operation == Operation::barrier;
    constexpr Operation of_the_launch[] = {Operation::get_global_id, Operation::get_global_size,
                                           Operation::get_global_offset, Operation::get_work_dim,
                                           Operation::get_global_linear_id};
    return std::ranges::count(of_the_launch, builtin->operation) == 0;
  });
}

}  // namespace cldelta::generator
