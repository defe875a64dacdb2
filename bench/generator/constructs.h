#pragma once

#include <set>
#include <string>

#include "lang/program.h"

namespace cldelta::bench {

/// What a program's source uses, in words that are finer than the generator's features.
struct Constructs {
  /// One node with its kind of type, or one trait of it: "signed scalar +=", "variable: const".
  std::set<std::string> single;
  /// The form of a node with that of an operand or a nested statement: "index <- postfix ++".
  std::set<std::string> pairs;
};

Constructs constructs_of(const lang::Program& program);

}  // namespace cldelta::bench
