#include "case/sequence.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "case/arguments.h"
#include "case/images.h"
#include "case/printout_text.h"
#include "case/source.h"

namespace cldelta::cases {
namespace {

bool passes_all_of(const Step& step, BufferId buffer) {
  return std::ranges::count(step.arguments, Argument(SharedBuffer{buffer})) > 0;
}

/// Of each parameter that gets the buffer in some step.
std::vector<const lang::Type*> types_taking(const Case& test, BufferId buffer) {
  std::vector<const lang::Type*> types;
  for (const Step& step : test.steps)
    for (std::uint32_t at = 0; at < step.arguments.size(); ++at)
      if (buffer_passed_by(step.arguments[at]) == buffer)
        types.push_back(&kernel_of(test, step)->child(at).type);
  return types;
}

NamedBuffer contents_of_part(const NamedBuffer& whole, const SharedBuffer& part) {
  if (part.size == 0) return whole;
  const auto first = whole.bytes().begin() + static_cast<std::ptrdiff_t>(part.offset);
  return {.contents = launch::Buffer{{first, first + static_cast<std::ptrdiff_t>(part.size)},
                                     std::get<launch::Buffer>(whole.contents).initialized}};
}

/// Puts launches of one program together, on the buffers that an older sequence's steps shared.
class SequenceJoiner {
 public:
  explicit SequenceJoiner(const Case& old) : old_(old), new_ids_(old.buffers.size()) {}

  bool add(const Step& old_step, const Case& lone) {
    if (joined_.steps.empty()) {
      joined_ = program_of(lone);
      joined_.steps.clear();
    }
    Step step = lone.launch();
    // Owners come first: they hold the contents, and an alias may stand before its owner.
    for (const bool owners : {true, false})
      for (std::uint32_t at = 0; at < step.arguments.size(); ++at) {
        const Argument& given = lone.launch().arguments[at];
        if (!buffer_passed_by(given) || std::holds_alternative<OwnBuffer>(given) != owners)
          continue;
        const lang::Node& parameter = kernel_of(lone)->child(at);
        const auto part = joined_part(old_part(old_step, parameter), given, lone, step);
        if (!part || !fits(*part, parameter.type)) return false;
        step.arguments[at] = *part;
      }
    joined_.steps.push_back(std::move(step));
    return !has_overlapping_parts(joined_.steps.back());
  }

  Case take() && { return std::move(joined_); }

 private:
  /// What the old step passed for the parameter of that name.
  const SharedBuffer* old_part(const Step& old_step, const lang::Node& parameter) const {
    const auto parameters = lang::parameters_of(*kernel_of(old_, old_step));
    for (std::size_t at = 0; at < parameters.size(); ++at)
      if (lang::name_of(*parameters[at]) == lang::name_of(parameter))
        return std::get_if<SharedBuffer>(&old_step.arguments[at]);
    return nullptr;
  }

  std::optional<SharedBuffer> joined_part(const SharedBuffer* before, const Argument& given,
                                          const Case& lone, const Step& so_far) {
    const auto* own = std::get_if<OwnBuffer>(&given);
    if (before) {
      std::optional<BufferId>& id = new_ids_[before->buffer];
      const NamedBuffer& old_buffer = old_.buffers[before->buffer];
      if (!id)
        id = add_buffer(
            joined_, {old_buffer.name, own && before->size == 0 ? lone.buffers[own->buffer].contents
                                                                : old_buffer.contents});
      return SharedBuffer{*id, before->offset, before->size};
    }
    if (own) return SharedBuffer{add_buffer(joined_, lone.buffers[own->buffer])};
    const auto& alias = std::get<SharedBuffer>(given);
    const auto& owner = std::get<SharedBuffer>(so_far.arguments[owner_of(lone, alias.buffer)]);
    if (owner.size != 0) return std::nullopt;
    return SharedBuffer{owner.buffer, alias.offset, alias.size};
  }

  bool fits(const SharedBuffer& part, const lang::Type& parameter) const {
    const NamedBuffer& buffer = joined_.buffers[part.buffer];
    if (const launch::Image* image = buffer.image())
      return parameter.is_image() && is_of_kind(*image, parameter.image_kind);
    return parameter.is_pointer() && part.offset + part.size <= buffer.bytes().size();
  }

