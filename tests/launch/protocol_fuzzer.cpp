// libFuzzer's entry to the parser of the worker protocol; see bench/fuzz/run.

#include <cstdlib>
#include <stdexcept>

#include "launch/protocol.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  const auto length = static_cast<std::uint32_t>(size);
  // A stream as it is, and one whose first length is right, which gets further.
  for (const std::string& stream :
       {bytes, std::string(reinterpret_cast<const char*>(&length), sizeof length) + bytes}) {
    std::string rest = stream, taken;
    try {
      cldelta::launch::Protocol spoken{};
      while (const auto message = take_message(rest, &spoken)) taken += encode(*message, spoken);
    } catch (const std::runtime_error&) {
      // Refusing is right for most inputs.
    }
    if (taken + rest != stream) std::abort();
  }
  return 0;
}
