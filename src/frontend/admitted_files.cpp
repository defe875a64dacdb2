#include "frontend/admitted_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "frontend/frontend.h"
#include "frontend/includes.h"
#include "frontend/source_text.h"

namespace cldelta::frontend {
namespace {

/// Nothing may be thrown through Clang, and a file that no device includes is no error. So a file
/// that cannot be source reads as an #error.
std::string text_to_include(const std::string& path) {
  const auto error = [](std::string_view reason) {
    return fmt::format("#error \"{}this file; {}\"\n", cannot_include, reason);
  };
  if (std::error_code ignored; std::filesystem::file_size(path, ignored) > max_source_bytes)
    return error(fmt::format("it is past the limit of {} MiB", max_source_bytes >> 20));
  const auto bytes = llvm::MemoryBuffer::getFile(path);
  if (!bytes) return error(bytes.getError().message());
  return plain_text((*bytes)->getBuffer()).value_or(error("it is not UTF-8 text"));
}

}  // namespace

std::optional<std::string> file_within(const std::string& path,
                                       const std::vector<std::string>& folders) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error || !fs::is_regular_file(real, error)) return std::nullopt;
  for (const std::string& folder : folders) {
    const fs::path root = fs::canonical(folder, error);
    if (!error &&
        std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end())
      return real;
  }
  return std::nullopt;
}

// Whatever is not overridden goes to the files in memory, and so never reaches the disk.
AdmittedFiles::AdmittedFiles(std::vector<std::string> readable_folders)
    : ProxyFileSystem(llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()),
      readable_folders_(std::move(readable_folders)) {}

void AdmittedFiles::add(const std::string& path, std::string_view text) {
  identities_[path] = path;
  const std::string& kept = texts_.try_emplace(path, text).first->second;
  static_cast<llvm::vfs::InMemoryFileSystem&>(getUnderlyingFS())
      .addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(kept));
}

std::optional<std::string> AdmittedFiles::identity(const std::string& path) {
  if (const auto known = identities_.find(path); known != identities_.end()) return known->second;
  if (readable_folders_.empty()) return std::nullopt;
  const std::optional<std::string> real = file_within(path, readable_folders_);
  if (!real) return std::nullopt;
  if (!texts_.contains(*real)) {
    add(*real, text_to_include(*real));
    paths_read_.push_back(*real);
  }
  return identities_[path] = *real;
}

llvm::ErrorOr<llvm::vfs::Status> AdmittedFiles::status(const llvm::Twine& path) {
  if (const auto file = identity(path.str())) {
    const auto found = ProxyFileSystem::status(*file);
    if (!found) return found.getError();
    return llvm::vfs::Status::copyWithNewName(*found, path);
  }
  // Clang looks for a file's folder first, and the way to a readable one may lead through any.
  auto folder = readable_folders_.empty() ? ProxyFileSystem::status(path)
                                          : llvm::vfs::getRealFileSystem()->status(path);
  if (!folder) folder = ProxyFileSystem::status(path);
  if (folder && folder->isDirectory()) return folder;
  return std::make_error_code(std::errc::no_such_file_or_directory);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> AdmittedFiles::openFileForRead(
    const llvm::Twine& path) {
  const auto file = identity(path.str());
  if (!file) return std::make_error_code(std::errc::no_such_file_or_directory);
  return llvm::vfs::File::getWithPath(ProxyFileSystem::openFileForRead(*file), path);
}

}  // namespace cldelta::frontend
