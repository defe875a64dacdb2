#include "campaign/store.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <stdexcept>

#include "campaign/rows.h"
#include "campaign/steering_row.h"
#include "process/files.h"
#include "report/finding_folder.h"
#include "report/html.h"

namespace cldelta::campaign {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view store_name = "campaign.sqlite";

/// The statements that lead from each format to the next; 0 is an empty file.
const std::vector<std::vector<std::string_view>>& migrations() {
  static const std::vector<std::vector<std::string_view>> steps = {
      {"CREATE TABLE shards (id TEXT PRIMARY KEY, data TEXT)",
       "CREATE TABLE entries (id TEXT PRIMARY KEY, data TEXT, kernel TEXT, reproducer TEXT)",
       "CREATE TABLE stale_folders (id TEXT PRIMARY KEY)",
       "CREATE TABLE seeds (device TEXT, kernel TEXT)"},
      {"ALTER TABLE seeds ADD COLUMN data TEXT", "CREATE TABLE steering (data TEXT)"}};
  return steps;
}

/// A POSIX lock goes with its process, however that ends, and no child inherits it.
process::Descriptor lock_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder / "findings", error);
  if (error)
    throw std::runtime_error(
        fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
  const fs::path path = folder / "campaign.lock";
  process::Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock) process::throw_errno("cannot write " + path.string());
  if (lockf(lock.get(), F_TLOCK, 0) == 0) return lock;
  if (errno != EAGAIN && errno != EACCES) process::throw_errno("cannot lock " + path.string());
  throw std::runtime_error(fmt::format(
      "{} is in use by another cldelta; wait for it, or give this one a folder of its own",
      folder.string()));
}

std::size_t format_of(Database& database, const fs::path& folder) {
  const int format = std::stoi(database.query("PRAGMA user_version").at(0).at(0));
  if (format < 0 || format > std::ssize(migrations()))
    throw std::runtime_error(
        fmt::format("{} has format {}, and this cldelta reads up to format {}; use a newer cldelta",
                    (folder / store_name).string(), format, migrations().size()));
  return format;
}

/// Calls `read`, which turns rows into values, and names the file in its errors.
template <class Read>
auto read_rows(const fs::path& folder, const Read& read) {
  try {
    return read();
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{} is damaged: {}", (folder / store_name).string(), error.what()));
  }
}

/// These two tables are the same in every format.
history::Campaign read_tables(Database& database, const fs::path& folder) {
  std::vector<Database::Row> shards, entries;
  database.transaction([&] {
    shards = database.query("SELECT data FROM shards ORDER BY id");
    entries = database.query("SELECT data, kernel, reproducer FROM entries");
  });
  return read_rows(folder, [&] {
    history::Campaign campaign;
    for (const Database::Row& row : shards) campaign.shards.push_back(shard_from_row(row[0]));
    for (Database::Row& row : entries) {
      history::Entry entry = entry_from_row(row[0]);
      entry.finding.case_text = std::move(row[1]);
      entry.finding.reproducer = std::move(row[2]);
      campaign.entries[entry.id] = entry;
    }
    return campaign;
  });
}

}  // namespace

history::Campaign read_campaign(const fs::path& folder) {
  if (!fs::exists(folder / store_name))
    throw std::runtime_error(
        fmt::format("{} holds no campaign; give the folder of `cldelta fuzz -o`", folder.string()));
  Database database(folder / store_name);
  return format_of(database, folder) > 0 ? read_tables(database, folder) : history::Campaign();
}

void write_page(const fs::path& folder, const history::Campaign& campaign) {
  process::write_file(folder / "report.html", report::html_report(campaign));
}

Store::Store(fs::path folder)
    : folder_(std::move(folder)), lock_(lock_folder(folder_)), database_(folder_ / store_name) {
  for (std::size_t format = format_of(database_, folder_); format < migrations().size(); ++format)
    database_.transaction([&] {
      for (const std::string_view statement : migrations()[format]) database_.query(statement);
      database_.query(fmt::format("PRAGMA user_version = {}", format + 1));
    });
}

history::Campaign Store::load() {
  history::Campaign campaign = read_tables(database_, folder_);
  update_folders(campaign);
  for (const history::Entry* entry : history::findings_of(campaign))
    if (const fs::path path = folder_ / "findings" / entry->id; !fs::exists(path))
      report::write_finding(path, entry->finding);
  return campaign;
}

void Store::save(const history::Campaign& campaign, const Changes& changes,
                 const Steering* steering) {
  database_.transaction([&] {
    for (const history::Shard& shard : campaign.shards)
      database_.query("REPLACE INTO shards VALUES (?, ?)", {shard.id, row_of(shard)});
    for (const std::string& id : changes.counted)
      if (const auto entry = campaign.entries.find(id); entry != campaign.entries.end())
        database_.query("UPDATE entries SET data = ? WHERE id = ?", {row_of(entry->second), id});
    for (const std::string& id : changes.rewritten) {
      database_.query("REPLACE INTO stale_folders VALUES (?)", {id});
      const auto entry = campaign.entries.find(id);
      if (entry == campaign.entries.end()) {
        database_.query("DELETE FROM entries WHERE id = ?", {id});
        continue;
      }
      const finding::Finding& finding = entry->second.finding;
      database_.query("REPLACE INTO entries VALUES (?, ?, ?, ?)",
                      {id, row_of(entry->second), finding.case_text, finding.reproducer});
    }
    for (const auto& [device, seed] : unsaved_seeds_) {
      database_.query("INSERT INTO seeds VALUES (?, ?, ?)", {device, seed.case_text, row_of(seed)});
      database_.query(
          "DELETE FROM seeds WHERE rowid IN (SELECT rowid FROM seeds WHERE device = ? "
          "ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
          {device, std::to_string(generator::Feedback::most_kept_seeds)});
    }
    if (steering)
      database_.query("REPLACE INTO steering (rowid, data) VALUES (1, ?)", {row_of(*steering)});
  });
  unsaved_seeds_.clear();
  if (!changes.rewritten.empty()) update_folders(campaign);
}

void Store::update_folders(const history::Campaign& campaign) {
  // An id that is gone was never checked, and must not lead out of the folder.
  for (const Database::Row& row : database_.query(
           "SELECT id FROM stale_folders WHERE id != '' AND id NOT GLOB '*[^a-z0-9-]*'")) {
    const fs::path path = folder_ / "findings" / row[0];
    const auto entry = campaign.entries.find(row[0]);
    if (entry == campaign.entries.end())
      report::remove_finding(path);
    else if (entry->second.is_finding)
      report::write_finding(path, entry->second.finding);
  }
  database_.query("DELETE FROM stale_folders");
}

Steering Store::steering() {
  const std::vector<Database::Row> rows = database_.query("SELECT data FROM steering");
  return read_rows(folder_,
                   [&] { return rows.empty() ? Steering() : steering_from_row(rows[0][0]); });
}

void Store::add_seed(const std::string& device, generator::KeptSeed seed) {
  unsaved_seeds_.emplace_back(device, std::move(seed));
}

std::vector<generator::KeptSeed> Store::seeds(const std::string& device) {
  std::vector<generator::KeptSeed> kept;
  for (const Database::Row& row :
       database_.query("SELECT kernel, data FROM seeds WHERE device = ? ORDER BY rowid", {device}))
    kept.push_back(read_rows(folder_, [&] { return seed_from_row(row[0], row[1]); }));
  return kept;
}

}  // namespace cldelta::campaign
