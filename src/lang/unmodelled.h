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

/// For the text after `#pragma`.
bool is_modelled_pragma(std::string_view text);

}  // namespace cldelta::lang
