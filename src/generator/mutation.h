#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace cldelta::generator {

class Draft;

/// What a mutation does to the results in the buffers that the kernel had.
enum class Effect : std::uint8_t {
  changes,  ///< It changes the code's meaning, or adds results; the reference gives the new answer.
  keeps,    ///< It rewrites the code, and the results stay.
  setting,  ///< It changes the data, the launch or the options.
};

/// When in the making of a variant it may be drawn.
enum class Stage : std::uint8_t { start, grow, alter, launch };

/// One row of the table in mutation.cpp. Its function is in mutations/, in a file of its name.
struct Mutation {
  std::string_view name;
  /// False if the case offers it nothing to act on; the draft is then dropped.
  bool (*apply)(Draft&);
  Effect effect;
  Stage stage;
  unsigned weight;  ///< Among those of its stage.
  /// With spaces between them. It is favoured when any is wanted, and not drawn when all are
  /// banned.
  std::string_view features;
};

std::span<const Mutation> all_mutations();

/// The position of the row with that name; the number of rows if there is none.
std::size_t mutation_number(std::string_view name);

}  // namespace cldelta::generator
