#include <cstddef>
#include <cstdint>

#include "fuzz/parsers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cldelta::tests::CLDELTA_EXERCISE({reinterpret_cast<const char*>(data), size});
  return 0;
}
