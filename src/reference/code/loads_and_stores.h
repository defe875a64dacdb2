#pragma once

#include <map>

#include "reference/code/operators.h"
#include "reference/code/place.h"

namespace cldelta::reference {

/// Emits what moves values into and out of places.
class LoadsAndStores {
 public:
  LoadsAndStores(Emitter& emitter, const Sizes& sizes, Operators& operators)
      : emitter_(emitter), sizes_(sizes), operators_(operators) {}

  Registers load(const Place& place, const lang::Node& node);
  /// With `initializes`, the place may be constant.
  void store(const Place& place, const Registers& values, const lang::Node& node,
             bool initializes = false);
  /// Initializes an array, struct or union with zeros.
  void clear(const Place& place, const lang::Node& node);
  /// Makes some bytes unspecified.
  void blur(Register pointer, Span span, const lang::Node& node);
  /// A `narrowed` pointer may reach only the place itself, and not the rest of its object.
  Register address(const Place& place, const lang::Node& node, bool narrowed);
  /// Where in Code::paddings the type's are. See padding_of.
  std::uint32_t padding(const lang::Type& type, bool first_member_only);

 private:
  Site& emit_access(Instruction instruction, const Place& place, const lang::Node& node);

  Emitter& emitter_;
  const Sizes& sizes_;
  Operators& operators_;
  std::map<std::pair<lang::NodeId, bool>, std::uint32_t> record_paddings_;
};

}  // namespace cldelta::reference
