#include "campaign/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "campaign/rows.h"
#include "campaign/steering_row.h"
#include "case/write.h"
#include "process/scratch.h"
#include "report/finding_folder.h"
#include "report/html.h"
#include "report/kernel_faults.h"
#include "report/own_files.h"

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
      {"ALTER TABLE seeds ADD COLUMN data TEXT", "CREATE TABLE steering (data TEXT)"},
      {"CREATE TABLE kernel_faults (id TEXT PRIMARY KEY, data TEXT, kernel TEXT)"}};
  return steps;
}

bool has_finding_folders(const fs::path& folder) {
  std::error_code none;
  const fs::directory_iterator findings(folder / "findings", none);
  return std::any_of(begin(findings), end(findings), report::holds_finding);
}

/// Where a new campaign's store goes. Its findings could get the names of an earlier one's.
fs::path place_for_store(const fs::path& folder, const process::OutputFiles& files) {
  const fs::path findings = folder / "findings";
  if (!holds_campaign(folder) && has_finding_folders(folder))
    files.keep(findings, "belongs to a campaign whose store is gone");
  if (process::is_taken(findings) && !fs::is_directory(findings))
    files.keep(findings, "is no folder of findings");
  fs::create_directory(findings);
  return folder / store_name;
}

std::size_t format_of(Database& database, const fs::path& folder) {
  const int format = std::stoi(database.query("PRAGMA user_version").at(0).at(0));
  if (format < 0 || format > std::ssize(migrations()))
    throw std::runtime_error(
        fmt::format("{} has format {}, and this cldelta reads up to format {}; use a newer cldelta",
                    (folder / store_name).string(), format, migrations().size()));
  if (format == 0 && !database.query("SELECT name FROM sqlite_master").empty())
    throw std::runtime_error(fmt::format("{} is another program's database; give another folder",
                                         (folder / store_name).string()));
  // A shard is saved before any of its findings.
  if (has_finding_folders(folder) &&
      (format == 0 || database.query("SELECT id FROM shards").empty()))
    throw std::runtime_error(fmt::format(
        "{0} is empty, although {1} holds findings; restore it from a copy, or delete it to start "
        "anew. `cldelta corpus add {1}` still reads them",
        (folder / store_name).string(), (folder / "findings").string()));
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

/// Shards and entries are the same in every format.
history::Campaign read_tables(Database& database, const fs::path& folder) {
  std::vector<Database::Row> shards, entries, faults;
  database.transaction([&] {
    shards = database.query("SELECT data FROM shards ORDER BY id");
    entries = database.query("SELECT data, kernel, reproducer FROM entries");
    if (!database.query("SELECT name FROM sqlite_master WHERE name = 'kernel_faults'").empty())
      faults = database.query("SELECT data, kernel FROM kernel_faults");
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
    for (Database::Row& row : faults) {
      history::KernelFault fault = kernel_fault_from_row(row[0]);
      fault.case_text = std::make_shared<const std::string>(std::move(row[1]));
      campaign.kernel_faults[fault.id] = fault;
    }
    return campaign;
  });
}

history::Campaign read_store(Database database, const fs::path& folder) {
  return format_of(database, folder) > 0 ? read_tables(database, folder) : history::Campaign();
}

}  // namespace

bool holds_campaign(const fs::path& folder) { return fs::exists(folder / store_name); }

history::Campaign read_campaign(const fs::path& folder) {
  if (!holds_campaign(folder))
    throw std::runtime_error(
        fmt::format("{} holds no campaign; give the folder of `cldelta fuzz -o`", folder.string()));
  if (!is_leased(folder / store_name)) return read_store(Database(folder / store_name), folder);
  const process::ScratchFolder scratch;
  const fs::path copy = scratch.path() / fs::path(store_name);
  Database::copy_unlocked(folder / store_name, copy);
  return read_store(Database(copy, Database::Locking::none), folder);
}

void write_page(const fs::path& folder, const history::Campaign& campaign,
                const process::OutputFiles& files) {
  files.write(folder / "report.html", report::html_report(campaign), report::is_html_report);
}

Store::Store(fs::path folder, process::OutputFiles::Listener listener,
             const std::vector<std::string>& inputs)
    : folder_(std::move(folder)),
      files_(std::move(listener), process::OutputFiles::OnInput::keep),
      lock_(folder_),
      database_(place_for_store(folder_, files_),
                lock_.is_lease() ? Database::Locking::none : Database::Locking::posix) {
  files_.protect(inputs);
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
    if (!report::holds_finding(folder_ / "findings" / entry->id)) write_folder(*entry);
  for (const auto& [id, fault] : campaign.kernel_faults)
    if (!process::is_taken(report::file_of(fault, folder_))) write_case(fault);
  return campaign;
}

void Store::save(const history::Campaign& campaign, const Changes& changes,
                 const Steering* steering) {
  lock_.confirm();
  // Before the row: a case whose row is lost does no harm.
  for (const std::string& id : changes.kernel_faults) write_case(campaign.kernel_faults.at(id));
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
    for (const auto& [id, fault] : campaign.kernel_faults)
      if (changes.kernel_faults.contains(id))
        database_.query("REPLACE INTO kernel_faults VALUES (?, ?, ?)",
                        {id, row_of(fault), *fault.case_text});
      else
        database_.query("UPDATE kernel_faults SET data = ? WHERE id = ?", {row_of(fault), id});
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
    const auto entry = campaign.entries.find(row[0]);
    if (entry == campaign.entries.end())
      report::remove_finding(folder_ / "findings" / row[0], files_);
    else if (entry->second.is_finding)
      write_folder(entry->second);
  }
  database_.query("DELETE FROM stale_folders");
}

void Store::write_folder(const history::Entry& entry) const {
  const fs::path path = folder_ / "findings" / entry.id;
  // The store may be an older copy than the folder, or the user may have run `reduce -o` on it.
  if (const auto tokens = report::tokens_of_finding(path);
      tokens && *tokens < entry.finding.tokens_after)
    report::keep_smaller_finding(path, files_);
  report::write_finding(path, entry.finding, files_);
}

void Store::write_case(const history::KernelFault& fault) const {
  cases::save_case_text(*fault.case_text, report::file_of(fault, folder_), files_);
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
