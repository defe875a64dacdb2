#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lang/program.h"

// The world is closed: what is not known here to mean nothing, or to be in the tree's types and
// forms, may tell a compiler something that the reference does not know.
namespace cldelta::lang {

struct Unmodelled {
  NodeId node{};
  std::uint32_t line = 0;
  std::string what;  ///< A sentence.
};

/// Attributes, reserved names, restrict pointers whose promise cannot be followed, undeclared
/// samplers, and numbers that are the implementation's choice. Pragmas are for the front end, since
/// the tree drops some.
std::vector<Unmodelled> find_unmodelled(const Program& program);

/// A name such as CLK_LOCAL_MEM_FENCE or memory_order_relaxed, whose value is the implementation's.
bool is_chosen_constant(const Node& node);

/// Whether the node converts an integer, such as CLK_FILTER_NEAREST, to a sampler.
bool makes_sampler_of_modes(const Node& node);

/// For the text after `#pragma`.
bool is_modelled_pragma(std::string_view text);

}  // namespace cldelta::lang
