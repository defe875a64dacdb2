#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "case/data.h"

// Cases of several steps. Most of cldelta works on one launch, so a step can be taken out as a case
// of its own, and put back.
namespace cldelta::cases {

/// One argument of one step.
struct Passing {
  std::size_t step = 0;
  std::uint32_t argument = 0;
};

/// The argument whose parameter gives the buffer its element type: in a case of one launch its
/// owner, and in a sequence the first that passes it.
Passing typing_argument(const Case& test, BufferId buffer);

/// That argument's parameter. The case must have a tree.
const lang::Node& parameter_of(const Case& test, BufferId buffer);

/// Of the parameter's target, or of a value parameter itself.
Shape shape_of(const Case& test, Passing passing);

/// Whether any step passes it to a constant pointer.
bool is_passed_as_constant(const Case& test, BufferId buffer);

/// What the kernels of all steps may do with an image.
launch::ImageUse use_of(const Case& test, BufferId image);

/// "step 2 (`blur`)". Users count steps from 1.
std::string step_label(const Case& sequence, std::size_t step);

/// Whether the step passes two sub-buffers that overlap in part, and not all of their buffer. No
/// case of one launch can say that.
bool has_overlapping_parts(const Step& step);

/// A step of a sequence as a case of one launch, which expects nothing.
struct LoneStep {
  Case test;
  ByBuffer<SharedBuffer> parts;  ///< What each of its buffers is in the sequence.
};

/// Its buffers hold what the sequence's do before the first step.
LoneStep lone_step(const Case& sequence, std::size_t step);

/// The program of a case, with no step and no buffer.
Case program_of(const Case& test);

/// Adds a buffer under that name, or if it is taken, under the name with a number.
BufferId add_buffer(Case& sequence, NamedBuffer buffer);

/// Drops the buffers that no step passes, and all that the case expects. If one step is left, the
/// case takes the form of one launch.
Case tidied(Case sequence);

/// Gets a lone step, and returns a launch of a new program in its place.
using StepEditor = std::function<std::optional<Case>(std::size_t step, const Case& lone)>;

/// The sequence of the edited steps, which expects nothing. Parameters keep their buffers by name,
/// and the first step to pass a buffer decides its contents. Nothing if `edit` gives nothing, or
/// the steps no longer agree on a buffer.
std::optional<Case> with_edited_steps(const Case& sequence, const StepEditor& edit);

}  // namespace cldelta::cases
