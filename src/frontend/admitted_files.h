#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::frontend {

/// The file system that Clang sees: what was added to it, and of the disk only the regular files
/// whose real paths lie in the readable folders. Each is read once, as plain_text().
class AdmittedFiles : public llvm::vfs::ProxyFileSystem {
 public:
  explicit AdmittedFiles(std::vector<std::string> readable_folders);

  /// `path` is absolute.
  void add(const std::string& path, std::string_view text);

  /// The one name of a file that is admitted or added, however the path spells it.
  std::optional<std::string> identity(const std::string& path);
  const std::string& text(const std::string& identity) const { return texts_.at(identity); }
  /// The real paths of those read from the disk.
  const std::vector<std::string>& paths_read() const { return paths_read_; }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;

 private:
  std::vector<std::string> readable_folders_;
  std::map<std::string, std::string> texts_;
  std::map<std::string, std::string> identities_;
  std::vector<std::string> paths_read_;
};

}  // namespace cldelta::frontend
