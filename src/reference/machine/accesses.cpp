#include <fmt/core.h>

#include "reference/machine/machine.h"

namespace cldelta::reference {
namespace {

std::string_view verb(AccessKind kind) {
  return kind == AccessKind::write    ? "writes"
         : kind == AccessKind::atomic ? "atomically updates"
                                      : "reads";
}

std::string describe_bytes(std::int64_t offset, std::uint32_t size) {
  if (size == 1) return fmt::format("byte {}", offset);
  return fmt::format("bytes {} to {}", offset, offset + size - 1);
}

}  // namespace

bool Machine::report_bad_access(const Instruction& in, const Pointer& pointer, std::uint32_t size,
                                AccessKind kind) {
  const Object& object = objects_[pointer.object];
  const bool is_local_argument = object.argument && object.space == lang::AddressSpace::local;
  if (is_local_argument && pointer.covers(size) && pointer.offset % site_of(in).alignment == 0) {
    doubt(in, "a local argument is accessed with a greater alignment than its type promises");
    return false;
  }
  const std::string access = fmt::format("{} {} of {}", verb(kind),
                                         describe_bytes(pointer.offset, size), describe(object));
  if (pointer.life != object.life) {
    fault(in, FaultKind::bad_pointer, access + ", whose lifetime has ended", &object);
    return true;
  }
  if (!pointer.covers(size)) {
    const bool is_whole = pointer.begin == 0 && pointer.end == object.contents.size();
    const bool is_inside = pointer.offset >= 0 && pointer.offset + size <= object.contents.size();
    fault(in, FaultKind::out_of_bounds,
          is_whole || !is_inside || pointer.begin >= pointer.end
              ? fmt::format("{}, which has {} bytes", access, object.contents.size())
              : fmt::format("{} through a pointer to its {} only", access,
                            describe_bytes(pointer.begin, pointer.end - pointer.begin)),
          &object);
    return !is_inside;
  }
  if (modifies(kind) && object.is_read_only && !site_of(in).initializes)
    fault(in, FaultKind::const_write, access + ", which is const", &object);
  else
    fault(in, FaultKind::misaligned,
          fmt::format("{}, which is aligned to {}, as if that address were a multiple of {}",
                      access, object.alignment, site_of(in).alignment),
          &object);
  return false;
}

void Machine::report_bad_address(const Instruction& in, const Lane& address, AccessKind kind) {
  fault(in, FaultKind::bad_pointer,
        fmt::format("{} memory through {}", verb(kind),
                    address.is_certain() && address.bits == 0 ? "a null pointer"
                                                              : "a pointer to no object"));
}

void Machine::check_race(const Instruction& in, Object& object, Span span, AccessKind kind) {
  Accessor accessor =
      object.space == lang::AddressSpace::local ? local_accessor_ : global_accessor_;
  // An async copy is by no work-item and, once waited for, is ordered with all of the group.
  const bool is_async = in.op == Op::async_copy;
  if (is_async) accessor.work_item = 0;
  if (const auto race = object.log.find_race(span.offset, span.size, kind, accessor)) [[unlikely]] {
    const std::uint32_t other = race->earlier.work_item;
    fault(in, FaultKind::data_race,
          fmt::format(
              "{} {} of {}, which {} {}{}, {}", verb(kind), describe_bytes(span.offset, span.size),
              describe(object), job_.geometry.describe(job_.geometry.global_id(other)),
              verb(race->kind), describe_place(race->earlier.site),
              accessor.is_peer(other)
                  ? fmt::format("with no barrier on {} memory between them", name_of(object.space))
                  : "in another work-group"),
          &object);
  }
  // Each work-item has a restrict pointer of its own, and compilers do carry values across barriers
  // on the strength of it.
  if (code_.traits.pauses &&
      (object.is_restricted || item_->restrictions.covers(&object - objects_.data())) &&
      object.log.find_race(span.offset, span.size, kind, {.work_item = item_->number}))
    doubt(in, "work-items pass a value to each other through memory that is declared restrict");
  if (is_async) accessor = {item_->number, UINT32_MAX, accessor.first_peer, accessor.peers};
  object.log.record(span.offset, span.size, kind, accessor, in.site);
}

void Machine::watch(const Instruction& in, const Pointer& pointer, std::uint32_t size,
                    AccessKind kind) {
  const Site& site = site_of(in);
  Object& object = objects_[pointer.object];
  const Span span{static_cast<std::uint32_t>(pointer.offset), size};
  const bool writes = modifies(kind);
  if (checks_aliasing_) check_aliasing(in, object, span, writes);
  if (writes_ && writes && object.buffer) writes_->push_back({*object.buffer, span});
  if (!transfers_.empty()) check_transfers(in, pointer.object, span, kind);
  if (in.op == Op::async_copy) return;

  if (const lang::Node* broken = item_->restrictions.access(pointer, size, writes))
    fault(in, FaultKind::restrict_violation,
          fmt::format("{} {} of {}, which is modified, and is reached both through the restrict "
                      "pointer `{}` and through another",
                      verb(kind), describe_bytes(span.offset, size), describe(object),
                      name_of(*broken)),
          &object);
  if (item_->order.is_watching() && !site.initializes)
    item_->order.touch({.object = pointer.object,
                        .life = object.life,
                        .begin = span.offset,
                        .end = span.offset + size,
                        .call_depth = static_cast<std::uint16_t>(
                            item_->calls.size() + site.node->is<lang::BuiltinCall>()),
                        .sequence_depth = site.sequence_depth,
                        .writes = writes,
                        .is_shared = object.can_race});
}

void Machine::check_aliasing(const Instruction& in, Object& object, Span span, bool writes) {
  const Site& site = site_of(in);
  const bool is_typed = in.op == Op::load || in.op == Op::store;
  if (in.op == Op::atomic || (!writes && (!is_typed || site.may_alias))) return;
  if (!is_typed || (site.may_alias && site.node->is<lang::BuiltinCall>())) {
    object.types.forget(span.offset, span.size);
    return;
  }
  const AliasClass type = site.is_pointer ? AliasClass::pointer : alias_class(in.type);
  const auto actual = object.types.access(span.offset, span.size, type, writes);
  if (actual && !site.may_alias)
    fault(in, FaultKind::strict_aliasing,
          fmt::format("{} {} of {} as {}, where there is {}", writes ? "writes" : "reads",
                      describe_bytes(span.offset, span.size), describe(object), name_of(type),
                      name_of(*actual)),
          &object);
}

Lane Machine::load_lane(const Instruction& in, const Location& at) {
  const Site& site = site_of(in);
  if (!at.object) return unspecified_lane(0, Cause::open_result, site.node->id);
  Lane value = at.object->contents.load(at.offset, in.type);
  if (value.certainty == Certainty::uninitialized) {
    fault(in, FaultKind::uninitialized,
          fmt::format("reads {} of {}, which nothing has written",
                      describe_bytes(at.offset, byte_size(in.type)), describe(*at.object)),
          at.object);
    return unspecified_lane(value.bits, Cause::padding, site.node->id);
  }
  if (value.certainty == Certainty::pointer && !site.is_pointer)
    return exact_lane(canonical(in.type, expose(in, value)));
  if (site.is_pointer && value.certainty != Certainty::pointer) return recover_pointer(value.bits);
  if (value.certainty == Certainty::pointer && is_of_another_work_item(Pointer::of(value)))
    doubt(in, "a pointer to private memory is passed to another work-item");
  if (in.type == lang::Scalar::boolean && value.bits > 1)
    doubt(in, "a bool is read that holds neither 0 nor 1");
  if (value.cause == Cause::address && value.certainty == Certainty::unspecified)
    doubt(in, "part of a pointer is read as a number");
  if (site.is_volatile && in.op == Op::load && code_.traits.has_atomics && at.object->can_race &&
      order_effect(event_at(at, in.type, value)).changes_result)
    return unspecified_lane(value.bits, Cause::atomic_order, site.node->id);
  return value;
}

void Machine::report_uninitialized(const Instruction& in) {
  const lang::Node& node = *site_of(in).node;
  const lang::NodeIndex index(job_.test.program);
  if (in.op == Op::check_returned) {
    fault(in, FaultKind::missing_return,
          fmt::format("uses the result of {}(), which ended without returning one",
                      name_of(index.at(node.as<lang::Call>().function))));
  } else {
    const lang::Node* use = &node;
    while (!use->is<lang::VariableRef>()) use = &use->child(0);
    fault(in, FaultKind::uninitialized,
          fmt::format("reads `{}`, which nothing has written",
                      name_of(index.at(use->as<lang::VariableRef>().variable))));
  }
  lane(in.out) = unspecified_lane(0, Cause::padding, node.id);
}

void Machine::write_aggregate(const Instruction& in) {
  const Site& site = site_of(in);
  const Location to = locate(in, in.a, in.extra, AccessKind::write);
  if (!to.object) return;
  Contents& contents = to.object->contents;
  // The source was checked when it was loaded; it fails here only if that fault was overlooked.
  if (const Pointer from = Pointer::of(lane(in.b));
      in.op == Op::copy && lane(in.b).certainty == Certainty::pointer && from.covers(site.extent)) {
    const std::int64_t distance = std::abs(from.offset - to.offset);
    if (&objects_[from.object] == to.object && distance != 0 && distance < site.extent)
      doubt(in, "a struct or union is assigned from one that partly overlaps it");
    contents.copy(to.offset, objects_[from.object].contents, from.offset, site.extent);
  } else {
    contents.clear(to.offset, site.extent);
  }
  for (const Span& hole : code_.paddings[site.padding])
    contents.make_unspecified(to.offset + hole.offset, hole.size);
}

void Machine::blur(const Instruction& in) {
  if (lane(in.a).certainty != Certainty::pointer) return;
  const Pointer pointer = Pointer::of(lane(in.a));
  Object& object = objects_[pointer.object];
  const std::int64_t offset = pointer.offset + in.extra;
  const std::uint32_t size = site_of(in).extent;
  if (offset < 0 || offset + size > object.contents.size()) return;
  object.contents.make_unspecified(offset, size);
  if (writes_ && object.buffer)
    writes_->push_back({*object.buffer, {static_cast<std::uint32_t>(offset), size}});
}

void Machine::end_operands(const Instruction& in) {
  const auto conflict = item_->order.end_operands(in.extra, in.detail, item_->calls.size());
  if (!conflict) return;
  if (!conflict->object) {
    doubt(in, "shared memory may be accessed before or after a barrier in the same expression");
    return;
  }
  const Object& object = objects_[*conflict->object];
  if (conflict->is_undefined)
    fault(in, FaultKind::unsequenced,
          fmt::format("modifies {} and uses it again with no sequence point between",
                      describe(object)),
          &object);
  else
    doubt(in, fmt::format("the operands may be evaluated in any order, and a call among them makes "
                          "that matter for {}",
                          describe(object)));
}

}  // namespace cldelta::reference
