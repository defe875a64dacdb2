#include "case/retargeter.h"

#include <optional>

#include "case/source.h"

namespace cldelta::cases {

Case Retargeter::retarget(const Case& test, const lang::Target& target) {
  // One for each device of a large machine, with and without its own macros.
  constexpr std::size_t most_kept = 16;
  if (!test.source) return cases::retarget(test, target);
  std::optional<frontend::Parsed> parsed;
  for (const std::scoped_lock lock(mutex_); const Parse& known : recent_)
    if (known.source == test.source && known.options == test.options && known.target == target)
      parsed = known.parsed;
  if (!parsed) {
    parsed = parse_for(test, *test.source, target);
    const std::scoped_lock lock(mutex_);
    recent_.push_back({test.source, test.options, target, *parsed});
    if (recent_.size() > most_kept) recent_.pop_front();
  }
  return with_parse(test, test.source, std::move(*parsed));
}

}  // namespace cldelta::cases
