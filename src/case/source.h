#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "case/case.h"
#include "frontend/frontend.h"
#include "lang/target.h"

namespace cldelta::cases {

/// What devices build: the case's own text if it has one, else its printed tree.
std::string source_of(const Case& test);

/// The Function that is launched. Null if the case is rejected, or only builds and names none.
const lang::Node* kernel_of(const Case& test);
const lang::Node* kernel_of(const Case& test, const Step& step);

/// Whether it is a global or constant pointer.
bool takes_a_buffer(const lang::Type& parameter);

/// Whether the argument is of the kind that a parameter of this type takes.
bool can_pass(const launch::Argument& argument, const lang::Type& parameter);

/// The case with an edited tree, and so without its own text.
Case with_program(Case test, lang::Program program);

/// Prints the tree and parses that text, which types it anew and gives it new ids and lines.
/// Launch, data and expectations are kept as they are. The result may have a `rejection`.
Case reparse(const Case& test, const lang::Target& target = {});

/// The case as another target sees it; it may gain or lose a `rejection`. Where a parameter's type
/// changes, its data is converted value by value and its expectation is dropped. Throws if the
/// launch does not fit the kernel that this target sees.
Case retarget(const Case& test, const lang::Target& target);

/// The case with other text, which may crash Clang. Arguments follow their parameters' names. Empty
/// if the text parses but lacks the kernel, or has a parameter that no argument fits.
std::optional<Case> with_source(const Case& test, std::string source,
                                const lang::Target& target = {});

/// The case with this text and its tree, and all else as it was.
Case with_parsed_source(Case test, std::string source, const lang::Target& target,
                        frontend::Origin origin);

/// Its size: tokens after preprocessing.
std::size_t count_tokens(const Case& test, const lang::Target& target = {});

}  // namespace cldelta::cases
