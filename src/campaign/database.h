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
  explicit Database(std::string path);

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
