#pragma once

#include <string>

#include "history/campaign.h"
#include "report/documents.h"

// The JSON in the store's rows. A field may be added; one that is absent reads as empty or zero.
namespace cldelta::campaign {

std::string row_of(const history::Shard& shard);
history::Shard shard_from_row(const std::string& text);

/// Without the finding's case and reproducer, which have columns of their own.
std::string row_of(history::Entry entry);
history::Entry entry_from_row(const std::string& text);

/// Without its case.
std::string row_of(const history::KernelFault& fault);
history::KernelFault kernel_fault_from_row(const std::string& text);

// The parts that several kinds of row have.
history::Counts counts_at(const report::Json& json, const std::string& key);
report::Json feature_sets_json(const std::vector<generator::Features>& sets);
std::vector<generator::Features> feature_sets_at(const report::Json& json, const std::string& key);

}  // namespace cldelta::campaign
