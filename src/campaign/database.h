#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;

namespace cldelta::campaign {

/// An SQLite file whose values are all text. Errors throw, naming the file.
class Database {
 public:
  /// Without locks, no other process may open the file; it can copy it with `copy_unlocked`.
  enum class Locking : bool { none, posix };
  explicit Database(std::string path, Locking locking = Locking::posix);

  /// Copies a database that may be in use without locks. The copy opens as it was at its last
  /// commit.
  static void copy_unlocked(const std::string& from, const std::string& to);

  using Row = std::vector<std::string>;
  /// One statement, with a value for each `?`.
  std::vector<Row> query(std::string_view sql, std::initializer_list<std::string_view> values = {});

  /// Either all that `changes` does reaches the file, or none of it.
  void transaction(const std::function<void()>& changes);

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace cldelta::campaign
