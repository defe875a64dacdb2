#include "campaign/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <stdexcept>

namespace cldelta::campaign {

Database::Database(std::string path) : path_(std::move(path)), handle_(nullptr, sqlite3_close) {
  sqlite3* handle = nullptr;
  const int status = sqlite3_open(path_.c_str(), &handle);
  handle_.reset(handle);
  if (status != SQLITE_OK) fail();
  sqlite3_busy_timeout(handle, 60'000);
}

void Database::fail() const {
  throw std::runtime_error(fmt::format("{}: {}", path_, sqlite3_errmsg(handle_.get())));
}

std::vector<Database::Row> Database::query(std::string_view sql,
                                           std::initializer_list<std::string_view> values) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(handle_.get(), sql.data(), sql.size(), &prepared, nullptr) != SQLITE_OK)
    fail();
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
  int place = 0;
  for (const std::string_view value : values)
    if (sqlite3_bind_text(prepared, ++place, value.data(), value.size(), SQLITE_STATIC) !=
        SQLITE_OK)
      fail();

  std::vector<Row> rows;
  for (int status; (status = sqlite3_step(prepared)) != SQLITE_DONE;) {
    if (status != SQLITE_ROW) fail();
    Row& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(prepared, column));
      row.emplace_back(text ? text : "", sqlite3_column_bytes(prepared, column));
    }
  }
  return rows;
}

void Database::transaction(const std::function<void()>& changes) {
  query("BEGIN");
  try {
    changes();
    query("COMMIT");
  } catch (...) {
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace cldelta::campaign
