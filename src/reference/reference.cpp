#include "reference/reference.h"

#include <fmt/core.h>

#include <algorithm>

#include "lang/build_options.h"
#include "lang/validate.h"
#include "reference/forks.h"
#include "reference/outputs.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

CompileSettings compile_settings(const cases::Case& test, const lang::BuildOptions& options,
                                 const Settings& settings) {
  const auto is_alias = [](const launch::Argument& argument) {
    return std::holds_alternative<launch::Alias>(argument);
  };
  return {.rules = float_rules(settings.target, options),
          .always_contracts = options.mad_enable,
          .trace = settings.trace,
          .arguments_overlap =
              std::any_of(test.launch.arguments.begin(), test.launch.arguments.end(), is_alias)};
}

/// Throws the first thing, run or not, that makes the program invalid, and notes what is doubtful.
void check_form(const cases::Case& test, Run& run) {
  const auto ill_formed = [](FaultKind kind, lang::NodeId node, std::uint32_t line,
                             const std::string& message) {
    return Fault{.kind = kind,
                 .node = node,
                 .line = line,
                 .message = line == 0 ? message : fmt::format("line {}: {}", line, message)};
  };
  if (const auto& rejection = test.rejection) {
    if (rejection->crashed_clang) throw Refusal{Status::unsupported, rejection->message};
    throw ill_formed(FaultKind::ill_formed, {}, rejection->line, rejection->message);
  }
  for (const lang::Violation& violation : lang::validate(test.program)) {
    if (violation.kind == lang::Violation::Kind::extension) continue;
    if (violation.kind == lang::Violation::Kind::misused_printf) {
      run.doubts.push_back({Doubt::Reach::validity, violation.node,
                            fmt::format("line {}: {}", violation.line, violation.message)});
      continue;
    }
    const bool recurses = violation.kind == lang::Violation::Kind::recursion;
    throw ill_formed(recurses ? FaultKind::recursion : FaultKind::ill_formed, violation.node,
                     violation.line, violation.message);
  }
}

/// A local size for a case that gives none; empty if the kernel cannot tell which it gets.
std::vector<std::uint64_t> choose_local_size(const launch::Launch& launch, const lang::Node& kernel,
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
  for (std::uint32_t argument = 0; argument < run.usage.size(); ++argument)
    if (const Object* buffer = machine.buffer(argument); buffer && buffer->usage.end != 0)
      run.usage[argument] = buffer->usage;
}

void run_machine(Machine& machine, Run& run) {
  try {
    machine.run_launch();
  } catch (...) {
    take_observations(machine, run);
    throw;
  }
}

/// A device may keep its own copy of a buffer that is passed as constant.
void doubt_written_constants(const Job& job, Run& run) {
  const std::vector<launch::Argument>& arguments = job.test.launch.arguments;
  for (std::uint32_t argument = 0; argument < arguments.size(); ++argument) {
    const lang::Node& parameter = job.kernel.child(argument);
    const auto* alias = std::get_if<launch::Alias>(&arguments[argument]);
    if (parameter.type.is_pointer() &&
        parameter.type.element->space == lang::AddressSpace::constant &&
        run.usage[alias ? alias->argument : argument].written)
      run.doubts.push_back({Doubt::Reach::values, parameter.id,
                            fmt::format("`{}` is constant, and its buffer is written through "
                                        "another argument",
                                        name_of(parameter))});
  }
}

void collect_outputs(const Job& job, Machine& machine, Run& run, Outputs& outputs) {
  const std::vector<launch::Argument>& arguments = job.test.launch.arguments;
  outputs.geometry = job.geometry;
  outputs.buffers.resize(arguments.size());
  run.results.resize(arguments.size());
  for (std::uint32_t argument = 0; argument < arguments.size(); ++argument) {
    if (const auto* image = std::get_if<launch::Image>(&arguments[argument]))
      run.results[argument] = image->bytes;
    Object* buffer = machine.buffer(argument);
    if (!buffer) continue;
    run.results[argument] = buffer->contents.bytes();
    outputs.buffers[argument] = {cases::shape_of(job.layout, job.kernel.child(argument).type),
                                 std::move(buffer->contents)};
  }
  explore_forks(job, machine, run, outputs);
  take_observations(machine, run);
  doubt_written_constants(job, run);
  for (std::uint32_t argument = 0; argument < arguments.size(); ++argument)
    if (Object* buffer = machine.buffer(argument))
      outputs.buffers[argument]->log = std::move(buffer->log);
  for (const Site& site : job.code.sites) outputs.site_nodes.push_back(site.node->id);
}

void execute(const cases::Case& test, const Settings& settings, Run& run, Outputs& outputs) {
  const lang::Node* kernel = find_function(test.program, test.launch.kernel);
  if (!kernel || parameters_of(*kernel).size() != test.launch.arguments.size())
    throw Fault{.kind = FaultKind::ill_formed,
                .message = fmt::format("there is no kernel `{}` that takes the case's {} arguments",
                                       test.launch.kernel, test.launch.arguments.size())};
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
  if (test.launch.local.empty())
    run.chosen_local_size = choose_local_size(test.launch, *kernel, code.traits);
  const Job job{
      test,
      settings,
      layout,
      *kernel,
      code,
      Geometry(test.launch, test.launch.local.empty() ? run.chosen_local_size : test.launch.local)};

  AtomicLedger order;
  {
    Machine machine(job, run, nullptr);
    run_machine(machine, run);
    if (!machine.ledger().close()) return collect_outputs(job, machine, run, outputs);
    order = std::move(machine.ledger());
  }
  run.forks = 0;
  Machine machine(job, run, &order);
  run_machine(machine, run);
  outputs.counters = order.counters();
  collect_outputs(job, machine, run, outputs);
}

}  // namespace

Run run(const cases::Case& test, const Settings& settings) {
  Run run;
  run.usage.resize(test.launch.arguments.size());
  try {
    check_form(test, run);
    auto outputs = std::make_shared<Outputs>();
    if (!test.launch.global.empty()) execute(test, settings, run, *outputs);
    run.outputs = std::move(outputs);
  } catch (Fault& fault) {
    run.status = Status::invalid;
    run.fault = std::move(fault);
  } catch (Refusal& refusal) {
    run.status = refusal.status;
    run.reason = std::move(refusal.reason);
  }
  return run;
}

}  // namespace cldelta::reference
