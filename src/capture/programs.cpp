#include <cstring>
#include <filesystem>

#include "capture/notes.h"
#include "capture/tell.h"

namespace cldelta::capture {
namespace {

ProgramNote note_of(cl_program program) {
  return with_notes([&](Notes& notes) { return notes.programs[program]; });
}

cl_program noted(cl_program program, ProgramNote note) {
  with_notes([&](Notes& notes) { notes.programs[program] = std::move(note); });
  return program;
}

cl_program program_with_source(cl_context context, cl_uint count, const char** texts,
                               const std::size_t* lengths, cl_int* code) {
  const cl_program program = next.clCreateProgramWithSource(context, count, texts, lengths, code);
  std::string source;
  for (cl_uint part = 0; program && part < count; ++part)
    source.append(texts[part],
                  strnlen(texts[part], lengths && lengths[part] ? lengths[part] : PTRDIFF_MAX));
  return noted(program, {std::move(source), ""});
}

/// For a function that makes a program from something other than source.
template <auto function, const char* obstacle, class... Arguments>
cl_program program_without_source(Arguments... arguments) {
  return noted((next.*function)(arguments...), {.obstacle = obstacle});
}
constexpr char from_binary[] =
    "its program was loaded from a binary; turn the application's kernel cache off";
constexpr char from_spirv[] = "its program was loaded from SPIR-V";
constexpr char built_in[] = "it is built into the device";

template <class Build>
cl_int record_build(cl_program program, cl_uint count, const cl_device_id* devices,
                    const char* options, std::vector<EmbeddedHeader> headers, bool is_asynchronous,
                    Build build) {
  ProgramNote note = note_of(program);
  if (!note.obstacle.empty()) return build();
  std::vector<cl_device_id> all(
      info<cl_uint>(next.clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES) + 1);
  next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, all.size() * sizeof all[0], all.data(),
                        nullptr);
  const cl_device_id device = count > 0 && devices ? devices[0] : all[0];
  std::error_code ignored;
  note.number = tell(Building{note.source, options ? options : "",
                              std::filesystem::current_path(ignored), std::move(headers),
                              text_info(next.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS),
                              info<cl_uint>(next.clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS)});
  noted(program, note);
  const cl_int code = build();
  if (code == CL_SUCCESS && !is_asynchronous) tell(Built{note.number});
  return code;
}

using BuildCallback = void(CL_CALLBACK*)(cl_program, void*);

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, BuildCallback notify, void* data) {
  return record_build(program, count, devices, options, {}, notify != nullptr, [&] {
    return next.clBuildProgram(program, count, devices, options, notify, data);
  });
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** names, BuildCallback notify, void* data) {
  std::vector<EmbeddedHeader> embedded;
  for (cl_uint index = 0; headers && names && index < header_count; ++index)
    embedded.push_back({names[index], note_of(headers[index]).source});
  return record_build(program, count, devices, options, std::move(embedded), notify != nullptr,
                      [&] {
                        return next.clCompileProgram(program, count, devices, options, header_count,
                                                     headers, names, notify, data);
                      });
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        BuildCallback notify, void* data, cl_int* code) {
  ProgramNote note{.obstacle = "its program was linked from several, or with options"};
  if (input_count == 1 && inputs && !(options && *options)) note = note_of(inputs[0]);
  return noted(
      next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data, code),
      std::move(note));
}

}  // namespace

void watch_programs(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
  table.clCreateProgramWithSource = program_with_source;
  table.clCreateProgramWithBinary =
      program_without_source<&Table::clCreateProgramWithBinary, from_binary>;
  table.clCreateProgramWithIL = program_without_source<&Table::clCreateProgramWithIL, from_spirv>;
  table.clCreateProgramWithBuiltInKernels =
      program_without_source<&Table::clCreateProgramWithBuiltInKernels, built_in>;
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;
  table.clLinkProgram = link_program;
}

}  // namespace cldelta::capture
