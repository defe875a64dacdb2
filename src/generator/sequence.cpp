#include "generator/sequence.h"

#include <map>

#include "case/arguments.h"
#include "case/sequence.h"
#include "case/source.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator {
namespace {

constexpr std::size_t most_passed_buffers = 3;

/// For some buffers of a lone launch, those of the sequence that stand for them.
using SharedBuffers = std::map<cases::BufferId, cases::BufferId>;

void append_step(cases::Case& sequence, const cases::Case& lone, SharedBuffers shared) {
  for (const cases::BufferId buffer : lone.buffers.ids())
    if (!shared.contains(buffer))
      shared[buffer] = cases::add_buffer(sequence, lone.buffers[buffer]);
  for (cases::Argument& argument : sequence.steps.emplace_back(lone.launch()).arguments) {
    if (const auto* own = std::get_if<cases::OwnBuffer>(&argument))
      argument = cases::SharedBuffer{own->buffer};
    if (auto* part = std::get_if<cases::SharedBuffer>(&argument))
      part->buffer = shared.at(part->buffer);
  }
}

/// An empty kernel after the first. Its parameters are buffers of integers that the first wrote,
/// which are noted in `shared`.
Seed empty_reader(const Trial& first, Knowledge knowledge, SharedBuffers& shared) {
  lang::Builder build(first.test.program);
  build.skip_to(knowledge.unused_ids);
  knowledge.item = knowledge.local_item = NodeId::none;
  for (const NodePtr& declaration : first.test.program.declarations)
    if (declaration->is<lang::Variable>() && declaration->type.space == AddressSpace::global &&
        lang::innermost_element(declaration->type).is_integral())
      knowledge.facts[declaration->id] = {
          .bound = usual_bound(lang::innermost_element(declaration->type).scalar)};

  launch::Launch launch = cases::standalone_launch(first.test);
  while (lang::find_function(first.test.program, launch.kernel)) launch.kernel += "_next";
  launch.arguments.clear();
  Nodes parameters;
  for (const cases::BufferId buffer : first.test.buffers.ids()) {
    const Node& written = cases::parameter_of(first.test, buffer);
    if (!first.run.usage[buffer].written || !written.type.is_pointer()) continue;
    const Type element = lang::unqualified(*written.type.element);
    if (!element.is_integral() || element.is_atomic || shared.size() == most_passed_buffers)
      continue;
    shared[static_cast<cases::BufferId>(parameters.size())] = buffer;
    parameters.push_back(
        build.parameter(lang::name_of(written), pointer_into(AddressSpace::global, element)));
    const launch::Bytes& contents = first.run.results[buffer];
    knowledge.facts[parameters.back()->id] = {
        .bound = usual_bound(element.scalar),
        .is_input = true,
        .length = contents.size() / cases::shape_of(first.test, buffer).element_size};
    launch.arguments.emplace_back(launch::Buffer{contents});
  }
  Seed reader{cases::program_of(first.test), std::move(knowledge)};
  reader.test.program.declarations.push_back(
      build.function({launch.kernel, true}, {}, std::move(parameters), build.block({})));
  cases::set_launch(reader.test, std::move(launch));
  return reader;
}

bool read_what_is_left(Draft& draft) {
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const std::vector<Source> sources = scope.sources();
  draft.insert(site, grow_computation(scope, [&](Scope& inner) {
                 Nodes reads;
                 for (const Source& source : sources) {
                   if (source.declaration->type.space == AddressSpace::constant) continue;
                   const Value place = *grow_place(inner);
                   reads.push_back(mix_into(inner, place, pick_part(inner, source, 0)));
                 }
                 return reads;
               }));
  return true;
}

void add_reader(cases::Case& sequence, const Trial& first, const Candidate& candidate,
                const Vetting& vetting) {
  SharedBuffers shared;
  const Seed seed = empty_reader(first, candidate.knowledge(), shared);
  Candidate reader = candidate.sibling_from(seed);
  reader.take_step("grow_code", read_what_is_left);
  reader.mutate(Stage::grow);
  reader.complete_source();
  if (const std::optional<Trial> trial = reader.run_and_repair(vetting)) {
    sequence.program = trial->test.program;
    append_step(sequence, trial->test, shared);
  }
}

void add_repetition(cases::Case& sequence, const Trial& first, const Candidate& candidate) {
  const Seed seed{first.test, candidate.knowledge()};
  Candidate again = candidate.sibling_from(seed);
  again.mutate("redraw_data");
  again.mutate("resize_launch");
  SharedBuffers shared;
  for (const cases::BufferId buffer : first.test.buffers.ids())
    if (first.run.usage[buffer].written ||
        again.test().buffers[buffer] == first.test.buffers[buffer])
      shared[buffer] = buffer;
  append_step(sequence, again.test(), shared);
}

}  // namespace

std::optional<Trial> with_more_launches(const Trial& first, const Candidate& candidate,
                                        const Vetting& vetting, Random& random) {
  cases::Case sequence = cases::program_of(first.test);
  sequence.steps.clear();
  append_step(sequence, first.test, {});
  if (random.chance(70)) add_reader(sequence, first, candidate, vetting);
  if (!sequence.is_sequence() || random.chance(50)) add_repetition(sequence, first, candidate);
  Trial trial = vetting.run(std::move(sequence), false);
  return vetting.objection(trial).empty() ? std::optional(std::move(trial)) : std::nullopt;
}

}  // namespace cldelta::generator
