#include "reference/sample.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>
#include <unordered_set>

#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

class GroupChooser {
 public:
  GroupChooser(const Job& job, Machine& machine, Run& run)
      : job_(job), geometry_(job.geometry), machine_(machine), run_(run) {
    for (unsigned i = 0; i < centre_.size(); ++i) {
      along_[i] = geometry_.groups_along(i);
      centre_[i] = (along_[i] - 1) / 2;
    }
  }

  Sample run() && {
    const std::uint32_t count = geometry_.group_count();
    const std::uint64_t budget = job_.settings.sample_past.value() / sample_fraction;
    const std::vector<std::uint32_t> landmarks = corners_first();
    for (std::size_t i = 0; i < landmarks.size() && (i < 2 || run_.steps < budget); ++i)
      run_group(landmarks[i]);
    // Multiples of the golden ratio lie evenly, however many are taken.
    auto stride = static_cast<std::uint64_t>(count / std::numbers::phi);
    while (std::gcd(stride, count) != 1) ++stride;
    for (std::uint64_t i = 1; i < count && run_.steps < budget; ++i) run_group(i * stride % count);
    Sample sample{.estimated_steps = run_.steps / done_.size() * count};

    const std::uint64_t spent = run_.steps;
    for (const BufferByte& byte : job_.settings.wanted_bytes) {
      if (is_written(byte)) continue;
      if (const auto writer = likely_writer(byte)) run_group(*writer);
      sample.misses_wanted_byte |= !is_written(byte);
      if (sample.misses_wanted_byte || run_.steps - spent >= budget) break;
    }
    sample.share = {static_cast<std::uint32_t>(done_.size()), count};
    return sample;
  }

 private:
  std::uint32_t number_of(const GlobalId& group) const {
    return group[0] + along_[0] * (group[1] + along_[1] * group[2]);
  }

  /// The groups that are first, last or in the middle in each dimension.
  std::vector<std::uint32_t> corners_first() const {
    std::vector<std::uint32_t> groups = {0, geometry_.group_count() - 1};
    for (const std::uint32_t choices : {2U, 3U})
      for (std::uint32_t i = 0; i < choices * choices * choices; ++i) {
        GlobalId group = coordinates(i, {choices, choices, choices});
        for (unsigned d = 0; d < group.size(); ++d)
          group[d] = std::array<std::uint64_t, 3>{0, along_[d] - 1, centre_[d]}[group[d]];
        groups.push_back(number_of(group));
      }
    return groups;
  }

  void run_group(std::uint32_t number) {
    if (done_.insert(number).second) machine_.run_group(number);
  }

  /// The group that wrote it, if one of the sample did.
  std::optional<std::uint32_t> writer_of(cases::BufferId id, std::int64_t offset) const {
    const Object* buffer = machine_.buffer(id);
    if (!buffer || offset < 0 || offset >= buffer->contents.size()) return std::nullopt;
    const std::optional<Access> write = buffer->log.last_writer(offset);
    return write ? std::optional(geometry_.group_of(write->work_item)) : std::nullopt;
  }
  bool is_written(const BufferByte& byte) const {
    return writer_of(byte.buffer, static_cast<std::int64_t>(byte.offset)).has_value();
  }

  std::optional<std::int64_t> first_byte_by(const GlobalId& group, cases::BufferId id) {
    run_group(number_of(group));
    const Object* buffer = machine_.buffer(id);
    if (!buffer) return std::nullopt;
    for (const ByteRange& range : buffer->log.written(buffer->used_bytes()))
      for (std::uint32_t offset = range.begin; offset < range.end; ++offset)
        if (writer_of(id, offset) == number_of(group)) return offset;
    return std::nullopt;
  }

  /// In most kernels each group writes what the central one does, moved by a fixed distance for
  /// each step in a dimension.
  std::optional<std::uint32_t> likely_writer(const BufferByte& byte) {
    const auto [known, is_new] = distances_.try_emplace(byte.buffer);
    std::array<std::int64_t, 3>& distances = known->second;
    for (unsigned d = 0; is_new && d < centre_.size(); ++d) {
      GlobalId neighbour = centre_;
      if (++neighbour[d] == along_[d]) continue;
      const auto from = first_byte_by(centre_, byte.buffer);
      const auto to = first_byte_by(neighbour, byte.buffer);
      if (from && to) distances[d] = *to - *from;
    }
    for (std::uint32_t number = 0; number < geometry_.group_count(); ++number) {
      const GlobalId group = coordinates(number, along_);
      auto offset = static_cast<std::int64_t>(byte.offset);
      for (unsigned d = 0; d < group.size(); ++d)
        offset -= static_cast<std::int64_t>(group[d] - centre_[d]) * distances[d];
      if (writer_of(byte.buffer, offset) == number_of(centre_)) return number;
    }
    return std::nullopt;
  }

  const Job& job_;
  const Geometry& geometry_;
  Machine& machine_;
  Run& run_;
  GlobalId along_{};  ///< How many groups lie along each dimension.
  GlobalId centre_{};
  std::unordered_set<std::uint32_t> done_;
  std::map<cases::BufferId, std::array<std::int64_t, 3>> distances_;
};

}  // namespace

Run run_all_or_sample(const Settings& settings, const std::function<Run(Groups)>& run_groups) {
  if (!settings.sample_past) return run_groups(Groups::all);
  std::optional<Run> sampled;
  for (const Groups groups : {Groups::all_unless_too_long, Groups::all_within_budget}) {
    try {
      return run_groups(groups);
    } catch (const PastBudget&) {
      if (!sampled) sampled = run_groups(Groups::sample);
    }
    // The first groups may be the longest by far.
    if (!sampled->sample || sampled->sample->estimated_steps > *settings.sample_past) break;
  }
  return std::move(*sampled);
}

bool can_be_sampled(const Job& job) {
  const Settings& settings = job.settings;
  return job.geometry.group_count() > 2 && !job.code.traits.has_global_atomics &&
         !job.code.traits.prints && !settings.inheritance &&
         std::ranges::count(settings.overlooked, FaultKind::data_race) == 0;
}

void run_sample(const Job& job, Machine& machine, Run& run) {
  const Sample sample = GroupChooser(job, machine, run).run();
  if (sample.share.groups < sample.share.of) run.sample = sample;
}

void leave_rest_open(const Job& job, Machine& machine, Run& run, Outputs& outputs) {
  for (const cases::BufferId id : job.test.buffers.ids()) {
    const Object* buffer = machine.buffer(id);
    if (!buffer || !buffer->can_race) continue;
    Contents& contents = outputs.buffers[id]->contents;
    std::uint32_t begin = 0;
    for (const ByteRange& written : buffer->log.written(buffer->used_bytes())) {
      contents.make_unspecified(begin, written.begin - begin);
      begin = written.end;
    }
    contents.make_unspecified(begin, contents.size() - begin);
  }
  run.sample->is_only_doubt = run.doubts.empty();
  run.doubts.push_back(
      {Doubt::Reach::validity,
       {},
       fmt::format("{} of {} work-groups did not run on the reference: their results, their faults "
                   "and races with them are unchecked; all would take about {} steps",
                   run.sample->share.of - run.sample->share.groups, run.sample->share.of,
                   run.sample->estimated_steps)});
}

}  // namespace cldelta::reference
