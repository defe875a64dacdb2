#pragma once

#include <cstdint>

#include "case/case.h"
#include "case/data.h"
#include "case/header.h"
#include "case/images.h"

namespace cldelta::cases {

/// Reads the entries of one header that need a parameter's type, and holds them to the limits of a
/// case. It throws as Header does.
class ArgumentReader {
 public:
  /// Both must outlive it.
  ArgumentReader(const Header& header, const lang::Program& program)
      : header_(header), layout_(program) {}

  /// Any kind but an Alias.
  launch::Argument argument(const Setting& setting, const lang::Type& type);

  /// Reads [expect] and expect_sub_groups into the case. `given` is the table that its buffers were
  /// read from, if there is one.
  void read_expect(const Setting* given, Case& test) const;

 private:
  bool is_given_as_bytes(const Setting& setting, const lang::Type& type) const;
  std::uint64_t reserve(const Setting& setting, std::uint64_t count, std::uint64_t each);
  std::uint64_t buffer_size(const Setting& setting, const Shape& shape);
  std::uint32_t code(const Setting& setting, CodeTable table) const;
  launch::Sampler sampler(const Setting& setting) const;
  launch::Image empty_image(const Setting& setting, lang::ImageKind kind) const;
  launch::Image image(const Setting& setting, lang::ImageKind kind);
  launch::Value value(const Setting& setting, const Shape& shape);

  const Header& header_;
  lang::Layout layout_;
  std::uint64_t total_bytes_ = 0;
};

}  // namespace cldelta::cases
