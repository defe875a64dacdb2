#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "campaign/database.h"
#include "campaign/folder_lock.h"
#include "campaign/steering.h"
#include "generator/kept_seed.h"
#include "history/campaign.h"
#include "process/output_files.h"

namespace cldelta::campaign {

bool holds_campaign(const std::filesystem::path& folder);

/// Reads the campaign in a folder, even while it runs. Throws if there is none, or if its store has
/// been emptied.
history::Campaign read_campaign(const std::filesystem::path& folder);

/// Writes the folder's report.html.
void write_page(const std::filesystem::path& folder, const history::Campaign& campaign,
                const process::OutputFiles& files);

/// A campaign's folder, for its one writer. campaign.sqlite holds the truth, and the findings'
/// folders are made from it, so a process that dies at any point loses only its unsaved progress.
class Store {
 public:
  /// Makes the folder if there is none, and brings an older store to today's format. Throws if
  /// another process is writing to it, or if the store has been emptied. Findings whose store is
  /// gone, and `inputs` that are in the way, are kept under other names.
  explicit Store(std::filesystem::path folder, process::OutputFiles::Listener listener = {},
                 const std::vector<std::string>& inputs = {});

  const process::OutputFiles& files() const { return files_; }

  /// Also writes the folders that an earlier process did not get to.
  history::Campaign load();

  /// What changed since the last save, by the entries' ids.
  struct Changes {
    std::set<std::string> counted;        ///< Only the bookkeeping.
    std::set<std::string> rewritten;      ///< The finding too, or it is new or gone.
    std::set<std::string> kernel_faults;  ///< By their own ids: those that have another case.
  };
  /// Saves the shards, those entries, the new seeds and any steering in one step, then brings the
  /// entries' folders up to date.
  void save(const history::Campaign& campaign, const Changes& changes,
            const Steering* steering = nullptr);

  /// As last saved; empty if it never was.
  Steering steering();

  /// Variants that became seeds on a device, oldest first. As many are stored as a pool keeps.
  void add_seed(const std::string& device, generator::KeptSeed seed);
  std::vector<generator::KeptSeed> seeds(const std::string& device);

 private:
  void update_folders(const history::Campaign& campaign);
  void write_folder(const history::Entry& entry) const;
  void write_case(const history::KernelFault& fault) const;

  std::filesystem::path folder_;
  process::OutputFiles files_;
  FolderLock lock_;
  Database database_;
  std::vector<std::pair<std::string, generator::KeptSeed>> unsaved_seeds_;
};

}  // namespace cldelta::campaign
