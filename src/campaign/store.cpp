#include "campaign/store.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <stdexcept>

#include "campaign/rows.h"
#include "process/files.h"
#include "report/finding_folder.h"
#include "report/html.h"

namespace cldelta::campaign {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view store_name = "campaign.sqlite";
constexpr std::string_view store_format = "1";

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

/// False for a file that is still empty.
bool has_tables(Database& database, const fs::path& folder) {
  const std::string format = database.query("PRAGMA user_version").at(0).at(0);
  if (format != "0" && format != store_format)
    throw std::runtime_error(
        fmt::format("{} has format {}, and this cldelta reads format {}; use a newer cldelta",
                    (folder / store_name).string(), format, store_format));
  return format != "0";
}

history::Campaign read_tables(Database& database, const fs::path& folder) {
  std::vector<Database::Row> shards, entries;
  database.transaction([&] {
    shards = database.query("SELECT data FROM shards ORDER BY id");
    entries = database.query("SELECT data, kernel, reproducer FROM entries");
  });
  history::Campaign campaign;
  try {
    for (const Database::Row& row : shards) campaign.shards.push_back(shard_from_row(row[0]));
    for (Database::Row& row : entries) {
      history::Entry entry = entry_from_row(row[0]);
      entry.finding.case_text = std::move(row[1]);
      entry.finding.reproducer = std::move(row[2]);
      campaign.entries[entry.id] = entry;
    }
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{} is damaged: {}", (folder / store_name).string(), error.what()));
  }
  return campaign;
}

}  // namespace

history::Campaign read_campaign(const fs::path& folder) {
  if (!fs::exists(folder / store_name))
    throw std::runtime_error(
        fmt::format("{} holds no campaign; give the folder of `cldelta fuzz -o`", folder.string()));
  Database database(folder / store_name);
  return has_tables(database, folder) ? read_tables(database, folder) : history::Campaign();
}

void write_page(const fs::path& folder, const history::Campaign& campaign) {
  process::write_file(folder / "report.html", report::html_report(campaign));
}

Store::Store(fs::path folder)
    : folder_(std::move(folder)), lock_(lock_folder(folder_)), database_(folder_ / store_name) {
  if (has_tables(database_, folder_)) return;
  database_.transaction([&] {
    database_.query("CREATE TABLE shards (id TEXT PRIMARY KEY, data TEXT)");
    database_.query(
        "CREATE TABLE entries (id TEXT PRIMARY KEY, data TEXT, kernel TEXT, reproducer TEXT)");
    database_.query("CREATE TABLE stale_folders (id TEXT PRIMARY KEY)");
    database_.query("CREATE TABLE seeds (device TEXT, kernel TEXT)");
    database_.query(fmt::format("PRAGMA user_version = {}", store_format));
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

void Store::save(const history::Campaign& campaign, const Changes& changes) {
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
    for (const auto& [device, text] : unsaved_seeds_) {
      database_.query("INSERT INTO seeds VALUES (?, ?)", {device, text});
      database_.query(
          "DELETE FROM seeds WHERE rowid IN (SELECT rowid FROM seeds WHERE device = ? "
          "ORDER BY rowid DESC LIMIT -1 OFFSET 200)",
          {device});
    }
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

void Store::add_seed(const std::string& device, std::string text) {
  unsaved_seeds_.emplace_back(device, std::move(text));
}

std::vector<std::string> Store::seeds(const std::string& device) {
  std::vector<std::string> texts;
  for (Database::Row& row :
       database_.query("SELECT kernel FROM seeds WHERE device = ? ORDER BY rowid", {device}))
    texts.push_back(std::move(row[0]));
  return texts;
}

}  // namespace cldelta::campaign
