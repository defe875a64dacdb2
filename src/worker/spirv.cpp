#include "worker/spirv.h"

#include <dlfcn.h>

#include <cstdint>

namespace cldelta::worker {
namespace {

// From "Physical Layout of a SPIR-V Module and Instruction".
constexpr std::uint32_t spirv_magic = 0x07230203;
constexpr std::size_t header_words = 5;
constexpr std::uint32_t op_extension = 10, op_capability = 17;

/// 0 past the end.
std::uint32_t word_at(std::string_view module, std::size_t index) {
  std::uint32_t word = 0;
  if (4 * index < module.size()) module.copy(reinterpret_cast<char*>(&word), 4, 4 * index);
  return word;
}

using CreateWithIl = cl_program(CL_API_CALL*)(cl_context, const void*, std::size_t, cl_int*);

CreateWithIl creator_for(cl_device_id device) {
  if (query_text(clGetDeviceInfo, device, CL_DEVICE_VERSION) >= "OpenCL 2.1")
    if (void* const core = dlsym(RTLD_DEFAULT, "clCreateProgramWithIL"))
      return reinterpret_cast<CreateWithIl>(core);
  return reinterpret_cast<CreateWithIl>(clGetExtensionFunctionAddressForPlatform(
      query<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM),
      "clCreateProgramWithILKHR"));
}

}  // namespace

Handle<cl_program> program_from_spirv(cl_context context, cl_device_id device,
                                      std::string_view module) {
  constexpr ApiError refusal{"clCreateProgramWithIL", CL_INVALID_VALUE};
  if (word_at(module, 0) != spirv_magic)
    throw Unsupported{refusal, "the tools wrote no SPIR-V module to {output}"};
  const std::uint32_t version = word_at(module, 1);
  const std::string number =
      std::to_string(version >> 16 & 0xff) + "." + std::to_string(version >> 8 & 0xff);
  const CreateWithIl creator = creator_for(device);
  if (!creator ||
      query_text(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION).find("SPIR-V_" + number) ==
          std::string::npos)
    throw Unsupported{refusal, "needs SPIR-V " + number};
  return create(refusal.call, creator, context, module.data(), module.size());
}

std::string extension_declared_by(std::string_view module) {
  // Capabilities come first, each of two words, and extensions next.
  std::size_t at = header_words;
  while ((word_at(module, at) & 0xffff) == op_capability) at += 2;
  if ((word_at(module, at) & 0xffff) != op_extension || word_at(module, at + 1) == 0) return {};
  const std::string_view name = module.substr(4 * (at + 1));
  return std::string(name.substr(0, name.find('\0')));
}

}  // namespace cldelta::worker
