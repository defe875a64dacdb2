#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::process {

/// How a command writes to the user's folders. It replaces only what cldelta wrote before, and none
/// of the command's inputs; any other file in the way is kept under another name. Safe in any
/// thread.
class OutputFiles {
 public:
  using Path = std::filesystem::path;
  /// Whether a file that begins so is one of the kind being written, from any version of cldelta.
  using Recognizer = bool (*)(std::string_view beginning);
  using Listener = std::function<void(const std::string& message)>;
  /// What to do about an output whose path is an input's. A campaign cannot stop for that.
  enum class OnInput : std::uint8_t { refuse, keep };

  /// Without a listener, messages go to stderr.
  explicit OutputFiles(Listener listener = {}, OnInput on_input = OnInput::refuse);

  /// Names inputs. They are then known under any path, also through links.
  void protect(const std::vector<std::string>& inputs);
  bool is_input(const Path& path) const;

  /// Throws what `write` would for this path, as far as that can be told, and changes nothing.
  void check(const Path& path) const;
  /// Writes in one step, and makes the folder if need be.
  void write(const Path& path, std::string_view contents, Recognizer is_own) const;
  /// Removes the file if it is cldelta's and no input.
  void remove(const Path& path, Recognizer is_own) const;
  /// Renames a file or folder, and tells why.
  void keep(const Path& path, std::string_view reason) const;
  void tell(const std::string& message) const;

 private:
  /// As the user named it; empty if the path is no input's.
  std::string input_at(const Path& path) const;

  Listener listener_;
  OnInput on_input_;
  mutable std::mutex mutex_;
  std::map<std::pair<dev_t, ino_t>, std::string> inputs_;
};

/// Whether anything has this name, if only a broken link.
bool is_taken(const std::filesystem::path& path);

/// Whether it is a pipe, /dev/null, /dev/stdout or the like: written to, and never replaced.
bool is_stream(const std::filesystem::path& path);

/// Whether it is a readable file with just these contents.
bool file_holds(const std::filesystem::path& path, std::string_view contents);

/// The first mebibyte of a file; nothing if it is no readable file.
std::string beginning_of(const std::filesystem::path& path);

}  // namespace cldelta::process
