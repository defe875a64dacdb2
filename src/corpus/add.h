#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "finding/finding.h"
#include "reference/reference.h"

namespace cldelta::corpus {

/// What became of one finding or case.
struct Addition {
  enum class Effect : std::uint8_t {
    added,
    merged,     ///< The corpus had the very case, and now also knows that this driver fails it.
    duplicate,  ///< The corpus had the case, or another one for the same bug.
  };
  Effect effect{};
  std::string source;
  std::string file;  ///< In the corpus.
};

std::string_view name_of(Addition::Effect effect);

/// The findings in a campaign's store, by their ids; empty for a folder that has no store.
using StoredFindings = std::optional<std::map<std::string, finding::Finding>>;
using StoreReader = std::function<StoredFindings(const std::string& folder)>;

/// Keeps findings as cases in a corpus folder, which is made if need be. A source is a finding's
/// folder, a campaign's, or a case file. A campaign's findings that have lost their folders come
/// from `read_store`. With `keep_similar`, only the very same case counts as a duplicate. Throws
/// before writing anything if a source is unreadable, or is no valid case but for the faults that
/// `allowing` overlooks.
std::vector<Addition> add_to_corpus(const std::vector<std::string>& sources,
                                    const std::string& folder, bool keep_similar = false,
                                    const StoreReader& read_store = {},
                                    const reference::Settings& allowing = {});

}  // namespace cldelta::corpus
