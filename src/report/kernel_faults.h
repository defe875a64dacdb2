#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "history/campaign.h"
#include "report/documents.h"

// The faults that other inputs showed in a user's own kernels.
namespace cldelta::report {

/// Where the case that shows it lies.
std::filesystem::path file_of(const history::KernelFault& fault,
                              const std::filesystem::path& folder);

/// "k.cl: out-of-bounds on line 7".
std::string title_of(const history::KernelFault& fault);

std::string describe_kernel_faults(const history::Campaign& campaign, const std::string& folder);
Json kernel_faults_json(const history::Campaign& campaign, const std::string& folder);
/// A section of report.html.
std::string kernel_faults_html(const history::Campaign& campaign);

}  // namespace cldelta::report
