#pragma once

#include <unordered_map>

#include "reference/machine/accesses.h"
#include "reference/machine/fork_choices.h"
#include "reference/machine/sampling.h"

namespace cldelta::reference {

/// Runs the calls of image functions. An image in a register is a pointer to its Object.
class Images {
 public:
  Images(const Job& job, Memory& memory, Reporter& reporter, const AtomicOrder& order,
         Accesses& accesses, ForkChoices& choices)
      : job_(job),
        memory_(memory),
        reporter_(reporter),
        order_(order),
        accesses_(accesses),
        choices_(choices) {}

  void perform(const ExecutionPoint& here);

 private:
  /// One call, on one image.
  struct Use {
    const ExecutionPoint& here;
    const LibraryCall& call;
    Pointer pointer;
    const launch::Image& image;
    const PixelFormat& format;
    lang::ImageKind kind;

    /// Whether the call's suffix is one for the image's channel type.
    bool fits_format() const;
  };

  static void query(const Use& use);
  void read(const Use& use);
  void write(const Use& use);
  std::optional<Color> read_through_sampler(const Use& use);
  /// From integer coordinates, with an array's layer last.
  PixelPlace place_given(const Use& use, const std::vector<Register>& coordinates);
  Location locate(const Use& use, const PixelPlace& place, AccessKind kind);
  Color read_pixel(const Use& use, const PixelPlace& place);

  const Job& job_;
  Memory& memory_;
  Reporter& reporter_;
  const AtomicOrder& order_;
  Accesses& accesses_;
  ForkChoices& choices_;
  std::unordered_map<std::uint32_t, PixelFormat> formats_;  ///< By object, as is the next.
  std::unordered_map<std::uint32_t, bool> is_normalized_;   ///< Of its first sampler.
};

}  // namespace cldelta::reference
