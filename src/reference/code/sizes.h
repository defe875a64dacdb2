#pragma once

#include "lang/layout.h"
#include "lang/program.h"
#include "reference/limits.h"

namespace cldelta::reference {

/// The sizes of a program's types, in the 32 bits that instructions hold.
class Sizes {
 public:
  Sizes(const lang::Program& program, const lang::Layout& layout)
      : layout_(layout), address_scalar_(size_type(program).scalar) {}

  const lang::Layout& layout() const { return layout_; }
  /// Throws a Refusal for a type that is too large.
  std::uint32_t size_of(const lang::Type& type) const {
    return checked_object_size(layout_.size_of(type));
  }
  /// What one lane of the type holds. A pointer or an event is an integer as wide as an address.
  lang::Scalar scalar_of(const lang::Type& type) const {
    return type.is_numeric() ? type.scalar : address_scalar_;
  }

 private:
  const lang::Layout& layout_;
  lang::Scalar address_scalar_;
};

}  // namespace cldelta::reference
