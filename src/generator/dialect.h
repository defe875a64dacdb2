#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "generator/features.h"
#include "lang/target.h"

namespace cldelta::generator {

struct Catalogue;

/// What a program may use of a device's language, under some build options.
struct Dialect {
  lang::Target target;
  std::shared_ptr<const Catalogue> catalogue;

  /// Whether it is OpenCL C 2.0 or later.
  bool is_later() const { return target.language_version >= 200; }
};

/// What those options leave of the target. Without -cl-std, that is OpenCL C 1.2 at most.
lang::Target target_under(std::string_view options, lang::Target target);

/// The -cl-std that gives the device's optional features; empty if it has only OpenCL C 1.x.
std::string later_version_option(const lang::Target& device);

/// Whether the options are none, or only -cl-std.
bool sets_only_version(std::string_view options);

bool has_generic_pointers(const lang::Target& target);

/// The features that no code can have in that target's version of OpenCL C.
Features features_lacked_by(const lang::Target& target);

/// Whether the feature comes with OpenCL C 2.0 or later.
bool needs_later_version(const Feature& feature);

/// The target, with the optional parts of the language that those features need.
lang::Target target_offering(const Features& wanted, lang::Target target);

}  // namespace cldelta::generator
