// A layer of the ICD loader. Each call goes on as the program made it; the layer only keeps notes.

#include <algorithm>
#include <cstring>

#include "capture/notes.h"
#include "capture/tell.h"

namespace cldelta::capture {
namespace {

cl_icd_dispatch own_table() {
  cl_icd_dispatch table = next;
  watch_programs(table);
  watch_objects(table);
  watch_events(table);
  watch_queues(table);
  watch_kernels(table);
  return table;
}

}  // namespace
}  // namespace cldelta::capture

extern "C" [[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info what,
                                                                std::size_t room, void* out,
                                                                std::size_t* size) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (what != CL_LAYER_API_VERSION || (out && room < sizeof version)) return CL_INVALID_VALUE;
  if (out) std::memcpy(out, &version, sizeof version);
  if (size) *size = sizeof version;
  return CL_SUCCESS;
}

extern "C" [[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries,
                                                             const cl_icd_dispatch* below,
                                                             cl_uint* own_entries,
                                                             const cl_icd_dispatch** own) {
  namespace capture = cldelta::capture;
  *own_entries = std::min<cl_uint>(entries, sizeof capture::next / sizeof(void*));
  std::memcpy(&capture::next, below, *own_entries * sizeof(void*));
  static const cl_icd_dispatch table = capture::own_table();
  *own = &table;
  capture::tell(capture::Attached{});
  return CL_SUCCESS;
}

/// The Khronos loader calls only this one, since 2026.05.29. No property is defined yet.
extern "C" [[gnu::visibility("default")]] cl_int clInitLayerWithProperties(
    cl_uint entries, const cl_icd_dispatch* below, cl_uint* own_entries,
    const cl_icd_dispatch** own, const cl_properties*) {
  return clInitLayer(entries, below, own_entries, own);
}
