#include "reference/reference.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "case/arguments.h"
#include "lang/build_options.h"
#include "reference/all_groups.h"
#include "reference/code/compiler.h"
#include "reference/forks.h"
#include "reference/form.h"
#include "reference/limits.h"
#include "reference/outputs.h"
#include "reference/refusal.h"
#include "reference/sample.h"
#include "reference/sequence.h"
#include "reference/weighing.h"

namespace cldelta::reference {
namespace {

CompileSettings compile_settings(const cases::Case& test, const lang::BuildOptions& options,
                                 const Settings& settings) {
  FloatRules rules = float_rules(settings.target, options);
  rules.contracts_expressions = settings.contracts_expressions;
  return {.rules = rules,
          .always_contracts = options.mad_enable,
          .trace = settings.trace,
          .arguments_overlap = cases::shares_a_buffer(test.launch())};
}

/// A local size for a case that gives none; empty if the kernel cannot tell which it gets.
std::vector<std::uint64_t> choose_local_size(const cases::Step& launch, const lang::Node& kernel,
                                             const Traits& traits) {
  std::vector<std::uint64_t> local;
  if (const lang::Attribute* required = find_attribute(kernel, "reqd_work_group_size")) {
    local = required->arguments;
    local.resize(launch.global.size(), 1);
  } else if (traits.cooperates || traits.reads_grouping) {
    std::uint64_t room = 64;  // Few devices refuse a group of this size.
    for (const std::uint64_t size : launch.global) {
      std::uint64_t divisor = room;
      while (size % divisor != 0) --divisor;
      local.push_back(divisor);
      room /= divisor;
    }
  }
  return local;
}

void take_observations(Machine& machine, Run& run) {
  run.trace = machine.take_trace();
  for (const cases::BufferId id : run.usage.ids())
    if (const Object* buffer = machine.buffer(id); buffer && buffer->usage.end != 0)
      run.usage[id] = buffer->usage;
}

void run_machine(const Job& job, Machine& machine, Run& run) {
  try {
    machine.start();
    (job.groups == Groups::sample ? run_sample : run_all_groups)(job, machine, run);
  } catch (...) {
    take_observations(machine, run);
    throw;
  }
}

/// The device's answer; else what the kernel requires, or a common size.
launch::SubGroups choose_sub_groups(const lang::Node& kernel, const Settings& settings) {
  const lang::Attribute* required = find_attribute(kernel, "intel_reqd_sub_group_size");
  const launch::SubGroups chosen = settings.sub_groups.value_or(
      launch::SubGroups{required && !required->arguments.empty()
                            ? static_cast<std::uint32_t>(required->arguments.front())
                            : assumed_sub_group_size});
  if (chosen.size == 0) refuse(kernel, "sub-groups of no work-items");
  return chosen;
}

bool has_may_alias(const lang::Program& program) {
  return std::any_of(
      program.declarations.begin(), program.declarations.end(),
      [](const lang::NodePtr& declaration) { return find_attribute(*declaration, "may_alias"); });
}

void collect_outputs(const Job& job, Machine& machine, Run& run, Outputs& outputs) {
  const cases::ByBuffer<cases::NamedBuffer>& buffers = job.test.buffers;
  outputs.geometry = job.geometry;
  for (const cases::BufferId id : buffers.ids()) {
    Object* buffer = machine.buffer(id);
    run.results.add(buffer ? buffer->contents.bytes() : buffers[id].bytes());
    outputs.buffers.add(std::nullopt);
    if (buffer)
      outputs.buffers[id] = {buffer->image ? cases::image_shape(*buffer->image)
                                           : cases::shape_of(job.layout, buffer->declaration->type),
                             std::move(buffer->contents)};
  }
  if (job.settings.inheritance) outputs.variables = variables_in(job, machine.memory());
  run.printout = machine.take_printout();
  if (job.code.traits.prints && run.forks != 0 && run.printout.obstacle.empty())
    run.printout.obstacle = "a device may take another path, and print other text there";
  if (job.settings.explores_forks) explore_forks(job, machine, run, outputs);
  take_observations(machine, run);
  doubt_shared_buffers(job.test, job.kernel, run);
  if (run.sample) leave_rest_open(job, machine, run, outputs);
  for (const cases::BufferId id : buffers.ids())
    if (Object* buffer = machine.buffer(id)) outputs.buffers[id]->log = std::move(buffer->log);
  for (const Site& site : job.code.sites) outputs.site_nodes.push_back(site.node->id);
}

void execute(const cases::Case& test, const Settings& settings, bool weighs_faults, Groups groups,
             Run& run, Outputs& outputs) {
  const lang::Node* kernel = find_function(test.program, test.launch().kernel);
  if (!kernel || parameters_of(*kernel).size() != test.launch().arguments.size())
    throw Fault{.kind = FaultKind::ill_formed,
                .message = fmt::format("there is no kernel `{}` that takes the case's {} arguments",
                                       test.launch().kernel, test.launch().arguments.size())};
  const lang::BuildOptions options = lang::parse_build_options(test.options);
  for (const std::string& option : options.unknown)
    run.doubts.push_back(
        {Doubt::Reach::values,
         {},
         fmt::format("the specification does not say what the option {} does", option)});

  const lang::Layout layout(test.program);
  const CompileSettings compiling = compile_settings(test, options, settings);
  const Code code = compile(test.program, layout, *kernel, compiling);
  outputs.rules = compiling.rules;
  outputs.tolerance = settings.tolerance;
  if (test.launch().local.empty())
    run.chosen_local_size = choose_local_size(test.launch(), *kernel, code.traits);
  const unsigned version =
      options.language_version ? options.language_version : settings.target.language_version;
  Geometry geometry(test.launch(),
                    test.launch().local.empty() ? run.chosen_local_size : test.launch().local,
                    version >= 200 && !options.uniform_work_group_size);
  if (code.traits.uses_sub_groups)
    run.sub_groups = geometry.sub_groups = choose_sub_groups(*kernel, settings);
  Job job{test, settings, layout,        *kernel,
          code, geometry, weighs_faults, has_may_alias(test.program)};
  if (can_be_sampled(job)) job.groups = groups;
  AtomicLedger order;
  {
    Machine machine(job, run, nullptr);
    run_machine(job, machine, run);
    if (!machine.ledger().close()) return collect_outputs(job, machine, run, outputs);
    order = std::move(machine.ledger());
  }
  run.forks = 0;
  Machine machine(job, run, &order);
  run_machine(job, machine, run);
  outputs.counters = order.counters();
  collect_outputs(job, machine, run, outputs);
}

Run run_groups(const cases::Case& test, const Settings& settings, bool weighs_faults,
               Groups groups) {
  Run run;
  run.usage = cases::ByBuffer<Usage>(test.buffers.size());
  try {
    check_form(test, run);
    auto outputs = std::make_shared<Outputs>();
    if (!test.launch().global.empty())
      execute(test, settings, weighs_faults, groups, run, *outputs);
    run.outputs = std::move(outputs);
  } catch (Fault& fault) {
    run.status = Status::invalid;
    run.fault = std::move(fault);
  } catch (Refusal& refusal) {
    run.status = refusal.status;
    run.reason = std::move(refusal.reason);
  }
  run.inheritance = settings.inheritance;
  if (run.inheritance) inherit_doubts(*run.inheritance, run);
  return run;
}

Run run_once(const cases::Case& test, const Settings& settings, bool weighs_faults) {
  return run_all_or_sample(
      settings, [&](Groups groups) { return run_groups(test, settings, weighs_faults, groups); });
}

}  // namespace

Usage usage_at(const cases::Case& test, const Run& run, std::uint32_t argument) {
  const auto* own = std::get_if<cases::OwnBuffer>(&test.launch().arguments.at(argument));
  return own && !run.usage.empty() ? run.usage[own->buffer] : Usage{};
}

Run run(const cases::Case& test, const Settings& settings) {
  if (test.is_sequence()) return run_sequence(test, settings);
  Run first = run_once(test, settings, false);
  if (!first.fault || first.fault->kind <= FaultKind::recursion ||
      (!settings.lists_faults && !settings.allows_harmless))
    return first;

  // Past a fault a kernel may never end, and a mere list is worth about a second.
  constexpr std::uint64_t steps_for_a_list = 200'000'000;
  Settings lenient = settings;
  if (!settings.allows_harmless) {
    lenient.step_limit = std::min(settings.step_limit, 2 * first.steps + steps_for_a_list);
    lenient.sample_past.reset();
  }
  Run weighed = run_once(test, lenient, true);
  conclude_weighing(weighed);
  const auto harmful = std::find_if(weighed.faults.begin(), weighed.faults.end(),
                                    [](const Fault& fault) { return !fault.is_harmless; });
  if (settings.allows_harmless && weighed.status == Status::ran &&
      harmful == weighed.faults.end()) {
    for (Fault& fault : std::exchange(weighed.faults, {}))
      weighed.overlooked.push_back(std::move(fault));
    return weighed;
  }
  if (settings.allows_harmless && harmful != weighed.faults.end()) first.fault = *harmful;
  first.faults = std::move(weighed.faults);
  return first;
}

}  // namespace cldelta::reference
