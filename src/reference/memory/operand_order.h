#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

namespace cldelta::reference {

/// One access made while an operand was evaluated.
struct Touch {
  std::uint32_t object = 0;
  std::uint32_t life = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint16_t call_depth = 0;      ///< A builtin counts as a call.
  std::uint16_t sequence_depth = 0;  ///< See Site.
  std::uint16_t lane_mask = 0xffff;  ///< Of a vector.
  bool writes = false;
  bool is_shared = false;
  auto operator<=>(const Touch&) const = default;
};

/// Operands whose order of evaluation makes a difference.
struct OrderConflict {
  std::optional<std::uint32_t> object;  ///< Left out when it is a barrier against shared memory.
  bool is_undefined = false;  ///< Otherwise either order is right: a call is involved, or the next.
  bool is_of_other_lanes = false;
};

/// Watches, for one work-item, the operands that the language does not order.
class OperandOrder {
 public:
  bool is_watching() const { return !operands_.empty(); }

  /// Objects that come to life after `newest_life` are the operand's own.
  void begin_operand(std::uint32_t newest_life);
  void touch(const Touch& touch);
  void pass_barrier() {
    if (is_watching()) operands_.back().has_barrier = true;
  }

  /// Ends the last `count` operands. With `ends_in_store` the last is an assignment's own store,
  /// which conflicts only with writes that no sequence point has completed.
  std::optional<OrderConflict> end_operands(std::size_t count, bool ends_in_store,
                                            std::uint16_t call_depth);
  void reset();

 private:
  struct Operand {
    std::size_t first_touch = 0;
    std::uint32_t newest_life = 0;
    std::size_t compact_at = 64;
    bool has_barrier = false;
  };
  void compact(Operand& operand);

  std::vector<Operand> operands_;
  std::vector<Touch> touches_;
};

}  // namespace cldelta::reference
