#pragma once

#include <optional>
#include <string>
#include <vector>

#include "case/data.h"

// The shortest settings that contents.h reads back as the same contents.
namespace cldelta::cases {

struct ContentsText {
  std::string key;  ///< "fill", "values", ...; empty where no setting is needed.
  std::string value;
};

/// As `bytes` if a list would be longer than `longest`. `blank` is the byte that needs no setting.
ContentsText initial_text(const Shape& shape, const launch::Bytes& bytes, std::size_t longest,
                          std::uint8_t blank = 0);
/// Empty if a list would be longer than `longest`.
std::optional<ContentsText> expected_text(const Shape& shape, const std::vector<Allowed>& cells,
                                          std::size_t longest);
ContentsText raw_text(const launch::Bytes& bytes);

/// One scalar as TOML.
std::string scalar_text(lang::Scalar scalar, std::uint64_t bits);

}  // namespace cldelta::cases
