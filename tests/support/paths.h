#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace cldelta::tests {

/// A file of the checkout, such as "seeds/wide-product.cl".
std::filesystem::path source_path(std::string_view relative);

/// A file of the build, such as "bin/cldelta".
std::filesystem::path binary_path(std::string_view relative);

/// The .cl files at any depth below a folder of the checkout, sorted.
std::vector<std::filesystem::path> kernels_in(std::string_view relative);

}  // namespace cldelta::tests
