#include "cli/reduce_folder.h"

#include <fmt/core.h>

#include "case/load.h"
#include "case/source.h"
#include "process/cancellation.h"
#include "report/finding_folder.h"

namespace cldelta::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unfinished_name = "unfinished";

std::optional<finding::Finding> result_in(const fs::path& folder, const lang::Target& target) try {
  finding::Finding result = report::read_finding(folder);
  // Counted anew, since the user may have reduced it further.
  result.tokens_after =
      cases::count_tokens(cases::load_case(folder / "reduced.cl", target), target);
  return result;
} catch (const process::Cancelled&) {
  throw;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

bool is_of_same_case(const finding::Finding& a, const finding::Finding& b) {
  return fs::path(a.origin).filename() == fs::path(b.origin).filename() &&
         a.tokens_before == b.tokens_before && a.verdict == b.verdict &&
         a.signature == b.signature && a.device.id == b.device.id;
}

}  // namespace

ReduceFolder::ReduceFolder(fs::path folder, const lang::Target& target,
                           const process::OutputFiles& files)
    : folder_(std::move(folder)), files_(files), earlier_(result_in(folder_, target)) {}

void ReduceFolder::checkpoint(const finding::Finding& found) {
  if (earlier_ && earlier_->tokens_after <= found.tokens_after)
    report::write_finding(folder_ / unfinished_name, found, files_);
  else
    replace_earlier(found);
}

fs::path ReduceFolder::conclude(const finding::Finding& found, bool is_finished) {
  if (earlier_ && earlier_->tokens_after < found.tokens_after) {
    if (!is_finished && is_of_same_case(*earlier_, found)) {
      checkpoint(found);
      files_.tell(fmt::format("the earlier result in {} has only {} tokens, so it stays",
                              folder_.string(), earlier_->tokens_after));
      return folder_ / unfinished_name;
    }
    report::keep_smaller_finding(folder_, files_);
  }
  replace_earlier(found);
  return folder_;
}

void ReduceFolder::replace_earlier(const finding::Finding& found) {
  report::write_finding(folder_, found, files_);
  if (std::exchange(earlier_, std::nullopt) && report::holds_finding(folder_ / unfinished_name))
    report::remove_finding(folder_ / unfinished_name, files_);
}

}  // namespace cldelta::cli
