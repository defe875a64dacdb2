#pragma once

#include <cstdint>
#include <optional>

#include "case/case.h"

// How the arguments of a case's launch and its buffers find each other.
namespace cldelta::cases {

/// What a parameter of this type lets its kernel do with an image.
launch::ImageUse use_by(const lang::Type& parameter);

/// The buffer that the argument owns or shares.
std::optional<BufferId> buffer_passed_by(const Argument& argument);

/// The position of the argument that owns the buffer.
std::uint32_t owner_of(const Case& test, BufferId buffer);

/// The global or constant buffer that the argument at this position owns; null for any other kind.
const launch::Buffer* buffer_at(const Case& test, std::uint32_t argument);
launch::Buffer* buffer_at(Case& test, std::uint32_t argument);
/// Likewise, its image.
const launch::Image* image_at(const Case& test, std::uint32_t argument);
/// The initial contents of its value, or of the buffer or image that it owns; else null.
const launch::Bytes* bytes_at(const Case& test, std::uint32_t argument);
launch::Bytes* bytes_at(Case& test, std::uint32_t argument);

/// Whether they have the same steps and buffers.
bool same_launch(const Case& a, const Case& b);

/// Whether two arguments pass one buffer.
bool shares_a_buffer(const Step& step);

/// The launch with copies of its buffers in its arguments: what a worker gets, and the form in
/// which arguments can be added, dropped and moved.
launch::Launch standalone_launch(const Case& test);

/// Makes that the case's one step, and its buffers the case's, in the order of their arguments.
/// Each Alias must name a Buffer.
void set_launch(Case& test, launch::Launch launch);

/// Names each buffer after the parameter that owns it; "argument_3" while the case has no tree.
/// Those of a sequence have names of their own, and keep them.
void name_buffers(Case& test);

/// What a worker returned for the standalone launch. Empty if that is.
Results results_by_buffer(const Case& test, launch::Results by_argument);

}  // namespace cldelta::cases