  const Case& old_;
  ByBuffer<std::optional<BufferId>> new_ids_;
  Case joined_{.steps = {}};
};

}  // namespace

Passing typing_argument(const Case& test, BufferId buffer) {
  if (!test.is_sequence()) return {0, owner_of(test, buffer)};
  for (std::size_t step = 0;; ++step) {
    const std::vector<Argument>& arguments = test.steps.at(step).arguments;
    for (std::uint32_t at = 0; at < arguments.size(); ++at)
      if (buffer_passed_by(arguments[at]) == buffer) return {step, at};
  }
}

const lang::Node& parameter_of(const Case& test, BufferId buffer) {
  const Passing passing = typing_argument(test, buffer);
  return kernel_of(test, test.steps[passing.step])->child(passing.argument);
}

Shape shape_of(const Case& test, Passing passing) {
  const lang::Node* kernel = kernel_of(test, test.steps[passing.step]);
  if (!kernel) return {1, {{0, lang::Scalar::u8}}};
  return shape_of(lang::Layout(test.program), kernel->child(passing.argument).type);
}

bool is_passed_as_constant(const Case& test, BufferId buffer) {
  return std::ranges::any_of(types_taking(test, buffer), [](const lang::Type* type) {
    return type->is_pointer() && type->element->space == lang::AddressSpace::constant;
  });
}

launch::ImageUse use_of(const Case& test, BufferId image) {
  std::set<launch::ImageUse> uses;
  for (const lang::Type* type : types_taking(test, image)) uses.insert(use_by(*type));
  if (uses.contains(launch::ImageUse::read_and_write)) return launch::ImageUse::read_and_write;
  return uses.size() == 1 ? *uses.begin() : launch::ImageUse::read_or_write;
}

std::string step_label(const Case& sequence, std::size_t step) {
  return fmt::format("step {} (`{}`)", step + 1, sequence.steps[step].kernel);
}

bool has_overlapping_parts(const Step& step) {
  for (const Argument& first : step.arguments)
    for (const Argument& second : step.arguments) {
      const auto *a = std::get_if<SharedBuffer>(&first), *b = std::get_if<SharedBuffer>(&second);
      if (a && b && a->buffer == b->buffer && *a != *b && !passes_all_of(step, a->buffer) &&
          a->offset < b->offset + b->size && b->offset < a->offset + a->size)
        return true;
    }
  return false;
}

Case program_of(const Case& test) {
  return {.name = test.name,
          .files = test.files,
          .program = test.program,
          .rejection = test.rejection,
          .source = test.source,
          .options = test.options,
          .open_macros = test.open_macros,
          .unmodelled = test.unmodelled};
}

LoneStep lone_step(const Case& sequence, std::size_t step) {
  const Step& shared = sequence.steps[step];
  LoneStep lone{program_of(sequence)};
  lone.test.launch() = shared;
  for (Argument& argument : lone.test.launch().arguments) {
    const auto* given = std::get_if<SharedBuffer>(&argument);
    if (!given) continue;
    const SharedBuffer part = *given;
    const SharedBuffer owned =
        passes_all_of(shared, part.buffer) ? SharedBuffer{part.buffer} : part;
    const auto id = static_cast<BufferId>(std::find(lone.parts.begin(), lone.parts.end(), owned) -
                                          lone.parts.begin());
    if (static_cast<std::size_t>(id) == lone.parts.size()) {
      lone.parts.add(owned);
      lone.test.buffers.add(contents_of_part(sequence.buffers[part.buffer], owned));
    }
    if (part != owned)
      argument = SharedBuffer{id, part.offset, part.size};
    else if (std::ranges::count(lone.test.launch().arguments, Argument(OwnBuffer{id})) > 0)
      argument = SharedBuffer{id};
    else
      argument = OwnBuffer{id};
  }
  name_buffers(lone.test);
  return lone;
}

BufferId add_buffer(Case& sequence, NamedBuffer buffer) {
  const std::string stem = buffer.name;
  const auto is_taken = [&] {
    return buffer.name == "null" || buffer.name == printout_key ||
           std::ranges::count(sequence.buffers, buffer.name, &NamedBuffer::name) > 0;
  };
  for (unsigned number = 2; is_taken(); ++number) buffer.name = fmt::format("{}_{}", stem, number);
  return sequence.buffers.add(std::move(buffer));
}

Case tidied(Case sequence) {
  if (sequence.steps.size() == 1) return lone_step(sequence, 0).test;
  sequence.drop_expect();
  ByBuffer<NamedBuffer> all = std::exchange(sequence.buffers, {});
  ByBuffer<std::optional<BufferId>> new_ids(all.size());
  for (Step& step : sequence.steps)
    for (Argument& argument : step.arguments)
      if (auto* part = std::get_if<SharedBuffer>(&argument)) {
        std::optional<BufferId>& id = new_ids[part->buffer];
        if (!id) id = sequence.buffers.add(std::move(all[part->buffer]));
        part->buffer = *id;
      }
  return sequence;
}

std::optional<Case> with_edited_steps(const Case& sequence, const StepEditor& edit) {
  SequenceJoiner joiner(sequence);
  for (std::size_t step = 0; step < sequence.steps.size(); ++step) {
    const std::optional<Case> edited = edit(step, lone_step(sequence, step).test);
    if (!edited || !joiner.add(sequence.steps[step], *edited)) return std::nullopt;
  }
  return std::move(joiner).take();
}

}  // namespace cldelta::cases
