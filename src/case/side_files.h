#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "process/output_files.h"

// The text that write.h makes holds large contents as `bytes = "..."`. On disk they are side files.
// Going from one form to the other needs no compiler.
namespace cldelta::cases {

/// Whether a file that begins so has a header as cldelta writes it.
bool is_written_case(std::string_view beginning);

/// The paths of the side files of a case that cldelta wrote; none for any other file.
std::vector<std::string> side_files_of(const std::filesystem::path& path);

/// Writes the text with its long `bytes` in side files, and returns what the case file holds. A
/// side file replaces only one that no other case names; if its name is taken, it gets a number.
/// Throws, with nothing written, if the case file would be too large to read.
std::string write_with_side_files(std::string_view text, const std::filesystem::path& path,
                                  const process::OutputFiles& files,
                                  std::size_t most_inline_digits = 4 << 10);

/// The reverse: the text of a case file that cldelta wrote, with the contents of its side files.
std::string with_side_files_inline(std::string_view text, const std::filesystem::path& folder);

/// A case file's text in that form, with the line ends that cldelta writes.
std::string whole_text_of(const std::filesystem::path& file);

/// Removes a case that cldelta wrote, with the side files that only it names.
void remove_case(const std::filesystem::path& path, const process::OutputFiles& files);

}  // namespace cldelta::cases
