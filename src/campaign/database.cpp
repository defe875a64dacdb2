#include "campaign/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <stdexcept>
#include <thread>

#include "process/files.h"
#include "process/output_files.h"

namespace cldelta::campaign {

Database::Database(std::string path, Locking locking)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close) {
  sqlite3* handle = nullptr;
  const int status =
      sqlite3_open_v2(path_.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                      locking == Locking::none ? "unix-none" : nullptr);
  handle_.reset(handle);
  if (status != SQLITE_OK) fail();
  sqlite3_busy_timeout(handle, 60'000);
}

// SQLite completes the journal before it changes the file, and removes it after. So if the file is
// the same before and after the journal is read, the two belong together.
void Database::copy_unlocked(const std::string& from, const std::string& to) {
  constexpr int most_tries = 100;
  for (int tries = 0; tries < most_tries; ++tries) {
    const std::string bytes = process::read_file(from);
    std::string journal;
    try {
      journal = process::read_file(from + "-journal");
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::no_such_file_or_directory) throw;
    }
    if (process::file_holds(from, bytes)) {
      process::write_file(to, bytes);
      process::write_file(to + "-journal", journal);
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  throw std::runtime_error(from + " changes faster than it can be read; try again");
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
