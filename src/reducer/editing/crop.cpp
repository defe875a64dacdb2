#include "reducer/editing/crop.h"

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "case/source.h"
#include "lang/builtin_calls.h"
#include "lang/printer.h"
#include "reducer/editing/rebase.h"
#include "reducer/editing/subject.h"

namespace cldelta::reducer {
namespace {

// At each of these, a candidate costs about as much without a device as a quick driver's build.
constexpr std::uint64_t large_bytes = 1 << 20;
constexpr std::uint64_t large_launch = 1 << 17;
constexpr std::uint64_t large_steps = 20'000'000;

/// A shorter beginning is not worth the tokens that it takes to drop it.
constexpr std::uint64_t least_bytes_to_rebase = 16 << 10;
/// Keeps every alignment, and is a whole number of vectors of every width.
constexpr std::uint64_t rebase_elements = 3 * 128;

/// What a work-item function must become to answer as it did in the whole launch; null if it does.
NodePtr as_in_whole_launch(const Node& call, const cases::Step& whole, const Crop& crop,
                           lang::Builder& builder) {
  const lang::Builtin* builtin = lang::builtin_of(call);
  if (!builtin || builtin->family != lang::Family::work_item || call.children.empty()) return {};
  const auto* dimension = lang::strip_implicit(call.child(0)).get_if<lang::Literal>();
  if (!dimension || dimension->bits >= whole.global.size()) return {};
  const std::size_t d = dimension->bits;
  if (crop.size[d] == whole.global[d]) return {};
  const std::uint64_t group = whole.local.empty() ? 1 : whole.local[d];
  const auto size = [&](std::uint64_t value) { return builder.literal(call.type, value); };
  switch (builtin->operation) {
    case lang::Operation::get_global_size: return size(whole.global[d]);
    case lang::Operation::get_num_groups: return size((whole.global[d] + group - 1) / group);
    case lang::Operation::get_global_offset:
      return size(whole.offset.empty() ? 0 : whole.offset[d]);
    case lang::Operation::get_group_id:
      if (crop.first[d] == 0) return {};
      return builder.binary(lang::BinaryOp::add, share(call), size(crop.first[d] / group));
    default: return {};
  }
}

/// Returns the edits that the kernel then needs.
std::vector<Edit> crop_launch(cases::Case& test, const Crop& crop) {
  cases::Step& launch = test.launch();
  lang::Builder builder(test.program);
  std::vector<Edit> edits;
  lang::walk(test.program, [&](const Node& node) {
    if (NodePtr answer = as_in_whole_launch(node, launch, crop, builder))
      edits.push_back(lang::replace(node, std::move(answer)));
  });
  launch.global = crop.size;
  launch.offset.resize(crop.first.size());
  for (std::size_t d = 0; d < crop.first.size(); ++d) launch.offset[d] += crop.first[d];
  if (std::ranges::all_of(launch.offset, [](std::uint64_t start) { return start == 0; }))
    launch.offset.clear();
  return edits;
}

/// The end of the furthest argument that shares the buffer; nothing if none does.
std::optional<std::uint64_t> end_of_sharers(const cases::Step& launch, cases::BufferId buffer) {
  std::optional<std::uint64_t> end;
  for (const cases::Argument& argument : launch.arguments)
    if (const auto* shared = std::get_if<cases::SharedBuffer>(&argument);
        shared && shared->buffer == buffer)
      end = std::max(end.value_or(0), shared->offset + shared->size);
  return end;
}

/// Likewise.
std::vector<Edit> crop_buffers(cases::Case& test, const reference::Run& run, bool rebases) {
  const Syntax syntax(test.program);
  lang::Builder builder(test.program);
  std::vector<Edit> edits;
  for (const cases::BufferId id : test.buffers.ids()) {
    if (test.buffers[id].image()) continue;
    launch::Bytes& bytes = test.buffers[id].bytes();
    const std::uint64_t element = cases::shape_of(test, id).element_size;
    const std::optional<std::uint64_t> shared = end_of_sharers(test.launch(), id);
    const std::uint64_t used = std::max({run.usage[id].end, shared.value_or(0), element});
    const std::uint64_t end =
        std::min<std::uint64_t>(bytes.size(), (used + element - 1) / element * element);
    std::uint64_t begin = 0;
    if (rebases && !shared && run.usage[id].begin >= least_bytes_to_rebase) {
      const BufferOffsets offsets(test.program, syntax,
                                  cases::kernel_of(test)->child(cases::owner_of(test, id)));
      begin = std::min(run.usage[id].begin, offsets.lowest_in(run.trace));
      begin -= begin % (rebase_elements * element);
      if (begin < least_bytes_to_rebase || !offsets.lower_by(begin, builder, edits)) begin = 0;
    }
    bytes = launch::Bytes(bytes.data() + begin, bytes.data() + end);
  }
  return edits;
}

}  // namespace

std::uint64_t bytes_of_data(const cases::Case& test) {
  std::uint64_t bytes = 0;
  for (const cases::NamedBuffer& buffer : test.buffers) bytes += buffer.bytes().size();
  return bytes;
}

bool is_large(const oracle::Examined& examined) {
  std::uint64_t items = 0;
  for (const cases::Step& step : examined.test.steps)
    items = std::max(items, launch::work_items(step));
  return bytes_of_data(examined.test) >= large_bytes || items >= large_launch ||
         (items > 1 && examined.run.steps >= large_steps);
}

std::optional<CroppedCase> cropped(cases::Case test, const Provenance& provenance, const Crop& crop,
                                   reference::Settings settings) {
  const lang::Program whole = test.program;
  const bool can_edit = lang::is_printable(whole);
  test.drop_expect();
  std::vector<Edit> edits = crop_launch(test, crop);
  const bool edits_queries = can_edit && !edits.empty();
  if (edits_queries) test.program = lang::apply(whole, edits);

  settings.trace = crop.rebases;
  CroppedCase result{.provenance = provenance, .run = reference::run(test, settings)};
  result.run.results = {};
  result.run.outputs.reset();
  if (result.run.status == reference::Status::ran || result.run.fault) {
    edits = crop_buffers(test, result.run, can_edit && crop.rebases);
    result.is_rebased = !edits.empty();
    if (result.is_rebased) test.program = lang::apply(test.program, edits);
  }
  if (edits_queries || result.is_rebased) {
    const lang::Program edited = test.program;
    test = cases::with_parsed_source(std::move(test), lang::print(edited), settings.target,
                                     frontend::Origin::printed);
    if (test.rejection) return std::nullopt;
    result.provenance = after_printing(provenance, whole, edited, test.program);
  }
  result.test = std::move(test);
  return result;
}

}  // namespace cldelta::reducer
