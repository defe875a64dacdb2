#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cldelta::process {

/// The bytes of a file. Throws, naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

/// Replaces a file in one step, so that a reader or a crash never sees half of it.
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace cldelta::process
