#pragma once

#include <cstdint>

#include "generator/grow/scope.h"

// How grown code finds its work-item, gets its data and leaves its results.
namespace cldelta::generator {

std::uint64_t item_count(const Draft& draft);
/// The number of work-items in a group. Fixes the local size if the launch left it open.
std::uint64_t group_size(Draft& draft);

/// How many work-items the smallest group has along a dimension, and in all.
std::uint64_t smallest_extent(Draft& draft, std::size_t dimension);
std::uint64_t smallest_group(Draft& draft);
/// The number of work-items in the work-item's own group, as an int.
Term group_items(Draft& draft);
/// Whether a kernel with these features is likely to rely on the size of its groups.
bool depends_on_groups(const Features& features);

/// The work-item's number among all, and in its group; the group's number; how many work-items
/// there are. Each is for the kernel's body, and counts through all dimensions from 0.
Term item_number(Draft& draft);
Term local_number(Draft& draft);
Term group_number(Draft& draft);
Term total_items(Draft& draft);

/// `(id(2) * size(1) + id(1)) * size(0) + id(0)`, for as many dimensions as the launch has.
Term linear_id(Draft& draft, const std::string& id, const std::string& size);
/// `size(0) * size(1) * size(2)`, likewise.
Term linear_size(Draft& draft, const std::string& size);

/// Leaves room for the other arguments within the 256 bytes that every device takes.
inline constexpr std::uint64_t most_bytes_by_value = 64;

/// Whether the kernel can take more parameters without nearing any device's limits.
bool has_room_for_input(const Draft& draft);

/// A new parameter that holds one drawn value.
Source add_argument(Draft& draft, const Type& type, Facts facts);
/// A new parameter with a given scalar or vector in it, which other inputs leave as it is.
Term add_fixed_argument(Draft& draft, const Type& numeric, std::uint64_t bits);
/// A new buffer of drawn elements, in global or constant memory, that the kernel only reads.
Source add_input(Draft& draft, const Type& element, std::uint64_t count, Facts facts);
/// A new global buffer of drawn elements that only its maker uses, to read and write.
Term add_state(Draft& draft, const Type& element, std::uint64_t count, Facts facts);
/// A new global buffer of zeros.
Term add_output(Draft& draft, const Type& element, std::uint64_t count);
/// A new parameter that is given the same buffer as another, which must not be `restrict`.
Term add_alias(Draft& draft, const Node& parameter);
/// A new array in local memory: a variable of the kernel, or behind a parameter.
Term add_local(Draft& draft, const Type& element, std::uint64_t count);

/// A new variable of the kernel in local memory.
Term add_local_variable(Draft& draft, const Type& type);

/// A statement that stores an object or a value in the work-item's part of a new output.
NodePtr publish(Scope& scope, const Term& result);
/// The same for the first elements of an array, or those behind a pointer.
NodePtr publish_elements(Scope& scope, const Term& elements, std::uint64_t count);
/// The same for all that the variables hold or point at, unless that is in a buffer already.
Nodes publish_variables(Scope& scope, const std::vector<Source>& variables);

}  // namespace cldelta::generator
