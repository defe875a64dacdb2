#include "reference/machine/accesses.h"

#include <algorithm>

#include "reference/checks/aliasing.h"
#include "reference/checks/initialization.h"
#include "reference/checks/restrict.h"
#include "reference/checks/sequencing.h"

namespace cldelta::reference {

Location Accesses::locate(const ExecutionPoint& here, const Pointer& pointer, std::uint32_t size,
                          AccessKind kind) {
  Object& object = memory_[pointer.object];
  const MemoryAccess access{here, object, pointer, size, kind};
  if (!is_valid(access)) [[unlikely]] {
    if (report_bad_access(reporter_, access)) return {};
  }
  const auto offset = static_cast<std::uint32_t>(pointer.offset);
  bool has_raced = false;
  if (object.space != lang::AddressSpace::private_ && !here.site.initializes && size != 0) {
    if (object.space != lang::AddressSpace::local) note_usage(access);
    has_raced = object.can_race && races_.check(access);
  }
  if (is_watched(here.item) || tracks_types() || here.item.restrictions.is_watching())
    watch(access);
  return {&object, pointer.object, offset, has_raced};
}

Location Accesses::locate(const ExecutionPoint& here, std::uint32_t displacement, AccessKind kind) {
  const Lane& address = here.lane(here.instruction.a);
  if (address.certainty != Certainty::pointer) [[unlikely]] {
    report_bad_address(reporter_, here, address, kind);
    return {};
  }
  Pointer pointer = Pointer::of(address);
  pointer.offset += displacement;
  return locate(here, pointer, here.site.extent, kind);
}

void Accesses::watch(const MemoryAccess& access) {
  if (memory_.tracks_types()) check_aliasing(reporter_, access);
  if (modifies(access.kind)) note_write(access.object, access.span());
  if (!copies_.empty()) copies_.check(access);
  if (access.here.item.restrictions.is_watching()) check_restrict(reporter_, access);
  // An async copy is the group's, and no operand of one work-item's.
  if (access.here.item.order.is_watching() && access.here.instruction.op != Op::async_copy)
    note_operand_access(access);
}

void Accesses::load(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const Site& site = here.site;
  // The ledger follows whole words, so a narrower read races with an atomic like any other.
  const bool may_race_atomics = site.is_volatile && byte_size(in.type) >= 4;
  Location at =
      locate(here, in.extra, may_race_atomics ? AccessKind::atomic_read : AccessKind::read);
  for (int i = 0; i < in.detail; ++i, at.offset += byte_size(in.type)) {
    if (!(site.lane_mask >> i & 1)) continue;
    Lane& out = here.lane(in.out + i);
    if (at.object && !site.is_pointer && !site.is_volatile && in.type != lang::Scalar::boolean &&
        at.object->contents.is_exact(at.offset, in.type)) [[likely]]
      set_exact(out, at.object->contents.nominal(at.offset, in.type));
    else
      out = load_lane(here, at);
    if (at.has_raced) [[unlikely]]
      out = reporter_.left_by_fault(here, out);
  }
}

void Accesses::store(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const Location at = locate(here, in.extra, AccessKind::write);
  if (!at.object) return;
  if (at.has_raced) [[unlikely]]
    weigh_racing_store(here, at);
  const unsigned mask = here.site.lane_mask;
  for (int i = 0; i < in.detail; ++i)
    if (mask >> i & 1)
      at.object->contents.store(at.offset + i * byte_size(in.type), in.type, here.lane(in.b + i));
  if (fragments_.empty() || byte_size(in.type) != 1) return;
  for (int i = 0; i < in.detail; ++i)
    if (const Contents::Fragment* fragment = fragments_.named_by(here.lane(in.b + i));
        fragment && mask >> i & 1)
      at.object->contents.store_fragment(at.offset + i, *fragment);
}

void Accesses::weigh_racing_store(const ExecutionPoint& here, const Location& at) {
  const Instruction& in = here.instruction;
  for (int i = 0; i < in.detail; ++i) {
    const Lane old = at.object->contents.load(at.offset + i * byte_size(in.type), in.type);
    const Lane& stored = here.lane(in.b + i);
    const bool is_same = old.bits == stored.bits && old.certainty == stored.certainty &&
                         (old.is_certain() || (old.low == stored.low && old.high == stored.high));
    if (here.site.lane_mask >> i & 1 && !is_same) reporter_.note_harm(here.site.node->id);
  }
}

Lane Accesses::load_lane(const ExecutionPoint& here, const Location& at) {
  const Instruction& in = here.instruction;
  const Site& site = here.site;
  if (!at.object)
    return reporter_.left_by_fault(here, unspecified_lane(0, Cause::open_result, site.node->id));
  if (site.copies)
    if (const auto fragment = at.object->contents.fragment_at(at.offset);
        fragment && byte_size(fragment->type) > 1)
      return fragments_.lane_for(*fragment, in.type);
  Lane value = at.object->contents.load(at.offset, in.type);
  if (value.certainty == Certainty::uninitialized) {
    if (site.copies) return value;
    report_unwritten_memory(reporter_, here, *at.object, at.offset);
    return reporter_.left_by_fault(here,
                                   unspecified_lane(value.bits, Cause::padding, site.node->id));
  }
  if (value.certainty == Certainty::pointer && !site.is_pointer)
    return exact_lane(canonical(in.type, addresses_.expose(here, value)));
  if (site.is_pointer && value.certainty != Certainty::pointer)
    return addresses_.recover_pointer(value.bits);
  if (value.certainty == Certainty::pointer &&
      memory_.is_private_to_another(Pointer::of(value).object, here.item.first_object))
    reporter_.doubt(here, "a pointer to private memory is passed to another work-item");
  if (in.type == lang::Scalar::boolean && value.bits > 1)
    reporter_.doubt(here, "a bool is read that holds neither 0 nor 1");
  if (value.cause == Cause::address && value.certainty == Certainty::unspecified)
    reporter_.doubt(here, "part of a pointer is read as a number");
  if (site.is_volatile && in.op == Op::load && job_.code.traits.has_atomics &&
      at.object->can_race && order_.effect_of(order_.event_at(here, at, value)).changes_result)
    return unspecified_lane(value.bits, Cause::atomic_order, site.node->id);
  return value;
}

void Accesses::write_aggregate(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const Site& site = here.site;
  const Location to = locate(here, in.extra, AccessKind::write);
  if (!to.object) return;
  Contents& contents = to.object->contents;
  // The source was checked when it was loaded; it fails here only if that fault was overlooked.
  if (const Pointer from = Pointer::of(here.lane(in.b));
      in.op == Op::copy && here.lane(in.b).certainty == Certainty::pointer &&
      from.covers(site.extent)) {
    const std::int64_t distance = std::abs(from.offset - to.offset);
    if (&memory_[from.object] == to.object && distance != 0 && distance < site.extent)
      reporter_.doubt(here, "a struct or union is assigned from one that partly overlaps it");
    contents.copy(to.offset, memory_[from.object].contents, from.offset, site.extent);
  } else {
    contents.clear(to.offset, site.extent);
  }
  for (const Span& hole : job_.code.paddings[site.padding])
    contents.make_unspecified(to.offset + hole.offset, hole.size);
}

void Accesses::blur(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  if (here.lane(in.a).certainty != Certainty::pointer) return;
  const Pointer pointer = Pointer::of(here.lane(in.a));
  Object& object = memory_[pointer.object];
  const std::int64_t offset = pointer.offset + in.extra;
  const std::uint32_t size = here.site.extent;
  if (offset < 0 || offset + size > object.contents.size()) return;
  object.contents.make_unspecified(offset, size);
  if (object.space == lang::AddressSpace::global)
    for (std::uint32_t i = 0; i < size && !has_unlogged_write_; ++i)
      has_unlogged_write_ = !object.log.last_writer(offset + i);
  note_write(object, {static_cast<std::uint32_t>(offset), size});
}

void Accesses::begin_replay() {
  is_replay_ = true;
  writes_.clear();
}

void Accesses::note_write(const Object& object, Span span) {
  if (is_replay_ && object.buffer) writes_.push_back({*object.buffer, span});
}

}  // namespace cldelta::reference
