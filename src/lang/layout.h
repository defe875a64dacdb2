#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "lang/program.h"

namespace cldelta::lang {

/// One scalar inside an object.
struct Slot {
  std::uint64_t offset = 0;
  Scalar scalar{};
};

/// Sizes, alignments and offsets of a program's types, in bytes, as on a device.
class Layout {
 public:
  explicit Layout(const Program& program);

  /// Void counts as one byte. A size past 64 bits saturates.
  std::uint64_t size_of(const Type& type) const;
  std::uint64_t alignment_of(const Type& type) const;
  std::uint64_t offset_of(NodeId field) const { return offsets_.at(field); }
  /// The Record of a struct or union type.
  const Node& record(const Type& type) const { return *records_.at(type.record).node; }

  /// The scalars of a type, flat, in declaration order, without padding. A 3-vector has three; a
  /// union has those of its first member; a pointer is an unsigned integer; void is one uchar.
  std::vector<Slot> slots_of(const Type& type) const;

 private:
  struct RecordLayout {
    NodePtr node;
    std::uint64_t size = 0;
    std::uint64_t alignment = 1;
    bool is_complete = false;
  };
  void complete(const Type& type);
  void add_slots(const Type& type, std::uint64_t offset, std::vector<Slot>& slots) const;

  unsigned pointer_size_;
  std::unordered_map<NodeId, RecordLayout> records_;
  std::unordered_map<NodeId, std::uint64_t> offsets_;
};

/// The alignment that `aligned` asks of a declaration; 1 without the attribute.
std::uint64_t requested_alignment(const Node& declaration);

}  // namespace cldelta::lang
