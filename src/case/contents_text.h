#pragma once

#include <string>
#include <vector>

#include "case/data.h"

// The shortest settings that contents.h reads back as the same contents.
namespace cldelta::cases {

struct ContentsText {
  std::string key;  ///< "fill", "values", ...; empty where no setting is needed.
  std::string value;
};

/// `blank` is the byte that needs no setting.
ContentsText initial_text(const Shape& shape, const launch::Bytes& bytes, std::uint8_t blank = 0);
ContentsText expected_text(const Shape& shape, const std::vector<Allowed>& cells);

/// One scalar as TOML.
std::string scalar_text(lang::Scalar scalar, std::uint64_t bits);

}  // namespace cldelta::cases
